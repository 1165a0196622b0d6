//! Intervals of integers of any size. The library's own `Bound` is among the things under proof.

use std::fmt;

use ladderdh::__internals::field::limbs::Bound;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::form::power_of_two;

/// Both ends belong to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Range {
    pub min: BigInt,
    pub max: BigInt,
}

impl Range {
    pub fn new(min: impl Into<BigInt>, max: impl Into<BigInt>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn exactly(value: BigInt) -> Self {
        Self::new(value.clone(), value)
    }

    pub fn unsigned(bits: i64) -> Self {
        Self::new(0, power_of_two(bits) - 1)
    }

    pub fn signed(bits: i64) -> Self {
        Self::new(-power_of_two(bits - 1), power_of_two(bits - 1) - 1)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::new(&self.min + &other.min, &self.max + &other.max)
    }

    pub fn negated(&self) -> Self {
        Self::new(-&self.max, -&self.min)
    }

    pub fn scaled(&self, factor: &BigInt) -> Self {
        let (min, max) = (&self.min * factor, &self.max * factor);
        if factor.is_negative() { Self::new(max, min) } else { Self::new(min, max) }
    }

    pub fn times(&self, other: &Self) -> Self {
        let (first, second) = (self.scaled(&other.min), self.scaled(&other.max));
        Self::new(first.min.min(second.min), first.max.max(second.max))
    }

    /// The integers between its ends times 2^`count`, which may be a fraction.
    pub fn shifted(&self, count: i64) -> Self {
        match count {
            0.. => Self::new(&self.min << count, &self.max << count),
            _ => Self::new(-(-&self.min >> -count), &self.max >> -count),
        }
    }

    /// Its quotients by 2^`count`, rounded down.
    pub fn shr(&self, count: i64) -> Self {
        Self::new(&self.min >> count, &self.max >> count)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn only_value(&self) -> Option<&BigInt> {
        (self.min == self.max).then_some(&self.min)
    }
}

impl From<Bound> for Range {
    fn from(bound: Bound) -> Self {
        Self::new(bound.min, bound.max)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [min, max] = [&self.min, &self.max].map(|end| {
            let size = end.abs().to_f64().unwrap_or(f64::INFINITY).log2();
            if end.bits() <= 64 {
                format!("{end:#x}")
            } else {
                format!("{}·2^{size:.3}", end.signum())
            }
        });
        write!(f, "{min}..={max}")
    }
}
