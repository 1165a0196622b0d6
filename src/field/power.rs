//! Products off the hot loops, and powers. The time depends only on the exponent.

use super::element::{FieldElement, Loose};
use crate::arch::Cpu;
use crate::arch::unroll::inlined;
use crate::uint::Uint;

/// `a·b` out of line, so that all code off the hot loops shares one copy.
#[inline(always)]
pub fn product<F: FieldElement>(a: &F, b: &F) -> F {
    a.cpu().enter(inlined!(|| a.loose().mul(&b.loose())))
}

/// `base` to a public power above zero, by its runs of ones. Our exponents have only a few runs.
pub fn power<F: FieldElement>(base: &F, exponent: &Uint) -> F {
    let ones_below = |end| (0..end).rev().take_while(|&i| exponent.bits(i, 1) == 1).count();
    let mut bits_left = exponent.bit_length();
    let longest = ones_below(bits_left).ilog2();
    // `runs[i]` is `base` to the power of 2^i ones. The longest is also the start of the result.
    let mut runs = [*base; 10];
    for i in 0..longest as usize {
        runs[i + 1] = product(&squared(&runs[i], 1 << i), &runs[i]);
    }
    let mut result = runs[longest as usize];
    bits_left -= 1 << longest;
    while bits_left > 0 {
        let zeros = (0..bits_left).rev().take_while(|&i| exponent.bits(i, 1) == 0).count();
        let Some(run) = ones_below(bits_left - zeros).checked_ilog2() else {
            return squared(&result, zeros);
        };
        let run = run.min(longest) as usize;
        result = product(&squared(&result, zeros + (1 << run)), &runs[run]);
        bits_left -= zeros + (1 << run);
    }
    result
}

/// `a`^(2^`count`), out of line.
#[inline(always)]
pub fn squared<F: FieldElement>(a: &F, count: usize) -> F {
    a.cpu().enter(inlined!(|| {
        let mut power = *a;
        for _ in 0..count {
            power = power.loose().square();
        }
        power
    }))
}
