//! Linear forms over the integers, and ranges.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_traits::{One, Zero};

pub type Var = usize;

pub fn power(exponent: u32) -> BigInt {
    BigInt::one() << exponent
}

/// No coefficient is zero, so equal forms compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    pub constant: BigInt,
    pub terms: BTreeMap<Var, BigInt>,
}

impl Linear {
    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self { constant: value.into(), terms: BTreeMap::new() }
    }

    pub fn var(var: Var) -> Self {
        Self { constant: BigInt::zero(), terms: [(var, BigInt::one())].into() }
    }

    pub fn as_constant(&self) -> Option<&BigInt> {
        self.terms.is_empty().then_some(&self.constant)
    }

    /// Its variable and the coefficient, if it has just one.
    pub fn as_single(&self) -> Option<(Var, &BigInt)> {
        self.latest().filter(|_| self.terms.len() == 1)
    }

    pub fn latest(&self) -> Option<(Var, &BigInt)> {
        self.terms.last_key_value().map(|(&var, coefficient)| (var, coefficient))
    }

    pub fn add_term(&mut self, var: Var, coefficient: BigInt) {
        let sum = self.terms.entry(var).or_default();
        *sum += coefficient;
        if sum.is_zero() {
            self.terms.remove(&var);
        }
    }

    pub fn add_multiple(&mut self, other: &Self, factor: &BigInt) {
        self.constant += &other.constant * factor;
        other.terms.iter().for_each(|(&var, coefficient)| self.add_term(var, coefficient * factor));
    }

    pub fn plus(mut self, constant: impl Into<BigInt>) -> Self {
        self.constant += constant.into();
        self
    }

    /// With `map` applied to the constant and to each coefficient.
    pub fn map(&self, map: impl Fn(&BigInt) -> BigInt) -> Self {
        let terms = self.terms.iter().map(|(&var, coefficient)| (var, map(coefficient)));
        let terms = terms.filter(|(_, coefficient)| !coefficient.is_zero()).collect();
        Self { constant: map(&self.constant), terms }
    }

    pub fn low_bits(&self, count: u32) -> Self {
        let mask = power(count) - 1;
        self.map(|coefficient| coefficient & &mask)
    }

    pub fn evaluate(&self, values: &[BigInt]) -> BigInt {
        let terms = self.terms.iter().map(|(&var, coefficient)| coefficient * &values[var]);
        terms.sum::<BigInt>() + &self.constant
    }
}

impl Add<&Linear> for Linear {
    type Output = Linear;

    fn add(mut self, other: &Linear) -> Linear {
        self.constant += &other.constant;
        other.terms.iter().for_each(|(&var, coefficient)| self.add_term(var, coefficient.clone()));
        self
    }
}

impl Sub<&Linear> for Linear {
    type Output = Linear;

    fn sub(mut self, other: &Linear) -> Linear {
        self.constant -= &other.constant;
        other.terms.iter().for_each(|(&var, coefficient)| self.add_term(var, -coefficient));
        self
    }
}

impl<T: Into<BigInt>> Mul<T> for &Linear {
    type Output = Linear;

    fn mul(self, factor: T) -> Linear {
        let factor = factor.into();
        self.map(|coefficient| coefficient * &factor)
    }
}

/// The integers from `low` to `high`, both included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Range {
    pub low: BigInt,
    pub high: BigInt,
}

impl Range {
    pub fn new(low: impl Into<BigInt>, high: impl Into<BigInt>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    pub fn of_bits(count: u32) -> Self {
        Self::new(0, power(count) - 1)
    }

    pub fn width(&self) -> BigInt {
        &self.high - &self.low
    }

    pub fn as_point(&self) -> Option<&BigInt> {
        (self.low == self.high).then_some(&self.low)
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn contains(&self, value: &BigInt) -> bool {
        self.low <= *value && *value <= self.high
    }

    pub fn is_within(&self, other: &Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn meet(&self, other: &Self) -> Self {
        Self::new((&self.low).max(&other.low).clone(), (&self.high).min(&other.high).clone())
    }

    pub fn shifted_right(&self, count: u32) -> Self {
        Self::new(&self.low >> count, &self.high >> count)
    }

    /// Adds `factor` times any value in `other`.
    pub fn add_multiple(&mut self, other: &Self, factor: &BigInt) {
        let (a, b) = (&other.low * factor, &other.high * factor);
        let (low, high) = if a <= b { (a, b) } else { (b, a) };
        self.low += low;
        self.high += high;
    }
}
