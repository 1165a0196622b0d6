//! Rational functions modulo a prime, under assumptions that some are zero and others are not.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use crate::poly::{Monomial, Poly, Var};

/// Names one of this thread's fractions. It fits a lane, so the library can move it about.
#[derive(Clone, Copy)]
pub struct Value(pub u64);

/// Each factor of a denominator, with its exponent. None is ever zero under the assumptions.
type Factors = BTreeMap<Poly, usize>;

#[derive(Clone)]
struct Fraction {
    above: Poly,
    below: Factors,
}

#[derive(Default)]
struct Algebra {
    p: BigInt,
    fractions: Vec<Fraction>,
    unknowns: Var,
    zeros: Vec<Poly>,
    nonzeros: Vec<Poly>,
}

thread_local!(static ALGEBRA: RefCell<Algebra> = RefCell::default());

/// Forgets every value and assumption.
pub fn start_modulo(p: BigInt) {
    ALGEBRA.set(Algebra { p, ..Algebra::default() });
}

pub fn int(value: impl Into<BigInt>) -> Value {
    ALGEBRA.with_borrow_mut(|algebra| algebra.keep(Poly::constant(value), Factors::new()))
}

/// Stands for every element of the field, and of its extensions.
pub fn unknown() -> Value {
    ALGEBRA.with_borrow_mut(|algebra| {
        algebra.unknowns += 1;
        algebra.keep(Poly::var(algebra.unknowns - 1), Factors::new())
    })
}

impl Value {
    pub fn pow(self, exponent: usize) -> Self {
        (0..exponent).fold(int(1), |power, _| power * self)
    }

    pub fn assume_zero(self) {
        assert!(!self.is_nonzero(), "the assumptions contradict each other");
        ALGEBRA.with_borrow_mut(|algebra| algebra.zeros.push(algebra.get(self).above.clone()));
    }

    pub fn assume_nonzero(self) -> Self {
        assert!(!self.is_zero(), "the assumptions contradict each other");
        ALGEBRA.with_borrow_mut(|algebra| {
            let above = algebra.get(self).above.clone();
            let forms = [algebra.reduce(&above), above].map(|form| algebra.without_nonzeros(form));
            algebra.nonzeros.extend(forms.into_iter().filter(|form| form.as_constant().is_none()));
        });
        self
    }

    /// Whether the assumptions show it to be zero.
    pub fn is_zero(self) -> bool {
        ALGEBRA.with_borrow(|algebra| algebra.reduce(&algebra.get(self).above).is_zero())
    }

    /// Whether they show it never to be zero: it is a product of what they say is not.
    pub fn is_nonzero(self) -> bool {
        ALGEBRA.with_borrow(|algebra| {
            let above = &algebra.get(self).above;
            // A factor may show only before the reduction, or only after it.
            [&algebra.without_nonzeros(above.clone()), above].into_iter().any(|form| {
                let rest = algebra.without_nonzeros(algebra.reduce(form));
                rest.as_constant().is_some_and(|constant| !constant.is_zero())
            })
        })
    }

    /// Its value where unknown `i` is `point[i]`.
    #[cfg(test)]
    pub fn at(self, point: &[BigInt]) -> BigInt {
        ALGEBRA.with_borrow(|algebra| {
            let (Fraction { above, below }, p) = (algebra.get(self), &algebra.p);
            let at = |poly: &Poly| poly.evaluate(|var| point[var as usize].clone()).mod_floor(p);
            at(above) * at(&algebra.expand(below)).modinv(p).unwrap() % p
        })
    }
}

impl Algebra {
    fn get(&self, value: Value) -> &Fraction {
        &self.fractions[value.0 as usize]
    }

    fn keep(&mut self, above: Poly, below: Factors) -> Value {
        self.fractions.push(Fraction { above: above.modulo(&self.p), below });
        Value(self.fractions.len() as u64 - 1)
    }

    fn expand(&self, factors: &Factors) -> Poly {
        let each = factors.iter().flat_map(|(factor, &count)| std::iter::repeat_n(factor, count));
        each.fold(Poly::constant(1), |product, factor| (&product * factor).modulo(&self.p))
    }

    /// What is left after taking away multiples of the zeros.
    fn reduce(&self, poly: &Poly) -> Poly {
        self.zeros.iter().fold(poly.clone(), |rest, zero| divide(&rest, zero, &self.p).1)
    }

    fn without_nonzeros(&self, mut poly: Poly) -> Poly {
        for factor in &self.nonzeros {
            while !poly.is_zero() {
                let (quotient, remainder) = divide(&poly, factor, &self.p);
                if !remainder.is_zero() {
                    break;
                }
                poly = quotient;
            }
        }
        poly
    }
}

/// The quotient and the remainder modulo `p`, with terms ordered by degree first.
fn divide(dividend: &Poly, divisor: &Poly, p: &BigInt) -> (Poly, Poly) {
    let by_degree = |poly: &Poly| -> BTreeMap<(usize, Monomial), BigInt> {
        poly.terms().map(|(vars, factor)| ((vars.len(), vars.clone()), factor.clone())).collect()
    };
    let (mut rest, mut tail) = (by_degree(dividend), by_degree(divisor));
    let ((_, lead), lead_factor) = tail.pop_last().expect("a divisor is not zero");
    let inverse = lead_factor.modinv(p).expect("the modulus is prime");
    let (mut quotient, mut remainder) = (Poly::zero(), Poly::zero());
    while let Some(((_, vars), factor)) = rest.pop_last() {
        let factor = factor.mod_floor(p);
        let Some(left) = without(&vars, &lead).filter(|_| !factor.is_zero()) else {
            remainder.add_term(vars, factor);
            continue;
        };
        let factor = factor * &inverse % p;
        for ((_, tail_vars), tail_factor) in &tail {
            let mut vars = [&left[..], tail_vars].concat();
            vars.sort_unstable();
            *rest.entry((vars.len(), vars)).or_default() -= &factor * tail_factor;
        }
        quotient.add_term(left, factor);
    }
    (quotient, remainder)
}

/// `vars` over `divisor`, if that divides it.
fn without(vars: &[Var], divisor: &[Var]) -> Option<Monomial> {
    let mut wanted = divisor.iter().peekable();
    let left = vars.iter().filter(|var| wanted.next_if_eq(var).is_none()).copied().collect();
    wanted.peek().is_none().then_some(left)
}

fn joined(a: &Factors, b: &Factors, join: fn(usize, usize) -> usize) -> Factors {
    let count = |factors: &Factors, factor| factors.get(factor).copied().unwrap_or(0);
    let entry = |factor| (Poly::clone(factor), join(count(a, factor), count(b, factor)));
    a.keys().chain(b.keys()).map(entry).collect()
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        ALGEBRA.with_borrow_mut(|algebra| {
            let (a, b) = (algebra.get(self), algebra.get(other));
            let below = joined(&a.below, &b.below, usize::max);
            let [a, b] = [a, b].map(|term| {
                &term.above * &algebra.expand(&joined(&below, &term.below, usize::sub))
            });
            algebra.keep(&a + &b, below)
        })
    }
}

impl Mul for Value {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        ALGEBRA.with_borrow_mut(|algebra| {
            let (a, b) = (algebra.get(self), algebra.get(other));
            algebra.keep(&a.above * &b.above, joined(&a.below, &b.below, usize::add))
        })
    }
}

impl Div for Value {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        assert!(other.is_nonzero(), "a divisor may be zero");
        self.mul(ALGEBRA.with_borrow_mut(|algebra| {
            let Fraction { above, below } = algebra.get(other).clone();
            let below = algebra.expand(&below);
            match above.as_constant().and_then(|constant| constant.modinv(&algebra.p)) {
                Some(inverse) => algebra.keep(below.scale(&inverse), Factors::new()),
                None => algebra.keep(below, Factors::from([(above, 1)])),
            }
        }))
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        int(-1) * self
    }
}

impl Sub for Value {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const P: i64 = (1 << 61) - 1;

    #[test]
    fn operations_agree_with_those_on_integers() {
        let (rng, p) = (&mut fastrand::Rng::with_seed(1), BigInt::from(P));
        for _ in 0..200 {
            start_modulo(p.clone());
            let point = [(); 3].map(|()| BigInt::from(rng.i64(0..P)));
            let mut values = Vec::from_iter(point.iter().map(|at| (unknown(), at.clone())));
            values.push((int(7), 7.into()));
            for _ in 0..7 {
                let [(a, at_a), (b, at_b)] = [(); 2].map(|()| rng.choice(&values).unwrap().clone());
                let (value, at) = match (rng.u8(..4), at_b.modinv(&p)) {
                    (0, Some(inverse)) => (a / b.assume_nonzero(), at_a * inverse),
                    (1, _) => (a * b, at_a * at_b),
                    (2, _) => (a - b, at_a - at_b),
                    _ => (a + b, at_a + at_b),
                };
                let at = at.mod_floor(&p);
                assert_eq!((value.at(&point), value.is_zero()), (at.clone(), at.is_zero()));
                values.push((value, at));
            }
        }
    }

    #[test]
    fn a_division_adds_up() {
        let (rng, p) = (&mut fastrand::Rng::with_seed(1), BigInt::from(101));
        let mut random = |terms| {
            let term =
                |_| ((0..rng.usize(..5)).map(|_| rng.u32(..3)).collect(), rng.u8(1..9).into());
            Poly::from_iter((0..terms).map(term))
        };
        for _ in 0..200 {
            let (a, b) = (random(9), random(3));
            let (quotient, remainder) = divide(&a, &b, &p);
            assert_eq!((&(&quotient * &b) + &remainder).modulo(&p), a);
            assert_eq!(divide(&(&a * &b), &b, &p), (a, Poly::zero()));
        }
    }

    #[test]
    fn only_what_follows_is_shown() {
        start_modulo(P.into());
        let (x, y) = (unknown().assume_nonzero(), unknown());
        (x.pow(3) - y * y + int(1)).assume_zero();
        assert!((x.pow(6) - (y * y - int(1)).pow(2)).is_zero());
        assert!((int(5) * x * x).is_nonzero());
        for open in [y, x * y, x + int(1)] {
            assert!(!open.is_zero() && !open.is_nonzero());
        }
        assert!(!int(P).is_nonzero());
        assert!(std::panic::catch_unwind(|| x / y).is_err());
    }
}
