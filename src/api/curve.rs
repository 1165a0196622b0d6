//! The [`Curve`] trait, and each curve's way into the engine.

use core::fmt::Debug;
use core::hash::Hash;
use core::slice::{from_mut, from_ref};

use super::bytes::Bytes;
#[cfg(feature = "alloc")]
use super::held::Held;
use crate::arch::TableColumn;
use crate::curve;
use crate::curve_id::CurveId;
use crate::engine::{self, Engine, Plan, Tables};
use crate::error::Error;
#[cfg(feature = "alloc")]
use crate::ladder::peer_table::PeerTable;
use crate::shape::{self, Shape};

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
    /// The curve as a value.
    const ID: CurveId;
    /// The bytes of a secret key.
    const SECRET_LEN: usize;
    /// The bytes of a public key; on a NIST curve or secp256k1, of an uncompressed one.
    const PUBLIC_LEN: usize;
    /// The bytes of a shared secret.
    const SHARED_LEN: usize;
}

/// The entry points of a curve. None is generic, so the arithmetic is compiled once, in this crate.
pub trait Sealed {
    #[doc(hidden)]
    type Shape: Tables;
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
    /// Decodes each key into the place that it names.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn decode_publics(
        engine: Engine,
        encoded: &[(usize, &[u8])],
        publics: &mut [Result<Self::PublicBytes, Error>],
    );
    #[doc(hidden)]
    fn plan(engine: Engine) -> Plan;

    #[cfg(feature = "__lists")]
    #[doc(hidden)]
    fn each_row(engine: Engine, see: &mut dyn FnMut(crate::engine::listing::Row));
    #[doc(hidden)]
    fn public_key(engine: Engine, secret: &Self::SecretBytes, public: &mut Self::PublicBytes);
    #[doc(hidden)]
    fn exchange(
        engine: Engine,
        secret: &Self::SecretBytes,
        peer: &Self::PublicBytes,
        shared: &mut Self::SharedBytes,
    ) -> Result<(), Error>;
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn public_keys(
        engine: Engine,
        secrets: &[&Self::SecretBytes],
        publics: &mut [Self::PublicBytes],
    );
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn exchanges(
        engine: Engine,
        secrets: &[&Self::SecretBytes],
        peers: &[&Self::PublicBytes],
        shared: &mut [Held<Self::SharedBytes>],
    );
    /// `table` is the peer's, if it has one.
    #[doc(hidden)]
    fn encapsulation(
        engine: Engine,
        secret: &Self::SecretBytes,
        peer: &Self::PublicBytes,
        table: Option<&[TableColumn]>,
        public: &mut Self::PublicBytes,
        shared: &mut Self::SharedBytes,
    ) -> Result<(), Error>;
    /// `table`, if given, is that of every peer.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn encapsulations(
        engine: Engine,
        secrets: &[&Self::SecretBytes],
        peers: &[&Self::PublicBytes],
        table: Option<&[TableColumn]>,
        publics: &mut [Self::PublicBytes],
        shared: &mut [Held<Self::SharedBytes>],
    );
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn prepare(engine: Engine, peer: &Self::PublicBytes) -> Option<PeerTable>;
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn prepared_exchange(
        engine: Engine,
        secret: &Self::SecretBytes,
        table: &[TableColumn],
        shared: &mut Self::SharedBytes,
    ) -> Result<(), Error>;
}

macro_rules! entry_points {
    ($curve:ident, $name:literal, $shape:ident, $secret_len:expr, $public_len:expr) => {
        impl Curve for curve::$curve {
            const NAME: &'static str = $name;
            const ID: CurveId = CurveId::$curve;
            const SECRET_LEN: usize = $secret_len;
            const PUBLIC_LEN: usize = $public_len;
            const SHARED_LEN: usize = $secret_len;
        }

        const _: () = {
            type Own = shape::$shape<curve::$curve>;
            let shared_len = Own::SHARED_PREFIX_LEN + $secret_len;
            let agree = Own::PUBLIC_LEN == $public_len && CurveId::$curve.stored_shared_len() == shared_len;
            assert!(agree, "the list has the wrong length");
        };

        impl Sealed for curve::$curve {
            type Shape = shape::$shape<Self>;
            type SecretBytes = [u8; $secret_len];
            type PublicBytes = [u8; $public_len];
            type SharedBytes = [u8; CurveId::$curve.stored_shared_len()];

            #[inline(never)]
            fn check_secret_bytes(secret: &Self::SecretBytes) -> Result<(), Error> {
                Self::Shape::check_secret(secret)
            }

            #[inline(never)]
            fn decode_public_bytes(encoded: &[u8]) -> Result<Self::PublicBytes, Error> {
                let mut public = Self::PublicBytes::ZERO;
                engine::decode_public::<Self::Shape>(encoded, &mut public).map(|()| public)
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn decode_publics(
                engine: Engine,
                encoded: &[(usize, &[u8])],
                publics: &mut [Result<Self::PublicBytes, Error>],
            ) {
                engine::decode_publics::<Self::Shape, _>(engine, encoded, publics);
            }

            #[inline(never)]
            fn plan(engine: Engine) -> Plan {
                engine::plan::<Self::Shape>(engine)
            }

            #[cfg(feature = "__lists")]
            #[inline(never)]
            fn each_row(engine: Engine, see: &mut dyn FnMut(crate::engine::listing::Row)) {
                engine::listing::each_row::<Self::Shape>(engine, see);
            }

            #[inline(never)]
            fn public_key(
                engine: Engine,
                secret: &Self::SecretBytes,
                public: &mut Self::PublicBytes,
            ) {
                engine::public_keys::<Self::Shape, false>(engine, from_ref(secret), from_mut(public));
            }

            #[inline(never)]
            fn exchange(
                engine: Engine,
                secret: &Self::SecretBytes,
                peer: &Self::PublicBytes,
                shared: &mut Self::SharedBytes,
            ) -> Result<(), Error> {
                let (secrets, peers) = (from_ref(secret), from_ref(peer));
                engine::exchanges::<Self::Shape, false, false>(engine, secrets, peers, None, from_mut(shared))
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn public_keys(
                engine: Engine,
                secrets: &[&Self::SecretBytes],
                publics: &mut [Self::PublicBytes],
            ) {
                engine::public_keys::<Self::Shape, true>(engine, secrets, publics);
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn exchanges(
                engine: Engine,
                secrets: &[&Self::SecretBytes],
                peers: &[&Self::PublicBytes],
                shared: &mut [Held<Self::SharedBytes>],
            ) {
                _ = engine::exchanges::<Self::Shape, true, false>(engine, secrets, peers, None, shared);
            }

            #[inline(never)]
            fn encapsulation(
                engine: Engine,
                secret: &Self::SecretBytes,
                peer: &Self::PublicBytes,
                table: Option<&[TableColumn]>,
                public: &mut Self::PublicBytes,
                shared: &mut Self::SharedBytes,
            ) -> Result<(), Error> {
                let (secrets, peers) = (from_ref(secret), from_ref(peer));
                let (publics, shared) = (from_mut(public), from_mut(shared));
                engine::encapsulations::<Self::Shape, false>(engine, secrets, peers, table, publics, shared)
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn encapsulations(
                engine: Engine,
                secrets: &[&Self::SecretBytes],
                peers: &[&Self::PublicBytes],
                table: Option<&[TableColumn]>,
                publics: &mut [Self::PublicBytes],
                shared: &mut [Held<Self::SharedBytes>],
            ) {
                _ = engine::encapsulations::<Self::Shape, true>(engine, secrets, peers, table, publics, shared);
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn prepare(engine: Engine, peer: &Self::PublicBytes) -> Option<PeerTable> {
                engine::prepare::<Self::Shape>(engine, peer)
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn prepared_exchange(
                engine: Engine,
                secret: &Self::SecretBytes,
                table: &[TableColumn],
                shared: &mut Self::SharedBytes,
            ) -> Result<(), Error> {
                let no_peers: &[Self::PublicBytes] = &[];
                engine::exchanges::<Self::Shape, false, true>(engine, from_ref(secret), no_peers, Some(table), from_mut(shared))
            }
        }

    };
    (@montgomery $curve:ident $name:literal $len:literal) => {
        entry_points!($curve, $name, MontgomeryShape, $len, $len);
    };
    (@weierstrass $curve:ident $name:literal $len:literal) => {
        entry_points!($curve, $name, WeierstrassShape, $len, 2 * $len + 1);
    };
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$(
        #[cfg(feature = $feature)]
        entry_points!(@$shape $curve $name $len);
    )*};
}

with_curves!(entry_points);
