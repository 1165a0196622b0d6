//! Carry chains of three to nine limbs. Left to the compiler, a chain loses the carry flag, and its last
//! step can become a branch.
//!
//! Unoptimised, each is a call. In a large frame, it would leave no register to reach a spill with.

use core::arch::asm;

/// Calls `$block!` with the index and three names of each of `$n` limbs.
macro_rules! over_limbs {
    ($n:ident, $block:ident) => {
        const { assert!($n >= 3 && $n <= 9) };
        // Only the arm for `$n` is compiled, as the others may want more registers than there are.
        if const { $n == 3 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2); }
        if const { $n == 4 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2 3 a3 b3 p3); }
        if const { $n == 5 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2 3 a3 b3 p3 4 a4 b4 p4); }
        if const { $n == 6 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2 3 a3 b3 p3 4 a4 b4 p4 5 a5 b5 p5); }
        if const { $n == 7 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2 3 a3 b3 p3 4 a4 b4 p4 5 a5 b5 p5 6 a6 b6 p6); }
        if const { $n == 8 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2 3 a3 b3 p3 4 a4 b4 p4 5 a5 b5 p5 6 a6 b6 p6 7 a7 b7 p7); }
        if const { $n == 9 } { $block!(0 a0 b0 p0 1 a1 b1 p1 2 a2 b2 p2 3 a3 b3 p3 4 a4 b4 p4 5 a5 b5 p5 6 a6 b6 p6 7 a7 b7 p7 8 a8 b8 p8); }
    };
}

/// One instruction on named operands, and perhaps some more text.
macro_rules! op {
    ($mnemonic:literal $($operand:ident)+ $(, $rest:literal)?) => {
        concat!($mnemonic, op!(@list $($operand)+) $(, ", ", $rest)?)
    };
    (@list $first:ident $($more:ident)*) => {
        concat!(" {", stringify!($first), "}" $(, ", {", stringify!($more), "}")*)
    };
}

macro_rules! block {
    ($($tokens:tt)+) => {
        // SAFETY: each block reads and writes only its operands and the flags.
        unsafe { asm!($($tokens)+ options(pure, nomem, nostack)) }
    };
}

/// `a + b` modulo 2^(64`N`), and one if that wrapped.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn add<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> ([u64; N], u64) {
    let mut carry = 0;
    macro_rules! chain {
        (0 $a0:ident $b0:ident $p0:ident $($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                op!("adds" $a0 $a0 $b0), $(op!("adcs" $a $a $b),)+
                "cset {carry}, cs",
                $a0 = inout(reg) a[0], $b0 = in(reg) b[0],
                $($a = inout(reg) a[$i % N], $b = in(reg) b[$i % N],)+
                carry = lateout(reg) carry,
            )
        };
    }
    over_limbs!(N, chain);
    (a, carry)
}

/// `b·factor + a`, and the limb above it. The low halves go in one chain, and the high ones in another.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn row<const N: usize>(b: &[u64; N], factor: u64, mut a: [u64; N]) -> ([u64; N], u64) {
    let mut top = 0;
    macro_rules! chains {
        (0 $a0:ident $b0:ident $p0:ident $($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                op!("mul" x $b0 factor), op!("adds" $a0 $a0 x), $(op!("mul" x $b factor), op!("adcs" $a $a x),)+
                "cset {top}, cs",
                // Clears the carry.
                "cmn xzr, xzr",
                op!("umulh" x $b0 factor), $(op!("adcs" $a $a x), op!("umulh" x $b factor),)+
                "adc {top}, {top}, {x}",
                $a0 = inout(reg) a[0], $b0 = in(reg) b[0],
                $($a = inout(reg) a[$i % N], $b = in(reg) b[$i % N],)+
                factor = in(reg) factor, top = out(reg) top, x = out(reg) _,
            )
        };
    }
    over_limbs!(N, chains);
    (a, top)
}

/// `a − b` modulo 2^(64`N`), and all ones if that wrapped.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn sub<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> ([u64; N], u64) {
    let mut borrow = 0;
    macro_rules! chain {
        (0 $a0:ident $b0:ident $p0:ident $($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                op!("subs" $a0 $a0 $b0), $(op!("sbcs" $a $a $b),)+
                "csetm {borrow}, cc",
                $a0 = inout(reg) a[0], $b0 = in(reg) b[0],
                $($a = inout(reg) a[$i % N], $b = in(reg) b[$i % N],)+
                borrow = lateout(reg) borrow,
            )
        };
    }
    over_limbs!(N, chain);
    (a, borrow)
}

/// `a + b` or `a − b`, in which a carry or a borrow out of the top is worth `wrap`, once.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn wrapping<const N: usize, const SUBTRACTS: bool>(
    mut a: [u64; N],
    b: &[u64; N],
    wrap: u64,
) -> [u64; N] {
    macro_rules! chains {
        ($first:literal $next:literal $wrapped:literal, 0 $a0:ident $b0:ident $p0:ident $($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                op!($first $a0 $a0 $b0), $(op!($next $a $a $b),)+
                op!("csel" $p0 wrap, $wrapped),
                op!($first $a0 $a0 $p0), $(op!($next $a $a, "xzr"),)+
                $a0 = inout(reg) a[0], $b0 = in(reg) b[0], $p0 = out(reg) _,
                $($a = inout(reg) a[$i % N], $b = in(reg) b[$i % N],)+
                wrap = in(reg) wrap,
            )
        };
        ($($limbs:tt)+) => {
            if SUBTRACTS { chains!("subs" "sbcs" "xzr, cc", $($limbs)+) } else { chains!("adds" "adcs" "xzr, cs", $($limbs)+) }
        };
    }
    over_limbs!(N, chains);
    a
}

/// `a − b`, plus `p` if that is negative. It takes 3`N` registers, so `N` is at most 7.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn sub_mod<const N: usize>(mut a: [u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
    macro_rules! chains {
        (0 $a0:ident $b0:ident $p0:ident $($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                op!("subs" $a0 $a0 $b0), $(op!("sbcs" $a $a $b),)+
                "csetm {mask}, cc",
                op!("and" x mask $p0), op!("adds" $a0 $a0 x), $(op!("and" x mask $p), op!("adcs" $a $a x),)+
                $a0 = inout(reg) a[0], $b0 = in(reg) b[0], $p0 = in(reg) p[0],
                $($a = inout(reg) a[$i % N], $b = in(reg) b[$i % N], $p = in(reg) p[$i % N],)+
                mask = out(reg) _, x = out(reg) _,
            )
        };
    }
    over_limbs!(N, chains);
    a
}

/// `a + b`, less `p` if that fits. `N` is at most 7 here too.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn add_mod<const N: usize>(mut a: [u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
    macro_rules! chains {
        (0 $a0:ident $b0:ident $p0:ident $($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                op!("adds" $a0 $a0 $b0), $(op!("adcs" $a $a $b),)+
                "cset {top}, cs",
                op!("subs" $b0 $a0 $p0), $(op!("sbcs" $b $a $p),)+
                "sbcs xzr, {top}, xzr",
                op!("csel" $a0 $a0 $b0, "cc"), $(op!("csel" $a $a $b, "cc"),)+
                $a0 = inout(reg) a[0], $b0 = inout(reg) b[0] => _, $p0 = in(reg) p[0],
                $($a = inout(reg) a[$i % N], $b = inout(reg) b[$i % N] => _, $p = in(reg) p[$i % N],)+
                top = out(reg) _,
            )
        };
    }
    over_limbs!(N, chains);
    a
}

/// `if_set` unless `mask` is zero, by CSEL: a third of the work of masking.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn select<const N: usize>(mask: u64, if_set: &[u64; N], mut chosen: [u64; N]) -> [u64; N] {
    macro_rules! choose {
        ($($i:literal $a:ident $b:ident $p:ident)+) => {
            block!(
                "cmp {mask}, #0",
                $(op!("csel" $a $b $a, "ne"),)+
                mask = in(reg) mask,
                $($a = inout(reg) chosen[$i % N], $b = in(reg) if_set[$i % N],)+
            )
        };
    }
    over_limbs!(N, choose);
    chosen
}

/// Returns `limb`. The chain that made it then stays in its place among other code.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn in_its_place(mut limb: u64) -> u64 {
    // SAFETY: the assembly is empty.
    unsafe { asm!("/* {0} */", inout(reg) limb, options(nomem, nostack, preserves_flags)) };
    limb
}
