//! Many messages to one private key, with their exchanges in vector lanes.

use alloc::vec::Vec;

use hpke::aead::{Aead, AeadCtxR};
use hpke::kdf::Kdf;
use hpke::{HpkeError, OpModeR};
use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::Error;
use ladderdh::batch::{self, Encoded};

use crate::dhkem::{Dh, DhKem, Sender, shared_secret};
use crate::keys::{EncappedKey, PrivateKey, PublicKey, check_length};

/// A message as it came off the wire, with the context that it was sealed in.
#[derive(Clone, Copy, Debug)]
pub struct Message<'a> {
    /// The sender's encapsulated key, not yet checked.
    pub encapped_key: &'a [u8],
    /// As for [`hpke::single_shot_open`].
    pub info: &'a [u8],
    /// The ciphertext, with its tag.
    pub ciphertext: &'a [u8],
    /// The associated data.
    pub aad: &'a [u8],
}

/// Opens each message. There is one result for each, in order: that of `EncappedKey::from_bytes`
/// and then [`hpke::single_shot_open`].
///
/// # Panics
///
/// As `single_shot_open`, if `A` is the export-only AEAD.
pub fn open_batch<'a, A: Aead, F: Kdf, K: DhKem>(
    mode: &'a OpModeR<'a, K>,
    recipient: &'a PrivateKey<K>,
    messages: &'a [Message<'a>],
) -> impl Iterator<Item = Result<Vec<u8>, HpkeError>> {
    receive::<A, F, K, _, _>(
        mode,
        recipient,
        messages,
        |message| (message.encapped_key, message.info),
        |message, mut context| context.open(message.ciphertext, message.aad),
    )
}

/// The context of each pair of an encapsulated key and an `info`, for a recipient that exports a
/// secret or opens several messages from each sender. There is one result for each, in order: that
/// of `EncappedKey::from_bytes` and then [`hpke::setup_receiver`].
///
/// ```
/// # #[cfg(feature = "x25519")] {
/// use hpke::{Kem as _, OpModeR, OpModeS, Serializable, aead::AesGcm128, kdf::HkdfSha256};
/// use ladderdh_hpke::{X25519HkdfSha256 as Kem, setup_receiver_batch};
///
/// let (private, public) = Kem::gen_keypair();
/// let (enc, sender) = hpke::setup_sender::<AesGcm128, HkdfSha256, Kem>(&OpModeS::Base, &public, b"v1")?;
///
/// let requests = [(enc.to_bytes(), b"v1")];
/// for context in setup_receiver_batch::<AesGcm128, HkdfSha256, Kem>(&OpModeR::Base, &private, &requests) {
///     let (mut ours, mut theirs) = ([0; 16], [0; 16]);
///     context?.export(b"response", &mut ours)?;
///     sender.export(b"response", &mut theirs)?;
///     assert_eq!(ours, theirs);
/// }
/// # }
/// # Ok::<(), hpke::HpkeError>(())
/// ```
pub fn setup_receiver_batch<'a, A: Aead, F: Kdf, K: DhKem>(
    mode: &'a OpModeR<'a, K>,
    recipient: &'a PrivateKey<K>,
    senders: &'a [(impl AsRef<[u8]>, impl AsRef<[u8]>)],
) -> impl Iterator<Item = Result<AeadCtxR<A, F, K>, HpkeError>> {
    receive(
        mode,
        recipient,
        senders,
        |(enc, info)| (enc.as_ref(), info.as_ref()),
        |_, context| Ok(context),
    )
}

/// `parts` gives an item's encapsulated key and `info`. The stack is wiped behind `finish`.
fn receive<'a, A: Aead, F: Kdf, K: DhKem, T, R>(
    mode: &'a OpModeR<'a, K>,
    recipient: &'a PrivateKey<K>,
    items: &'a [T],
    parts: impl Fn(&T) -> (&[u8], &[u8]) + Copy,
    finish: impl Fn(&T, AeadCtxR<A, F, K>) -> Result<R, HpkeError>,
) -> impl Iterator<Item = Result<R, HpkeError>> {
    let sender = batched_sender(mode);
    let pairs = items.iter().map(move |item| {
        // A compressed point keeps its place, but is not worth an exchange.
        let enc = Some(parts(item).0).filter(|enc| check_length::<EncappedKey<K>>(enc).is_ok());
        (&recipient.secret, Encoded(enc.unwrap_or_default()))
    });
    let first = sender.map(|sender| (&recipient.secret, Encoded(sender)));
    let mut exchanges = batch::diffie_hellman(first.into_iter().chain(pairs));
    let recipient = Recipient::new(mode, recipient, sender.and_then(|_| exchanges.next()));
    items.iter().zip(exchanges).map(move |(item, dh)| {
        let (enc, info) = parts(item);
        check_length::<EncappedKey<K>>(enc)?;
        recipient.with_context(dh, enc, info, |context| finish(item, context))
    })
}

fn sender<'a, K: DhKem>(mode: &'a OpModeR<K>) -> Option<&'a PublicKey<K>> {
    match mode {
        OpModeR::Base | OpModeR::Psk(_) => None,
        OpModeR::Auth(sender) | OpModeR::AuthPsk(sender, _) => Some(sender),
    }
}

/// The sender's key, if its exchange should run in one batch with the encapsulated keys'.
pub fn batched_sender<'a, K: DhKem>(mode: &'a OpModeR<K>) -> Option<&'a [u8]> {
    sender(mode).filter(|key| key.is_batched()).map(|key| key.point.as_bytes())
}

/// What all messages in one mode to one key have in common.
pub struct Recipient<'a, K: DhKem> {
    mode: &'a OpModeR<'a, K>,
    key: &'a PrivateKey<K>,
    sender: Result<Option<Sender<'a, K>>, HpkeError>,
}

impl<'a, K: DhKem> Recipient<'a, K> {
    /// `batched` is the exchange with the key of [`batched_sender`], if there is one.
    pub fn new(
        mode: &'a OpModeR<'a, K>,
        key: &'a PrivateKey<K>,
        batched: Option<Result<Dh<K>, Error>>,
    ) -> Self {
        let sender = sender(mode).map(|sender| Sender::of(sender, key, batched)).transpose();
        Self { mode, key, sender }
    }

    /// The rest of `SetupR`, given the exchange with `enc`. The stack is wiped behind `work`.
    pub fn with_context<A: Aead, F: Kdf, R>(
        &self,
        dh: Result<Dh<K>, Error>,
        enc: &[u8],
        info: &[u8],
        work: impl FnOnce(AeadCtxR<A, F, K>) -> Result<R, HpkeError>,
    ) -> Result<R, HpkeError> {
        let dh = dh.map_err(|error| match error {
            Error::LowOrder => HpkeError::DecapError,
            _ => HpkeError::ValidationError,
        })?;
        let sender = self.sender.as_ref().map_err(|&error| error)?.as_ref();
        with_wipe(Depth::HPKE, || {
            let shared = shared_secret(&dh, enc, &self.key.point, sender);
            work(F::combine_secrets(self.mode, shared, info).into())
        })
    }
}
