//! Public keys, which dalek compares modulo p and `ladderdh` byte for byte.

use core::hash::{Hash, Hasher};

use subtle::ConstantTimeEq;
use zeroize::Zeroize;

/// An X25519 public key. It keeps its bytes as given, but compares and hashes modulo 2^255 − 19.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PublicKey(MontgomeryPoint);

/// Has the name of dalek's inner type, which shows in `Debug` and in some `serde` formats.
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct MontgomeryPoint([u8; 32]);

impl PublicKey {
    /// A copy of the key's bytes.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.0
    }

    /// The key's bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0.0
    }
}

impl From<[u8; 32]> for PublicKey {
    fn from(bytes: [u8; 32]) -> Self {
        Self(MontgomeryPoint(bytes))
    }
}

impl AsRef<[u8]> for PublicKey {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Zeroize for PublicKey {
    fn zeroize(&mut self) {
        self.0.0.zeroize();
    }
}

impl MontgomeryPoint {
    /// The low 255 bits modulo p. In constant time, as some protocols hide who their peers are.
    fn reduced(&self) -> [u8; 32] {
        let mut u = self.0;
        u[31] &= 0x7f;
        // u ≥ p exactly when u + 19 reaches bit 255, and then the bits below it are u − p.
        let at_least_p = add(u, 19)[31] >> 7;
        u = add(u, 19 * at_least_p);
        u[31] &= 0x7f;
        u
    }
}

/// Little-endian. `u` is below 2^255, so nothing carries out.
fn add(mut u: [u8; 32], small: u8) -> [u8; 32] {
    let mut carry = small;
    for byte in &mut u {
        [*byte, carry] = (u16::from(*byte) + u16::from(carry)).to_le_bytes();
    }
    u
}

impl PartialEq for MontgomeryPoint {
    fn eq(&self, other: &Self) -> bool {
        self.reduced().ct_eq(&other.reduced()).into()
    }
}

impl Hash for MontgomeryPoint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.reduced().hash(state);
    }
}
