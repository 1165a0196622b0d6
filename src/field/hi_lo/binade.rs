//! Doubles whose products all lie in one binade, between 2^100 and 2^101, and so need no high anchor.
//!
//! With u = 2^48, a loose limb is that of [`SolinasHiLo`] plus 4u. Doubles of that binade are spaced by u, so
//! a plain product rounds to its high half. That takes four instructions for five, and no copy.
//!
//! | Step | Bound |
//! |---|---|
//! | A product of limbs | From 16u² to 25.1u². Its low half is within ±2^47, and an anchor has room for 16. |
//! | One of Karatsuba's sums | Four times that, so its high half weighs 4, and an anchor has room for 4 low ones |
//! | A column | Up to eight high halves, below 2^53 each, and the low ones: below 2^56 |
//! | Folded | Within ±2^60, which the lift makes tight |

use core::marker::PhantomData;

use super::anchors::{LIMB, power_of_two};
use super::fma::{ByDoubles, constant};
use super::fold::Fold;
use super::product::products;
use super::solinas::SolinasHiLo;
use crate::arch::unroll::{array, filled, inlined, unroll, unroll_const};
use crate::arch::{Cpu, FloatWord, reread};
use crate::field::limbs::bound::{const_array, const_for};
use crate::field::limbs::columns::in_column;
use crate::field::limbs::{Bound, FactorForm, Grid, Radix};
use crate::field::prime::Prime;

const N: usize = 8;
const HALF: usize = N / 2;
const WIDTH: usize = 48;
/// What a loose limb is raised by.
const RAISE: i64 = 4 << WIDTH;
/// What the low halves of a column are summed on. It is spaced by one, over ±2^51.
const LOW: f64 = 1.5 * power_of_two(52);
/// From a loose limb to the bits of the double 2^52 + limb − [`RAISE`].
const TO_BITS: u64 = LIMB.to_bits() - RAISE as u64;

type Unraised<P, W> = SolinasHiLo<P, ByDoubles<W>, N, WIDTH>;
type Folding<P, W> = Fold<P, ByDoubles<W>, N, WIDTH>;

/// The same double as [`ByDoubles`] makes, by way of the bits that `loosen` already has.
pub struct Raised;

impl<W: FloatWord> FactorForm<W> for Raised {
    #[inline(always)]
    fn factor(limb: W) -> W {
        (limb + limb.cpu().splat(TO_BITS)).float_sub(constant(limb, LIMB - RAISE as f64))
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        ByDoubles::limb(factor)
    }
}

/// Eight limbs of 48 bits.
#[derive(Clone, Copy)]
pub struct BinadeHiLo<P, W>(PhantomData<(P, W)>);

impl<P: Prime, W: FloatWord> Radix<N> for BinadeHiLo<P, W> {
    type Prime = P;
    type Limb = W;
    type Factor = Raised;

    const GRID: Grid<N> = Unraised::<P, W>::GRID;
    const TIGHT: [Bound; N] = Unraised::<P, W>::TIGHT;
    const LOOSE: [Bound; N] = [Unraised::<P, W>::LOOSE[0].offset(RAISE); N];
    const DIFFERENCE_OFFSET: [i64; N] = Unraised::<P, W>::DIFFERENCE_OFFSET;
    /// A multiple of p, less the raise. It leaves about 2u a limb, from which a folded carry can be subtracted.
    const LIFT: [i64; N] = const_array!(i in N, 0 => Self::GRID.full_multiple(&P::P, 6)[i] - RAISE);
    const HALF_IS_TIGHT: bool = true;
    const SUITS_PRIME: () = assert!(P::BITS == N * WIDTH, "p must fill the limbs");

    /// Raised limbs add up to 5p. One more carry costs less than the subtractions would.
    #[inline(always)]
    fn export(loose: &[W; N]) -> [W; N] {
        Unraised::<P, W>::loosen(*loose)
    }

    /// The exponent of 2^52 takes the place of each carry, so the constant here cancels that of [`Raised`].
    #[inline(always)]
    fn loosen(mut lifted: [W; N]) -> [W; N] {
        let (top_carry, cpu) = (lifted[N - 1].shr(WIDTH), lifted[0].cpu());
        Folding::<P, W>::carry(&mut lifted, top_carry);
        // Hidden, or the compiler makes two instructions of the blend.
        let exponent = constant(top_carry, LIMB).opaque();
        array!(i => {
            let own = lifted[i].with_top_16(exponent);
            (if i == 0 { own } else { own + lifted[i - 1].shr(WIDTH) }) - cpu.splat(TO_BITS)
        })
    }

    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        *loose
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let limbs = Folding::<P, W>::columns(if SQUARE { square(a) } else { karatsuba(a, b) });
        let unbias = const { Self::unbias(SQUARE) };
        array!(i => limbs[i] + limbs[i].cpu().splat(unbias[i] as u64))
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        Unraised::<P, W>::mul_small_add(a, factor, addend)
    }
}

impl<P: Prime, W: FloatWord> BinadeHiLo<P, W> {
    /// What lifts each limb of a product, and takes off the biases that have been folded along with the columns.
    const fn unbias(square: bool) -> [i64; N] {
        let mut biases = [[0; N]; 2];
        const_for!(k in 0, 2 * N => {
            biases[k / N][k % N] = if square { square_bias(k) } else { karatsuba_bias(k) };
        });
        let folded = Folding::<P, W>::biases(biases);
        const_array!(i in N, 0 => Folding::<P, W>::LOWER_LIFT[i].wrapping_sub(folded[i] as i64))
    }
}

/// Adds the low half of `a·b` to a double, and the bits of the high one to an integer.
#[inline(always)]
fn add_halves<W: FloatWord>([lows, highs]: [W; 2], a: W, b: W) -> [W; 2] {
    a.cpu().leaf(inlined!(|| {
        // Both sums are kept in their place, or the compiler computes all the products first, and spills them.
        let high = a.float_mul(b);
        let highs = (highs + high).opaque();
        [lows.float_add(high.float_mul_sub(a, b)).opaque(), highs]
    }))
}

/// The columns of a², with their [`square_bias`].
#[inline(always)]
fn square<W: FloatWord>(a: &[W; N]) -> [[W; N]; 2] {
    let zero = a[0].cpu().splat(0);
    let empty = [constant(zero, LOW), zero];
    let (mut columns, mut highs, mut diagonal) = ([filled(zero), filled(zero)], zero, empty);
    unroll_const!(long k in 2 * N => {
        let mut sums = empty;
        unroll_const!(i in N, in_column::<N, true>(i, k) => sums = add_halves(sums, a[i], a[k.wrapping_sub(i)]));
        let off_diagonal = if products::<N>(k + 1) > 1 { sums[0] + highs } else { highs };
        highs = sums[1];
        if k.is_multiple_of(2) {
            diagonal = add_halves(empty, a[k / 2], a[k / 2]);
        }
        columns[k / N][k % N] = (off_diagonal.shl(1) + diagonal[k % 2]).opaque();
    });
    columns
}

/// The columns of a·b, with their [`karatsuba_bias`], by Bernstein's refined identity. With t = u⁴,
/// (a₀ + a₁t)(b₀ + b₁t) = (1 − t)(a₀b₀ − t·a₁b₁) + t(a₀ + a₁)(b₀ + b₁).
#[inline(always)]
fn karatsuba<W: FloatWord>(a: &[W; N], b: &[W; N]) -> [[W; N]; 2] {
    let lower = schoolbook::<W, 0>(array!(i => a[i]), array!(i => b[i]));
    let upper = schoolbook::<W, 0>(array!(i => a[HALF + i]), array!(i => b[HALF + i]));
    let overlap: [W; HALF] = array!(i => (lower[HALF + i] - upper[i]).opaque());
    let sums = inlined!(|x: &[W; N]| array!(i => x[i].float_add(x[HALF + i])));
    let middle = schoolbook::<W, 2>(sums(reread(a)), sums(reread(b)));

    let mut columns = [lower, upper];
    unroll!(i in HALF => {
        columns[0][HALF + i] = middle[i] + overlap[i] - lower[i];
        columns[1][i] = middle[HALF + i] - overlap[i] - upper[HALF + i];
    });
    columns
}

/// The columns of a product of four limbs by four, whose binade is 2^`WEIGHT` times that of two limbs.
#[inline(always)]
fn schoolbook<W: FloatWord, const WEIGHT: usize>(a: [W; HALF], b: [W; HALF]) -> [W; N] {
    let zero = a[0].cpu().splat(0);
    let (mut columns, mut highs) = (filled(zero), zero);
    unroll_const!(k in N => {
        let mut sums = [constant(zero, LOW), zero];
        unroll_const!(i in HALF, in_column::<HALF, false>(i, k) => sums = add_halves(sums, a[i], b[k.wrapping_sub(i)]));
        columns[k] = (if k < N - 1 { sums[0] + highs.shl(WEIGHT) } else { highs.shl(WEIGHT) }).opaque();
        highs = sums[1];
    });
    columns
}

/// What that many low `anchors` and `highs` of that `weight` add to a column beyond their values, modulo 2^64.
const fn bias(anchors: usize, highs: usize, weight: usize) -> u64 {
    // A double's bits leave out its leading one, which is worth one step of the exponent.
    let high = power_of_two(52 + WIDTH + weight - 1).to_bits() << weight;
    LOW.to_bits().wrapping_mul(anchors as u64).wrapping_add(high.wrapping_mul(highs as u64))
}

const fn square_bias(k: usize) -> u64 {
    let anchors = 2 * (products::<N>(k + 1) > 1) as usize + k.is_multiple_of(2) as usize;
    bias(anchors, products::<N>(k), 0)
}

const fn karatsuba_bias(k: usize) -> u64 {
    /// Of a [`schoolbook`] product that starts at column `first`.
    const fn part(k: usize, first: usize, weight: usize) -> u64 {
        let Some(k) = k.checked_sub(first) else { return 0 };
        bias((k < N - 1) as usize, products::<HALF>(k), weight)
    }
    let middle = part(k, HALF, 2).wrapping_sub(part(k, HALF, 0).wrapping_mul(2));
    part(k, 0, 0).wrapping_add(middle).wrapping_add(part(k, N, 0))
}
