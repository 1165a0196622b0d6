//! A product and its fold in one, on IFMA, where adding a half to a column is free.
//!
//! The upper columns come first, and each lower one starts from what folds onto it. So no column
//! starts from a constant, and little is left to add at the end. No half is negative, so nothing
//! needs a lift.

use super::fold::Fold;
use super::multiplier::{HiLoMultiplier, split};
use crate::arch::unroll::{array, filled, inlined, unroll_const};
use crate::arch::{Cpu, Word};
use crate::field::limbs::columns::in_column;
use crate::field::limbs::sparse::MAX_TERMS;
use crate::field::prime::Prime;

/// Equal to `Fold::columns` of `columns` with no lifts, where `Fold::CHAINS`.
#[inline(always)]
pub fn product<P, M, const N: usize, const WIDTH: usize, const SQUARE: bool>(
    a: &[M::Word; N],
    b: &[M::Word; N],
) -> [M::Word; N]
where
    P: Prime,
    M: HiLoMultiplier,
{
    let zero = a[0].cpu().splat(0);
    let upper = n_columns::<M, N, WIDTH, SQUARE, true>(a, b, &filled([zero, zero]));
    let starts = array!(k => {
        let (upper, mut start) = (upper[k].opaque(), [zero, zero]);
        unroll_const!(t in MAX_TERMS, t < Fold::<P, M, N, WIDTH>::COUNT => match Fold::<P, M, N, WIDTH>::term(t) {
            // The high halves are shifted by that much anyway.
            term if term.shift == const { split::<M>(WIDTH) - WIDTH } => start[1] = upper,
            term => term.add_whole(&mut start, upper),
        });
        start
    });
    n_columns::<M, N, WIDTH, SQUARE, false>(a, b, &starts)
}

/// The upper or the lower `N` columns, whose sums of low and of high halves begin at `starts`.
#[inline(always)]
fn n_columns<M, const N: usize, const WIDTH: usize, const SQUARE: bool, const UPPER: bool>(
    a: &[M::Word; N],
    b: &[M::Word; N],
    starts: &[[M::Word; 2]; N],
) -> [M::Word; N]
where
    M: HiLoMultiplier,
{
    let (zero, weight) = (a[0].cpu().splat(0), const { split::<M>(WIDTH) - WIDTH });
    let add_low = inlined!(|sum, a, b| M::mul_add::<WIDTH>([sum, zero], a, b)[0]);
    let add_high = inlined!(|sum, a, b| M::mul_add::<WIDTH>([zero, sum], a, b)[1]);
    let mut columns = filled::<_, N>(zero);
    // From the top down: the longest lower column then depends on the shortest upper one.
    unroll_const!(step in N => {
        let (at, k) = (N - 1 - step, column::<N, UPPER>(step));
        // A square doubles its sums, so its starts have to join later.
        let [mut low, mut high] = if SQUARE { [zero, zero] } else { starts[at] };
        unroll_const!(i in N, in_column::<N, SQUARE>(i, column::<N, UPPER>(step).wrapping_sub(1)) => {
            high = add_high(high, a[i], b[k.wrapping_sub(1 + i)]);
        });
        unroll_const!(i in N, in_column::<N, SQUARE>(i, column::<N, UPPER>(step)) => {
            low = add_low(low, a[i], b[k.wrapping_sub(i)]);
        });
        columns[at] = if const { SQUARE } {
            let (diagonal, [low_start, high_start]) = (a[k / 2], starts[at]);
            let is_odd = k % 2 == 1;
            // All this is doubled below, so the high half goes in one bit lower.
            let low = if is_odd && weight == 1 { add_high(low, diagonal, diagonal) } else { low };
            let twice = (low + high.shl(weight) + high_start.shl(weight - 1)).shl(1) + low_start;
            match is_odd {
                false => add_low(twice, diagonal, diagonal),
                true if weight == 1 => twice,
                true => twice + add_high(zero, diagonal, diagonal).shl(weight),
            }
        } else {
            low + high.shl(weight)
        };
    });
    columns
}

#[inline(always)]
const fn column<const N: usize, const UPPER: bool>(step: usize) -> usize {
    (if UPPER { 2 * N } else { N }).wrapping_sub(1 + step)
}
