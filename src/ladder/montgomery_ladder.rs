//! The Montgomery ladder, for any point of the curve or its twist.

use super::point_batch::PointBatch;
use crate::arch::unroll::{Downwards, inlined, word};
use crate::arch::{Cpu, Mask, Quad, Word, opaque};
use crate::curve::MontgomeryCurve;
use crate::field::{FieldElement, Lanes, Loose};
use crate::point::ODD;
use crate::point::montgomery::{Sums, Xz, lean_packed_step, packed_step, three_lane_step};
use crate::uint::Uint;

/// One key per lane. A step has nine products.
#[inline(always)]
pub fn ladder<C: MontgomeryCurve, F: FieldElement>(cpu: F::Cpu, keys: &mut PointBatch) {
    cpu.enter(inlined!(|| {
        let (u, one) = (keys.load_x::<F>(cpu), F::one(cpu));
        // With k the bits read so far, these are k·P and (k + 1)·P, swapped if the last bit was one.
        let mut first = Xz { x: one, z: F::zero(cpu) }.sums();
        let mut second = Xz { x: u, z: one }.sums();
        let u = u.loose();

        // `clear_cofactor` saves 0.6% of the time. On one lane, it adds half as much code again.
        let lowest = if const { F::LANES == 1 } { 0 } else { C::COFACTOR_BITS };
        for position in Downwards(lowest..C::SCALAR_BITS) {
            let bits = keys.scalar_bits(cpu, position, 2);
            let bit_changed = Mask::from_bit(bits ^ bits.shr(1));
            Sums::step(&mut first, &mut second, bit_changed, &u, C::DOUBLING);
        }
        if const { F::LANES == 1 } {
            let Xz { x, z } = first.xz();
            x.store(keys.x);
            return z.store(keys.z);
        }
        let swapped = Mask::from_bit(keys.scalar_bits(cpu, C::COFACTOR_BITS, 1));
        clear_cofactor::<C, F>(&Sums::select(swapped, &second, &first).xz(), keys);
    }));
}

/// Stores `point` times the cofactor: the clamped scalar's lowest bits are zero.
#[inline(always)]
pub(super) fn clear_cofactor<C: MontgomeryCurve, F: FieldElement>(
    point: &Xz<F>,
    keys: &mut PointBatch,
) {
    point.x.cpu().enter(inlined!(|| {
        let mut point = *point;
        // A count that the compiler cannot see keeps it from copying the doubling.
        for _ in 0..opaque(C::COFACTOR_BITS as u64) {
            point = point.sums().double(C::DOUBLING);
        }
        point.x.store(keys.x);
        point.z.store(keys.z);
    }));
}

/// One key on four lanes. A step has three products.
#[inline(always)]
pub fn packed_ladder<C: MontgomeryCurve, F: FieldElement<Word: Quad>, const LOW_LATENCY: bool>(
    cpu: F::Cpu,
    keys: &mut PointBatch,
) {
    let [one_and_u, x, z] = &first_lanes(&keys.x[0]);
    cpu.enter(inlined!(|| {
        let one_and_u = F::load(cpu, one_and_u).loose();
        let a24 = F::splat(cpu, &C::A24).loose();
        // k·P and (k + 1)·P, as (x + z, x − z).
        let mut sums = F::load(cpu, x).add_or_sub(&F::load(cpu, z), ODD);

        let first_point = word!(cpu, lane => u64::from(lane < 2));
        for position in Downwards(0..C::SCALAR_BITS) {
            let doubles =
                Mask::from_bit(cpu.splat(keys.scalars[0].bits(position, 1)) ^ first_point);
            sums = if const { LOW_LATENCY } {
                packed_step::<F>(cpu, &sums, doubles, &a24, &one_and_u)
            } else {
                lean_packed_step::<F>(cpu, &sums, doubles, C::DOUBLING, &one_and_u)
            };
        }
        let sums = sums.tight();
        let points =
            sums.shuffle([0, 0, 2, 2]).add_or_sub(&sums.shuffle([1, 1, 3, 3]), ODD).tight();
        let mut result = [Uint::ZERO; 2];
        points.store(&mut result);
        [keys.x[0], keys.z[0]] = result;
    }));
}

/// (1, u, 1, u), and the x and the z of infinity and of P, each twice.
#[inline(always)]
fn first_lanes(&u: &Uint) -> [[Uint; 4]; 3] {
    let (zero, one) = (Uint::ZERO, Uint::ONE);
    [[one, u, one, u], [one, one, u, u], [zero, zero, one, one]]
}

/// One key on three lanes, for a curve whose (A − 2)/4 is small.
pub fn three_lane_ladder<C: MontgomeryCurve, F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    keys: &mut PointBatch,
) {
    let (x, z) = ([Uint::ONE, keys.x[0]], [Uint::ZERO, Uint::ONE]);
    cpu.enter(inlined!(|| {
        // Without these copies the loop would keep the points in memory.
        let copy = inlined!(|value: F| value.loose().tight());
        let u = F::splat(cpu, &x[1]).loose();
        // As in `ladder`. The scalar's lowest bit is zero, so they end up in their own places.
        let mut points = Xz { x: copy(F::load(cpu, &x)), z: copy(F::load(cpu, &z)) };
        for position in Downwards(0..C::SCALAR_BITS) {
            let bits = keys.scalars[0].bits(position, 2);
            let bit_changed = Mask::from_bit(cpu.splat(bits ^ bits >> 1));
            points = three_lane_step(&points, bit_changed, &u, C::A24.0[0]);
        }
        copy(points.x).store(keys.x);
        copy(points.z).store(keys.z);
    }));
}
