//! Why a key or an exchange was refused.

#[cfg(feature = "formats")]
mod format;

use core::fmt;

#[cfg(feature = "formats")]
pub use format::FormatError;

use crate::backend::Backend;
use crate::curve_id::CurveId;

/// Why a key or an exchange was refused. It never holds secret bytes.
///
/// ```
/// # #[cfg(feature = "p256")] {
/// use ladderdh::{Error, P256, PublicKey};
///
/// let error = PublicKey::<P256>::from_bytes(&[4; 64]).unwrap_err();
/// assert!(matches!(error, Error::Length { found: 64, .. }));
/// assert_eq!(error.to_string(), "a P-256 public key has 65 or 33 bytes, not 64");
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A key has the wrong number of bytes.
    #[non_exhaustive]
    Length {
        /// The curve's [`NAME`](crate::Curve::NAME).
        curve: &'static str,
        /// Which key it was.
        kind: KeyKind,
        /// The right length; for a SEC 1 point, that of the uncompressed form.
        expected: usize,
        /// The length that was given.
        found: usize,
        /// Whether a compressed point, of `expected.div_ceil(2)` bytes, would have done too.
        allows_compressed: bool,
        /// Whether `parse` took text for base64. It may have been something else, such as a path.
        read_as_base64: bool,
    },
    /// The shared secret is all zeros, which a peer brings about with a point of low order.
    LowOrder,
    /// A NIST or secp256k1 secret is zero, or not below the order of the curve.
    SecretOutOfRange,
    /// A NIST, secp256k1 or Ed25519 public key is no point of the curve.
    InvalidPoint(PointError),
    /// The source of randomness failed, or gave 64 secrets in a row that were out of range.
    Rng,
    /// This CPU or this build lacks the back end.
    BackendUnavailable(Backend),
    /// A key file cannot be read or written.
    #[cfg(feature = "formats")]
    Format(FormatError),
    /// This build lacks the curve: its feature is off.
    CurveUnavailable(CurveId),
    /// A key is for another curve than the key or the type that it is used with.
    #[non_exhaustive]
    CurveMismatch {
        /// The curve of the secret key in an exchange, or of the type in a conversion.
        expected: CurveId,
        /// The curve of the key that was given.
        found: CurveId,
    },
}

/// One half of a key pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyKind {
    /// The secret key.
    Secret,
    /// The public key.
    Public,
}

/// What is wrong with an encoded point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointError {
    /// It is the point at infinity.
    Infinity,
    /// Its first byte is not the one for its length.
    Prefix(u8),
    /// It is compressed, where only the uncompressed form is allowed.
    Compressed,
    /// A coordinate is not below the prime.
    CoordinateOutOfRange,
    /// It does not satisfy the curve's equation.
    NotOnCurve,
    /// It is compressed, and no point has its x.
    NoSuchX,
}

impl Error {
    pub(crate) fn check_length(
        curve: &'static str,
        kind: KeyKind,
        expected: usize,
        bytes: &[u8],
    ) -> Result<(), Self> {
        let found = bytes.len();
        if found == expected {
            return Ok(());
        }
        Err(Self::Length {
            curve,
            kind,
            expected,
            found,
            allows_compressed: false,
            read_as_base64: false,
        })
    }

    /// Sets whether an error of length offers that of a compressed point too.
    pub(crate) fn allowing_compressed(mut self, allowed: bool) -> Self {
        if let Self::Length { allows_compressed, .. } = &mut self {
            *allows_compressed = allowed;
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length { curve, kind, expected, found, allows_compressed, read_as_base64 } => {
                if *read_as_base64 {
                    write!(f, "read as base64, it has {found} bytes, but ")?;
                }
                // An X is spoken "ex".
                let article = if curve.starts_with('X') { "an" } else { "a" };
                write!(f, "{article} {curve} {kind} has {expected}")?;
                if *allows_compressed {
                    write!(f, " or {}", expected.div_ceil(2))?;
                }
                if *read_as_base64 { Ok(()) } else { write!(f, " bytes, not {found}") }
            }
            Self::LowOrder => {
                f.write_str("the shared secret is all zeros: the peer's key has low order")
            }
            Self::SecretOutOfRange => f.write_str(
                "the secret key is out of range: it is zero, or not below the curve's order",
            ),
            Self::InvalidPoint(cause) => write!(f, "invalid public key: {cause}"),
            Self::Rng => f.write_str("the random number generator failed to give a key"),
            Self::BackendUnavailable(backend) => {
                write!(f, "the {backend} back end is not available on this CPU or in this build")
            }
            #[cfg(feature = "formats")]
            Self::Format(cause) => cause.fmt(f),
            Self::CurveUnavailable(curve) => {
                write!(f, "this build lacks {curve}: turn on the feature `{}`", curve.feature())
            }
            Self::CurveMismatch { expected, found } => {
                write!(f, "found a key for {found}, not for {expected}")
            }
        }
    }
}

impl fmt::Display for KeyKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Secret => "secret key",
            Self::Public => "public key",
        })
    }
}

impl fmt::Display for PointError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Infinity => "it is the point at infinity",
            Self::Prefix(4) => {
                "its prefix is 0x04, for an uncompressed point, but it is too short: y is missing"
            }
            Self::Prefix(prefix @ (2 | 3)) => {
                return write!(
                    f,
                    "its prefix is 0x{prefix:02x}, for a compressed point, but it has the length \
                     of an uncompressed one"
                );
            }
            Self::Prefix(prefix) => {
                return write!(
                    f,
                    "its prefix is 0x{prefix:02x}, but an uncompressed point starts with 0x04 \
                     and a compressed one with 0x02 or 0x03"
                );
            }
            Self::Compressed => "it is compressed, and only the uncompressed form is allowed here",
            Self::CoordinateOutOfRange => "a coordinate is out of range: it is not below the prime",
            Self::NotOnCurve => "the point is not on the curve",
            Self::NoSuchX => "no point on the curve has this compressed x-coordinate",
        })
    }
}

impl core::error::Error for Error {}
impl core::error::Error for PointError {}
