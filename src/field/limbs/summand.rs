//! A [`sum!`](crate::field::sum) one limb at a time, so that few words are live at once.

use core::ops::{Add, Sub};

use super::element::{Element, LooseElement, WordOf, on_constants, spread};
use super::radix::Radix;
use crate::arch::unroll::{array, inlined};
use crate::arch::{Cpu, Limb, Mask, Quad, reread};
use crate::field::sum::{Summand, Terms};

/// The same limb of each element of a sum. It wraps, until the sum gets its offset.
#[derive(Clone, Copy)]
pub struct OneLimb<L>(L);

impl<L: Limb> Add for OneLimb<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<L: Limb> Sub for OneLimb<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<R: Radix<N>, const N: usize, const INLINED: bool> Summand<Element<R, N, INLINED>>
    for OneLimb<R::Limb>
{
    #[inline(always)]
    fn sum<const K: usize>(
        parts: [&Element<R, N, INLINED>; K],
        terms: Terms,
        expression: impl Fn([Self; K]) -> Self,
    ) -> LooseElement<R, N, INLINED> {
        let limbs = on_constants(
            parts[0].0[0],
            inlined!(|| {
                // Or the compiler keeps a part's limbs from their last use, and spills them around each call.
                let parts: [_; K] = array!(k => if INLINED { parts[k] } else { reread(parts[k]) });
                let limbs = array!(i => {
                    let limb = of_limbs(array!(k => Self(parts[k].0[i])), &expression);
                    let limb = limb + limb.constant(offset::<R, N>(terms, i));
                    if INLINED { limb } else { limb.opaque() }
                });
                if terms.is_long() { R::tighten(&limbs) } else { limbs }
            }),
        );
        parts[0].loosened(inlined!(|i: usize| limbs[i]))
    }

    #[inline(always)]
    fn shuffle(self, order: [usize; 4]) -> Self
    where
        WordOf<R, N>: Quad,
    {
        Self(self.0.shuffle(order))
    }

    #[inline(always)]
    fn broadcast(self, lane: usize) -> Self
    where
        WordOf<R, N>: Quad,
    {
        Self(spread::<_, INLINED>(self.0, lane))
    }

    #[inline(always)]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self
    where
        WordOf<R, N>: Quad,
    {
        Self(self.0.merge(other.0, from_other))
    }

    #[inline(always)]
    fn only(self, lanes: [bool; 4]) -> Self
    where
        WordOf<R, N>: Quad,
    {
        Self(self.0.constant(0).merge(self.0, lanes))
    }

    #[inline(always)]
    fn masked(self, mask: Mask<WordOf<R, N>>) -> Self {
        Self(self.0 & R::Limb::narrow(mask.word()))
    }
}

/// As a leaf, the `expression` is simplified once, and not once for each limb.
#[inline(always)]
fn of_limbs<L: Limb, const K: usize>(
    limbs: [OneLimb<L>; K],
    expression: &impl Fn([OneLimb<L>; K]) -> OneLimb<L>,
) -> L {
    limbs[0].0.token().leaf(inlined!(|| expression(limbs).0))
}

/// Limb `i` of the multiple of p that a sum gets: a difference's for each term that it subtracts, and a
/// sum's for each two that it adds beyond those.
#[inline(always)]
fn offset<R: Radix<N>, const N: usize>(terms: Terms, i: usize) -> i64 {
    let (pairs, subtracted) = (terms.added.saturating_sub(terms.subtracted) / 2, terms.subtracted);
    let long = if terms.is_long() { R::LONG_SUM_OFFSET[i] } else { 0 };
    R::LIFT[i]
        + long
        + pairs as i64 * R::SUM_OFFSET[i]
        + subtracted as i64 * R::DIFFERENCE_OFFSET[i]
}
