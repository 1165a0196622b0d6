//! X25519MLKEM768. In both shares and in the secret, the ML-KEM part comes first.

use ladderdh::{Curve, X25519};
use ml_kem::{Decapsulate, DecapsulationKey, EncapsulationKey, KeyExport, MlKem768, TryKeyInit};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, ProtocolVersion};
use zeroize::Zeroizing;

use crate::ecdhe::Exchange;
use crate::{ECDHE_X25519, INVALID_SHARE};

#[derive(Debug)]
pub struct X25519MlKem768;

impl SupportedKxGroup for X25519MlKem768 {
    /// The client offers an encapsulation key.
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let x25519 = ECDHE_X25519.begin()?;
        let ml_kem = DecapsulationKey::from_seed((*random::<64>()?).into());
        let share = [&ml_kem.encapsulation_key().to_bytes(), x25519.pub_key()].concat();
        Ok(Box::new(Client { ml_kem, x25519, share }))
    }

    /// The server answers with a ciphertext.
    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (key, client_x25519) = split(client_share)?;
        let key = EncapsulationKey::<MlKem768>::new_from_slice(key).map_err(|_| INVALID_SHARE)?;
        // `encapsulate` would panic if the system had no randomness to give.
        let (ciphertext, ml_kem_secret) = key.encapsulate_deterministic((&*random::<32>()?).into());
        let ml_kem_secret = Zeroizing::new(ml_kem_secret);
        let x25519 = ECDHE_X25519.begin()?;
        Ok(CompletedKeyExchange {
            group: self.name(),
            pub_key: [&ciphertext, x25519.pub_key()].concat(),
            secret: [&ml_kem_secret, x25519.finish(client_x25519)?.as_bytes()].concat().into(),
        })
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

struct Client {
    ml_kem: DecapsulationKey<MlKem768>,
    x25519: Exchange<X25519>,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Client {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        let (ciphertext, server_x25519) = split(server_share)?;
        let ml_kem_secret = self.ml_kem.decapsulate_slice(ciphertext).map_err(|_| INVALID_SHARE)?;
        let ml_kem_secret = Zeroizing::new(ml_kem_secret);
        Ok([&ml_kem_secret, self.x25519.finish(server_x25519)?.as_bytes()].concat().into())
    }

    /// Lets a server without ML-KEM take the X25519 half, with no second round trip.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((self.x25519.group(), self.x25519.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        Ok(self.x25519.finish(share)?.as_bytes().into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

/// A share's ML-KEM and X25519 parts.
fn split(share: &[u8]) -> Result<(&[u8], &[u8]), Error> {
    let ml_kem_len = share.len().checked_sub(X25519::PUBLIC_LEN).ok_or(INVALID_SHARE)?;
    Ok(share.split_at(ml_kem_len))
}

fn random<const N: usize>() -> Result<Zeroizing<[u8; N]>, Error> {
    let mut bytes = Zeroizing::new([0; N]);
    getrandom::fill(&mut *bytes).map_err(|_| Error::FailedToGetRandomBytes)?;
    Ok(bytes)
}
