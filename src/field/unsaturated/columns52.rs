//! The 2N columns of a product in radix 2^`WIDTH`, on a multiplier that gives two halves.
//!
//! The low half of `a[i]·b[j]` belongs to column `i + j`, and the high half to the next. Each
//! column starts from its `lift`, which must be even.

use super::columns::{from_memory, in_column};
use super::multiplier52::{Fma, Multiplier52, bias, split};
use crate::arch::unroll::{filled, unroll, unroll_const};
use crate::arch::{Cpu, FloatWord, Word};

/// N² products, or N(N + 1)/2 if `SQUARE`, where `b` is `a`.
#[inline(always)]
pub fn schoolbook<M: Multiplier52, const N: usize, const WIDTH: usize, const SQUARE: bool>(
    a: &[M::Word; N],
    b: &[M::Word; N],
    lift: &[[i64; N]; 2],
) -> [[M::Word; N]; 2] {
    let (cpu, weight) = (a[0].cpu(), const { split::<M>(WIDTH) - WIDTH });
    let (zero, mut a, mut b) = (cpu.splat(0), a, b);
    let (mut columns, mut high, mut diagonal_high) =
        ([filled::<_, N>(zero), filled(zero)], zero, zero);
    unroll_const!(k in 2 * N => {
        (a, b) = if SQUARE { (a, a) } else { (from_memory(a, N + 4), from_memory(b, 2 * N + 2)) };
        let bias = bias::<M>(WIDTH, products::<N>(k + 1), products::<N>(k));
        let start = lift[k / N][k % N].wrapping_sub(bias) >> SQUARE as usize;
        let mut sums = [cpu.splat(start as u64), zero];
        unroll_const!(i in N, in_column::<N, SQUARE>(i, k) => {
            sums = M::mul_add::<WIDTH>(sums, a[i], b[k.wrapping_sub(i)]);
        });
        let mut column = sums[0] + high.shl(weight);
        high = sums[1];

        // In a square those products count twice, and the ones on the diagonal once.
        if SQUARE && k.is_multiple_of(2) {
            [column, diagonal_high] = M::mul_add::<WIDTH>([column.shl(1), zero], a[k / 2], a[k / 2]);
        } else if SQUARE {
            column = column.shl(1) + diagonal_high.shl(weight);
        }
        columns[k / N][k % N] = column;
    });
    columns
}

/// N(N + 1)/2 products, by Karatsuba's identity on every pair of limbs (Scott, "Missing a trick:
/// Karatsuba variations"): aᵢbⱼ + aⱼbᵢ = (aᵢ − aⱼ)(bⱼ − bᵢ) + aᵢbᵢ + aⱼbⱼ.
#[inline(always)]
pub fn pairwise_karatsuba<W: FloatWord, const N: usize, const WIDTH: usize>(
    mut a: &[W; N],
    mut b: &[W; N],
    lift: &[[i64; N]; 2],
) -> [[W; N]; 2] {
    let cpu = a[0].cpu();
    let zero = cpu.splat(0);

    // Column k needs aᵢbᵢ for each i that has a product in it: the first few, or all but those.
    let (mut first_few, mut all) = (filled::<_, N>(zero), zero);
    unroll!(i in N => {
        let [sum, high] = Fma::mul_add::<WIDTH>([all, zero], a[i], b[i]);
        (first_few[i], all) = (sum, sum + high);
    });

    let (mut columns, mut high) = ([filled::<_, N>(zero), filled(zero)], zero);
    unroll_const!(k in 2 * N => {
        let (lows, highs) = (products::<N>(k + 1), products::<N>(k));
        let bias = bias::<Fma<W>>(WIDTH, lows + lows / 2, highs + highs / 2);
        let diagonal = if k < N { first_few[k % N] } else { all - first_few[k % N] };
        let mut sums = [diagonal + cpu.splat(lift[k / N][k % N].wrapping_sub(bias) as u64) + high, zero];
        (a, b) = (from_memory(a, 2 * N), from_memory(b, 2 * N));
        unroll_const!(i in N, in_column::<N, true>(i, k) => {
            let j = k.wrapping_sub(i);
            sums = Fma::mul_add::<WIDTH>(sums, a[i].float_sub(a[j]), b[j].float_sub(b[i]));
        });
        [columns[k / N][k % N], high] = sums;
    });
    columns
}

/// How many products have their high half in column `k`.
const fn products<const N: usize>(k: usize) -> usize {
    N.saturating_sub(N.abs_diff(k))
}

/// A bound on the magnitude of column `k` without its lift, for limbs up to (1 + 2^-8)·2^`width`.
pub const fn column_bound<M: Multiplier52, const N: usize>(width: usize, k: usize) -> u64 {
    // Pairwise Karatsuba has half as many low halves again, and rounding halves their size.
    (products::<N>(k + 1) as u64) * (1 << split::<M>(width))
        + products::<N>(k) as u64 * (130 << (width - 7))
}
