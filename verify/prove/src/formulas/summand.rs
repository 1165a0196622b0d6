//! The summand of the symbolic field. It holds each `sum!` to the terms that it declares, which are all that
//! the `limbs` part proves room for.

use std::ops::{Add, Sub};

use ladderdh::__internals::arch::Mask;
use ladderdh::__internals::field::{Carried, Prime, Summand, Terms};

use super::field::{Symbolic, Word};

#[derive(Clone, Copy)]
pub struct Counted<P> {
    value: Carried<Symbolic<P>>,
    /// The most in any lane.
    added: usize,
    subtracted: usize,
}

impl<P: Prime> Add for Counted<P> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (added, subtracted) = (self.added + other.added, self.subtracted + other.subtracted);
        Self { value: self.value + other.value, added, subtracted }
    }
}

impl<P: Prime> Sub for Counted<P> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (added, subtracted) = (self.added + other.subtracted, self.subtracted + other.added);
        Self { value: self.value - other.value, added, subtracted }
    }
}

impl<P: Prime> Summand<Symbolic<P>> for Counted<P> {
    fn sum<const K: usize>(
        parts: [&Symbolic<P>; K],
        terms: Terms,
        expression: impl Fn([Self; K]) -> Self,
    ) -> Symbolic<P> {
        let Self { value, added, subtracted } =
            expression(parts.map(|part| Self { value: Carried(*part), added: 1, subtracted: 0 }));
        assert!(
            added <= terms.added && subtracted <= terms.subtracted,
            "a sum adds {added} terms and subtracts {subtracted}, but declares {terms:?}"
        );
        value.0
    }

    fn shuffle(self, order: [usize; 4]) -> Self {
        Self { value: self.value.shuffle(order), ..self }
    }

    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        Self {
            value: self.value.merge(other.value, from_other),
            added: self.added.max(other.added),
            subtracted: self.subtracted.max(other.subtracted),
        }
    }

    fn only(self, lanes: [bool; 4]) -> Self {
        Self { value: self.value.only(lanes), ..self }
    }

    fn masked(self, mask: Mask<Word>) -> Self {
        Self { value: self.value.masked(mask), ..self }
    }
}
