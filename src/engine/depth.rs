//! How much stack a multiplication takes, and so how much is wiped after it.
//!
//! The figures are fitted, with a margin, to the table that `cargo xtask wipe` prints for each
//! release profile. That check fails if any route outgrows them.

use crate::shape::{Method, Shape};

/// For the inversion, the encoding and the frames above the routine.
const FIXED_BYTES: usize = 5120;
/// A few points, and the columns and spills of a product.
const FIXED_BASE_ELEMENTS: usize = 40;
/// A packed ladder holds both of its points in one element.
const PACKED_LADDER_ELEMENTS: usize = 30;
/// The packed comb finds an entry for each lane before it transposes them.
const PACKED_COMB_ELEMENTS: usize = 48;

/// The bytes for one key per lane, on the field `F`.
pub fn per_lane<S: Shape, F>(method: Method) -> usize {
    FIXED_BYTES
        + match method {
            Method::Variable => S::VARIABLE_ELEMENTS * size_of::<F>(),
            Method::Mu | Method::Comb => FIXED_BASE_ELEMENTS * size_of::<F>(),
        }
}

/// The bytes for one key on four lanes.
pub fn packed<F>(method: Method) -> usize {
    FIXED_BYTES
        + match method {
            Method::Variable => PACKED_LADDER_ELEMENTS * size_of::<F>(),
            Method::Mu | Method::Comb => PACKED_COMB_ELEMENTS * size_of::<F>(),
        }
}
