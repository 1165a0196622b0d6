//! The four modes, and one suite to seal and open with. The texts are those of RFC 9180's vectors.

use std::convert::Infallible;

use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use hpke::rand_core::{TryCryptoRng, TryRng, utils};
use hpke::{Deserializable, HpkeError, Kem, OpModeR, OpModeS, PskBundle, Serializable};

pub const INFO: &[u8] = b"Ode on a Grecian Urn";
pub const PLAINTEXT: &[u8] = b"Beauty is truth, truth beauty";
pub const AAD: &[u8] = b"Count-0";
pub const PSK_ID: &[u8] = b"Ennyn Durin aran Moria";
pub const PSK: &[u8] = b"\x02\x47\xfd\x33\xb9\x13\x76\x0f\xa1\xfa\x51\xe1\x89\x2d\x9f\x30\
                         \x7f\xbe\x65\xeb\x17\x1e\x81\x32\xc2\xaf\x18\x55\x5a\x73\x8b\x82";

pub type Pair<K> = (<K as Kem>::PrivateKey, <K as Kem>::PublicKey);
/// An encapsulated key and a ciphertext.
pub type Sealed = (Vec<u8>, Vec<u8>);

/// In the order of their identifiers.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    Base,
    Psk,
    Auth,
    AuthPsk,
}

pub const MODES: [Mode; 4] = [Mode::Base, Mode::Psk, Mode::Auth, Mode::AuthPsk];

impl Mode {
    pub fn sending<K: Kem>(self, sender: &Pair<K>) -> OpModeS<'static, K> {
        let psk = PskBundle::new(PSK, PSK_ID).unwrap();
        match self {
            Self::Base => OpModeS::Base,
            Self::Psk => OpModeS::Psk(psk),
            Self::Auth => OpModeS::Auth(sender.clone()),
            Self::AuthPsk => OpModeS::AuthPsk(sender.clone(), psk),
        }
    }

    pub fn receiving<K: Kem>(self, sender: &K::PublicKey) -> OpModeR<'static, K> {
        let psk = PskBundle::new(PSK, PSK_ID).unwrap();
        match self {
            Self::Base => OpModeR::Base,
            Self::Psk => OpModeR::Psk(psk),
            Self::Auth => OpModeR::Auth(sender.clone()),
            Self::AuthPsk => OpModeR::AuthPsk(sender.clone(), psk),
        }
    }
}

/// Keying material of a private key's length.
pub fn ikm<K: Kem>(seed: u8) -> Vec<u8> {
    vec![seed; K::PrivateKey::size()]
}

pub fn pair<K: Kem>(seed: u8) -> Pair<K> {
    K::derive_keypair(&ikm::<K>(seed))
}

/// Seals [`PLAINTEXT`] with the ephemeral key `pair(seed)`.
pub fn seal<K: Kem>(mode: &OpModeS<K>, to: &K::PublicKey, seed: u8) -> Result<Sealed, HpkeError> {
    let (enc, ciphertext) = hpke::single_shot_seal_with_rng::<ChaCha20Poly1305, HkdfSha256, K>(
        mode,
        to,
        INFO,
        PLAINTEXT,
        AAD,
        &mut Replay(&ikm::<K>(seed)),
    )?;
    Ok((enc.to_bytes().to_vec(), ciphertext))
}

pub fn open<K: Kem>(
    mode: &OpModeR<K>,
    key: &K::PrivateKey,
    (enc, ciphertext): &Sealed,
) -> Result<Vec<u8>, HpkeError> {
    let enc = K::EncappedKey::from_bytes(enc)?;
    hpke::single_shot_open::<ChaCha20Poly1305, HkdfSha256, K>(
        mode, key, &enc, INFO, ciphertext, AAD,
    )
}

/// Ways to spoil a public key. On an X curve some give another key, and one gives low order.
pub fn spoiled(key: &[u8]) -> Vec<Vec<u8>> {
    let (len, parity) = (key.len(), key[key.len() - 1] % 2);
    vec![
        vec![],
        vec![0],
        vec![0; len],
        vec![0xff; len],
        [&[2 + parity], &key[1..=len / 2]].concat(),
        [&[2 + parity], &key[1..]].concat(),
        [&[6 + parity], &key[1..]].concat(),
        [&key[..len - 1], &[key[len - 1] ^ 0x80]].concat(),
        [key, &[0]].concat(),
    ]
}

/// A generator that gives these bytes, and no more.
pub struct Replay<'a>(pub &'a [u8]);

impl TryRng for Replay<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(self.0.split_off(..bytes.len()).unwrap());
        Ok(())
    }
}

impl TryCryptoRng for Replay<'_> {}
