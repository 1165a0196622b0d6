//! Edge cases for the NIST curves and secp256k1.

use std::iter;

use ladderdh::Curve;
use num_bigint::BigInt;

use super::values::{
    edge_values, every_digit, long_runs, near_p, near_zero, random_values, repeated_digits,
};
use crate::cases::{self, Exchange, KeyPair};
use crate::model::{Point, Weierstrass, int, power_of_two};
use crate::sending;

/// How many peers each solved-for kind has.
const SOLVED: usize = 12;

/// A signed window of up to seven bits can add a point to itself only this near to 0 or n.
const NEAR: usize = 300;

pub fn weierstrass_peers<C: Curve>() {
    let curve = Weierstrass::of::<C>();
    let field = &curve.field;
    let mut secrets = random_values(field.bits(), 1).map(|value| in_range(&curve, value));
    let mut cases = Vec::new();
    let mut add = |kind, count, peers: &mut dyn Iterator<Item = Point>| {
        for (peer, secret) in peers.take(count).zip(&mut secrets) {
            cases.push(exchange(&curve, kind, &secret, &peer, &curve.multiply(&secret, &peer)));
        }
    };
    let edges = |seed| edge_values(field, seed);
    let with_x = |x: BigInt| curve.with_x(&field.reduce(x));
    let with_y = |y: BigInt| curve.with_y(&y);
    let zero_x = || with_x(int(0)).into_iter().flat_map(|point| [point.negated(), point]);
    // Montgomery form holds x·R, where R is a whole number of limbs.
    let radices =
        [64, 64, 52, 29, 28, 26].map(|width| power_of_two(field.bits().next_multiple_of(width)));
    let stored =
        |seed| edges(seed).zip(radices.iter().cycle()).filter_map(|(e, r)| field.divide(&e, r));
    let in_table =
        edges(9).filter_map(with_x).zip([2, 3, 5, 7, 15, 31].map(int).into_iter().cycle());

    add("x = 0", 2, &mut zero_x());
    add("x near 0", SOLVED, &mut near_zero().filter_map(with_x));
    add("x near p", SOLVED, &mut near_p(field).filter_map(with_x));
    add("edge x", 32, &mut edges(2).filter_map(with_x));
    add("edge y", SOLVED, &mut edges(3).filter_map(with_y));
    add("edge x·R", 32, &mut stored(4).filter_map(with_x));
    add("edge y·R", SOLVED, &mut stored(5).filter_map(with_y));
    add(
        "edge x ± 1",
        SOLVED,
        &mut edges(6).zip([1, -1].iter().cycle()).filter_map(|(e, d)| with_x(e + d)),
    );
    add("edge x²", SOLVED, &mut edges(7).filter_map(|edge| with_x(field.sqrt(&edge)?)));
    add("edge y²", SOLVED, &mut edges(8).filter_map(|edge| with_y(field.sqrt(&edge)?)));
    add(
        "edge x in the table",
        SOLVED,
        &mut in_table.map(|(point, times)| curve.divide(&point, &times)),
    );

    let mut add_results = |kind, results: &mut dyn Iterator<Item = Point>| {
        for (result, secret) in results.take(SOLVED).zip(&mut secrets) {
            cases.push(exchange(&curve, kind, &secret, &curve.divide(&result, &secret), &result));
        }
    };
    add_results("result 0", &mut zero_x());
    add_results("result with leading zeros", &mut near_zero().filter_map(with_x));
    add_results("result near p", &mut near_p(field).filter_map(with_x));
    add_results("edge result", &mut edges(10).filter_map(with_x));

    let zeros = if field.is_square(&curve.b) { 2 } else { 0 };
    let mut counts = vec![("x = 0", zeros), ("result 0", zeros), ("edge x", 32), ("edge x·R", 32)];
    #[rustfmt::skip]
    counts.extend([
        "x near 0", "x near p", "edge y", "edge y·R", "edge x ± 1", "edge x²", "edge y²",
        "edge x in the table", "result with leading zeros", "result near p", "edge result",
    ].map(|kind| (kind, SOLVED)));
    cases::assert_counts(&cases, &counts);
    cases::check_exchanges::<C>(&cases);
    cases::check_in_every_lane::<C>(&cases);
    sending::check_peers::<C>(&cases);
}

pub fn weierstrass_scalars<C: Curve>() {
    let curve = Weierstrass::of::<C>();
    let bits = curve.order.bits() as usize;
    let mut counts = vec![
        ("near 0", NEAR),
        ("near n", NEAR),
        ("near n / 2", 8),
        ("2^k", bits),
        ("2^k − 1", bits - 1),
        ("long runs", 16),
        ("repeated digit", 16),
    ];

    let peer = random_values(curve.field.bits() - 1, 11).find_map(|x| curve.with_x(&x)).unwrap();
    let exchanges: Vec<_> = (edge_multiples(&curve, &peer).iter())
        .map(|(kind, (secret, product))| exchange(&curve, kind, secret, &peer, product))
        .collect();
    cases::assert_counts(&exchanges, &counts);
    cases::check_exchanges::<C>(&exchanges);

    let key_pair = |(kind, (secret, public)): (_, Multiple)| KeyPair {
        kind,
        secret: curve.field.to_be(&secret),
        public: curve.encode(&curve.affine(&public)),
    };
    let equal_points = equal_last_points(&curve).map(|multiple| ("equal last points", multiple));
    let digits = every_digit(bits as u64 - 1)
        .map(|k| ("every digit", (k.clone(), curve.multiply(&k, &curve.base))));
    let multiples =
        edge_multiples(&curve, &curve.base).into_iter().chain(equal_points).chain(digits);
    let mut key_pairs: Vec<_> = multiples.map(key_pair).collect();
    counts.extend([("equal last points", 8), ("every digit", 8 + 16)]);
    cases::assert_counts(&key_pairs, &counts);
    assert!(key_pairs.iter().any(|pair| pair.public[1] == 0), "no public key has a leading zero");
    cases::check_key_pairs::<C>(&key_pairs);

    // The comb is the base point's, so the many powers of two would find nothing new.
    key_pairs.retain(|pair| !pair.kind.starts_with("2^k"));
    sending::check_secrets::<C>(&exchanges[0].peer, &key_pairs);
}

/// A scalar, and that multiple of some point.
type Multiple = (BigInt, Point);

/// Most come from the one before by an addition, which keeps the model quick.
fn edge_multiples(curve: &Weierstrass, point: &Point) -> Vec<(&'static str, Multiple)> {
    let bits = curve.order.bits();
    let one = (int(1), point.clone());
    let times = |scalar: BigInt| (scalar.clone(), curve.multiply(&scalar, point));
    let negated = |(scalar, product): Multiple| (&curve.order - scalar, product.negated());
    let counting_from = |start| iter::successors(Some(start), |last| Some(sum(curve, last, &one)));
    let powers = || {
        iter::successors(Some(one.clone()), |last| Some(sum(curve, last, last))).take(bits as usize)
    };

    let mut multiples = Vec::new();
    let mut add =
        |kind, new: &mut dyn Iterator<Item = Multiple>| multiples.extend(new.map(|m| (kind, m)));
    add("near 0", &mut counting_from(one.clone()).take(NEAR));
    add("near n", &mut counting_from(one.clone()).take(NEAR).map(negated));
    add("near n / 2", &mut counting_from(times((&curve.order >> 1) - 3)).take(8));
    add("2^k", &mut powers());
    add("2^k − 1", &mut powers().skip(1).map(|power| sum(curve, &power, &negated(one.clone()))));
    add("long runs", &mut long_runs(bits).take(16).map(|runs| times(in_range(curve, runs))));
    add("repeated digit", &mut repeated_digits(bits).map(|digits| times(in_range(curve, digits))));
    multiples
}

/// A comb's last sum is of equal points if the scalar is n with the signs of one side's terms flipped.
/// That side is one to six rows of the first strand, all of it, or the first two strands.
fn equal_last_points(curve: &Weierstrass) -> impl Iterator<Item = Multiple> {
    let rows = curve.order.bits().div_ceil(4);
    let sides = (1..=6).map(|rows| (rows, 1)).chain([(rows, 1), (rows, 3)]);
    sides.map(move |(side_rows, strands)| {
        let side: BigInt = (power_of_two(4 * side_rows) - 1) / 15 * strands;
        let signs = ((&curve.order + power_of_two(4 * rows)) >> 1) ^ side;
        let scalar =
            BigInt::from(BigInt::magnitude(&(2 * signs + 1 - power_of_two(4 * rows))).clone());
        let scalar = scalar % &curve.order;
        (scalar.clone(), curve.multiply(&scalar, &curve.base))
    })
}

fn sum(curve: &Weierstrass, a: &Multiple, b: &Multiple) -> Multiple {
    ((&a.0 + &b.0) % &curve.order, curve.add(&a.1, &b.1))
}

fn in_range(curve: &Weierstrass, value: BigInt) -> BigInt {
    (value % &curve.order).max(int(1))
}

fn exchange(
    curve: &Weierstrass,
    kind: &'static str,
    secret: &BigInt,
    peer: &Point,
    product: &Point,
) -> Exchange {
    let [x, _] = curve.affine(product);
    let (secret, shared) = (curve.field.to_be(secret), Some(curve.field.to_be(&x)));
    Exchange { kind, secret, peer: curve.encode(&curve.affine(peer)), shared }
}
