//! Public keys, which dalek compares modulo p and `ladderdh` byte for byte.

use core::array;
use core::hash::{Hash, Hasher};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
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
    fn reduced(&self) -> [u64; 4] {
        let mut u = array::from_fn(|at| u64::from_le_bytes(self.0.as_chunks().0[at]));
        u[3] &= u64::MAX >> 1;
        // u ≥ p exactly when u + 19 reaches bit 255, and then the bits below it are u − p.
        let at_least_p = Choice::from((add(u, 19)[3] >> 63) as u8);
        u = add(u, u64::conditional_select(&0, &19, at_least_p));
        u[3] &= u64::MAX >> 1;
        u
    }
}

/// Little-endian. `u` is below 2^255, so nothing carries out.
fn add(mut u: [u64; 4], small: u64) -> [u64; 4] {
    let mut carry = u128::from(small);
    for word in &mut u {
        carry += u128::from(*word);
        (*word, carry) = (carry as u64, carry >> 64);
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
        self.reduced().map(u64::to_le_bytes).as_flattened().hash(state);
    }
}
