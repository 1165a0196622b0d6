//! IFMA fields for a prime just below a power of two.
//!
//! The multiplier ignores all above 52 bits, and a word has 12 to spare. So products stay
//! uncarried, and one parallel carry after each sum or difference prepares the next factor.

use core::marker::PhantomData;

use super::columns52::columns52;
use super::multiplier::shift_and_add;
use super::{Bound, Grid, Radix};
use crate::arch::{Cpu, Word52};
use crate::field::Prime;
use crate::unroll::{array, unroll, unroll_const};

/// `N` limbs of `WIDTH` bits, at most 51.
#[derive(Clone, Copy)]
pub struct Folded52<P, W, const N: usize, const WIDTH: usize>(PhantomData<(P, W)>);

impl<P: Prime, W: Word52, const N: usize, const WIDTH: usize> Radix<N>
    for Folded52<P, W, N, WIDTH>
{
    type Prime = P;
    type Word = W;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    /// The largest folded column, the lowest of 2^414 − 17, is below 140·2^52.
    const TIGHT: [Bound; N] = [Bound { min: 0, max: 1 << 60 }; N];
    /// A carry is below 2^(63 − WIDTH) ≤ 2^18, and is folded with a factor below 2^5.
    const LOOSE: [Bound; N] = [Bound { min: 0, max: (1 << WIDTH) + (1 << 23) }; N];
    /// About 2^61 a limb.
    const DIFFERENCE_OFFSET: [i64; N] = Self::GRID.full_multiple(&P::P, 1 << (61 - WIDTH));

    const CARRIES_LATE: bool = true;
    const EXPORT_SLACK: usize = N * WIDTH - P::BITS;

    #[inline(always)]
    fn loosen(sum: [W; N]) -> [W; N] {
        let carries: [W; N] = array!(i => sum[i].shr(WIDTH));
        Self::add_to_next(array!(i => sum[i].low_bits(WIDTH)), &carries)
    }

    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        *loose
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let mut columns = columns52::<W, N, WIDTH, SQUARE>(a, b);
        // From the top down, since a fold may land in the upper half again.
        let flat = columns.as_flattened_mut();
        unroll!(step in N => unroll_const!(i in N, Self::FOLD[i] != 0 => {
            let k = N - 1 - step;
            flat[k + i] = flat[k + i] + shift_and_add(flat[N + k], Self::FOLD[i] as u64);
        }));
        columns[0]
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        let zero = factor.cpu().splat(0);
        let highs = array!(i => zero.mul_add_high(a[i], factor).shl(52 - WIDTH));
        Self::add_to_next(array!(i => addend[i].mul_add_low(a[i], factor)), &highs)
    }
}

impl<P: Prime, W: Word52, const N: usize, const WIDTH: usize> Folded52<P, W, N, WIDTH> {
    const FOLD: [i64; N] = Self::GRID.fold(&P::P);

    /// Adds each carry, which is below 2^47, to the limb above it.
    #[inline(always)]
    fn add_to_next(limbs: [W; N], carries: &[W; N]) -> [W; N] {
        array!(i => {
            let limb = if i > 0 { limbs[i] + carries[i - 1] } else { limbs[i] };
            match Self::FOLD[i] {
                0 => limb,
                fold => limb.mul_add_low(carries[N - 1], limb.cpu().splat(fold as u64)),
            }
        })
    }
}
