//! A peer's key that many exchanges go to.

use core::fmt;
use core::iter::{Repeat, Zip, repeat, zip};

use super::batch::Encapsulations;
use super::batches::Batch;
use super::curve::Curve;
use super::encapsulate::{Both, encapsulate_on};
use super::held::Held;
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use crate::arch::TableColumn;
use crate::engine::Engine;
use crate::error::Error;
use crate::ladder::peer_table::PeerTable;

/// A peer's key with a table of its multiples, by which an exchange costs only as much as a public
/// key: about a quarter of the usual time. It holds nothing secret.
///
/// The table takes 12 to 62 KB of heap, by curve, and pays for itself within about ten uses. Every
/// result and error is that of [`SecretKey::diffie_hellman`](crate::SecretKey::diffie_hellman). An
/// X-curve key on the twist or of low order, which no honest peer has, gets no table and no gain.
///
/// ```
/// # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
/// use ladderdh::{EphemeralSecret, PreparedPeer, SecretKey, X25519};
///
/// let recipient = SecretKey::<X25519>::generate()?;
/// let prepared = PreparedPeer::new(&recipient.public_key());
/// for _message in 0..100 {
///     let (sent, shared) = prepared.encapsulate(EphemeralSecret::generate()?)?;
///     assert_eq!(shared.as_bytes(), recipient.diffie_hellman(&sent)?.as_bytes());
/// }
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedPeer<C: Curve> {
    peer: PublicKey<C>,
    table: Option<PeerTable>,
    /// `None` follows the default.
    engine: Option<Engine>,
}

impl Engine {
    /// As [`PreparedPeer::new`], but the result always runs on this engine. Its exchanges take the
    /// comb, whatever [method](Self::with_fixed_base) its public keys take.
    pub fn prepare<C: Curve>(self, peer: &PublicKey<C>) -> PreparedPeer<C> {
        PreparedPeer { peer: *peer, table: C::prepare(self, &peer.0), engine: Some(self) }
    }
}

impl<C: Curve> PreparedPeer<C> {
    /// Builds the table, in a time that may depend on `peer`. Each later call runs on what is then
    /// [`Engine::default`].
    pub fn new(peer: &PublicKey<C>) -> Self {
        Self { engine: None, ..Engine::default().prepare(peer) }
    }

    /// The key as it was given.
    pub fn public_key(&self) -> &PublicKey<C> {
        &self.peer
    }

    /// Computes the secret that `secret` shares with this peer.
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`] if the shared secret of an X curve is all zeros.
    pub fn diffie_hellman<S: Secret<Curve = C>>(
        &self,
        secret: S,
    ) -> Result<SharedSecret<C>, Error> {
        let secret = secret.secret_bytes(Private(()));
        let Some(table) = self.table() else {
            return SharedSecret::of(self.engine(), secret, &self.peer);
        };

        let mut shared = Held::zeros();
        C::prepared_exchange(self.engine(), secret, table, &mut *shared)?;
        Ok(SharedSecret(shared))
    }

    /// As [`PublicKey::encapsulate`].
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`] if the shared secret of an X curve is all zeros.
    pub fn encapsulate<S: Secret<Curve = C>>(&self, secret: S) -> Both<C> {
        encapsulate_on(self.engine(), secret.secret_bytes(Private(())), &self.peer, self.table())
    }

    /// As [`batch::encapsulate`](crate::batch::encapsulate), with this peer for every secret. It reads up
    /// to 256 ahead.
    pub fn encapsulate_batch<S: Secret<Curve = C>, I: Iterator<Item = S>>(
        &self,
        secrets: impl IntoIterator<Item = S, IntoIter = I>,
    ) -> Encapsulations<'_, Zip<I, Repeat<&PublicKey<C>>>, C> {
        Encapsulations(Batch::new(self.engine(), zip(secrets, repeat(&self.peer))), self.table())
    }

    fn engine(&self) -> Engine {
        self.engine.unwrap_or_default()
    }

    fn table(&self) -> Option<&[TableColumn]> {
        self.table.as_deref()
    }
}

impl<C: Curve> fmt::Debug for PreparedPeer<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("PreparedPeer").field(&self.peer).finish()
    }
}
