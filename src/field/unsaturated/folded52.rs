//! Vector fields that reduce by folding, as `fold52` does it.
//!
//! A factor has to be below 2^52, and a word has 12 bits to spare. So products stay uncarried, and
//! one parallel carry after each sum or difference prepares the next factor.

use core::marker::PhantomData;

use super::multiplier52::{Multiplier52, bias, split};
use super::{Bound, Grid, Radix};
use crate::arch::unroll::{array, unroll};
use crate::arch::{Cpu, Word};
use crate::field::Prime;

/// `N` limbs of `WIDTH` bits, at most 51.
#[derive(Clone, Copy)]
pub struct Folded52<P, M, const N: usize, const WIDTH: usize>(PhantomData<(P, M)>);

impl<P, W, M, const N: usize, const WIDTH: usize> Radix<N> for Folded52<P, M, N, WIDTH>
where
    P: Prime,
    W: Word,
    M: Multiplier52<Word = W>,
{
    type Prime = P;
    type Word = W;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    const TIGHT: [Bound; N] = [Bound { min: 0, max: 1 << 61 }; N];
    /// A sum is below 2^63, and so a carry below 2^(63 − `WIDTH`). Even folded, that is far
    /// below this allowance of 2^-8.
    const LOOSE: [Bound; N] = [Bound { min: 0, max: 257 << (WIDTH - 8) }; N];
    /// Room for the top carry to be subtracted, times up to 2^32.
    const SUM_OFFSET: [i64; N] = Self::GRID.full_multiple(&P::P, Self::FOLD_SUBTRACTS as i64);
    /// About 2^61 + 2^58 a limb.
    const DIFFERENCE_OFFSET: [i64; N] = Self::GRID.full_multiple(&P::P, 9 << (58 - WIDTH));

    const CARRIES_LATE: bool = true;
    const EXPORT_SLACK: usize = N * WIDTH - P::BITS;
    const PRODUCT_LENGTH: usize = N * N * if M::ROUNDS { 8 } else { 4 };

    #[inline(always)]
    fn factor(limb: W) -> W {
        M::factor(limb)
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        M::limb(factor)
    }

    #[inline(always)]
    fn loosen(mut sum: [W; N]) -> [W; N] {
        let top_carry = sum[N - 1].shr(WIDTH);
        // Folding it last has the shorter wait, but only a large limb can have it subtracted.
        if Self::FOLD_SUBTRACTS {
            Self::fold_carry(&mut sum, top_carry);
        }
        let mut limbs = array!(i => {
            if i == 0 { sum[i].low_bits(WIDTH) } else { sum[i].low_bits(WIDTH) + sum[i - 1].shr(WIDTH) }
        });
        if !Self::FOLD_SUBTRACTS {
            Self::fold_carry(&mut limbs, top_carry);
        }
        limbs
    }

    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        *loose
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let lifts = &const { Self::LIFTS };
        Self::fold_columns(M::columns::<N, WIDTH, SQUARE>(a, b, lifts))
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        let (cpu, factor) = (factor.cpu(), M::factor(factor));
        let (mut limbs, mut high) = (*addend, cpu.splat(0));
        let weight = const { split::<M>(WIDTH) - WIDTH };
        unroll!(i in N => {
            let start = Self::LOWER_LIFT[i].wrapping_sub(bias::<M>(WIDTH, 1, usize::from(i > 0)));
            let sum = M::limb(addend[i]) + cpu.splat(start as u64) + high.shl(weight);
            [limbs[i], high] = M::mul_add::<WIDTH>([sum, cpu.splat(0)], a[i], factor);
        });
        // The top half is below 2^18.
        let top = high - cpu.splat(bias::<M>(WIDTH, 0, 1) as u64);
        Self::fold_carry(&mut limbs, top.shl(weight));
        limbs
    }
}
