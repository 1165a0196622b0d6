//! The one element type, over any prime's form and any token.

use core::marker::PhantomData;

use super::limbs::{self, Carries, only_if};
use crate::arch::unroll::array;
use crate::arch::{Mask, Plain, Portable, Scalar, opaque};
use crate::checked::check;
use crate::field::{FieldElement, Lanes, Loose, Prime};
use crate::uint::Uint;

/// Everything about a field of `N` limbs that depends on the form of its prime.
///
/// Arguments and results are tight, unless they are said to be loose.
pub trait Reduction<const N: usize>: Copy {
    type Prime: Prime;
    const P: [u64; N] = Self::Prime::P.words();

    /// The limbs stand for x·2^`SCALE_BITS`.
    const SCALE_BITS: usize = 0;
    /// A `FieldElement` is below this, which is at most 2p.
    const TIGHT_LIMIT: Uint;
    /// A `Loose` is below this.
    const LOOSE_LIMIT: Uint;

    /// The loose sum.
    fn add(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N];
    /// The loose difference.
    fn sub(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    /// `a − 2b`.
    #[inline(always)]
    fn sub_twice(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        // Where `b` is ready before `a`, as in the formulas, this order has the shorter wait.
        let twice = Self::tight(cpu, &Self::add(cpu, b, b));
        Self::tight(cpu, &Self::sub(cpu, a, &twice))
    }

    /// Tightens a loose `a`.
    #[inline(always)]
    fn tight(_: impl Carries, a: &[u64; N]) -> [u64; N] {
        *a
    }

    /// `a·factor + addend`, for loose `a` and `addend` and a `factor` below 2^17.
    fn mul_small_add(
        cpu: impl Multiplier<Self, N>,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> [u64; N];

    /// Reduces the low and high halves of a product of loose factors, in safe Rust.
    fn reduce(product: [[u64; N]; 2]) -> [u64; N];

    /// The limbs that stand for an `integer` below 2^`BITS`.
    #[inline(always)]
    fn encode(_: impl Multiplier<Self, N>, integer: &[u64; N]) -> [u64; N] {
        *integer
    }

    /// The integer below p that `a` stands for.
    #[inline(always)]
    fn decode(cpu: impl Multiplier<Self, N>, a: &[u64; N]) -> [u64; N] {
        cpu.sub_mod(a, &Self::P, &Self::P)
    }
}

/// A token that multiplies loose limbs in the field `R`, and returns tight ones.
pub trait Multiplier<R: Reduction<N>, const N: usize>: Carries {
    fn mul(self, a: &[u64; N], b: &[u64; N]) -> [u64; N];
    fn square(self, a: &[u64; N]) -> [u64; N];

    #[inline(always)]
    fn mul_small_add(self, a: &[u64; N], factor: u64, addend: &[u64; N]) -> [u64; N] {
        R::mul_small_add(self, a, factor, addend)
    }
}

impl<R: Reduction<N>, const N: usize> Multiplier<R, N> for Portable {
    #[inline(never)]
    fn mul(self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        R::reduce(limbs::product(a, b))
    }

    #[inline(never)]
    fn square(self, a: &[u64; N]) -> [u64; N] {
        R::reduce(limbs::square(a))
    }
}

/// An element of the field `R` on the token `C`, or with `LOOSE` its loose form.
#[derive(Clone, Copy)]
pub struct Saturated<R, C, const N: usize, const LOOSE: bool = false> {
    limbs: [u64; N],
    cpu: C,
    reduction: PhantomData<R>,
}

impl<R: Reduction<N>, C: Carries, const N: usize, const LOOSE: bool> Saturated<R, C, N, LOOSE> {
    /// Takes limbs below the type's limit.
    #[inline(always)]
    pub fn new(cpu: C, limbs: [u64; N]) -> Self {
        #[cfg(checked)]
        check_limit(&limbs, if LOOSE { &R::LOOSE_LIMIT } else { &R::TIGHT_LIMIT });
        Self { limbs, cpu, reduction: PhantomData }
    }

    #[inline(always)]
    pub fn limbs(&self) -> &[u64; N] {
        &self.limbs
    }
}

#[cfg(checked)]
#[inline(never)]
fn check_limit(limbs: &[u64], limit: &Uint) {
    let padded = Uint::from_words(limbs);
    assert!(padded.0.iter().rev().lt(limit.0.iter().rev()), "limbs are over their limit");
}

#[inline(always)]
fn to_limbs<const N: usize>(words: &[Scalar]) -> [u64; N] {
    array!(i => words[i].0[0])
}

impl<R: Reduction<N>, C: Carries, const N: usize, const LOOSE: bool> Lanes
    for Saturated<R, C, N, LOOSE>
{
    type Word = Scalar;

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(Scalar, Scalar) -> Scalar) -> Self {
        let limbs = array!(i => combine(Plain([self.limbs[i]]), Plain([other.limbs[i]])).0[0]);
        Self { limbs, ..*self }
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn select(mask: Mask<Scalar>, if_set: &Self, if_clear: &Self) -> Self {
        Self::new(if_set.cpu, C::select(mask, &if_set.limbs, &if_clear.limbs))
    }
}

// Unoptimised code gives every inlined temporary its own stack slot, so it makes calls.
impl<R: Reduction<N>, C: Multiplier<R, N>, const N: usize> FieldElement for Saturated<R, C, N> {
    type Prime = R::Prime;
    type Cpu = C;
    type Loose = Saturated<R, C, N, true>;

    #[inline(always)]
    fn cpu(&self) -> C {
        self.cpu
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn from_words(cpu: C, words: &[Scalar]) -> Self {
        Self::new(cpu, R::encode(cpu, &to_limbs(words)))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn from_table(cpu: C, words: &[Scalar]) -> Self {
        if const { R::SCALE_BITS == R::Prime::TABLE_SHIFT } {
            return Self::new(cpu, to_limbs(words));
        }
        const { assert!(R::Prime::TABLE_SHIFT == 0 || R::Prime::TABLE_SHIFT == R::SCALE_BITS) };
        Self::from_words(cpu, words)
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn store(&self, values: &mut [Uint]) {
        if let Some(value) = values.first_mut() {
            *value = Uint::from_words(&R::decode(self.cpu, &self.limbs));
        }
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn add(&self, other: &Self) -> Self::Loose {
        Saturated::new(self.cpu, R::add(self.cpu, &self.limbs, &other.limbs))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn sub(&self, other: &Self) -> Self::Loose {
        Saturated::new(self.cpu, R::sub(self.cpu, &self.limbs, &other.limbs))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn sub_twice(&self, other: &Self) -> Self {
        Self::new(self.cpu, R::sub_twice(self.cpu, &self.limbs, &other.limbs))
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
        let (even, carry) = self.cpu.add(&self.limbs, &only_if(self.limbs[0] & 1 == 1, &R::P));
        let above = limbs::shift_in(&even, carry as u64);
        Self::new(self.cpu, array!(i => even[i] >> 1 | above[i] << 63))
    }
}

impl<R: Reduction<N>, C: Multiplier<R, N>, const N: usize> Loose for Saturated<R, C, N, true> {
    type Element = Saturated<R, C, N>;

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn mul(&self, other: &Self) -> Self::Element {
        Saturated::new(self.cpu, self.cpu.mul(&self.limbs, &other.limbs))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn square(&self) -> Self::Element {
        Saturated::new(self.cpu, self.cpu.square(&self.limbs))
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn mul_small_add(&self, factor: Scalar, addend: &Self) -> Self::Element {
        check!(u64::from(factor) < 1 << 17, "the factor is not small");
        let sum = self.cpu.mul_small_add(&self.limbs, factor.into(), &addend.limbs);
        Saturated::new(self.cpu, sum)
    }

    #[cfg_attr(not(any(checked, unoptimized)), inline(always))]
    fn tight(&self) -> Self::Element {
        Saturated::new(self.cpu, R::tight(self.cpu, &self.limbs))
    }
}
