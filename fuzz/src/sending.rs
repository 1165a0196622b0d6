//! Encapsulation and prepared peers on any back end, against a public key and an exchange.

use ladderdh::{Curve, Error, PublicKey, SharedSecret};

use crate::exchanges::{bytes, keys};
use crate::input::Input;
use crate::oracle::Oracle;
use crate::tests::api::engines::{self, Forced};

/// More than two of the chunks that share an inversion.
const LONGEST: usize = 35;

pub fn check<C: Curve, O: Oracle>(data: &[u8]) {
    let (oracle, input) = (O::of::<C>(), &mut Input::new(data));
    let engines: Vec<Forced> =
        engines::running_with_methods::<C>(|plan| plan.batch_public_keys).collect();
    let (forced, prepares) = (input.pick(&engines), input.below(4) > 0);

    // Mostly short batches, drawn from a few pairs, so that an input takes little time.
    let is_long = input.below(16) == 15;
    let length = input.below(1 + if is_long { LONGEST } else { engines::LANES + 2 });
    let mut pairs = Vec::from_iter((0..=input.below(4)).map(|_| keys::<C>(&oracle, input)));
    let order = Vec::from_iter((0..length).map(|_| input.below(pairs.len())));
    let first_peer = pairs[0].1;
    if prepares {
        pairs.iter_mut().for_each(|pair| pair.1 = first_peer);
    }
    let expected = Vec::from_iter(pairs.iter().map(|(secret, peer)| {
        bytes(secret.diffie_hellman(peer)).map(|shared| (secret.public_key(), shared))
    }));

    let (secret, batch) = (&pairs[0].0, order.iter().map(|&i| (&pairs[i].0, &pairs[i].1)));
    let (single, batched): (_, Vec<_>) = if prepares {
        let prepared = forced.engine.prepare(&first_peer);
        let shared = expected[0].clone().map(|(_, shared)| shared);
        assert_eq!(bytes(prepared.diffie_hellman(secret)), shared, "{forced}");
        let batched = prepared.encapsulate_batch(batch.map(|(secret, _)| secret));
        (prepared.encapsulate(secret), batched.map(both).collect())
    } else {
        let batched = forced.engine.encapsulate_batch(batch);
        (forced.engine.encapsulate(secret, &first_peer), batched.map(both).collect())
    };
    assert_eq!(both(single), expected[0], "{forced}");
    assert_eq!(batched, Vec::from_iter(order.iter().map(|&i| expected[i].clone())), "{forced}");
}

fn both<C: Curve>(
    result: Result<(PublicKey<C>, SharedSecret<C>), Error>,
) -> Result<(PublicKey<C>, Vec<u8>), Error> {
    result.map(|(public, shared)| (public, shared.as_bytes().to_vec()))
}
