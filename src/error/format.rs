//! Why a key file was refused.

use core::fmt;

/// Why a key could not be read or written. See [`Error::Format`](crate::Error::Format).
///
/// Every field is a fixed string of this crate's, so no part of a file can reach a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// The input is empty or blank.
    Empty,
    /// The input is over 64 KiB.
    TooLarge,
    /// The input is in none of the known formats.
    Unrecognized,
    /// The input stops short of its own end.
    Truncated {
        /// "PEM", "DER" or "JWK".
        format: &'static str,
    },
    /// The input breaks its format's rules.
    Malformed {
        /// "PEM", "DER", "JWK", "hex" or "base64".
        format: &'static str,
        /// The rule that it breaks.
        problem: &'static str,
    },
    /// The key is encrypted.
    Encrypted,
    /// The input holds something else, such as a certificate or an OpenSSH key.
    OtherContent {
        /// What it holds.
        found: &'static str,
    },
    /// The key is for another curve or algorithm.
    OtherAlgorithm {
        /// The curve that was asked for, or "any supported curve".
        expected: &'static str,
        /// The curve or algorithm in the file, if this crate knows its name.
        found: Option<&'static str>,
    },
    /// The key spells out its curve's parameters instead of naming the curve.
    ExplicitParameters,
    /// Nothing in the file says which curve the key is for.
    UnnamedCurve,
    /// A public key was given for a secret key.
    ExpectedSecret,
    /// A secret key was given for a public key.
    ExpectedPublic,
    /// The public key stored beside a secret key does not belong to it.
    PublicKeyMismatch,
    /// The input holds more than one key of the kind that was asked for.
    SeveralKeys,
    /// The format has no name for the curve.
    NoIdentifier {
        /// The curve's name.
        curve: &'static str,
        /// "DER or PEM", or "JWK".
        format: &'static str,
    },
    /// The curve was to come from the input, but that is bare hex or base64 at most.
    Bare,
    /// The input is JSON, but neither a JWK nor a JWK Set.
    OtherJson,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the input is empty"),
            Self::TooLarge => f.write_str("the input is over 64 KiB, too large for a key"),
            Self::Unrecognized => f.write_str(
                "the input is not PEM, DER, JWK, hex or base64 (raw bytes go to `from_bytes`)",
            ),
            Self::Truncated { format } => write!(f, "the {format} is truncated: part is cut off"),
            // Paths and words look like base64, so the text may never have been meant as that.
            Self::Malformed { format: "base64", problem } => write!(f, "read as base64, {problem}"),
            Self::Malformed { format, problem } => write!(f, "malformed {format}: {problem}"),
            Self::Encrypted => f.write_str("found an encrypted key: decrypt it first"),
            Self::OtherContent { found } => write!(f, "found {found}, not a key in a known format"),
            Self::OtherAlgorithm { expected, found } => {
                let found = found.unwrap_or("an unknown curve or algorithm");
                write!(f, "found a key for {found}, not for {expected}")
            }
            Self::ExplicitParameters => f.write_str(
                "found explicit curve parameters, not a named curve (if they are a standard \
                 curve's, convert the key with `openssl ec -param_enc named_curve`, and add \
                 `-pubin` for a public key)",
            ),
            Self::UnnamedCurve => f.write_str("the key does not name its curve"),
            Self::ExpectedSecret => f.write_str("found a public key, not a secret (private) key"),
            Self::ExpectedPublic => f.write_str("found a secret (private) key, not a public key"),
            Self::PublicKeyMismatch => {
                f.write_str("the stored public key does not match the secret key")
            }
            Self::SeveralKeys => f.write_str("found several keys, not one"),
            Self::NoIdentifier { curve, format } => {
                write!(f, "{curve} has no identifier in {format}: use hex or base64")
            }
            Self::Bare => f.write_str(
                "the input is not PEM, DER or JWK, and bare hex or base64 does not name its curve",
            ),
            Self::OtherJson => {
                f.write_str("found JSON that is not a JWK: its top level has no member \"kty\"")
            }
        }
    }
}

impl core::error::Error for FormatError {}

impl From<FormatError> for super::Error {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}
