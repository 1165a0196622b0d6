//! Key files for the keys whose curve is chosen at run time.
#![cfg_attr(not(feature = "full"), allow(unused_variables, reason = "the build may have no curve"))]

use alloc::string::String;
use alloc::vec::Vec;

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use super::contents::Wanted;
use super::{Reader, asn1, detect, jwk, pem, strict_readers};
use crate::api::{AnyPublicKey, AnySecretKey};
use crate::arch::{Depth, with_wipe};
use crate::curve_id::CurveId;
use crate::error::{Error, KeyKind};

/// Key files and text, with the feature `formats`.
impl AnySecretKey {
    /// As [`SecretKey::parse`](crate::SecretKey::parse), with the curve that the file names.
    ///
    /// # Errors
    ///
    /// Also [`Error::CurveUnavailable`], and [`FormatError::Bare`](crate::FormatError::Bare) for
    /// bare hex or base64, which names no curve.
    ///
    /// # Examples
    ///
    /// ```
    /// use ladderdh::{AnySecretKey, CurveId};
    ///
    /// let key = AnySecretKey::generate(CurveId::P384)?;
    /// assert_eq!(AnySecretKey::parse(key.to_pem()?)?.curve(), CurveId::P384);
    /// assert!(AnySecretKey::parse(key.to_hex()).is_err());
    /// # Ok::<(), ladderdh::Error>(())
    /// ```
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(detect::any, input.as_ref())
    }

    strict_readers!();

    fn read_with(reader: Reader, input: &[u8]) -> Result<Self, Error> {
        with_wipe(Depth::KEY_FILE, || {
            let contents = reader(input, Wanted { curve: None, kind: KeyKind::Secret })?;
            on_curve!(contents.curve()?, C => contents.to_secret_key::<C>().map(Self::from))
        })
    }

    /// As [`SecretKey::from_hex`](crate::SecretKey::from_hex).
    pub fn from_hex(curve: CurveId, text: &str) -> Result<Self, Error> {
        with_wipe(Depth::KEY_FILE, || Self::from_bytes(curve, &detect::hex(text)?))
    }

    /// As [`SecretKey::from_base64`](crate::SecretKey::from_base64).
    pub fn from_base64(curve: CurveId, text: &str) -> Result<Self, Error> {
        with_wipe(Depth::KEY_FILE, || Self::from_bytes(curve, &detect::base64(text)?))
    }

    /// As [`SecretKey::to_der`](crate::SecretKey::to_der).
    pub fn to_der(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        with_wipe(Depth::KEY_FILE, || {
            Ok(asn1::write_secret(
                self.curve().name(),
                self.as_bytes(),
                self.public_key().as_bytes(),
            )?)
        })
    }

    /// As [`SecretKey::to_pem`](crate::SecretKey::to_pem).
    pub fn to_pem(&self) -> Result<Zeroizing<String>, Error> {
        with_wipe(Depth::KEY_FILE, || {
            Ok(Zeroizing::new(pem::write("PRIVATE KEY", &self.to_der()?)))
        })
    }

    /// As [`SecretKey::to_jwk`](crate::SecretKey::to_jwk).
    pub fn to_jwk(&self) -> Result<Zeroizing<String>, Error> {
        with_wipe(Depth::KEY_FILE, || {
            let (curve, public) = (self.curve().name(), self.public_key());
            Ok(Zeroizing::new(jwk::write(curve, public.as_bytes(), Some(self.as_bytes()))?))
        })
    }

    /// As [`SecretKey::to_base64`](crate::SecretKey::to_base64).
    pub fn to_base64(&self) -> Zeroizing<String> {
        with_wipe(Depth::KEY_FILE, || Zeroizing::new(Base64::encode_string(self.as_bytes())))
    }

    /// As [`SecretKey::to_hex`](crate::SecretKey::to_hex).
    pub fn to_hex(&self) -> Zeroizing<String> {
        with_wipe(Depth::KEY_FILE, || {
            Zeroizing::new(base16ct::lower::encode_string(self.as_bytes()))
        })
    }
}

/// Key files and text, with the feature `formats`.
impl AnyPublicKey {
    /// Reads a public key as [`AnySecretKey::parse`] reads a secret one.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(detect::any, input.as_ref())
    }

    strict_readers!();

    fn read_with(reader: Reader, input: &[u8]) -> Result<Self, Error> {
        with_wipe(Depth::KEY_FILE, || {
            let contents = reader(input, Wanted { curve: None, kind: KeyKind::Public })?;
            on_curve!(contents.curve()?, C => contents.to_public_key::<C>().map(Self::from))
        })
    }

    /// As [`PublicKey::from_hex`](crate::PublicKey::from_hex).
    pub fn from_hex(curve: CurveId, text: &str) -> Result<Self, Error> {
        with_wipe(Depth::KEY_FILE, || Self::from_bytes(curve, &detect::hex(text)?))
    }

    /// As [`PublicKey::from_base64`](crate::PublicKey::from_base64).
    pub fn from_base64(curve: CurveId, text: &str) -> Result<Self, Error> {
        with_wipe(Depth::KEY_FILE, || Self::from_bytes(curve, &detect::base64(text)?))
    }

    /// As [`PublicKey::to_der`](crate::PublicKey::to_der).
    pub fn to_der(&self) -> Result<Vec<u8>, Error> {
        Ok(asn1::write_public(self.curve().name(), self.as_bytes())?)
    }

    /// As [`PublicKey::to_pem`](crate::PublicKey::to_pem).
    pub fn to_pem(&self) -> Result<String, Error> {
        Ok(pem::write("PUBLIC KEY", &self.to_der()?))
    }

    /// As [`PublicKey::to_jwk`](crate::PublicKey::to_jwk).
    pub fn to_jwk(&self) -> Result<String, Error> {
        Ok(jwk::write(self.curve().name(), self.as_bytes(), None)?)
    }

    /// As [`PublicKey::to_base64`](crate::PublicKey::to_base64).
    pub fn to_base64(&self) -> String {
        Base64::encode_string(self.as_bytes())
    }

    /// As [`PublicKey::to_hex`](crate::PublicKey::to_hex).
    pub fn to_hex(&self) -> String {
        base16ct::lower::encode_string(self.as_bytes())
    }
}
