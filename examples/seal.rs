//! Seals a stream of messages to one recipient, and opens them again.
//!
//! Each message has an ephemeral key of its own, as in ECIES: its envelope is that public key and
//! then the ciphertext. It hides the message, but says nothing of who sent it, or of its place in
//! the stream. To exchange messages with other programs, follow a standard such as HPKE (RFC 9180).
//!
//! `cargo run --release --example seal`. A copy needs chacha20poly1305 0.11, hkdf 0.13, sha2 0.11
//! and zeroize.

use std::error::Error;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use hkdf::Hkdf;
use ladderdh::{Curve, PreparedPeer, PublicKey, SecretKey, SharedSecret, X25519};
use sha2::Sha256;
use zeroize::Zeroizing;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Keeps these keys apart from those of any other protocol.
const LABEL: &[u8] = b"ladderdh seal example 1";

/// A shared secret is not uniformly random, so it goes through a KDF. Both public keys go in too:
/// on an X curve, several encodings of a key give the same secret.
fn cipher(
    shared: &SharedSecret<X25519>,
    ephemeral: &PublicKey<X25519>,
    recipient: &PublicKey<X25519>,
) -> ChaCha20Poly1305 {
    let mut key = Zeroizing::new([0; 32]);
    Hkdf::<Sha256>::new(None, shared.as_bytes())
        .expand_multi_info(&[LABEL, ephemeral.as_bytes(), recipient.as_bytes()], &mut *key)
        .expect("HKDF gives up to 255 hashes");
    ChaCha20Poly1305::new((&*key).into())
}

/// Seals the messages that are waiting, in one batch. For one alone there is `encapsulate`.
fn seal(recipient: &PreparedPeer<X25519>, messages: &[impl AsRef<[u8]>]) -> Result<Vec<Vec<u8>>> {
    let secrets = messages.iter().map(|_| SecretKey::generate());
    let secrets = secrets.collect::<std::result::Result<Vec<_>, _>>()?;
    let mut envelopes = Vec::new();
    for (both, message) in recipient.encapsulate_batch(&secrets).zip(messages) {
        let (ephemeral, shared) = both?;
        // A key seals only one message, so the nonce can be fixed.
        let ciphertext = cipher(&shared, &ephemeral, recipient.public_key())
            .encrypt(&Nonce::default(), message.as_ref())
            .map_err(|_| "the message is too long")?;
        envelopes.push([ephemeral.as_bytes(), &ciphertext].concat());
    }
    Ok(envelopes)
}

fn open(
    secret: &SecretKey<X25519>,
    public: &PublicKey<X25519>,
    envelope: &[u8],
) -> Result<Vec<u8>> {
    let (ephemeral, ciphertext) =
        envelope.split_at_checked(X25519::PUBLIC_LEN).ok_or("the envelope is too short")?;
    let ephemeral = PublicKey::from_bytes(ephemeral)?;
    let cipher = cipher(&secret.diffie_hellman(&ephemeral)?, &ephemeral, public);
    let message = cipher.decrypt(&Nonce::default(), ciphertext);
    Ok(message.map_err(|_| "the envelope was changed, or is for someone else")?)
}

fn main() -> Result<()> {
    let secret = SecretKey::<X25519>::generate()?;
    let public = secret.public_key();

    // The sender knows only the public key, and builds its table once.
    let recipient = PreparedPeer::new(&public);
    let messages: Vec<_> = (0..1000).map(|number| format!("Reading number {number}")).collect();
    let mut envelopes = Vec::new();
    for waiting in messages.chunks(64) {
        envelopes.extend(seal(&recipient, waiting)?);
    }

    for (envelope, message) in envelopes.iter().zip(&messages) {
        assert_eq!(open(&secret, &public, envelope)?, message.as_bytes());
    }
    println!("Sealed {} messages to one recipient, and opened each again.", envelopes.len());
    Ok(())
}

#[test]
fn only_the_recipient_opens_an_unchanged_envelope() -> Result<()> {
    let (secret, other) = (SecretKey::generate()?, SecretKey::generate()?);
    let public = secret.public_key();
    let envelopes = seal(&PreparedPeer::new(&public), &["twice", "twice", ""])?;
    assert_ne!(envelopes[0][32..], envelopes[1][32..]);
    assert_eq!(open(&secret, &public, &envelopes[1])?, b"twice");
    assert_eq!(open(&secret, &public, &envelopes[2])?, b"");
    assert!(open(&other, &public, &envelopes[0]).is_err());
    for at in 0..envelopes[0].len() {
        // X25519 itself ignores this bit of its last byte.
        let mut changed = envelopes[0].clone();
        changed[at] ^= 0x80;
        assert!(open(&secret, &public, &changed).is_err());
        assert!(open(&secret, &public, &envelopes[0][..at]).is_err());
    }
    assert!(seal(&PreparedPeer::new(&[0; 32].into()), &["to a key of low order"]).is_err());
    Ok(())
}
