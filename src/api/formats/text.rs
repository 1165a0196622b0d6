//! Text as editors and shells save it, and ways to search it that are safe near a secret.
//!
//! The layout of a file is public; which hex or base64 digit stands at a place is not. So each
//! branch here tests something that comes out the same for every digit, and the test itself is
//! made with `subtle`, since the compiler turns a `match` on a byte into ranges and tables.

use alloc::vec::Vec;

use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

use super::Bytes;

/// An empty buffer. It must never grow past `capacity`, which would leave a copy unwiped.
pub fn buffer(capacity: usize) -> Bytes {
    Zeroizing::new(Vec::with_capacity(capacity))
}

/// Decodes UTF-8 or UTF-16 to ASCII, with blanks trimmed from both ends.
pub fn to_ascii(input: &[u8]) -> Bytes {
    let mut text = buffer(input.len());
    let units = input.as_chunks::<2>().0.iter().copied();
    match utf16_byte_order(input) {
        Some(unit) => text.extend(units.map(|pair| narrow(unit(pair).into()))),
        None => {
            for chunk in input.utf8_chunks() {
                text.extend(chunk.valid().chars().map(|character| narrow(character.into())));
                // Not UTF-8, so probably Latin-1 or its Windows cousin.
                text.extend(chunk.invalid().iter().map(|&byte| narrow(byte.into())));
            }
        }
    }
    Zeroizing::new(trim(&text).to_vec())
}

/// UTF-16 shows by its byte-order mark, or else by the zero half of an ASCII character.
fn utf16_byte_order(input: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let (start, _) = input.split_first_chunk::<2>()?;
    if (start.ct_eq(&[0xfe, 0xff]) | start[0].ct_eq(&0)).into() {
        Some(u16::from_be_bytes)
    } else if (start.ct_eq(&[0xff, 0xfe]) | start[1].ct_eq(&0)).into() {
        Some(u16::from_le_bytes)
    } else {
        None
    }
}

/// Keeps ASCII. Invisible characters become spaces, and the rest a mark that no key contains.
fn narrow(code_point: u32) -> u8 {
    if code_point < 0x80 { code_point as u8 } else { stand_in(code_point) }
}

/// Out of line, so that its comparisons cannot be merged with the test for ASCII.
#[inline(never)]
fn stand_in(code_point: u32) -> u8 {
    match char::from_u32(code_point) {
        Some('\u{feff}' | '\u{200b}') => b' ',
        Some(character) if character.is_whitespace() => b' ',
        _ => b'?',
    }
}

pub fn is_one_of(byte: u8, set: &[u8]) -> Choice {
    set.iter().fold(Choice::from(0), |found, member| found | byte.ct_eq(member))
}

/// White space, and the NUL that ends a C string.
pub fn is_blank(byte: u8) -> Choice {
    is_one_of(byte, b" \t\r\n\x0b\x0c\0")
}

pub fn trim(text: &[u8]) -> &[u8] {
    let is_visible = |&byte: &u8| bool::from(!is_blank(byte));
    let start = text.iter().position(is_visible).unwrap_or(text.len());
    let end = text.iter().rposition(is_visible).map_or(start, |last| last + 1);
    &text[start..end]
}

pub fn strip_prefix<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    bool::from(start.ct_eq(prefix)).then_some(rest)
}

pub fn strip_suffix<'a>(text: &'a [u8], suffix: &[u8]) -> Option<&'a [u8]> {
    let (rest, end) = text.split_at(text.len().checked_sub(suffix.len())?);
    bool::from(end.ct_eq(suffix)).then_some(rest)
}

/// The text before and after the first `marker`.
pub fn split_once<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = text.windows(marker.len()).position(|window| window.ct_eq(marker).into())?;
    Some((&text[..at], &text[at + marker.len()..]))
}

pub fn contains(text: &[u8], marker: &[u8]) -> bool {
    split_once(text, marker).is_some()
}

/// Takes off one pair of quotes, as `echo "..."` leaves them on Windows.
pub fn unquote(text: &[u8]) -> &[u8] {
    let inside = |quote| strip_suffix(strip_prefix(text, quote)?, quote);
    inside(b"\"").or_else(|| inside(b"'")).unwrap_or(text)
}

/// Undoes the JSON escapes that can stand among base64 digits. `serde_json` would do it in a
/// buffer that it never wipes.
pub fn unescape(mut text: &[u8]) -> Bytes {
    let mut plain = buffer(text.len());
    while let Some((before, escape)) = split_once(text, b"\\") {
        let mut code = [0];
        let (byte, rest) = match escape {
            [b'n' | b'r' | b't', rest @ ..] => (b' ', rest),
            [b'/', rest @ ..] => (b'/', rest),
            [b'u', b'0', b'0', high, low, rest @ ..]
                if base16ct::mixed::decode([*high, *low], &mut code).is_ok() =>
            {
                (code[0], rest)
            }
            _ => (b'\\', escape),
        };
        plain.extend_from_slice(before);
        plain.push(byte);
        text = rest;
    }
    plain.extend_from_slice(text);
    plain
}
