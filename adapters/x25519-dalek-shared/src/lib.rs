//! What the facades for `x25519-dalek` 2 and 3 have in common. Depend on one of them instead.
//!
//! This is a package, not a file that both include, because `cargo vendor` copies each package
//! without its neighbours.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod public;
mod secrets;

use ladderdh::{SecretKey, X25519};
use subtle::ConstantTimeEq;
pub use zeroize;
use zeroize::{Zeroize, ZeroizeOnDrop};

pub use crate::public::PublicKey;

/// The base point, u = 9, for use with the function `x25519`.
pub const X25519_BASEPOINT_BYTES: [u8; 32] = {
    let mut u = [0; 32];
    u[0] = 9;
    u
};

/// The bare function of RFC 7748. It accepts every input and may return zeros.
pub fn x25519(k: [u8; 32], u: [u8; 32]) -> [u8; 32] {
    ladderdh::x25519(k, u)
}

/// The public key of `secret`.
pub fn public_key(secret: &[u8; 32]) -> PublicKey {
    // Borrowed where it lands: a move would leave a copy on the stack.
    let key = &SecretKey::<X25519>::from_bytes(secret);
    PublicKey::from(*key.as_ref().expect("any 32 bytes are a key").public_key().as_array())
}

/// The exchange. As in dalek, a peer of low order gives zeros and no error.
pub fn diffie_hellman(secret: &[u8; 32], peer: &PublicKey) -> SharedSecret {
    SharedSecret(x25519(*secret, peer.to_bytes()))
}

/// The result of an exchange. It is wiped on drop.
pub struct SharedSecret([u8; 32]);

impl SharedSecret {
    /// A copy of the secret.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0
    }

    /// The secret.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// False if the peer's key had low order, which makes the secret all zeros.
    #[must_use]
    pub fn was_contributory(&self) -> bool {
        self.0.ct_ne(&[0; 32]).into()
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Zeroize for SharedSecret {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

impl Drop for SharedSecret {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl ZeroizeOnDrop for SharedSecret {}
