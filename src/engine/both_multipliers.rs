//! X25519's ladders on `Neon`, which keep the scalar multiplier busy too. `docs/arm.md` has the figures.

use super::depth;
use crate::arch::{Mixed, Neon2PlusScalar, Neon2PlusScalarLimb};
use crate::curve::X25519;
use crate::field::{ByRows25519, FieldElement, Neon4PlusScalar};
use crate::ladder::PointBatch;
use crate::ladder::montgomery_ladder::{ladder, three_lane_ladder};
use crate::shape::{Method, MontgomeryShape};

/// With two scalar keys, both multipliers take about as long, on old cores and on new ones.
type SixKeys = Neon4PlusScalar<2>;

pub const LANES: usize = SixKeys::LANES;

/// One key, or in a `BATCH` up to [`LANES`]. Returns a bound on the stack that it used.
pub fn run<const BATCH: bool>(keys: &mut PointBatch) -> usize {
    if const { BATCH } {
        ladder::<X25519, SixKeys>(Mixed, keys);
        depth::per_lane::<MontgomeryShape<X25519>, SixKeys>(Method::Variable)
    } else {
        three_lane_ladder::<X25519, ByRows25519<Neon2PlusScalarLimb>>(Neon2PlusScalar, keys);
        depth::packed::<MontgomeryShape<X25519>, ByRows25519<Neon2PlusScalarLimb>>(Method::Variable)
    }
}
