//! Montgomery multiplication on the signed 32-bit multiplier, for a prime of few runs of ones.
//!
//! Signed limbs let p have negative digits, so a NIST prime costs two to four products a limb to
//! reduce, and let a difference go without an offset. A tight element has exact lower limbs and a
//! value in (−p/4, 5p/4). A loose one lies in ±3p/2, with lower limbs within ±3/2 of the radix.
//!
//! By Cauchy–Schwarz, no column of a·b exceeds the sum of the squared loose bounds. The reduction adds a
//! quotient below the radix times each digit of p, and a carry. Together they must stay within ±2^63.

use core::marker::PhantomData;

use super::multiplier::Signed32;
use super::product::Product;
use crate::arch::unroll::{array, filled, inlined, unroll, unroll_const};
use crate::arch::{Cpu, Limb, Word};
use crate::field::limbs::radix::{narrowed, sums};
use crate::field::limbs::sparse::{MAX_TERMS, Term, terms};
use crate::field::limbs::{AsIntegers, Bound, Grid, MontgomeryForm, Radix};
use crate::field::prime::Prime;

/// `N` limbs of `WIDTH` bits, with the product `X`.
#[derive(Clone, Copy)]
pub struct MontgomeryWidening<P, X, const N: usize, const WIDTH: usize>(PhantomData<(P, X)>);

impl<P, L, X, const N: usize, const WIDTH: usize> Radix<N> for MontgomeryWidening<P, X, N, WIDTH>
where
    P: Prime,
    L: Limb,
    X: Product<N, Multiplier = Signed32<L>>,
{
    type Prime = P;
    type Limb = L;
    type Factor = AsIntegers;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    const SCALE_BITS: usize = N * WIDTH;
    const TIGHT: [Bound; N] = {
        let top = 1 << MontgomeryForm::<Self, N>::TOP_BITS;
        let mut bounds = [Bound { min: 0, max: (1 << WIDTH) - 1 }; N];
        bounds[0] = Bound { min: -2, max: (1 << WIDTH) + 2 };
        bounds[N - 1] = Bound { min: -top / 4, max: top + top / 4 };
        bounds
    };
    const LOOSE: [Bound; N] = sums::<Self, N>();
    /// −p, with every lower limb within half a radix of minus the radix.
    const SUM_OFFSET: [i64; N] = {
        let (mut digits, mut i) = (Self::GRID.digits(&P::P, -1), 0);
        while i < N - 1 {
            if digits[i] > -(1 << (WIDTH - 1)) {
                digits[i] -= 1 << WIDTH;
                digits[i + 1] += 1;
            }
            i += 1;
        }
        digits
    };
    const DIFFERENCE_OFFSET: [i64; N] = [0; N];
    const HALF_IS_TIGHT: bool = false;

    #[inline(always)]
    fn import<const TABLE: bool>(words: &[L::Word]) -> [L; N] {
        MontgomeryForm::<Self, N>::import::<TABLE>(words)
    }

    #[inline(always)]
    fn export(loose: &[L; N]) -> [L; N] {
        MontgomeryForm::<Self, N>::export(loose)
    }

    #[inline(always)]
    fn tighten(loose: &[L; N]) -> [L; N] {
        Self::carry(Self::fold_top(*loose))
    }

    /// Product scanning: each low column gets the multiple of p that clears it. If p ≡ 1 that
    /// multiple is negative, and the high columns get p to make up for it.
    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[L; N], b: &[L; N]) -> [L; N] {
        let cpu = a[0].token();
        let [mut quotient, mut limbs]: [[L; N]; 2] = filled(filled(a[0].constant(0)));
        let mut carry = cpu.splat(0);

        let reduce = inlined!(|k: usize, mut column: L::Word| {
            unroll_const!(long j in N, j != 0 && Self::P[j] != 0 => if j <= k && k - j < N {
                column = add_product(column, quotient[k - j], Self::SIGN * Self::P[j]);
            });
            if k >= N && Self::P[0] == 1 {
                column = column + cpu.splat(Self::P[k - N] as u64);
            }
            column = column + carry;
            let mut low = L::of_column(column).low_bits(WIDTH);
            // If p ≡ ±1, adding ∓p times the column's low bits clears just those bits.
            if const { Self::P[0].abs() != 1 } && k < N {
                low = low.scale(Self::MINUS_INVERSE).low_bits(WIDTH);
                column = add_product(column, low, Self::P[0]);
            }
            carry = Word::sar(column, WIDTH);
            if k < N { quotient[k] = low } else { limbs[k - N] = low }
        });
        X::columns::<SQUARE>(a, b, reduce);
        limbs[N - 1] =
            L::narrow(carry) + a[0].constant(if Self::P[0] == 1 { Self::P[N - 1] } else { 0 });

        if Self::FOLDS_PRODUCTS { Self::fold_top(limbs) } else { limbs }
    }

    #[inline(always)]
    fn mul_small_add(a: &[L; N], factor: L, addend: &[L; N]) -> [L; N] {
        let sum: [L::Word; N] = array!(i => a[i].mul_add::<true>(factor, addend[i].widen()));
        // The first pass can leave a large carry in the top limb.
        Self::tighten(&narrowed(Self::carry(Self::fold_top(sum))))
    }
}

impl<P, L, X, const N: usize, const WIDTH: usize> MontgomeryWidening<P, X, N, WIDTH>
where
    P: Prime,
    L: Limb,
    X: Product<N, Multiplier = Signed32<L>>,
{
    /// p, in digits of which most are zero for a NIST prime.
    const P: [i64; N] = Self::GRID.signed_digits(&P::P);
    /// That of the multiple of p which a product gets.
    const SIGN: i64 = if Self::P[0] == 1 { -1 } else { 1 };
    const MINUS_INVERSE: u64 = P::P.negated_inverse() % (1 << WIDTH);
    const EXCESS: [Option<Term>; MAX_TERMS] = terms(&P::EXCESS, WIDTH);
    /// A product lies within a·b/R of 0..p. With R ≥ 16p that is (3p/2)²/16p, less than p/4.
    const FOLDS_PRODUCTS: bool = N * WIDTH < P::BITS + 4;

    /// Subtracts p as often as the top limb exceeds the prime's length.
    #[inline(always)]
    fn fold_top<T: Limb>(mut limbs: [T; N]) -> [T; N] {
        let top_bits = MontgomeryForm::<Self, N>::TOP_BITS;
        let quotient = limbs[N - 1].sar(top_bits);
        limbs[N - 1] = limbs[N - 1].low_bits(top_bits);
        unroll_const!(t in MAX_TERMS => if let Some(Term { negative, limb, shift }) = Self::EXCESS[t] {
            limbs[limb] = if negative { limbs[limb] - quotient.shl(shift) } else { limbs[limb] + quotient.shl(shift) };
        });
        limbs
    }

    /// Makes the lower limbs exact.
    #[inline(always)]
    fn carry<T: Limb>(mut limbs: [T; N]) -> [T; N] {
        unroll!(i in N => if i < N - 1 {
            limbs[i + 1] = limbs[i + 1] + limbs[i].sar(WIDTH);
            limbs[i] = limbs[i].low_bits(WIDTH);
        });
        limbs
    }
}

/// `sum + factor·digit`, for a constant digit.
#[inline(always)]
fn add_product<L: Limb>(sum: L::Word, factor: L, digit: i64) -> L::Word {
    let shifted = Word::shl(factor.widen(), digit.trailing_zeros() as usize);
    match digit >> digit.trailing_zeros() {
        // A narrow limb would have to be widened first, which the multiplier does in passing.
        1 if L::BITS == 64 => sum + shifted,
        -1 if L::BITS == 64 => sum - shifted,
        _ => factor.mul_add::<true>(factor.constant(digit).opaque(), sum),
    }
}
