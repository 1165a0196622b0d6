//! Sums of several tight elements, and of their lanes, that are carried once.
//!
//! A formula on four lanes spends much of its time between its products. With [`sum!`] it forms each
//! factor straight from the products before it, one limb at a time.

use core::ops::{Add, Sub};

use super::element::{FieldElement, Loose};
use crate::arch::unroll::array;
use crate::arch::{Mask, Quad};

/// `sum!(F, adds 2, subtracts 1, |a, b| a + a - b.broadcast(0))` is a loose element of the field `F`.
///
/// `a` and `b` name tight elements, which the expression sees as [`Summand`]s. No lane may add or
/// subtract more of them than is declared. `cargo xtask prove formulas` counts them.
macro_rules! sum {
    ($field:ty, adds $added:literal, subtracts $subtracted:literal, |$($part:ident),+| $sum:expr) => {
        <<$field>::Summand as $crate::field::Summand<$field>>::sum(
            [$(&$part),+],
            const { $crate::field::Terms::new($added, $subtracted).expect("too many terms") },
            #[inline(always)]
            |[$($part),+]| $sum,
        )
    };
}

pub(crate) use sum;

/// The most tight elements that any lane of a sum adds, and the most that any subtracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub added: usize,
    pub subtracted: usize,
}

impl Terms {
    /// `None` unless every representation has room for them, which `cargo xtask prove limbs` shows. The
    /// least room is in NEON's limbs of 29 bits, which hold ±4 times their radix.
    pub const fn new(added: usize, subtracted: usize) -> Option<Self> {
        let fits = 1 <= added && added <= 4 && subtracted <= 3 && added + subtracted <= 6;
        if fits { Some(Self { added, subtracted }) } else { None }
    }

    /// Whether the sum can be larger than those of `add` and `sub`.
    #[inline(always)]
    pub const fn is_long(self) -> bool {
        self.added + self.subtracted > 2
    }
}

/// What the expression of a [`sum!`] computes on: one limb of each element, or else all of it.
pub trait Summand<F: FieldElement>: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// The `expression` of `parts`, within `terms`.
    fn sum<const K: usize>(
        parts: [&F; K],
        terms: Terms,
        expression: impl Fn([Self; K]) -> Self,
    ) -> F::Loose;

    /// See [`Quad::shuffle`].
    fn shuffle(self, order: [usize; 4]) -> Self
    where
        F::Word: Quad;

    /// That `lane` in all four.
    #[inline(always)]
    fn broadcast(self, lane: usize) -> Self
    where
        F::Word: Quad,
    {
        self.shuffle([lane, lane, lane, lane])
    }

    /// See [`Quad::merge`].
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self
    where
        F::Word: Quad;

    /// Zero, but in the public `lanes`.
    fn only(self, lanes: [bool; 4]) -> Self
    where
        F::Word: Quad;

    /// Zero, but where the secret `mask` is set.
    fn masked(self, mask: Mask<F::Word>) -> Self;
}

/// The summand of a field that has no room in its limbs: a whole element, carried after each addition.
#[derive(Clone, Copy)]
pub struct Carried<F>(pub F);

impl<F: FieldElement> Add for Carried<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add(&other.0).tight())
    }
}

impl<F: FieldElement> Sub for Carried<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.sub_tight(&other.0))
    }
}

impl<F: FieldElement> Summand<F> for Carried<F> {
    #[inline(always)]
    fn sum<const K: usize>(
        parts: [&F; K],
        _: Terms,
        expression: impl Fn([Self; K]) -> Self,
    ) -> F::Loose {
        expression(array!(k => Self(*parts[k]))).0.loose()
    }

    #[inline(always)]
    fn shuffle(self, order: [usize; 4]) -> Self
    where
        F::Word: Quad,
    {
        Self(self.0.shuffle(order))
    }

    #[inline(always)]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self
    where
        F::Word: Quad,
    {
        Self(self.0.merge(&other.0, from_other))
    }

    #[inline(always)]
    fn only(self, lanes: [bool; 4]) -> Self
    where
        F::Word: Quad,
    {
        Self(F::zero(self.0.cpu()).merge(&self.0, lanes))
    }

    #[inline(always)]
    fn masked(self, mask: Mask<F::Word>) -> Self {
        Self(F::select(mask, &self.0, &F::zero(self.0.cpu())))
    }
}
