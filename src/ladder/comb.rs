//! Multiplication of a fixed base by a table of signed windows (Langley, "Faster curve25519 with
//! precomputation"; Bernstein, Duif, Lange, Schwabe and Yang, "High-speed high-security signatures").
//!
//! The base is the curve's own or a prepared peer's key. A lookup reads its whole row of the
//! [table](crate::curve::CombTable).

use super::keys::Keys;
use crate::arch::unroll::{Downwards, array, filled, inlined, paste_each, unroll_const, word};
use crate::arch::{Cpu, Mask, Quad, Word, opaque};
use crate::curve::CombCurve;
use crate::field::FieldElement;
use crate::point::TablePoint;

/// X448 and X41417 have 21 words to an entry.
const MAX_ENTRY_WORDS: usize = 21;

/// One key per lane, for odd scalars.
#[inline(always)]
pub fn comb<C: CombCurve, F: FieldElement, P: TablePoint<F>>(cpu: F::Cpu, keys: &Keys) -> P {
    const { assert!(P::WORDS <= MAX_ENTRY_WORDS) };
    let table = C::COMB;
    let lookup = inlined!(|row, pass| shared_row_entry::<C, F, P>(cpu, keys, row, pass));

    // Downwards, so that the lowest digit comes last.
    let first_pass = table.passes - 1;
    let mut sum = P::from_entry(&lookup(table.rows_in(first_pass) - 1, first_pass));
    for pass in Downwards(0..table.passes) {
        if pass != first_pass {
            sum = sum.double(table.digits.width);
        }
        for row in Downwards(0..table.rows_in(pass) - usize::from(pass == first_pass)) {
            let next = sum.add_entry(&lookup(row, pass));
            sum = if (row, pass) == (0, 0) { sum.mend_sum(next) } else { next };
        }
    }
    sum
}

/// One odd scalar on four lanes. Each sums a quarter of the rows, and the result is in all of them.
#[inline(always)]
pub fn packed_comb<C, F, P>(cpu: F::Cpu, keys: &Keys) -> P
where
    C: CombCurve,
    F: FieldElement<Word: Quad>,
    P: TablePoint<F>,
{
    let (table, share) = (C::COMB, C::COMB.rows_per_lane());
    let lookup = inlined!(|step, pass| own_row_entries::<C, F, P>(cpu, keys, step, pass));

    let first_pass = table.passes - 1;
    const {
        assert!(
            3 * C::COMB.rows_per_lane() < C::COMB.rows_in(C::COMB.passes - 1),
            "every lane needs a first row"
        )
    };
    let mut sum = P::from_entry(&lookup(0, first_pass));
    for pass in Downwards(0..table.passes) {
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
    let halves = sum.add_lanes(1);
    halves.mend_sum(halves.add_lanes(2))
}

/// The entry for each lane's digit in one row. Every word of the row is broadcast to all lanes.
#[inline(always)]
fn shared_row_entry<C, F, P>(cpu: F::Cpu, keys: &Keys, row: usize, pass: usize) -> P::Entry
where
    C: CombCurve,
    F: FieldElement,
    P: TablePoint<F>,
{
    cpu.enter(inlined!(|| {
        let digit = keys.digit(cpu, C::COMB.digits, row * C::COMB.passes + pass);
        let row = words_of_row::<C>(keys, row, P::WORDS);
        #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
        if const { F::Cpu::HAS_NEON } {
            let neon = crate::arch::Neon;
            let found = scan::<C, F, P, _>(neon.splat(digit.index.lane(0)), row);
            let words: [_; MAX_ENTRY_WORDS] = array!(i => cpu.splat(word_of(&found, i, P::WORDS)));
            return P::entry(cpu, &words[..P::WORDS], digit.negative);
        }
        let mut found: [_; MAX_ENTRY_WORDS] = filled(cpu.splat(0));
        let mut position = cpu.splat(0);
        for index in 0..C::COMB.digits.magnitudes() {
            let entry = &row[index * P::WORDS..(index + 1) * P::WORDS];
            let wanted = Mask::equal(digit.index, position).word();
            paste_each!(i in P::WORDS => found[i].or_masked(entry[i], &wanted));
            position = position + cpu.splat(1);
        }
        P::entry(cpu, &found[..P::WORDS], digit.negative)
    }))
}

/// The entry in row `step` of each lane's share. Each lane's row is read four words at a time, and
/// the results are transposed.
#[inline(always)]
fn own_row_entries<C, F, P>(cpu: F::Cpu, keys: &Keys, step: usize, pass: usize) -> P::Entry
where
    C: CombCurve,
    F: FieldElement<Word: Quad>,
    P: TablePoint<F>,
{
    cpu.enter(inlined!(|| {
        let (table, scalar) = (C::COMB, &keys.scalars[0]);
        // A lane that has run out of rows looks up the last again, and its sum is dropped.
        let last = table.rows_in(pass) - 1;
        let row = inlined!(|lane: usize| (lane * table.rows_per_lane() + step).min(last));
        let bits =
            word!(cpu, lane => table.digits.bits(scalar, row(lane) * table.passes + pass));
        let digit = table.digits.digit(bits);

        let found: [_; 4] = array!(lane => {
            let row = words_of_row::<C>(keys, row(lane), P::WORDS);
            scan::<C, F, P, _>(digit.index.shuffle(filled(lane)), row)
        });
        let mut words: [_; MAX_ENTRY_WORDS] = filled(cpu.splat(0));
        unroll_const!(i in P::WORDS => words[i] = word!(cpu, lane => word_of(&found[lane], i, P::WORDS)));
        P::entry(cpu, &words[..P::WORDS], digit.negative)
    }))
}

#[inline(always)]
fn words_of_row<'a, C: CombCurve>(keys: &Keys<'a>, row: usize, entry_words: usize) -> &'a [u64] {
    C::COMB.row(keys.peer_table.unwrap_or(C::COMB.entries), row, entry_words)
}

/// One entry, four words to a vector.
type Quads<W> = [W; MAX_ENTRY_WORDS.div_ceil(4)];

/// Reads all of `row`, and keeps the entry whose index is in every lane of `index`.
#[inline(always)]
fn scan<C: CombCurve, F: FieldElement, P: TablePoint<F>, W: Quad>(
    index: W,
    row: &[u64],
) -> Quads<W> {
    let cpu = index.cpu();
    // The two lowest bits choose within each four entries, so only the rest need comparing.
    let group = const { if C::COMB.digits.magnitudes() < 4 { 2 } else { 4 } };
    let (odd, upper) = (Mask::from_bit(index), Mask::from_bit(index.shr(1)));
    let (mut found, mut distance): (Quads<W>, _) = (filled(cpu.splat(0)), index.shr(2));
    // A length that the compiler cannot see keeps it from unrolling this, once for each lane.
    // Other ways to cut a slice are calls or divisions at `opt-level = "z"`.
    let Some((mut unread, _)) = row.split_at_checked(opaque(row.len() as u64) as usize) else {
        unreachable!("`opaque` changes nothing")
    };
    while let Some((entries, rest)) = unread.split_at_checked(group * P::WORDS) {
        unread = rest;
        let wanted = Mask::equal(distance, cpu.splat(0));
        unroll_const!(quad in P::WORDS.div_ceil(4) => {
            let words = inlined!(|entry: usize| {
                word!(cpu, i => entries[entry % group * P::WORDS + first_word(quad, P::WORDS) + i])
            });
            let best = upper.select(odd.select(words(3), words(2)), odd.select(words(1), words(0)));
            // Kept in its place, or the compiler computes all the masks first and spills them.
            found[quad] = wanted.select(best, found[quad]).opaque();
        });
        distance = distance - cpu.splat(1);
    }
    found
}

/// The last four words of an entry may overlap those before.
#[inline(always)]
const fn first_word(quad: usize, words: usize) -> usize {
    if 4 * quad + 4 <= words { 4 * quad } else { words - 4 }
}

/// Word `i` of an entry of that many `words`.
#[inline(always)]
fn word_of<W: Quad>(entry: &Quads<W>, i: usize, words: usize) -> u64 {
    if i < words { entry[i / 4].lane(i - first_word(i / 4, words)) } else { 0 }
}
