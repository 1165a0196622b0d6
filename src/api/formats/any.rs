//! Key files for the keys whose curve is chosen at run time.
#![cfg_attr(not(feature = "full"), allow(unused_variables, reason = "the build may have no curve"))]

// The macros name much of it.
use super::*;
use crate::api::{AnyPublicKey, AnySecretKey};
use crate::curve_id::CurveId;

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

    readers!(None, Secret, |file: &Contents| {
        on_curve!(file.curve()?, C => file.to_secret_key::<C>().map(Self::from))
    });

    /// As [`SecretKey::from_hex`](crate::SecretKey::from_hex).
    pub fn from_hex(curve: CurveId, text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(curve, &detect::hex(text)?))
    }

    /// As [`SecretKey::from_base64`](crate::SecretKey::from_base64).
    pub fn from_base64(curve: CurveId, text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(curve, &detect::base64(text)?))
    }

    secret_writers!(self => self.curve().name());
}

/// Key files and text, with the feature `formats`.
impl AnyPublicKey {
    /// Reads a public key as [`AnySecretKey::parse`] reads a secret one.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(detect::any, input.as_ref())
    }

    readers!(None, Public, |file: &Contents| {
        on_curve!(file.curve()?, C => file.to_public_key::<C>().map(Self::from))
    });

    /// As [`PublicKey::from_hex`](crate::PublicKey::from_hex).
    pub fn from_hex(curve: CurveId, text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(curve, &detect::hex(text)?))
    }

    /// As [`PublicKey::from_base64`](crate::PublicKey::from_base64).
    pub fn from_base64(curve: CurveId, text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(curve, &detect::base64(text)?))
    }

    public_writers!(self => self.curve().name());
}
