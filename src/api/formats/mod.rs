//! Keys as files and text. `docs/key-files.md` lists what is read and what is refused.
//!
//! A secret passes only through buffers that are wiped and through constant-time codecs. The
//! readers branch on a file's layout, but not on the digits of its key: see [`text`].
//! Those of public keys wipe behind them too, since they can be handed a secret by mistake.

mod algorithm;
mod any;
mod asn1;
mod ber;
mod contents;
mod detect;
mod digits;
mod jwk;
mod pem;
mod text;

use alloc::string::String;
use alloc::vec::Vec;

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use self::contents::{Contents, Wanted};
use super::outcome::try_with_wipe;
use super::{Curve, PublicKey, SecretKey};
use crate::arch::{Depth, with_wipe};
use crate::error::{Error, FormatError, KeyKind};

/// Bytes that may be secret.
type Bytes = Zeroizing<Vec<u8>>;

type Result<T, E = FormatError> = core::result::Result<T, E>;

/// One of `detect`'s readers.
type Reader = fn(&[u8], Wanted) -> Result<Contents>;

/// `read_with`, and the readers of one format. `$to_key` makes the key of a file's `Contents`.
macro_rules! readers {
    ($curve:expr, $kind:ident, $to_key:expr) => {
        fn read_with(reader: Reader, input: &[u8]) -> Result<Self, Error> {
            let wanted = Wanted { curve: $curve, kind: KeyKind::$kind };
            try_with_wipe(Depth::KEY_TEXT, || $to_key(&reader(input, wanted)?))
        }

        /// Reads only PEM, so the curve and the half of the pair are always checked.
        pub fn from_pem(text: &str) -> Result<Self, Error> {
            Self::read_with(detect::pem, text.as_bytes())
        }

        /// Reads only DER, so the curve and the half of the pair are always checked.
        pub fn from_der(der: &[u8]) -> Result<Self, Error> {
            Self::read_with(detect::der, der)
        }

        /// Reads only a JSON Web Key, so the curve and the half of the pair are always checked.
        pub fn from_jwk(text: &str) -> Result<Self, Error> {
            Self::read_with(detect::jwk, text.as_bytes())
        }
    };
}

/// `$curve` is the name of `$self`'s curve.
macro_rules! secret_writers {
    ($self:ident => $curve:expr) => {
        /// Writes unencrypted PKCS#8. Fails for X41417, which has no identifier.
        pub fn to_der(&$self) -> Result<Zeroizing<Vec<u8>>, Error> {
            try_with_wipe(Depth::KEY_FILE, || {
                let public = $self.public_key();
                Ok(asn1::write_secret($curve, $self.as_bytes(), public.as_bytes())?)
            })
        }

        /// Writes [`to_der`](Self::to_der) as a `PRIVATE KEY` block.
        pub fn to_pem(&$self) -> Result<Zeroizing<String>, Error> {
            try_with_wipe(Depth::KEY_FILE, || Ok(pem::write("PRIVATE KEY", &$self.to_der()?).into()))
        }

        /// Writes a JSON Web Key. Only X25519, X448, P-256, P-384, P-521 and secp256k1
        /// have a name there.
        pub fn to_jwk(&$self) -> Result<Zeroizing<String>, Error> {
            try_with_wipe(Depth::KEY_FILE, || {
                let public = $self.public_key();
                Ok(Zeroizing::new(jwk::write($curve, public.as_bytes(), Some($self.as_bytes()))?))
            })
        }

        /// Writes the key's bytes in standard, padded base64, as `wg genkey` does.
        pub fn to_base64(&$self) -> Zeroizing<String> {
            with_wipe(Depth::KEY_FILE, || Zeroizing::new(Base64::encode_string($self.as_bytes())))
        }

        /// Writes the key's bytes in lower-case hex.
        pub fn to_hex(&$self) -> Zeroizing<String> {
            with_wipe(Depth::KEY_FILE, || base16ct::lower::encode_string($self.as_bytes()).into())
        }
    };
}

/// `$curve` is the name of `$self`'s curve.
macro_rules! public_writers {
    ($self:ident => $curve:expr) => {
        /// Writes a SubjectPublicKeyInfo. Fails for X41417, which has no identifier.
        pub fn to_der(&$self) -> Result<Vec<u8>, Error> {
            Ok(asn1::write_public($curve, $self.as_bytes())?)
        }

        /// Writes [`to_der`](Self::to_der) as a `PUBLIC KEY` block.
        pub fn to_pem(&$self) -> Result<String, Error> {
            Ok(pem::write("PUBLIC KEY", &$self.to_der()?))
        }

        /// Writes a JSON Web Key. Only X25519, X448, P-256, P-384, P-521 and secp256k1
        /// have a name there.
        pub fn to_jwk(&$self) -> Result<String, Error> {
            Ok(jwk::write($curve, $self.as_bytes(), None)?)
        }

        /// Writes the key's bytes in standard, padded base64, as `wg pubkey` does.
        pub fn to_base64(&$self) -> String {
            Base64::encode_string($self.as_bytes())
        }

        /// Writes the key's bytes in lower-case hex.
        pub fn to_hex(&$self) -> String {
            base16ct::lower::encode_string($self.as_bytes())
        }
    };
}

use {public_writers, readers, secret_writers};

/// Key files and text, with the feature `formats`.
impl<C: Curve> SecretKey<C> {
    /// Reads PEM, DER, JWK, hex or base64, told apart by content. Raw bytes go to
    /// [`from_bytes`](Self::from_bytes).
    ///
    /// PEM and DER may hold PKCS#8 or SEC 1. Line ends, indentation, a byte-order mark, UTF-16
    /// and the escapes of JSON or an env file make no difference. Text made only of hex digits is
    /// hex, never base64. Hex or base64 of a whole key file is read as that file.
    ///
    /// Other hex or base64 of the right length is taken for the key, though it may be an Ed25519
    /// key, the other half of the pair, or base58. Where the format is known,
    /// [`from_pem`](Self::from_pem), [`from_der`](Self::from_der) and
    /// [`from_jwk`](Self::from_jwk) rule that out.
    ///
    /// # Errors
    ///
    /// [`Error::Format`] says what was found instead of a secret key for `C`, or that a stored
    /// public key does not match. Bare hex and base64 carry no type, so they get only the checks
    /// of `from_bytes`.
    ///
    /// # Examples
    ///
    /// ```
    /// use ladderdh::{P256, SecretKey, X25519};
    ///
    /// let pem = SecretKey::<X25519>::generate()?.to_pem()?;
    /// let secret = SecretKey::<X25519>::parse(&pem)?;
    /// assert_eq!(secret.to_pem()?, pem);
    ///
    /// let error = SecretKey::<P256>::parse(&pem).unwrap_err();
    /// assert_eq!(error.to_string(), "found a key for X25519, not for P-256");
    /// # Ok::<(), ladderdh::Error>(())
    /// ```
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(detect::any, input.as_ref())
    }

    readers!(Some(C::ID), Secret, Contents::to_secret_key);

    /// Reads the key's bytes in hex of either case. Blanks, colons, dashes and `0x` are skipped.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(&detect::hex(text)?))
    }

    /// Reads the key's bytes in standard or URL-safe base64, padded or not.
    pub fn from_base64(text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(&detect::base64(text)?))
    }

    secret_writers!(self => C::NAME);
}

/// Key files and text, with the feature `formats`.
impl<C: Curve> PublicKey<C> {
    /// Reads PEM or DER (SubjectPublicKeyInfo), JWK, hex or base64, as [`SecretKey::parse`] does.
    ///
    /// # Errors
    ///
    /// [`Error::Format`] says what was found instead of a public key for `C`. That includes a
    /// secret key, except in bare hex or base64, which carry no type.
    ///
    /// # Examples
    ///
    /// ```
    /// use ladderdh::{PublicKey, X25519};
    ///
    /// // As `wg pubkey` prints it.
    /// let peer = PublicKey::<X25519>::parse("3p7bfXt9wbTTW2HC7OQ1Nz+DQ8hbeGdNrfx+FG+IK08=\n")?;
    /// assert_eq!(
    ///     peer.to_jwk()?,
    ///     r#"{"kty":"OKP","crv":"X25519","x":"3p7bfXt9wbTTW2HC7OQ1Nz-DQ8hbeGdNrfx-FG-IK08"}"#
    /// );
    /// # Ok::<(), ladderdh::Error>(())
    /// ```
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(detect::any, input.as_ref())
    }

    readers!(Some(C::ID), Public, Contents::to_public_key);

    /// Reads the key's bytes in hex of either case. Blanks, colons, dashes and `0x` are skipped.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(&detect::hex(text)?))
    }

    /// Reads the key's bytes in standard or URL-safe base64, padded or not.
    pub fn from_base64(text: &str) -> Result<Self, Error> {
        try_with_wipe(Depth::KEY_TEXT, || Self::from_bytes(&detect::base64(text)?))
    }

    public_writers!(self => C::NAME);
}
