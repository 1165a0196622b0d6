//! What the facades for `x25519-dalek` 2 and 3 have in common. Depend on one of them instead.
//!
//! This is a package, not a file that both include, because `cargo vendor` copies each package
//! without its neighbours.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod key;
mod public;
mod secrets;

use ladderdh::X25519;
pub use zeroize;
use zeroize::{Zeroize, ZeroizeOnDrop};

pub use crate::key::Key;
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

/// The result of an exchange. It is wiped on drop.
pub struct SharedSecret(
    /// `None` stands for all zeros.
    Option<ladderdh::SharedSecret<X25519>>,
);

impl SharedSecret {
    /// A copy of the secret.
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.as_bytes()
    }

    /// The secret.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_ref().map_or(&[0; 32], |shared| shared.as_array())
    }

    /// False if the peer's key had low order, which makes the secret all zeros.
    #[must_use]
    pub fn was_contributory(&self) -> bool {
        self.0.is_some()
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Zeroize for SharedSecret {
    fn zeroize(&mut self) {
        self.0 = None;
    }
}

impl ZeroizeOnDrop for SharedSecret {}
