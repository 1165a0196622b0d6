//! Supplies of awkward numbers, the same on every run.

use std::iter;

use fastrand::Rng;
use num_bigint::BigInt;

use crate::model::{Field, from_le, int, power_of_two};

/// Every limb width that some representation has, or might have.
const LIMB_WIDTHS: [u64; 12] = [64, 51, 26, 52, 56, 28, 64, 29, 45, 46, 58, 32];

/// A construction that finds too few solutions among so many values fails its count.
const SUPPLY: usize = 2000;

pub fn near_zero() -> impl Iterator<Item = BigInt> {
    (2..SUPPLY).map(int)
}

pub fn near_p(field: &Field) -> impl Iterator<Item = BigInt> {
    near_zero().map(|distance| &field.p - distance)
}

/// Field elements: mostly made of edge limbs, the rest next to 0, p, p / 2 or a power of two.
pub fn edge_values(field: &Field, seed: u64) -> impl Iterator<Item = BigInt> {
    let mut rng = Rng::with_seed(seed);
    (0..SUPPLY).map(move |i| {
        let width = LIMB_WIDTHS[rng.usize(..LIMB_WIDTHS.len())];
        let nearby = rng.i32(-20..=20);
        field.reduce(match i % 8 {
            2 => int(nearby),
            4 => power_of_two(width * rng.u64(1..=field.bits() / width)) + nearby.signum(),
            6 => (&field.p >> 1) + nearby,
            _ => edge_limbs(&mut rng, field.bits(), width),
        })
    })
}

fn edge_limbs(rng: &mut Rng, bits: u64, width: u64) -> BigInt {
    let ones = u64::MAX >> (64 - width);
    let choices = [0, 0, 1, ones, ones, ones, ones - 1, ones / 2, ones / 2 + 1];
    let limbs = (0..bits.div_ceil(width)).map(|_| choices[rng.usize(..choices.len())]);
    limbs.fold(int(0), |high, limb| (high << width) + limb) % power_of_two(bits)
}

pub fn random_values(bits: u64, seed: u64) -> impl Iterator<Item = BigInt> {
    let mut rng = Rng::with_seed(seed);
    iter::repeat_with(move || {
        let mut bytes = vec![0; bits.div_ceil(8) as usize];
        rng.fill(&mut bytes);
        from_le(&bytes) % power_of_two(bits)
    })
}

/// Long runs of equal bits, which carry through every digit of a signed window.
pub fn long_runs(bits: u64) -> impl Iterator<Item = BigInt> {
    let mut rng = Rng::with_seed(bits);
    iter::repeat_with(move || {
        let ends = (0..rng.usize(2..8)).map(|_| rng.u64(1..=bits)).collect::<Vec<_>>();
        ends.into_iter().fold(int(0), |runs, end| runs ^ (power_of_two(end) - 1))
    })
}

/// The same digit in every window: for widths 4 to 7, the digits 1, half − 1, half and half + 1.
pub fn repeated_digits(bits: u64) -> impl Iterator<Item = BigInt> {
    (4..=7).flat_map(move |width| {
        let half = 1 << (width - 1);
        let units = (power_of_two(bits.next_multiple_of(width)) - 1) / (2 * half - 1);
        [1, half - 1, half, half + 1].map(|digit| &units * digit % power_of_two(bits))
    })
}

/// Odd scalars that between them read every entry of a comb's table, for five and six teeth and any
/// number of idle ones.
pub fn every_digit(bits: u64) -> impl Iterator<Item = BigInt> {
    (5..=6).flat_map(move |teeth| {
        (0..1u64 << teeth).step_by(4).map(move |first| {
            let sign = |term: u64| (first + term % 4) >> (term / 4 % teeth) & 1;
            (0..bits - 1)
                .fold(BigInt::from(1), |sum, term| sum + (BigInt::from(sign(term)) << (term + 1)))
        })
    })
}
