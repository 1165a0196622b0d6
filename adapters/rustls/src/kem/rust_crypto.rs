//! ML-KEM from RustCrypto's `ml-kem`, which runs on every CPU.

use ml_kem::{Decapsulate, EncapsulationKey, KeyExport, TryKeyInit};
use rustls::Error;
use zeroize::Zeroizing;

use super::{DecapsulationKey, MlKem, Secret};
use crate::INVALID_SHARE;

/// A macro, since the library does not export the bound that generic code would need.
macro_rules! parameter_sets {
    ($($set:ident),*) => {$(
        pub struct $set;

        impl MlKem for $set {
            fn generate(&self) -> Result<(Box<dyn DecapsulationKey>, Vec<u8>), Error> {
                let seed = random::<64>()?;
                let key = Box::new(ml_kem::DecapsulationKey::<ml_kem::$set>::from_seed((*seed).into()));
                let public = key.encapsulation_key().to_bytes().to_vec();
                Ok((key, public))
            }

            fn encapsulate(&self, key: &[u8]) -> Result<(Secret, Vec<u8>), Error> {
                let key = EncapsulationKey::<ml_kem::$set>::new_from_slice(key);
                let key = key.map_err(|_| INVALID_SHARE)?;
                // `encapsulate` would panic if the system had no randomness to give.
                let (ciphertext, secret) = key.encapsulate_deterministic((&*random::<32>()?).into());
                Ok((Zeroizing::new(secret.into()), ciphertext.to_vec()))
            }
        }

        impl DecapsulationKey for ml_kem::DecapsulationKey<ml_kem::$set> {
            fn decapsulate(&mut self, ciphertext: &[u8]) -> Result<Secret, Error> {
                let secret = self.decapsulate_slice(ciphertext).map_err(|_| INVALID_SHARE)?;
                Ok(Zeroizing::new(secret.into()))
            }
        }
    )*};
}

parameter_sets!(MlKem768, MlKem1024);

fn random<const N: usize>() -> Result<Zeroizing<[u8; N]>, Error> {
    let mut bytes = Zeroizing::new([0; N]);
    getrandom::fill(&mut *bytes).map_err(|_| Error::FailedToGetRandomBytes)?;
    Ok(bytes)
}
