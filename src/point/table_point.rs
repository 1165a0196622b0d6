//! What a comb or a window asks of a point, and what the formulas share.

use crate::arch::{Mask, Quad};
use crate::field::{FieldElement, Lanes};

/// A point that sums entries of a table of precomputed multiples.
pub trait TablePoint<F: FieldElement>: Lanes<Word = F::Word> {
    /// A point in the form that is cheapest to add.
    type Entry;
    /// The words that a table stores for each entry.
    const WORDS: usize;

    /// Reads an entry from a table's words, and negates it where `negate` is set.
    fn entry(cpu: F::Cpu, words: &[F::Word], negate: Mask<F::Word>) -> Self::Entry;
    fn from_entry(entry: &Self::Entry) -> Self;

    /// On a Weierstrass curve, neither sum may be of equal or opposite points.
    fn add_entry(&self, entry: &Self::Entry) -> Self;
    /// In each lane, the sum with the lane `distance` away, which is one or two.
    fn add_lanes(&self, distance: usize) -> Self
    where
        F::Word: Quad;
    /// `self`·2^`count`.
    fn double(&self, count: usize) -> Self;

    /// Given the `sum` of `self` and a point that may equal it, the true sum.
    #[inline(always)]
    fn mend_sum(&self, sum: Self) -> Self {
        sum
    }
}

/// `value`, with the lanes that are `distance` apart swapped.
#[inline(always)]
pub fn partner<T: Lanes<Word: Quad>>(value: &T, distance: usize) -> T {
    value.shuffle([distance, 1 ^ distance, 2 ^ distance, 3 ^ distance])
}

/// Implements [`Lanes`] for a struct of field elements.
macro_rules! lanes_by_coordinate {
    ($name:ident<F $(, $curve:ident: $bound:ident)?> { $($coordinate:ident),+ } $($marker:ident)?) => {
        impl<F: FieldElement $(, $curve: $bound)?> Lanes for $name<F $(, $curve)?> {
            type Word = F::Word;

            #[inline(always)]
            fn zip(&self, other: &Self, combine: impl Fn(F::Word, F::Word) -> F::Word) -> Self {
                Self {
                    $($coordinate: self.$coordinate.zip(&other.$coordinate, crate::arch::unroll::inlined!(|a, b| combine(a, b))),)+
                    $($marker: self.$marker,)?
                }
            }

            #[inline(always)]
            fn select(mask: Mask<F::Word>, if_set: &Self, if_clear: &Self) -> Self {
                Self {
                    $($coordinate: Lanes::select(mask, &if_set.$coordinate, &if_clear.$coordinate),)+
                    $($marker: if_set.$marker,)?
                }
            }
        }
    };
}

pub(crate) use lanes_by_coordinate;
