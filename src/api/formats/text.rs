//! Text as editors and shells save it, and ways to search it that are safe near a secret.
//!
//! The layout of a file is public; which hex or base64 digit stands at a place is not. So each
//! branch here tests something that comes out the same for every digit. A test of several parts is
//! [`settled`] first, since the compiler would turn it into ranges and tables.

use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::Bytes;
use crate::arch::{Depth, opaque, with_wipe};

/// An empty buffer. It must never grow past `capacity`, which would leave a copy unwiped.
pub fn buffer(capacity: usize) -> Bytes {
    Zeroizing::new(Vec::with_capacity(capacity))
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, to ASCII.
///
/// Without its NULs, unmarked UTF-16 is the same text. What is not UTF-8 becomes a space, which is
/// right for Latin-1's no-break space and harmless in a note.
pub fn to_ascii(input: &[u8]) -> Bytes {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length(input.len()).expect("the input's size is limited");
    let mut utf8 = Zeroizing::new(vec![0; room]);
    let (_, _, len, _) =
        with_wipe(Depth::TEXT_DECODER, || decoder.decode_to_utf8(input, &mut utf8, true));
    let characters = utf8[..len].utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    let mut text = buffer(len);
    text.extend(characters.filter(|&character| character != '\0').map(|c| narrow(c.into())));
    text
}

/// Whether neither [`to_ascii`] nor [`unescape`] would change anything.
pub fn is_plain(input: &[u8]) -> bool {
    let is_visible = |byte| is_within(byte, b' ', b'~') & (byte != b'\\');
    !any(input, |byte| !(is_visible(byte) | (byte == b'\n') | (byte == b'\r')))
}

/// Keeps visible ASCII and line ends. Invisible characters become spaces, and the rest a mark that
/// no key contains.
fn narrow(code_point: u32) -> u8 {
    if (0x20..0x7f).contains(&code_point) { code_point as u8 } else { stand_in(code_point) }
}

/// Out of line, so that its comparisons cannot be merged with the test for ASCII.
#[inline(never)]
fn stand_in(code_point: u32) -> u8 {
    match char::from_u32(code_point) {
        Some('\n' | '\r') => code_point as u8,
        Some('\u{feff}' | '\u{200b}' | char::REPLACEMENT_CHARACTER) => b' ',
        Some(character) if character.is_whitespace() || character.is_control() => b' ',
        _ => b'?',
    }
}

/// Has all of `test` worked out before anything can branch on it.
pub fn settled(test: bool) -> bool {
    opaque(test.into()) != 0
}

/// Never stops early, and so runs on vectors. `test` must not branch.
pub fn any(text: &[u8], test: impl Fn(u8) -> bool) -> bool {
    let passes = |bytes: &[u8]| bytes.iter().fold(0, |found, &byte| found | u8::from(test(byte)));
    // A last block that overlaps the others is faster than a tail of single bytes.
    let (most, last) = (&text[..text.len() & !31], &text[text.len().saturating_sub(32)..]);
    settled(passes(most) | passes(last) != 0)
}

/// The first byte that passes `test`, which no digit may pass.
pub fn find(text: &[u8], test: impl Fn(u8) -> bool) -> Option<usize> {
    let is_clear = |it: &&[u8; 16]| !settled(it.iter().fold(false, |found, &b| found | test(b)));
    let clear = 16 * text.as_chunks::<16>().0.iter().take_while(is_clear).count();
    Some(clear + text[clear..].iter().position(|&byte| test(byte))?)
}

pub fn is_within(byte: u8, first: u8, last: u8) -> bool {
    byte.wrapping_sub(first) <= last - first
}

/// For what [`to_ascii`] leaves: a space or a line end.
pub fn is_blank(byte: &u8) -> bool {
    *byte <= b' '
}

pub fn trim(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|byte| !is_blank(byte)).unwrap_or(text.len());
    let end = text.iter().rposition(|byte| !is_blank(byte)).map_or(start, |last| last + 1);
    &text[start..end]
}

#[inline]
fn are_equal(ours: &[u8], theirs: &[u8]) -> bool {
    opaque(ours.iter().zip(theirs).fold(0, |bits, (a, b)| bits | (a ^ b)).into()) == 0
}

#[inline]
pub fn strip_prefix<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    are_equal(start, prefix).then_some(rest)
}

#[inline]
pub fn strip_suffix<'a>(text: &'a [u8], suffix: &[u8]) -> Option<&'a [u8]> {
    let (rest, end) = text.split_at(text.len().checked_sub(suffix.len())?);
    are_equal(end, suffix).then_some(rest)
}

/// The text before and after the first `marker`. If that has a byte that is no digit, only the
/// places of that byte are tried.
#[inline]
pub fn split_once<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let anchor = marker.iter().position(|byte| matches!(byte, b' ' | b':' | b'"' | b'\\'));
    let mut at = 0;
    loop {
        if let Some(anchor) = anchor {
            at += find(text.get(at + anchor..)?, |byte| byte == marker[anchor])?;
        }
        if let Some(after) = strip_prefix(text.get(at..)?, marker) {
            return Some((&text[..at], after));
        }
        at += 1;
    }
}

#[inline]
pub fn contains(text: &[u8], marker: &[u8]) -> bool {
    split_once(text, marker).is_some()
}

/// Takes off the blanks and the pairs of quotes around a value.
pub fn unquote(mut text: &[u8]) -> &[u8] {
    loop {
        text = trim(text);
        let inside = |quote| strip_suffix(strip_prefix(text, quote)?, quote);
        let Some(inside) = inside(b"\"").or_else(|| inside(b"'")) else { return text };
        text = inside;
    }
}

/// Undoes the escapes of JSON, env files and shells. Each layer of those doubles the backslashes,
/// so a run of them counts as one. `serde_json` would work in a buffer that it never wipes.
pub fn unescape(mut text: &[u8]) -> Bytes {
    let mut plain = buffer(text.len());
    while let Some((before, mut escape)) = split_once(text, b"\\") {
        while let Some(rest) = strip_prefix(escape, b"\\") {
            escape = rest;
        }
        let mut code = [0; 2];
        let (byte, rest) = match escape {
            [b'n' | b'r', rest @ ..] => (b'\n', rest),
            [b't', rest @ ..] => (b' ', rest),
            [b'u', a, b, c, d, rest @ ..]
                if base16ct::mixed::decode([*a, *b, *c, *d], &mut code).is_ok() =>
            {
                (narrow(u16::from_be_bytes(code).into()), rest)
            }
            // No escape: part of a path, perhaps.
            [letter, ..] if letter.is_ascii_alphanumeric() => (b'\\', escape),
            [itself, rest @ ..] => (*itself, rest),
            [] => (b'\n', escape),
        };
        plain.extend_from_slice(before);
        plain.push(byte);
        text = rest;
    }
    plain.extend_from_slice(text);
    plain
}
