//! Public keys in `serde`: hex in formats for people, bytes in binary ones.
//!
//! Secret keys are left out, so that none is written to a log or a cache by a stray `derive`.

use core::fmt;
use core::marker::PhantomData;

use base16ct::HexDisplay;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Curve, PublicKey};
use crate::arch::{Depth, with_wipe};

/// An uncompressed P-521 point.
const LONGEST_PUBLIC_KEY: usize = 133;

/// Lower-case hex if the format is human-readable, else the bytes of `as_bytes`.
impl<C: Curve> Serialize for PublicKey<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{:x}", HexDisplay(self.as_bytes())))
        } else {
            serializer.serialize_bytes(self.as_bytes())
        }
    }
}

/// Checks the key as [`PublicKey::from_bytes`] does.
impl<'de, C: Curve> Deserialize<'de> for PublicKey<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The field may hold a secret key by mistake.
        with_wipe(Depth::KEY_TEXT, || {
            if deserializer.is_human_readable() {
                deserializer.deserialize_str(KeyVisitor(PhantomData))
            } else {
                deserializer.deserialize_bytes(KeyVisitor(PhantomData))
            }
        })
    }
}

struct KeyVisitor<C>(PhantomData<C>);

impl<C: Curve> de::Visitor<'_> for KeyVisitor<C> {
    type Value = PublicKey<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a public key for {} ({} bytes)", C::NAME, C::PUBLIC_LEN)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        PublicKey::from_bytes(bytes).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Self::Value, E> {
        const { assert!(C::PUBLIC_LEN <= LONGEST_PUBLIC_KEY) };
        let (mut buffer, len) = ([0; LONGEST_PUBLIC_KEY], digits.len() / 2);
        let buffer = buffer.get_mut(..len).ok_or_else(|| E::invalid_length(len, &self))?;
        // The text is not quoted: it could be a secret key in the wrong field.
        let not_hex = |_| E::invalid_value(de::Unexpected::Other("text that is not hex"), &self);
        let bytes = base16ct::mixed::decode(digits, buffer).map_err(not_hex)?;
        self.visit_bytes(bytes)
    }
}
