//! Montgomery multiplication in radix 2^52 on IFMA, for any prime with R ≥ 16p.
//!
//! A tight element has uncarried, signed limbs and a value in 0..2p. A loose one has exact limbs,
//! as the multiplier needs, and a value below 4p. Then a product is below 16p²/R + p ≤ 2p.

use core::marker::PhantomData;

use super::columns52::columns52;
use super::montgomery::Form;
use super::{Bound, Grid, Radix};
use crate::arch::{Cpu, Word52};
use crate::field::Prime;
use crate::unroll::{array, unroll, unroll_const};

const WIDTH: usize = 52;

#[derive(Clone, Copy)]
pub struct Montgomery52<P, W, const N: usize>(PhantomData<(P, W)>);

impl<P: Prime, W: Word52, const N: usize> Radix<N> for Montgomery52<P, W, N> {
    type Prime = P;
    type Word = W;

    const GRID: Grid<N> = {
        assert!(N * WIDTH >= P::BITS + 4);
        Grid { bits: N * WIDTH }
    };
    const SCALE_BITS: usize = N * WIDTH;
    /// A column holds at most 4N ≤ 44 halves of products.
    const TIGHT: [Bound; N] = [Bound { min: -1 << 58, max: 1 << 58 }; N];
    const LOOSE: [Bound; N] = [Bound { min: 0, max: (1 << WIDTH) - 1 }; N];
    const DIFFERENCE_OFFSET: [i64; N] = Self::GRID.digits(&P::P, 2);

    const CARRIES_LATE: bool = true;

    #[inline(always)]
    fn import<const TABLE: bool>(words: &[W]) -> [W; N] {
        Form::<Self, N>::import::<TABLE>(words)
    }

    #[inline(always)]
    fn export(loose: &[W; N]) -> [W; N] {
        Form::<Self, N>::export(loose)
    }

    #[inline(always)]
    fn loosen(mut sum: [W; N]) -> [W; N] {
        unroll!(i in N => if i < N - 1 {
            sum[i + 1] = sum[i + 1] + sum[i].sar(WIDTH);
            sum[i] = sum[i].low_bits(WIDTH);
        });
        sum
    }

    /// Subtracts p as often as the top limb exceeds the prime's length.
    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        let (mut limbs, top_bits) = (*loose, Form::<Self, N>::TOP_BITS);
        limbs[N - 1] = loose[N - 1].low_bits(top_bits);
        let quotient = loose[N - 1].shr(top_bits);
        unroll_const!(i in N, Self::EXCESS[i] != 0 => add_product(&mut limbs[i..], quotient, Self::EXCESS[i]));
        limbs
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let mut halves = columns52::<W, N, WIDTH, SQUARE>(a, b);
        let (cpu, columns) = (a[0].cpu(), halves.as_flattened_mut());
        let inverse = Form::<Self, N>::NEGATED_INVERSE;
        unroll!(k in N => {
            let mut quotient = columns[k].low_bits(WIDTH);
            if inverse != 1 {
                quotient = cpu.splat(0).mul_add_low(quotient, cpu.splat(inverse));
            }
            // If p ≡ −1, the lowest digit only clears the bits that the shift drops anyway.
            unroll_const!(i in N, Self::P[i] != 0 && !matches!((i, Self::P[i]), (0, -1)) => {
                add_product(&mut columns[k + i..], quotient, Self::P[i]);
            });
            columns[k + 1] = columns[k + 1] + columns[k].sar(WIDTH);
        });
        halves[1]
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        // No formula on these curves needs it, so it takes the long way.
        let words: [W; N] = array!(i => if i == 0 { factor } else { factor.cpu().splat(0) });
        let factor = Self::loosen(Self::import::<false>(&words));
        let product = super::element::product::<Self, N>(*a, factor);
        Self::tighten(&Self::loosen(array!(i => product[i] + addend[i])))
    }
}

impl<P: Prime, W: Word52, const N: usize> Montgomery52<P, W, N> {
    const P: [i64; N] = Form::<Self, N>::DIGITS;
    const EXCESS: [i64; N] = Form::<Self, N>::EXCESS;
}

/// Adds `factor` times a constant `digit` to the first two columns, or to the only one if it fits.
#[inline(always)]
fn add_product<W: Word52>(columns: &mut [W], factor: W, digit: i64) {
    let (zero, magnitude) = (factor.cpu().splat(0), factor.cpu().splat(digit.unsigned_abs()));
    match (columns, digit) {
        ([low, ..], 1) => *low = *low + factor,
        ([low, ..], -1) => *low = *low - factor,
        ([low], 0..) => *low = low.mul_add_low(factor, magnitude),
        ([low, high, ..], 0..) => {
            *low = low.mul_add_low(factor, magnitude);
            *high = high.mul_add_high(factor, magnitude);
        }
        (columns, _) => {
            columns[0] = columns[0] - zero.mul_add_low(factor, magnitude);
            columns[1] = columns[1] - zero.mul_add_high(factor, magnitude);
        }
    }
}
