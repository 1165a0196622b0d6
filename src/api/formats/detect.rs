//! Tells the formats apart by content.

use super::contents::{Contents, Wanted};
use super::{Bytes, FormatError, Result, asn1, ber, digits, jwk, pem, text};
use crate::curve_id::LONGEST_SECRET;

const MAX_INPUT_LEN: usize = 64 * 1024;

/// Reads whichever format `input` is in.
pub fn any(input: &[u8], wanted: Wanted) -> Result<Contents> {
    if asn1::is_der(input) {
        return der(input, wanted);
    }
    with_text(input, |text| {
        if is_pem(text) {
            return pem::read(text, wanted);
        } else if opens_object(text) {
            return jwk::read(text, wanted);
        }
        match digits::decode_hex(text) {
            Err(digits::NOT_HEX) => refuse_openssh(text)?,
            bytes => return decoded(bytes?, false, wanted),
        }
        match digits::decode_bare_base64(text) {
            Ok(bytes) => decoded(bytes, true, wanted),
            // A raw key can look like a few digits among blanks.
            Err(error) if digits::is_base64(text) && str::from_utf8(input).is_ok() => Err(error),
            Err(_) => Err(look_alike(text)),
        }
    })
}

pub fn der(input: &[u8], wanted: Wanted) -> Result<Contents> {
    match input.len() {
        0 => Err(FormatError::Empty),
        len if len > MAX_INPUT_LEN => Err(FormatError::TooLarge),
        _ if asn1::is_der(input) => asn1::read(input, None, wanted),
        _ => Err(FormatError::Malformed { format: "DER", problem: "it does not start as a key" }),
    }
}

pub fn pem(input: &[u8], wanted: Wanted) -> Result<Contents> {
    let other = FormatError::Malformed { format: "PEM", problem: "it has no BEGIN line" };
    with_text(input, |text| if is_pem(text) { pem::read(text, wanted) } else { Err(other) })
}

pub fn jwk(input: &[u8], wanted: Wanted) -> Result<Contents> {
    let other = FormatError::Malformed { format: "JWK", problem: "it is no JSON object" };
    with_text(input, |text| if opens_object(text) { jwk::read(text, wanted) } else { Err(other) })
}

pub fn hex(input: &str) -> Result<Bytes> {
    with_text(input.as_bytes(), digits::decode_hex)
}

pub fn base64(input: &str) -> Result<Bytes> {
    with_text(input.as_bytes(), digits::decode_bare_base64)
}

/// A note above a PEM block may start with a brace, and a JWK may carry PEM in a member.
fn is_pem(text: &[u8]) -> bool {
    !(opens_object(text) && text::strip_suffix(text, b"}").is_some()) && pem::is_pem(text)
}

fn opens_object(text: &[u8]) -> bool {
    text::strip_prefix(text, b"{").is_some()
}

/// What hex or base64 stood for: a whole key file, or else a bare key. No parser sees bytes that
/// may be a bare secret, since parsers branch on what they read.
fn decoded(bytes: Bytes, is_base64: bool, wanted: Wanted) -> Result<Contents> {
    if wanted.fits(bytes.len()) {
        // PKCS#8 for X25519 is as long as a P-384 secret.
        if text::settled(asn1::opens_as_a_key(&bytes) & ber::is_whole_sequence(&bytes)) {
            let file = asn1::read(&bytes, None, wanted);
            if matches!(file, Ok(_) | Err(FormatError::OtherAlgorithm { found: Some(_), .. })) {
                return file;
            }
        }
    } else if ber::is_whole_sequence(&bytes) {
        return asn1::read(&bytes, None, wanted);
    } else if bytes.len() > LONGEST_SECRET {
        let read = |text: &[u8]| {
            let is_jwk = opens_object(text) && text::contains(text, b"\"kty\"");
            let pem = is_pem(text).then(|| pem::read(text, wanted));
            Ok(pem.or_else(|| is_jwk.then(|| jwk::read(text, wanted))))
        };
        if let Ok(Some(file)) = with_text(&bytes, read) {
            return file;
        }
    }
    Ok(Contents::Bare { bytes, is_base64 })
}

/// Reads the text without what editors and configuration files put around and into it. Clean text
/// is not copied. Sound JSON keeps its escapes, which are its own.
fn with_text<T>(input: &[u8], read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    if input.len() > MAX_INPUT_LEN {
        return Err(FormatError::TooLarge);
    }
    let plain = (!text::is_plain(input)).then(|| {
        let ascii = text::to_ascii(input);
        let value = text::unquote(&ascii);
        if opens_object(value) && jwk::is_json(value) { ascii } else { text::unescape(&ascii) }
    });
    match text::unquote(plain.as_ref().map_or(input, |plain| plain)) {
        [] => Err(FormatError::Empty),
        text => read(text),
    }
}

fn refuse_openssh(text: &[u8]) -> Result<()> {
    let starts_with = |prefix: &str| text::strip_prefix(text, prefix.as_bytes()).is_some();
    let found = match () {
        _ if starts_with("ssh-ed25519 ") => "an OpenSSH Ed25519 key",
        _ if starts_with("ssh-rsa ") => "an OpenSSH RSA key",
        _ if starts_with("ecdsa-sha2-nistp") => "an OpenSSH ECDSA key",
        _ => return Ok(()),
    };
    Err(FormatError::OtherContent { found })
}

/// Names text that holds a key in a form that is not read.
fn look_alike(text: &[u8]) -> FormatError {
    let dots = text.iter().filter(|&&byte| byte == b'.').count();
    if text::strip_prefix(text, b"[").is_some() && jwk::is_json(text) {
        FormatError::OtherJson
    } else if text::contains(text, b"\"kty\"") {
        FormatError::Malformed { format: "JWK", problem: "text comes before the JSON object" }
    } else if dots == 4 && text::strip_prefix(text, b"eyJ").is_some() {
        // An encrypted JWK is a JWE: five parts, of which the first is `{"...` in base64.
        FormatError::Encrypted
    } else {
        FormatError::Unrecognized
    }
}
