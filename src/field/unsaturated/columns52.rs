//! Schoolbook columns on IFMA's multiplier, which gives each product in two halves of 52 bits.

use super::columns::in_column;
use crate::arch::{Cpu, Word52};
use crate::unroll::unroll_const;

/// The 2N columns of `a·b`, in radix 2^`WIDTH`. If `SQUARE`, `b` is `a`.
///
/// The low half of `a[i]·b[j]` belongs to column `i + j`. The high half belongs to the next, where
/// it weighs 2^(52 − `WIDTH`). For limbs of about 2^`WIDTH`, a column is below N·(2^52 + 2^`WIDTH`).
#[inline(always)]
pub fn columns52<W: Word52, const N: usize, const WIDTH: usize, const SQUARE: bool>(
    a: &[W; N],
    b: &[W; N],
) -> [[W; N]; 2] {
    let zero = a[0].cpu().splat(0);
    let (mut columns, mut high) = ([[zero; N]; 2], zero);
    unroll_const!(k in 2 * N => {
        // Two chains, since each multiply-add waits four cycles for the one before.
        let (mut low, high_below) = (zero, core::mem::replace(&mut high, zero));
        unroll_const!(i in N, in_column::<N, SQUARE>(i, k) => {
            low = low.mul_add_low(a[i], b[k.wrapping_sub(i)]);
            high = high.mul_add_high(a[i], b[k.wrapping_sub(i)]);
        });
        columns[k / N][k % N] = match SQUARE {
            true => with_diagonal::<W, WIDTH>(low, high_below, a[k / 2], k % 2 == 1),
            false => low + high_below.shl(52 - WIDTH),
        };
    });
    columns
}

/// A square's column: the other products count twice, and one half of `diagonal`² once.
#[inline(always)]
fn with_diagonal<W: Word52, const WIDTH: usize>(low: W, high: W, diagonal: W, odd: bool) -> W {
    match (odd, 52 - WIDTH) {
        (false, weight) => (low + high.shl(weight)).shl(1).mul_add_low(diagonal, diagonal),
        (true, 0) => (low + high).shl(1).mul_add_high(diagonal, diagonal),
        (true, weight) => {
            (low + high.shl(1).mul_add_high(diagonal, diagonal).shl(weight - 1)).shl(1)
        }
    }
}
