//! X25519's ladders on `Neon`, which keep the scalar multiplier busy too. `docs/arm.md` has the figures.

use super::depth;
use crate::arch::{Mixed, Trio, TrioLimb};
use crate::curve::X25519;
use crate::field::{Beside, ByRows25519, FieldElement};
use crate::ladder::Keys;
use crate::ladder::variable::{ladder, three_lane_ladder};
use crate::shape::{Method, MontgomeryShape};

/// With two scalar keys, both multipliers take about as long, on old cores and on new ones.
type SixKeys = Beside<2>;

pub const LANES: usize = SixKeys::LANES;

/// One key, or in a `BATCH` up to [`LANES`]. Returns a bound on the stack that it used.
pub fn run<const BATCH: bool>(keys: &mut Keys) -> usize {
    if const { BATCH } {
        ladder::<X25519, SixKeys>(Mixed, keys);
        depth::per_lane::<MontgomeryShape<X25519>, SixKeys>(Method::Variable)
    } else {
        three_lane_ladder::<X25519, ByRows25519<TrioLimb>>(Trio, keys);
        depth::packed::<MontgomeryShape<X25519>, ByRows25519<TrioLimb>>(Method::Variable)
    }
}
