//! The signed comb (Hamburg, "Fast and compact elliptic-curve cryptography"), in four strands.
//!
//! An odd k below 2^N is the sum of N terms ±2^i, whose signs are the bits of (k + 2^N)/2. Term i lies
//! in *strand* i mod 4 and in *row* ⌊i/4⌋, so k = S₀ + 2S₁ + 4S₂ + 8S₃, with each S a sum of ±16^row.
//! A *block* of the table holds every such sum over a few rows, its *teeth*, in which the top tooth is
//! positive. All four strands read the same block. No sum is empty, so none is the point at infinity.
//!
//! # Which sums are exceptional
//!
//! Every addition joins two disjoint sets of terms, perhaps both divided by a power of two. On a curve
//! of prime order n it fails if their sum or their difference, D, is a multiple of n. D is 2^i times an
//! odd number, for the lowest term i among them, so it is not zero. Within one strand D is less
//! than 16/15 of the top row's weight, and so below n, whatever the order of the sums. Routines that
//! mix strands go from the top block down. All bring the lowest term and the highest together in their
//! last addition. There the sum is k, so only equal points can meet, which
//! `TablePoint::fix_doubling_case` handles. No earlier D is a multiple of n:
//!
//! - If n has N bits, an odd number that spans fewer terms is below n.
//! - P-521's has N − 3, so n = 2u − δ for the top row's weight u and a small δ. Without the top row,
//!   D < u. With it and up to three strands, D is within 7u/15 of an odd multiple of u. With all four,
//!   D is even, and its top row is u or 3u as k < n. To be 2n, the other terms would have to come
//!   within 2δ of u, and one that outweighs that is still missing.

use crate::arch::unroll::{array, unroll};
use crate::arch::{Cpu, Mask, TableColumn, Word};
use crate::uint::Uint;

pub const STRANDS: usize = 4;
/// A block of six has two columns to a word.
const MOST_TEETH: usize = 6;

/// The shape of a table. If the rows do not fill its blocks, the lowest teeth have no weight.
///
/// A block is a column for each word of its first sixteen entries, and then the same for the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comb {
    pub teeth: usize,
    pub rows: usize,
}

/// In each lane, an entry of a table and its sign.
pub struct Digit<W> {
    pub index: W,
    pub negative: Mask<W>,
}

impl Comb {
    /// For odd scalars of up to `bits` bits.
    pub const fn new(teeth: usize, bits: usize) -> Self {
        let rows = bits.div_ceil(STRANDS);
        assert!(
            teeth <= MOST_TEETH && teeth < rows,
            "a comb has two blocks or more, of up to six teeth"
        );
        Self { teeth, rows }
    }

    #[inline(always)]
    pub const fn blocks(self) -> usize {
        self.rows.div_ceil(self.teeth)
    }

    /// The teeth of the first block that have no row.
    #[inline(always)]
    pub const fn idle_teeth(self) -> usize {
        self.blocks() * self.teeth - self.rows
    }

    /// Those of one block. Bit t of an index is set where tooth t is positive.
    #[inline(always)]
    pub const fn entries(self) -> usize {
        1 << (self.teeth - 1)
    }

    #[inline(always)]
    pub const fn columns_per_word(self) -> usize {
        self.entries().div_ceil(TableColumn::ENTRIES)
    }

    /// Lays out a table, given the `words` that each entry of each block starts with.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn table<'a>(
        self,
        entry_words: usize,
        words: impl Fn(usize, usize) -> &'a [u64],
    ) -> alloc::boxed::Box<[TableColumn]> {
        let columns_per_block = self.columns_per_word() * entry_words;
        let mut table = alloc::vec![TableColumn::default(); self.blocks() * columns_per_block];
        for block in 0..self.blocks() {
            for entry in 0..self.entries() {
                let first = block * columns_per_block + entry / TableColumn::ENTRIES * entry_words;
                for (column, &word) in
                    table[first..first + entry_words].iter_mut().zip(words(block, entry))
                {
                    column.set(entry % TableColumn::ENTRIES, word);
                }
            }
        }
        table.into()
    }

    /// The signs of the odd `scalar`'s terms, from bit 1 up and after those of the idle teeth.
    #[inline(always)]
    pub fn signs(self, scalar: &Uint) -> Uint {
        let (mut signs, top, idle) = (*scalar, STRANDS * self.rows, STRANDS * self.idle_teeth());
        signs.0[top / 64] |= 1 << (top % 64);
        Uint(array!(i => if i == 0 { signs.0[0] << idle } else { signs.bits(64 * i - idle, 64) }))
    }

    /// Where the signs of a block's first strand start, and how many the block has.
    #[inline(always)]
    pub const fn span(self, block: usize) -> (usize, usize) {
        (STRANDS * self.teeth * block + 1, STRANDS * self.teeth)
    }

    /// The digit whose teeth are every fourth bit of `signs`.
    #[inline(always)]
    pub fn digit<W: Word>(self, signs: W) -> Digit<W> {
        let cpu = signs.cpu();
        let negative = Mask::from_bit(signs.shr(STRANDS * (self.teeth - 1)) ^ cpu.splat(1));
        let (teeth, mut index) = (signs ^ negative.word(), cpu.splat(0));
        unroll!(tooth in MOST_TEETH => if tooth + 1 < self.teeth {
            index = index | (teeth.shr((STRANDS - 1) * tooth) & cpu.splat(1 << tooth));
        });
        Digit { index, negative }
    }

    /// Fails unless the argument above holds for a curve of this prime `order`.
    pub const fn assert_sums_are_regular(self, order: &Uint) {
        let (terms, bits) = (STRANDS * self.rows, order.bit_length());
        if terms != bits {
            let shortfall = Uint::pow2(bits).minus(order);
            assert!(
                terms == bits + 3 && shortfall.bit_length() + STRANDS * self.teeth + 5 <= terms,
                "the order must have four bits for each row, or be just below twice the top row"
            );
        }
    }
}
