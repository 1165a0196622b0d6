//! A batch on any back end against single calls.

use ladderdh::batch::Encoded;
use ladderdh::{Curve, PublicKey};

use crate::exchanges::{bytes, keys};
use crate::input::Input;
use crate::oracle::Oracle;
use crate::tests::api::engines::{self, Forced};

/// More than two of the chunks that share an inversion.
const LONGEST: usize = 70;

pub fn check<C: Curve, O: Oracle>(data: &[u8]) {
    let (oracle, input) = (O::of::<C>(), &mut Input::new(data));
    let exchanges = input.below(2) == 0;
    let engines: Vec<Forced> = match exchanges {
        true => engines::running::<C>(|plan| plan.batch_diffie_hellman).collect(),
        false => engines::running_with_methods::<C>(|plan| plan.batch_public_keys).collect(),
    };
    let forced = input.pick(&engines);

    // Mostly short batches, drawn from a few pairs, so that an input takes little time.
    let is_long = input.below(16) == 15;
    let length = input.below(1 + if is_long { LONGEST } else { engines::LANES + 2 });
    let pairs = Vec::from_iter((0..=input.below(4)).map(|_| keys::<C>(&oracle, input)));
    let order = Vec::from_iter((0..length).map(|_| input.below(pairs.len())));
    let batch = order.iter().map(|&i| (&pairs[i].0, &pairs[i].1));

    if exchanges {
        let singly =
            Vec::from_iter(pairs.iter().map(|(key, peer)| bytes(key.diffie_hellman(peer))));
        let batched = Vec::from_iter(forced.engine.diffie_hellman_batch(batch).map(bytes));
        assert_eq!(batched, Vec::from_iter(order.iter().map(|&i| singly[i].clone())), "{forced}");

        let wire = Vec::from_iter(pairs.iter().map(|(_, peer)| on_the_wire(peer, input)));
        let single = |i: usize| bytes(pairs[i].0.diffie_hellman(&PublicKey::from_bytes(&wire[i])?));
        let singly = Vec::from_iter((0..pairs.len()).map(single));
        let batch = order.iter().map(|&i| (&pairs[i].0, Encoded(&wire[i])));
        let batched = Vec::from_iter(forced.engine.diffie_hellman_batch(batch).map(bytes));
        assert_eq!(batched, Vec::from_iter(order.iter().map(|&i| singly[i].clone())), "{forced}");
    } else {
        let singly = Vec::from_iter(pairs.iter().map(|(key, _)| key.public_key()));
        let batched = Vec::from_iter(forced.engine.public_keys(batch.map(|(key, _)| key)));
        assert_eq!(batched, Vec::from_iter(order.iter().map(|&i| singly[i])), "{forced}");
    }
}

/// Mostly compressed, where the curve has that form, and often damaged.
fn on_the_wire<C: Curve>(peer: &PublicKey<C>, input: &mut Input) -> Vec<u8> {
    let mut key = peer.as_bytes().to_vec();
    if C::PUBLIC_LEN > C::SHARED_LEN && input.below(4) > 0 {
        key.truncate(1 + C::SHARED_LEN);
        key[0] = 2 + input.byte() % 2;
    }
    let place = input.below(key.len());
    match input.below(8) {
        0 => key.truncate(place),
        1 | 2 => key[place] ^= input.byte(),
        _ => {}
    }
    key
}
