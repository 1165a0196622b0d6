//! The encodings of a curve, as the layers above need them.

use crate::error::Error;
use crate::field::{FieldElement, Fields};
use crate::ladder::PointBatch;
use crate::uint::Uint;

/// Byte slices have the length that the curve gives them, unless a method says otherwise.
pub trait Shape {
    type Prime: Fields;

    const PUBLIC_LEN: usize;
    /// The bytes that a shared secret has before its x. They need its y.
    const SHARED_PREFIX_LEN: usize = 0;
    const HAS_MU_TABLE: bool;
    const BASE: (Uint, Uint);

    /// Prepares random bytes for [`check_secret`](Self::check_secret).
    fn trim_random(_secret: &mut [u8]) {}

    fn check_secret(_secret: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_shared(_shared: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Checks `encoded`, of any length, and writes it as a public key is stored. `sqrt` gives a root
    /// modulo p, if there is one.
    fn decode_public(
        curve: &'static str,
        encoded: &[u8],
        public: &mut [u8],
        sqrt: impl Fn(&Uint) -> Option<Uint>,
    ) -> Result<(), Error>;

    fn scalar(secret: &[u8]) -> Uint;

    /// What a comb takes for that `scalar`.
    fn comb_signs(scalar: &Uint) -> Uint;

    fn point(public: &[u8]) -> (Uint, Uint);

    /// Makes one vector of projective results affine.
    fn scale<F: FieldElement<Prime = Self::Prime>>(points: &mut PointBatch, z_inverse: &F);

    /// Encodes an affine result.
    fn write_shared(secret: &[u8], x: &Uint, y: &Uint, shared: &mut [u8]);

    fn write_public(secret: &[u8], x: &Uint, y: &Uint, public: &mut [u8]);
}
