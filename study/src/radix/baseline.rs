//! The paper's base implementation: scalar limbs, and a carry chain after every operation.
//!
//! Nothing else holds it back. Its product is the library's own, the paper's figure 2 written out.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, Word};
use ladderdh::__internals::field::widening::{
    FoldedProduct, Unsigned32, WideningMultiplier, Wrapped,
};
use ladderdh::__internals::field::{Carried, FieldElement, Lanes, Loose, Prime25519};

use super::limbs::{self, FOLD, Limbs};

/// A multiplier whose limbs are whole words.
pub trait OnWords: WideningMultiplier<Limb = <Self as OnWords>::Word> {
    type Word: Word;
}

impl<W: Word, M: WideningMultiplier<Limb = W>> OnWords for M {
    type Word = W;
}

/// `N` limbs that are always tight, so that the type is its own loose form.
#[derive(Clone, Copy)]
pub struct Baseline<M: OnWords, const N: usize>([M::Word; N]);

/// The paper's `reduce` (figure 3): each carry waits for the one before.
struct Chain<M: OnWords, const N: usize> {
    limbs: [M::Word; N],
    carry: M::Column,
}

impl<M: OnWords, const N: usize> Chain<M, N> {
    #[inline(always)]
    fn new(any: M::Word) -> Self {
        Self { limbs: [any; N], carry: M::zero(any) }
    }

    #[inline(always)]
    fn push(&mut self, k: usize, column: M::Column) {
        let (sum, width) = (column + self.carry, Limbs::<N>::GRID.width(k));
        (self.limbs[k], self.carry) = (M::narrow(sum).low_bits(width), M::shr(sum, width));
    }

    #[inline(always)]
    fn finish(mut self) -> [M::Word; N] {
        self.carry = M::times(self.carry, FOLD);
        self.push(0, M::widen(self.limbs[0]));
        self.limbs[1] = self.limbs[1] + M::narrow(self.carry);
        debug_assert!(Limbs::<N>::are_within(|i| self.limbs[i].lane(0), false));
        self.limbs
    }
}

impl<M: OnWords, const N: usize> Baseline<M, N> {
    /// Sums fit a word, even where products need two.
    #[inline(always)]
    fn reduce_sum(&self, limb: impl Fn(usize) -> M::Word) -> Self {
        let mut chain = Chain::<Unsigned32<M::Word>, N>::new(self.0[0]);
        unroll!(k in N => chain.push(k, limb(k)));
        Self(chain.finish())
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(&self, other: &Self) -> Self {
        let work = inlined!(|| {
            let mut chain = Chain::<M, N>::new(self.0[0]);
            <Wrapped<M, FOLD> as FoldedProduct<N, 255>>::columns::<SQUARE>(
                &self.0,
                if SQUARE { &self.0 } else { &other.0 },
                inlined!(|k, column| chain.push(k, column)),
            );
            Self(chain.finish())
        });
        // As in the library, only short products are inlined.
        if N <= 5 && !cfg!(debug_assertions) { work() } else { self.cpu().enter(work) }
    }
}

impl<M: OnWords, const N: usize> Lanes for Baseline<M, N> {
    type Word = M::Word;

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(M::Word, M::Word) -> M::Word) -> Self {
        Self(array!(i => combine(self.0[i], other.0[i])))
    }
}

impl<M: OnWords, const N: usize> FieldElement for Baseline<M, N> {
    type Prime = Prime25519;
    type Cpu = <M::Word as Word>::Cpu;
    type Loose = Self;
    type Summand = Carried<Self>;
    type Inlined = Self;

    #[inline(always)]
    fn cpu(&self) -> Self::Cpu {
        self.0[0].cpu()
    }

    fn from_words(_: Self::Cpu, words: &[M::Word]) -> Self {
        Self(Limbs::<N>::GRID.unpack(words, 0))
    }

    fn store(&self, values: &mut [Uint]) {
        for (lane, value) in values.iter_mut().enumerate() {
            *value = Limbs::value(&self.0, lane);
        }
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        self.reduce_sum(inlined!(|i: usize| self.0[i] + other.0[i]))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        self.reduce_sum(inlined!(|i: usize| {
            self.0[i] + self.cpu().splat(Limbs::<N>::TWICE_P[i] as u64) - other.0[i]
        }))
    }

    #[inline(always)]
    fn loose(&self) -> Self {
        *self
    }

    fn half(&self) -> Self {
        limbs::half(self)
    }
}

impl<M: OnWords, const N: usize> Loose for Baseline<M, N> {
    type Element = Self;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        self.product::<false>(other)
    }

    #[inline(always)]
    fn square(&self) -> Self {
        self.product::<true>(self)
    }

    #[inline(always)]
    fn mul_small_add(&self, factor: M::Word, addend: &Self) -> Self {
        let mut chain = Chain::<M, N>::new(factor);
        unroll!(k in N => chain.push(k, M::mul_add(M::widen(addend.0[k]), self.0[k], factor)));
        Self(chain.finish())
    }

    /// No ladder step calls this. It carries all the same, so that the chain can be timed alone.
    #[inline(always)]
    fn tight(&self) -> Self {
        self.reduce_sum(inlined!(|i: usize| self.0[i]))
    }
}
