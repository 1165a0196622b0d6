#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod ecdhe;
mod hybrid;

use ladderdh::{P256, P384, P521, PublicKey};
use rustls::crypto::SupportedKxGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved};

use crate::ecdhe::Ecdhe;

/// X25519 of RFC 7748.
pub static X25519: &dyn SupportedKxGroup = &ECDHE_X25519;

/// X448 of RFC 7748.
pub static X448: &dyn SupportedKxGroup =
    &Ecdhe::<ladderdh::X448> { name: NamedGroup::X448, read_share: PublicKey::from_bytes };

/// NIST P-256.
pub static SECP256R1: &dyn SupportedKxGroup =
    &Ecdhe { name: NamedGroup::secp256r1, read_share: PublicKey::<P256>::from_uncompressed };

/// NIST P-384.
pub static SECP384R1: &dyn SupportedKxGroup =
    &Ecdhe { name: NamedGroup::secp384r1, read_share: PublicKey::<P384>::from_uncompressed };

/// NIST P-521.
pub static SECP521R1: &dyn SupportedKxGroup =
    &Ecdhe { name: NamedGroup::secp521r1, read_share: PublicKey::<P521>::from_uncompressed };

/// X25519 with ML-KEM-768 from the `ml-kem` crate. For TLS 1.3 only.
pub static X25519MLKEM768: &dyn SupportedKxGroup = &hybrid::X25519MlKem768;

const ECDHE_X25519: Ecdhe<ladderdh::X25519> =
    Ecdhe { name: NamedGroup::X25519, read_share: PublicKey::from_bytes };

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
