//! The num-bigint side: awkward inputs, and elements paired with the values that they must have.
//!
//! About a hundred fields run each check, so all that need not be generic over the field is not.

use std::io::Write;
use std::ops::{Add, Mul, Sub};

use ladderdh::__internals::Uint;
use ladderdh::__internals::field::{FieldElement, Prime};
use num_bigint::{BigInt, Sign};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub fn big(value: &Uint) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, value.0.map(u64::to_le_bytes).as_flattened())
}

pub fn uint(value: &BigInt) -> Uint {
    Uint::from_words(&value.to_u64_digits().1)
}

pub fn reduce<P: Prime>(value: &BigInt) -> BigInt {
    modulo(value, &big(&P::P))
}

fn modulo(value: &BigInt, p: &BigInt) -> BigInt {
    let rest = value % p;
    if rest.sign() == Sign::Minus { rest + p } else { rest }
}

/// Much quicker than `modinv`.
pub fn inverse_power_of_two(exponent: usize, p: &BigInt) -> BigInt {
    (0..exponent)
        .fold(BigInt::from(1), |value, _| if value.bit(0) { (value + p) >> 1 } else { value >> 1 })
}

/// Written past the test harness, which would hide it.
pub fn report_skipped(name: &str) {
    let line = format!("SKIPPED {name}: not on this CPU or in this build\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A seeded proptest.
pub fn for_all<S: Strategy>(cases: u32, inputs: S, check: impl Fn(S::Value)) {
    run(cases, inputs, &check);
}

fn run<S: Strategy>(cases: u32, inputs: S, check: &dyn Fn(S::Value)) {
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
pub fn integer<P: Prime>() -> BoxedStrategy<BigInt> {
    integer_for(big(&P::P), P::BITS)
}

fn integer_for(p: BigInt, bits: usize) -> BoxedStrategy<BigInt> {
    let limit = BigInt::from(1) << bits;
    let join = |width: usize, limbs: Vec<u64>| {
        limbs.iter().fold(BigInt::ZERO, |sum, limb| (sum << width) + (limb >> (64 - width)))
    };
    let random = vec(any::<u64>(), bits.div_ceil(64)).prop_map(move |words| join(64, words));

    let widths =
        proptest::sample::select(&[26, 28, 29, 32, 45, 46, 48, 50, 51, 52, 56, 58, 64][..]);
    let edge_limbs = (widths, vec(0..7usize, bits / 26 + 1)).prop_map(move |(width, picks)| {
        let one = 1 << (64 - width);
        let edges = [0, 0, one, u64::MAX, u64::MAX, !one, 1 << 63];
        join(width, picks.into_iter().map(|pick| edges[pick]).collect())
    });

    let anchors = vec![BigInt::ZERO, &p / 2, p];
    let near =
        (proptest::sample::select(anchors), -40..40).prop_map(|(anchor, step)| anchor + step);

    prop_oneof![4 => random, 3 => edge_limbs, 1 => near]
        .prop_map(move |value| (value + &limit) % &limit)
        .boxed()
}

/// An integer for each lane.
#[derive(Clone, Debug)]
pub struct Values(pub Vec<BigInt>);

impl Values {
    pub fn new(lanes: usize, value: &dyn Fn(usize) -> BigInt) -> Self {
        Self((0..lanes).map(value).collect())
    }

    pub fn times(&self, factor: &BigInt) -> Self {
        Self(self.0.iter().map(|value| value * factor).collect())
    }

    pub fn uints(&self) -> Vec<Uint> {
        self.0.iter().map(uint).collect()
    }

    #[track_caller]
    fn assert_stored(&self, what: &str, stored: &[Uint], p: &Uint) -> Self {
        let p = big(p);
        let reduced = Vec::from_iter(self.0.iter().map(|value| modulo(value, &p)));
        assert_eq!(Vec::from_iter(stored.iter().map(big)), reduced, "{what}");
        Self(reduced)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for &Values {
            type Output = Values;

            fn $method(self, other: Self) -> Values {
                Values::new(self.0.len(), &|lane| (&self.0[lane]).$method(&other.0[lane]))
            }
        }
    )*};
}

lane_by_lane!(Add::add, Sub::sub, Mul::mul);

/// An element, and the value that each of its lanes must have.
#[derive(Clone)]
pub struct Case<T> {
    pub element: T,
    pub values: Values,
}

impl<F: FieldElement> Case<F> {
    pub fn load(cpu: F::Cpu, values: &[BigInt]) -> Self {
        let values = Values(values.to_vec());
        let integers = values.uints();
        Self { element: F::load(cpu, &integers), values }
    }

    /// Asserts that `element` has `values`, modulo p.
    #[track_caller]
    #[inline(never)]
    pub fn checked(what: &str, element: F, values: &Values) -> Self {
        let mut stored = vec![Uint::ZERO; F::LANES];
        element.store(&mut stored);
        Self { element, values: values.assert_stored(what, &stored, &F::Prime::P) }
    }
}
