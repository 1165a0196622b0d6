//! AVX-512 IFMA, which has an instruction for each half.

use core::marker::PhantomData;

use super::multiplier::HiLoMultiplier;
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Word52};
use crate::field::limbs::FactorForm;

#[derive(Clone, Copy)]
pub struct ByIntegers<W>(PhantomData<W>);

impl<W> FactorForm<W> for ByIntegers<W> {}

impl<W: Word52> HiLoMultiplier for ByIntegers<W> {
    type Word = W;

    const ROUNDS: bool = false;

    #[inline(always)]
    fn factor_difference(a: W, b: W) -> W {
        a - b
    }

    #[inline(always)]
    fn mul_add<const WIDTH: usize>([low, high]: [W; 2], a: W, b: W) -> [W; 2] {
        a.cpu().leaf(inlined!(|| [low.mul_add_low(a, b), high.mul_add_high(a, b)]))
    }

    #[inline(always)]
    fn mul_add_two<const WIDTH: usize>(sums: [W; 2], [a, b]: [W; 2], [c, d]: [W; 2]) -> [W; 2] {
        Self::mul_add::<WIDTH>(Self::mul_add::<WIDTH>(sums, a, b), c, d)
    }

    #[inline(always)]
    fn add_small_product(sum: W, a: W, constant: u64) -> W {
        sum.mul_add_low(a, a.cpu().splat(constant))
    }
}
