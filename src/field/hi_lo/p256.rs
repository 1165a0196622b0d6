//! Montgomery multiplication in radix 2^52 on vectors, for a sparse prime p ≡ −1 with R ≥ 16p.
//!
//! Here the *values* have bounds too, which no limb's bound implies:
//!
//! | | Limbs | Value | Because |
//! |---|---|---|---|
//! | Tight | Uncarried | 0..2p | A product is (a·b + q·p)/R < 16p²/R + (1 + 2^-45)·p. |
//! | Loose | Exact, as the multiplier needs | 0..4p | It is a + b, or a + 2p − b. |
//!
//! The quotient q exceeds R by that 2^-45 because its lower limbs are not carried. So the prime must
//! be below (1 − 2^-45)·R/16.

use core::cmp::Ordering;
use core::marker::PhantomData;

use super::multiplier::HiLoMultiplier;
use super::product::columns;
use crate::arch::unroll::{array, unroll, unroll_const};
use crate::arch::{Cpu, Word};
use crate::field::limbs::bound::const_array;
use crate::field::limbs::sparse::{MAX_TERMS, Term, terms};
use crate::field::limbs::{Bound, Grid, MontgomeryForm, Radix, product};
use crate::field::prime::Prime;
use crate::uint::Uint;

const WIDTH: usize = 52;

#[derive(Clone, Copy)]
pub struct P256HiLo<P, M, const N: usize>(PhantomData<(P, M)>);

impl<P: Prime, W: Word, M: HiLoMultiplier<Word = W>, const N: usize> Radix<N>
    for P256HiLo<P, M, N>
{
    type Prime = P;
    type Limb = W;
    type Factor = M;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    const SCALE_BITS: usize = N * WIDTH;
    /// A column holds its lift of 2^56, 2N halves of products, and less than 2^57 from the reduction.
    /// The lower limbs so hold up to 2^(58 − 52) + 1 of the top limb's units, which it may then lack.
    const TIGHT: [Bound; N] = {
        let mut bounds = [Bound { min: 0, max: 1 << 58 }; N];
        bounds[N - 1] = Bound { min: -1 << 7, max: 2 << MontgomeryForm::<Self, N>::TOP_BITS };
        bounds
    };
    const LOOSE: [Bound; N] = {
        let mut bounds = [Bound::bits(WIDTH); N];
        bounds[N - 1].max = Self::GRID.top_limb(&P::P.shl(2));
        bounds
    };
    /// 2p, with each lower limb above any tight one.
    const DIFFERENCE_OFFSET: [i64; N] =
        const_array!(i in N, 0 => Self::GRID.digits(&P::P, 2)[i] + lift(i, N, 59));
    /// The lower limbs' offsets are borrowed from the top one, from which `tighten` reads its quotient. This p
    /// keeps that limb from being negative. A long sum is then below 13p, and `tighten` brings it below 2p.
    const LONG_SUM_OFFSET: [i64; N] = Self::GRID.digits(&P::P, 1);
    /// (a + p)/2 is below 2p as well.
    const HALF_IS_TIGHT: bool = true;
    const SUITS_PRIME: () = Self::assert_suits_prime();

    #[inline(always)]
    fn import<const TABLE: bool>(words: &[W]) -> [W; N] {
        MontgomeryForm::<Self, N>::import::<TABLE>(words)
    }

    #[inline(always)]
    fn export(loose: &[W; N]) -> [W; N] {
        MontgomeryForm::<Self, N>::export(loose)
    }

    #[inline(always)]
    fn loosen(mut sum: [W; N]) -> [W; N] {
        unroll!(i in N => if i < N - 1 { sum[i] = carry_out(&mut sum, i) });
        sum
    }

    /// Subtracts p as often as the top limb exceeds the prime's length: at most 15 times.
    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        let (mut limbs, top_bits) = (*loose, MontgomeryForm::<Self, N>::TOP_BITS);
        let quotient = limbs[N - 1].shr(top_bits);
        limbs[N - 1] = limbs[N - 1].low_bits(top_bits);
        limbs = array!(i => limbs[i] + quotient.cpu().splat(lift(i, N, 53) as u64));
        unroll_const!(t in MAX_TERMS => if let Some(term) = Self::EXCESS[t] { term.add_whole(&mut limbs, quotient) });
        limbs
    }

    /// As p ≡ −1, each low column is its own quotient: adding that many p clears the column, and
    /// adds that many p + 1 to those above.
    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let mut columns = columns::<M, N, WIDTH, SQUARE>(a, b, &const { Self::COLUMN_LIFT });
        match M::ROUNDS {
            // A shift is as cheap as a rounded product, and has a far lower latency.
            true => Self::reduce_by_shifts(columns.as_flattened_mut()),
            false => Self::reduce_by_products(columns.as_flattened_mut()),
        }
        columns[1]
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        // No formula on such a curve needs it, so it takes the long way.
        let words: [W; N] = array!(i => if i == 0 { factor } else { factor.cpu().splat(0) });
        let product = product::<Self, N>(
            array!(i => M::limb(a[i])),
            Self::loosen(Self::import::<false>(&words)),
        );
        Self::tighten(&Self::loosen(array!(i => product[i] + M::limb(addend[i]))))
    }
}

impl<P: Prime, W: Word, M: HiLoMultiplier<Word = W>, const N: usize> P256HiLo<P, M, N> {
    const P_PLUS_ONE: Uint = P::P.plus(&Uint::ONE);
    const TERMS: [Option<Term>; MAX_TERMS] = terms(&Self::P_PLUS_ONE, WIDTH);
    const CUT: usize = Self::TERMS[0].expect("p + 1 is not zero").shift;
    const EXCESS: [Option<Term>; MAX_TERMS] = terms(&P::EXCESS, WIDTH);
    const COLUMN_LIFT: [[i64; N]; 2] =
        const_array!(half in 2, [0; N] => const_array!(i in N, 0 => lift(half * N + i, 2 * N, 56)));

    #[inline(always)]
    fn reduce_by_products(columns: &mut [W]) {
        let digits = const { Self::GRID.digits(&Self::P_PLUS_ONE, 1) };
        unroll!(k in N => {
            let quotient = carry_out(columns, k);
            unroll!(i in N => if digits[i] != 0 {
                let (sums, digit) = ([columns[k + i], columns[k + i + 1]], quotient.cpu().splat(digits[i] as u64));
                [columns[k + i], columns[k + i + 1]] = M::mul_add::<WIDTH>(sums, quotient, digit);
            });
        });
    }

    /// The quotient is cut into limbs anew for the lowest term of p + 1. That also serves each term
    /// that lies up to four bits further into its limb.
    #[inline(always)]
    fn reduce_by_shifts(columns: &mut [W]) {
        let (cut, zero) = (Self::CUT, columns[0].cpu().splat(0));
        let mut high = zero;
        unroll_const!(k in N + 1 => {
            // Shifts can take a whole column, but the last one has to keep the quotient near R.
            let quotient = match (k + 1).cmp(&N) {
                Ordering::Less => columns[k],
                Ordering::Equal => carry_out(columns, k),
                Ordering::Greater => zero,
            };
            let recut = quotient.shl(cut).low_bits(WIDTH) + high;
            high = quotient.shr(WIDTH - cut);
            unroll!(t in MAX_TERMS => match Self::TERMS[t] {
                Some(term) if cut <= term.shift && term.shift <= cut + 4 => {
                    Term { shift: term.shift - cut, ..term.above(k) }.add_whole(columns, recut);
                }
                Some(term) if k < N => term.above(k).add_split(columns, quotient, WIDTH),
                _ => {}
            });
        });
    }

    pub const fn assert_suits_prime() {
        assert!(P::P.bits(0, WIDTH) == (1 << WIDTH) - 1, "p must be −1 modulo the radix");
        let has_room = N * WIDTH >= P::BITS + 4 && P::P.bits(P::BITS - 40, 40) < (1 << 40) - 1;
        assert!(has_room, "a product can reach 2p");

        // `tighten` leaves 2^BITS, plus its quotient times 2^BITS − p.
        assert!(
            P::EXCESS.bit_length() + (N * WIDTH - P::BITS) < P::BITS - 1,
            "`tighten` can reach 2p"
        );
    }
}

/// Carries column `k` into the next, and returns what is left of it.
#[inline(always)]
fn carry_out<W: Word>(columns: &mut [W], k: usize) -> W {
    columns[k + 1] = columns[k + 1] + columns[k].shr(WIDTH);
    columns[k].low_bits(WIDTH)
}

/// Limb `i` of a zero in `count` limbs, each of which borrows 2^`bits` from the next.
#[inline(always)]
const fn lift(i: usize, count: usize, bits: usize) -> i64 {
    (((i < count - 1) as i64) << bits) - (((i > 0) as i64) << (bits - WIDTH))
}
