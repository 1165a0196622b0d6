//! Hex and base64, in every common spelling. The decoding itself is `base16ct`'s and `base64ct`'s.

use alloc::vec;

use base64ct::{Base64Unpadded, Encoding};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use super::text::{buffer, is_blank, is_one_of, strip_suffix, trim};
use super::{Bytes, FormatError};

const HEX_DIGITS: &[u8] = b"0123456789abcdefABCDEF";
/// What either base64 alphabet has beyond the hex digits.
const OTHER_BASE64_DIGITS: &[u8] = b"ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ+/-_=";

/// Each byte of `text`, and whether it is only decoration in hex: a blank, a colon, a dash after a
/// whole byte, or part of the `0x` before a group of digits.
fn mark_hex_decoration(text: &[u8]) -> impl Iterator<Item = (u8, Choice)> {
    let mut starts_group = Choice::from(1);
    let [mut ends_prefix, mut is_mid_byte, mut follows_byte] = [Choice::from(0); 3];
    text.iter().enumerate().map(move |(at, &byte)| {
        let next = text.get(at + 1).copied().unwrap_or(0);
        let starts_prefix = starts_group & byte.ct_eq(&b'0') & is_one_of(next, b"xX");
        // Anywhere else a dash is a digit of URL-safe base64.
        starts_group = is_blank(byte) | byte.ct_eq(&b':') | (follows_byte & byte.ct_eq(&b'-'));
        let is_decoration = starts_group | starts_prefix | ends_prefix;
        ends_prefix = starts_prefix;
        follows_byte = is_mid_byte & !is_decoration;
        is_mid_byte ^= !is_decoration;
        (byte, is_decoration)
    })
}

fn all(tests: impl Iterator<Item = Choice>) -> bool {
    tests.fold(Choice::from(1), |all, test| all & test).into()
}

pub fn is_hex(text: &[u8]) -> bool {
    all(mark_hex_decoration(text)
        .map(|(byte, decoration)| decoration | is_one_of(byte, HEX_DIGITS)))
}

/// Decodes base64 with no PEM or JSON around it. It may be broken into lines but not into words,
/// and must keep to one alphabet, or any sentence or path of the right length would be a key.
pub fn decode_bare_base64(text: &[u8]) -> Result<Bytes, FormatError> {
    let malformed = |problem| Err(FormatError::Malformed { format: "base64", problem });
    let lines = text.split(|&byte| is_one_of(byte, b"\r\n").into());
    if !all(lines.flat_map(trim).map(|&byte| !is_blank(byte))) {
        return malformed("a line has a blank in it");
    }
    // Which of the two a key has depends on its digits, so only both together may show.
    let has = |set| text.iter().fold(Choice::from(0), |found, &byte| found | is_one_of(byte, set));
    if (has(b"+/") & has(b"-_")).into() {
        return malformed("it mixes the standard and the URL-safe alphabet");
    }
    decode_base64(text, "base64")
}

pub fn is_base64(text: &[u8]) -> bool {
    let is_digit = |byte| is_one_of(byte, HEX_DIGITS) | is_one_of(byte, OTHER_BASE64_DIGITS);
    all(text.iter().map(|&byte| is_blank(byte) | is_digit(byte)))
}

pub fn decode_hex(text: &[u8]) -> Result<Bytes, FormatError> {
    let malformed = |problem| FormatError::Malformed { format: "hex", problem };
    if !is_hex(text) {
        return Err(malformed("a character is not a hex digit"));
    }
    let mut digits = buffer(text.len());
    for (byte, is_decoration) in mark_hex_decoration(text) {
        if !bool::from(is_decoration) {
            digits.push(byte);
        }
    }
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(&digits, &mut bytes)
        .map_err(|_| malformed("the number of digits is odd"))?;
    Ok(bytes)
}

/// Decodes either alphabet, padded or not. An error blames `format`.
pub fn decode_base64(text: &[u8], format: &'static str) -> Result<Bytes, FormatError> {
    let malformed = |problem| FormatError::Malformed { format, problem };
    if !is_base64(text) {
        return Err(malformed("a character is not a base64 digit"));
    }
    let mut digits = buffer(text.len());
    for &(mut byte) in text.iter().filter(|&&byte| !bool::from(is_blank(byte))) {
        byte.conditional_assign(&b'+', byte.ct_eq(&b'-'));
        byte.conditional_assign(&b'/', byte.ct_eq(&b'_'));
        digits.push(byte);
    }
    let unpadded =
        strip_suffix(&digits, b"==").or_else(|| strip_suffix(&digits, b"=")).unwrap_or(&digits);
    let mut bytes = Zeroizing::new(vec![0; unpadded.len() * 3 / 4]);
    Base64Unpadded::decode(unpadded, &mut bytes)
        .map_err(|_| malformed("the digits do not end on a whole byte, or follow the padding"))?;
    Ok(bytes)
}
