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
    Public { curve: Option<CurveId>, format: Format, secret: PathBuf },
    Derive { curve: Option<CurveId>, secret: PathBuf, peer: PathBuf },
}

#[derive(Clone, Copy, Default)]
pub enum Format {
    #[default]
    Pem,
    Der,
    Jwk,
    Base64,
    Hex,
}

pub fn usage() -> String {
    format!(
        "\
Elliptic-curve Diffie-Hellman on key files.

Usage:
  ladderdh                                run an exchange, and show the code path that ran it
  ladderdh generate SECRET_FILE           write a new secret key to a new file
  ladderdh public SECRET_FILE             print its public key
  ladderdh derive SECRET_FILE PEER_FILE   print the shared secret in hex; pass it through a KDF

A file named - is standard input, or for `generate` standard output.

Options:
  -c, --curve CURVE     {}.
                        `generate` takes X25519 by default. The others take the curve that
                        the secret's file names, and need this only for base64 and hex.
  -f, --format FORMAT   What `generate` and `public` write: pem (the default), der, jwk,
                        base64 or hex. Files are read in any of these.
  -h, --help
  -V, --version",
        each_curve!(C => C::NAME).join(", ")
    )
}

pub fn parse() -> Result<Command> {
    let (mut curve, mut format, mut words) = (None, None, Vec::new());
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            Short('c') | Long("curve") => curve = Some(value(&mut parser)?.parse()?),
            Short('f') | Long("format") => format = Some(format_named(&value(&mut parser)?)?),
            Value(word) => words.push(PathBuf::from(word)),
            _ => return Err("unknown option; see --help".into()),
        }
    }

    let Some((name, files)) = words.split_first() else {
        let has_options = curve.is_some() || format.is_some();
        return if has_options {
            Err("options need a command; see --help".into())
        } else {
            Ok(Command::Show)
        };
    };
    let (has_format, format) = (format.is_some(), format.unwrap_or_default());
    let problem = match (name.to_str().unwrap_or_default(), files) {
        ("generate", [secret]) => {
            let curve = curve.unwrap_or(CurveId::X25519);
            return Ok(Command::Generate { curve, format, secret: secret.clone() });
        }
        ("public", [secret]) => {
            return Ok(Command::Public { curve, format, secret: secret.clone() });
        }
        ("derive", _) if has_format => "`derive` prints hex, and takes no --format",
        ("derive", [secret, peer]) if secret == peer && secret.as_os_str() == STANDARD_STREAM => {
            "only one key can come from standard input"
        }
        ("derive", [secret, peer]) => {
            return Ok(Command::Derive { curve, secret: secret.clone(), peer: peer.clone() });
        }
        ("generate" | "public", _) => "expected one file, the secret key's",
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
        _ => return Err("unknown format: expected pem, der, jwk, base64 or hex".into()),
    })
}
