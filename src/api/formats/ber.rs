//! Rewrites BER's lengths as DER's, since RFC 5958 has a reader take both.
//!
//! `der`'s own BER mode refuses a length with leading zeros, and joins the pieces of a string in a
//! buffer that it never wipes. Only tags and lengths steer a branch here.

use der::{Encode, Length};

use super::text::{buffer, settled};
use super::{Bytes, FormatError, Result};

pub const SEQUENCE: u8 = 0x30;
const OCTET_STRING: u8 = 0x04;
const CONSTRUCTED: u8 = 0x20;
/// Alone it is the indefinite length. Otherwise the number of bytes in the length is added.
const LONG_FORM: u8 = 0x80;
const END_OF_CONTENTS: &[u8] = &[0, 0];
/// Twice that of a key with attributes.
const MAX_DEPTH: usize = 10;

const TRUNCATED: FormatError = FormatError::Truncated { format: "DER" };

/// The first value of `ber` in DER, and what follows it.
pub fn to_der(mut ber: &[u8]) -> Result<(Bytes, &[u8])> {
    // Below 64 KiB, no length is longer in DER.
    let mut der = buffer(ber.len());
    copy_value(&mut ber, &mut der, 0)?;
    Ok((der, ber))
}

/// Whether `bytes` are exactly one SEQUENCE. They may be a bare secret, so only the answer shows.
pub fn is_whole_sequence(bytes: &[u8]) -> bool {
    let &[tag, first, a, b, c, d, .., y, z] = bytes else { return false };
    let (digits, len) = (u32::from_be_bytes([a, b, c, d]), bytes.len() as u32 - 2);
    let has_long_form = |count: u8| {
        (first == LONG_FORM + count) & (digits >> (32 - 8 * count) == len - u32::from(count))
    };
    let has_length = (first < LONG_FORM) & (u32::from(first) == len)
        | (1..=4).fold(false, |found, count| found | has_long_form(count))
        | (first == LONG_FORM) & (y | z == 0);
    settled((tag == SEQUENCE) & has_length)
}

fn copy_value(ber: &mut &[u8], der: &mut Bytes, depth: usize) -> Result<()> {
    let tag = take(ber, 1)?[0];
    der.push(if is_in_pieces(tag) { OCTET_STRING } else { tag });
    let start = der.len();
    copy_contents(tag, ber, der, depth)?;
    let mut length = [0; 5];
    let length = Length::new((der.len() - start) as u32).encode_to_slice(&mut length);
    der.splice(start..start, length.expect("five bytes hold any length").iter().copied());
    Ok(())
}

/// `ber` starts at the length that follows `tag`.
fn copy_contents(tag: u8, ber: &mut &[u8], der: &mut Bytes, depth: usize) -> Result<()> {
    let is_constructed = tag & CONSTRUCTED != 0;
    let len = match take(ber, 1)?[0] {
        short @ ..LONG_FORM => short.into(),
        LONG_FORM if is_constructed => {
            while !ber.starts_with(END_OF_CONTENTS) {
                copy_member(tag, ber, der, depth + 1)?;
            }
            return take(ber, END_OF_CONTENTS.len()).map(drop);
        }
        LONG_FORM => return Err(malformed("a plain value has no length")),
        long => take(ber, (long - LONG_FORM).into())?
            .iter()
            .fold(0usize, |len, &digit| len.saturating_mul(256).saturating_add(digit.into())),
    };
    let contents = take(ber, len)?;
    let (start, mut rest) = (der.len(), contents);
    let mut has_members = is_constructed;
    while has_members && !rest.is_empty() {
        match copy_member(tag, &mut rest, der, depth + 1) {
            Ok(()) => {}
            Err(_) if is_in_pieces(tag) => return Err(malformed("a piece of a string is damaged")),
            // It may be an attribute, which nothing reads. If not, `der` will refuse it.
            Err(_) => has_members = false,
        }
    }
    if !has_members {
        der.truncate(start);
        der.extend_from_slice(contents);
    }
    Ok(())
}

/// The next member of a value that has the tag `outer`.
fn copy_member(outer: u8, ber: &mut &[u8], der: &mut Bytes, depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(malformed("its values are nested too deeply"));
    }
    if !is_in_pieces(outer) {
        return copy_value(ber, der, depth);
    }
    match take(ber, 1)?[0] {
        tag if tag & !CONSTRUCTED == OCTET_STRING => copy_contents(tag, ber, der, depth),
        _ => Err(malformed("a piece of a string is damaged")),
    }
}

fn is_in_pieces(tag: u8) -> bool {
    tag == OCTET_STRING | CONSTRUCTED
}

fn take<'a>(ber: &mut &'a [u8], len: usize) -> Result<&'a [u8]> {
    ber.split_off(..len).ok_or(TRUNCATED)
}

pub fn malformed(problem: &'static str) -> FormatError {
    FormatError::Malformed { format: "DER", problem }
}
