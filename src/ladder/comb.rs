//! Multiplication of a fixed base by a [signed comb](crate::curve::Comb).
//!
//! The base is the curve's own or a prepared peer's key. The scalars are given as their
//! [signs](crate::curve::Comb::signs). A lookup reads its whole block of the table.

use super::point_batch::PointBatch;
use crate::arch::unroll::{Downwards, filled, inlined};
use crate::arch::{Cpu, Mask, Quad, TableColumn, Word, opaque};
use crate::curve::{CombCurve, STRANDS};
use crate::field::FieldElement;
use crate::point::TablePoint;
use crate::point::lanes::{ODD, UPPER};

/// X448 and X41417 have 21 words to an entry.
pub(super) const MAX_ENTRY_WORDS: usize = 21;

/// One key per lane, a strand at a time.
#[inline(always)]
pub fn comb<C: CombCurve, F: FieldElement, P: TablePoint<F>>(cpu: F::Cpu, keys: &PointBatch) -> P {
    let (blocks, last) = (C::COMB.blocks(), STRANDS - 1);
    let mut sum = P::from_entry(&entry::<C, F, P>(cpu, keys, blocks - 1, last));
    for strand in Downwards(0..STRANDS) {
        if strand != last {
            sum = sum.double(1);
        }
        for block in Downwards(0..blocks - usize::from(strand == last)) {
            sum.add_entry_or_last(&entry::<C, F, P>(cpu, keys, block, strand), block + strand == 0);
        }
    }
    sum
}

/// One key, with a strand in each lane. The result is in the first.
#[inline(always)]
pub fn packed_comb<C, F, P>(cpu: F::Cpu, keys: &PointBatch) -> P
where
    C: CombCurve,
    F: FieldElement<Word: Quad>,
    P: TablePoint<F>,
{
    let entries = inlined!(|block: usize| {
        let (start, count) = C::COMB.span(block);
        // Each strand's signs start a bit above those of the one before.
        let signs = keys.spread_bits::<_, 1>(cpu, start, count);
        let signs = signs.merge(signs.shr(1), ODD);
        let signs = signs.merge(signs.shr(2), UPPER);
        // A single call often finds the caches cold. The next block then arrives during this one's sum.
        let next = columns::<C>(table::<C>(keys), P::WORDS, block.saturating_sub(1));
        for i in Downwards(0..opaque(next.len() as u64) as usize) {
            TableColumn::prefetch(next.as_ptr().wrapping_add(i));
        }
        look_up::<C, F, P>(cpu, keys, block, signs)
    });
    P::sum_blocks(cpu, C::COMB.blocks(), entries).join_lanes()
}

/// What each lane's key takes from `block` for `strand`.
#[inline(always)]
pub(super) fn entry<C, F, P>(
    cpu: F::Cpu,
    keys: &PointBatch,
    block: usize,
    strand: usize,
) -> P::Entry
where
    C: CombCurve,
    F: FieldElement,
    P: TablePoint<F>,
{
    let (start, count) = C::COMB.span(block);
    look_up::<C, F, P>(cpu, keys, block, keys.scalar_bits(cpu, start + strand, count))
}

#[inline(always)]
fn look_up<C, F, P>(cpu: F::Cpu, keys: &PointBatch, block: usize, signs: F::Word) -> P::Entry
where
    C: CombCurve,
    F: FieldElement,
    P: TablePoint<F>,
{
    const { assert!(P::WORDS <= MAX_ENTRY_WORDS) };
    let table = table::<C>(keys);
    cpu.enter_step(inlined!(|| {
        let digit = C::COMB.digit(signs);
        let (pick, block) = (cpu.picker(digit.index), columns::<C>(table, P::WORDS, block));
        let is_upper = Mask::from_bit(digit.index.shr(TableColumn::ENTRIES.ilog2() as usize));
        let mut words: [_; MAX_ENTRY_WORDS] = filled(signs);
        for i in Downwards(0..P::WORDS) {
            let mut word = pick(&block[i]);
            if const { C::COMB.columns_per_word() == 2 } {
                word = is_upper.select(pick(&block[P::WORDS + i]), word);
            }
            // Or the compiler would read all columns first, and spill them.
            words[i] = word.opaque();
        }
        P::entry(cpu, &words[..P::WORDS], digit.negative)
    }))
}

#[inline(always)]
fn table<'a, C: CombCurve>(keys: &PointBatch<'a>) -> &'a [TableColumn] {
    match keys.peer_table {
        Some(table) => table,
        None => C::TABLE,
    }
}

#[inline(always)]
fn columns<C: CombCurve>(table: &[TableColumn], words: usize, block: usize) -> &[TableColumn] {
    let count = C::COMB.columns_per_word() * words;
    &table[block * count..block * count + count]
}
