//! Finds the key among the blocks of a PEM file.
//!
//! `pem-rfc7468` reads a single, strictly laid out block, so it is used only for writing.

use alloc::string::String;
use alloc::vec::Vec;

use pem_rfc7468::LineEnding;

use super::contents::{Contents, Wanted};
use super::digits::decode_base64;
use super::text::{any, contains, split_once, strip_prefix, strip_suffix};
use super::{Bytes, FormatError, Result, asn1};
use crate::error::KeyKind;

const BEGIN: &[u8] = b"-----BEGIN ";
const END: &[u8] = b"-----END ";
const DASHES: &[u8] = b"-----";
const TRUNCATED: FormatError = FormatError::Truncated { format: "PEM" };

/// Whether `text` has a boundary line, sound or not, or is a file cut off inside its first one.
pub fn is_pem(text: &[u8]) -> bool {
    // All but the last have a space, which bare digits lack.
    any(text, |byte| byte == b' ')
        && (contains(text, BEGIN) || contains(text, END) || has_damaged_dashes(text))
        || strip_prefix(BEGIN, text).is_some()
}

/// Reads the one key of the wanted kind. Certificates and the other half may stand beside it.
pub fn read(text: &[u8], wanted: Wanted) -> Result<Contents> {
    read_block(text, wanted).map_err(|error| match error {
        FormatError::Truncated { .. }
        | FormatError::Malformed { .. }
        | FormatError::OtherContent { .. }
            if has_damaged_dashes(text) =>
        {
            let problem = "a BEGIN or END line does not have five plain dashes on each side";
            FormatError::Malformed { format: "PEM", problem }
        }
        _ => error,
    })
}

/// Whether the words of a key's boundary stand among the wrong dashes, as a word processor or a
/// careless selection leaves them.
fn has_damaged_dashes(text: &[u8]) -> bool {
    fn dashes<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
        bytes.take_while(|&&byte| byte == b'-').count()
    }
    fn before_one_of<'a>(text: &'a [u8], ends: &[&str]) -> Option<&'a [u8]> {
        ends.iter().find_map(|end| strip_suffix(text, end.as_bytes()))
    }
    // Two boundaries touch where the line ends are lost.
    let is_sound = |count| count == DASHES.len() || count == 2 * DASHES.len();

    let mut rest = text;
    while let Some((before, after)) = split_once(rest, b" KEY") {
        let before = before_one_of(before, &[" EC PRIVATE", " PRIVATE", " PUBLIC"]);
        if let Some(before) = before.and_then(|before| before_one_of(before, &["BEGIN", "END"])) {
            let is_cut_off = strip_prefix(DASHES, after).is_some();
            if !is_sound(dashes(before.iter().rev()))
                || !(is_sound(dashes(after.iter())) || is_cut_off)
            {
                return true;
            }
        }
        rest = after;
    }
    false
}

fn read_block(text: &[u8], wanted: Wanted) -> Result<Contents> {
    let blocks = blocks(text)?;
    let mut candidates = blocks.iter().filter(|block| block.kind() == Some(wanted.kind));
    let block = match (candidates.next(), candidates.next()) {
        (Some(_), Some(_)) => return Err(FormatError::SeveralKeys),
        (Some(block), None) => block,
        // Read the likeliest block all the same, to say what it is.
        (None, _) => blocks.iter().min_by_key(|block| block.kind().is_none()).ok_or(TRUNCATED)?,
    };
    block.check_label(wanted)?;
    let parameters = blocks.iter().find(|block| block.label == b"EC PARAMETERS");
    let parameters = parameters.map(Block::decode).transpose()?;
    asn1::read(&block.decode()?, parameters.as_ref().map(|der| der.as_slice()), wanted)
}

pub fn write(label: &str, der: &[u8]) -> String {
    pem_rfc7468::encode_string(label, LineEnding::LF, der).expect("a valid label and a short key")
}

struct Block<'a> {
    label: &'a [u8],
    body: &'a [u8],
}

/// Boundaries need not start a line: line ends get lost in environment variables and forms.
fn blocks(mut text: &[u8]) -> Result<Vec<Block<'_>>> {
    let mut blocks = Vec::new();
    while let Some((_, rest)) = split_once(text, BEGIN) {
        let (label, rest) = split_once(rest, DASHES).ok_or(TRUNCATED)?;
        let (body, rest) = split_once(rest, END).ok_or(TRUNCATED)?;
        let (end_label, rest) = split_once(rest, DASHES).ok_or(TRUNCATED)?;
        if contains(body, BEGIN) {
            return Err(TRUNCATED);
        }
        if label != end_label {
            let problem = "the BEGIN and END lines differ";
            return Err(FormatError::Malformed { format: "PEM", problem });
        }
        blocks.push(Block { label, body });
        text = rest;
    }
    Ok(blocks)
}

impl Block<'_> {
    fn kind(&self) -> Option<KeyKind> {
        if self.label.ends_with(b"PRIVATE KEY") {
            Some(KeyKind::Secret)
        } else {
            self.label.ends_with(b"PUBLIC KEY").then_some(KeyKind::Public)
        }
    }

    /// Refuses what the label rules out. Beyond that the DER decides, as labels are often wrong.
    fn check_label(&self, wanted: Wanted) -> Result<()> {
        let other = |found| Err(FormatError::OtherContent { found });
        match self.label {
            b"RSA PRIVATE KEY" | b"RSA PUBLIC KEY" => Err(wanted.refuse("RSA")),
            b"DSA PRIVATE KEY" => Err(wanted.refuse("DSA")),
            b"ENCRYPTED PRIVATE KEY" => Err(FormatError::Encrypted),
            b"OPENSSH PRIVATE KEY" => other("an OpenSSH key"),
            b"CERTIFICATE" => other("a certificate"),
            b"CERTIFICATE REQUEST" => other("a certificate request"),
            b"EC PARAMETERS" => other("only EC parameters"),
            _ if self.kind().is_none() => other("another kind of PEM block"),
            // The header of OpenSSL's traditional encryption.
            _ if contains(self.body, b"Proc-Type:") => Err(FormatError::Encrypted),
            _ => Ok(()),
        }
    }

    fn decode(&self) -> Result<Bytes> {
        decode_base64(self.body, "PEM")
    }
}
