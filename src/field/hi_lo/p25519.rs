//! 2^255 − 19 on doubles, in five limbs of 51 bits that lie on both sides of zero.
//!
//! A product of such limbs is a quarter as large, so two of them fit one pair of anchors, and a square
//! can double a factor instead of its columns. A factor is its limb over 2^51, so that one mask makes a
//! double of a sum.
//!
//! | Step | Bound |
//! |---|---|
//! | A group of products | At most a doubled one and a plain one, of about ±2^100 each: within the anchor's ±2^102 |
//! | A column | Five high halves of about ±2^49, and five low ones within ±2^50: within ±2^53 |
//! | Folded | 20 times that: within ±2^58, which is tight |
//! | A sum | Of up to six terms: within ±1.5·2^60, on a lift of about 1.5·2^62: from 2^62 to 2^63 |
//! | Its carries | Below 2^12, or 19 times that: within the 2^17 that a loose limb has to spare |

use core::marker::PhantomData;

use super::anchors::{Anchors, power_of_two};
use super::fma::{ByDoubles, add_halves, add_halves_of_two, constant};
use super::fold::Fold;
use crate::arch::unroll::{array, filled, inlined, unroll, unroll_const};
use crate::arch::{Cpu, FloatWord};
use crate::field::limbs::bound::const_array;
use crate::field::limbs::sparse::MAX_TERMS;
use crate::field::limbs::{Bound, FactorForm, Grid, Radix};
use crate::field::prime::Prime;

const N: usize = 5;
const WIDTH: usize = 51;
const HALF_RADIX: i64 = 1 << (WIDTH - 1);
/// The high one is spaced by 2^-51, over ±1. The low one has room for two halves.
const ANCHORS: Anchors = Anchors { low: -3.0 / power_of_two(WIDTH), high: 3.0 };
/// The bits of the double 2, after which 2^51 more make 3.
const TWO: u64 = 1 << 62;

/// A limb over 2^51, as a double. Around 2.5, doubles are spaced by just that.
pub struct Centred;

impl<W: FloatWord> FactorForm<W> for Centred {
    #[inline(always)]
    fn factor(limb: W) -> W {
        (limb + constant(limb, 2.5)).float_sub(constant(limb, 2.5))
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        factor.float_add(constant(factor, 2.5)) - constant(factor, 2.5)
    }
}

#[derive(Clone, Copy)]
pub struct P25519HiLo<P, W>(PhantomData<(P, W)>);

impl<P: Prime, W: FloatWord> Radix<N> for P25519HiLo<P, W> {
    type Prime = P;
    type Limb = W;
    type Factor = Centred;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    const TIGHT: [Bound; N] = [Bound { min: -1 << 58, max: 1 << 58 }; N];
    /// Half a radix either way, and the carry that comes in.
    const LOOSE: [Bound; N] =
        [Bound { min: -HALF_RADIX as i128, max: HALF_RADIX as i128 + (1 << 17) }; N];
    const DIFFERENCE_OFFSET: [i64; N] = [0; N];
    /// A multiple of p, of about 1.5·2^62 a limb, and half a radix.
    const LIFT: [i64; N] = const_array!(i in N, 0 => (Self::P[i] << (61 - WIDTH)) * 3 + HALF_RADIX);
    const HALF_IS_TIGHT: bool = true;
    const SUITS_PRIME: () = Self::assert_suits_prime();

    #[inline(always)]
    fn export(loose: &[W; N]) -> [W; N] {
        array!(i => loose[i] + loose[i].cpu().splat(Self::P[i] as u64))
    }

    /// The lift sets bit 62, and the mask keeps it. So the sum is already the bits that
    /// [`Centred`] wants, and the constants between the two cancel.
    #[inline(always)]
    fn loosen(lifted: [W; N]) -> [W; N] {
        let cpu = lifted[0].cpu();
        let mut limbs = array!(i => {
            let low = lifted[i] & cpu.splat(TWO | ((1 << WIDTH) - 1));
            if i == 0 { low } else { low + lifted[i - 1].shr(WIDTH) }
        });
        Fold::<P, ByDoubles<W>, N, WIDTH>::carry(&mut limbs, lifted[N - 1].shr(WIDTH));
        array!(i => limbs[i] - constant(limbs[i], 2.5))
    }

    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        *loose
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        Self::product_from::<SQUARE, 0>(a, b)
    }

    /// With the upper columns first, the lowest limbs are ready early for the carries of the next sum.
    #[inline(always)]
    fn inlined_product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        Self::product_from::<SQUARE, { N - 1 }>(a, b)
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        let (cpu, factor) = (factor.cpu(), Self::factor(factor));
        let (mut limbs, mut high) = (*addend, cpu.splat(0));
        unroll!(i in N => {
            let unbias = ANCHORS.bias(1, usize::from(i > 0)).wrapping_add(if i == 0 { Self::C << 17 } else { 0 });
            let start = (Self::limb(addend[i]) - cpu.splat(unbias as u64)) + high;
            [limbs[i], high] = add_halves(ANCHORS, [start, cpu.splat(0)], [a[i], factor]);
        });
        // The top half has a sign, so it folds with 2^17 on it, which the first limb has given up.
        let top = high - cpu.splat((ANCHORS.bias(0, 1) - (1 << 17)) as u64);
        Fold::<P, ByDoubles<W>, N, WIDTH>::carry(&mut limbs, top);
        limbs
    }
}

impl<P: Prime, W: FloatWord> P25519HiLo<P, W> {
    /// What a carry out of the top limb is worth.
    const C: i64 = P::EXCESS.0[0] as i64;
    const P: [i64; N] = Self::GRID.digits(&P::P, 1);

    /// Goes round the columns from `FIRST`, which is 0 or `N` − 1. A limb is folded as soon as it can be.
    #[inline(always)]
    fn product_from<const SQUARE: bool, const FIRST: usize>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let cpu = a[0].cpu();
        let twice: [W; N] =
            array!(i => if SQUARE && i < N - 1 { a[i].float_add(a[i]) } else { a[i] });
        let mut columns = filled::<_, { 2 * N }>(cpu.splat(0));
        let unbias = inlined!(|k: usize| cpu.splat(const { Self::unbias(SQUARE) }[k] as u64));
        columns[0] = unbias(0);
        unroll_const!(step in 2 * N - 1 => {
            let k = column(FIRST, step);
            let factors = inlined!(|i: usize| [if SQUARE && 2 * i == k { a[i] } else { twice[i] }, b[k - i]]);
            let (mut sums, (first, singles, _)) = ([columns[k], columns[k + 1]], groups(k, SQUARE));
            unroll_const!(i in 2, i < groups(column(FIRST, step), SQUARE).1 => {
                sums = add_halves(ANCHORS, sums, factors(first + i));
            });
            unroll_const!(pair in 2, pair < groups(column(FIRST, step), SQUARE).2 => {
                let i = first + singles + 2 * pair;
                sums = add_halves_of_two(ANCHORS, sums, factors(i), factors(i + 1));
            });
            [columns[k], columns[k + 1]] = sums;
            if step >= N {
                Self::fold(&mut columns, k % N, unbias(k % N));
            }
        });
        Self::fold(&mut columns, N - 1, unbias(N - 1));
        array!(k => columns[k])
    }

    /// Finishes limb `k`, modulo 2^64. The first has started from its `unbias`.
    #[inline(always)]
    fn fold(columns: &mut [W; 2 * N], k: usize, unbias: W) {
        let (upper, mut limb) =
            (columns[k + N], [if k == 0 { columns[k] } else { columns[k] + unbias }]);
        unroll_const!(t in MAX_TERMS, t < Fold::<P, ByDoubles<W>, N, WIDTH>::COUNT => {
            Fold::<P, ByDoubles<W>, N, WIDTH>::term(t).add_whole(&mut limb, upper);
        });
        columns[k] = limb[0].opaque();
    }

    /// What takes the anchors' bits off each limb of a product, those that fold onto it included.
    const fn unbias(square: bool) -> [i64; N] {
        const fn of_column(k: usize, square: bool) -> i64 {
            let (own, below) = (groups(k, square), groups(k.wrapping_sub(1), square));
            ANCHORS.bias(own.1 + own.2, below.1 + below.2)
        }
        const_array!(k in N, 0 => {
            of_column(k + N, square).wrapping_mul(-Self::C).wrapping_sub(of_column(k, square))
        })
    }

    pub const fn assert_suits_prime() {
        assert!(
            P::BITS == N * WIDTH && P::EXCESS.bit_length() <= 5,
            "p must be 2^255 − c, for c below 32"
        );
    }
}

#[inline(always)]
const fn column(first: usize, step: usize) -> usize {
    (first + step) % (2 * N - 1)
}

/// For column `k`: the first limb that has a product in it, the products that stand alone, and the
/// pairs after them. Two doubled products would not fit, so a square pairs only its diagonal.
#[inline(always)]
const fn groups(k: usize, square: bool) -> (usize, usize, usize) {
    if k > 2 * N - 2 {
        return (0, 0, 0);
    }
    let first = k.saturating_sub(N - 1);
    let products = k - 2 * first + 1;
    if !square {
        return (first, products % 2, products / 2);
    }
    let pairs = (products % 2 == 1 && products > 1) as usize;
    (first, products.div_ceil(2) - 2 * pairs, pairs)
}
