//! Builds a comb's table for a peer's key, one row in each lane. Nothing here is secret.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::window::fill_odd_multiples;
use crate::arch::unroll::{Downwards, array, inlined, unroll};
use crate::arch::{Cpu, MAX_LANES, Portable};
use crate::curve::{CombCurve, MontgomeryCurve, WeierstrassCurve};
use crate::field::{FieldElement, Fields, Loose, Prime, invert};
use crate::point::TablePoint;
use crate::point::edwards::Extended;
use crate::point::montgomery::Xz;
use crate::point::weierstrass::{Jacobian, Xy};
use crate::uint::{MAX_WORDS, Uint};

const LINE_BYTES: usize = 64;
const SPARE_WORDS: usize = LINE_BYTES / size_of::<u64>() - 1;

/// Entries as in [`CombTable`](crate::curve::CombTable), with spare words so that they can start
/// on a cache line.
pub struct PeerTable(Box<[u64]>);

impl PeerTable {
    fn zeroed(words: usize) -> Self {
        Self(vec![0; words + SPARE_WORDS].into_boxed_slice())
    }

    fn aligned(&self) -> Range<usize> {
        let start = self.0.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<u64>();
        start..start + self.0.len() - SPARE_WORDS
    }

    pub fn entries(&self) -> &[u64] {
        &self.0[self.aligned()]
    }

    fn entries_mut(&mut self) -> &mut [u64] {
        let aligned = self.aligned();
        &mut self.0[aligned]
    }
}

/// The copy's entries may start at another word.
impl Clone for PeerTable {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.entries().len());
        copy.entries_mut().copy_from_slice(self.entries());
        copy
    }
}

/// The first point of a row: x, y, z, and on an Edwards curve t.
pub type RowStart = [Uint; 4];

/// The extended Edwards coordinates of the cofactor times the point at `u`, which has odd order.
/// `None` if that is the identity, or lies on the twist.
#[inline(never)]
fn edwards_base<C: MontgomeryCurve>(u: &Uint) -> Option<[Uint; 4]> {
    let load = |value| <C::Prime as Fields>::Portable::splat(Portable, value);
    // On the Montgomery form, as the Edwards law may fail on points of even order.
    let mut point = Xz { x: load(u), z: load(&Uint::ONE) };
    for _ in 0..C::COFACTOR_BITS {
        point = Xz::double(&point.x.add(&point.z), &point.x.sub(&point.z), C::DOUBLING);
    }
    Some(Extended::<_, C>::from_public_u(&point)?.coordinates().map(|value| value.to_uint()))
}

/// `None` if the point at `u` can have no table.
pub fn edwards_starts<C, F>(cpu: F::Cpu, u: &Uint) -> Option<Vec<RowStart>>
where
    C: MontgomeryCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let base = edwards_base::<C>(u)?.map(|value| load(cpu, &value));
    Some(row_starts::<C, F, _>(Extended::<F, C>::from_coordinates(base), Extended::coordinates))
}

pub fn weierstrass_starts<C, F>(cpu: F::Cpu, x: &Uint, y: &Uint) -> Vec<RowStart>
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let [x, y, one] = [x, y, &Uint::ONE].map(|value| load::<F>(cpu, value));
    let base = Jacobian { x, y: y.loose(), z: one.loose() };
    row_starts::<C, F, _>(base, |point| [point.x, point.y.tight(), point.z.tight(), one])
}

/// One chain of doublings, which more lanes could not shorten: `F` has one.
fn row_starts<C: CombCurve, F: FieldElement, P: TablePoint<F>>(
    mut point: P,
    coordinates: impl Fn(&P) -> [F; 4],
) -> Vec<RowStart> {
    let start = |row| {
        if row > 0 {
            point = point.double(C::COMB.digits.width * C::COMB.passes);
        }
        coordinates(&point).map(|value| value.to_uint())
    };
    (0..C::COMB.rows()).map(start).collect()
}

pub fn edwards_table<C, F>(cpu: F::Cpu, starts: &[RowStart]) -> PeerTable
where
    C: MontgomeryCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let (twice_d, count) = (load::<F>(cpu, &C::EDWARDS.twice_d), C::COMB.digits.magnitudes());
    let blank = Extended::<F, C>::from_coordinates([twice_d; 4]);
    let (multiples, products) = (&mut vec![blank; count][..], &mut vec![twice_d; count][..]);
    let row = inlined!(|first: &[F; 4], row: &mut Rows<F>| {
        let first = Extended::from_coordinates(*first);
        let twice_d = twice_d.loose();
        first.fill_odd_multiples(multiples, &twice_d);
        // Montgomery's trick: one inversion serves the row.
        products[0] = first.z();
        for i in 1..multiples.len() {
            products[i] = products[i - 1].loose().mul(&multiples[i].z().loose());
        }
        let mut inverse = invert(&products[multiples.len() - 1]).half().loose();
        for i in Downwards(0..multiples.len()) {
            let scale = if i > 0 { inverse.mul(&products[i - 1].loose()).loose() } else { inverse };
            inverse = inverse.mul(&multiples[i].z().loose()).loose();
            row.write(i, &multiples[i].entry_coordinates(&scale, &twice_d));
        }
    });
    each_row::<C, F, Extended<F, C>>(cpu, starts, row)
}

pub fn weierstrass_table<C, F>(cpu: F::Cpu, starts: &[RowStart]) -> PeerTable
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let (zero, count) = (load::<F>(cpu, &Uint::ZERO), C::COMB.digits.magnitudes());
    let multiples = &mut vec![Xy { x: zero, y: zero }; count][..];
    let growth = &mut vec![cpu.enter(inlined!(|| zero.loose())); count][..];
    let row = inlined!(|&[x, y, z, _]: &[F; 4], row: &mut Rows<F>| {
        multiples[0] = Xy { x, y };
        let inverse = fill_odd_multiples(multiples, &z.loose(), growth);
        multiples[0] = multiples[0].scale(&inverse.mul(&y.loose()).loose());
        for i in Downwards(0..multiples.len()) {
            row.write(i, &[multiples[i].x, multiples[i].y]);
        }
    });
    each_row::<C, F, Jacobian<F>>(cpu, starts, row)
}

/// Gives `fill` the first point of a row in each lane, and those rows, until all are written. It
/// runs as vector code, which must not allocate: the checks know all that such code may call.
#[inline(always)]
fn each_row<C: CombCurve, F: FieldElement, P: TablePoint<F>>(
    cpu: F::Cpu,
    starts: &[RowStart],
    mut fill: impl FnMut(&[F; 4], &mut Rows<F>),
) -> PeerTable {
    let mut result = PeerTable::zeroed(C::COMB.rows() * C::COMB.digits.magnitudes() * P::WORDS);
    let entries = result.entries_mut();
    let shift = &load::<F>(cpu, &const { Uint::pow2_mod(F::Prime::TABLE_SHIFT, &F::Prime::P) });
    cpu.enter(inlined!(|| {
        let (rows, length) = (C::COMB.rows(), C::COMB.digits.magnitudes() * P::WORDS);
        let values = &mut [Uint::ZERO; MAX_LANES];
        let mut row = 0;
        while row < rows {
            let count = F::LANES.min(rows - row);
            // Idle lanes repeat the last row.
            let firsts = array!(i => cpu.enter(inlined!(|| {
                F::load(cpu, inlined!(|lane: usize| &starts[row + lane.min(count - 1)][i]))
            })));
            fill(&firsts, &mut Rows { words: entries, first: row, count, length, shift, values });
            row += count;
        }
    }));
    result
}

/// `count` rows of `length` words, from row `first` of the table in `words`.
struct Rows<'a, F: FieldElement> {
    words: &'a mut [u64],
    first: usize,
    count: usize,
    length: usize,
    /// 2^`TABLE_SHIFT`.
    shift: &'a F,
    /// Room for the lanes of one element.
    values: &'a mut [Uint; MAX_LANES],
}

impl<F: FieldElement> Rows<'_, F> {
    /// Writes each lane as the entry at `index` of its row.
    #[inline(always)]
    fn write<const N: usize>(&mut self, index: usize, coordinates: &[F; N]) {
        unroll!(i in N => self.write_element((index * N + i) * F::Prime::WORDS, &coordinates[i]));
    }

    #[inline(always)]
    fn write_element(&mut self, offset: usize, element: &F) {
        element.cpu().enter(inlined!(|| {
            let values = &mut *self.values;
            if const { F::Prime::TABLE_SHIFT == 0 } {
                element.store(values);
            } else {
                element.loose().mul(&self.shift.loose()).store(values);
            }
            for lane in Downwards(0..self.count) {
                // Taking a slice is a call at `opt-level = "z"`.
                let (words, at) = (&mut *self.words, (self.first + lane) * self.length + offset);
                unroll!(i in MAX_WORDS => if i < F::Prime::WORDS { words[at + i] = values[lane].0[i] });
            }
        }));
    }
}

#[inline(always)]
fn load<F: FieldElement>(cpu: F::Cpu, value: &Uint) -> F {
    cpu.enter(inlined!(|| F::splat(cpu, value)))
}
