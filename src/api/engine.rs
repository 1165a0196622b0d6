//! What an [`Engine`] does with keys.

use super::batches;
use super::curve::Curve;
use super::encapsulate::{Both, encapsulate_on};
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use super::peer::Peer;
use crate::engine::{Engine, Plan};
use crate::error::Error;

impl Engine {
    /// What really runs for the curve `C`.
    pub fn plan<C: Curve>(self) -> Plan {
        C::plan(self)
    }

    /// As [`SecretKey::public_key`](crate::SecretKey::public_key).
    pub fn public_key<S: Secret>(self, secret: &S) -> PublicKey<S::Curve> {
        PublicKey::of(self, secret.secret_bytes(Private(())))
    }

    /// As [`SecretKey::diffie_hellman`](crate::SecretKey::diffie_hellman).
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`] if the shared secret of an X curve is all zeros.
    pub fn diffie_hellman<S: Secret>(
        self,
        secret: S,
        peer: &PublicKey<S::Curve>,
    ) -> Result<SharedSecret<S::Curve>, Error> {
        SharedSecret::of(self, secret.secret_bytes(Private(())), peer)
    }

    /// As [`PublicKey::encapsulate`].
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`] if the shared secret of an X curve is all zeros.
    pub fn encapsulate<S: Secret>(self, secret: S, peer: &PublicKey<S::Curve>) -> Both<S::Curve> {
        encapsulate_on(self, secret.secret_bytes(Private(())), peer, None)
    }

    /// As [`batch::public_keys`](crate::batch::public_keys).
    pub fn public_keys<'a, S: Secret + 'a>(
        self,
        secrets: impl IntoIterator<Item = &'a S>,
    ) -> impl Iterator<Item = PublicKey<S::Curve>> {
        batches::public_keys(self, secrets.into_iter())
    }

    /// As [`batch::diffie_hellman`](crate::batch::diffie_hellman).
    pub fn diffie_hellman_batch<S: Secret, P: Peer<S::Curve>>(
        self,
        pairs: impl IntoIterator<Item = (S, P)>,
    ) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
        batches::diffie_hellman(self, pairs.into_iter())
    }

    /// As [`batch::encapsulate`](crate::batch::encapsulate).
    pub fn encapsulate_batch<S: Secret, P: Peer<S::Curve>>(
        self,
        pairs: impl IntoIterator<Item = (S, P)>,
    ) -> impl Iterator<Item = Both<S::Curve>> {
        batches::encapsulate(self, pairs.into_iter(), None)
    }
}
