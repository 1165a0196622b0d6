//! What a comb or a window asks of a point.

use crate::arch::unroll::Downwards;
use crate::arch::{Mask, Quad};
use crate::field::FieldElement;

/// A point that sums entries of a table of precomputed multiples.
pub trait TablePoint<F: FieldElement>: Copy {
    /// A point in the form that is cheapest to add.
    type Entry;
    /// The words that a table stores for each entry.
    const WORDS: usize;

    /// Reads an entry from a table's words, and negates it where `negate` is set.
    fn entry(cpu: F::Cpu, words: &[F::Word], negate: Mask<F::Word>) -> Self::Entry;
    fn from_entry(entry: &Self::Entry) -> Self;

    /// x, y, z, and t if the point has one.
    fn coordinates(&self) -> [F; 4];
    fn from_coordinates(coordinates: [F; 4]) -> Self;

    /// What a table holds for this point.
    fn entry_coordinates(&self, z_inverse: &F) -> impl AsRef<[F]>;

    /// On a Weierstrass curve, the points may be neither equal nor opposite.
    fn add_entry(&mut self, entry: &Self::Entry);
    /// The sum of the `entry` of each of a comb's `blocks`, within one strand. It takes them from the top down.
    #[inline(always)]
    fn sum_blocks(_: F::Cpu, blocks: usize, entry: impl Fn(usize) -> Self::Entry) -> Self {
        let mut sum = Self::from_entry(&entry(blocks - 1));
        for block in Downwards(0..blocks - 1) {
            sum.add_entry(&entry(block));
        }
        sum
    }

    /// In the first lane, the sum of 2^j times the point in each lane j.
    fn join_lanes(&self) -> Self
    where
        F::Word: Quad;
    /// `self`·2^`count`.
    fn double(&self, count: usize) -> Self;

    /// A chord through equal points has z = 0. Where `sum`, of `self` and some point, is such a one, this
    /// gives twice `self` instead.
    #[inline(always)]
    fn fix_doubling_case(&self, sum: Self) -> Self {
        sum
    }

    /// [`add_entry`](Self::add_entry), which also allows equal points if `is_last`: only the last addition
    /// of a comb or a window can meet them.
    #[inline(always)]
    fn add_entry_or_last(&mut self, entry: &Self::Entry, is_last: bool) {
        if !is_last {
            return self.add_entry(entry);
        }
        let mut sum = *self;
        sum.add_entry(entry);
        *self = self.fix_doubling_case(sum);
    }
}

/// Implements `Lanes` for a struct of field elements.
macro_rules! lanes_by_coordinate {
    ($name:ident<F $(, $curve:ident)?> { $($coordinate:ident),+ $(; $marker:ident)? }) => {
        impl<F: FieldElement $(, $curve: Copy)?> Lanes for $name<F $(, $curve)?> {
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
