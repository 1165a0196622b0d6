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
//! A batch reads up to 32 items ahead of the result that it yields. So it waits for a source that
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

use super::batches;
use super::encapsulate::Both;
use super::keys::{PublicKey, Secret, SharedSecret};
pub use super::peer::{Encoded, Peer};
use crate::engine::Engine;
use crate::error::Error;

/// The public key of each secret. It reads up to 256 ahead, which share their inversions.
pub fn public_keys<'a, S: Secret + 'a>(
    secrets: impl IntoIterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    batches::public_keys(Engine::default(), secrets.into_iter())
}

/// The shared secret of each pair, or the error that a single exchange would give.
pub fn diffie_hellman<S: Secret, P: Peer<S::Curve>>(
    pairs: impl IntoIterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    batches::diffie_hellman(Engine::default(), pairs.into_iter())
}

/// What [`PublicKey::encapsulate`] gives for each pair: the secret's public key, and the shared
/// secret. It reads up to 16 pairs ahead.
pub fn encapsulate<S: Secret, P: Peer<S::Curve>>(
    pairs: impl IntoIterator<Item = (S, P)>,
) -> impl Iterator<Item = Both<S::Curve>> {
    batches::encapsulate(Engine::default(), pairs.into_iter(), None)
}
