//! The command line.

use std::path::PathBuf;

use ladderdh::{Curve, CurveId};
use lexopt::prelude::*;

use crate::Result;

/// In place of a file.
pub const STANDARD_STREAM: &str = "-";

pub enum Command {
    Help,
    Version,
    Show,
    Generate { curve: CurveId, format: Format, secret: PathBuf },
    Public { source: Source, format: Format, secret: PathBuf },
    Derive { source: Source, format: Format, secret: PathBuf, peer: PathBuf },
}

/// What the options say of the files that are read.
#[derive(Clone, Copy)]
pub enum Source {
    /// The secret's file names the curve.
    Named,
    OnCurve(CurveId),
    Raw(CurveId),
}

#[derive(Clone, Copy)]
pub enum Format {
    Pem,
    Der,
    Jwk,
    Base64,
    Hex,
    Raw,
}

pub fn usage() -> String {
    format!(
        "\
Elliptic-curve Diffie-Hellman on key files.

Usage:
  ladderdh                                run an exchange, and show the code path that ran it
  ladderdh generate [SECRET_FILE]         write a new secret key; it overwrites no file
  ladderdh public [SECRET_FILE]           print its public key
  ladderdh derive SECRET_FILE PEER_FILE   print the shared secret; pass it through a KDF

A file that is left out, or named -, is standard input, or for `generate` standard output.

Options:
  -c, --curve CURVE     {}.
                        `generate` takes X25519 by default. The others take the curve that
                        the secret's file names, and need this only for base64, hex and raw.
  -f, --format FORMAT   What is written. Keys: pem (the default), der, jwk, base64, hex or raw.
                        `derive`: hex (the default), base64 or raw.
      --from raw        Read a key's raw bytes, with --curve. The other formats need no option.
  -h, --help
  -V, --version",
        each_curve!(C => C::NAME).join(", ")
    )
}

pub fn parse() -> Result<Command> {
    let (mut curve, mut format, mut is_raw, mut words) = (None, None, false, Vec::new());
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            Short('c') | Long("curve") => curve = Some(value(&mut parser)?.parse()?),
            Short('f') | Long("format") => format = Some(format_named(&value(&mut parser)?)?),
            Long("from") => {
                is_raw = value(&mut parser)?.eq_ignore_ascii_case("raw");
                if !is_raw {
                    return Err("--from takes only raw: other formats need no option".into());
                }
            }
            Value(word) => words.push(PathBuf::from(word)),
            _ => return Err("unknown option; see --help".into()),
        }
    }

    let Some((name, files)) = words.split_first() else {
        let has_options = curve.is_some() || format.is_some() || is_raw;
        return if has_options {
            Err("options need a command; see --help".into())
        } else {
            Ok(Command::Show)
        };
    };
    let source = match (curve, is_raw) {
        (Some(curve), true) => Source::Raw(curve),
        (Some(curve), false) => Source::OnCurve(curve),
        (None, _) => Source::Named,
    };
    let secret = files.first().cloned().unwrap_or(STANDARD_STREAM.into());
    let problem = match (name.to_str().unwrap_or_default(), files) {
        ("generate", _) if is_raw => "`generate` reads no key, and takes no --from",
        ("public" | "derive", _) if is_raw && curve.is_none() => "--from raw needs --curve",
        ("generate", [] | [_]) => {
            let (curve, format) = (curve.unwrap_or(CurveId::X25519), format.unwrap_or(Format::Pem));
            return Ok(Command::Generate { curve, format, secret });
        }
        ("public", [] | [_]) => {
            return Ok(Command::Public { source, format: format.unwrap_or(Format::Pem), secret });
        }
        ("derive", _) if matches!(format, Some(Format::Pem | Format::Der | Format::Jwk)) => {
            "a shared secret is no key file: `derive` takes --format hex, base64 or raw"
        }
        ("derive", [secret, peer]) if secret == peer && secret.as_os_str() == STANDARD_STREAM => {
            "only one key can come from standard input"
        }
        ("derive", [_, peer]) => {
            let format = format.unwrap_or(Format::Hex);
            return Ok(Command::Derive { source, format, secret, peer: peer.clone() });
        }
        ("generate" | "public", _) => "expected one file at most, the secret key's",
        ("derive", _) => "expected two files: your secret key's, and the peer's public key's",
        _ => "unknown command: expected generate, public or derive",
    };
    Err(format!("{problem}; see --help").into())
}

fn value(parser: &mut lexopt::Parser) -> Result<String> {
    Ok(parser.value()?.to_string_lossy().into_owned())
}

fn format_named(name: &str) -> Result<Format> {
    Ok(match name.to_ascii_lowercase().as_str() {
        "pem" => Format::Pem,
        "der" => Format::Der,
        "jwk" => Format::Jwk,
        "base64" => Format::Base64,
        "hex" => Format::Hex,
        "raw" => Format::Raw,
        _ => return Err("unknown format: expected pem, der, jwk, base64, hex or raw".into()),
    })
}
