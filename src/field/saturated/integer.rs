//! Integers of `N` limbs, lowest first.

use crate::arch::unroll::{array, paste_each, unroll};
use crate::arch::{Cpu, Mask, Portable, U64, opaque};
use crate::checked::Exact;
use crate::uint::{add_words, subtract_words};

/// Carry chains and choices, over a token's way to add and subtract one limb.
pub trait CarryFlag: Cpu<Word = U64> {
    /// Each carry and borrow is zero or one.
    #[inline(always)]
    fn add_carry(a: u64, b: u64, carry: u64) -> (u64, u64) {
        add_words(a, b, carry)
    }

    #[inline(always)]
    fn sub_borrow(a: u64, b: u64, borrow: u64) -> (u64, u64) {
        subtract_words(a, b, borrow)
    }

    fn select<const N: usize>(mask: Mask<U64>, if_set: &[u64; N], if_clear: &[u64; N]) -> [u64; N];

    /// `a + b` modulo 2^(64`N`), and one if that wrapped.
    #[inline(always)]
    fn add<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> ([u64; N], u64) {
        let (mut sum, mut carry) = ([0; N], 0);
        paste_each!(i in N => (sum[i], carry) = Self::add_carry(a[i], b[i], carry));
        (sum, carry)
    }

    /// `a − b` modulo 2^(64`N`), and all ones if that wrapped.
    #[inline(always)]
    fn sub<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> ([u64; N], u64) {
        let (mut difference, mut borrow) = ([0; N], 0);
        paste_each!(i in N => (difference[i], borrow) = Self::sub_borrow(a[i], b[i], borrow));
        (difference, opaque(borrow.wrapping_neg()))
    }

    /// `a·factor + addend` and the limb above it, as a row of a product.
    #[inline(always)]
    fn row<const N: usize>(self, a: &[u64; N], factor: u64, addend: &[u64; N]) -> ([u64; N], u64) {
        let (mut sum, mut carry) = ([0; N], 0);
        unroll!(i in N => {
            let column = wide_product(a[i], factor).plus(addend[i] as u128).plus(carry);
            (sum[i], carry) = (column as u64, column >> 64);
        });
        (sum, carry as u64)
    }

    /// `a + b`, plus `wrap` if that carries out. It must not carry out again.
    #[inline(always)]
    fn add_wrapping<const N: usize>(self, a: &[u64; N], b: &[u64; N], wrap: u64) -> [u64; N] {
        let (sum, carry) = self.add(a, b);
        self.add(&sum, &only_if(carry, &small(wrap))).0
    }

    /// `a − b`, less `wrap` if that borrows. It must not borrow again.
    #[inline(always)]
    fn sub_wrapping<const N: usize>(self, a: &[u64; N], b: &[u64; N], wrap: u64) -> [u64; N] {
        let (difference, borrow) = self.sub(a, b);
        self.sub(&difference, &masked(borrow, &small(wrap))).0
    }

    /// `a + b`, less `p` if that fits, for `a` up to `p` and `b` below it.
    #[inline(always)]
    fn add_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        // a − (p − b) needs no extra limb.
        self.sub_mod(a, &self.sub(p, b).0, p)
    }

    /// `a − b`, plus `p` if that is negative.
    #[inline(always)]
    fn sub_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = self.sub(a, b);
        self.add(&difference, &masked(borrow, p)).0
    }

    /// `a·factor + addend`, and the limb above it.
    #[inline(always)]
    fn scale_add<const N: usize>(
        self,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> ([u64; N], u64) {
        let (mut low, mut high, mut top) = ([0; N], [0; N], 0);
        unroll!(i in N => {
            let product = wide_product(a[i], factor);
            (low[i], high[i], top) = (product as u64, top, (product >> 64) as u64);
        });
        let (scaled, carry) = self.add(&low, &high);
        let top = Self::add_carry(top, 0, carry).0;
        let (sum, carry) = self.add(&scaled, addend);
        (sum, Self::add_carry(top, 0, carry).0)
    }
}

impl CarryFlag for Portable {
    #[inline(always)]
    fn select<const N: usize>(mask: Mask<U64>, if_set: &[u64; N], if_clear: &[u64; N]) -> [u64; N] {
        array!(i => mask.select(U64(if_set[i]), U64(if_clear[i])).0)
    }
}

/// `value` as `N` limbs.
#[inline(always)]
pub fn small<const N: usize>(value: u64) -> [u64; N] {
    let mut limbs = [0; N];
    limbs[0] = value;
    limbs
}

/// `a` if the secret `bit` is one, and zero if it is zero.
#[inline(always)]
pub fn only_if<const N: usize>(bit: u64, a: &[u64; N]) -> [u64; N] {
    masked(opaque(bit.wrapping_neg()), a)
}

#[inline(always)]
pub fn masked<const N: usize>(mask: u64, a: &[u64; N]) -> [u64; N] {
    let mut kept = *a;
    paste_each!(i in N => kept[i] &= mask);
    kept
}

/// `a` without its lowest limb, and with `top` above its highest.
#[inline(always)]
pub fn shift_in<const N: usize>(a: &[u64; N], top: u64) -> [u64; N] {
    array!(i => if i + 1 < N { a[i + 1] } else { top })
}

#[inline(always)]
pub fn wide_product(a: u64, b: u64) -> u128 {
    (a as u128).times(b as u128)
}

/// The low and high halves of `a·b`.
#[inline(always)]
pub fn product<const N: usize>(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
    let (mut low, mut window) = ([0; N], [0; N]);
    unroll!(i in N => {
        let (sum, top) = cpu.row(a, b[i], &window);
        (low[i], window) = (sum[0], shift_in(&sum, top));
    });
    [low, window]
}

/// The low and high halves of `a²`: each `a[i]·a[j]` with i < j once, twice that, plus each `a[i]²`.
#[inline(always)]
pub fn square<const N: usize>(a: &[u64; N]) -> [[u64; N]; 2] {
    let mut halves = [[0; N]; 2];
    let limbs = halves.as_flattened_mut();
    unroll!(i in N => {
        let mut carry = 0;
        unroll!(j in N => if i < j {
            let column = wide_product(a[i], a[j]).plus(limbs[i + j] as u128).plus(carry);
            (limbs[i + j], carry) = (column as u64, column >> 64);
        });
        limbs[i + N] = carry as u64;
    });
    let mut carry = 0;
    unroll!(i in N => {
        let diagonal = wide_product(a[i], a[i]);
        unroll!(half in 2 => {
            let (limb, addend) = (&mut limbs[2 * i + half], (diagonal >> (64 * half)) as u64);
            let column = ((*limb as u128) << 1).plus(addend as u128).plus(carry);
            (*limb, carry) = (column as u64, column >> 64);
        });
    });
    halves
}
