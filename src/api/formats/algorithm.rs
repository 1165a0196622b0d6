//! What the formats call each curve, and the algorithms that get mistaken for one.

use der::asn1::ObjectIdentifier;

use crate::curve_id::CurveId;

/// `id-ecPublicKey` of RFC 5480. The curve is its parameter.
pub const EC_PUBLIC_KEY: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
/// `id-ecDH` of RFC 5480: the same, for a key that may only be used for key agreement.
pub const EC_DH: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.132.1.12");

/// How an algorithm's keys are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Byte strings: RFC 8410 in DER, RFC 8037 in JWK.
    Octets,
    /// A big-endian integer and a point: RFC 5915 and 5480 in DER, RFC 7518 in JWK.
    Sec1,
    /// No elliptic curve. Listed so that an error can name it.
    Other,
}

pub struct Algorithm {
    /// `Curve::NAME`, and also a JWK's `crv`.
    pub name: &'static str,
    pub oid: ObjectIdentifier,
    pub layout: Layout,
    /// Whether `name` is a registered `crv`.
    pub in_jwk: bool,
}

/// X41417 is absent: no standard names it.
static ALGORITHMS: &[Algorithm] = &[
    Algorithm::new("X25519", "1.3.101.110", Layout::Octets).in_jwk(),
    Algorithm::new("X448", "1.3.101.111", Layout::Octets).in_jwk(),
    Algorithm::new("P-192", "1.2.840.10045.3.1.1", Layout::Sec1),
    Algorithm::new("P-224", "1.3.132.0.33", Layout::Sec1),
    Algorithm::new("P-256", "1.2.840.10045.3.1.7", Layout::Sec1).in_jwk(),
    Algorithm::new("P-384", "1.3.132.0.34", Layout::Sec1).in_jwk(),
    Algorithm::new("P-521", "1.3.132.0.35", Layout::Sec1).in_jwk(),
    Algorithm::new("secp256k1", "1.3.132.0.10", Layout::Sec1).in_jwk(),
    // The rest are only ever refused.
    Algorithm::new("Ed25519", "1.3.101.112", Layout::Octets).in_jwk(),
    Algorithm::new("Ed448", "1.3.101.113", Layout::Octets).in_jwk(),
    Algorithm::new("brainpoolP256r1", "1.3.36.3.3.2.8.1.1.7", Layout::Sec1),
    Algorithm::new("brainpoolP384r1", "1.3.36.3.3.2.8.1.1.11", Layout::Sec1),
    Algorithm::new("brainpoolP512r1", "1.3.36.3.3.2.8.1.1.13", Layout::Sec1),
    Algorithm::new("SM2", "1.2.156.10197.1.301", Layout::Sec1),
    Algorithm::new("RSA", "1.2.840.113549.1.1.1", Layout::Other),
    Algorithm::new("RSA-PSS", "1.2.840.113549.1.1.10", Layout::Other),
    Algorithm::new("DSA", "1.2.840.10040.4.1", Layout::Other),
    Algorithm::new("finite-field DH", "1.2.840.113549.1.3.1", Layout::Other),
];

impl Algorithm {
    const fn new(name: &'static str, oid: &str, layout: Layout) -> Self {
        Self { name, oid: ObjectIdentifier::new_unwrap(oid), layout, in_jwk: false }
    }

    const fn in_jwk(self) -> Self {
        Self { in_jwk: true, ..self }
    }

    /// Which curve of this crate it is.
    pub fn curve(&self) -> Option<CurveId> {
        CurveId::ALL.iter().copied().find(|curve| curve.name() == self.name)
    }

    pub fn by_name(name: &str) -> Option<&'static Self> {
        ALGORITHMS.iter().find(|algorithm| algorithm.name == name)
    }

    pub fn by_oid(oid: ObjectIdentifier) -> Option<&'static Self> {
        ALGORITHMS.iter().find(|algorithm| algorithm.oid == oid)
    }
}
