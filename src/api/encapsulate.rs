//! A sender's part: its own public key, and what it shares with the recipient.

use super::bytes::Bytes;
use super::curve::Curve;
use super::held::{Held, moving};
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use crate::arch::TableColumn;
use crate::engine::Engine;
use crate::error::Error;

/// A secret's own public key, and what it shares with a peer.
pub(super) type Both<C> = Result<(PublicKey<C>, SharedSecret<C>), Error>;

impl<C: Curve> PublicKey<C> {
    /// The public key of `secret`, to be sent, and the secret that it shares with this key. One
    /// inversion serves both, so this is faster than the two calls.
    ///
    /// The shared secret is raw: derive keys from it, and from both public keys, with a KDF.
    ///
    /// ```
    /// # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
    /// use ladderdh::{EphemeralSecret, SecretKey, X25519};
    ///
    /// let recipient = SecretKey::<X25519>::generate()?;
    /// let (sent, shared) = recipient.public_key().encapsulate(EphemeralSecret::generate()?)?;
    /// assert_eq!(shared.as_bytes(), recipient.diffie_hellman(&sent)?.as_bytes());
    /// # }
    /// # Ok::<(), ladderdh::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`] if the shared secret of an X curve is all zeros.
    pub fn encapsulate<S: Secret<Curve = C>>(&self, secret: S) -> Both<C> {
        encapsulate_on(Engine::default(), secret.secret_bytes(Private(())), self, None)
    }
}

/// `table` is the peer's, if it has one.
pub(super) fn encapsulate_on<C: Curve>(
    engine: Engine,
    secret: &C::SecretBytes,
    peer: &PublicKey<C>,
    table: Option<&[TableColumn]>,
) -> Both<C> {
    moving(|| {
        let (mut public, mut shared) = (Bytes::ZERO, Held::zeros());
        C::encapsulation(engine, secret, &peer.0, table, &mut public, &mut *shared)?;
        Ok((PublicKey(public), SharedSecret(shared)))
    })
}
