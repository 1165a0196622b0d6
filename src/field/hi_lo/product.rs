//! The 2N columns of a product in radix 2^`WIDTH`, on a multiplier that gives two halves.
//!
//! The low half of `a[i]·b[j]` belongs to column `i + j`, and the high half to the next. Each
//! column starts from its *lift*, a constant that keeps it from going below zero.

use super::multiplier::{HiLoMultiplier, bias, is_signed, pairs, split};
use crate::arch::unroll::{filled, inlined, unroll, unroll_const};
use crate::arch::{Cpu, Word};
use crate::field::limbs::columns::{from_memory, in_column};

/// Adds to `$sums` the product of `$factors` for each `$i` [`in_column`] `$k`, two at a time if they fit.
macro_rules! add_column {
    ($sums:ident, $square:expr, $k:ident, $i:ident => $factors:expr) => {
        let factors = inlined!(|$i: usize| $factors);
        unroll_const!(i in N, group::<M, N, { $square }>(WIDTH, i, $k) == 2 => {
            $sums = M::mul_add_two::<WIDTH>($sums, factors(i), factors(i + 1));
        });
        unroll_const!(i in N, group::<M, N, { $square }>(WIDTH, i, $k) == 1 => $sums = add_one::<M, WIDTH>($sums, factors(i)));
    };
}

#[inline(always)]
fn add_one<M: HiLoMultiplier, const WIDTH: usize>(
    sums: [M::Word; 2],
    [a, b]: [M::Word; 2],
) -> [M::Word; 2] {
    M::mul_add::<WIDTH>(sums, a, b)
}

/// How many products share the anchors from that of `a[i]` in column `k`: none if it is itself shared.
#[inline(always)]
const fn group<M: HiLoMultiplier, const N: usize, const SQUARE: bool>(
    width: usize,
    i: usize,
    k: usize,
) -> usize {
    match in_column::<N, SQUARE>(i, k) {
        true if !pairs::<M>(width) => 1,
        true if (i - k.saturating_sub(N - 1)).is_multiple_of(2) => {
            1 + in_column::<N, SQUARE>(i + 1, k) as usize
        }
        _ => 0,
    }
}

/// The groups that `count` products of one column make.
#[inline(always)]
const fn groups<M: HiLoMultiplier>(width: usize, count: usize) -> usize {
    if pairs::<M>(width) { count.div_ceil(2) } else { count }
}

/// The columns of `a·b`, each plus its `lift`. If `SQUARE`, `b` is `a`, and each lift is even.
#[inline(always)]
pub fn columns<M: HiLoMultiplier, const N: usize, const WIDTH: usize, const SQUARE: bool>(
    a: &[M::Word; N],
    b: &[M::Word; N],
    lift: &[[i64; N]; 2],
) -> [[M::Word; N]; 2] {
    if const { !SQUARE && takes_karatsuba::<M, N>(WIDTH) } {
        pairwise_karatsuba::<M, N, WIDTH>(a, b, lift)
    } else {
        schoolbook::<M, N, WIDTH, SQUARE>(a, b, lift)
    }
}

/// IFMA's products cost little more than the sums that replace them, which must fit its 52 bits.
pub const fn takes_karatsuba<M: HiLoMultiplier, const N: usize>(width: usize) -> bool {
    if M::ROUNDS { N >= 5 && is_signed::<M>(width) } else { N >= 11 && width <= 50 }
}

/// N² products, or N(N + 1)/2 if `SQUARE`, where `b` is `a`.
#[inline(always)]
fn schoolbook<M: HiLoMultiplier, const N: usize, const WIDTH: usize, const SQUARE: bool>(
    a: &[M::Word; N],
    b: &[M::Word; N],
    lift: &[[i64; N]; 2],
) -> [[M::Word; N]; 2] {
    let (cpu, weight) = (a[0].cpu(), const { split::<M>(WIDTH) - WIDTH });
    let (zero, mut a, mut b) = (cpu.splat(0), a, b);
    let (mut columns, mut high, mut diagonal_high) =
        ([filled::<_, N>(zero), filled(zero)], zero, zero);
    let anchored = inlined!(|count: usize| {
        if SQUARE {
            2 * groups::<M>(WIDTH, count / 2) + count % 2
        } else {
            groups::<M>(WIDTH, count)
        }
    });
    unroll_const!(long k in 2 * N => {
        (a, b) = if SQUARE { (a, a) } else { (from_memory(a, N + 4), from_memory(b, 2 * N + 2)) };
        let bias = bias::<M>(WIDTH, anchored(products::<N>(k + 1)), anchored(products::<N>(k)));
        let start = lift[k / N][k % N].wrapping_sub(bias) >> SQUARE as usize;
        let mut sums = [cpu.splat(start as u64), zero];
        add_column!(sums, SQUARE, k, i => [a[i], b[k.wrapping_sub(i)]]);
        let mut column = sums[0] + high.shl(weight);
        high = sums[1];

        // In a square those products count twice, and the ones on the diagonal once.
        if const { SQUARE } && k.is_multiple_of(2) {
            [column, diagonal_high] = M::mul_add::<WIDTH>([column.shl(1), zero], a[k / 2], a[k / 2]);
        } else if const { SQUARE } {
            column = column.shl(1) + diagonal_high.shl(weight);
        }
        columns[k / N][k % N] = column;
    });
    columns
}

/// N(N + 1)/2 products, by Karatsuba's identity on every pair of limbs (Scott, "Missing a trick:
/// Karatsuba variations"): aᵢbⱼ + aⱼbᵢ = (aᵢ − aⱼ)(bⱼ − bᵢ) + aᵢbᵢ + aⱼbⱼ. IFMA's factors have no
/// sign, so it takes (aᵢ + aⱼ)(bᵢ + bⱼ) − aᵢbᵢ − aⱼbⱼ.
#[inline(always)]
fn pairwise_karatsuba<M: HiLoMultiplier, const N: usize, const WIDTH: usize>(
    mut a: &[M::Word; N],
    mut b: &[M::Word; N],
    lift: &[[i64; N]; 2],
) -> [[M::Word; N]; 2] {
    let (cpu, weight) = (a[0].cpu(), const { split::<M>(WIDTH) - WIDTH });
    let zero = cpu.splat(0);

    // Column k needs aᵢbᵢ for each i that has a product in it: the first few, or all but those.
    let (mut first_few, mut all) = (filled::<_, N>(zero), zero);
    unroll!(i in N => {
        let [sum, high] = M::mul_add::<WIDTH>([all, zero], a[i], b[i]);
        (first_few[i], all) = (sum, sum + high.shl(weight));
    });

    let (mut columns, mut high) = ([filled::<_, N>(zero), filled(zero)], zero);
    unroll_const!(long k in 2 * N => {
        let (lows, highs) = (products::<N>(k + 1), products::<N>(k));
        let bias = bias::<M>(WIDTH, lows + groups::<M>(WIDTH, lows / 2), highs + groups::<M>(WIDTH, highs / 2));
        let diagonal = if k < N { first_few[k % N] } else { all - first_few[k % N] };
        let start = cpu.splat(lift[k / N][k % N].wrapping_sub(bias) as u64);
        let mut sums = [if const { M::ROUNDS } { diagonal + start + high } else { start - diagonal }, zero];
        (a, b) = (from_memory(a, 2 * N), from_memory(b, 2 * N));
        add_column!(sums, true, k, i => {
            let j = k.wrapping_sub(i);
            if const { M::ROUNDS } {
                [M::factor_difference(a[i], a[j]), M::factor_difference(b[j], b[i])]
            } else {
                [a[i] + a[j], b[i] + b[j]]
            }
        });
        if const { !M::ROUNDS } {
            // The column's product on the diagonal was taken off with the others, so it comes in twice.
            if k.is_multiple_of(2) {
                sums = M::mul_add::<WIDTH>(sums, a[k / 2] + a[k / 2], b[k / 2]);
            }
            sums[0] = sums[0] + high.shl(weight);
        }
        [columns[k / N][k % N], high] = sums;
    });
    columns
}

/// How many products have their high half in column `k`.
#[inline(always)]
pub const fn products<const N: usize>(k: usize) -> usize {
    N.saturating_sub(N.abs_diff(k))
}
