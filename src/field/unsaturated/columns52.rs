//! Schoolbook columns on IFMA's multiplier, which gives each product in two halves of 52 bits.

use crate::arch::{Cpu, Word52};
use crate::unroll::unroll;

/// Column `k` of the 2N in `a·b`, in radix 2^`width`. If `SQUARE`, `b` is `a`.
///
/// The low half of `a[i]·b[j]` belongs to column `i + j`. The high half belongs to the next, where
/// it weighs 2^(52 − `width`). For limbs of about 2^`width`, a column is below N·(2^52 + 2^`width`).
#[inline(always)]
pub fn column52<W: Word52, const N: usize, const SQUARE: bool>(
    a: &[W; N],
    b: &[W; N],
    width: usize,
    k: usize,
) -> W {
    let zero = a[0].cpu().splat(0);
    // Two chains, since each multiply-add waits four cycles for the one before.
    let (mut low, mut high) = (zero, zero);
    unroll!(i in N => {
        if i <= k && k - i < N && !(SQUARE && 2 * i >= k) {
            low = low.mul_add_low(a[i], b[k - i]);
        }
        if i < k && k - 1 - i < N && !(SQUARE && 2 * i + 1 >= k) {
            high = high.mul_add_high(a[i], b[k - 1 - i]);
        }
    });
    let weight = 52 - width;
    if !SQUARE {
        return low + high.shl(weight);
    }

    // Those products count twice, and one half of the square on the diagonal counts once.
    let diagonal = a[k / 2];
    if k.is_multiple_of(2) {
        (low + high.shl(weight)).shl(1).mul_add_low(diagonal, diagonal)
    } else if weight == 0 {
        (low + high).shl(1).mul_add_high(diagonal, diagonal)
    } else {
        (low + high.shl(1).mul_add_high(diagonal, diagonal).shl(weight - 1)).shl(1)
    }
}
