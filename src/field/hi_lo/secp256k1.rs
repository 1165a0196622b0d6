//! The radix 2^52 for a prime 2^k − c whose c is too long to fold by shifts: it is multiplied.
//!
//! A limb fills the multiplier, so a factor has to be carried exactly, one limb after another.

use core::marker::PhantomData;

use super::multiplier::{HiLoMultiplier, bias};
use super::product::columns;
use crate::arch::unroll::{array, inlined, unroll};
use crate::arch::{Cpu, Word};
use crate::field::limbs::bound::const_for;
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
    type Factor = M;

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
    const SUITS_PRIME: () = Self::assert_suits_prime();

    /// A sum is below 2^63, so the bits above the prime's are below 2^15, and times c below 2^52.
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

    /// This need not be exact, so the carries run in parallel.
    #[inline(always)]
    fn tighten_sum(sum: [W; N]) -> [W; N] {
        array!(i => match i {
            0 => M::add_small_product(sum[0].low_bits(WIDTH), sum[N - 1].shr(WIDTH), Self::WRAP),
            _ => sum[i].low_bits(WIDTH) + sum[i - 1].shr(WIDTH),
        })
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

    pub const fn assert_suits_prime() {
        assert!(P::EXCESS.bit_length() + WIDTH - Self::TOP_BITS <= WIDTH, "c does not fit a limb");
        assert!((Self::C >> 32).is_power_of_two(), "c must have one bit above its lowest 32");
    }
}
