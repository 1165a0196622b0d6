//! X25519 on any representation: the paper's affine ladder, and the library's projective one.

pub mod affine;
pub mod projective;

use ladderdh::__internals::Uint;
use ladderdh::__internals::shape::{MontgomeryShape, Shape};
use ladderdh::X25519;

/// The clamped scalar of a secret key.
pub fn scalar(secret: &[u8]) -> Uint {
    MontgomeryShape::<X25519>::scalar(secret)
}
