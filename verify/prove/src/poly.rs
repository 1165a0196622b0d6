//! Sparse polynomials in many variables, over the integers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

pub type Var = u32;

/// A product of variables, in rising order. A power repeats its variable.
pub type Monomial = Vec<Var>;

/// No coefficient is zero, so equal polynomials compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Poly(BTreeMap<Monomial, BigInt>);

impl Poly {
    pub fn zero() -> Self {
        Self::default()
    }

    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self::from_iter([(Vec::new(), value.into())])
    }

    pub fn var(var: Var) -> Self {
        Self::from_iter([(vec![var], BigInt::one())])
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Its value, if it has no variable.
    pub fn as_constant(&self) -> Option<BigInt> {
        self.0.keys().all(Vec::is_empty).then(|| self.coefficient(&[]))
    }

    pub fn coefficient(&self, monomial: &[Var]) -> BigInt {
        self.0.get(monomial).cloned().unwrap_or_default()
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Monomial, &BigInt)> {
        self.0.iter()
    }

    pub fn add_term(&mut self, mut monomial: Monomial, coefficient: BigInt) {
        if coefficient.is_zero() {
            return;
        }
        monomial.sort_unstable();
        match self.0.entry(monomial) {
            Entry::Vacant(entry) => drop(entry.insert(coefficient)),
            Entry::Occupied(mut entry) => {
                *entry.get_mut() += coefficient;
                if entry.get().is_zero() {
                    entry.remove();
                }
            }
        }
    }

    pub fn map_coefficients(&self, map: impl Fn(&BigInt) -> BigInt) -> Self {
        self.terms().map(|(monomial, coefficient)| (monomial.clone(), map(coefficient))).collect()
    }

    pub fn scale(&self, factor: &BigInt) -> Self {
        self.map_coefficients(|coefficient| coefficient * factor)
    }

    /// With each coefficient in `0..modulus`.
    pub fn modulo(&self, modulus: &BigInt) -> Self {
        self.map_coefficients(|coefficient| coefficient.mod_floor(modulus))
    }

    #[cfg(test)]
    pub fn evaluate(&self, value: impl Fn(Var) -> BigInt) -> BigInt {
        let term = |(monomial, coefficient): (&Monomial, &BigInt)| {
            monomial.iter().fold(coefficient.clone(), |product, &var| product * value(var))
        };
        self.terms().map(term).sum()
    }
}

impl FromIterator<(Monomial, BigInt)> for Poly {
    fn from_iter<I: IntoIterator<Item = (Monomial, BigInt)>>(terms: I) -> Self {
        let mut sum = Self::zero();
        terms.into_iter().for_each(|(monomial, coefficient)| sum.add_term(monomial, coefficient));
        sum
    }
}

impl AddAssign<&Poly> for Poly {
    fn add_assign(&mut self, other: &Poly) {
        other.terms().for_each(|(monomial, value)| self.add_term(monomial.clone(), value.clone()));
    }
}

impl SubAssign<&Poly> for Poly {
    fn sub_assign(&mut self, other: &Poly) {
        other.terms().for_each(|(monomial, value)| self.add_term(monomial.clone(), -value));
    }
}

impl Add for &Poly {
    type Output = Poly;

    fn add(self, other: Self) -> Poly {
        let mut sum = self.clone();
        sum += other;
        sum
    }
}

impl Sub for &Poly {
    type Output = Poly;

    fn sub(self, other: Self) -> Poly {
        let mut difference = self.clone();
        difference -= other;
        difference
    }
}

impl Mul for &Poly {
    type Output = Poly;

    fn mul(self, other: Self) -> Poly {
        let mut product = Poly::zero();
        for (left, a) in self.terms() {
            for (right, b) in other.terms() {
                product.add_term([&left[..], right].concat(), a * b);
            }
        }
        product
    }
}

impl Neg for &Poly {
    type Output = Poly;

    fn neg(self) -> Poly {
        self.map_coefficients(|coefficient| -coefficient)
    }
}

impl fmt::Display for Poly {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0");
        }
        for (index, (monomial, coefficient)) in self.terms().enumerate() {
            write!(f, "{}{coefficient}", if index == 0 { "" } else { " + " })?;
            monomial.iter().try_for_each(|var| write!(f, "·v{var}"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random(rng: &mut fastrand::Rng) -> Poly {
        let term = |_| ((0..rng.usize(..5)).map(|_| rng.u32(..3)).collect(), rng.i8(-3..4).into());
        (0..6).map(term).collect()
    }

    #[test]
    fn operations_agree_with_those_on_integers() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (a, b) = (random(rng), random(rng));
            let point = [(); 3].map(|()| BigInt::from(rng.i64(..)));
            let at = |poly: &Poly| poly.evaluate(|var| point[var as usize].clone());
            assert_eq!(at(&(&a + &b)), at(&a) + at(&b));
            assert_eq!(at(&(&a - &b)), at(&a) - at(&b));
            assert_eq!(at(&(&a * &b)), at(&a) * at(&b));
            assert_eq!(at(&a.scale(&point[0])), at(&a) * &point[0]);
            assert!((at(&a.modulo(&3.into())) - at(&a)).is_multiple_of(&3.into()));
            assert!((&(&a * &b) + &(&b * &-&a)).is_zero());
        }
    }
}
