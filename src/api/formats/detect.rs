//! Tells the formats apart by content.

use zeroize::Zeroizing;

use super::contents::{Contents, Wanted};
use super::{Bytes, FormatError, asn1, ber, digits, jwk, pem, text};
use crate::curve_id::LONGEST_SECRET;

const MAX_INPUT_LEN: usize = 64 * 1024;

/// Reads whichever format `input` is in.
pub fn any(input: &[u8], wanted: Wanted) -> Result<Contents, FormatError> {
    if asn1::is_der(input) {
        return der(input, wanted);
    }
    let text = &to_text(input)?[..];
    if is_pem(text) {
        pem::read(text, wanted)
    } else if opens_object(text) {
        jwk::read(text, wanted)
    } else if digits::is_hex(text) {
        decoded(digits::decode_hex(text)?, false, wanted)
    } else if let Some(error) = look_alike(text) {
        Err(error)
    } else if digits::is_base64(text) {
        // A raw key can look like a few digits among blanks.
        let blame = |error| str::from_utf8(input).map_or(FormatError::Unrecognized, |_| error);
        decoded(digits::decode_bare_base64(text).map_err(blame)?, true, wanted)
    } else {
        Err(FormatError::Unrecognized)
    }
}

pub fn der(input: &[u8], wanted: Wanted) -> Result<Contents, FormatError> {
    match input.len() {
        0 => Err(FormatError::Empty),
        len if len > MAX_INPUT_LEN => Err(FormatError::TooLarge),
        _ if asn1::is_der(input) => asn1::read(input, None, wanted),
        _ => Err(FormatError::Malformed { format: "DER", problem: "it does not start as a key" }),
    }
}

pub fn pem(input: &[u8], wanted: Wanted) -> Result<Contents, FormatError> {
    match &to_text(input)?[..] {
        text if is_pem(text) => pem::read(text, wanted),
        _ => Err(FormatError::Malformed { format: "PEM", problem: "it has no BEGIN line" }),
    }
}

pub fn jwk(input: &[u8], wanted: Wanted) -> Result<Contents, FormatError> {
    match &to_text(input)?[..] {
        text if opens_object(text) => jwk::read(text, wanted),
        _ => Err(FormatError::Malformed { format: "JWK", problem: "it is no JSON object" }),
    }
}

pub fn hex(input: &str) -> Result<Bytes, FormatError> {
    digits::decode_hex(&to_text(input.as_bytes())?)
}

pub fn base64(input: &str) -> Result<Bytes, FormatError> {
    digits::decode_bare_base64(&to_text(input.as_bytes())?)
}

/// A note above a PEM block may start with a brace, and a JWK may carry PEM in a member.
fn is_pem(text: &[u8]) -> bool {
    pem::is_pem(text) && !(opens_object(text) && text::strip_suffix(text, b"}").is_some())
}

fn opens_object(text: &[u8]) -> bool {
    text::strip_prefix(text, b"{").is_some()
}

/// What hex or base64 stood for: a whole key file, or else a bare key. No parser sees bytes that
/// may be a bare secret, since parsers branch on what they read.
fn decoded(bytes: Bytes, is_base64: bool, wanted: Wanted) -> Result<Contents, FormatError> {
    if wanted.fits(bytes.len()) {
        // PKCS#8 for X25519 is as long as a P-384 secret.
        if asn1::names_an_algorithm(&bytes) && ber::is_whole_sequence(&bytes) {
            let file = asn1::read(&bytes, None, wanted);
            if matches!(file, Ok(_) | Err(FormatError::OtherAlgorithm { found: Some(_), .. })) {
                return file;
            }
        }
    } else if ber::is_whole_sequence(&bytes) {
        return asn1::read(&bytes, None, wanted);
    } else if bytes.len() > LONGEST_SECRET {
        let text = &plain_text(&bytes)[..];
        if is_pem(text) && !text.is_empty() {
            return pem::read(text, wanted);
        } else if opens_object(text) && text::contains(text, b"\"kty\"") {
            return jwk::read(text, wanted);
        }
    }
    Ok(Contents::Bare { bytes, is_base64 })
}

fn to_text(input: &[u8]) -> Result<Bytes, FormatError> {
    if input.len() > MAX_INPUT_LEN {
        return Err(FormatError::TooLarge);
    }
    let text = plain_text(input);
    if text.is_empty() { Err(FormatError::Empty) } else { Ok(text) }
}

/// The text without what editors and configuration files put around and into it. Sound JSON keeps
/// its escapes, which are its own.
fn plain_text(input: &[u8]) -> Bytes {
    let mut text = text::to_ascii(input);
    if !(opens_object(text::unquote(&text)) && jwk::is_json(text::unquote(&text))) {
        text = text::unescape(&text);
    }
    Zeroizing::new(text::unquote(&text).to_vec())
}

/// Names text that holds a key in a form that is not read.
fn look_alike(text: &[u8]) -> Option<FormatError> {
    let starts_with = |prefix: &str| text::strip_prefix(text, prefix.as_bytes()).is_some();
    let openssh = |found| Some(FormatError::OtherContent { found });
    if starts_with("ssh-ed25519 ") {
        openssh("an OpenSSH Ed25519 key")
    } else if starts_with("ssh-rsa ") {
        openssh("an OpenSSH RSA key")
    } else if starts_with("ecdsa-sha2-nistp") {
        openssh("an OpenSSH ECDSA key")
    } else if starts_with("[") && jwk::is_json(text) {
        Some(FormatError::OtherJson)
    } else if text::contains(text, b"\"kty\"") {
        Some(FormatError::Malformed { format: "JWK", problem: "text comes before the JSON object" })
    } else {
        // An encrypted JWK is a JWE: five parts, of which the first is `{"...` in base64.
        let dots = text.iter().filter(|&&byte| text::is_one_of(byte, b".").into()).count();
        (dots == 4 && starts_with("eyJ")).then_some(FormatError::Encrypted)
    }
}
