//! Secret keys, public keys and shared secrets.

use core::cmp::Ordering;
use core::convert::Infallible;
use core::fmt;

use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

use super::bytes::Bytes;
use super::curve::{Curve, Sealed};
use super::held::{Held, moving};
use super::outcome::try_with_wipe;
use crate::arch::{Depth, with_wipe};
use crate::engine::Engine;
use crate::error::{Error, KeyKind};
use crate::shape::Shape;

/// A NIST curve refuses at most one random secret in 2^32, so a source that fails this often is broken.
const GENERATOR_TRIES: usize = 64;

/// A secret key that can be stored and used many times. It is wiped on drop.
///
/// With the feature `alloc`, every secret of this crate keeps its bytes in one place on the heap, so a
/// move leaves no copy.
///
/// ```
/// # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
/// use ladderdh::{SecretKey, X25519};
///
/// let alice = SecretKey::<X25519>::generate()?;
/// let bob = SecretKey::<X25519>::generate()?;
/// let shared = alice.diffie_hellman(&bob.public_key())?;
/// assert_eq!(shared.as_bytes(), bob.diffie_hellman(&alice.public_key())?.as_bytes());
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
pub struct SecretKey<C: Curve>(pub(crate) Held<C::SecretBytes>);

/// A secret key for one exchange, which uses it up. It cannot be cloned or exported.
///
/// ```
/// # #[cfg(all(feature = "p256", feature = "getrandom"))] {
/// use ladderdh::{EphemeralSecret, P256};
///
/// let (client, server) = (EphemeralSecret::<P256>::generate()?, EphemeralSecret::generate()?);
/// let (client_share, server_share) = (client.public_key(), server.public_key());
/// let shared = client.diffie_hellman(&server_share)?;
/// assert_eq!(shared.as_bytes(), server.diffie_hellman(&client_share)?.as_bytes());
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
pub struct EphemeralSecret<C: Curve>(pub(crate) SecretKey<C>);

/// A public key. On a NIST curve or secp256k1 it is known to be a point of the curve.
///
/// Keys are compared and ordered by their [bytes](Self::as_bytes).
///
/// ```
/// # #[cfg(feature = "x25519")] {
/// use ladderdh::{PublicKey, X25519};
///
/// let from_the_wire = [9; 32];
/// let peer = PublicKey::<X25519>::from_bytes(&from_the_wire)?;
/// assert_eq!(peer.as_array(), &from_the_wire);
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey<C: Curve>(pub(crate) C::PublicBytes);

/// The result of an exchange. It is wiped on drop.
///
/// Its bytes are not uniformly random: derive keys from them with a KDF such as HKDF.
///
/// ```
/// # #[cfg(feature = "x448")] {
/// use ladderdh::{SecretKey, X448};
///
/// let (secret, peer) = (SecretKey::<X448>::from([1; 56]), [2; 56].into());
/// let shared = secret.diffie_hellman(&peer)?;
/// let input_key_material: &[u8; 56] = shared.as_array();
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
pub struct SharedSecret<C: Curve>(pub(crate) Held<C::SharedBytes>);

/// A secret that an [`Engine`] or a [batch](crate::batch) can use: a [`SecretKey`], a reference to
/// one, or an [`EphemeralSecret`]. It cannot be implemented elsewhere.
pub trait Secret: SecretBytes<Self::Curve> {
    /// The key's curve.
    type Curve: Curve;
}

pub trait SecretBytes<C: Sealed> {
    /// Takes a value that only this crate can make, or generic code could export an ephemeral secret.
    #[doc(hidden)]
    fn secret_bytes(&self, _: Private) -> &C::SecretBytes;
}

pub struct Private(pub(crate) ());

macro_rules! secret {
    ($type:ty, $this:ident => $key:expr) => {
        impl<C: Curve> Secret for $type {
            type Curve = C;
        }

        impl<C: Curve> SecretBytes<C> for $type {
            fn secret_bytes(&$this, _: Private) -> &C::SecretBytes {
                &$key.0
            }
        }
    };
}

secret!(SecretKey<C>, self => self);
secret!(&SecretKey<C>, self => self);
secret!(EphemeralSecret<C>, self => self.0);

pub(super) fn infallible(
    mut fill: impl FnMut(&mut [u8]),
) -> impl FnMut(&mut [u8]) -> Result<(), Infallible> {
    move |bytes| {
        fill(bytes);
        Ok(())
    }
}

impl<C: Curve> SecretKey<C> {
    /// A new key from the operating system's randomness.
    ///
    /// # Errors
    ///
    /// [`Error::Rng`] if the system gives none.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::try_generate_with(getrandom::fill)
    }

    /// A new key from any secure generator: `generate_with(|bytes| rng.fill_bytes(bytes))`.
    ///
    /// Each try fills [`SECRET_LEN`](Curve::SECRET_LEN) bytes, and on P-521 clears the seven spare
    /// bits. The first that [`from_bytes`](Self::from_bytes) accepts is the key.
    ///
    /// # Errors
    ///
    /// [`Error::Rng`] after 64 tries out of range.
    pub fn generate_with(fill: impl FnMut(&mut [u8])) -> Result<Self, Error> {
        Self::try_generate_with(infallible(fill))
    }

    /// As [`generate_with`](Self::generate_with), for a source that can fail.
    ///
    /// # Errors
    ///
    /// [`Error::Rng`] as soon as the source fails, or after 64 tries out of range.
    pub fn try_generate_with<E>(
        fill: impl FnMut(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_HANDLING, || Self::draw(fill))
    }

    /// Needs a guard.
    pub(super) fn draw<E>(mut fill: impl FnMut(&mut [u8]) -> Result<(), E>) -> Result<Self, Error> {
        let mut key = Self(Held::zeros());
        for _ in 0..GENERATOR_TRIES {
            fill(key.0.as_mut()).map_err(|_| Error::Rng)?;
            C::Shape::trim_random(key.0.as_mut());
            if C::check_secret_bytes(&key.0).is_ok() {
                return Ok(key);
            }
        }
        Err(Error::Rng)
    }

    /// Reads a key. On an X curve any bytes will do, and are clamped at use. On any other they
    /// are a big-endian integer from 1 to below the order.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SecretOutOfRange`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length(C::NAME, KeyKind::Secret, C::SECRET_LEN, bytes)?;
        try_with_wipe(Depth::KEY_HANDLING, || {
            let key = Self(Held::copy_of(bytes));
            C::check_secret_bytes(&key.0).map(|()| key)
        })
    }

    /// The bytes as they were given or generated.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    /// Computes the public key.
    pub fn public_key(&self) -> PublicKey<C> {
        PublicKey::of(Engine::default(), &*self.0)
    }

    /// Computes the secret that this key shares with `peer`.
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`] if the shared secret of an X curve is all zeros.
    pub fn diffie_hellman(&self, peer: &PublicKey<C>) -> Result<SharedSecret<C>, Error> {
        SharedSecret::of(Engine::default(), &*self.0, peer)
    }
}

impl<C: Curve> EphemeralSecret<C> {
    /// As [`SecretKey::generate`].
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::try_generate_with(getrandom::fill)
    }

    /// As [`SecretKey::generate_with`].
    pub fn generate_with(fill: impl FnMut(&mut [u8])) -> Result<Self, Error> {
        Self::try_generate_with(infallible(fill))
    }

    /// As [`SecretKey::try_generate_with`].
    pub fn try_generate_with<E>(
        fill: impl FnMut(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_HANDLING, || SecretKey::draw(fill).map(Self))
    }

    /// Computes the public key.
    pub fn public_key(&self) -> PublicKey<C> {
        self.0.public_key()
    }

    /// As [`SecretKey::diffie_hellman`], once.
    pub fn diffie_hellman(self, peer: &PublicKey<C>) -> Result<SharedSecret<C>, Error> {
        self.0.diffie_hellman(peer)
    }
}

impl<C: Curve> PublicKey<C> {
    pub(super) fn of(engine: Engine, secret: &C::SecretBytes) -> Self {
        let mut public = Self(Bytes::ZERO);
        C::public_key(engine, secret, &mut public.0);
        public
    }

    /// Reads a key. On an X curve any bytes will do. On any other they are an uncompressed or a
    /// compressed SEC 1 point.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::InvalidPoint`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        C::decode_public_bytes(bytes).map(Self)
    }

    /// On an X curve the bytes as they were given; on any other the uncompressed point.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<C: Curve> SharedSecret<C> {
    /// The u- or x-coordinate of the shared point, in the curve's byte order and at full length.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.as_ref()[C::Shape::SHARED_PREFIX_LEN..]
    }

    pub(super) fn of(
        engine: Engine,
        secret: &C::SecretBytes,
        peer: &PublicKey<C>,
    ) -> Result<Self, Error> {
        moving(|| {
            let mut shared = Held::zeros();
            C::exchange(engine, secret, &peer.0, &mut *shared)?;
            Ok(Self(shared))
        })
    }

    /// Needs a guard.
    #[cfg(feature = "alloc")]
    pub(super) fn checked(bytes: Held<C::SharedBytes>) -> Result<Self, Error> {
        C::Shape::check_shared(bytes.as_ref()).map(|()| Self(bytes))
    }
}

macro_rules! byte_traits {
    ($($type:ident),*) => {$(
        impl<C: Curve> AsRef<[u8]> for $type<C> {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<C: Curve> ConstantTimeEq for $type<C> {
            fn ct_eq(&self, other: &Self) -> Choice {
                with_wipe(Depth::KEY_HANDLING, || self.as_bytes().ct_eq(other.as_bytes()))
            }
        }
    )*};
}

byte_traits!(SecretKey, PublicKey, SharedSecret);

macro_rules! secret_traits {
    ($($type:ident),*) => {$(
        impl<C: Curve> ZeroizeOnDrop for $type<C> {}

        impl<C: Curve> fmt::Debug for $type<C> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}<{}>(..)", stringify!($type), C::NAME)
            }
        }
    )*};
}

secret_traits!(SecretKey, EphemeralSecret, SharedSecret);

macro_rules! clone {
    ($($type:ident),*) => {$(
        impl<C: Curve> Clone for $type<C> {
            fn clone(&self) -> Self {
                with_wipe(Depth::KEY_HANDLING, || Self(Held::copy_of(self.0.as_ref())))
            }
        }
    )*};
}

clone!(SecretKey, SharedSecret);

impl<C: Curve> ConstantTimeEq for EphemeralSecret<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<C: Curve> Ord for PublicKey<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl<C: Curve> PartialOrd for PublicKey<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Curve> TryFrom<&[u8]> for SecretKey<C> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes)
    }
}

impl<C: Curve> TryFrom<&[u8]> for PublicKey<C> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes)
    }
}

impl<C: Curve> fmt::Debug for PublicKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "PublicKey<{}>(", C::NAME)?;
        self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
