//! From projective results to affine ones, with one inversion for all.

use super::point_batch::PointBatch;
use crate::field::{FieldElement, Fields, Inversion, invert_each};
use crate::uint::Uint;

/// Gives `scale` each vector of `points`, and the inverse of its z. `room` has a place for each vector.
///
/// A z of zero, from a peer of low order, gives an x of zero, and does not disturb the others.
pub fn to_affine<F: FieldElement<Prime: Fields>, I: Inversion>(
    cpu: F::Cpu,
    points: &mut PointBatch,
    room: &mut [F],
    scale: impl Fn(&mut PointBatch, &F),
) {
    let &mut PointBatch { ref mut x, ref mut y, ref mut z, wants_y, .. } = points;
    for (i, z) in z.iter_mut().enumerate() {
        make_finite(&mut x[i], z);
    }
    let denominator = |vector: usize| F::load(cpu, &z[vector * F::LANES..]);
    invert_each::<F, I>(room, &denominator, &mut |vector, inverse| {
        let (x, y) = (&mut x[vector * F::LANES..], &mut y[vector * F::LANES..]);
        scale(&mut PointBatch { x, y, wants_y, ..PointBatch::within(&mut []) }, inverse);
    });
}

/// Turns x/0 into 0/1.
#[inline(always)]
pub fn make_finite(x: &mut Uint, z: &mut Uint) {
    let is_infinite = z.is_zero();
    *x = Uint::select(is_infinite, &Uint::ZERO, x);
    z.0[0] |= is_infinite.word().0 & 1;
}
