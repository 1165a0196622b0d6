//! Scalar multiplication, generic over the field.
//!
//! Each routine takes a [`Keys`]. The plain ones work on one key per lane, so one lane serves a
//! single call and four or eight serve a batch. The packed ones spread one key over four lanes.

pub mod co_z;
pub mod comb;
mod digits;
mod keys;
pub mod mu;
pub mod variable;
pub mod window;

pub use comb::CombCurve;
pub use digits::Digits;
pub use keys::{Keys, Workspace};

use crate::field::Fields;
use crate::point::edwards::EdwardsCurve;
use crate::point::montgomery::Doubling;
use crate::uint::Uint;

/// What the ladders need to know of a Montgomery curve. Its comb is for the base point times the
/// cofactor, on the Edwards form.
pub trait MontgomeryCurve: EdwardsCurve + CombCurve {
    type Prime: Fields;

    const DOUBLING: Doubling;
    /// The u of the base point, and that point's order.
    const BASE: Uint;
    const ORDER: Uint;
    /// A clamped scalar has exactly `SCALAR_BITS` bits, of which the lowest `COFACTOR_BITS` are zero.
    const SCALAR_BITS: usize;
    const COFACTOR_BITS: usize;

    const MU: mu::Table;
}

/// What they need to know of a curve y² = x³ − 3x + b of prime order.
pub trait WeierstrassCurve: CombCurve {
    type Prime: Fields;

    const B: Uint;
    const BASE_X: Uint;
    const BASE_Y: Uint;
    const ORDER: Uint;
}

/// The field for the short work before and after a multiplication.
pub type PortableField<C> = <<C as WeierstrassCurve>::Prime as Fields>::Portable;
