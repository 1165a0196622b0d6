//! An X25519 public key from an Ed25519 one.

use super::keys::PublicKey;
use crate::curve::X25519;
use crate::error::Error;
use crate::shape::ed25519;

impl PublicKey<X25519> {
    /// The key of an Ed25519 public key's owner, by RFC 7748's map u = (1 + y)/(1 − y).
    ///
    /// The owner's X25519 secret is the first half of the SHA-512 hash of the Ed25519 seed, not the
    /// seed itself. Any point will do, where libsodium refuses those outside the prime-order
    /// subgroup: one of low order fails at the exchange.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPoint`] if RFC 8032 decodes no point from `bytes`.
    ///
    /// # Examples
    ///
    /// ```
    /// use ladderdh::PublicKey;
    ///
    /// let mut base_point = [0x66; 32];
    /// base_point[0] = 0x58;
    /// assert_eq!(PublicKey::from_ed25519(&base_point)?.as_bytes()[..2], [9, 0]);
    /// # Ok::<(), ladderdh::Error>(())
    /// ```
    pub fn from_ed25519(bytes: &[u8; 32]) -> Result<Self, Error> {
        ed25519::to_montgomery(bytes).map(Self).map_err(Error::InvalidPoint)
    }
}
