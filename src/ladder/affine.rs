//! From projective results to affine ones, with one inversion for all.

use super::point_batch::PointBatch;
use crate::field::{FieldElement, Fields, divstep, invert_each};
use crate::uint::Uint;

/// Gives `scale` each vector of `keys`, and the inverse of its z. `room` has a place for each vector.
///
/// A z of zero, from a peer of low order, gives an x of zero, and does not disturb the others.
pub fn to_affine<F: FieldElement<Prime: Fields>>(
    cpu: F::Cpu,
    keys: &mut PointBatch,
    room: &mut [F],
    scale: impl Fn(&mut PointBatch, &F),
) {
    for (i, z) in keys.z.iter_mut().enumerate() {
        let x = &mut keys.x[i];
        let is_infinite = z.is_zero();
        *x = Uint::select(is_infinite, &Uint::ZERO, x);
        z.0[0] |= is_infinite.word().0 & 1;
    }
    if const { F::LANES == 1 }
        && let [z] = keys.z
    {
        // That saves a way into the field and back.
        let inverse = F::splat(cpu, &divstep::invert::<F::Prime>(z));
        return scale(keys, &inverse);
    }
    let PointBatch { x, y, z, .. } = keys;
    let denominator = |vector: usize| F::load(cpu, &z[vector * F::LANES..]);
    invert_each(room, &denominator, &mut |vector, inverse| {
        let (x, y) = (&mut x[vector * F::LANES..], &mut y[vector * F::LANES..]);
        scale(&mut PointBatch { scalars: &mut [], x, y, z: &mut [], peer_table: None }, inverse);
    });
}
