//! Finds each prime's `Portable` field, with a symbolic multiplier in place of the 64-bit one.

use ladderdh::__internals::field::limbs::{Element, Radix};
use ladderdh::__internals::field::saturated::Saturated;
use ladderdh::__internals::field::widening::*;

use super::field::{Field, Unsaturated};
use super::word::SymbolicUnsigned64;

pub trait Portable {
    /// `None` in radix 2^64, which is for the `machine` part.
    fn field() -> Option<Field>;
}

impl<R, C, const N: usize> Portable for Saturated<R, C, N> {
    fn field() -> Option<Field> {
        None
    }
}

impl<R: Radix<N> + Swap<Swapped: Radix<N>>, const N: usize> Portable for Element<R, N>
where
    Element<R::Swapped, N>: Unsaturated,
{
    fn field() -> Option<Field> {
        Some(<Element<R::Swapped, N> as Unsaturated>::field())
    }
}

/// The same type around the other multiplier. A new kind of product fails to build until it is here.
pub trait Swap {
    type Swapped;
}

impl Swap for Unsigned64 {
    type Swapped = SymbolicUnsigned64;
}

impl<P, X: Swap, const N: usize, const BITS: usize> Swap for SolinasWidening<P, X, N, BITS> {
    type Swapped = SolinasWidening<P, X::Swapped, N, BITS>;
}

impl<M: Swap, const C: u64> Swap for Wrapped<M, C> {
    type Swapped = Wrapped<M::Swapped, C>;
}

impl<X: Swap, const H: usize> Swap for GoldenKaratsuba<X, H> {
    type Swapped = GoldenKaratsuba<X::Swapped, H>;
}

impl<M: Swap, const N: usize> Swap for Schoolbook<M, N> {
    type Swapped = Schoolbook<M::Swapped, N>;
}
