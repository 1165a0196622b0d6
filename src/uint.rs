//! Plain integers: the form in which constants, scalars and results pass between layers.

use crate::arch::unroll::{array, inlined, unroll};
use crate::arch::{Cpu, Mask, Portable, U64, bits_of};

/// The 64-bit words of the widest prime, 2^521 − 1.
pub const MAX_WORDS: usize = 9;

/// An integer below 2^576, least significant word first.
///
/// Methods run in constant time in the integer's value, unless they say that they are for
/// constants, as `==` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uint(pub [u64; MAX_WORDS]);

impl zeroize::DefaultIsZeroes for Uint {}

impl Uint {
    pub const ZERO: Self = Self::small(0);
    pub const ONE: Self = Self::small(1);

    pub const fn small(value: u64) -> Self {
        let mut words = [0; MAX_WORDS];
        words[0] = value;
        Self(words)
    }

    /// 2^`exponent`.
    pub const fn pow2(exponent: usize) -> Self {
        let mut words = [0; MAX_WORDS];
        words[exponent / 64] = 1 << (exponent % 64);
        Self(words)
    }

    /// Reads a constant in big-endian hex. Spaces are skipped.
    pub const fn hex(text: &str) -> Self {
        let mut words = [0; MAX_WORDS];
        let (mut unread, mut digits) = (text.as_bytes(), 0);
        while let [rest @ .., last] = unread {
            if *last != b' ' {
                let digit = (*last as char).to_digit(16).expect("a hex digit");
                words[digits / 16] |= (digit as u64) << (digits % 16 * 4);
                digits += 1;
            }
            unread = rest;
        }
        Self(words)
    }

    #[inline(always)]
    pub fn from_words(words: &[u64]) -> Self {
        let mut value = Self::ZERO;
        value.0[..words.len()].copy_from_slice(words);
        value
    }

    /// The lowest `N` words.
    #[inline(always)]
    pub const fn words<const N: usize>(&self) -> [u64; N] {
        *self.0.first_chunk().expect("N is at most MAX_WORDS")
    }

    #[inline(always)]
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        let mut value = Self::ZERO;
        for (word, chunk) in value.0.iter_mut().zip(bytes.chunks(8)) {
            let mut padded = [0; 8];
            padded[..chunk.len()].copy_from_slice(chunk);
            *word = u64::from_le_bytes(padded);
        }
        value
    }

    #[inline(always)]
    pub fn from_be_bytes(bytes: &[u8]) -> Self {
        let mut value = Self::ZERO;
        for (word, chunk) in value.0.iter_mut().zip(bytes.rchunks(8)) {
            let mut padded = [0; 8];
            padded[8 - chunk.len()..].copy_from_slice(chunk);
            *word = u64::from_be_bytes(padded);
        }
        value
    }

    #[inline(always)]
    pub fn write_le_bytes(&self, bytes: &mut [u8]) {
        for (word, chunk) in self.0.iter().zip(bytes.chunks_mut(8)) {
            chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
        }
    }

    #[inline(always)]
    pub fn write_be_bytes(&self, bytes: &mut [u8]) {
        self.write_le_bytes(bytes);
        bytes.reverse();
    }

    /// The length of a constant in bits.
    pub const fn bit_length(&self) -> usize {
        let mut top = MAX_WORDS - 1;
        while top > 0 && self.0[top] == 0 {
            top -= 1;
        }
        64 * (top + 1) - self.0[top].leading_zeros() as usize
    }

    /// The `count` bits (1 to 64) that start at the public `position`.
    #[inline(always)]
    pub const fn bits(&self, position: usize, count: usize) -> u64 {
        bits_of(&self.0, position, count)
    }

    /// The quotient by 2^`count`.
    #[inline(always)]
    pub const fn shr(&self, count: usize) -> Self {
        let (mut words, mut i) = ([0; MAX_WORDS], 0);
        while i < MAX_WORDS {
            words[i] = self.bits(64 * i + count, 64);
            i += 1;
        }
        Self(words)
    }

    /// The remainder by 2^`count`.
    #[inline(always)]
    pub fn truncate(&self, count: usize) -> Self {
        Self(array!(i => match count.saturating_sub(64 * i) {
            64.. => self.0[i],
            kept => self.0[i] & ((1 << kept) - 1),
        }))
    }

    /// A constant times 2^`count`.
    pub const fn shl(&self, count: usize) -> Self {
        if count == 0 { *self } else { self.plus(self).shl(count - 1) }
    }

    /// The sum modulo 2^576.
    #[inline(always)]
    pub const fn plus(&self, other: &Self) -> Self {
        let (mut words, mut carry, mut i) = ([0; MAX_WORDS], 0, 0);
        while i < MAX_WORDS {
            (words[i], carry) = add_words(self.0[i], other.0[i], carry);
            i += 1;
        }
        Self(words)
    }

    /// The difference modulo 2^576.
    #[inline(always)]
    pub const fn minus(&self, other: &Self) -> Self {
        let (mut words, mut borrow, mut i) = ([0; MAX_WORDS], 0, 0);
        while i < MAX_WORDS {
            (words[i], borrow) = subtract_words(self.0[i], other.0[i], borrow);
            i += 1;
        }
        Self(words)
    }

    /// The product modulo 2^`bits` or a higher power of two, for factors below 2^`lengths`. Digits of 32
    /// bits give no target a reason to call or to branch.
    #[inline(always)]
    pub const fn times(&self, other: &Self, lengths: [usize; 2], bits: usize) -> Self {
        let (mut product, mut sum, mut k) = (Self::ZERO, 0u64, 0);
        while 32 * k < bits {
            let (mut carries, mut i) = (0u64, 0);
            while i <= k {
                if 32 * i < lengths[0] && 32 * (k - i) < lengths[1] {
                    let term = self.bits(32 * i, 32).wrapping_mul(other.bits(32 * (k - i), 32));
                    sum = sum.wrapping_add(term & 0xffff_ffff);
                    carries = carries.wrapping_add(term >> 32);
                }
                i += 1;
            }
            product.0[k / 2] |= (sum & 0xffff_ffff) << (32 * (k % 2));
            (sum, k) = (carries.wrapping_add(sum >> 32), k + 1);
        }
        product
    }

    /// The constant 2^`exponent` modulo `p`, for `p` below 2^574.
    pub const fn pow2_mod(exponent: usize, p: &Self) -> Self {
        let mut done = if exponent < p.bit_length() { exponent } else { p.bit_length() - 1 };
        let mut power = Self::pow2(done);
        while done < exponent {
            power = power.plus(&power);
            let reduced = power.minus(p);
            if reduced.sign_bit() == 0 {
                power = reduced;
            }
            done += 1;
        }
        power
    }

    /// −1/`self` modulo 2^64, for an odd integer.
    pub const fn negated_inverse(&self) -> u64 {
        // Newton's iteration doubles the correct bits, from three.
        let (low, mut inverse, mut correct) = (self.0[0], self.0[0], 3);
        while correct < 64 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(low.wrapping_mul(inverse)));
            correct *= 2;
        }
        inverse.wrapping_neg()
    }

    /// Whether one constant is below another, for constants below 2^575.
    pub const fn is_less(&self, other: &Self) -> bool {
        self.minus(other).sign_bit() == 1
    }

    const fn sign_bit(&self) -> u64 {
        self.0[MAX_WORDS - 1] >> 63
    }

    /// Whether `self < other`, for integers below 2^575.
    #[inline(always)]
    pub fn is_below(&self, other: &Self) -> Mask<U64> {
        Mask::from_bit(U64(self.minus(other).sign_bit()))
    }

    #[inline(always)]
    pub fn is_odd(&self) -> Mask<U64> {
        Mask::from_bit(U64(self.0[0]))
    }

    #[inline(always)]
    pub fn is_zero(&self) -> Mask<U64> {
        Portable.leaf(inlined!(|| {
            let mut any_bits = 0;
            unroll!(i in MAX_WORDS => any_bits |= self.0[i]);
            Mask::equal(U64(any_bits), U64(0))
        }))
    }

    #[inline(always)]
    pub fn select(mask: Mask<U64>, if_set: &Self, if_clear: &Self) -> Self {
        Self(array!(i => mask.select(U64(if_set.0[i]), U64(if_clear.0[i])).0))
    }

    /// Subtracts `modulus` unless that would go below zero.
    #[inline(always)]
    pub fn reduce_once(&self, modulus: &Self) -> Self {
        Portable.leaf(inlined!(|| Self::select(self.is_below(modulus), self, &self.minus(modulus))))
    }
}

// Only on x86-64 does a carry come from a comparison, which there becomes the carry flag. Elsewhere
// the compiler may turn the addition of a comparison into a branch, as it does on AArch64.

/// `a + b + carry`, and the carry out. Each carry is zero or one.
#[inline(always)]
pub const fn add_words(a: u64, b: u64, carry: u64) -> (u64, u64) {
    let (partial, first) = a.overflowing_add(b);
    let (sum, second) = partial.overflowing_add(carry);
    (sum, if cfg!(x86_kernels) { (first | second) as u64 } else { (a & b | (a | b) & !sum) >> 63 })
}

/// `a − b − borrow`, and the borrow out.
#[inline(always)]
pub const fn subtract_words(a: u64, b: u64, borrow: u64) -> (u64, u64) {
    let (partial, first) = a.overflowing_sub(b);
    let (rest, second) = partial.overflowing_sub(borrow);
    (
        rest,
        if cfg!(x86_kernels) { (first | second) as u64 } else { (!a & b | (!a | b) & rest) >> 63 },
    )
}
