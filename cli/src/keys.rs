//! From a file to a key, with the command's own remedies in place of the library's.

use std::path::Path;

use ladderdh::{AnyPublicKey, AnySecretKey, Curve, CurveId, Error, FormatError};
use ladderdh::{PublicKey, SecretKey};

use crate::arguments::Source;
use crate::{Result, files};

const RAW_REMEDY: &str = "for raw bytes, give --from raw and --curve";

/// `$key::<C>::parse` on the curve `$id`. Unlike an `Any…` key's, it takes bare hex and base64 too.
macro_rules! parse_on {
    ($id:expr, $key:ident, $file:expr) => {{
        let parsed = each_curve!(C => (C::ID == $id).then(|| $key::<C>::parse($file).map(Into::into)));
        parsed.into_iter().flatten().next().unwrap_or(Err(Error::CurveUnavailable($id)))
    }};
}

pub fn read_secret(path: &Path, source: Source) -> Result<AnySecretKey> {
    let file = read(path, "the secret key")?;
    Ok(secret(&file, source).map_err(|error| blame("the secret key", error, &file, source))?)
}

/// With `--from raw`, one of the two may still be a key file.
pub fn read_pair(
    secret_path: &Path,
    peer_path: &Path,
    source: Source,
) -> Result<(AnySecretKey, AnyPublicKey)> {
    let (file, mut may_parse) = (read(secret_path, "the secret key")?, true);
    let ours = match (secret(&file, source), source) {
        (Err(error @ Error::Length { .. }), Source::Raw(curve)) => {
            may_parse = false;
            secret(&file, Source::OnCurve(curve)).or(Err(error))
        }
        (key, _) => key,
    };
    let ours = ours.map_err(|error| blame("the secret key", error, &file, source))?;

    let (file, curve) = (read(peer_path, "the peer's key")?, ours.curve());
    let parse = || parse_on!(curve, PublicKey, &file);
    let theirs = match source {
        Source::Raw(_) => AnyPublicKey::from_bytes(curve, &file).or_else(|error| match error {
            Error::Length { .. } if may_parse => parse().or(Err(error)),
            _ => Err(error),
        }),
        _ => parse(),
    };
    Ok((ours, theirs.map_err(|error| blame("the peer's key", error, &file, source))?))
}

fn read(path: &Path, whose: &str) -> Result<files::Bytes> {
    Ok(files::read(path).map_err(|error| format!("cannot read {whose}: {error}"))?)
}

fn secret(file: &[u8], source: Source) -> std::result::Result<AnySecretKey, Error> {
    match source {
        Source::Named => AnySecretKey::parse(file),
        Source::OnCurve(curve) => parse_on!(curve, SecretKey, file),
        Source::Raw(curve) => AnySecretKey::from_bytes(curve, file),
    }
}

fn blame(whose: &str, error: Error, file: &[u8], source: Source) -> String {
    use FormatError::{Bare, Empty, Malformed, Truncated, Unrecognized};

    // Raw bytes can start as any format does.
    let lengths = each_curve!(C => [C::SECRET_LEN, C::SECRET_LEN + 1, C::PUBLIC_LEN]);
    let may_be_raw = !matches!(source, Source::Raw(_))
        && lengths.as_flattened().contains(&file.len())
        && file.iter().any(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace());
    match error {
        Error::Format(Unrecognized) => {
            format!("{whose} is not PEM, DER, JWK, hex or base64: {RAW_REMEDY}")
        }
        Error::Format(Bare | Empty | Malformed { .. } | Truncated { .. })
        | Error::Length { .. }
            if may_be_raw =>
        {
            format!("{whose}: {error} ({RAW_REMEDY})")
        }
        Error::Format(Bare) => format!("{whose} does not name its curve: give --curve"),
        Error::CurveUnavailable(curve) => format!("{whose}: {}", lacks(curve)),
        _ => format!("{whose}: {error}"),
    }
}

pub fn generate(curve: CurveId) -> Result<AnySecretKey> {
    AnySecretKey::generate(curve).map_err(|error| match error {
        Error::CurveUnavailable(curve) => lacks(curve).into(),
        _ => error.into(),
    })
}

fn lacks(curve: CurveId) -> String {
    format!("this build lacks {curve}: install it with the feature `all-curves`")
}
