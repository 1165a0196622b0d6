//! Montgomery multiplication in radix 2^52 on IFMA, for any prime with R ≥ 16p.
//!
//! A tight element has uncarried, signed limbs and a value in 0..2p. A loose one has exact limbs,
//! as the multiplier needs, and a value below 4p. Then a product is below 16p²/R + p ≤ 2p.

use core::marker::PhantomData;

use super::columns52::column52;
use super::montgomery::Form;
use super::{Bound, Grid, Radix};
use crate::arch::{Cpu, Word52};
use crate::field::Prime;
use crate::unroll::{array, unroll};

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
        add_multiple(&mut limbs, loose[N - 1].shr(top_bits), &Form::<Self, N>::EXCESS);
        limbs
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let (cpu, mut p) = (a[0].cpu(), Form::<Self, N>::DIGITS);
        let mut halves: [[W; N]; 2] = [
            array!(k => column52::<W, N, SQUARE>(a, b, WIDTH, k)),
            array!(k => column52::<W, N, SQUARE>(a, b, WIDTH, N + k)),
        ];
        let columns = halves.as_flattened_mut();

        // If p ≡ −1, the lowest digit only clears the bits that the shift drops anyway.
        let inverse = Form::<Self, N>::NEGATED_INVERSE;
        if inverse == 1 {
            p[0] = 0;
        }
        unroll!(k in N => {
            let mut quotient = columns[k].low_bits(WIDTH);
            if inverse != 1 {
                quotient = cpu.splat(0).mul_add_low(quotient, cpu.splat(inverse));
            }
            add_multiple(&mut columns[k..], quotient, &p);
            columns[k + 1] = columns[k + 1] + columns[k].sar(WIDTH);
        });
        halves[1]
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        // No formula on these curves needs it, so it takes the long way.
        let words: [W; N] = array!(i => if i == 0 { factor } else { factor.cpu().splat(0) });
        let factor = Self::loosen(Self::import::<false>(&words));
        let product = super::element::product::<Self, N, false>(a, &factor);
        Self::tighten(&Self::loosen(array!(i => product[i] + addend[i])))
    }
}

/// Adds `factor` times a constant with the signed `digits`. The product must fit the columns.
#[inline(always)]
fn add_multiple<W: Word52, const N: usize>(columns: &mut [W], factor: W, digits: &[i64; N]) {
    let zero = factor.cpu().splat(0);
    unroll!(i in N => {
        let digit = factor.cpu().splat(digits[i].unsigned_abs());
        match digits[i] {
            0 => {}
            1 => columns[i] = columns[i] + factor,
            -1 => columns[i] = columns[i] - factor,
            2.. => {
                columns[i] = columns[i].mul_add_low(factor, digit);
                if let Some(next) = columns.get_mut(i + 1) {
                    *next = next.mul_add_high(factor, digit);
                }
            }
            _ => {
                columns[i] = columns[i] - zero.mul_add_low(factor, digit);
                columns[i + 1] = columns[i + 1] - zero.mul_add_high(factor, digit);
            }
        }
    });
}
