//! ECDH and ML-KEM side by side. Each share, and the secret, is the two parts joined.

use std::fmt;

use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::Curve;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, ProtocolVersion};

use crate::INVALID_SHARE;
use crate::ecdhe::{Ecdhe, Exchange, for_rustls};
use crate::kem::{DecapsulationKey, MlKem};

pub struct Hybrid<C: Curve> {
    pub name: NamedGroup,
    pub ecdhe: Ecdhe<C>,
    pub ml_kem: fn() -> &'static dyn MlKem,
    pub order: Order,
}

#[derive(Clone, Copy)]
pub enum Order {
    EcdhFirst,
    MlKemFirst,
}

impl Order {
    fn join(self, ecdh: &[u8], ml_kem: &[u8]) -> Vec<u8> {
        match self {
            Self::EcdhFirst => [ecdh, ml_kem].concat(),
            Self::MlKemFirst => [ml_kem, ecdh].concat(),
        }
    }

    /// A share's ECDH part and its ML-KEM part.
    fn split<C: Curve>(self, share: &[u8]) -> Result<(&[u8], &[u8]), Error> {
        let ml_kem_len = share.len().checked_sub(C::PUBLIC_LEN).ok_or(INVALID_SHARE)?;
        Ok(match self {
            Self::EcdhFirst => share.split_at(C::PUBLIC_LEN),
            Self::MlKemFirst => (&share[ml_kem_len..], &share[..ml_kem_len]),
        })
    }
}

impl<C: Curve> SupportedKxGroup for Hybrid<C> {
    /// The client offers an encapsulation key.
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        with_wipe(Depth::ML_KEM_GENERATE, || {
            let ecdh = self.ecdhe.begin()?;
            let (ml_kem, encapsulation_key) = (self.ml_kem)().generate()?;
            let share = self.order.join(ecdh.pub_key(), &encapsulation_key);
            Ok(Box::new(Client { name: self.name, order: self.order, ecdh, ml_kem, share }) as _)
        })
    }

    /// The server answers with a ciphertext.
    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        with_wipe(Depth::ML_KEM_ENCAPSULATE, || {
            let (client_point, encapsulation_key) = self.order.split::<C>(client_share)?;
            let (ml_kem_secret, ciphertext) = (self.ml_kem)().encapsulate(encapsulation_key)?;
            let (point, ecdh_secret) = &self.ecdhe.answer(client_point)?;
            Ok(CompletedKeyExchange {
                group: self.name,
                pub_key: self.order.join(point.as_bytes(), &ciphertext),
                secret: self.order.join(ecdh_secret.as_bytes(), &*ml_kem_secret).into(),
            })
        })
    }

    fn name(&self) -> NamedGroup {
        self.name
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

impl<C: Curve> fmt::Debug for Hybrid<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

struct Client<C: Curve> {
    name: NamedGroup,
    order: Order,
    ecdh: Exchange<C>,
    ml_kem: Box<dyn DecapsulationKey>,
    share: Vec<u8>,
}

impl<C: Curve> ActiveKeyExchange for Client<C> {
    fn complete(mut self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        with_wipe(Depth::ML_KEM_DECAPSULATE, || {
            let (server_point, ciphertext) = self.order.split::<C>(server_share)?;
            let ml_kem_secret = self.ml_kem.decapsulate(ciphertext)?;
            Ok(self.order.join(self.ecdh.finish(server_point)?.as_bytes(), &*ml_kem_secret).into())
        })
    }

    /// Lets a server without ML-KEM take the ECDH half, with no second round trip.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((self.ecdh.group(), self.ecdh.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        Ok(for_rustls(&self.ecdh.finish(share)?))
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.name
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}
