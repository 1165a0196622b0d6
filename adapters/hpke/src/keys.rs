//! The keys of a KEM, with hpke's encodings and errors.

// Without atomic pointers there is no `Arc`, and each clone of a key has a table of its own.
#[cfg(not(target_has_atomic = "ptr"))]
use alloc::boxed::Box as Table;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Table;

use hpke::hybrid_array::Array;
use hpke::{Deserializable, HpkeError, Serializable};
use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::{Error, PreparedPeer, SecretKey, SharedSecret};
use subtle::{Choice, ConstantTimeEq};

use crate::parameters::{Parameters, clamp};

type Point<K> = ladderdh::PublicKey<<K as Parameters>::Curve>;

/// A public key of the KEM `K`. Keys are equal if their bytes are.
///
/// It also comes [`From`] a [`ladderdh::PublicKey`], such as one read from a key file.
#[derive(Clone, Debug)]
pub struct PublicKey<K: Parameters> {
    pub(crate) point: Point<K>,
    table: Option<Table<PreparedPeer<K::Curve>>>,
}

/// A private key of the KEM `K`. It lives on the heap and is wiped on drop.
///
/// It also comes [`From`] a [`ladderdh::SecretKey`], such as one read from a key file. That cannot
/// fail, so it takes even the one X448 key that `from_bytes` refuses, to which nothing can be sealed.
#[derive(Clone, Debug)]
pub struct PrivateKey<K: Parameters> {
    pub(crate) secret: SecretKey<K::Curve>,
    /// Every decapsulation hashes it, so it is computed once.
    pub(crate) point: Point<K>,
}

/// What a sender of the KEM `K` sends: its ephemeral public key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncappedKey<K: Parameters>(pub(crate) Point<K>);

impl<K: Parameters> PublicKey<K> {
    /// The same key with a table of its multiples, which makes each later use much faster. Clones
    /// share the table, on targets that have `Arc`. See [`PreparedPeer`] for its cost.
    ///
    /// A sender prepares the recipient's key. In the two `Auth` modes a recipient can prepare the
    /// sender's too.
    #[must_use]
    pub fn prepared(&self) -> Self {
        let table =
            self.table.clone().unwrap_or_else(|| Table::new(PreparedPeer::new(&self.point)));
        Self { point: self.point, table: Some(table) }
    }

    pub(crate) fn diffie_hellman(
        &self,
        secret: &SecretKey<K::Curve>,
    ) -> Result<SharedSecret<K::Curve>, Error> {
        match &self.table {
            Some(table) => table.diffie_hellman(secret),
            None => secret.diffie_hellman(&self.point),
        }
    }

    /// Whether exchanges with this key belong in a batch. A table is faster than a lane.
    pub(crate) fn is_batched(&self) -> bool {
        self.table.is_none()
    }

    pub(crate) fn encapsulate(
        &self,
        secret: &SecretKey<K::Curve>,
    ) -> Result<(Point<K>, SharedSecret<K::Curve>), Error> {
        match &self.table {
            Some(table) => table.encapsulate(secret),
            None => self.point.encapsulate(secret),
        }
    }
}

impl<K: Parameters> PrivateKey<K> {
    /// `secret` is clamped already.
    pub(crate) fn new(secret: SecretKey<K::Curve>) -> Self {
        Self { point: secret.public_key(), secret }
    }

    fn clamped(bytes: &[u8]) -> Option<Self> {
        let secret = with_wipe(Depth::KEY_HANDLING, || {
            let mut clamped = Array::<u8, K::PrivateLen>::from_fn(|at| bytes[at]);
            clamp::<K>(&mut clamped);
            SecretKey::from_bytes(&clamped).ok()
        });
        secret.map(Self::new)
    }
}

/// For a public key, this is what rules out a compressed point, as RFC 9180 does.
pub fn check_length<T: Serializable>(bytes: &[u8]) -> Result<(), HpkeError> {
    if bytes.len() == T::size() {
        Ok(())
    } else {
        Err(HpkeError::IncorrectInputLength(T::size(), bytes.len()))
    }
}

impl<K: Parameters> From<Point<K>> for PublicKey<K> {
    fn from(point: Point<K>) -> Self {
        Self { point, table: None }
    }
}

impl<K: Parameters> From<SecretKey<K::Curve>> for PrivateKey<K> {
    fn from(secret: SecretKey<K::Curve>) -> Self {
        Self::clamped(secret.as_bytes()).expect("both take the same keys")
    }
}

impl<K: Parameters> Serializable for PublicKey<K> {
    type OutputSize = K::PublicLen;

    fn write_exact(&self, buffer: &mut [u8]) {
        buffer.copy_from_slice(self.point.as_bytes());
    }
}

impl<K: Parameters> Deserializable for PublicKey<K> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, HpkeError> {
        EncappedKey::<K>::from_bytes(bytes).map(|key| key.0.into())
    }
}

impl<K: Parameters> Serializable for EncappedKey<K> {
    type OutputSize = K::PublicLen;

    fn write_exact(&self, buffer: &mut [u8]) {
        buffer.copy_from_slice(self.0.as_bytes());
    }
}

impl<K: Parameters> Deserializable for EncappedKey<K> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, HpkeError> {
        check_length::<Self>(bytes)?;
        Point::<K>::from_bytes(bytes).map(Self).or(Err(HpkeError::ValidationError))
    }
}

impl<K: Parameters> Serializable for PrivateKey<K> {
    type OutputSize = K::PrivateLen;

    fn write_exact(&self, buffer: &mut [u8]) {
        with_wipe(Depth::KEY_HANDLING, || buffer.copy_from_slice(self.secret.as_bytes()));
    }

    fn to_bytes(&self) -> Array<u8, K::PrivateLen> {
        with_wipe(Depth::KEY_HANDLING, || Array::from_fn(|at| self.secret.as_bytes()[at]))
    }
}

impl<K: Parameters> Deserializable for PrivateKey<K> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, HpkeError> {
        check_length::<Self>(bytes)?;
        // Clamping leaves X448 one key that is 0 modulo the order. Its public key is all zeros.
        let is_usable = |key: &Self| key.point.as_bytes().iter().any(|&byte| byte != 0);
        Self::clamped(bytes).filter(is_usable).ok_or(HpkeError::ValidationError)
    }
}

impl<K: Parameters> PartialEq for PublicKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point
    }
}

impl<K: Parameters> Eq for PublicKey<K> {}

impl<K: Parameters> ConstantTimeEq for PrivateKey<K> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.secret.ct_eq(&other.secret)
    }
}

impl<K: Parameters> PartialEq for PrivateKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<K: Parameters> Eq for PrivateKey<K> {}
