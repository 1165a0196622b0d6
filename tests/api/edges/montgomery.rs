//! Edge cases for the X curves.

use ladderdh::Curve;
use num_bigint::BigInt;

use super::values::{
    edge_values, every_digit, long_runs, near_p, near_zero, random_values, repeated_digits,
};
use crate::cases::{self, Exchange, KeyPair};
use crate::model::{Montgomery, int, low_order_encodings, power_of_two};
use crate::sending;

/// How many peers each solved-for kind has.
const SOLVED: usize = 12;

pub fn montgomery_peers<C: Curve>() {
    let curve = Montgomery::of::<C>();
    let field = &curve.field;
    let mut secrets = random_values(8 * C::SECRET_LEN as u64, 1);
    let mut cases = Vec::new();
    let mut add = |kind, count, peers: &mut dyn Iterator<Item = BigInt>| {
        let pairs = peers.take(count).zip(&mut secrets);
        cases.extend(pairs.map(|(peer, secret)| exchange(&curve, kind, &secret, &peer)));
    };
    let edges = |seed| edge_values(field, seed);
    let minus = |value: BigInt, small: i32| field.reduce(value - small);
    let all_ones = [field.bits(), 8 * C::PUBLIC_LEN as u64].map(|bits| power_of_two(bits) - 1);

    add("low order", usize::MAX, &mut low_order_encodings(&curve).into_iter());
    add("u ≥ p", 15, &mut near_zero().map(|excess| &field.p + excess));
    add("all ones", 2, &mut all_ones.into_iter());
    add("u near 0", SOLVED, &mut near_zero());
    add("u near p", SOLVED, &mut near_p(field));
    add("twist", SOLVED, &mut random_values(field.bits(), 2).filter(|u| curve.is_on_twist(u)));
    add("mixed order", SOLVED, &mut mixed_order(&curve));
    add("edge u", 64, &mut edges(3));
    add("edge u + 1", SOLVED, &mut edges(4).map(|edge| minus(edge, 1)));
    add("edge u − 1", SOLVED, &mut edges(5).map(|edge| minus(edge, -1)));
    add(
        "edge (u + 1)²",
        SOLVED,
        &mut edges(6).filter_map(|edge| Some(minus(field.sqrt(&edge)?, 1))),
    );
    add(
        "edge (u − 1)²",
        SOLVED,
        &mut edges(7).filter_map(|edge| Some(minus(field.sqrt(&edge)?, -1))),
    );
    add("edge 4u", SOLVED, &mut edges(8).filter_map(|edge| field.divide(&edge, &int(4))));
    // The first doubling gives X = (u² − 1)².
    add(
        "edge X of 2P",
        SOLVED,
        &mut edges(9).filter_map(|edge| field.sqrt(&(field.sqrt(&edge)? + 1))),
    );
    add("edge u of 2P", SOLVED, &mut edges(10).filter_map(|edge| curve.divide(&edge, &int(2))));
    add(
        "edge Edwards y",
        SOLVED,
        &mut edges(11).filter_map(|y| field.divide(&(1 + &y), &(1 - &y))),
    );

    let mut add_results = |kind, results: &mut dyn Iterator<Item = BigInt>| {
        let solved = results.zip(&mut secrets).filter_map(|(result, secret)| {
            let case =
                exchange(&curve, kind, &secret, &curve.divide(&result, &curve.clamp(&secret))?);
            assert_eq!(case.shared, Some(field.to_le(&result)));
            Some(case)
        });
        cases.extend(solved.take(SOLVED));
    };
    add_results("result near 0", &mut near_zero());
    add_results("result near p", &mut near_p(field));
    add_results("edge result", &mut edges(12));

    // The points of low order, the twins p and p + 1, and each with any spare bits set.
    let low_order = match C::NAME {
        "X25519" => (5 + 2) * 2,
        "X448" => 3 + 2,
        _ => (7 + 2) * 4,
    };
    assert!(cases[..low_order].iter().all(|case| case.shared.is_none()));
    let mut counts = vec![("low order", low_order), ("u ≥ p", 15), ("all ones", 2), ("edge u", 64)];
    #[rustfmt::skip]
    counts.extend([
        "u near 0", "u near p", "twist", "mixed order", "edge u + 1", "edge u − 1", "edge (u + 1)²",
        "edge (u − 1)²", "edge 4u", "edge X of 2P", "edge u of 2P", "edge Edwards y",
        "result near 0", "result near p", "edge result",
    ].map(|kind| (kind, SOLVED)));
    cases::assert_counts(&cases, &counts);
    cases::check_exchanges::<C>(&cases);
    cases::check_in_every_lane::<C>(&cases);
    sending::check_peers::<C>(&cases);
    // The ladder would give the same results, so see that it is only the last resort.
    for (kind, has_table) in [("low order", false), ("twist", false), ("mixed order", true)] {
        for case in cases.iter().filter(|case| case.kind == kind) {
            assert_eq!(sending::table_bytes::<C>(&case.peer) > 0, has_table, "{case:?}");
        }
    }
}

pub fn montgomery_scalars<C: Curve>() {
    let curve = Montgomery::of::<C>();
    let (bits, cofactor) = (8 * C::SECRET_LEN as u64, i32::from(curve.cofactor));
    let mut scalars = Vec::new();
    let mut add =
        |kind, new: &mut dyn Iterator<Item = BigInt>| scalars.extend(new.map(|k| (kind, k)));

    add("lowest", &mut (0..8).map(|step| int(step * cofactor)));
    add("highest", &mut (0..8).map(|step| power_of_two(bits) - 1 - step * cofactor));
    add("one bit", &mut (1..=24).map(|step| power_of_two(step * bits / 24 - 1)));
    add("long runs", &mut long_runs(bits).take(24));
    add("repeated digit", &mut repeated_digits(bits));
    add("every digit", &mut every_digit(bits - 3).map(|k| k * cofactor));
    // Clamped scalars pass the upper half of these. Modulo the order, they are next to zero.
    let multiples = (cofactor / 2 + 1..=cofactor).map(|multiple| &curve.order * multiple);
    let around = |multiple: BigInt| [-2, -1, 1, 2].map(|step| &multiple + step * cofactor);
    add("near a multiple of the order", &mut multiples.flat_map(around));
    add("zero public key", &mut secret_of_zero_public_key(&curve).into_iter());

    let peers = random_values(curve.field.bits(), 13);
    let (key_pairs, exchanges): (Vec<_>, Vec<_>) = (scalars.iter().zip(peers))
        .map(|((kind, k), peer)| (key_pair(&curve, kind, k), exchange(&curve, kind, k, &peer)))
        .unzip();
    let counts = [
        ("lowest", 8),
        ("highest", 8),
        ("one bit", 24),
        ("long runs", 24),
        ("repeated digit", 16),
        ("every digit", 8 + 16),
        ("near a multiple of the order", 2 * cofactor as usize),
        ("zero public key", usize::from(C::NAME != "X25519")),
    ];
    cases::assert_counts(&key_pairs, &counts);
    cases::check_key_pairs::<C>(&key_pairs);
    cases::check_exchanges::<C>(&exchanges);
    let peer = mixed_order(&curve).next().unwrap();
    sending::check_secrets::<C>(&curve.field.to_le(&peer), &key_pairs);
}

/// Points of the curve that lie outside the base point's group.
fn mixed_order(curve: &Montgomery) -> impl Iterator<Item = BigInt> {
    random_values(curve.field.bits() - 1, 14)
        .filter(|u| !curve.is_on_twist(u) && curve.multiply(&curve.order, u).is_some())
}

pub fn exchange(
    curve: &Montgomery,
    kind: &'static str,
    secret: &BigInt,
    peer: &BigInt,
) -> Exchange {
    let [secret, peer] = [secret, peer].map(|value| curve.field.to_le(value));
    let shared = Some(curve.function(&secret, &peer)).filter(|bytes| bytes.iter().any(|&b| b != 0));
    Exchange { kind, secret, peer, shared }
}

pub fn key_pair(curve: &Montgomery, kind: &'static str, secret: &BigInt) -> KeyPair {
    let secret = curve.field.to_le(secret);
    KeyPair { kind, public: curve.function(&secret, &curve.field.to_le(&curve.base)), secret }
}

/// The number of points on the curve, if clamping leaves it as it is.
pub fn secret_of_zero_public_key(curve: &Montgomery) -> Option<BigInt> {
    Some(&curve.order * curve.cofactor).filter(|secret| curve.clamp(secret) == *secret)
}
