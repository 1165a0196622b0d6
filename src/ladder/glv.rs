//! Multiplication of any point of y² = x³ + b, by signed windows over both halves of a
//! [split](crate::curve::Endomorphism) scalar.

use super::point_batch::PointBatch;
use super::window::{MULTIPLES, digit, fill_odd_multiples, look_up, scan};
use crate::arch::unroll::{Downwards, inlined, word};
use crate::arch::{Cpu, Mask, Quad, opaque};
use crate::curve::{SECOND_HALF, WINDOW_BITS, WeierstrassCurve};
use crate::field::{Divsteps, FieldElement, Lanes, Loose, Prime, product};
use crate::point::TablePoint;
use crate::point::projective_lanes::Projective;
use crate::point::weierstrass::{Jacobian, Xy};
use crate::uint::Uint;

/// Where the signs of a window start.
#[inline(always)]
const fn position(half: usize, window: usize) -> usize {
    SECOND_HALF * half + WINDOW_BITS * window + 1
}

/// What both routines here take for odd scalars below the order.
#[inline(never)]
pub fn split_scalars<C: WeierstrassCurve>(scalars: &mut [Uint]) {
    for scalar in scalars {
        *scalar = C::ENDOMORPHISM.split(scalar, C::Prime::BITS);
    }
}

/// One key per lane.
#[inline(always)]
pub fn glv_window<C, F>(cpu: F::Cpu, keys: &PointBatch) -> Jacobian<F, C>
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let mut table = [Xy { x: keys.load_x::<F>(cpu), y: keys.load_y(cpu) }; MULTIPLES];
    let z = fill_odd_multiples::<C, F, Divsteps>(&mut table);
    let beta = F::splat(cpu, &C::ENDOMORPHISM.beta).loose();
    let entry = inlined!(|half: usize, window: usize| {
        cpu.enter(inlined!(|| {
            let entry = look_up(&table, keys.scalar_bits(cpu, position(half, window), WINDOW_BITS));
            if half == 0 { entry } else { entry.with_x_times(&beta) }
        }))
    });
    let both = inlined!(|window: usize| {
        let mut sum = Jacobian::<F, C>::from_entry(&entry(0, window));
        sum.add_entry(&entry(1, window));
        sum
    });

    let mut sum = both(C::ENDOMORPHISM.windows - 1).double(WINDOW_BITS);
    for window in Downwards(1..C::ENDOMORPHISM.windows - 1) {
        sum.add_entry(&entry(0, window));
        sum.add_entry(&entry(1, window));
        sum = sum.double(WINDOW_BITS);
    }
    sum = sum.fix_doubling_case(sum.add(&both(0)));
    sum.z = sum.z.mul(&z).loose();
    sum
}

/// One key on four lanes. The end is narrow, and runs on the field `Ends`.
pub fn packed_glv<C, F, Ends>(cpu: F::Cpu, keys: &PointBatch) -> Jacobian<Ends, C>
where
    C: WeierstrassCurve,
    F: FieldElement<Word: Quad>,
    Ends: FieldElement<Cpu: Default>,
{
    let [x, y, z] = windows::<C, F>(cpu, keys).map(|value| Ends::splat(Default::default(), &value));
    Jacobian::new(product(&x, &z), product(&y, &product(&z, &z)).loose(), z.loose())
}

/// The projective x, y and z.
#[inline(always)]
fn windows<C: WeierstrassCurve, F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    keys: &PointBatch,
) -> [Uint; 3] {
    let (point, one) = ([keys.x[0], keys.y[0], Uint::ONE], Uint::ONE);
    let mut result = [Uint::ZERO; 3];
    cpu.enter(inlined!(|| {
        // An entry is (x, y, z, βx).
        let factors = F::load(cpu, &[one, one, one, C::ENDOMORPHISM.beta]).loose();
        let mut multiple = Projective::<F>(F::load(cpu, &point).loose());
        let (twice, mut table) = (multiple.double::<C>(cpu, 1), [F::zero(cpu); MULTIPLES]);
        // A count that the compiler cannot see keeps it from copying the loop.
        for i in 0..opaque(MULTIPLES as u64) as usize {
            if i > 0 {
                multiple = multiple.add::<C>(cpu, &twice);
            }
            table[i % MULTIPLES] = multiple.0.shuffle([0, 1, 2, 0]).mul(&factors);
        }

        let entry = inlined!(|half: usize, window: usize| {
            cpu.enter(inlined!(|| {
                let digit =
                    digit(cpu.splat(keys.scalars[0].bits(position(half, window), WINDOW_BITS)));
                let (found, zero) = (scan(&table, digit.index), F::zero(cpu));
                let found = if half == 0 { found } else { found.shuffle([3, 1, 2, 3]) };
                let negates =
                    digit.negative & Mask::from_bit(word!(cpu, lane => u64::from(lane == 1)));
                Projective::<F>(
                    F::select(negates, &zero, &found).sub(&F::select(negates, &found, &zero)),
                )
            }))
        });
        let top = C::ENDOMORPHISM.windows - 1;
        let mut sum: Projective<F> = entry(0, top);
        sum = sum.add::<C>(cpu, &entry(1, top));
        for window in Downwards(0..top) {
            sum = sum.double::<C>(cpu, WINDOW_BITS);
            sum = sum.add::<C>(cpu, &entry(0, window));
            sum = sum.add::<C>(cpu, &entry(1, window));
        }
        sum.0.tight().store(&mut result);
    }));
    result
}
