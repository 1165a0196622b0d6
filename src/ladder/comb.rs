//! Multiplication of a fixed base by a table of signed windows (Langley, "Faster curve25519 with
//! precomputation"; Bernstein, Duif, Lange, Schwabe and Yang, "High-speed high-security signatures").
//!
//! Row r holds the odd multiples of 2^(w·r·passes)·P. A pass adds one entry of each row, and w
//! doublings separate the passes, so more passes trade time for a smaller table. A lookup reads its
//! whole row.

use super::{Digits, Keys};
use crate::arch::{Cpu, Mask, Quad, Word};
use crate::field::{FieldElement, Prime};
use crate::point::TablePoint;
use crate::uint::{MAX_WORDS, Uint};
use crate::unroll::{array, inlined, unroll};

const MAX_ENTRY_WORDS: usize = 3 * MAX_WORDS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Table {
    pub digits: Digits,
    pub passes: usize,
    /// Rows of entries of coordinates of words.
    pub entries: &'static [u64],
}

impl Table {
    pub const fn rows(&self) -> usize {
        self.digits.count.div_ceil(self.passes)
    }

    #[inline(always)]
    fn row(&self, row: usize, entry_words: usize) -> &'static [u64] {
        let length = self.digits.magnitudes() * entry_words;
        &self.entries[row * length..][..length]
    }

    /// The rows that have a digit in `pass`: the last row may run out.
    #[inline(always)]
    fn rows_in(&self, pass: usize) -> usize {
        (self.digits.count - pass).div_ceil(self.passes)
    }
}

/// One key per lane, for odd scalars.
#[inline(always)]
pub fn comb<F: FieldElement, P: TablePoint<F>>(cpu: F::Cpu, table: &Table, keys: &Keys) -> P {
    let length = P::COORDINATES * F::Prime::WORDS;
    let lookup = inlined!(|row: usize, pass: usize| {
        let digit = keys.digit(cpu, table.digits, row * table.passes + pass);
        let words = scan_shared_row(table.row(row, length), length, digit.index);
        P::entry(cpu, &words[..length], digit.negative)
    });

    // Downwards, so that the lowest digit comes last.
    let first_pass = table.passes - 1;
    let mut sum = P::from_entry(&lookup(table.rows_in(first_pass) - 1, first_pass));
    for pass in (0..table.passes).rev() {
        if pass != first_pass {
            sum = sum.double(table.digits.width);
        }
        for row in (0..table.rows_in(pass) - usize::from(pass == first_pass)).rev() {
            let next = sum.add_entry(&lookup(row, pass));
            sum = if (row, pass) == (0, 0) { sum.mend_sum(next) } else { next };
        }
    }
    sum
}

/// One odd scalar on four lanes. Each sums a quarter of the rows, and the result is in all of them.
#[inline(always)]
pub fn packed_comb<F, P>(cpu: F::Cpu, table: &Table, scalar: &Uint) -> P
where
    F: FieldElement<Word: Quad>,
    P: TablePoint<F>,
{
    let (length, share) = (P::COORDINATES * F::Prime::WORDS, table.rows().div_ceil(4));
    let lookup = inlined!(|step: usize, pass: usize| {
        // A lane that has run out of rows looks up the last again, and drops the sum.
        let row = |lane: usize| (lane * share + step).min(table.rows_in(pass) - 1);
        let bits = cpu.word(|lane| table.digits.bits(scalar, row(lane) * table.passes + pass));
        let digit = table.digits.digit(bits);
        let words =
            scan_own_rows(array!(lane => table.row(row(lane), length)), length, digit.index);
        P::entry(cpu, &words[..length], digit.negative)
    });

    let first_pass = table.passes - 1;
    debug_assert!(3 * share < table.rows_in(first_pass), "every lane needs a first row");
    let mut sum = P::from_entry(&lookup(0, first_pass));
    for pass in (0..table.passes).rev() {
        if pass != first_pass {
            sum = sum.double(table.digits.width);
        }
        for step in usize::from(pass == first_pass)..share {
            let next = sum.add_entry(&lookup(step, pass));
            sum = if 3 * share + step < table.rows_in(pass) {
                next
            } else {
                sum.merge(&next, [true, true, true, false])
            };
        }
    }
    // The lowest digit is in the first lane and the highest in the last, so they meet last.
    let halves = sum.add(&sum.shuffle([1, 0, 3, 2]));
    halves.mend_sum(halves.add(&halves.shuffle([2, 3, 0, 1])))
}

/// Each lane's entry of one row, by broadcasting every word of it.
#[inline(always)]
fn scan_shared_row<W: Word>(row: &[u64], length: usize, index: W) -> [W; MAX_ENTRY_WORDS] {
    let cpu = index.cpu();
    let (mut found, mut position) = ([cpu.splat(0); MAX_ENTRY_WORDS], cpu.splat(0));
    for entry in row.chunks_exact(length) {
        let wanted = Mask::equal(index, position).word();
        unroll!(i in MAX_ENTRY_WORDS => if i < length {
            found[i] = found[i] | (cpu.splat(entry[i]) & wanted);
        });
        position = (position + cpu.splat(1)).opaque();
    }
    found
}

/// Each lane's entry of a row of its own: four words at a time, then transposed.
#[inline(always)]
fn scan_own_rows<W: Quad>(rows: [&[u64]; 4], length: usize, indices: W) -> [W; MAX_ENTRY_WORDS] {
    const MAX_QUADS: usize = MAX_ENTRY_WORDS.div_ceil(4);
    let cpu = indices.cpu();
    // The last four words may overlap those before.
    let start = |quad: usize| (4 * quad).min(length - 4);

    let found: [[W; MAX_QUADS]; 4] = array!(lane => {
        let index = indices.shuffle([lane; 4]);
        let (mut found, mut position) = ([cpu.splat(0); MAX_QUADS], cpu.splat(0));
        for entry in rows[lane].chunks_exact(length) {
            let wanted = Mask::equal(index, position).word();
            unroll!(quad in MAX_QUADS => if 4 * quad < length {
                found[quad] = found[quad] | (cpu.word(|i| entry[start(quad) + i]) & wanted);
            });
            position = (position + cpu.splat(1)).opaque();
        }
        found
    });
    array!(i => cpu.word(inlined!(|lane: usize| found[lane][i / 4].lane((i - start(i / 4)) % 4))))
}
