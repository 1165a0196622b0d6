//! Hex and base64, in every common spelling. `base16ct` and `base64ct` check and decode the digits.

use base64ct::{Base64Unpadded, Encoding};

use super::text::{
    any, buffer, find, is_blank, is_within, settled, strip_prefix, strip_suffix, trim,
};
use super::{Bytes, FormatError, Result};
use crate::arch::opaque;

/// The bit that makes a letter lower case. Digits and punctuation have it already.
const LOWER_CASE: u8 = 0x20;

pub const NOT_HEX: FormatError =
    FormatError::Malformed { format: "hex", problem: "a character is not a hex digit" };

fn is_digit_up_to(last_letter: u8, byte: u8) -> bool {
    is_within(byte, b'0', b'9') | is_within(byte | LOWER_CASE, b'a', last_letter)
}

pub fn decode_hex(text: &[u8]) -> Result<Bytes> {
    let is_digit = |byte| is_digit_up_to(b'f', byte);
    let decorates = |b: u8| is_blank(&b) | (b == b':') | (b == b'-') | (b | LOWER_CASE == b'x');
    let is_decorated = any(text, |byte| !is_digit(byte));
    // Base64 must stop here: some of its digits pass for decoration, whose places show.
    if is_decorated && any(text, |byte| !(is_digit(byte) | decorates(byte))) {
        return Err(NOT_HEX);
    }
    let bare = is_decorated.then(|| without_decoration(text));
    let digits = bare.as_ref().map_or(text, |bare| bare);
    let mut bytes = buffer(digits.len());
    bytes.resize(digits.len() / 2, 0);
    match base16ct::mixed::decode(digits, &mut bytes) {
        Ok(_) => Ok(bytes),
        Err(_) if any(digits, decorates) => Err(NOT_HEX),
        Err(_) => {
            Err(FormatError::Malformed { format: "hex", problem: "the number of digits is odd" })
        }
    }
}

/// Drops blanks, colons, a dash after a whole byte, and the `0x` before a group of digits.
fn without_decoration(text: &[u8]) -> Bytes {
    let after_prefix = |text| strip_prefix(text, b"0x").or_else(|| strip_prefix(text, b"0X"));
    let (mut digits, mut follows_digit) = (buffer(text.len()), false);
    let mut text = after_prefix(text).unwrap_or(text);
    while let [byte, rest @ ..] = text {
        let follows_byte = follows_digit && digits.len() % 2 == 0;
        follows_digit = !settled(is_blank(byte) | (*byte == b':') | follows_byte & (*byte == b'-'));
        digits.extend(follows_digit.then_some(byte));
        text = if follows_digit { rest } else { after_prefix(rest).unwrap_or(rest) };
    }
    digits
}

pub fn is_base64(text: &[u8]) -> bool {
    let is_mark = |b: u8| (b == b'+') | (b == b'/') | (b == b'-') | (b == b'_') | (b == b'=');
    !any(text, |byte| !(is_digit_up_to(b'z', byte) | is_mark(byte) | is_blank(&byte)))
}

/// Decodes base64 with no PEM or JSON around it. It may be broken into lines but not into words,
/// and must keep to one alphabet, or any sentence or path of the right length would be a key.
pub fn decode_bare_base64(text: &[u8]) -> Result<Bytes> {
    let malformed = |problem| Err(FormatError::Malformed { format: "base64", problem });
    let has_space = |text: &[u8]| any(text, |byte| byte == b' ');
    let lines = text.split(|&byte| byte < b' ');
    if has_space(text) && lines.map(trim).any(has_space) {
        return malformed("a line has a blank in it");
    }
    // Which of the two a key has depends on its digits, so only both together may show.
    let has = |first, second| any(text, |byte| (byte == first) | (byte == second));
    if settled(has(b'+', b'/') & has(b'-', b'_')) {
        return malformed("it mixes the standard and the URL-safe alphabet");
    }
    decode_base64(text, "base64")
}

/// Decodes either alphabet, padded or not. An error blames `format`.
pub fn decode_base64(text: &[u8], format: &'static str) -> Result<Bytes> {
    // With a 1 that the compiler can see, it finds the comparison in this, and branches on it.
    let one = opaque(1) as u16;
    let swap =
        |b: u8, from: u8, to: u8| (u16::from(b ^ from).wrapping_sub(one) >> 8) as u8 & (from ^ to);
    let to_standard = |&byte: &u8| byte ^ swap(byte, b'-', b'+') ^ swap(byte, b'_', b'/');
    // One buffer has room for the bytes, and then the digits.
    let (mut bytes, mut rest) = (buffer(2 * text.len()), text);
    bytes.resize(text.len(), 0);
    while let Some(blank) = find(rest, |byte| is_blank(&byte)) {
        bytes.extend(rest[..blank].iter().map(to_standard));
        rest = &rest[blank + 1..];
    }
    bytes.extend(rest.iter().map(to_standard));
    let (room, digits) = bytes.split_at_mut(text.len());
    let unpadded = strip_suffix(digits, b"==").or_else(|| strip_suffix(digits, b"="));
    let problem = match Base64Unpadded::decode(unpadded.unwrap_or(digits), room).map(<[u8]>::len) {
        Ok(len) => {
            bytes.truncate(len);
            return Ok(bytes);
        }
        Err(_) if is_base64(text) => "the digits do not end on a whole byte, or follow the padding",
        Err(_) => "a character is not a base64 digit",
    };
    Err(FormatError::Malformed { format, problem })
}
