//! The [`Curve`] trait, and the list of curves.

use core::fmt::Debug;
use core::hash::Hash;
use core::slice::{from_mut, from_ref};

use zeroize::Zeroize;

use crate::curve::{self, Shape};
use crate::engine::{CHUNK, Run, Verdicts};
use crate::{Engine, Error, Plan, PublicKey, SecretKey, SharedSecret, arch};

/// One of the curves of this crate. It cannot be implemented elsewhere.
///
/// Generic code needs no other bound:
///
/// ```
/// use ladderdh::{Curve, Error, PublicKey, SecretKey, SharedSecret};
///
/// fn answer<C: Curve>(secret: &SecretKey<C>, hello: &[u8]) -> Result<SharedSecret<C>, Error> {
///     secret.diffie_hellman(&PublicKey::from_bytes(hello)?)
/// }
/// ```
pub trait Curve:
    Sealed + Copy + Debug + Default + Eq + Hash + Send + Sync + Unpin + 'static
{
    /// The usual name, such as `X25519` or `P-256`.
    const NAME: &'static str;
    /// The bytes of a secret key.
    const SECRET_LEN: usize;
    /// The bytes of a public key; on a NIST curve, of an uncompressed one.
    const PUBLIC_LEN: usize;
    /// The bytes of a shared secret.
    const SHARED_LEN: usize;
}

/// A byte array.
pub trait Bytes:
    Copy
    + Eq
    + Hash
    + AsRef<[u8]>
    + AsMut<[u8]>
    + Zeroize
    + Send
    + Sync
    + Unpin
    + core::panic::UnwindSafe
    + core::panic::RefUnwindSafe
    + 'static
{
    const ZERO: Self;
}

impl<const LEN: usize> Bytes for [u8; LEN] {
    const ZERO: Self = [0; LEN];
}

/// The entry points of a curve. None is generic, so the arithmetic is compiled once, in this crate.
pub trait Sealed {
    #[doc(hidden)]
    type Shape: Shape;
    #[doc(hidden)]
    type SecretBytes: Bytes;
    #[doc(hidden)]
    type PublicBytes: Bytes;
    #[doc(hidden)]
    type SharedBytes: Bytes;

    #[doc(hidden)]
    fn check_secret_bytes(secret: &Self::SecretBytes) -> Result<(), Error>;
    #[doc(hidden)]
    fn decode_public_bytes(encoded: &[u8]) -> Result<Self::PublicBytes, Error>;
    #[doc(hidden)]
    fn plan(engine: Engine) -> Plan;
    #[doc(hidden)]
    fn public_key(engine: Engine, secret: &Self::SecretBytes, public: &mut Self::PublicBytes);
    #[doc(hidden)]
    fn exchange(
        engine: Engine,
        secret: &Self::SecretBytes,
        peer: &Self::PublicBytes,
        shared: &mut Self::SharedBytes,
    );
    /// Takes up to [`CHUNK`] keys.
    #[doc(hidden)]
    fn public_keys(
        engine: Engine,
        secrets: &[Self::SecretBytes],
        publics: &mut [Self::PublicBytes],
    );
    /// Takes up to [`CHUNK`] pairs.
    #[doc(hidden)]
    fn exchanges(
        engine: Engine,
        secrets: &[Self::SecretBytes],
        peers: &[Self::PublicBytes],
        shared: &mut [Self::SharedBytes],
    );
}

macro_rules! any_curve {
    ($curve:ident, $name:literal, $shape:ident, $secret_len:expr, $public_len:expr) => {
        impl Curve for curve::$curve {
            const NAME: &'static str = $name;
            const SECRET_LEN: usize = $secret_len;
            const PUBLIC_LEN: usize = $public_len;
            const SHARED_LEN: usize = $secret_len;
        }

        impl Sealed for curve::$curve {
            type Shape = curve::$shape<Self>;
            type SecretBytes = [u8; $secret_len];
            type PublicBytes = [u8; $public_len];
            type SharedBytes = [u8; $secret_len];

            #[inline(never)]
            fn check_secret_bytes(secret: &Self::SecretBytes) -> Result<(), Error> {
                Self::Shape::check_secret(secret)
            }

            #[inline(never)]
            fn decode_public_bytes(encoded: &[u8]) -> Result<Self::PublicBytes, Error> {
                let mut public = Self::PublicBytes::ZERO;
                Self::Shape::decode_public($name, encoded, &mut public).map(|()| public)
            }

            #[inline(never)]
            fn plan(engine: Engine) -> Plan {
                Self::run(engine).plan()
            }

            #[inline(never)]
            fn public_key(
                engine: Engine,
                secret: &Self::SecretBytes,
                public: &mut Self::PublicBytes,
            ) {
                Self::run(engine).public_keys::<1>(from_ref(secret), from_mut(public));
            }

            #[inline(never)]
            fn exchange(
                engine: Engine,
                secret: &Self::SecretBytes,
                peer: &Self::PublicBytes,
                shared: &mut Self::SharedBytes,
            ) {
                Self::run(engine).exchanges::<1>(
                    from_ref(secret),
                    from_ref(peer),
                    from_mut(shared),
                );
            }

            #[inline(never)]
            fn public_keys(
                engine: Engine,
                secrets: &[Self::SecretBytes],
                publics: &mut [Self::PublicBytes],
            ) {
                Self::run(engine).public_keys::<CHUNK>(secrets, publics);
            }

            #[inline(never)]
            fn exchanges(
                engine: Engine,
                secrets: &[Self::SecretBytes],
                peers: &[Self::PublicBytes],
                shared: &mut [Self::SharedBytes],
            ) {
                Self::run(engine).exchanges::<CHUNK>(secrets, peers, shared);
            }
        }

        impl curve::$curve {
            fn run(engine: Engine) -> Run<curve::$shape<Self>> {
                static VERDICTS: Verdicts = Verdicts::untested();
                Run::new(engine, &VERDICTS)
            }
        }

        impl PublicKey<curve::$curve> {
            /// [`as_bytes`](Self::as_bytes) as an array.
            pub fn as_array(&self) -> &[u8; $public_len] {
                &self.0
            }
        }

        impl SharedSecret<curve::$curve> {
            /// [`as_bytes`](Self::as_bytes) as an array.
            pub fn as_array(&self) -> &[u8; $secret_len] {
                &self.0
            }
        }
    };
}

macro_rules! montgomery_curve {
    ($curve:ident, $name:literal, $function:ident, $len:literal) => {
        any_curve!($curve, $name, Montgomery, $len, $len);

        impl From<[u8; $len]> for SecretKey<curve::$curve> {
            fn from(bytes: [u8; $len]) -> Self {
                Self(bytes)
            }
        }

        impl From<[u8; $len]> for PublicKey<curve::$curve> {
            fn from(bytes: [u8; $len]) -> Self {
                Self(bytes)
            }
        }

        #[doc = concat!("The bare ", $name, " function: the u-coordinate of the clamped `k` times the point at `u`.")]
        ///
        /// It accepts everything, and returns zeros for a point of low order, where
        /// [`SecretKey::diffie_hellman`] gives an error. It wipes its own copy of `k`, not the caller's.
        pub fn $function(mut k: [u8; $len], u: [u8; $len]) -> [u8; $len] {
            arch::scrubbed(|| {
                let mut shared = [0; $len];
                curve::$curve::exchange(Engine::default(), &k, &u, &mut shared);
                k.zeroize();
                shared
            })
        }
    };
}

macro_rules! nist_curve {
    ($curve:ident, $name:literal, $len:literal, $public_len:literal) => {
        any_curve!($curve, $name, Weierstrass, $len, $public_len);

        impl PublicKey<curve::$curve> {
            /// Reads an uncompressed SEC 1 point, for protocols that forbid the compressed form.
            ///
            /// # Errors
            ///
            /// As [`from_bytes`](Self::from_bytes), and [`PointError::Compressed`](crate::PointError::Compressed).
            pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, Error> {
                if curve::Weierstrass::<curve::$curve>::is_compressed(bytes) {
                    return Err(Error::InvalidPoint(crate::PointError::Compressed));
                }
                Self::from_bytes(bytes)
            }

            /// The compressed SEC 1 point: the parity of y, then x.
            pub fn to_compressed(&self) -> [u8; $len + 1] {
                curve::Weierstrass::<curve::$curve>::compress(&self.0)
            }
        }
    };
}

#[cfg(feature = "x25519")]
montgomery_curve!(X25519, "X25519", x25519, 32);
#[cfg(feature = "x448")]
montgomery_curve!(X448, "X448", x448, 56);
#[cfg(feature = "x41417")]
montgomery_curve!(X41417, "X41417", x41417, 52);
#[cfg(feature = "p192")]
nist_curve!(P192, "P-192", 24, 49);
#[cfg(feature = "p224")]
nist_curve!(P224, "P-224", 28, 57);
#[cfg(feature = "p256")]
nist_curve!(P256, "P-256", 32, 65);
#[cfg(feature = "p384")]
nist_curve!(P384, "P-384", 48, 97);
#[cfg(feature = "p521")]
nist_curve!(P521, "P-521", 66, 133);
