#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;

use alloc::boxed::Box;

use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::{Curve, P256, PublicKey, SecretKey, X448, X25519};
use snow::Error;
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};

/// Gives `25519`, `448` and `P256` from `ladderdh`, and all else from snow's default resolver.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resolver;

impl CryptoResolver for Resolver {
    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        Some(match choice {
            DHChoice::Curve25519 => Box::new(KeyPair::<X25519> { name: "25519", keys: None }),
            DHChoice::Curve448 => Box::new(KeyPair::<X448> { name: "448", keys: None }),
            DHChoice::P256 => Box::new(KeyPair::<P256> { name: "P256", keys: None }),
        })
    }

    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        DefaultResolver.resolve_rng()
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

struct KeyPair<C: Curve> {
    name: &'static str,
    /// `None` until snow sets a key, and after it sets a bad one: `Dh::set` cannot fail, so the
    /// error has to wait for `Dh::dh`.
    ///
    /// Unboxed, a `None` would bring its unused bytes from the stack, where snow leaves its secrets.
    keys: Option<Box<(SecretKey<C>, PublicKey<C>)>>,
}

/// Stands for a missing key, because snow expects the full length. P-256's is the longest.
static NO_KEY: [u8; P256::PUBLIC_LEN] = [0; P256::PUBLIC_LEN];

impl<C: Curve> KeyPair<C> {
    fn store(&mut self, secret: Option<SecretKey<C>>) {
        self.keys = secret.map(|secret| {
            let public = secret.public_key();
            Box::new((secret, public))
        });
    }
}

impl<C: Curve> Dh for KeyPair<C> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn pub_len(&self) -> usize {
        C::PUBLIC_LEN
    }

    fn priv_len(&self) -> usize {
        C::SECRET_LEN
    }

    fn dh_len(&self) -> usize {
        C::SHARED_LEN
    }

    fn set(&mut self, secret: &[u8]) {
        self.store(SecretKey::from_bytes(secret).ok());
    }

    fn generate(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        self.store(SecretKey::try_generate_with(|bytes| rng.try_fill_bytes(bytes)).ok());
        if self.keys.is_some() { Ok(()) } else { Err(Error::Rng) }
    }

    fn pubkey(&self) -> &[u8] {
        self.keys.as_deref().map_or(&NO_KEY[..C::PUBLIC_LEN], |(_, public)| public.as_bytes())
    }

    fn privkey(&self) -> &[u8] {
        self.keys.as_deref().map_or(&NO_KEY[..C::SECRET_LEN], |(secret, _)| secret.as_bytes())
    }

    /// snow passes buffers sized for its longest key, so only their starts count.
    fn dh(&self, peer: &[u8], out: &mut [u8]) -> Result<(), Error> {
        let (secret, _) = self.keys.as_deref().ok_or(Error::Dh)?;
        let peer = peer.get(..C::PUBLIC_LEN).ok_or(Error::Dh)?;
        let shared = PublicKey::from_bytes(peer).and_then(|peer| secret.diffie_hellman(&peer));
        let out = out.get_mut(..C::SHARED_LEN).ok_or(Error::Dh)?;
        let shared = shared.map_err(|_| Error::Dh)?;
        with_wipe(Depth::KEY_HANDLING, || out.copy_from_slice(shared.as_bytes()));
        Ok(())
    }
}
