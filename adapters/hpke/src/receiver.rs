//! One private key for many tokio tasks, with their exchanges run as batches.

use alloc::sync::Arc;
use alloc::vec::Vec;

use hpke::aead::{Aead, AeadCtxR};
use hpke::kdf::Kdf;
use hpke::{HpkeError, OpModeR};
use ladderdh_tokio::Batcher;

use crate::batch::{Message, Recipient, batched_sender};
use crate::dhkem::DhKem;
use crate::keys::{EncappedKey, PrivateKey, check_length};

/// A private key that many tasks receive with. Their exchanges run as batches, on the queue of a
/// [`Batcher`], and all else runs in each task. Clones share the key and the queue.
///
/// Its futures are `Send`, and can be dropped at any point.
///
/// ```
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), hpke::HpkeError> {
/// # #[cfg(feature = "x25519")] {
/// use hpke::{Kem as _, OpModeR, OpModeS, Serializable, aead::AesGcm128, kdf::HkdfSha256};
/// use ladderdh_hpke::{Message, Receiver, X25519HkdfSha256 as Kem};
///
/// let (private, public) = Kem::gen_keypair();
/// let receiver = Receiver::new(private);
/// let seal = hpke::single_shot_seal::<AesGcm128, HkdfSha256, Kem>;
/// let (enc, ciphertext) = seal(&OpModeS::Base, &public, b"v1", b"hello", b"")?;
///
/// // In each connection's task:
/// let message = Message { encapped_key: &enc.to_bytes(), info: b"v1", ciphertext: &ciphertext, aad: b"" };
/// assert_eq!(receiver.open::<AesGcm128, HkdfSha256>(&OpModeR::Base, message).await?, b"hello");
/// # }
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Receiver<K: DhKem> {
    key: Arc<PrivateKey<K>>,
    batcher: Batcher<K::Curve>,
}

impl<K: DhKem> Receiver<K> {
    /// It starts no task and needs no runtime yet. The key is wiped when the last clone is dropped.
    pub fn new(key: PrivateKey<K>) -> Self {
        Self { batcher: Batcher::new(key.secret.clone()), key: Arc::new(key) }
    }

    /// The result of `EncappedKey::from_bytes` and then [`hpke::single_shot_open`].
    ///
    /// # Panics
    ///
    /// As `single_shot_open`, if `A` is the export-only AEAD.
    pub async fn open<A: Aead, F: Kdf>(
        &self,
        mode: &OpModeR<'_, K>,
        message: Message<'_>,
    ) -> Result<Vec<u8>, HpkeError> {
        let open = |mut context: AeadCtxR<A, F, K>| context.open(message.ciphertext, message.aad);
        self.receive(mode, message.encapped_key, message.info, open).await
    }

    /// Passes the context of `EncappedKey::from_bytes` and then [`hpke::setup_receiver`] to `work`,
    /// which can open messages and export secrets. The stack is wiped behind it.
    ///
    /// A context holds its keys inline. To keep it, pass `Ok`, but each move then leaves a copy.
    pub async fn receive<A: Aead, F: Kdf, R>(
        &self,
        mode: &OpModeR<'_, K>,
        encapped_key: &[u8],
        info: &[u8],
        work: impl FnOnce(AeadCtxR<A, F, K>) -> Result<R, HpkeError>,
    ) -> Result<R, HpkeError> {
        check_length::<EncappedKey<K>>(encapped_key)?;
        // Both are queued before either resumes, so that they can share a batch.
        let with_sender = async { Some(self.batcher.diffie_hellman(batched_sender(mode)?).await) };
        let (dh, batched) = tokio::join!(self.batcher.diffie_hellman(encapped_key), with_sender);
        Recipient::new(mode, &self.key, batched).with_context(dh, encapped_key, info, work)
    }
}
