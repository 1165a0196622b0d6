//! Ephemeral ECDH on one curve: RFC 8446, sections 4.2.8.2 and 7.4.2.

use std::fmt;

use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::{Curve, PublicKey, SecretKey};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup};

use crate::INVALID_SHARE;

type ReadShare<C> = fn(&[u8]) -> Result<PublicKey<C>, ladderdh::Error>;

pub struct Ecdhe<C: Curve> {
    pub name: NamedGroup,
    /// TLS forbids compressed points, so this is not always `from_bytes`.
    pub read_share: ReadShare<C>,
}

impl<C: Curve> Ecdhe<C> {
    pub fn begin(&self) -> Result<Exchange<C>, Error> {
        let secret = SecretKey::generate().map_err(|_| Error::FailedToGetRandomBytes)?;
        let share = secret.public_key();
        Ok(Exchange { name: self.name, read_share: self.read_share, secret, share })
    }

    /// The server's side in one call: its share, and the shared secret.
    pub fn answer(
        &self,
        client_share: &[u8],
    ) -> Result<(PublicKey<C>, ladderdh::SharedSecret<C>), Error> {
        let client = (self.read_share)(client_share).map_err(|_| INVALID_SHARE)?;
        let secret = SecretKey::generate().map_err(|_| Error::FailedToGetRandomBytes)?;
        client.encapsulate(secret).map_err(|_| INVALID_SHARE)
    }
}

pub fn for_rustls<C: Curve>(secret: &ladderdh::SharedSecret<C>) -> SharedSecret {
    with_wipe(Depth::KEY_HANDLING, || secret.as_bytes().into())
}

impl<C: Curve> SupportedKxGroup for Ecdhe<C> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(self.begin()?))
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (share, secret) = self.answer(client_share)?;
        let pub_key = share.as_bytes().to_vec();
        Ok(CompletedKeyExchange { group: self.name, pub_key, secret: for_rustls(&secret) })
    }

    fn name(&self) -> NamedGroup {
        self.name
    }

    // The default would link every finite-field group into the program.
    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

impl<C: Curve> fmt::Debug for Ecdhe<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

pub struct Exchange<C: Curve> {
    name: NamedGroup,
    read_share: ReadShare<C>,
    secret: SecretKey<C>,
    share: PublicKey<C>,
}

impl<C: Curve> Exchange<C> {
    pub fn finish(&self, peer_share: &[u8]) -> Result<ladderdh::SharedSecret<C>, Error> {
        let peer = (self.read_share)(peer_share).map_err(|_| INVALID_SHARE)?;
        self.secret.diffie_hellman(&peer).map_err(|_| INVALID_SHARE)
    }
}

impl<C: Curve> ActiveKeyExchange for Exchange<C> {
    fn complete(self: Box<Self>, peer_share: &[u8]) -> Result<SharedSecret, Error> {
        Ok(for_rustls(&self.finish(peer_share)?))
    }

    fn pub_key(&self) -> &[u8] {
        self.share.as_bytes()
    }

    fn group(&self) -> NamedGroup {
        self.name
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}
