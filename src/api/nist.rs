//! What generic code can do only on the NIST curves.

use super::curve::Curve;
use super::keys::PublicKey;
use crate::error::Error;

/// One of the NIST curves, for generic code. It cannot be implemented elsewhere.
///
/// ```
/// use ladderdh::{Error, NistCurve};
///
/// fn compress<C: NistCurve>(point: &[u8]) -> Result<C::Compressed, Error> {
///     Ok(C::to_compressed(&C::from_uncompressed(point)?))
/// }
/// ```
pub trait NistCurve: Curve {
    /// A compressed SEC 1 point: an array one byte longer than a secret.
    type Compressed: AsRef<[u8]> + Copy;

    /// Reads an uncompressed SEC 1 point, for protocols that forbid the compressed form.
    ///
    /// # Errors
    ///
    /// As [`PublicKey::from_bytes`], and [`PointError::Compressed`](crate::PointError::Compressed).
    fn from_uncompressed(bytes: &[u8]) -> Result<PublicKey<Self>, Error>;

    /// The compressed SEC 1 point: the parity of y, then x.
    fn to_compressed(key: &PublicKey<Self>) -> Self::Compressed;
}
