#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod queue;

use std::fmt;
use std::sync::Arc;

use ladderdh::batch::{self, Encoded};
use ladderdh::{Curve, Error, PublicKey, SecretKey, SharedSecret};

use crate::queue::Queue;

/// Runs the exchanges that many tasks ask of one key as batches. Clones share the key and the queue.
///
/// ```
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), ladderdh::Error> {
/// use ladderdh::{Error, SecretKey, X25519};
///
/// let batcher = ladderdh_tokio::Batcher::new(SecretKey::<X25519>::generate()?);
/// let (good, bad) = tokio::join!(batcher.diffie_hellman(&[9; 32]), batcher.diffie_hellman(&[0; 32]));
/// assert!(good.is_ok() && matches!(bad, Err(Error::LowOrder)));
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Batcher<C: Curve>(Arc<Shared<C>>);

struct Shared<C: Curve> {
    secret: SecretKey<C>,
    /// A reply is a pointer to the secret's bytes, so passing it on leaves no copy.
    queue: Queue<Box<[u8]>, Result<SharedSecret<C>, Error>>,
}

impl<C: Curve> Batcher<C> {
    /// It starts no task and needs no runtime yet. The key is wiped when the last clone is dropped.
    pub fn new(secret: SecretKey<C>) -> Self {
        Self(Arc::new(Shared { secret, queue: Queue::new() }))
    }

    /// The result of [`PublicKey::from_bytes`] and then [`SecretKey::diffie_hellman`].
    ///
    /// The future is `Send`, and can be dropped at any point.
    ///
    /// # Errors
    ///
    /// Those of the two calls. A key of the wrong length is refused without waiting.
    pub async fn diffie_hellman(&self, peer: &[u8]) -> Result<SharedSecret<C>, Error> {
        let Shared { secret, queue } = &*self.0;
        let alone = || secret.diffie_hellman(&PublicKey::from_bytes(peer)?);
        // Only the length is checked here: a batch decompresses its points together.
        let is_compressed = C::PUBLIC_LEN != C::SHARED_LEN && peer.len() == 1 + C::SHARED_LEN;
        if peer.len() != C::PUBLIC_LEN && !is_compressed {
            return alone();
        }
        let together = |peers: &[Box<[u8]>]| {
            batch::diffie_hellman(peers.iter().map(|peer| (secret, Encoded(peer)))).collect()
        };
        queue.submit(peer.into(), together).await.unwrap_or_else(alone)
    }
}

impl<C: Curve> fmt::Debug for Batcher<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Batcher<{}>(..)", C::NAME)
    }
}
