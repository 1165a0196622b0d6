//! A `FieldElement` for primes of up to 16 bits, on any token.

use std::marker::PhantomData;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{self, Cpu, FloatWord, Limb, Word, Word52};
use ladderdh::__internals::field::{Carried, FieldElement, Fields, Lanes, Loose, Prime};

/// The prime `P`. Its tables are laid out as those of the real prime `Like`.
#[derive(Clone, Copy)]
pub struct SmallPrime<const P: u64, Like>(PhantomData<Like>);

impl<const P: u64, Like: Prime> Prime for SmallPrime<P, Like> {
    const P: Uint = Uint::small(P);
    const TABLE_SHIFT: usize = Like::TABLE_SHIFT;
    const WORDS: usize = Like::WORDS;
}

impl<const P: u64, Like: Prime> Fields for SmallPrime<P, Like> {
    type Portable = Small<Self, arch::Portable>;
    type Saturated<C> = ();
    #[cfg(target_arch = "x86_64")]
    const HAS_X86_KERNELS: bool = false;
    #[cfg(target_arch = "x86_64")]
    type Mulx = Small<Self, arch::Mulx>;
    #[cfg(target_arch = "x86_64")]
    type Adx = Small<Self, arch::Adx>;
    #[cfg(target_arch = "aarch64")]
    type Arm64 = Small<Self, arch::Arm64>;
    type Narrow<L: Limb> = Small<Self, <L::Word as Word>::Cpu>;
    type Doubles<W: FloatWord> = Small<Self, W::Cpu>;
    type Ifma<W: Word52> = Small<Self, W::Cpu>;
}

/// Each lane is below p.
#[derive(Clone, Copy)]
pub struct Small<P, C: Cpu> {
    cpu: C,
    lanes: C::Word,
    prime: PhantomData<P>,
}

impl<P: Prime, C: Cpu> Small<P, C> {
    const P: u64 = P::P.0[0];

    /// 2^−`TABLE_SHIFT`.
    const UNSHIFT: u64 = {
        let (mut value, mut halvings) = (1, 0);
        while halvings < P::TABLE_SHIFT {
            (value, halvings) = (value * Self::P.div_ceil(2) % Self::P, halvings + 1);
        }
        value
    };

    /// a·b + c. These stay out of line, which keeps the build short.
    #[inline(never)]
    fn mul_add(cpu: C, a: C::Word, b: C::Word, c: C::Word) -> Self {
        let lanes = cpu.word(|i| (a.lane(i) * b.lane(i) + c.lane(i)) % Self::P);
        Self { cpu, lanes, prime: PhantomData }
    }

    #[inline(never)]
    fn scaled(cpu: C, a: C::Word, factor: u64, addend: Option<C::Word>) -> Self {
        let sum = |i| a.lane(i) * factor + addend.map_or(0, |addend| addend.lane(i));
        Self { cpu, lanes: cpu.word(|i| sum(i) % Self::P), prime: PhantomData }
    }

    #[inline(never)]
    fn read(cpu: C, words: &[C::Word], factor: u64) -> Self {
        let fits =
            |i| words[0].lane(i) >> P::BITS == 0 && words[1..].iter().all(|word| word.lane(i) == 0);
        assert!(words.len() == P::WORDS && (0..C::Word::LANES).all(fits), "a value is too long");
        Self::scaled(cpu, words[0], factor, None)
    }
}

impl<P: Prime, C: Cpu> Lanes for Small<P, C> {
    type Word = C::Word;

    fn zip(&self, other: &Self, combine: impl Fn(C::Word, C::Word) -> C::Word) -> Self {
        Self { lanes: combine(self.lanes, other.lanes), ..*self }
    }
}

impl<P: Prime, C: Cpu> FieldElement for Small<P, C> {
    type Prime = P;
    type Cpu = C;
    type Loose = Self;
    type Summand = Carried<Self>;
    type Inlined = Self;

    fn cpu(&self) -> C {
        self.cpu
    }

    fn from_words(cpu: C, words: &[C::Word]) -> Self {
        Self::read(cpu, words, 1)
    }

    fn from_table(cpu: C, words: &[C::Word]) -> Self {
        Self::read(cpu, words, Self::UNSHIFT)
    }

    #[inline(never)]
    fn store(&self, values: &mut [Uint]) {
        for (i, value) in values.iter_mut().enumerate().take(Self::LANES) {
            *value = Uint::small(self.lanes.lane(i));
        }
    }

    fn add(&self, other: &Self) -> Self {
        Self::scaled(self.cpu, other.lanes, 1, Some(self.lanes))
    }

    fn sub(&self, other: &Self) -> Self {
        Self::scaled(self.cpu, other.lanes, Self::P - 1, Some(self.lanes))
    }

    fn loose(&self) -> Self {
        *self
    }

    fn half(&self) -> Self {
        Self::scaled(self.cpu, self.lanes, Self::P.div_ceil(2), None)
    }
}

impl<P: Prime, C: Cpu> Loose for Small<P, C> {
    type Element = Self;

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self {
        Self::mul_add(self.cpu, self.lanes, other.lanes, self.cpu.splat(0))
    }

    fn square(&self) -> Self {
        self.mul(self)
    }

    fn mul_small_add(&self, factor: C::Word, addend: &Self) -> Self {
        Self::mul_add(self.cpu, self.lanes, factor, addend.lanes)
    }

    fn tight(&self) -> Self {
        *self
    }
}
