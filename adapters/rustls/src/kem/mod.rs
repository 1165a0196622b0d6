//! ML-KEM of FIPS 203, from the fastest library that has the parameter set and runs on this CPU.

#[cfg(all(target_arch = "x86_64", feature = "__ml-kem-768"))]
mod graviola;
mod rust_crypto;

use rustls::Error;
use zeroize::Zeroizing;

pub type Secret = Zeroizing<[u8; 32]>;

/// One parameter set in one library.
pub trait MlKem {
    /// A new key, and the encapsulation key that goes with it.
    fn generate(&self) -> Result<(Box<dyn DecapsulationKey>, Vec<u8>), Error>;

    /// Checks a peer's encapsulation key, and gives a secret with its ciphertext.
    fn encapsulate(&self, key: &[u8]) -> Result<(Secret, Vec<u8>), Error>;
}

/// It serves one decapsulation, and leaves no copy in the heap.
pub trait DecapsulationKey: Send + Sync {
    fn decapsulate(&mut self, ciphertext: &[u8]) -> Result<Secret, Error>;
}

pub fn ml_kem_768() -> &'static dyn MlKem {
    #[cfg(all(target_arch = "x86_64", feature = "__ml-kem-768"))]
    if graviola::runs_here() {
        return &graviola::MlKem768;
    }
    &rust_crypto::MlKem768
}

pub fn ml_kem_1024() -> &'static dyn MlKem {
    &rust_crypto::MlKem1024
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The handshake tests reach only the library that this CPU prefers.
    #[test]
    fn the_fallback_agrees_with_the_preferred_library() {
        let libraries = [ml_kem_768(), &rust_crypto::MlKem768];
        for (client, server) in [(libraries[0], libraries[1]), (libraries[1], libraries[0])] {
            let (mut key, mut public) = client.generate().unwrap();
            let (secret, ciphertext) = server.encapsulate(&public).unwrap();
            assert_eq!(key.decapsulate(&ciphertext[1..]), Err(crate::INVALID_SHARE));
            assert_eq!(key.decapsulate(&ciphertext), Ok(secret));
            public[..2].fill(0xff);
            assert_eq!(server.encapsulate(&public), Err(crate::INVALID_SHARE));
        }
    }
}
