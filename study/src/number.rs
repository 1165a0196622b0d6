//! Modular arithmetic as a textbook writes it, for formulas that also run on big integers.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, Mask};
use ladderdh::__internals::field::{FieldElement, Loose};

/// An integer modulo a prime. Unlike a `FieldElement` it may live on the heap.
pub trait Number: Clone {
    /// `value` in the same field as `self`.
    fn constant(&self, value: &Uint) -> Self;
    fn value(&self) -> Uint;

    fn add(&self, other: &Self) -> Self;
    fn sub(&self, other: &Self) -> Self;
    fn mul(&self, other: &Self) -> Self;
    fn square(&self) -> Self;
    /// The inverse, or zero.
    fn invert(&self) -> Self;

    /// Swaps the two if `bit` is one.
    fn swap_if(bit: u64, a: &mut Self, b: &mut Self) {
        if bit == 1 {
            std::mem::swap(a, b);
        }
    }

    fn div(&self, other: &Self) -> Self {
        self.mul(&other.invert())
    }

    fn twice(&self) -> Self {
        self.add(self)
    }
}

/// A field element, carried after every sum, with the inversion that it is to use.
#[derive(Clone, Copy)]
pub struct Reduced<F> {
    element: F,
    invert: fn(&F) -> F,
}

impl<F: FieldElement> Reduced<F> {
    /// Zero, from which [`Number::constant`] makes other values.
    pub fn zero(cpu: F::Cpu, invert: fn(&F) -> F) -> Self {
        Self { element: F::zero(cpu), invert }
    }

    #[inline(always)]
    fn map(&self, operation: impl Fn(&F) -> F) -> Self {
        Self { element: self.element.cpu().enter(inlined!(|| operation(&self.element))), ..*self }
    }
}

impl<F: FieldElement> Number for Reduced<F> {
    fn constant(&self, value: &Uint) -> Self {
        self.map(inlined!(|a: &F| F::splat(a.cpu(), value)))
    }

    fn value(&self) -> Uint {
        self.element.to_uint()
    }

    fn add(&self, other: &Self) -> Self {
        self.map(inlined!(|a: &F| a.add(&other.element).tight()))
    }

    fn sub(&self, other: &Self) -> Self {
        self.map(inlined!(|a: &F| a.sub(&other.element).tight()))
    }

    fn mul(&self, other: &Self) -> Self {
        self.map(inlined!(|a: &F| a.loose().mul(&other.element.loose())))
    }

    fn square(&self) -> Self {
        self.map(inlined!(|a: &F| a.loose().square()))
    }

    fn invert(&self) -> Self {
        Self { element: (self.invert)(&self.element), ..*self }
    }

    fn swap_if(bit: u64, a: &mut Self, b: &mut Self) {
        let (cpu, a, b) = (a.element.cpu(), &mut a.element, &mut b.element);
        cpu.enter(inlined!(|| {
            let swap = Mask::from_bit(cpu.splat(bit));
            (*a, *b) = (F::select(swap, b, a), F::select(swap, a, b));
        }));
    }
}

/// An affine point.
#[derive(Clone)]
pub struct Point<N> {
    pub x: N,
    pub y: N,
}

impl<N: Number> Point<N> {
    /// The sum of the curve's two points on the line through `self` with this `slope`. `known` is
    /// the sum of their x and of the curve's coefficient of x².
    pub fn along(&self, slope: &N, known: &N) -> Self {
        let x = slope.square().sub(known);
        Self { y: slope.mul(&self.x.sub(&x)).sub(&self.y), x }
    }
}
