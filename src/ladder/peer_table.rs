//! Builds a comb's table for a peer's key: the rows on one lane, and then a block in each lane.
//! Nothing here is secret.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::comb::MAX_ENTRY_WORDS;
use crate::arch::unroll::{Downwards, filled, inlined, word};
use crate::arch::{Cpu, MAX_LANES, Mask, Page, Portable};
use crate::curve::{CombCurve, MontgomeryCurve, STRANDS};
use crate::field::{FieldElement, Fields, Prime, invert_each, product};
use crate::point::TablePoint;
use crate::point::edwards::Extended;
use crate::point::montgomery::Xz;
use crate::uint::Uint;

pub type PeerTable = Box<[Page]>;

/// The coordinates of each row's point, and of twice that.
pub type Rows = Vec<[[Uint; 4]; 2]>;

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

pub fn rows<C: CombCurve, F: FieldElement, P: TablePoint<F>>(
    cpu: F::Cpu,
    base: &[Uint; 4],
) -> Rows {
    let mut point = load::<F, P>(cpu, |_| base);
    let mut next = |doublings| {
        let coordinates = coordinates(cpu, &point).map(|value| value.to_uint());
        point = point.double(doublings);
        coordinates
    };
    (0..C::COMB.rows).map(|_| [1, STRANDS - 1].map(&mut next)).collect()
}

/// No sum here is exceptional: an entry is over 14/15 of its top tooth, and gets an eighth of it at most.
pub fn peer_table<C, F, P>(cpu: F::Cpu, rows: &Rows) -> PeerTable
where
    C: CombCurve,
    F: FieldElement<Prime: Fields>,
    P: TablePoint<F>,
{
    let (comb, lower_teeth) = (C::COMB, C::COMB.teeth - 1);
    let vectors = comb.blocks().div_ceil(F::LANES);
    // Lanes past the last block repeat it, and an idle tooth stands on the first row.
    let tooth_of = |vector: usize, tooth: usize, twice: usize| {
        load::<F, P>(cpu, |lane| {
            let block = (vector * F::LANES + lane).min(comb.blocks() - 1);
            &rows[(block * comb.teeth + tooth).saturating_sub(comb.idle_teeth())][twice]
        })
    };
    let mut points = Vec::with_capacity(vectors * comb.entries());
    for vector in 0..vectors {
        points.extend((0..2 * lower_teeth).map(|i| tooth_of(vector, i / 2, i % 2)));
    }
    let steps = entry_words::<F, P>(cpu, &points);

    points.clear();
    for vector in 0..vectors {
        let add = |point: &P, tooth: usize, twice: usize| {
            let step = &steps[((vector * lower_teeth + tooth) * 2 + twice) * F::LANES * P::WORDS..];
            let sum = add_step::<F, P>(cpu, point, step, twice == 0);
            if vector == 0 && tooth < comb.idle_teeth() {
                with_first_lane_of(cpu, point, &sum)
            } else {
                sum
            }
        };
        let (first, top) = (points.len(), tooth_of(vector, lower_teeth, 0));
        points.push((0..lower_teeth).fold(top, |sum, tooth| add(&sum, tooth, 0)));
        // Turning a tooth from minus to plus adds twice its row.
        for tooth in 0..lower_teeth {
            for i in first..points.len() {
                points.push(add(&points[i], tooth, 1));
            }
        }
    }
    let words = entry_words::<F, P>(cpu, &points);
    comb.table(P::WORDS, |block, entry| {
        let point = block / F::LANES * comb.entries() + entry;
        &words[(point * F::LANES + block % F::LANES) * P::WORDS..]
    })
}

#[inline(always)]
fn load<'a, F: FieldElement, P: TablePoint<F>>(
    cpu: F::Cpu,
    lane: impl Fn(usize) -> &'a [Uint; 4],
) -> P {
    let mut coordinates = [[Uint::ZERO; MAX_LANES]; 4];
    for i in 0..F::LANES {
        (0..4).for_each(|k| coordinates[k][i] = lane(i)[k]);
    }
    from_coordinates(cpu, coordinates.each_ref().map(|lanes| F::load(cpu, lanes)))
}

fn coordinates<F: FieldElement, P: TablePoint<F>>(cpu: F::Cpu, point: &P) -> [F; 4] {
    cpu.enter(inlined!(|| point.coordinates()))
}

fn from_coordinates<F: FieldElement, P: TablePoint<F>>(cpu: F::Cpu, coordinates: [F; 4]) -> P {
    cpu.enter(inlined!(|| P::from_coordinates(coordinates)))
}

fn with_first_lane_of<F: FieldElement, P: TablePoint<F>>(cpu: F::Cpu, first: &P, rest: &P) -> P {
    let (first, mut mixed) = (coordinates(cpu, first), coordinates(cpu, rest));
    for (k, mixed) in mixed.iter_mut().enumerate() {
        *mixed = cpu.enter(inlined!(|| {
            F::select(Mask::from_bit(word!(cpu, lane => u64::from(lane == 0))), &first[k], mixed)
        }));
    }
    from_coordinates(cpu, mixed)
}

/// `step` has the words of an entry for each lane.
fn add_step<F: FieldElement, P: TablePoint<F>>(
    cpu: F::Cpu,
    point: &P,
    step: &[u64],
    negative: bool,
) -> P {
    cpu.enter(inlined!(|| {
        let (mut sum, mut words) = (*point, filled::<_, MAX_ENTRY_WORDS>(cpu.splat(0)));
        for i in Downwards(0..P::WORDS) {
            words[i] = word!(cpu, lane => step[lane * P::WORDS + i]);
        }
        sum.add_entry(&P::entry(
            cpu,
            &words[..P::WORDS],
            Mask::from_bit(cpu.splat(negative.into())),
        ));
        sum
    }))
}

/// The words that a table holds for each lane of each of `points`.
fn entry_words<F, P>(cpu: F::Cpu, points: &[P]) -> Vec<u64>
where
    F: FieldElement<Prime: Fields>,
    P: TablePoint<F>,
{
    let shift = F::splat(cpu, &const { Uint::pow2_mod(F::Prime::TABLE_SHIFT, &F::Prime::P) });
    let (mut words, count) = (vec![0; points.len() * F::LANES * P::WORDS], F::Prime::WORDS);
    let mut lanes = [Uint::ZERO; MAX_LANES];
    let write = |point: usize, z_inverse: &F| {
        let coordinates = cpu.enter(inlined!(|| points[point].entry_coordinates(z_inverse)));
        for (i, value) in coordinates.as_ref().iter().enumerate() {
            let value = if F::Prime::TABLE_SHIFT == 0 { *value } else { product(value, &shift) };
            cpu.enter(inlined!(|| value.store(&mut lanes)));
            for (lane, value) in lanes[..F::LANES].iter().enumerate() {
                let start = (point * F::LANES + lane) * P::WORDS + i * count;
                words[start..start + count].copy_from_slice(&value.0[..count]);
            }
        }
    };
    invert_each(&mut vec![shift; points.len()], |point| coordinates(cpu, &points[point])[2], write);
    words
}
