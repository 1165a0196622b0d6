//! Polynomials whose coefficients may have a power of two as denominator.

use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::One;

use crate::poly::{Poly, Var};

/// `numerator`·2^`exponent`. Unless it is zero, some coefficient of the numerator is odd, so equal
/// forms compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Form {
    numerator: Rc<Poly>,
    exponent: i64,
}

pub fn power_of_two(exponent: i64) -> BigInt {
    BigInt::one() << exponent
}

impl Form {
    fn new(numerator: Poly, exponent: i64) -> Self {
        let zeros = numerator.terms().filter_map(|(_, value)| value.trailing_zeros()).min();
        let Some(zeros) = zeros else { return Self::default() };
        let odd = if zeros == 0 { numerator } else { numerator.map_coefficients(|c| c >> zeros) };
        Self { numerator: Rc::new(odd), exponent: exponent + zeros as i64 }
    }

    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self::new(Poly::constant(value), 0)
    }

    pub fn var(var: Var) -> Self {
        Self::new(Poly::var(var), 0)
    }

    pub fn numerator(&self) -> &Poly {
        &self.numerator
    }

    pub fn exponent(&self) -> i64 {
        self.exponent
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// Times 2^`count`, which may be a fraction.
    pub fn shifted(&self, count: i64) -> Self {
        let exponent = if self.is_zero() { 0 } else { self.exponent + count };
        Self { numerator: self.numerator.clone(), exponent }
    }

    /// With each coefficient in 0..1. As variables are integers, that changes it by an integer.
    pub fn fraction(&self) -> Self {
        let mask = power_of_two((-self.exponent).max(0)) - 1;
        Self::new(self.numerator.map_coefficients(|value| value & &mask), self.exponent)
    }
}

impl Add for &Form {
    type Output = Form;

    fn add(self, other: Self) -> Form {
        let mut pair = [self, other];
        pair.sort_by_key(|form| form.exponent);
        let [fine, coarse] = pair;
        let mut sum = Poly::clone(&fine.numerator);
        for (monomial, value) in coarse.numerator.terms() {
            sum.add_term(monomial.clone(), value << (coarse.exponent - fine.exponent));
        }
        Form::new(sum, fine.exponent)
    }
}

impl Neg for &Form {
    type Output = Form;

    fn neg(self) -> Form {
        Form { numerator: Rc::new(-self.numerator()), exponent: self.exponent }
    }
}

impl Sub for &Form {
    type Output = Form;

    fn sub(self, other: Self) -> Form {
        self + &-other
    }
}

impl Mul for &Form {
    type Output = Form;

    fn mul(self, other: Self) -> Form {
        Form::new(self.numerator() * other.numerator(), self.exponent + other.exponent)
    }
}

impl Sum for Form {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| &sum + &term)
    }
}
