//! The radix 2^52 for a prime 2^k − c whose c is too long to fold by shifts: it is multiplied.
//!
//! A limb fills the multiplier, so a factor has to be carried exactly, one limb after another.

use core::marker::PhantomData;

use super::multiplier::{HiLoMultiplier, bias, half_bounds, small_product_bound};
use super::product::{column_bounds, columns};
use crate::arch::unroll::{array, inlined, unroll};
use crate::arch::{Cpu, Word};
use crate::field::limbs::bound::{assert_within, bounds, const_for};
use crate::field::limbs::radix::{can_export, halved, triples};
use crate::field::limbs::{Bound, Grid, Radix};
use crate::field::prime::Prime;

const WIDTH: usize = 52;

#[derive(Clone, Copy)]
pub struct Secp256k1HiLo<P, M, const N: usize>(PhantomData<(P, M)>);

impl<P: Prime, W: Word, M: HiLoMultiplier<Word = W>, const N: usize> Radix<N>
    for Secp256k1HiLo<P, M, N>
{
    type Prime = P;
    type Limb = W;

    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    /// A lift of 2^54, and the 2N + 1 halves of a product and its fold.
    const TIGHT: [Bound; N] = [Bound::bits(57); N];
    /// The top limb has the prime's bits, and a carry.
    const LOOSE: [Bound; N] = {
        let mut bounds = [Bound::bits(WIDTH); N];
        bounds[N - 1].max = (1 << Self::TOP_BITS) + (1 << 8);
        bounds
    };
    const DIFFERENCE_OFFSET: [i64; N] = Self::GRID.full_multiple(&P::P, 33);
    const HALF_IS_TIGHT: bool = true;
    const CYCLE_CLOSES: () = Self::assert_cycle_closes();
    const PRODUCT_LENGTH: usize = N * N * if M::ROUNDS { 9 } else { 4 };

    #[inline(always)]
    fn loosen(mut sum: [W; N]) -> [W; N] {
        sum[0] = M::add_small_product(sum[0], sum[N - 1].shr(Self::TOP_BITS), Self::C);
        sum[N - 1] = sum[N - 1].low_bits(Self::TOP_BITS);
        unroll!(i in N => if i < N - 1 {
            (sum[i], sum[i + 1]) = (sum[i].low_bits(WIDTH), sum[i + 1] + sum[i].shr(WIDTH));
        });
        sum
    }

    #[inline(always)]
    fn tighten(loose: &[W; N]) -> [W; N] {
        *loose
    }

    /// This need not be exact, so the carries do not wait for each other.
    #[inline(always)]
    fn tighten_sum(sum: [W; N]) -> [W; N] {
        array!(i => match i {
            0 => M::add_small_product(sum[0].low_bits(WIDTH), sum[N - 1].shr(WIDTH), Self::WRAP),
            _ => sum[i].low_bits(WIDTH) + sum[i - 1].shr(WIDTH),
        })
    }

    #[inline(always)]
    fn factor(limb: W) -> W {
        M::factor(limb)
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        M::limb(factor)
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[W; N], b: &[W; N]) -> [W; N] {
        let cpu = a[0].cpu();
        let [mut lower, mut upper] = columns::<M, N, WIDTH, SQUARE>(a, b, &const { Self::STARTS });
        let wrap =
            cpu.splat(const { if M::ROUNDS { (Self::WRAP as f64).to_bits() } else { Self::WRAP } });
        let fold = inlined!(|sums, limb| M::mul_add::<WIDTH>(sums, M::factor(limb), wrap));
        // The top column is one high half, and what it folds to reaches the upper ones again.
        [lower[N - 1], upper[0]] = fold([lower[N - 1], upper[0]], upper[N - 1]);
        unroll!(k in N => if k < N - 1 {
            let next = M::add_small_product(lower[k + 1], upper[k].shr(WIDTH), Self::WRAP);
            [lower[k], lower[k + 1]] = fold([lower[k], next], upper[k].low_bits(WIDTH));
        });
        lower
    }

    #[inline(always)]
    fn mul_small_add(a: &[W; N], factor: W, addend: &[W; N]) -> [W; N] {
        let (cpu, factor) = (factor.cpu(), M::factor(factor));
        let (mut limbs, mut high) = (*addend, cpu.splat(0));
        unroll!(i in N => {
            let start = Self::LOWER_LIFT[i].wrapping_sub(bias::<M>(WIDTH, 1, usize::from(i > 0)));
            let sum = M::limb(addend[i]) + cpu.splat(start as u64);
            let halves = M::mul_add::<WIDTH>([sum, cpu.splat(0)], a[i], factor);
            [limbs[i], high] = [halves[0] + high, halves[1]];
        });
        let top = high - cpu.splat(bias::<M>(WIDTH, 0, 1) as u64);
        limbs[0] = M::add_small_product(limbs[0], top, Self::WRAP);
        limbs
    }
}

impl<P: Prime, M: HiLoMultiplier, const N: usize> Secp256k1HiLo<P, M, N> {
    const TOP_BITS: usize = P::BITS - (N - 1) * WIDTH;
    const C: u64 = P::EXCESS.0[0];
    /// What a carry out of the top limb is worth.
    const WRAP: u64 = Self::C << (WIDTH - Self::TOP_BITS);

    /// A column has up to N + 1 rounded low halves, each at least −2^51. This many radixes outweigh them.
    const LIFT_FACTOR: i64 = if M::ROUNDS { 4 } else { 0 };
    /// A multiple of p that keeps each limb of a result from being negative.
    const LOWER_LIFT: [i64; N] = Self::GRID.full_multiple(&P::P, Self::LIFT_FACTOR);
    /// The upper columns get as much, and what that folds to is taken off the lower ones beforehand.
    const LIFTS: [[i64; N]; 2] = {
        let mut lifts = [Self::LOWER_LIFT, [0; N]];
        const_for!(k in 0, N - 1 => {
            lifts[1][k] = Self::LIFT_FACTOR << WIDTH;
            lifts[0][k + 1] -= Self::LIFT_FACTOR * Self::WRAP as i64;
        });
        lifts
    };
    /// Those, less the biases of the fold's own products.
    const STARTS: [[i64; N]; 2] = {
        let mut starts = Self::LIFTS;
        let all = starts.as_flattened_mut();
        const_for!(k in 0, N + 1 => {
            all[k] = all[k].wrapping_sub(bias::<M>(WIDTH, (k < N) as usize, (k > 0) as usize));
        });
        starts
    };

    pub const fn assert_cycle_closes() {
        assert!(P::EXCESS.bit_length() + WIDTH - Self::TOP_BITS <= WIDTH, "c does not fit a limb");
        let (tight, loose) = (&Self::TIGHT, &Self::LOOSE);
        let mut sum = triples::<Self, N>();
        assert_within(&sum, &[Bound::bits(62); N], "a sum can be negative or overflow");
        // `tighten_sum` adds at most this to a limb's low bits.
        small_product_bound(Bound::bits(62 - WIDTH), Self::WRAP);
        sum[0] = sum[0].plus(small_product_bound(sum[N - 1].shr(Self::TOP_BITS), Self::C));
        sum[N - 1] = Bound::bits(Self::TOP_BITS);
        const_for!(i in 1, N => sum[i] = sum[i].plus(sum[i - 1].shr(WIDTH)));
        assert!(loose[N - 1].contains(sum[N - 1]), "a sum is not loose");
        assert_within(loose, tight, "a loose limb is not tight");
        assert_within(&halved::<Self, N>(), tight, "a half is not tight");
        assert!(can_export::<Self, N>(loose));

        let [mut lower, mut upper] = column_bounds::<M, N>(WIDTH, loose[0], &Self::LIFTS);
        assert!(Bound::bits(WIDTH).contains(upper[N - 1]), "the top column is no factor");
        let [low, high] = half_bounds::<M>(WIDTH, loose[0], Bound::exactly(Self::WRAP as i64));
        (lower[N - 1], upper[0]) = (lower[N - 1].plus(low), upper[0].plus(high));
        const_for!(k in 0, N - 1 => {
            let next = lower[k + 1].plus(small_product_bound(upper[k].shr(WIDTH), Self::WRAP));
            (lower[k], lower[k + 1]) = (lower[k].plus(low), next.plus(high));
        });
        assert_within(&lower, tight, "a product is not tight");

        let [low, high] = half_bounds::<M>(WIDTH, loose[0], Bound::SMALL);
        let mut scaled =
            bounds!(i in N => loose[i].plus(low).plus(high).offset(Self::LOWER_LIFT[i]));
        let [_, top] = half_bounds::<M>(WIDTH, loose[N - 1], Bound::SMALL);
        scaled[0] = scaled[0].plus(small_product_bound(top, Self::WRAP));
        assert_within(&scaled, tight, "a small multiple is not tight");
    }
}
