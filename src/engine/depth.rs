//! How much stack a multiplication takes, and so how much is wiped after it. The guard adds room
//! for a signal or an interrupt.
//!
//! The figures are fitted, with a margin, to the tables that `cargo xtask wipe` prints for each
//! profile and for `cortex-m4`. That check fails if any route outgrows them.

use crate::arch::depth::{IS_MICROCONTROLLER, of_arithmetic};
use crate::field::FieldElement;
use crate::shape::{Method, Shape};

/// A few points, and the columns and spills of a product.
const FIXED_BASE_ELEMENTS: usize = 40;
/// A packed comb also joins its lanes.
const PACKED_COMB_ELEMENTS: usize = 48;

/// The bytes for one key per lane, on the field `F`.
pub fn per_lane<S: Shape, F: FieldElement>(method: Method) -> usize {
    bytes::<F>(match (method, IS_MICROCONTROLLER) {
        (Method::Variable, false) => S::VARIABLE_ELEMENTS,
        (Method::Mu | Method::Comb, false) => FIXED_BASE_ELEMENTS,
        // The X curves, and then the others.
        (Method::Variable | Method::Comb, true) if S::HAS_MU_TABLE => 36,
        (Method::Mu, true) => 49,
        (Method::Variable, true) => 124,
        (Method::Comb, true) => 48,
    })
}

/// The bytes for one key on four lanes.
pub fn packed<S: Shape, F: FieldElement>(method: Method) -> usize {
    bytes::<F>(match method {
        Method::Variable => S::PACKED_ELEMENTS,
        Method::Mu | Method::Comb => PACKED_COMB_ELEMENTS,
    })
}

fn bytes<F: FieldElement>(elements: usize) -> usize {
    of_arithmetic(elements, size_of::<F>(), F::LANES)
}
