//! What each kind of secret holds.

use ladderdh::{SecretKey, X25519};

use crate::{PublicKey, SharedSecret};

/// A secret key. It is wiped on drop.
#[derive(Clone)]
pub struct Key(SecretKey<X25519>);

impl Key {
    /// The 32 bytes that `fill` writes, in one call.
    pub fn filled_by(fill: impl FnMut(&mut [u8])) -> Self {
        Self(SecretKey::generate_with(fill).expect("any 32 bytes are a key"))
    }

    /// The bytes as they were given.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_bytes().try_into().expect("a key has 32 bytes")
    }

    /// Computes the public key.
    pub fn public_key(&self) -> PublicKey {
        PublicKey::from(*self.0.public_key().as_array())
    }

    /// The exchange. As in dalek, a peer of low order gives zeros and no error.
    pub fn diffie_hellman(&self, peer: &PublicKey) -> SharedSecret {
        SharedSecret(self.0.diffie_hellman(&peer.to_bytes().into()).ok())
    }
}

impl From<[u8; 32]> for Key {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes.into())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Key {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_bytes().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Key {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[u8; 32]>::deserialize(deserializer).map(Self::from)
    }
}
