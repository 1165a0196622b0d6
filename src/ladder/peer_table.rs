//! Builds a comb's table for a peer's key: the rows on one lane, and then a block in each lane.
//! Nothing here is secret.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::comb::MAX_ENTRY_WORDS;
use super::point_batch::Scratch;
use crate::arch::unroll::{Downwards, array, filled, inlined, word};
use crate::arch::{Cpu, MAX_LANES, Mask, Portable, TableColumn, opaque};
use crate::curve::{Comb, CombCurve, MontgomeryCurve, STRANDS};
use crate::field::{Divsteps, FieldElement, Fields, Prime, invert_each, product};
use crate::point::TablePoint;
use crate::point::edwards::Extended;
use crate::point::montgomery::Xz;
use crate::uint::Uint;

pub type PeerTable = Box<[TableColumn]>;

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
    let mut rows = vec![[[Uint::ZERO; 4]; 2]; C::COMB.rows];
    let slice = &mut rows[..];
    cpu.enter(inlined!(|| {
        let mut point = P::from_coordinates(array!(k => F::splat(cpu, &base[k])));
        for i in 0..2 * slice.len() {
            let coordinates = point.coordinates();
            for k in Downwards(0..opaque(4) as usize) {
                slice[i / 2][i % 2][k] = coordinates[k].to_uint();
            }
            point = point.double(if i % 2 == 0 { 1 } else { STRANDS - 1 });
        }
    }));
    rows
}

pub fn peer_table<C, F, P>(cpu: F::Cpu, rows: &Rows) -> PeerTable
where
    C: CombCurve,
    F: FieldElement<Prime: Fields>,
    P: TablePoint<F>,
{
    let vectors = const { C::COMB.blocks().div_ceil(F::LANES) };
    let mut points = InLanes::<F, P>(cpu, Vec::with_capacity(vectors * C::COMB.entries()));
    let idle_teeth = const { C::COMB.idle_teeth() };
    let words = sum_blocks(C::COMB, idle_teeth, rows, (vectors, F::LANES), &mut points);
    C::COMB.table(P::WORDS, |block, entry| {
        let entry = if block == 0 { entry | ((1 << idle_teeth) - 1) } else { entry };
        let point = block / F::LANES * C::COMB.entries() + entry;
        &words[(point * F::LANES + block % F::LANES) * P::WORDS..]
    })
}

/// The words of each entry, vector by vector. Block 0 is padded with idle teeth, which have no scalar bit.
/// So that every lane does the same additions, each is a dummy: −2P when it is minus, and nothing when it
/// is plus. The table keeps only the entries in which all are plus.
///
/// No sum here is exceptional. An entry is over 14/15 of its top tooth, and each addend is at most an
/// eighth of that tooth. The dummies add up to a small even multiple of P, so they make no entry zero.
fn sum_blocks(
    comb: Comb,
    idle_teeth: usize,
    rows: &Rows,
    (vectors, lanes): (usize, usize),
    points: &mut dyn Points,
) -> Vec<u64> {
    let lower_teeth = comb.teeth - 1;
    let push_tooth = |points: &mut dyn Points, vector: usize, tooth: usize, twice: usize| {
        let mut coordinates = [[Uint::ZERO; MAX_LANES]; 4];
        for lane in 0..lanes {
            // Lanes past the last block repeat it.
            let last = rows.len() + idle_teeth - comb.teeth;
            let row =
                (((vector * lanes + lane) * comb.teeth).min(last) + tooth).checked_sub(idle_teeth);
            let point = row.map_or(&rows[0][1], |row| &rows[row][twice]);
            coordinates.iter_mut().zip(point).for_each(|(values, value)| values[lane] = *value);
        }
        points.push(&coordinates);
    };
    for vector in 0..vectors {
        (0..2 * lower_teeth).for_each(|i| push_tooth(points, vector, i / 2, i % 2));
    }
    let steps = points.take_words();

    for vector in 0..vectors {
        let (first, step) = (vector * comb.entries(), |tooth| 2 * (vector * lower_teeth + tooth));
        push_tooth(points, vector, lower_teeth, 0);
        (0..lower_teeth).for_each(|tooth| points.add(first, &steps, step(tooth), true));
        // Turning a tooth from minus to plus adds twice its row.
        for tooth in 0..lower_teeth {
            for i in first..first + (1 << tooth) {
                points.push_copy(i);
                points.add(i + (1 << tooth), &steps, step(tooth) + 1, false);
            }
        }
    }
    points.take_words()
}

/// A list of vectors of points. Behind `dyn`, all around it is compiled once for every curve and field.
trait Points {
    fn push(&mut self, coordinates: &[[Uint; MAX_LANES]; 4]);
    fn push_copy(&mut self, place: usize);
    /// Adds to a point the `step`th of those that gave the words `steps`.
    fn add(&mut self, place: usize, steps: &[u64], step: usize, negative: bool);
    /// Empties the list, and gives the words that a table holds for each lane of each point.
    fn take_words(&mut self) -> Vec<u64>;
}

struct InLanes<F: FieldElement, P>(F::Cpu, Vec<P>);

impl<F: FieldElement<Prime: Fields>, P: TablePoint<F>> Points for InLanes<F, P> {
    fn push(&mut self, coordinates: &[[Uint; MAX_LANES]; 4]) {
        let cpu = self.0;
        let point =
            cpu.enter(inlined!(|| P::from_coordinates(array!(k => F::load(cpu, &coordinates[k])))));
        self.1.push(point);
    }

    fn push_copy(&mut self, place: usize) {
        self.1.push(self.1[place]);
    }

    fn add(&mut self, place: usize, steps: &[u64], step: usize, negative: bool) {
        let (cpu, point) = (self.0, &mut self.1[place]);
        let step = &steps[step * F::LANES * P::WORDS..][..F::LANES * P::WORDS];
        cpu.enter(inlined!(|| {
            let mut words = filled::<_, MAX_ENTRY_WORDS>(cpu.splat(0));
            // A count that the compiler cannot see keeps it from copying the loop.
            for i in Downwards(0..opaque(P::WORDS as u64) as usize) {
                words[i] = word!(cpu, lane => step[lane * P::WORDS + i]);
            }
            let negative = Mask::from_bit(cpu.splat(negative.into()));
            point.add_entry(&P::entry(cpu, &words[..P::WORDS], negative));
        }));
    }

    fn take_words(&mut self) -> Vec<u64> {
        let (cpu, points, mut lanes) = (self.0, &self.1[..], [Uint::ZERO; MAX_LANES]);
        let shift = F::splat(cpu, &const { Uint::pow2_mod(F::Prime::TABLE_SHIFT, &F::Prime::P) });
        let mut words = vec![0; points.len() * F::LANES * P::WORDS];
        let mut write = |point: usize, z_inverse: &F| {
            let coordinates = cpu.enter(inlined!(|| points[point].entry_coordinates(z_inverse)));
            for (i, value) in coordinates.as_ref().iter().enumerate() {
                cpu.enter(inlined!(|| match F::Prime::TABLE_SHIFT {
                    0 => value.store(&mut lanes),
                    _ => product(value, &shift).store(&mut lanes),
                }));
                let start = point * F::LANES * P::WORDS + i * F::Prime::WORDS;
                scatter(&lanes[..F::LANES], &mut words[start..], F::Prime::WORDS, P::WORDS);
            }
        };
        let z = |point: usize| cpu.enter(inlined!(|| points[point].coordinates()[2]));
        invert_each::<F, Divsteps>(&mut Scratch::filled(points.len(), &shift), &z, &mut write);
        self.1.clear();
        words
    }
}

/// Writes `count` words of each of `values`, a `stride` apart.
#[inline(never)]
fn scatter(values: &[Uint], words: &mut [u64], count: usize, stride: usize) {
    for (i, value) in values.iter().enumerate() {
        words[i * stride..][..count].copy_from_slice(&value.0[..count]);
    }
}
