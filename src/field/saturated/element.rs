//! The one element type, over any prime's form and any token.

use core::marker::PhantomData;

use super::integer::{self, CarryFlag, only_if};
use super::reduction::{Kernels, Reduction};
use crate::arch::unroll::{array, inlined};
use crate::arch::{Mask, U64, opaque};
use crate::checked::check;
use crate::field::element::{FieldElement, Lanes, Loose};
use crate::field::prime::Prime;
use crate::uint::Uint;

/// An element of the field `R` on the token `C`, or with `LOOSE` its loose form.
#[derive(Clone, Copy)]
pub struct Saturated<R, C, const N: usize, const LOOSE: bool = false> {
    limbs: [u64; N],
    cpu: C,
    reduction: PhantomData<R>,
}

impl<R: Reduction<N>, C: CarryFlag, const N: usize, const LOOSE: bool> Saturated<R, C, N, LOOSE> {
    /// Takes limbs below the type's limit.
    #[inline(always)]
    pub fn new(cpu: C, limbs: [u64; N]) -> Self {
        const { assert!(N == R::Prime::WORDS && !R::Prime::P.shl(1).is_less(&R::TIGHT_LIMIT)) };
        const { R::CYCLE_CLOSES };
        #[cfg(checked)]
        check_limit(&limbs, if LOOSE { &R::LOOSE_LIMIT } else { &R::TIGHT_LIMIT });
        Self { limbs, cpu, reduction: PhantomData }
    }

    #[cfg(any(arm_kernels, feature = "__internals"))]
    #[inline(always)]
    pub fn limbs(&self) -> &[u64; N] {
        &self.limbs
    }
}

#[cfg(checked)]
#[inline(never)]
fn check_limit(limbs: &[u64], limit: &Uint) {
    // In place: a padded copy would take half the time of the tests.
    let word = |i: usize| if i < limbs.len() { limbs[i] } else { 0 };
    let mut top = limit.0.len() - 1;
    while top > 0 && word(top) == limit.0[top] {
        top -= 1;
    }
    assert!(word(top) < limit.0[top], "limbs are over their limit");
}

#[inline(always)]
fn to_limbs<const N: usize>(words: &[U64]) -> [u64; N] {
    array!(i => words[i].0)
}

impl<R: Reduction<N>, C: CarryFlag, const N: usize, const LOOSE: bool> Lanes
    for Saturated<R, C, N, LOOSE>
{
    type Word = U64;

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(U64, U64) -> U64) -> Self {
        let limbs = array!(i => combine(U64(self.limbs[i]), U64(other.limbs[i])).0);
        Self { limbs, ..*self }
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn select(mask: Mask<U64>, if_set: &Self, if_clear: &Self) -> Self {
        if_set.cpu.leaf(inlined!(|| Self::new(
            if_set.cpu,
            C::select(mask, &if_set.limbs, &if_clear.limbs)
        )))
    }
}

// Unoptimised code gives every inlined temporary its own stack slot, so it makes calls.
impl<R: Reduction<N>, C: Kernels<R, N>, const N: usize> FieldElement for Saturated<R, C, N> {
    type Prime = R::Prime;
    type Cpu = C;
    type Loose = Saturated<R, C, N, true>;
    type Summand = crate::field::Carried<Self>;
    type Inlined = Self;

    #[inline(always)]
    fn cpu(&self) -> C {
        self.cpu
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn from_words(cpu: C, words: &[U64]) -> Self {
        Self::new(cpu, R::encode(cpu, &to_limbs(words)))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn from_table(cpu: C, words: &[U64]) -> Self {
        if const { R::SCALE_BITS == R::Prime::TABLE_SHIFT } {
            return Self::new(cpu, to_limbs(words));
        }
        const { assert!(R::Prime::TABLE_SHIFT == 0 || R::Prime::TABLE_SHIFT == R::SCALE_BITS) };
        Self::from_words(cpu, words)
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn store(&self, values: &mut [Uint]) {
        if let Some(value) = values.first_mut() {
            *value =
                Uint::from_words(&self.cpu.enter(inlined!(|| R::decode(self.cpu, &self.limbs))));
        }
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn add(&self, other: &Self) -> Self::Loose {
        self.cpu.leaf(inlined!(|| Saturated::new(
            self.cpu,
            R::add(self.cpu, &self.limbs, &other.limbs)
        )))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn sub(&self, other: &Self) -> Self::Loose {
        self.cpu.leaf(inlined!(|| Saturated::new(
            self.cpu,
            R::sub(self.cpu, &self.limbs, &other.limbs)
        )))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn sub_twice(&self, other: &Self) -> Self {
        self.cpu.leaf(inlined!(|| Self::new(
            self.cpu,
            R::sub_twice(self.cpu, &self.limbs, &other.limbs)
        )))
    }

    #[inline(always)]
    fn loose(&self) -> Self::Loose {
        if N <= 4 {
            return Saturated::new(self.cpu, self.limbs);
        }
        // Left to itself the compiler copies by vectors, and a vector load cannot take its data
        // from the narrower stores that were just made: it stalls until they have retired.
        Saturated::new(self.cpu, array!(i => opaque(self.limbs[i])))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn half(&self) -> Self {
        // The mean of the limbs and p is no larger than the larger of them, so it stays tight.
        let (even, carry) = self.cpu.add(&self.limbs, &only_if(self.limbs[0] & 1, &R::P));
        let above = integer::shift_in(&even, carry);
        Self::new(self.cpu, array!(i => even[i] >> 1 | above[i] << 63))
    }
}

impl<R: Reduction<N>, C: Kernels<R, N>, const N: usize> Loose for Saturated<R, C, N, true> {
    type Element = Saturated<R, C, N>;

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn mul(&self, other: &Self) -> Self::Element {
        self.cpu
            .leaf(inlined!(|| Saturated::new(self.cpu, self.cpu.mul(&self.limbs, &other.limbs))))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn square(&self) -> Self::Element {
        self.cpu.leaf(inlined!(|| Saturated::new(self.cpu, self.cpu.square(&self.limbs))))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn mul_small_add(&self, factor: U64, addend: &Self) -> Self::Element {
        check!(factor.0 < 1 << 17, "the factor is not small");
        let sum = self.cpu.mul_small_add(&self.limbs, factor.0, &addend.limbs);
        Saturated::new(self.cpu, sum)
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn tight(&self) -> Self::Element {
        self.cpu.leaf(inlined!(|| Saturated::new(self.cpu, R::tight(self.cpu, &self.limbs))))
    }
}
