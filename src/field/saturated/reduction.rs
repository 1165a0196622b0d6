//! The two parts of a field in radix 2^64: its prime's form, and a token's products for it.

use super::integer::{self, CarryFlag};
use crate::arch::Portable;
use crate::field::prime::Prime;
use crate::uint::Uint;

/// Everything about a field of `N` limbs that depends on the form of its prime.
///
/// Arguments and results are tight, unless they are said to be loose.
pub trait Reduction<const N: usize>: Copy + 'static {
    type Prime: Prime;
    const P: [u64; N] = Self::Prime::P.words();

    /// The limbs stand for x·2^`SCALE_BITS`.
    const SCALE_BITS: usize = 0;
    /// A `FieldElement` is below this, which is at most 2p.
    const TIGHT_LIMIT: Uint;
    /// A `Loose` is below this.
    const LOOSE_LIMIT: Uint;
    /// Fails to compile unless each operation takes any limbs below its limit to limbs below the next.
    const CYCLE_CLOSES: ();

    /// The loose sum.
    fn add(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N];
    /// The loose difference.
    fn sub(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    /// `a − 2b`.
    #[inline(always)]
    fn sub_twice(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        // Where `b` is ready before `a`, as in the formulas, this order has the lower latency.
        let twice = Self::tight(cpu, &Self::add(cpu, b, b));
        Self::tight(cpu, &Self::sub(cpu, a, &twice))
    }

    /// Tightens a loose `a`.
    #[inline(always)]
    fn tight(_: impl CarryFlag, a: &[u64; N]) -> [u64; N] {
        *a
    }

    /// `a·factor + addend`, for loose `a` and `addend` and a `factor` below 2^17.
    fn mul_small_add(
        cpu: impl Kernels<Self, N>,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> [u64; N];

    /// Reduces the low and high halves of a product of loose factors, in safe Rust.
    fn reduce(cpu: impl CarryFlag, product: [[u64; N]; 2]) -> [u64; N];

    /// The limbs that stand for an `integer` below 2^`BITS`.
    #[inline(always)]
    fn encode(_: impl Kernels<Self, N>, integer: &[u64; N]) -> [u64; N] {
        *integer
    }

    /// The integer below p that `a` stands for.
    #[inline(always)]
    fn decode(cpu: impl Kernels<Self, N>, a: &[u64; N]) -> [u64; N] {
        cpu.sub_mod(a, &Self::P, &Self::P)
    }
}

/// A token that multiplies loose limbs in the field `R`, and returns tight ones.
pub trait Kernels<R: Reduction<N>, const N: usize>: CarryFlag {
    /// Whether this build has them.
    const EXIST: bool = true;

    fn mul(self, a: &[u64; N], b: &[u64; N]) -> [u64; N];
    fn square(self, a: &[u64; N]) -> [u64; N];

    #[inline(always)]
    fn mul_small_add(self, a: &[u64; N], factor: u64, addend: &[u64; N]) -> [u64; N] {
        R::mul_small_add(self, a, factor, addend)
    }
}

impl<R: Reduction<N>, const N: usize> Kernels<R, N> for Portable {
    #[inline(never)]
    fn mul(self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        R::reduce(self, integer::product(self, a, b))
    }

    #[inline(never)]
    fn square(self, a: &[u64; N]) -> [u64; N] {
        R::reduce(self, integer::square(a))
    }
}
