//! A field that counts its operations.

use ladderdh::__internals::Uint;
use ladderdh::__internals::field::{Carried, FieldElement, Fields, Lanes, Loose, invert};

use super::{Event, record};

/// Wraps a `FieldElement`, or its loose form.
#[derive(Clone, Copy)]
pub struct Tallied<T>(T);

fn tally<T>(event: Event, result: T) -> Tallied<T> {
    record(event, 1);
    Tallied(result)
}

/// An inversion that counts as one event, and not as its steps.
pub fn tallied_inverse<F: FieldElement<Prime: Fields>>(element: &Tallied<F>) -> Tallied<F> {
    tally(Event::Invert, invert(&element.0))
}

impl<T: Lanes> Lanes for Tallied<T> {
    type Word = T::Word;

    fn zip(&self, other: &Self, combine: impl Fn(T::Word, T::Word) -> T::Word) -> Self {
        Self(self.0.zip(&other.0, combine))
    }
}

impl<F: FieldElement> FieldElement for Tallied<F> {
    type Prime = F::Prime;
    type Cpu = F::Cpu;
    type Loose = Tallied<F::Loose>;
    type Summand = Carried<Self>;
    type Inlined = Self;

    fn cpu(&self) -> F::Cpu {
        self.0.cpu()
    }

    fn from_words(cpu: F::Cpu, words: &[F::Word]) -> Self {
        Self(F::from_words(cpu, words))
    }

    fn from_table(cpu: F::Cpu, words: &[F::Word]) -> Self {
        Self(F::from_table(cpu, words))
    }

    fn store(&self, values: &mut [Uint]) {
        self.0.store(values);
    }

    fn add(&self, other: &Self) -> Self::Loose {
        tally(Event::Add, self.0.add(&other.0))
    }

    fn sub(&self, other: &Self) -> Self::Loose {
        tally(Event::Sub, self.0.sub(&other.0))
    }

    fn loose(&self) -> Self::Loose {
        Tallied(self.0.loose())
    }

    /// It costs about an addition.
    fn half(&self) -> Self {
        tally(Event::Add, self.0.half())
    }
}

impl<L: Loose> Loose for Tallied<L> {
    type Element = Tallied<L::Element>;

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self::Element {
        tally(Event::Mul, self.0.mul(&other.0))
    }

    #[inline(never)]
    fn square(&self) -> Self::Element {
        tally(Event::Square, self.0.square())
    }

    fn mul_small_add(&self, factor: L::Word, addend: &Self) -> Self::Element {
        tally(Event::MulSmall, self.0.mul_small_add(factor, &addend.0))
    }

    fn tight(&self) -> Self::Element {
        tally(Event::Reduce, self.0.tight())
    }
}
