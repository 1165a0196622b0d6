//! Keys whose curve is chosen at run time.
#![cfg_attr(
    not(feature = "full"),
    allow(unused_variables, unused_mut, reason = "the build may have no curve")
)]

use core::fmt;

use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

use super::bytes::Bytes;
use super::curve::Curve;
use super::held::Held;
use super::keys::{EphemeralSecret, PublicKey, SecretKey, SharedSecret, infallible};
use super::outcome::try_with_wipe;
use crate::arch::{Depth, with_wipe};
use crate::curve_id::{CurveId, LONGEST_PUBLIC, LONGEST_SECRET, LONGEST_SHARED};
use crate::engine::Engine;
use crate::error::Error;

/// A [`SecretKey`] whose curve is chosen at run time. It is wiped on drop.
///
/// `From` and `TryFrom` join each `Any…` type to its typed twin. A program that uses one of them
/// links every curve that its features turn on.
///
/// ```
/// # #[cfg(all(feature = "p256", feature = "getrandom"))] {
/// use ladderdh::{AnyPublicKey, AnySecretKey, CurveId};
///
/// let curve: CurveId = "secp256r1".parse()?;
/// let (alice, bob) = (AnySecretKey::generate(curve)?, AnySecretKey::generate(curve)?);
/// let peer = AnyPublicKey::from_bytes(curve, bob.public_key().as_bytes())?;
/// assert_eq!(alice.diffie_hellman(&peer)?.as_bytes().len(), 32);
/// # }
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct AnySecretKey {
    curve: CurveId,
    bytes: Held<[u8; LONGEST_SECRET]>,
}

/// An [`EphemeralSecret`] whose curve is chosen at run time. It cannot be cloned or exported.
///
/// ```
/// # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
/// use ladderdh::{AnyEphemeralSecret, AnyPublicKey, CurveId};
///
/// # let (negotiated, client_share) = (CurveId::X25519, [9; 32]);
/// let secret = AnyEphemeralSecret::generate(negotiated)?;
/// let server_share = secret.public_key();
/// let shared = secret.diffie_hellman(&AnyPublicKey::from_bytes(negotiated, &client_share)?)?;
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
pub struct AnyEphemeralSecret(AnySecretKey);

/// A [`PublicKey`] whose curve is chosen at run time. Keys of different curves are never equal.
///
/// ```
/// # #[cfg(feature = "x25519")] {
/// use ladderdh::{AnyPublicKey, CurveId, PublicKey, X25519};
///
/// let peer = AnyPublicKey::from_bytes(CurveId::X25519, &[9; 32])?;
/// let typed = PublicKey::<X25519>::try_from(peer)?;
/// assert_eq!(AnyPublicKey::from(typed), peer);
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyPublicKey {
    curve: CurveId,
    bytes: [u8; LONGEST_PUBLIC],
}

/// A [`SharedSecret`] whose curve is chosen at run time. It is wiped on drop.
pub struct AnySharedSecret {
    curve: CurveId,
    bytes: Held<[u8; LONGEST_SHARED]>,
}

impl AnySecretKey {
    /// As [`SecretKey::generate`], or [`Error::CurveUnavailable`].
    #[cfg(feature = "getrandom")]
    pub fn generate(curve: CurveId) -> Result<Self, Error> {
        Self::try_generate_with(curve, getrandom::fill)
    }

    /// As [`SecretKey::generate_with`], or [`Error::CurveUnavailable`].
    pub fn generate_with(curve: CurveId, fill: impl FnMut(&mut [u8])) -> Result<Self, Error> {
        Self::try_generate_with(curve, infallible(fill))
    }

    /// As [`SecretKey::try_generate_with`], or [`Error::CurveUnavailable`].
    pub fn try_generate_with<E>(
        curve: CurveId,
        mut fill: impl FnMut(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, Error> {
        on_curve!(curve, C => try_with_wipe(Depth::KEY_HANDLING, || SecretKey::<C>::draw(&mut fill).map(Self::from)))
    }

    /// As [`SecretKey::from_bytes`], or [`Error::CurveUnavailable`].
    pub fn from_bytes(curve: CurveId, bytes: &[u8]) -> Result<Self, Error> {
        on_curve!(curve, C => try_with_wipe(Depth::KEY_HANDLING, || SecretKey::<C>::from_bytes(bytes).map(Self::from)))
    }

    /// Computes the public key.
    pub fn public_key(&self) -> AnyPublicKey {
        let public = on_curve!(self.curve, C => {
            Ok(PublicKey::<C>::of(Engine::default(), Bytes::at_start_of(&*self.bytes)).into())
        });
        public.expect("no key is made for a curve that the build lacks")
    }

    /// Computes the secret that this key shares with `peer`.
    ///
    /// # Errors
    ///
    /// As [`SecretKey::diffie_hellman`], and [`Error::CurveMismatch`].
    pub fn diffie_hellman(&self, peer: &AnyPublicKey) -> Result<AnySharedSecret, Error> {
        on_curve!(self.curve, C => {
            let peer = PublicKey::<C>::try_from(*peer)?;
            let secret = Bytes::at_start_of(&*self.bytes);
            try_with_wipe(Depth::KEY_HANDLING, || SharedSecret::of(Engine::default(), secret, &peer).map(Into::into))
        })
    }
}

impl AnyEphemeralSecret {
    /// As [`AnySecretKey::generate`].
    #[cfg(feature = "getrandom")]
    pub fn generate(curve: CurveId) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_HANDLING, || AnySecretKey::generate(curve).map(Self))
    }

    /// As [`AnySecretKey::generate_with`].
    pub fn generate_with(curve: CurveId, fill: impl FnMut(&mut [u8])) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_HANDLING, || AnySecretKey::generate_with(curve, fill).map(Self))
    }

    /// As [`AnySecretKey::try_generate_with`].
    pub fn try_generate_with<E>(
        curve: CurveId,
        fill: impl FnMut(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_HANDLING, || {
            AnySecretKey::try_generate_with(curve, fill).map(Self)
        })
    }

    /// The key's curve.
    pub fn curve(&self) -> CurveId {
        self.0.curve
    }

    /// Computes the public key.
    pub fn public_key(&self) -> AnyPublicKey {
        self.0.public_key()
    }

    /// As [`AnySecretKey::diffie_hellman`], once.
    pub fn diffie_hellman(self, peer: &AnyPublicKey) -> Result<AnySharedSecret, Error> {
        self.0.diffie_hellman(peer)
    }
}

impl AnyPublicKey {
    /// As [`PublicKey::from_bytes`], or [`Error::CurveUnavailable`].
    pub fn from_bytes(curve: CurveId, bytes: &[u8]) -> Result<Self, Error> {
        on_curve!(curve, C => PublicKey::<C>::from_bytes(bytes).map(Self::from))
    }
}

/// `bytes`, and then zeros.
fn array<B: Bytes>(bytes: &[u8]) -> B {
    let mut array = B::ZERO;
    array.as_mut()[..bytes.len()].copy_from_slice(bytes);
    array
}

fn check_curve<C: Curve>(found: CurveId) -> Result<(), Error> {
    if found == C::ID { Ok(()) } else { Err(Error::CurveMismatch { expected: C::ID, found }) }
}

/// `$copy` makes the bytes of a conversion, and `$run` runs it: secrets need their copies wiped.
macro_rules! twins {
    ($($any:ident, $typed:ident, $len:ident, $stored_len:ident, $copy:expr, $run:expr;)*) => {$(
        impl $any {
            /// The curve that it belongs to.
            pub fn curve(&self) -> CurveId {
                self.curve
            }

            #[doc = concat!("As [`", stringify!($typed), "::as_bytes`].")]
            pub fn as_bytes(&self) -> &[u8] {
                let end = self.curve.$stored_len();
                &self.bytes[end - self.curve.$len()..end]
            }
        }

        impl AsRef<[u8]> for $any {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl ConstantTimeEq for $any {
            fn ct_eq(&self, other: &Self) -> Choice {
                // The curve is public. `&` on two `Choice`s would branch in a debug assertion.
                if self.curve != other.curve {
                    return Choice::from(0);
                }
                $run(|| self.as_bytes().ct_eq(other.as_bytes()))
            }
        }

        impl<C: Curve> From<$typed<C>> for $any {
            fn from(typed: $typed<C>) -> Self {
                $run(|| Self { curve: C::ID, bytes: $copy(typed.0.as_ref()) })
            }
        }

        /// Fails with [`Error::CurveMismatch`].
        impl<C: Curve> TryFrom<$any> for $typed<C> {
            type Error = Error;

            fn try_from(any: $any) -> Result<Self, Error> {
                check_curve::<C>(any.curve)?;
                $run(|| Ok(Self($copy(&any.bytes[..C::ID.$stored_len()]))))
            }
        }
    )*};
}

twins! {
    AnySecretKey, SecretKey, secret_len, secret_len, Held::copy_of, secretly;
    AnySharedSecret, SharedSecret, secret_len, stored_shared_len, Held::copy_of, secretly;
    AnyPublicKey, PublicKey, public_len, public_len, array, plainly;
}

#[inline(always)]
fn secretly<R>(work: impl FnOnce() -> R) -> R {
    with_wipe(Depth::KEY_HANDLING, work)
}

fn plainly<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl<C: Curve> From<EphemeralSecret<C>> for AnyEphemeralSecret {
    fn from(typed: EphemeralSecret<C>) -> Self {
        with_wipe(Depth::KEY_HANDLING, || Self(typed.0.into()))
    }
}

/// Fails with [`Error::CurveMismatch`].
impl<C: Curve> TryFrom<AnyEphemeralSecret> for EphemeralSecret<C> {
    type Error = Error;

    fn try_from(any: AnyEphemeralSecret) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_HANDLING, || any.0.try_into().map(Self))
    }
}

impl ConstantTimeEq for AnyEphemeralSecret {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

macro_rules! secret_traits {
    ($($type:ident),*) => {$(
        impl ZeroizeOnDrop for $type {}

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({}, ..)", stringify!($type), self.curve())
            }
        }
    )*};
}

secret_traits!(AnySecretKey, AnyEphemeralSecret, AnySharedSecret);

macro_rules! clone {
    ($($type:ident),*) => {$(
        impl Clone for $type {
            fn clone(&self) -> Self {
                with_wipe(Depth::KEY_HANDLING, || Self { curve: self.curve, bytes: Held::copy_of(&*self.bytes) })
            }
        }
    )*};
}

clone!(AnySecretKey, AnySharedSecret);

impl fmt::Debug for AnyPublicKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "AnyPublicKey({}, ", self.curve)?;
        self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
