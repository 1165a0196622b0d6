//! The num-bigint side: awkward inputs, and elements paired with the values that they must have.

use std::io::Write;

use ladderdh::__internals::Uint;
use ladderdh::__internals::field::{FieldElement, Prime};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub fn big(value: &Uint) -> BigInt {
    value.0.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
}

pub fn uint(value: &BigInt) -> Uint {
    Uint::from_words(&value.to_u64_digits().1)
}

pub fn reduce<P: Prime>(value: &BigInt) -> BigInt {
    let p = big(&P::P);
    (value % &p + &p) % p
}

/// Written past the test harness, which would hide it.
pub fn report_skipped(name: &str) {
    let line = format!("SKIPPED {name}: not on this CPU or in this build\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A seeded proptest.
pub fn for_all<S: Strategy>(cases: u32, inputs: S, check: impl Fn(S::Value)) {
    let cases = if cfg!(miri) { 1 } else { cases };
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&inputs, |input| {
        check(input);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// An integer below 2^`BITS`: half of them random, half made of edge limbs or next to 0, p or the top.
pub fn integer<P: Prime>() -> impl Strategy<Value = BigInt> {
    let (p, limit) = (big(&P::P), BigInt::from(1) << P::BITS);
    let join = |width: usize, limbs: Vec<u64>| {
        limbs.iter().fold(BigInt::ZERO, |sum, limb| (sum << width) + (limb >> (64 - width)))
    };
    let random = vec(any::<u64>(), P::WORDS).prop_map(move |words| join(64, words));

    let widths =
        proptest::sample::select(&[26, 28, 29, 32, 45, 46, 48, 50, 51, 52, 56, 58, 64][..]);
    let edge_limbs = (widths, vec(0..7usize, P::BITS / 26 + 1)).prop_map(move |(width, picks)| {
        let one = 1 << (64 - width);
        let edges = [0, 0, one, u64::MAX, u64::MAX, !one, 1 << 63];
        join(width, picks.into_iter().map(|pick| edges[pick]).collect())
    });

    let anchors = vec![BigInt::ZERO, &p / 2, p];
    let near =
        (proptest::sample::select(anchors), -40..40).prop_map(|(anchor, step)| anchor + step);

    prop_oneof![4 => random, 3 => edge_limbs, 1 => near]
        .prop_map(move |value| (value + &limit) % &limit)
}

/// An element, and the value that each of its lanes must have.
pub struct Case<T> {
    pub element: T,
    pub values: Vec<BigInt>,
}

impl<F: FieldElement> Case<F> {
    pub fn load(cpu: F::Cpu, values: &[BigInt]) -> Self {
        let integers: Vec<_> = values.iter().map(uint).collect();
        Self { element: F::load(cpu, |lane| &integers[lane]), values: values.to_vec() }
    }

    /// Asserts that `element` has `value(lane)` in each lane.
    #[track_caller]
    pub fn checked(what: &str, element: F, value: impl Fn(usize) -> BigInt) -> Self {
        let mut stored = vec![Uint::ZERO; F::LANES];
        element.store(&mut stored);
        let values: Vec<_> = (0..F::LANES).map(|lane| reduce::<F::Prime>(&value(lane))).collect();
        assert_eq!(stored.iter().map(big).collect::<Vec<_>>(), values, "{what}");
        Self { element, values }
    }
}
