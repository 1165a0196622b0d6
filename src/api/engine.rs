//! What an [`Engine`] does with keys.

use super::batch::{Encapsulations, PublicKeys, SharedSecrets};
use super::batches::Batch;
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

    /// Shows `see` each row of the curve's tables. No part of the API.
    #[cfg(feature = "__lists")]
    #[doc(hidden)]
    pub fn __each_row<C: Curve>(self, mut see: impl FnMut(crate::engine::listing::Row)) {
        C::each_row(self, &mut see);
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
    pub fn public_keys<'a, S: Secret + 'a, I: Iterator<Item = &'a S>>(
        self,
        secrets: impl IntoIterator<Item = &'a S, IntoIter = I>,
    ) -> PublicKeys<I, S::Curve> {
        PublicKeys(Batch::new(self, secrets.into_iter()))
    }

    /// As [`batch::diffie_hellman`](crate::batch::diffie_hellman).
    pub fn diffie_hellman_batch<S: Secret, P: Peer<S::Curve>, I: Iterator<Item = (S, P)>>(
        self,
        pairs: impl IntoIterator<Item = (S, P), IntoIter = I>,
    ) -> SharedSecrets<I, S::Curve> {
        SharedSecrets(Batch::new(self, pairs.into_iter()))
    }

    /// As [`batch::encapsulate`](crate::batch::encapsulate).
    pub fn encapsulate_batch<S: Secret, P: Peer<S::Curve>, I: Iterator<Item = (S, P)>>(
        self,
        pairs: impl IntoIterator<Item = (S, P), IntoIter = I>,
    ) -> Encapsulations<'static, I, S::Curve> {
        Encapsulations(Batch::new(self, pairs.into_iter()), None)
    }
}
