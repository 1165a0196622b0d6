//! Tells the formats apart by content.

use super::contents::{Contents, Wanted};
use super::{Bytes, FormatError, asn1, digits, jwk, pem, text};
use crate::error::Error;

const MAX_INPUT_LEN: usize = 64 * 1024;

/// Reads any format, and turns what it holds into a key with `to_key`.
pub fn parse<K>(
    input: &[u8],
    wanted: Wanted,
    to_key: fn(&Contents) -> Result<K, Error>,
) -> Result<K, Error> {
    let contents = read(input, wanted)?;
    match (to_key(&contents), &contents) {
        // Hex or base64 of a whole DER file, such as a PEM body without its boundary lines.
        (Err(Error::Length { .. }), Contents::Bare(der)) if asn1::is_whole_sequence(der) => {
            to_key(&asn1::read(der, None, wanted)?)
        }
        (result, _) => result,
    }
}

pub fn hex(input: &str) -> Result<Bytes, FormatError> {
    digits::decode_hex(text::unquote(&to_text(input.as_bytes())?))
}

pub fn base64(input: &str) -> Result<Bytes, FormatError> {
    digits::decode_bare_base64(text::unquote(&to_text(input.as_bytes())?))
}

fn read(input: &[u8], wanted: Wanted) -> Result<Contents, FormatError> {
    if input.len() <= MAX_INPUT_LEN && asn1::is_der(input) {
        return asn1::read(input, None, wanted);
    }
    let text = to_text(input)?;
    let text = text::unquote(&text);
    let opens_object = text::strip_prefix(text, b"{").is_some();
    let closes_object = text::strip_suffix(text, b"}").is_some();
    // A note above a PEM block may start with a brace, and a JWK may carry PEM in a member.
    if pem::is_pem(text) && !(opens_object && closes_object) {
        pem::read(text, wanted)
    } else if opens_object {
        jwk::read(text, wanted)
    } else if digits::is_hex(text) {
        digits::decode_hex(text).map(Contents::Bare)
    } else if let Some(error) = look_alike(text) {
        Err(error)
    } else if digits::is_base64(text) {
        digits::decode_bare_base64(text).map(Contents::Bare)
    } else {
        Err(FormatError::Unrecognized)
    }
}

fn to_text(input: &[u8]) -> Result<Bytes, FormatError> {
    if input.len() > MAX_INPUT_LEN {
        return Err(FormatError::TooLarge);
    }
    let text = text::to_ascii(input);
    if text::unquote(&text).is_empty() { Err(FormatError::Empty) } else { Ok(text) }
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
    } else if text::contains(text, b"\"kty\"") {
        Some(FormatError::Malformed { format: "JWK", problem: "text comes before the JSON object" })
    } else {
        // An encrypted JWK is a JWE: five parts, of which the first is `{"...` in base64.
        let dots = text.iter().filter(|&&byte| text::is_one_of(byte, b".").into()).count();
        (dots == 4 && starts_with("eyJ")).then_some(FormatError::Encrypted)
    }
}
