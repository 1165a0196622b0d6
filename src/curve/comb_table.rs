//! The layout of a comb's table.
//!
//! Row r holds the odd multiples of 2^(w·r·passes)·P. A pass adds one entry of each row, and w
//! doublings separate the passes, so more passes trade time for a smaller table.

use super::digits::Digits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CombTable {
    pub digits: Digits,
    pub passes: usize,
    /// Those of the base point: rows of entries of coordinates of words.
    pub entries: &'static [u64],
}

impl CombTable {
    #[inline(always)]
    pub const fn rows(&self) -> usize {
        self.digits.count.div_ceil(self.passes)
    }

    #[inline(always)]
    pub const fn rows_per_lane(&self) -> usize {
        self.rows().div_ceil(4)
    }

    /// One row of `entries`, which may be those of any point.
    #[inline(always)]
    pub fn row<'a>(&self, entries: &'a [u64], row: usize, entry_words: usize) -> &'a [u64] {
        let length = self.digits.magnitudes() * entry_words;
        &entries[row * length..(row + 1) * length]
    }

    /// The rows that have a digit in `pass`: the last row may run out.
    #[inline(always)]
    pub const fn rows_in(&self, pass: usize) -> usize {
        self.rows() - ((self.rows() - 1) * self.passes + pass >= self.digits.count) as usize
    }
}
