//! A `FieldElement` whose four lanes name [`Value`]s. The library's own selects and shuffles move
//! the names.

use std::marker::PhantomData;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Emulated, Mask, Plain};
use ladderdh::__internals::field::{FieldElement, Lanes, Loose, Prime};
use num_bigint::BigInt;

use super::summand::Counted;
use super::value::{Value, int};

pub type Word = Plain<4>;

/// Marks a table's word as a name.
const NAME: u64 = 0x5eed_1e55 << 32;

#[derive(Clone, Copy)]
pub struct Symbolic<P>(Word, PhantomData<P>);

pub fn big(value: &Uint) -> BigInt {
    value.0.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
}

pub fn mask(lanes: [bool; 4]) -> Mask<Word> {
    Mask::from_bit(Plain(lanes.map(u64::from)))
}

impl<P: Prime> Symbolic<P> {
    pub fn new(lanes: [Value; 4]) -> Self {
        Self(Plain(lanes.map(|value| value.0)), PhantomData)
    }

    pub fn all(value: Value) -> Self {
        Self::new([value; 4])
    }

    pub fn lane(&self, lane: usize) -> Value {
        Value(self.0.0[lane])
    }

    /// The words of a table's entry with these coordinates.
    pub fn table(coordinates: &[Value]) -> Vec<Word> {
        coordinates.iter().flat_map(|value| vec![Plain([NAME | value.0; 4]); P::WORDS]).collect()
    }

    fn with(&self, other: &Self, operation: fn(Value, Value) -> Value) -> Self {
        Self(lane_by_lane(self.0, other.0, operation), PhantomData)
    }
}

/// Lanes with the same operands share the work.
fn lane_by_lane(Plain(a): Word, Plain(b): Word, operation: fn(Value, Value) -> Value) -> Word {
    let mut result = [0; 4];
    for i in 0..4 {
        let same = (0..i).find(|&j| (a[j], b[j]) == (a[i], b[i]));
        result[i] = same.map_or_else(|| operation(Value(a[i]), Value(b[i])).0, |j| result[j]);
    }
    #[cfg(test)]
    super::tamper::tamper(&mut result);
    Plain(result)
}

/// In each lane, what all the words name, or else their value over 2^`shift`.
fn read(words: &[Word], shift: usize) -> [Value; 4] {
    std::array::from_fn(|lane| {
        let words = Vec::from_iter(words.iter().map(|word| word.0[lane]));
        if words[0] >> 32 == NAME >> 32 && words.iter().all(|&word| word == words[0]) {
            Value(words[0] ^ NAME)
        } else {
            int(big(&Uint::from_words(&words))) / int(BigInt::from(1) << shift)
        }
    })
}

impl<P: Prime> Lanes for Symbolic<P> {
    type Word = Word;

    fn zip(&self, other: &Self, combine: impl Fn(Word, Word) -> Word) -> Self {
        Self(combine(self.0, other.0), PhantomData)
    }
}

impl<P: Prime> FieldElement for Symbolic<P> {
    type Prime = P;
    type Cpu = Emulated<4>;
    type Loose = Self;
    type Summand = Counted<P>;
    type Inlined = Self;

    fn cpu(&self) -> Emulated<4> {
        Emulated
    }

    fn from_words(_: Emulated<4>, words: &[Word]) -> Self {
        Self::new(read(words, 0))
    }

    fn from_table(_: Emulated<4>, words: &[Word]) -> Self {
        Self::new(read(words, P::TABLE_SHIFT))
    }

    fn store(&self, _: &mut [Uint]) {
        panic!("the formula looks at a value");
    }

    fn is_zero(&self) -> Mask<Word> {
        mask(self.0.0.map(Value).map(|value| {
            assert!(value.is_zero() || value.is_nonzero(), "a test for zero may go either way");
            value.is_zero()
        }))
    }

    fn add(&self, other: &Self) -> Self {
        self.with(other, |a, b| a + b)
    }

    fn sub(&self, other: &Self) -> Self {
        self.with(other, |a, b| a - b)
    }

    fn loose(&self) -> Self {
        *self
    }

    fn half(&self) -> Self {
        self.with(self, |a, _| a / int(2))
    }
}

impl<P: Prime> Loose for Symbolic<P> {
    type Element = Self;

    fn mul(&self, other: &Self) -> Self {
        self.with(other, |a, b| a * b)
    }

    fn square(&self) -> Self {
        self.mul(self)
    }

    fn mul_small_add(&self, factor: Word, addend: &Self) -> Self {
        assert!(factor.0.iter().all(|&lane| lane < 1 << 17), "a factor is not small");
        self.mul(&Self::new(factor.0.map(int))).add(addend)
    }

    fn tight(&self) -> Self {
        *self
    }
}
