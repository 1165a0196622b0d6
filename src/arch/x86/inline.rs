//! The kernels of three and four limbs, which a call would slow down. Contracts: `asm/inline/`.
//!
//! A product and its reduction are separate blocks, and limbs pass between blocks in registers of
//! the compiler's choice. No block takes more than the 13 that every build has free.

use core::arch::asm;
use core::arch::x86_64::{_addcarry_u64, _subborrow_u64};

use super::HasMulx;
use crate::arch::unroll::unroll;

/// Runs the named files of `asm/inline/` as one block that writes nothing but its operands.
macro_rules! kernel {
    ($($file:literal)+ $(purging $macros:literal)?, $memory:ident, $($operands:tt)+) => {
        asm!(
            $(include_str!(concat!("../../../asm/inline/", $file)),)+
            $(concat!(".irp name, ", $macros, "\n.purgem \\name\n.endr"),)?
            $($operands)+
            options(att_syntax, pure, nostack, $memory),
        )
    };
}

/// As `kernel!`, for a product by the rows of `rows.s`.
macro_rules! product {
    ($file:literal, $cpu:ty, $a0:expr, $b:expr, $($limbs:tt)+) => {
        kernel!(
            "rows.s" $file purging "first_row, first_columns, next_row, both_carries, every_other",
            readonly, adx = const <$cpu>::ADX as u8, b = in(reg) $b.as_ptr(), $($limbs)+
            lo = out(reg) _, hi = out(reg) _, inout("rdx") $a0 => _,
        )
    };
}

/// Twenty divsteps on the words (ζ, f, g).
#[inline(always)]
pub fn divsteps([mut zeta, mut f, mut g]: [i64; 3]) -> [i64; 3] {
    // SAFETY: every x86-64 CPU has the instructions.
    unsafe {
        kernel!(
            "divsteps.s" purging "divstep", nomem,
            zeta = inout(reg) zeta, f = inout(reg) f, g = inout(reg) g,
            bit = inout(reg) 1i64 << 44 => _, unbias = in(reg) -1i64 << 44,
            positive = out(reg) _, twice_g = out(reg) _, sum = out(reg) _, difference = out(reg) _,
            flipped = out(reg) _,
        );
    }
    [zeta, f, g]
}

/// One ADC. The compiler keeps a chain of these in the carry flag, and folds their operands.
#[inline(always)]
#[allow(unused_unsafe, reason = "older compilers call the intrinsic unsafe")]
pub fn add_carry(a: u64, b: u64, carry: u64) -> (u64, u64) {
    let mut sum = 0;
    // SAFETY: every x86-64 CPU has the instruction.
    let carry = unsafe { _addcarry_u64(carry as u8, a, b, &mut sum) };
    (sum, carry as u64)
}

/// One SBB.
#[inline(always)]
#[allow(unused_unsafe, reason = "older compilers call the intrinsic unsafe")]
pub fn sub_borrow(a: u64, b: u64, borrow: u64) -> (u64, u64) {
    let mut difference = 0;
    // SAFETY: every x86-64 CPU has the instruction.
    let borrow = unsafe { _subborrow_u64(borrow as u8, a, b, &mut difference) };
    (difference, borrow as u64)
}

/// `if_set` unless `mask` is zero, by CMOV: a third of the work of masking.
#[inline(always)]
pub fn select<const N: usize>(mask: u64, if_set: &[u64; N], if_clear: &[u64; N]) -> [u64; N] {
    let mut chosen = *if_clear;
    macro_rules! choose {
        ($($i:expr),+) => {
            // SAFETY: every x86-64 CPU has the instructions.
            unsafe {
                asm!(
                    "test {}, {0}",
                    $(concat!("cmovnz {}, {} # limb ", stringify!($i)),)+
                    in(reg) mask,
                    $(in(reg) if_set[$i], inout(reg) chosen[$i],)+
                    options(att_syntax, pure, nomem, nostack),
                )
            }
        };
    }
    // Blocks of three or four limbs leave the compiler enough registers.
    const { assert!(N >= 3 && N <= 10 && N % 3 < 2) };
    let rest = if N % 3 == 1 {
        choose!(0, 1, 2, 3);
        4
    } else {
        0
    };
    unroll!(block in 3 => if block < (N - rest) / 3 {
        let i = rest + 3 * block;
        choose!(i, i + 1, i + 2);
    });
    chosen
}

/// The low and high halves of `a·b`.
#[inline(always)]
pub fn product_3<C: HasMulx>(_: C, a: &[u64; 3], b: &[u64; 3]) -> [[u64; 3]; 2] {
    let (t0, t1, t2, t3, t4, t5);
    // SAFETY: the token proves the instructions, and the block reads only the limbs of `b`.
    unsafe {
        product!(
            "product3.s", C, a[0], b,
            t0 = out(reg) t0, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3,
            t4 = inout(reg) a[1] => t4, t5 = inout(reg) a[2] => t5,
        );
    }
    [[t0, t1, t2], [t3, t4, t5]]
}

/// The low and high halves of `a·b`.
#[inline(always)]
pub fn product_4<C: HasMulx>(_: C, a: &[u64; 4], b: &[u64; 4]) -> [[u64; 4]; 2] {
    let (t0, t1, t2, t3, t4, t5, t6, t7);
    // SAFETY: the token proves the instructions, and the block reads only the limbs of `b`.
    unsafe {
        product!(
            "product4.s", C, a[0], b,
            t0 = out(reg) t0, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3,
            t4 = out(reg) t4, t5 = inout(reg) a[1] => t5, t6 = inout(reg) a[2] => t6,
            t7 = inout(reg) a[3] => t7,
        );
    }
    [[t0, t1, t2, t3], [t4, t5, t6, t7]]
}

/// The low and high halves of `a²`.
#[inline(always)]
pub fn square_3(_: impl HasMulx, a: &[u64; 3]) -> [[u64; 3]; 2] {
    let (t0, t1, t2, t3, t4, t5);
    // SAFETY: the token proves the instructions.
    unsafe {
        kernel!(
            "square3.s", nomem,
            a0 = inout(reg) a[0] => t0, a1 = inout(reg) a[1] => _, a2 = inout(reg) a[2] => t5,
            t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3, t4 = out(reg) t4,
            lo = out(reg) _, hi = out(reg) _, out("rdx") _,
        );
    }
    [[t0, t1, t2], [t3, t4, t5]]
}

/// The low and high halves of `a²`.
#[inline(always)]
pub fn square_4<C: HasMulx>(_: C, a: &[u64; 4]) -> [[u64; 4]; 2] {
    let (t0, t1, t2, t3, t4, t5, t6, t7);
    // SAFETY: the token proves the instructions.
    unsafe {
        kernel!(
            "square4.s", nomem, adx = const C::ADX as u8,
            a0 = inout(reg) a[0] => t0, a1 = inout(reg) a[1] => _, a2 = inout(reg) a[2] => _,
            a3 = inout(reg) a[3] => t7, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3,
            t4 = out(reg) t4, t5 = out(reg) t5, t6 = out(reg) t6,
            lo = out(reg) _, hi = out(reg) _, out("rdx") _,
        );
    }
    [[t0, t1, t2, t3], [t4, t5, t6, t7]]
}

/// `t + high·factor` modulo 2^255 − 19.
#[inline(always)]
pub fn fold_25519(_: impl HasMulx, [mut t, high]: [[u64; 4]; 2], factor: u64) -> [u64; 4] {
    // SAFETY: the token proves the instructions.
    unsafe {
        kernel!(
            "fold25519.s", nomem,
            t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2], t3 = inout(reg) t[3],
            t4 = inout(reg) high[0] => _, t5 = inout(reg) high[1] => _,
            t6 = inout(reg) high[2] => _, t7 = in(reg) high[3],
            lo = out(reg) _, top = out(reg) _, in("rdx") factor,
        );
    }
    t
}

/// `t + high·c` modulo 2^256 − `c`, and below that.
#[inline(always)]
pub fn fold_256(_: impl HasMulx, [mut t, high]: [[u64; 4]; 2], c: u64) -> [u64; 4] {
    // SAFETY: the token proves the instructions.
    unsafe {
        kernel!(
            "fold256.s", nomem,
            t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2], t3 = inout(reg) t[3],
            t4 = inout(reg) high[0] => _, t5 = inout(reg) high[1] => _,
            t6 = inout(reg) high[2] => _, t7 = inout(reg) high[3] => _,
            lo = out(reg) _, inout("rdx") c => _,
        );
    }
    t
}

/// `t / 2^192` modulo P-192's prime, and at most that prime.
#[inline(always)]
pub fn redc_192(_: impl HasMulx, mut t: [u64; 3]) -> [u64; 3] {
    // SAFETY: every x86-64 CPU has the instructions.
    unsafe {
        kernel!(
            "redc192.s", nomem,
            t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2],
        );
    }
    t
}

/// A product / 2^256 modulo P-224's prime p, as a signed value between −p and p.
#[inline(always)]
pub fn redc_224(_: impl HasMulx, [low, mut t]: [[u64; 4]; 2]) -> [u64; 4] {
    // SAFETY: the token proves the instructions.
    unsafe {
        kernel!(
            "redc224.s", nomem,
            t0 = inout(reg) low[0] => _, t1 = inout(reg) low[1] => _,
            t2 = inout(reg) low[2] => _, t3 = inout(reg) low[3] => _,
            t4 = inout(reg) t[0], t5 = inout(reg) t[1], t6 = inout(reg) t[2], t7 = inout(reg) t[3],
            shift = out(reg) _, lo = out(reg) _, s1 = out(reg) _, s4 = out(reg) _,
        );
    }
    t
}

/// `t / 2^256` modulo P-256's prime, and at most that prime.
#[inline(always)]
pub fn redc_256(_: impl HasMulx, mut t: [u64; 4]) -> [u64; 4] {
    // SAFETY: the token proves the instructions.
    unsafe {
        kernel!(
            "redc256.s", nomem,
            t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2], t3 = inout(reg) t[3],
            lo = out(reg) _, hi = out(reg) _, out("rdx") _,
        );
    }
    t
}
