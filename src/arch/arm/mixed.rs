//! The four lanes of NEON, and after them `K` lanes in general registers.

use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::neon::{Neon, NeonWord};
use crate::arch::unroll::{array, word};
use crate::arch::{Cpu, Mask, U64, Word};

#[derive(Clone, Copy, Debug, Default)]
pub struct Mixed<const K: usize>;

#[derive(Clone, Copy)]
pub struct MixedWord<const K: usize>(pub NeonWord, pub [U64; K]);

impl<const K: usize> Cpu for Mixed<K> {
    type Word = MixedWord<K>;

    #[inline(always)]
    fn splat(self, value: u64) -> MixedWord<K> {
        word!(self, _lane => value)
    }

    #[inline(always)]
    fn word(self, value: impl Fn(usize) -> u64) -> MixedWord<K> {
        MixedWord(word!(Neon, lane => value(lane)), array!(k => U64(value(NeonWord::LANES + k))))
    }
}

/// Defines methods that do in each part what that part does.
macro_rules! in_each_part {
    ($($method:ident($($other:ident)? $(; $count:ident)?);)*) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)? $(, $count: usize)?) -> Self {
            Self(self.0.$method($($other.0)? $($count)?), array!(k => self.1[k].$method($($other.1[k])? $($count)?)))
        }
    )*};
}

macro_rules! operators {
    ($($name:ident::$method:ident),*) => {$(
        impl<const K: usize> $name for MixedWord<K> {
            type Output = Self;

            in_each_part!($method(other););
        }
    )*};
}

operators!(Add::add, Sub::sub, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<const K: usize> Word for MixedWord<K> {
    type Cpu = Mixed<K>;
    const LANES: usize = NeonWord::LANES + K;

    #[inline(always)]
    fn cpu(self) -> Mixed<K> {
        Mixed
    }

    #[inline(always)]
    fn lane(self, index: usize) -> u64 {
        if index < NeonWord::LANES { self.0.lane(index) } else { self.1[index - NeonWord::LANES].0 }
    }

    in_each_part! {
        shl(; count);
        shr(; count);
        sar(; count);
        mul_u32(other);
        mul_i32(other);
        equal(other);
        opaque();
    }
}

impl<const K: usize> Mask<MixedWord<K>> {
    #[inline(always)]
    pub fn parts(self) -> (Mask<NeonWord>, [Mask<U64>; K]) {
        let MixedWord(vector, scalars) = self.word();
        (Mask(vector), array!(k => Mask(scalars[k])))
    }
}
