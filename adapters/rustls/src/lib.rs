#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "default"),
    allow(dead_code, unused_imports, reason = "it lacks some groups")
)]

mod ecdhe;
#[cfg(feature = "__ml-kem")]
mod hybrid;
#[cfg(feature = "__ml-kem")]
mod kem;

use ladderdh::PublicKey;
use rustls::crypto::SupportedKxGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved};

use crate::ecdhe::Ecdhe;
#[cfg(feature = "__ml-kem")]
use crate::hybrid::{Hybrid, Order};

/// X25519 of RFC 7748.
#[cfg(feature = "x25519")]
pub static X25519: &dyn SupportedKxGroup = &ECDHE_X25519;

/// X448 of RFC 7748.
#[cfg(feature = "x448")]
pub static X448: &dyn SupportedKxGroup =
    &Ecdhe::<ladderdh::X448> { name: NamedGroup::X448, read_share: PublicKey::from_bytes };

/// NIST P-256.
#[cfg(feature = "secp256r1")]
pub static SECP256R1: &dyn SupportedKxGroup = &ECDHE_P256;

/// NIST P-384.
#[cfg(feature = "secp384r1")]
pub static SECP384R1: &dyn SupportedKxGroup = &ECDHE_P384;

/// NIST P-521.
#[cfg(feature = "secp521r1")]
pub static SECP521R1: &dyn SupportedKxGroup = &Ecdhe {
    name: NamedGroup::secp521r1,
    read_share: PublicKey::<ladderdh::P521>::from_uncompressed,
};

/// X25519 with ML-KEM-768. For TLS 1.3 only.
#[cfg(feature = "x25519mlkem768")]
pub static X25519MLKEM768: &dyn SupportedKxGroup = &Hybrid {
    name: NamedGroup::X25519MLKEM768,
    ecdhe: ECDHE_X25519,
    ml_kem: kem::ml_kem_768,
    order: Order::MlKemFirst,
};

/// NIST P-256 with ML-KEM-768. For TLS 1.3 only.
#[cfg(feature = "secp256r1mlkem768")]
pub static SECP256R1MLKEM768: &dyn SupportedKxGroup = &Hybrid {
    name: NamedGroup::secp256r1MLKEM768,
    ecdhe: ECDHE_P256,
    ml_kem: kem::ml_kem_768,
    order: Order::EcdhFirst,
};

/// NIST P-384 with ML-KEM-1024. For TLS 1.3 only.
#[cfg(feature = "secp384r1mlkem1024")]
pub static SECP384R1MLKEM1024: &dyn SupportedKxGroup = &Hybrid {
    name: NamedGroup::secp384r1MLKEM1024,
    ecdhe: ECDHE_P384,
    ml_kem: kem::ml_kem_1024,
    order: Order::EcdhFirst,
};

#[cfg(feature = "x25519")]
const ECDHE_X25519: Ecdhe<ladderdh::X25519> =
    Ecdhe { name: NamedGroup::X25519, read_share: PublicKey::from_bytes };

#[cfg(feature = "secp256r1")]
const ECDHE_P256: Ecdhe<ladderdh::P256> = Ecdhe {
    name: NamedGroup::secp256r1,
    read_share: PublicKey::<ladderdh::P256>::from_uncompressed,
};

#[cfg(feature = "secp384r1")]
const ECDHE_P384: Ecdhe<ladderdh::P384> = Ecdhe {
    name: NamedGroup::secp384r1,
    read_share: PublicKey::<ladderdh::P384>::from_uncompressed,
};

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
