//! ML-KEM-768 from `graviola`, which has no other parameter set.

use graviola::key_agreement::mlkem768::{DecapKey, EncapKey};
use rustls::Error;
use zeroize::{Zeroize, Zeroizing};

use super::{DecapsulationKey, MlKem, Secret};
use crate::INVALID_SHARE;

/// It panics on a CPU without any one of these.
pub fn runs_here() -> bool {
    is_x86_feature_detected!("adx")
        && is_x86_feature_detected!("aes")
        && is_x86_feature_detected!("avx")
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("pclmulqdq")
}

pub struct MlKem768;

impl MlKem for MlKem768 {
    fn generate(&self) -> Result<(Box<dyn DecapsulationKey>, Vec<u8>), Error> {
        let key = DecapKey::generate().map_err(|_| Error::FailedToGetRandomBytes)?;
        let public = key.encapsulation_key().as_bytes().to_vec();
        Ok((Box::new(Slot(vec![key])), public))
    }

    fn encapsulate(&self, key: &[u8]) -> Result<(Secret, Vec<u8>), Error> {
        let key = key.try_into().map_err(|_| INVALID_SHARE)?;
        let key = EncapKey::from_bytes(key).map_err(|_| INVALID_SHARE)?;
        let (secret, ciphertext) = key.encaps().map_err(|_| Error::FailedToGetRandomBytes)?;
        Ok((Zeroizing::new(*secret.as_ref()), ciphertext.as_ref().to_vec()))
    }
}

/// Holds one key. `decaps` takes it by value, and of the safe containers only a `Vec` lets us wipe
/// the place that it was moved from.
struct Slot(Vec<DecapKey>);

impl DecapsulationKey for Slot {
    fn decapsulate(&mut self, ciphertext: &[u8]) -> Result<Secret, Error> {
        let ciphertext = <[u8; _]>::try_from(ciphertext).map_err(|_| INVALID_SHARE)?;
        let secret = self.0.pop().map(|key| key.decaps(&ciphertext.into()));
        self.0.spare_capacity_mut().zeroize();
        let secret = secret.ok_or_else(|| Error::General("an ML-KEM key was used twice".into()))?;
        Ok(Zeroizing::new(*secret.as_ref()))
    }
}
