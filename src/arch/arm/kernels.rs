//! The products of four limbs, three reductions, and the divsteps. Contracts: `asm/arm/`.

use core::arch::asm;

/// Runs a file of `asm/arm/` as one block.
macro_rules! kernel {
    ($file:literal, $($operands:tt)+) => {
        // SAFETY: a kernel reads and writes only its operands and the flags.
        unsafe {
            asm!(include_str!(concat!("../../../asm/arm/", $file)), $($operands)+ x = out(reg) _, options(pure, nomem, nostack))
        }
    };
}

/// `a·b`, and the limb above it.
#[inline(always)]
pub fn first_row_4(a: &[u64; 4], b: u64) -> ([u64; 4], u64) {
    let (t0, t1, t2, t3, t4);
    kernel!(
        "first_row4.s",
        a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3], b = in(reg) b,
        t0 = out(reg) t0, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3, t4 = out(reg) t4,
    );
    ([t0, t1, t2, t3], t4)
}

/// `a·b + t`, and the limb above it.
#[inline(always)]
pub fn next_row_4(a: &[u64; 4], b: u64, mut t: [u64; 4]) -> ([u64; 4], u64) {
    let t4;
    kernel!(
        "next_row4.s",
        a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3], b = in(reg) b,
        t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2], t3 = inout(reg) t[3],
        t4 = out(reg) t4,
    );
    (t, t4)
}

/// The low and high halves of `a²`.
#[inline(always)]
pub fn square_4(a: &[u64; 4]) -> [[u64; 4]; 2] {
    let (t0, t1, t2, t3, t4, t5, t6, t7);
    kernel!(
        "square4.s",
        a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3],
        t0 = out(reg) t0, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3,
        t4 = out(reg) t4, t5 = out(reg) t5, t6 = out(reg) t6, t7 = out(reg) t7, y = out(reg) _,
    );
    [[t0, t1, t2, t3], [t4, t5, t6, t7]]
}

/// `t + high·factor` modulo 2^255 − 19.
#[inline(always)]
pub fn fold_25519([mut t, high]: [[u64; 4]; 2], factor: u64) -> [u64; 4] {
    kernel!(
        "fold25519.s",
        t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2], t3 = inout(reg) t[3],
        h0 = in(reg) high[0], h1 = in(reg) high[1], h2 = in(reg) high[2], h3 = in(reg) high[3],
        factor = in(reg) factor, top = out(reg) _,
    );
    t
}

/// `t / 2^256` modulo P-256's prime, and at most that prime.
#[inline(always)]
pub fn redc_256(mut t: [u64; 4]) -> [u64; 4] {
    kernel!(
        "redc256.s",
        t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2], t3 = inout(reg) t[3],
        top_limb = in(reg) 0xffff_ffff_0000_0001u64,
    );
    t
}

/// `t / 2^384` modulo P-384's prime, and at most that prime.
#[inline(always)]
pub fn redc_384(mut t: [u64; 6]) -> [u64; 6] {
    kernel!(
        "redc384.s",
        t0 = inout(reg) t[0], t1 = inout(reg) t[1], t2 = inout(reg) t[2],
        t3 = inout(reg) t[3], t4 = inout(reg) t[4], t5 = inout(reg) t[5],
        c0 = in(reg) 0xffff_ffff_0000_0001u64, c1 = in(reg) 0xffff_ffffu64, y = out(reg) _, z = out(reg) _,
    );
    t
}

/// Twenty divsteps on the words (ζ, f, g). Twin: `portable_steps` in `field/divstep.rs`.
#[inline(always)]
pub fn divsteps([mut zeta, mut f, mut g]: [i64; 3]) -> [i64; 3] {
    // SAFETY: it writes only its operands.
    unsafe {
        asm!(
            ".irp bit, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63",
            r"tst {g}, #(1 << \bit)",
            "csel {term}, {f}, xzr, ne",
            // From here on, `mi` means that g is odd and δ > 0.
            "ccmp {zeta}, #0, #0, ne",
            "sub {unbiased}, {g}, {bias}",
            "cneg {term}, {term}, mi",
            "csel {f}, {unbiased}, {f}, mi",
            "cinv {zeta}, {zeta}, mi",
            "add {g}, {g}, {term}",
            "add {f}, {f}, {f}",
            "sub {zeta}, {zeta}, #1",
            ".endr",
            zeta = inout(reg) zeta, f = inout(reg) f, g = inout(reg) g,
            bias = in(reg) 1i64 << 43, unbiased = out(reg) _,
            term = out(reg) _, options(pure, nomem, nostack),
        );
    }
    [zeta, f, g]
}
