//! How much stack a multiplication takes, and so how much is wiped after it.
//!
//! The figures are fitted, with a margin, to the table that `cargo xtask wipe` prints for the
//! default release profile. That check fails if any route outgrows them.

use crate::curve::{Method, Shape};

/// For the inversion, the encoding and the frames above the routine.
const FIXED_BYTES: usize = 2560;
/// A few points, and the columns and spills of a product.
const POINT_ELEMENTS: usize = 40;

/// The bytes for one key per lane, on the field `F`.
pub fn per_lane<S: Shape, F>(method: Method) -> usize {
    let table = if method == Method::Variable { S::TABLE_ELEMENTS } else { 0 };
    FIXED_BYTES + (POINT_ELEMENTS + table) * size_of::<F>()
}

/// The bytes for one key on four lanes.
pub fn packed<F>(method: Method) -> usize {
    // The comb gathers an entry for each lane before it transposes them.
    let entries = if method == Method::Comb { 4096 } else { 0 };
    FIXED_BYTES + entries + POINT_ELEMENTS * size_of::<F>()
}
