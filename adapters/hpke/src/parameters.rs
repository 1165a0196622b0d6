//! What tells one DHKEM from another: RFC 9180, section 7.1.

use core::fmt::Debug;

use hkdf::hmac::EagerHash;
use hpke::hybrid_array::ArraySize;

pub trait Parameters: Copy + Debug + Eq + 'static {
    type Curve: ladderdh::Curve;
    type Hash: EagerHash;
    type PublicLen: ArraySize;
    type PrivateLen: ArraySize;

    const ID: u16;
    /// Only an X curve has one.
    const CLAMP: Option<Clamp>;
}

/// The bits of a private key that RFC 7748 fixes.
pub struct Clamp {
    pub first_byte_keeps: u8,
    /// It is set, and those above it are cleared.
    pub last_byte_top_bit: u8,
}

/// RFC 9180 has a private key clamped both when it is read and when it is written.
pub fn clamp<K: Parameters>(private: &mut [u8]) {
    if let (Some(clamp), [first, .., last]) = (K::CLAMP, private) {
        *first &= clamp.first_byte_keeps;
        *last = *last & (clamp.last_byte_top_bit - 1) | clamp.last_byte_top_bit;
    }
}
