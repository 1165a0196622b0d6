//! Builds a comb's table for a peer's key, on a field of one lane. Nothing here is secret.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Mask, Page, Portable};
use crate::curve::{CombCurve, MontgomeryCurve, STRANDS};
use crate::field::{FieldElement, Fields, Prime, invert_each, product};
use crate::point::TablePoint;
use crate::point::edwards::Extended;
use crate::point::montgomery::Xz;
use crate::uint::Uint;

pub type PeerTable = Box<[Page]>;

/// The extended Edwards coordinates of the cofactor times the point at `u`, which has odd order.
/// `None` if that is the identity, or lies on the twist.
#[inline(never)]
pub fn edwards_base<C: MontgomeryCurve>(u: &Uint) -> Option<[Uint; 4]> {
    let load = |value| <C::Prime as Fields>::Portable::splat(Portable, value);
    // On the Montgomery form, as the Edwards law may fail on points of even order.
    let mut point = Xz { x: load(u), z: load(&Uint::ONE) };
    for _ in 0..C::COFACTOR_BITS {
        point = point.sums().double(C::DOUBLING);
    }
    Some(Extended::<_, C>::coordinates_at(&point)?.map(|value| value.to_uint()))
}

/// No sum here is exceptional: an entry is over 14/15 of its top tooth, and gets an eighth of it at most.
pub fn peer_table<C, F, P>(cpu: F::Cpu, base: P) -> PeerTable
where
    C: CombCurve,
    F: FieldElement<Prime: Fields>,
    P: TablePoint<F>,
{
    // Each row's point, and twice that.
    let (comb, mut points) = (C::COMB, vec![base, base.double(1)]);
    for row in 1..comb.rows {
        points.push(points[2 * row - 1].double(STRANDS - 1));
        points.push(points[2 * row].double(1));
    }
    let steps: Vec<_> =
        entry_words::<F, P>(cpu, &points).into_iter().map(|word| cpu.splat(word)).collect();
    let add = |mut sum: P, step: usize, negative: bool| {
        let words = &steps[step * P::WORDS..][..P::WORDS];
        let negative = Mask::from_bit(cpu.splat(negative.into()));
        cpu.enter(inlined!(|| sum.add_entry(&P::entry(cpu, words, negative))));
        sum
    };

    let mut entries = Vec::with_capacity(comb.blocks() * comb.entries());
    for block in 0..comb.blocks() {
        let row = |tooth: usize| (block * comb.teeth + tooth).checked_sub(comb.idle_teeth());
        let (first, top) = (entries.len(), (block + 1) * comb.teeth - 1 - comb.idle_teeth());
        let lower_rows = (0..comb.teeth - 1).filter_map(row);
        entries.push(lower_rows.fold(points[2 * top], |sum, row| add(sum, 2 * row, true)));
        // Turning a tooth from minus to plus adds twice its row.
        for tooth in 0..comb.teeth - 1 {
            for i in first..entries.len() {
                entries
                    .push(row(tooth).map_or(entries[i], |row| add(entries[i], 2 * row + 1, false)));
            }
        }
    }
    comb.table(&entry_words::<F, P>(cpu, &entries), P::WORDS)
}

/// The words that a table holds for each of `points`.
fn entry_words<F, P>(cpu: F::Cpu, points: &[P]) -> Vec<u64>
where
    F: FieldElement<Prime: Fields>,
    P: TablePoint<F>,
{
    let shift = F::splat(cpu, &const { Uint::pow2_mod(F::Prime::TABLE_SHIFT, &F::Prime::P) });
    let mut words = vec![0; points.len() * P::WORDS];
    let write = |point: usize, z_inverse: &F| {
        let coordinates = points[point].entry_coordinates(z_inverse);
        for (i, value) in coordinates.as_ref().iter().enumerate() {
            let value = if F::Prime::TABLE_SHIFT == 0 { *value } else { product(value, &shift) };
            let words = &mut words[point * P::WORDS + i * F::Prime::WORDS..][..F::Prime::WORDS];
            words.copy_from_slice(&value.to_uint().0[..F::Prime::WORDS]);
        }
    };
    invert_each(&mut vec![shift; points.len()], |point| points[point].z(), write);
    words
}
