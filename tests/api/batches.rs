//! Batches: in order, lazy, and with each item's result its own.

use std::cell::Cell;
use std::iter;

use ladderdh::{Curve, EphemeralSecret, PublicKey, SecretKey, batch};

use crate::cases::{self, BATCH_EXCHANGE, BATCH_KEYGEN, Case, Exchange, KeyPair};
use crate::engines::{self, Forced, LANES};
use crate::model::{Montgomery, low_order_encodings};

/// Two chunks that each share an inversion, and a tail.
pub const LONGEST: usize = 70;

/// A chunk: the most items that a batch may read before it has yielded their results.
const READ_AHEAD: usize = 32;

pub fn batches_equal_single_calls<C: Curve>() {
    // The batching code is the same for every curve, so the slow ones take fewer lengths.
    let lengths = |forced: Forced| -> Vec<usize> {
        match (forced.emulated, C::SECRET_LEN) {
            (true, _) => vec![0, 1, LANES - 1, LANES + 1],
            (false, ..=32) => (0..=LONGEST).collect(),
            (false, _) => (0..=LANES + 1).chain([15, 17, 32, 33, 65]).collect(),
        }
    };
    let (key_pairs, exchanges) = cases::ordinary::<C>(LONGEST);
    // Each length starts with a different key, so a result left over from the last run is wrong.
    for forced in engines::running::<C>(BATCH_EXCHANGE) {
        for len in lengths(forced) {
            Exchange::check_batch::<C>(&exchanges[LONGEST - len..], forced.engine, &forced);
        }
    }
    for forced in engines::running::<C>(BATCH_KEYGEN) {
        for len in lengths(forced) {
            KeyPair::check_batch::<C>(&key_pairs[LONGEST - len..], forced.engine, &forced);
        }
    }
}

pub fn low_order_peers_fail_alone<C: Curve>() {
    let curve = Montgomery::of::<C>();
    let (_, good) = cases::ordinary::<C>(LONGEST);
    let bad: Vec<_> = iter::zip(low_order_encodings(&curve), &good)
        .map(|(u, good)| Exchange {
            kind: "low order",
            secret: good.secret.clone(),
            peer: curve.field.to_le(&u),
            shared: None,
        })
        .collect();
    for forced in engines::running::<C>(BATCH_EXCHANGE) {
        check_with_intruders::<C, _>(forced, &good, &bad);
    }
}

/// Puts intruders among ordinary cases: alone in each lane, then filling vectors and whole chunks.
pub fn check_with_intruders<C: Curve, T: Case>(forced: Forced, ordinary: &[T], intruders: &[T]) {
    let mut intruders = intruders.iter().cycle();
    let mut check = |len: usize, intrudes: &dyn Fn(usize) -> bool| {
        let pick = |i| if intrudes(i) { intruders.next().unwrap() } else { &ordinary[i] }.clone();
        T::check_batch::<C>(&(0..len).map(pick).collect::<Vec<_>>(), forced.engine, &forced);
    };
    if forced.emulated {
        return (0..2).for_each(|parity| check(LANES, &|i| i % 2 == parity));
    }
    // A stride one longer than a vector visits each lane in turn.
    check(LONGEST, &|i| i % (LANES + 1) == 0);
    check(3 * LANES, &|i| i / LANES == 1);
    check(LONGEST, &|i| i / READ_AHEAD == 1);
    // Short tails, which may take another path.
    for len in 1..=3 {
        (0..len).for_each(|position| check(len, &|i| i == position));
    }
}

pub fn batches_take_every_form_of_key<C: Curve>() {
    let (key_pairs, exchanges) = cases::ordinary::<C>(LANES + 1);
    let (secrets, peers): (Vec<SecretKey<C>>, Vec<PublicKey<C>>) =
        exchanges.iter().map(Exchange::keys).unzip();
    let ephemerals: Vec<_> = (exchanges.iter())
        .map(|case| {
            EphemeralSecret::<C>::generate_with(|bytes| bytes.copy_from_slice(&case.secret))
                .unwrap()
        })
        .collect();

    let publics: Vec<_> =
        key_pairs.iter().map(|pair| PublicKey::from_bytes(&pair.public).unwrap()).collect();
    assert_eq!(batch::public_keys(&secrets).collect::<Vec<_>>(), publics);
    assert_eq!(batch::public_keys(&ephemerals).collect::<Vec<_>>(), publics);

    let forms: [Vec<_>; 4] = [
        batch::diffie_hellman(secrets.iter().zip(&peers)).collect(),
        batch::diffie_hellman(secrets.iter().zip(peers.iter().copied().map(Box::new))).collect(),
        batch::diffie_hellman(secrets.iter().cloned().zip(peers.iter().copied())).collect(),
        batch::diffie_hellman(ephemerals.into_iter().zip(&peers)).collect(),
    ];
    for results in forms {
        assert_eq!(results.len(), exchanges.len());
        assert!(iter::zip(&exchanges, &results).all(|(case, result)| case.is_answered_by(result)));
    }

    let one_against_many: Vec<_> =
        batch::diffie_hellman(iter::repeat(&secrets[0]).zip(&peers)).collect();
    assert_eq!(one_against_many.len(), peers.len());
    for (result, peer) in iter::zip(one_against_many, &peers) {
        assert_eq!(result.unwrap().as_bytes(), secrets[0].diffie_hellman(peer).unwrap().as_bytes());
    }
}

pub fn batches_are_lazy<C: Curve>() {
    let secret = &cases::secrets::<C>(1)[0];
    let peer = secret.public_key();
    let read = Cell::new(0);
    let endless = || iter::repeat(secret).inspect(|_| read.set(read.get() + 1));
    let check = |ahead: usize, results: &mut dyn Iterator<Item = ()>| {
        assert_eq!(read.get(), 0, "read before the first result was asked for");
        for yielded in 0..=READ_AHEAD {
            results.next().unwrap();
            assert!(read.get() <= yielded + ahead, "read {} for result {yielded}", read.get());
        }
        assert_eq!(results.size_hint(), (usize::MAX, None));
        read.set(0);
    };
    check(256, &mut batch::public_keys(endless()).map(|public| assert_eq!(public, peer)));
    check(
        READ_AHEAD,
        &mut batch::diffie_hellman(endless().zip(iter::repeat(peer)))
            .map(|shared| drop(shared.unwrap())),
    );
}

/// A source such as `try_iter()` may go on after `None`. Whatever a batch read, it must answer.
pub fn batches_lose_nothing_to_a_source_that_resumes<C: Curve>() {
    let (_, exchanges) = cases::ordinary::<C>(5);
    let mut script = [Some(0), Some(1), None, Some(2), None, Some(3), Some(4)].into_iter();
    let read = Cell::new(0);
    let source = iter::from_fn(|| script.next().flatten()).inspect(|_| read.set(read.get() + 1));
    let results: Vec<_> = batch::diffie_hellman(source.map(|i| exchanges[i].keys::<C>())).collect();
    assert!(results.len() >= 2 && results.len() == read.get());
    assert!(iter::zip(&exchanges, &results).all(|(case, result)| case.is_answered_by(result)));
}
