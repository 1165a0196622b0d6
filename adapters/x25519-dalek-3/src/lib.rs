#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

use ladderdh_dalek_shared::Key;
pub use ladderdh_dalek_shared::{PublicKey, SharedSecret, X25519_BASEPOINT_BYTES, x25519};
pub use rand_core;
use rand_core::CryptoRng;

macro_rules! version_3 {
    ($name:ident) => {
        impl $name {
            /// A new secret from 32 bytes of `csprng`.
            pub fn random_from_rng<R: CryptoRng + ?Sized>(csprng: &mut R) -> Self {
                Self(Key::filled_by(|bytes| csprng.fill_bytes(bytes)))
            }

            /// A new secret from the system's generator. Panics if that fails.
            #[cfg(feature = "getrandom")]
            pub fn random() -> Self {
                Self(Key::filled_by(|bytes| {
                    getrandom::fill(bytes).expect("the system gives randomness")
                }))
            }
        }
    };
}

ladderdh_dalek_shared::define_secrets!(version_3);
