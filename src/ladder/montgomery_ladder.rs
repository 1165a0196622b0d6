//! The Montgomery ladder, for any point of the curve or its twist.

use super::point_batch::PointBatch;
use crate::arch::unroll::{Downwards, collect, filled, inlined};
use crate::arch::{Cpu, Mask, Quad, Word, opaque};
use crate::curve::MontgomeryCurve;
use crate::field::{FieldElement, Lanes, Loose};
use crate::point::lanes::{BADC, ODD, UPPER, only};
use crate::point::montgomery::{Sums, Xz, packed_step, pair_step, three_lane_step};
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

/// Each of `KEYS` keys on four lanes. A step has three products.
#[inline(always)]
pub fn packed_ladder<C: MontgomeryCurve, F: FieldElement<Word: Quad>, const KEYS: usize>(
    cpu: F::Cpu,
    keys: &mut PointBatch,
) {
    cpu.enter(inlined!(|| {
        let (zero, one) = (F::zero(cpu), F::one(cpu));
        let u = F::load(
            cpu,
            collect::<_, KEYS>(inlined!(|key: usize| filled::<_, 4>(keys.x[key]))).as_flattened(),
        );
        let constants = one.merge(&F::splat(cpu, &C::A24), only(1)).merge(&u, only(3)).loose();
        // As in `ladder`, from infinity and P. The scalar's lowest bit is zero, so they end up in their own places.
        let mut sums = one.merge(&u, UPPER).add_or_sub(&zero.merge(&one, UPPER), ODD);
        for position in Downwards(0..C::SCALAR_BITS) {
            sums = packed_step::<F>(
                cpu,
                &sums,
                keys.bit_changed::<_, KEYS>(cpu, position),
                &constants,
            );
        }
        let mut result = [[Uint::ZERO; 4]; KEYS];
        store_xz::<F>(&sums, result.as_flattened_mut());
        for (key, [x, z, ..]) in result.iter().enumerate() {
            (keys.x[key], keys.z[key]) = (*x, *z);
        }
    }));
}

/// Two keys, on two lanes each. A step has five products.
#[inline(always)]
pub fn pair_ladder<C: MontgomeryCurve, F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    keys: &mut PointBatch,
) {
    cpu.enter(inlined!(|| {
        let (u, one) = (F::load(cpu, keys.x).shuffle([0, 0, 1, 1]), F::one(cpu));
        let constants = F::splat(cpu, &C::A24).merge(&u, ODD).loose();
        // As in `packed_ladder`.
        let (mut first, mut second) = (one.loose(), u.add_or_sub(&one, ODD));
        for position in Downwards(0..C::SCALAR_BITS) {
            pair_step::<F>(
                &mut first,
                &mut second,
                keys.bit_changed::<_, 2>(cpu, position),
                &constants,
            );
        }
        let mut result = [Uint::ZERO; 4];
        store_xz::<F>(&first, &mut result);
        [keys.x[0], keys.z[0], keys.x[1], keys.z[1]] = result;
    }));
}

/// Stores (2x, 2z) for each two lanes (x + z, x − z).
#[inline(always)]
fn store_xz<F: FieldElement<Word: Quad>>(sums: &F::Loose, values: &mut [Uint]) {
    let sums = sums.tight();
    sums.shuffle(BADC).add_or_sub(&sums, ODD).tight().store(values);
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
            points =
                three_lane_step(&points, keys.bit_changed::<_, 1>(cpu, position), &u, C::A24.0[0]);
        }
        copy(points.x).store(keys.x);
        copy(points.z).store(keys.z);
    }));
}
