//! What a reader is asked for, and what it hands back.

use alloc::vec;
use alloc::vec::Vec;

use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::algorithm::Algorithm;
use super::{Bytes, FormatError};
use crate::api::{Curve, PublicKey, SecretKey};
use crate::error::{Error, KeyKind};

/// The key that the caller wants, as a value, so that the readers are compiled only once.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub curve: &'static str,
    pub kind: KeyKind,
    /// Bytes in a secret, and in one coordinate.
    width: usize,
}

impl Wanted {
    pub fn new<C: Curve>(kind: KeyKind) -> Self {
        Self { curve: C::NAME, kind, width: C::SECRET_LEN }
    }

    /// Passes `found` on if it is the wanted curve.
    pub fn accept(self, found: Option<&Algorithm>) -> Result<&Algorithm, FormatError> {
        found.filter(|found| found.name == self.curve).ok_or(FormatError::OtherAlgorithm {
            expected: self.curve,
            found: found.map(|found| found.name),
        })
    }

    /// The error for a key of the algorithm `found`.
    pub fn refuse(self, found: &'static str) -> FormatError {
        FormatError::OtherAlgorithm { expected: self.curve, found: Some(found) }
    }

    /// Brings a big-endian integer to full width: some writers drop its leading zeros, and some
    /// add one as a sign. One that does not fit stays as it is, for `from_bytes` to refuse.
    pub fn full_width(self, integer: &[u8]) -> Bytes {
        let (excess, digits) = integer.split_at(integer.len().saturating_sub(self.width));
        if !bool::from(excess.iter().fold(0, |all, byte| all | byte).ct_eq(&0)) {
            return Zeroizing::new(integer.to_vec());
        }
        let mut padded = Zeroizing::new(vec![0; self.width]);
        padded[self.width - digits.len()..].copy_from_slice(digits);
        padded
    }
}

/// The key in a file, not yet checked.
pub enum Contents {
    Public(Vec<u8>),
    /// PKCS#8 has room for the public key in two places.
    Secret {
        secret: Bytes,
        public_keys: Vec<Vec<u8>>,
    },
    /// Hex or base64, which does not say what it is.
    Bare(Bytes),
}

impl Contents {
    pub fn to_secret_key<C: Curve>(&self) -> Result<SecretKey<C>, Error> {
        match self {
            Self::Public(_) => Err(FormatError::ExpectedSecret.into()),
            Self::Bare(bytes) => SecretKey::from_bytes(bytes),
            Self::Secret { secret, public_keys } => {
                let secret = SecretKey::from_bytes(secret)?;
                for stored in public_keys {
                    if PublicKey::from_bytes(stored) != Ok(secret.public_key()) {
                        return Err(FormatError::PublicKeyMismatch.into());
                    }
                }
                Ok(secret)
            }
        }
    }

    pub fn to_public_key<C: Curve>(&self) -> Result<PublicKey<C>, Error> {
        match self {
            Self::Public(bytes) => PublicKey::from_bytes(bytes),
            Self::Bare(bytes) => PublicKey::from_bytes(bytes),
            Self::Secret { .. } => Err(FormatError::ExpectedPublic.into()),
        }
    }
}
