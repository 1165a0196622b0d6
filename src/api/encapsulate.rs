//! A sender's part: its own public key, and what it shares with the recipient.

use zeroize::Zeroize;

use super::chunked::Output;
use super::curve::{Bytes, Curve};
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use crate::arch::{over_blank, scrubbed};
use crate::engine::{CHUNK, Engine};
use crate::error::Error;
use crate::shape::Shape;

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
    table: Option<&[u64]>,
) -> Both<C> {
    scrubbed(|| {
        let mut bytes = Bytes::ZERO;
        C::encapsulation(engine, secret, &peer.0, table, &mut bytes);
        let both = Both::<C>::from_bytes(&bytes);
        bytes.zeroize();
        both
    })
}

impl<C: Curve> Output for Both<C> {
    type Bytes = C::BothBytes;
    const IS_SECRET: bool = true;
    /// Each takes two places of an inversion.
    const PER_CHUNK: usize = CHUNK / 2;

    fn from_bytes(bytes: &Self::Bytes) -> Self {
        let (mut public, mut shared) = (PublicKey::<C>::blank(), SharedSecret::<C>(Bytes::ZERO));
        public.0.as_mut().copy_from_slice(&bytes.as_ref()[..C::PUBLIC_LEN]);
        shared.0.as_mut().copy_from_slice(&bytes.as_ref()[C::PUBLIC_LEN..]);
        match C::Shape::check_shared(shared.as_bytes()) {
            Ok(()) => Ok((public, shared)),
            Err(error) => over_blank(Self::blank(), || Err(error)),
        }
    }

    fn is_good(&self) -> bool {
        self.is_ok()
    }

    fn blank() -> Self {
        Ok((PublicKey::blank(), SharedSecret(Bytes::ZERO)))
    }
}
