#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod ecdhe;
mod hybrid;
mod kem;

use ladderdh::{P256, P384, P521, PublicKey};
use rustls::crypto::SupportedKxGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved};

use crate::ecdhe::Ecdhe;
use crate::hybrid::{Hybrid, Order};

/// X25519 of RFC 7748.
pub static X25519: &dyn SupportedKxGroup = &ECDHE_X25519;

/// X448 of RFC 7748.
pub static X448: &dyn SupportedKxGroup =
    &Ecdhe::<ladderdh::X448> { name: NamedGroup::X448, read_share: PublicKey::from_bytes };

/// NIST P-256.
pub static SECP256R1: &dyn SupportedKxGroup = &ECDHE_P256;

/// NIST P-384.
pub static SECP384R1: &dyn SupportedKxGroup = &ECDHE_P384;

/// NIST P-521.
pub static SECP521R1: &dyn SupportedKxGroup =
    &Ecdhe { name: NamedGroup::secp521r1, read_share: PublicKey::<P521>::from_uncompressed };

/// X25519 with ML-KEM-768. For TLS 1.3 only.
pub static X25519MLKEM768: &dyn SupportedKxGroup = &Hybrid {
    name: NamedGroup::X25519MLKEM768,
    ecdhe: ECDHE_X25519,
    ml_kem: kem::ml_kem_768,
    order: Order::MlKemFirst,
};

/// NIST P-256 with ML-KEM-768. For TLS 1.3 only.
pub static SECP256R1MLKEM768: &dyn SupportedKxGroup = &Hybrid {
    name: NamedGroup::secp256r1MLKEM768,
    ecdhe: ECDHE_P256,
    ml_kem: kem::ml_kem_768,
    order: Order::EcdhFirst,
};

/// NIST P-384 with ML-KEM-1024. For TLS 1.3 only.
pub static SECP384R1MLKEM1024: &dyn SupportedKxGroup = &Hybrid {
    name: NamedGroup::secp384r1MLKEM1024,
    ecdhe: ECDHE_P384,
    ml_kem: kem::ml_kem_1024,
    order: Order::EcdhFirst,
};

const ECDHE_X25519: Ecdhe<ladderdh::X25519> =
    Ecdhe { name: NamedGroup::X25519, read_share: PublicKey::from_bytes };

const ECDHE_P256: Ecdhe<P256> =
    Ecdhe { name: NamedGroup::secp256r1, read_share: PublicKey::<P256>::from_uncompressed };

const ECDHE_P384: Ecdhe<P384> =
    Ecdhe { name: NamedGroup::secp384r1, read_share: PublicKey::<P384>::from_uncompressed };

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
