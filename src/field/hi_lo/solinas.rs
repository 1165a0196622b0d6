//! The radix that reduces by folding. One parallel carry after each sum prepares the next factor.

use core::marker::PhantomData;

use super::chained;
use super::fold::Fold;
use super::multiplier::{HiLoMultiplier, bias, split};
use super::product::columns;
use crate::arch::unroll::{array, unroll};
use crate::arch::{Cpu, Word};
use crate::field::limbs::sparse::{MAX_TERMS, Term, terms};
use crate::field::limbs::{Bound, Grid, Radix};
use crate::field::prime::Prime;

/// `N` limbs of `WIDTH` bits.
#[derive(Clone, Copy)]
pub struct SolinasHiLo<P, M, const N: usize, const WIDTH: usize>(PhantomData<(P, M)>);

impl<P, W, M, const N: usize, const WIDTH: usize> Radix<N> for SolinasHiLo<P, M, N, WIDTH>
where
    P: Prime,
    W: Word,
    M: HiLoMultiplier<Word = W>,
{
    type Prime = P;
    type Limb = W;
    type Factor = M;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    /// The lift of 2^60, and as much again either way.
    const TIGHT: [Bound; N] = [Bound { min: 0, max: 1 << 61 }; N];
    /// `WIDTH` bits, and an allowance of 2^-8 of that for the carry that comes in.
    const LOOSE: [Bound; N] = [Bound { min: 0, max: 257 << (WIDTH - 8) }; N];
    /// About 9·2^58 a limb, which is above any tight one.
    const DIFFERENCE_OFFSET: [i64; N] = Self::GRID.full_multiple(&P::P, 9 << (58 - WIDTH));
    const HALF_IS_TIGHT: bool = true;
    const EXPORT_SLACK: usize = if Self::FOLDS_SLACK { 0 } else { N * WIDTH - P::BITS };
    const SUITS_PRIME: () = Self::assert_suits_prime();

    #[inline(always)]
    fn export(loose: &[W; N]) -> [W; N] {
        let mut limbs = *loose;
        if const { Self::FOLDS_SLACK } {
            let slack = limbs[N - 1].shr(Self::TOP_BITS);
            limbs[N - 1] = limbs[N - 1].low_bits(Self::TOP_BITS);
            unroll!(t in MAX_TERMS => if let Some(term) = Self::EXCESS[t] { term.add_whole(&mut limbs, slack) });
        }
        limbs
    }

    /// The largest sum adds three terms and subtracts three: 3·2^61 + 3·9·2^58 < 2^64. So a carry is below
    /// 2^(64 − `WIDTH`).
    #[inline(always)]
    fn loosen(mut sum: [W; N]) -> [W; N] {
        // Folding the top carry last has the lower latency. But a term that subtracts needs a large
        // limb to subtract from, and P-384's 2^32 times a carry would not fit the allowance.
        if const { Fold::<P, M, N, WIDTH>::SUBTRACTS } {
            sum = array!(i => sum[i] + sum[i].cpu().splat(Self::HEADROOM[i] as u64));
            let top_carry = sum[N - 1].shr(WIDTH);
            Fold::<P, M, N, WIDTH>::carry(&mut sum, top_carry);
            return Self::carry_in_parallel(&sum);
        }
        let mut limbs = Self::carry_in_parallel(&sum);
        Fold::<P, M, N, WIDTH>::carry(&mut limbs, sum[N - 1].shr(WIDTH));
        limbs
    }

    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        *loose
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        if const { Fold::<P, M, N, WIDTH>::CHAINS } {
            return chained::product::<P, M, N, WIDTH, SQUARE>(a, b);
        }
        let lifts = &const { Fold::<P, M, N, WIDTH>::LIFTS };
        Fold::<P, M, N, WIDTH>::columns(columns::<M, N, WIDTH, SQUARE>(a, b, lifts))
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        let (cpu, factor) = (factor.cpu(), M::factor(factor));
        let (mut limbs, mut high) = (*addend, cpu.splat(0));
        let weight = const { split::<M>(WIDTH) - WIDTH };
        unroll!(i in N => {
            let lift = Fold::<P, M, N, WIDTH>::LOWER_LIFT[i];
            let start = lift.wrapping_sub(bias::<M>(WIDTH, 1, usize::from(i > 0)));
            let sum = M::limb(addend[i]) + cpu.splat(start as u64) + high.shl(weight);
            [limbs[i], high] = M::mul_add::<WIDTH>([sum, cpu.splat(0)], a[i], factor);
        });
        let top = high - cpu.splat(bias::<M>(WIDTH, 0, 1) as u64);
        Fold::<P, M, N, WIDTH>::carry(&mut limbs, top.shl(weight));
        limbs
    }
}

impl<P: Prime, M: HiLoMultiplier, const N: usize, const WIDTH: usize> SolinasHiLo<P, M, N, WIDTH> {
    /// A multiple of p of about 2^`WIDTH` a limb, from which a folded carry can be subtracted.
    const HEADROOM: [i64; N] = Self::GRID.full_multiple(&P::P, 1);

    const TOP_BITS: usize = P::BITS - (N - 1) * WIDTH;
    const EXCESS: [Option<Term>; MAX_TERMS] = terms(&P::EXCESS, WIDTH);
    /// Whether `export` folds the bits past the prime's, which saves each lane as many subtractions.
    const FOLDS_SLACK: bool = N * WIDTH > P::BITS && !Fold::<P, M, N, WIDTH>::SUBTRACTS;

    /// Moves what each limb but the top one has beyond its width to the next.
    #[inline(always)]
    fn carry_in_parallel(sum: &[M::Word; N]) -> [M::Word; N] {
        array!(i => {
            if i == 0 { sum[i].low_bits(WIDTH) } else { sum[i].low_bits(WIDTH) + sum[i - 1].shr(WIDTH) }
        })
    }

    pub const fn assert_suits_prime() {
        assert!(WIDTH <= 51, "with its carry, a limb does not fit 52 bits");
        assert!(N * WIDTH >= P::BITS, "the limbs are shorter than p");
    }
}
