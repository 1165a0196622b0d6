#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

use ladderdh_dalek_shared::Key;
pub use ladderdh_dalek_shared::{PublicKey, SharedSecret, X25519_BASEPOINT_BYTES, x25519};
use rand_core::{CryptoRng, RngCore};

macro_rules! version_2 {
    ($name:ident) => {
        impl $name {
            /// A new secret from 32 bytes of `csprng`.
            pub fn random_from_rng<T: RngCore + CryptoRng>(mut csprng: T) -> Self {
                Self(Key::filled_by(|bytes| csprng.fill_bytes(bytes)))
            }

            /// The old name of [`random_from_rng`](Self::random_from_rng).
            #[deprecated(since = "2.0.0", note = "use `random_from_rng`")]
            pub fn new<T: RngCore + CryptoRng>(csprng: T) -> Self {
                Self::random_from_rng(csprng)
            }

            /// A new secret from the system's generator. Panics if that fails.
            #[cfg(feature = "getrandom")]
            pub fn random() -> Self {
                Self::random_from_rng(rand_core::OsRng)
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::Zeroize for $name {
            fn zeroize(&mut self) {
                self.0 = [0; 32].into();
            }
        }
    };
}

ladderdh_dalek_shared::define_secrets!(version_2);

#[cfg(test)]
#[test]
#[allow(deprecated)]
fn has_what_version_3_dropped() {
    let mut secret = StaticSecret::new(rand_core::OsRng);
    assert_ne!(secret.to_bytes(), [0; 32]);
    zeroize::Zeroize::zeroize(&mut secret);
    assert_eq!(secret.to_bytes(), [0; 32]);
}
