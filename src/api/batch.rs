//! Many keys at once: one per vector lane, with one inversion for many of them.
//!
//! Results come in order, in constant memory, for any count from zero up. One bad peer fails alone.
//! Without the feature `alloc`, a batch runs its keys one by one and reads nothing ahead.
//!
//! ```
//! # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
//! use ladderdh::{Error, PublicKey, SecretKey, X25519, batch};
//!
//! let clients = (0..100).map(|_| SecretKey::<X25519>::generate()).collect::<Result<Vec<_>, _>>()?;
//! let mut peers: Vec<_> = batch::public_keys(&clients).collect();
//! peers[7] = PublicKey::from([0; 32]);
//!
//! let server = SecretKey::generate()?;
//! let results: Vec<_> = batch::diffie_hellman(std::iter::repeat(&server).zip(&peers)).collect();
//! assert!(results[6].is_ok() && matches!(results[7], Err(Error::LowOrder)));
//! # }
//! # Ok::<(), ladderdh::Error>(())
//! ```
//!
//! # Feeding a batch from a queue
//!
//! A batch of exchanges reads up to 32 items ahead of the result that it yields. So it waits for a source that
//! blocks, and if it is dropped early, the items that it has read get no result. Take what is ready,
//! put any limit on the input and not on the results, and run the batch to its end:
//!
//! ```
//! # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
//! # use ladderdh::{SecretKey, X25519, batch};
//! # let server = SecretKey::<X25519>::generate()?;
//! let (sender, queue) = std::sync::mpsc::channel();
//! (0..50).for_each(|client| sender.send((client, [9; 32])).unwrap());
//!
//! let requests: Vec<_> = queue.try_iter().take(40).collect();
//! let pairs = requests.iter().map(|(_, key)| (&server, batch::Encoded(key)));
//! for ((client, _), shared) in requests.iter().zip(batch::diffie_hellman(pairs)) {
//!     // Answer `client`.
//! }
//! assert_eq!(queue.try_iter().count(), 10);
//! # }
//! # Ok::<(), ladderdh::Error>(())
//! ```
//!
//! An async task can hold a batch across an `.await`. Where each task has a single exchange, the
//! package `ladderdh-tokio` gathers them into batches.

use core::fmt;

use super::batches::{self, Batch};
use super::curve::Curve;
use super::encapsulate::Both;
use super::keys::{PublicKey, Secret, SharedSecret};
pub use super::peer::{Encoded, Peer};
use crate::arch::TableColumn;
use crate::engine::Engine;
use crate::error::Error;

/// The public key of each secret. It reads up to 256 ahead, which share their inversions.
pub fn public_keys<'a, S: Secret + 'a, I: Iterator<Item = &'a S>>(
    secrets: impl IntoIterator<Item = &'a S, IntoIter = I>,
) -> PublicKeys<I, S::Curve> {
    PublicKeys(Batch::new(Engine::default(), secrets.into_iter()))
}

/// The shared secret of each pair, or the error that a single exchange would give.
pub fn diffie_hellman<S: Secret, P: Peer<S::Curve>, I: Iterator<Item = (S, P)>>(
    pairs: impl IntoIterator<Item = (S, P), IntoIter = I>,
) -> SharedSecrets<I, S::Curve> {
    SharedSecrets(Batch::new(Engine::default(), pairs.into_iter()))
}

/// What [`PublicKey::encapsulate`] gives for each pair: the secret's public key, and the shared
/// secret. It reads up to 16 pairs ahead.
pub fn encapsulate<S: Secret, P: Peer<S::Curve>, I: Iterator<Item = (S, P)>>(
    pairs: impl IntoIterator<Item = (S, P), IntoIter = I>,
) -> Encapsulations<'static, I, S::Curve> {
    Encapsulations(Batch::new(Engine::default(), pairs.into_iter()), None)
}

// These have names, and no field's type depends on `I: Iterator`. Otherwise, where `I` holds a
// closure over references, the compiler cannot show that a future which holds the batch is `Send`.

/// The iterator of [`public_keys`].
#[must_use = "a batch computes nothing until it is iterated"]
pub struct PublicKeys<I, C: Curve>(pub(super) Batch<I, C::PublicBytes>);

/// The iterator of [`diffie_hellman`].
#[must_use = "a batch computes nothing until it is iterated"]
pub struct SharedSecrets<I, C: Curve>(pub(super) Batch<I, Result<SharedSecret<C>, Error>>);

/// The iterator of [`encapsulate`]. One from a prepared peer borrows that for `'a`.
#[must_use = "a batch computes nothing until it is iterated"]
pub struct Encapsulations<'a, I, C: Curve>(
    pub(super) Batch<I, Both<C>>,
    pub(super) Option<&'a [TableColumn]>,
);

impl<'a, C: Curve, S: Secret<Curve = C> + 'a, I: Iterator<Item = &'a S>> Iterator
    for PublicKeys<I, C>
{
    type Item = PublicKey<C>;

    fn next(&mut self) -> Option<Self::Item> {
        batches::next_public_key(&mut self.0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<C: Curve, S: Secret<Curve = C>, P: Peer<C>, I: Iterator<Item = (S, P)>> Iterator
    for SharedSecrets<I, C>
{
    type Item = Result<SharedSecret<C>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        batches::next_shared_secret(&mut self.0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<C: Curve, S: Secret<Curve = C>, P: Peer<C>, I: Iterator<Item = (S, P)>> Iterator
    for Encapsulations<'_, I, C>
{
    type Item = Both<C>;

    fn next(&mut self) -> Option<Self::Item> {
        batches::next_encapsulation(&mut self.0, self.1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

macro_rules! debug {
    ($($name:ident $($lifetime:lifetime)?),*) => {$(
        impl<I, C: Curve> fmt::Debug for $name<$($lifetime,)? I, C> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}<{}>(..)", stringify!($name), C::NAME)
            }
        }
    )*};
}

debug!(PublicKeys, SharedSecrets, Encapsulations '_);
