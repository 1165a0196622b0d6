//! What a reader is asked for, and what it hands back.

use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::algorithm::Algorithm;
use super::{Bytes, FormatError, Result, text};
use crate::api::{Curve, PublicKey, SecretKey};
use crate::curve_id::CurveId;
use crate::error::{Error, KeyKind};

/// SEC 1's first byte of an uncompressed point.
pub const UNCOMPRESSED: u8 = 4;
/// X9.62's first byte of a hybrid point, with the parity of y to be added.
const HYBRID: u8 = 6;

/// The key that the caller wants, as a value, so that the readers are compiled only once.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// `None` leaves the curve to the file.
    pub curve: Option<CurveId>,
    pub kind: KeyKind,
}

impl Wanted {
    /// The curve that `found` is, if it is wanted.
    pub fn accept(self, found: Option<&Algorithm>) -> Result<CurveId> {
        let curve = found.and_then(Algorithm::curve).filter(|&curve| self.allows(curve));
        curve.ok_or(self.other_algorithm(found.map(|found| found.name)))
    }

    pub fn allows(self, curve: CurveId) -> bool {
        self.curve.is_none_or(|wanted| wanted == curve)
    }

    /// The error for a key of the algorithm `found`.
    pub fn refuse(self, found: &'static str) -> FormatError {
        self.other_algorithm(Some(found))
    }

    fn other_algorithm(self, found: Option<&'static str>) -> FormatError {
        let expected = self.curve.map_or("any supported curve", CurveId::name);
        FormatError::OtherAlgorithm { expected, found }
    }

    /// Whether the wanted key can have `len` bytes.
    pub fn fits(self, len: usize) -> bool {
        self.curve.is_some_and(|curve| match self.kind {
            KeyKind::Secret => len == curve.secret_len(),
            KeyKind::Public => {
                len == curve.public_len() || curve.is_sec1() && len == curve.secret_len() + 1
            }
        })
    }
}

/// Brings a big-endian integer to full width: some writers drop its leading zeros, and some add one
/// as a sign. One that does not fit stays as it is, for `from_bytes` to refuse.
pub fn full_width(curve: CurveId, integer: Bytes) -> Bytes {
    let width = curve.secret_len();
    let (excess, digits) = integer.split_at(integer.len().saturating_sub(width));
    if integer.len() == width || text::any(excess, |byte| byte != 0) {
        return integer;
    }
    let mut padded = Zeroizing::new(vec![0; width]);
    padded[width - digits.len()..].copy_from_slice(digits);
    padded
}

/// The key in a file, not yet checked.
pub enum Contents {
    Public {
        curve: CurveId,
        public: Vec<u8>,
    },
    /// PKCS#8 has room for the public key in two places.
    Secret {
        curve: CurveId,
        secret: Bytes,
        public_keys: Vec<Vec<u8>>,
    },
    /// Hex or base64, which does not say what it is.
    Bare {
        bytes: Bytes,
        is_base64: bool,
    },
}

impl Contents {
    pub fn curve(&self) -> Result<CurveId> {
        match self {
            Self::Public { curve, .. } | Self::Secret { curve, .. } => Ok(*curve),
            Self::Bare { .. } => Err(FormatError::Bare),
        }
    }

    pub fn to_secret_key<C: Curve>(&self) -> Result<SecretKey<C>, Error> {
        match self {
            Self::Public { .. } => Err(FormatError::ExpectedSecret.into()),
            Self::Bare { bytes, is_base64 } => {
                SecretKey::from_bytes(bytes).map_err(|error| hedge(error, *is_base64))
            }
            Self::Secret { secret, public_keys, .. } => {
                let secret = SecretKey::from_bytes(secret)?;
                if public_keys.iter().all(|stored| is_encoding_of(&secret.public_key(), stored)) {
                    Ok(secret)
                } else {
                    Err(FormatError::PublicKeyMismatch.into())
                }
            }
        }
    }

    pub fn to_public_key<C: Curve>(&self) -> Result<PublicKey<C>, Error> {
        match self {
            Self::Public { public, .. } => PublicKey::from_bytes(public),
            Self::Bare { bytes, is_base64 } => {
                PublicKey::from_bytes(bytes).map_err(|error| hedge(error, *is_base64))
            }
            Self::Secret { .. } => Err(FormatError::ExpectedPublic.into()),
        }
    }
}

/// Much text passes for base64, so a length that came from it is no fact about a key.
fn hedge(mut error: Error, is_base64: bool) -> Error {
    if let Error::Length { read_as_base64, .. } = &mut error {
        *read_as_base64 = is_base64;
    }
    error
}

/// Beside its secret a point may also be hybrid, which `from_bytes` refuses from a peer.
fn is_encoding_of<C: Curve>(public: &PublicKey<C>, stored: &[u8]) -> bool {
    let is_hybrid = match (public.as_bytes(), stored) {
        ([_, xy @ ..], [prefix, stored_xy @ ..]) if C::ID.is_sec1() => {
            xy == stored_xy && *prefix == HYBRID + xy[xy.len() - 1] % 2
        }
        _ => false,
    };
    is_hybrid || PublicKey::from_bytes(stored) == Ok(*public)
}
