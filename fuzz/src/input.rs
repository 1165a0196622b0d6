//! Turns the fuzzer's bytes into choices and awkward integers.

use std::iter::Cycle;
use std::slice;

use num_bigint::BigInt;

/// Starts over at the end, so that a short input still fills every lane.
pub struct Input<'a>(Cycle<slice::Iter<'a, u8>>);

impl<'a> Input<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Self(data.iter().cycle())
    }

    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    /// For a `limit` of up to 256.
    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.byte()) % limit
    }

    pub fn pick<'b, T>(&mut self, choices: &'b [T]) -> &'b T {
        &choices[self.below(choices.len())]
    }

    /// Mostly an edge value. Coverage cannot lead to a lost carry, since no branch depends on one.
    pub fn limb(&mut self, width: usize) -> u64 {
        let ones = u64::MAX >> (64 - width);
        ones & match self.below(8) {
            0 => 0,
            1 => ones,
            2 => 1,
            3 => !u64::from(self.byte()),
            4 => 1 << self.below(width),
            5 => ones << self.below(width),
            _ => u64::from_le_bytes([(); 8].map(|()| self.byte())),
        }
    }

    /// An integer below 2^`bits`: made of limbs of any width, or next to 0, `modulus` or its half.
    pub fn integer(&mut self, bits: u64, modulus: &BigInt) -> BigInt {
        let value = match self.below(4) {
            0 => modulus * self.below(3) / 2 + self.byte() as i8,
            1 => self.limbs(bits, 64),
            2 => (0..bits.div_ceil(8)).fold(BigInt::ZERO, |high, _| (high << 8) + self.byte()),
            _ => {
                let width = 25 + self.below(40);
                self.limbs(bits, width)
            }
        };
        value & ((BigInt::from(1) << bits) - 1)
    }

    fn limbs(&mut self, bits: u64, width: usize) -> BigInt {
        (0..bits).step_by(width).map(|offset| BigInt::from(self.limb(width)) << offset).sum()
    }
}
