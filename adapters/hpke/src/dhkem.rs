//! DHKEM: RFC 9180, sections 4.1 and 7.1.3.

use hpke::hybrid_array::Array;
use hpke::kem::SharedSecret;
use hpke::rand_core::CryptoRng;
use hpke::{HpkeError, Kem};
use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::{Curve, Error, SecretKey, batch};

use crate::kdf::Extracted;
use crate::keys::{EncappedKey, PrivateKey, PublicKey};
use crate::parameters::{Parameters, clamp};

/// One of this crate's KEMs, for generic code. It cannot be implemented elsewhere.
pub trait DhKem: Parameters
    + Kem<PublicKey = PublicKey<Self>, PrivateKey = PrivateKey<Self>, EncappedKey = EncappedKey<Self>>
{
}

/// A raw result of Diffie-Hellman.
pub type Dh<K> = ladderdh::SharedSecret<<K as Parameters>::Curve>;

/// What an `Auth` mode adds: the sender's key, and what that shares with the recipient's.
pub struct Sender<'a, K: Parameters> {
    key: &'a PublicKey<K>,
    dh: Dh<K>,
}

impl<'a, K: Parameters> Sender<'a, K> {
    /// As the recipient computes it, unless a batch has done so already.
    pub fn of(
        key: &'a PublicKey<K>,
        recipient: &PrivateKey<K>,
        batched: Option<Result<Dh<K>, Error>>,
    ) -> Result<Self, HpkeError> {
        let dh = batched.unwrap_or_else(|| key.diffie_hellman(&recipient.secret));
        Ok(Self { key, dh: dh.or(Err(HpkeError::DecapError))? })
    }
}

/// The two exchanges of an `Auth` mode, as one batch.
fn both<C: Curve>(
    pairs: [(&SecretKey<C>, &ladderdh::PublicKey<C>); 2],
) -> Result<[ladderdh::SharedSecret<C>; 2], Error> {
    let mut results = batch::diffie_hellman(pairs);
    let mut next = || results.next().expect("each pair has a result");
    Ok([next()?, next()?])
}

/// The secret half of `DeriveKeyPair`.
pub fn derive<K: Parameters>(ikm: &[u8]) -> SecretKey<K::Curve> {
    let extracted = Extracted::<K>::new(b"dkp_prk", [ikm, &[]]);
    let mut counter = 0;
    // This masks a NIST candidate as the RFC does, and asks for another if it is out of range.
    let secret = SecretKey::generate_with(|bytes| {
        if K::CLAMP.is_some() {
            extracted.expand(b"sk", [&[]; 3], bytes);
            clamp::<K>(bytes);
        } else {
            extracted.expand(b"candidate", [&[counter], &[], &[]], bytes);
            counter += 1;
        }
    });
    secret.expect("at most one candidate in 2^32 is out of range")
}

/// Draws as the stock KEMs do, so that a seeded generator gives the same keys.
pub fn generate<K: Parameters>(random: &mut impl CryptoRng) -> SecretKey<K::Curve> {
    let mut ikm = Array::<u8, K::PrivateLen>::default();
    random.fill_bytes(&mut ikm);
    derive::<K>(&ikm)
}

pub fn key_pair<K: Parameters>(
    secret: impl FnOnce() -> SecretKey<K::Curve>,
) -> (PrivateKey<K>, PublicKey<K>) {
    let private = PrivateKey::<K>::new(with_wipe(Depth::HPKE, secret));
    let public = private.point.into();
    (private, public)
}

/// `Encap`, or with a sender `AuthEncap`.
pub fn encap<K: DhKem>(
    recipient: &PublicKey<K>,
    sender: Option<(&PrivateKey<K>, &PublicKey<K>)>,
    random: &mut impl CryptoRng,
) -> Result<(SharedSecret<K>, EncappedKey<K>), HpkeError> {
    let ephemeral = with_wipe(Depth::HPKE, || generate::<K>(random));
    let exchanges = || -> Result<_, Error> {
        let Some((private, key)) = sender else {
            return Ok((recipient.encapsulate(&ephemeral)?, None));
        };
        let (sent, dh) = if recipient.is_batched() {
            let [first, second] =
                both([(&ephemeral, &recipient.point), (&private.secret, &recipient.point)])?;
            ((ephemeral.public_key(), first), second)
        } else {
            (recipient.encapsulate(&ephemeral)?, recipient.diffie_hellman(&private.secret)?)
        };
        Ok((sent, Some(Sender { key, dh })))
    };
    let ((enc, dh), sender) = exchanges().or(Err(HpkeError::EncapError))?;
    with_wipe(Depth::HPKE, || {
        let shared = shared_secret(&dh, enc.as_bytes(), &recipient.point, sender.as_ref());
        Ok((shared, EncappedKey(enc)))
    })
}

/// `Decap`, or with a sender `AuthDecap`.
pub fn decap<K: DhKem>(
    recipient: &PrivateKey<K>,
    sender: Option<&PublicKey<K>>,
    enc: &EncappedKey<K>,
) -> Result<SharedSecret<K>, HpkeError> {
    let secret = &recipient.secret;
    let exchanges = match sender {
        Some(key) if key.is_batched() => {
            both([(secret, &enc.0), (secret, &key.point)]).map(|[dh, other]| (dh, Some(Ok(other))))
        }
        _ => secret.diffie_hellman(&enc.0).map(|dh| (dh, None)),
    };
    let (dh, batched) = exchanges.or(Err(HpkeError::DecapError))?;
    let sender = sender.map(|key| Sender::of(key, recipient, batched)).transpose()?;
    with_wipe(Depth::HPKE, || {
        Ok(shared_secret(&dh, enc.0.as_bytes(), &recipient.point, sender.as_ref()))
    })
}

/// `ExtractAndExpand`, of the results of Diffie-Hellman and the `kem_context`.
pub fn shared_secret<K: DhKem>(
    dh: &Dh<K>,
    enc: &[u8],
    recipient: &ladderdh::PublicKey<K::Curve>,
    sender: Option<&Sender<K>>,
) -> SharedSecret<K> {
    let (sender_dh, sender_key) = sender
        .map(|sender| (sender.dh.as_bytes(), sender.key.point.as_bytes()))
        .unwrap_or_default();
    let mut shared = SharedSecret::<K>::default();
    let extracted = Extracted::<K>::new(b"eae_prk", [dh.as_bytes(), sender_dh]);
    extracted.expand(b"shared_secret", [enc, recipient.as_bytes(), sender_key], &mut shared.0);
    shared
}
