//! What only a concrete curve's keys have, since it takes an array's length or the curve's shape.

use zeroize::Zeroize;

use super::bytes::Bytes;
use super::curve::Sealed;
use super::held::Held;
use super::keys::{PublicKey, SecretKey, SharedSecret};
use super::nist::NistCurve;
use crate::arch::{Depth, with_wipe};
use crate::curve;
use crate::engine::Engine;
use crate::error::{Error, PointError};
use crate::shape::WeierstrassShape;

macro_rules! concrete {
    (@arrays $curve:ident, $secret_len:expr, $public_len:expr) => {
        impl SecretKey<curve::$curve> {
            /// [`as_bytes`](Self::as_bytes) as an array.
            pub fn as_array(&self) -> &[u8; $secret_len] {
                &self.0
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
                Bytes::at_start_of(self.as_bytes())
            }
        }
    };
    (@montgomery $curve:ident $name:literal $function:ident $len:literal) => {
        concrete!(@arrays $curve, $len, $len);

        impl From<[u8; $len]> for SecretKey<curve::$curve> {
            /// It wipes its own copy of `bytes`, not the caller's.
            fn from(mut bytes: [u8; $len]) -> Self {
                with_wipe(Depth::KEY_HANDLING, || {
                    let key = Self(Held::copy_of(&bytes));
                    bytes.zeroize();
                    key
                })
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
            with_wipe(Depth::KEY_HANDLING, || {
                let mut shared = [0; $len];
                _ = curve::$curve::exchange(Engine::default(), &k, &u, &mut shared);
                k.zeroize();
                shared
            })
        }
    };
    (@weierstrass $curve:ident $name:literal $function:ident $len:literal) => {
        concrete!(@arrays $curve, $len, 2 * $len + 1);

        impl PublicKey<curve::$curve> {
            /// Reads an uncompressed SEC 1 point, for protocols that forbid the compressed form.
            ///
            /// # Errors
            ///
            /// As [`from_bytes`](Self::from_bytes), and [`PointError::Compressed`].
            pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, Error> {
                if WeierstrassShape::<curve::$curve>::is_compressed(bytes) {
                    return Err(Error::InvalidPoint(PointError::Compressed));
                }
                Self::from_bytes(bytes).map_err(|error| error.allowing_compressed(false))
            }

            /// The compressed SEC 1 point: the parity of y, then x.
            pub fn to_compressed(&self) -> [u8; $len + 1] {
                WeierstrassShape::<curve::$curve>::compress(&self.0)
            }
        }

        concrete!(@only $function $curve $len);
    };
    (@only secp256k1 $curve:ident $len:literal) => {
        impl SharedSecret<curve::$curve> {
            /// The shared point in SEC 1's compressed form, which BIP 352 and BOLT 8 hash.
            /// [`as_bytes`](Self::as_bytes) is its last 32 bytes.
            ///
            /// ```
            /// use ladderdh::{SecretKey, Secp256k1};
            ///
            /// let secret = SecretKey::<Secp256k1>::from_bytes(&[7; 32])?;
            /// let shared = secret.diffie_hellman(&secret.public_key())?;
            /// assert_eq!(&shared.as_compressed_point()[1..], shared.as_bytes());
            /// # Ok::<(), ladderdh::Error>(())
            /// ```
            pub fn as_compressed_point(&self) -> &[u8; $len + 1] {
                Bytes::at_start_of(&self.0[2 * $len + 1..])
            }

            /// The shared point in SEC 1's uncompressed form, which some ECIES schemes hash.
            ///
            /// ```
            /// use ladderdh::{SecretKey, Secp256k1};
            ///
            /// let secret = SecretKey::<Secp256k1>::from_bytes(&[7; 32])?;
            /// let shared = secret.diffie_hellman(&secret.public_key())?;
            /// assert_eq!(&shared.as_uncompressed_point()[1..33], shared.as_bytes());
            /// # Ok::<(), ladderdh::Error>(())
            /// ```
            pub fn as_uncompressed_point(&self) -> &[u8; 2 * $len + 1] {
                Bytes::at_start_of(&*self.0)
            }
        }
    };
    (@only $nist:ident $curve:ident $len:literal) => {
        impl NistCurve for curve::$curve {
            type Compressed = [u8; $len + 1];

            fn from_uncompressed(bytes: &[u8]) -> Result<PublicKey<Self>, Error> {
                PublicKey::<Self>::from_uncompressed(bytes)
            }

            fn to_compressed(key: &PublicKey<Self>) -> Self::Compressed {
                key.to_compressed()
            }
        }
    };
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$(
        #[cfg(feature = $feature)]
        concrete!(@$shape $curve $name $module $len);
    )*};
}

with_curves!(concrete);
