//! JSON Web Keys: RFC 7517, with RFC 7518 for the NIST curves, RFC 8812 for secp256k1, and
//! RFC 8037 for X25519 and X448.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use base64ct::{Base64UrlUnpadded, Encoding};
use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use zeroize::Zeroizing;

use super::algorithm::{Algorithm, Layout};
use super::contents::{Contents, UNCOMPRESSED, Wanted, full_width};
use super::digits::decode_base64;
use super::text::{any, contains, strip_prefix, strip_suffix, unescape};
use super::{FormatError, Result, pem};
use crate::curve_id::CurveId;

/// A JSON object. Its values stay in the caller's text, so `serde_json` never copies a secret.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut members: M) -> Result<Self, M::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

pub fn is_json(text: &[u8]) -> bool {
    serde_json::from_slice::<&RawValue>(text).is_ok()
}

/// Reads a JWK, or a JWK Set with one key that can be the wanted one.
pub fn read(text: &[u8], wanted: Wanted) -> Result<Contents> {
    let key = Object::parse(text)?.only_key(wanted)?;
    if key.get("kty").is_none() && key.get("ciphertext").is_some() {
        return Err(FormatError::Encrypted);
    }
    if key.get("kty").is_none() && pem::is_pem(text) {
        return Err(FormatError::OtherContent { found: "PEM inside JSON" });
    }
    let curve = key.curve(wanted)?;
    let decode = |name| key.string(name, |digits| decode_base64(digits, "JWK"));
    let widen = |bytes| if curve.is_sec1() { full_width(curve, bytes) } else { bytes };
    let x = decode("x")?.map(widen).ok_or(malformed("the member \"x\" is missing"))?;
    let public = if curve.is_sec1() {
        let y = decode("y")?.map(widen).ok_or(malformed("the member \"y\" is missing"))?;
        [&[UNCOMPRESSED][..], &x, &y].concat()
    } else {
        x.to_vec()
    };
    // Some writers leave "d" in a public key, but empty.
    Ok(match decode("d")?.filter(|secret| !secret.is_empty()).map(widen) {
        Some(secret) => Contents::Secret { curve, secret, public_keys: vec![public] },
        None => Contents::Public { curve, public },
    })
}

impl<'a> Object<'a> {
    fn parse(text: &'a [u8]) -> Result<Self> {
        // `serde_json`'s own message can quote the text: all of it, if that is a string.
        strip_prefix(text, b"{").ok_or(FormatError::OtherJson)?;
        let mut json = serde_json::Deserializer::from_str(str::from_utf8(text).unwrap_or_default());
        let object = json.deserialize_map(Self(Vec::with_capacity(8)));
        object.and_then(|object| json.end().map(|()| object)).map_err(|error| {
            if error.is_eof() {
                FormatError::Truncated { format: "JWK" }
            } else {
                malformed("it is not one valid JSON object")
            }
        })
    }

    /// Unwraps a JWK Set. Of several keys, those for signing or on other curves do not count.
    fn only_key(self, wanted: Wanted) -> Result<Self> {
        let keys = self.get("keys").filter(|keys| strip_prefix(keys, b"[").is_some());
        let (None, Some(keys)) = (self.get("kty"), keys) else { return Ok(self) };
        let keys: Vec<&RawValue> = serde_json::from_slice(keys).or(Err(FormatError::OtherJson))?;
        let keys = keys.iter().map(|key| Self::parse(key.get().as_bytes()));
        let mut keys = keys.collect::<Result<Vec<_>, _>>()?;
        if keys.len() > 1 {
            keys.retain(|key| !key.is_for_signing());
            // Keep one to say what it is, if none will do.
            let refused = keys.extract_if(.., |key| key.curve(wanted).is_err()).last();
            keys.extend(refused.filter(|_| keys.is_empty()));
            if keys.len() != 1 {
                return Err(FormatError::SeveralKeys);
            }
        }
        keys.pop().ok_or(malformed("the set holds no key"))
    }

    /// `use` decides, then `key_ops`, then `alg`. ECDSA's algorithms are ES256 and the like.
    fn is_for_signing(&self) -> bool {
        let has = |name, word| self.get(name).is_some_and(|value| contains(&unescape(value), word));
        if has("use", br#""sig""#) || has("use", br#""enc""#) {
            has("use", br#""sig""#)
        } else if has("key_ops", b"\"") {
            (has("key_ops", b"sign") || has("key_ops", b"verify")) && !has("key_ops", b"derive")
        } else {
            has("alg", br#""ES"#)
        }
    }

    /// The wanted curve, if this key is on it.
    fn curve(&self, wanted: Wanted) -> Result<CurveId> {
        let kty = self.string("kty", |kty| match kty {
            b"EC" => Ok("EC"),
            b"OKP" => Ok("OKP"),
            b"RSA" => Err(wanted.refuse("RSA")),
            b"oct" => Err(wanted.refuse("a symmetric algorithm")),
            _ => Err(malformed(r#""kty" is neither "EC" nor "OKP""#)),
        });
        let kty = kty?.ok_or(FormatError::OtherJson)?;
        let crv =
            self.string("crv", |crv| named_curve(str::from_utf8(crv).unwrap_or(""), wanted))?;
        let curve = crv.ok_or(malformed("the member \"crv\" is missing"))?;
        if kty != key_type(registered(curve.name())?) {
            return Err(malformed("\"kty\" does not go with \"crv\""));
        }
        Ok(curve)
    }

    /// A member's JSON text. Of two with one name the last counts, as RFC 7517 allows. Some writers
    /// give `null` for a member that is absent.
    fn get(&self, name: &str) -> Option<&'a [u8]> {
        let value = self.0.iter().rfind(|member| member.0 == name)?.1.get().as_bytes();
        strip_prefix(value, b"null").is_none().then_some(value)
    }

    fn string<T>(&self, name: &str, read: impl Fn(&[u8]) -> Result<T>) -> Result<Option<T>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let inside = strip_prefix(value, b"\"").and_then(|rest| strip_suffix(rest, b"\""));
        let inside = inside.ok_or(malformed("a member of the key is not a string"))?;
        if any(inside, |byte| byte == b'\\') { read(&unescape(inside)) } else { read(inside) }
            .map(Some)
    }
}

/// Writers often put their own library's name for the curve here.
fn named_curve(name: &str, wanted: Wanted) -> Result<CurveId> {
    let ours = Algorithm::by_name(name).and_then(Algorithm::curve);
    let ours = ours.or_else(|| name.replace('\n', " ").parse().ok());
    if let Some(curve) = ours.filter(|&curve| wanted.allows(curve)) {
        return registered(curve.name()).map(|_| curve);
    }
    wanted.accept(Algorithm::by_name(ours.map_or(name, |curve| curve.name())))
}

pub fn write(curve: &'static str, public: &[u8], secret: Option<&[u8]>) -> Result<String> {
    let curve = registered(curve)?;
    let (x, y) = if curve.layout == Layout::Sec1 {
        let (x, y) = public[1..].split_at(public.len() / 2);
        (x, Some(y))
    } else {
        (public, None)
    };
    // Room for the longest key, P-521's 317 bytes: growing would leave a copy unwiped.
    let mut json = String::with_capacity(320);
    json.extend([r#"{"kty":""#, key_type(curve), r#"","crv":""#, curve.name]);
    for (name, value) in [("x", Some(x)), ("y", y), ("d", secret)] {
        if let Some(value) = value {
            let digits = Zeroizing::new(Base64UrlUnpadded::encode_string(value));
            json.extend([r#"",""#, name, r#"":""#, &digits]);
        }
    }
    json.push_str(r#""}"#);
    Ok(json)
}

fn registered(name: &'static str) -> Result<&'static Algorithm> {
    let curve = Algorithm::by_name(name).filter(|curve| curve.in_jwk);
    curve.ok_or(FormatError::NoIdentifier { curve: name, format: "JWK" })
}

fn key_type(curve: &Algorithm) -> &'static str {
    if curve.layout == Layout::Sec1 { "EC" } else { "OKP" }
}

fn malformed(problem: &'static str) -> FormatError {
    FormatError::Malformed { format: "JWK", problem }
}
