//! Products and quotients of terms, and which of them are not zero.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::session::{self, Session};
use super::term::{Id, Op, Term, get, make, one, zero};

/// One form for all equal products of these powers. A factor x^(p − 1) drops out, and x must then not be zero.
pub fn normal(powers: &[(Id, i32)]) -> Id {
    session::with(|Session { p, run, .. }| {
        let (units, one, zero) = (&*p - 1, one(), zero());
        let (mut open, mut atoms) = (BTreeMap::<Id, BigInt>::new(), Vec::new());
        for &(id, exponent) in powers {
            run.must_be_nonzero.extend((exponent < 0).then_some(id));
            *open.entry(id).or_default() += BigInt::from(exponent).mod_floor(&units);
        }
        // The latest term first: what a shared inversion cancels is then never taken apart.
        while let Some((id, mut exponent)) = open.pop_last() {
            if exponent >= units {
                run.must_be_nonzero.push(id);
                exponent %= &units;
            }
            match &*get(id) {
                _ if exponent.is_zero() || id == one => {}
                _ if id == zero => return zero,
                Term::Op(Op::Mul, factors) => {
                    factors.iter().for_each(|&factor| *open.entry(factor).or_default() += &exponent)
                }
                Term::Powers(factors) => factors
                    .iter()
                    .for_each(|(id, own)| *open.entry(*id).or_default() += own * &exponent),
                _ => atoms.push((id, exponent)),
            }
        }
        match &atoms[..] {
            [] => one,
            [(atom, exponent)] if exponent.is_one() => *atom,
            _ => make(Term::Powers(atoms)),
        }
    })
}

fn factors(id: Id) -> Option<Vec<Id>> {
    match &*get(id) {
        Term::Op(Op::Mul, factors) => Some(factors.clone()),
        Term::Powers(factors) => Some(factors.iter().map(|factor| factor.0).collect()),
        _ => None,
    }
}

/// A product is not zero, so none of its factors is.
pub fn is_nonzero(id: Id) {
    let mut open = vec![id];
    while let Some(id) = open.pop() {
        if session::with(|session| session.run.nonzero.insert(id)) {
            open.extend(factors(id).unwrap_or_default());
        }
    }
}

pub fn must_be_nonzero(id: Id) {
    session::with(|session| session.run.must_be_nonzero.push(id));
}

/// Ends a run. A shared inversion ties each key's result to the others' divisors, so this comes after all keys.
pub fn check_divisors() {
    session::with(|Session { run, .. }| {
        while let Some(id) = run.must_be_nonzero.pop() {
            if run.nonzero.insert(id) && id != one() {
                run.must_be_nonzero.extend(factors(id).expect("a divisor or a scale may be zero"));
            }
        }
    });
}
