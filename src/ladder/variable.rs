//! The Montgomery ladder, for any point of the curve or its twist.

use super::keys::Keys;
use crate::arch::unroll::{inlined, word};
use crate::arch::{Cpu, Mask, Quad, Word};
use crate::curve::MontgomeryCurve;
use crate::field::{FieldElement, Lanes};
use crate::point::montgomery::{Xz, packed_step};
use crate::uint::Uint;

/// A step has nine products, or three of four lanes each.
type PerLane<F> = <F as FieldElement>::InLoop<9>;
pub(super) type Packed<F> = <F as FieldElement>::InLoop<3>;

/// One key per lane.
pub fn ladder<C: MontgomeryCurve, F: FieldElement>(cpu: F::Cpu, keys: &mut Keys) {
    cpu.enter(inlined!(|| {
        let (u, one) = (keys.load_x::<PerLane<F>>(cpu), PerLane::<F>::one(cpu));
        // With k the bits read so far, these are k·P and (k + 1)·P, swapped if the last bit was one.
        let mut first = Xz { x: one, z: PerLane::<F>::zero(cpu) };
        let mut second = Xz { x: u, z: one };
        let u = u.loose();

        for position in (C::COFACTOR_BITS..C::SCALAR_BITS).rev() {
            let bits = keys.scalar_bits(cpu, position, 2);
            let bit_changed = Mask::from_bit(bits ^ bits.shr(1));
            Xz::step(&mut first, &mut second, bit_changed, &u, C::DOUBLING);
        }
        let swapped = Mask::from_bit(keys.scalar_bits(cpu, C::COFACTOR_BITS, 1));
        clear_cofactor::<C, _>(&Xz::select(swapped, &second, &first), keys);
    }));
}

/// Stores `point` times the cofactor: the clamped scalar's lowest bits are zero.
#[inline(always)]
pub(super) fn clear_cofactor<C: MontgomeryCurve, F: FieldElement>(point: &Xz<F>, keys: &mut Keys) {
    point.x.cpu().enter(inlined!(|| {
        let mut point = *point;
        // A count that the compiler cannot see keeps it from copying the doubling.
        for _ in 0..core::hint::black_box(C::COFACTOR_BITS) {
            let a = point.x.add(&point.z);
            let b = point.x.sub(&point.z);
            point = Xz::double(&a, &b, C::DOUBLING);
        }
        point.x.store(keys.x);
        point.z.store(keys.z);
    }));
}

/// One key on four lanes.
pub fn packed_ladder<C: MontgomeryCurve, F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    keys: &mut Keys,
) {
    cpu.enter(inlined!(|| {
        let (zero, one, u) = (&Uint::ZERO, &Uint::ONE, &keys.x[0]);
        let one_and_u =
            Packed::<F>::load(cpu, inlined!(|lane: usize| [one, u, one, u][lane])).loose();
        // k·P and (k + 1)·P.
        let mut points = Packed::<F>::load(cpu, inlined!(|lane: usize| [one, zero, u, one][lane]));

        let first_point = word!(cpu, lane => u64::from(lane < 2));
        for position in (0..C::SCALAR_BITS).rev() {
            let doubles =
                Mask::from_bit(cpu.splat(keys.scalars[0].bits(position, 1)) ^ first_point);
            points = packed_step(&points, doubles, &one_and_u, C::DOUBLING);
        }
        let mut result = [Uint::ZERO; 2];
        points.store(&mut result);
        [keys.x[0], keys.z[0]] = result;
    }));
}
