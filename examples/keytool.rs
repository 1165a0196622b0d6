//! Makes key files and derives shared secrets from them. Run it without arguments for its usage.

#[macro_use]
extern crate ladderdh;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use ladderdh::{AnyPublicKey, AnySecretKey, Curve, CurveId, Error, PublicKey, SecretKey};
use zeroize::Zeroizing;

fn usage() -> String {
    format!(
        "\
usage: keytool generate CURVE  SECRET_FILE [FORMAT]    write a new secret key to a new file
       keytool public  [CURVE] SECRET_FILE [FORMAT]    print its public key
       keytool derive  [CURVE] SECRET_FILE PEER_FILE   print the shared secret in hex

CURVE:  {}.
        Without it, SECRET_FILE must name its curve, as base64 and hex do not.
FORMAT: pem (the default), der, jwk, base64 or hex. Files are read in any of them.",
        each_curve!(C => C::NAME).join(", ")
    )
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    match run(&arguments, &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// The bytes of a file that holds `$key`, which may be secret or public, in `$format`.
macro_rules! encode {
    ($key:expr, $format:expr) => {
        match $format.map_or(Some("pem"), |format| format.to_str()) {
            Some("der") => Zeroizing::new($key.to_der()?.to_vec()),
            Some("pem") => line($key.to_pem()?.trim_end()),
            Some("jwk") => line(&$key.to_jwk()?),
            Some("base64") => line(&$key.to_base64()),
            Some("hex") => line(&$key.to_hex()),
            _ => return Err(format!("unknown format\n\n{}", usage()).into()),
        }
    };
}

fn run(arguments: &[OsString], out: &mut dyn Write) -> Result<()> {
    let [command, arguments @ ..] = arguments else { return Err(usage().into()) };
    let is_curve = |word| curve_named(word).is_ok();
    let (curve, arguments) = match (command.to_str(), arguments) {
        (Some("generate"), [curve, _, ..]) | (_, [curve, _, _]) => {
            (Some(curve_named(curve)?), &arguments[1..])
        }
        (_, [curve, _]) if is_curve(curve) => (Some(curve_named(curve)?), &arguments[1..]),
        _ => (None, arguments),
    };
    match (command.to_str(), curve, arguments) {
        (Some("generate"), Some(curve), [path, format @ ..]) if format.len() <= 1 => {
            let (file, path) =
                (encode!(AnySecretKey::generate(curve)?, format.first()), path.as_ref());
            create_secret_file(path, &file).map_err(|error| about(path, error))?;
        }
        (Some("public"), _, [path, format @ ..]) if format.len() <= 1 => {
            out.write_all(&encode!(read_secret(curve, path)?.public_key(), format.first()))?;
        }
        (Some("derive"), _, [secret_path, peer_path]) => {
            let secret = read_secret(curve, secret_path)?;
            let (_, parse_public) = parsers(secret.curve());
            let shared = secret.diffie_hellman(&read(peer_path.as_ref(), parse_public)?)?;
            let hex = Zeroizing::new(base16ct::lower::encode_string(shared.as_bytes()));
            out.write_all(&line(&hex))?;
        }
        _ => return Err(usage().into()),
    }
    Ok(out.flush()?)
}

fn curve_named(name: &OsStr) -> Result<CurveId> {
    // Not echoed: it may be a secret in the wrong place.
    Ok(name.to_string_lossy().parse().map_err(|_| format!("unknown curve\n\n{}", usage()))?)
}

type Parser<K> = fn(&[u8]) -> std::result::Result<K, Error>;

/// `parse` for a curve that is already known, so that it takes bare hex and base64 too.
fn parsers(curve: CurveId) -> (Parser<AnySecretKey>, Parser<AnyPublicKey>) {
    let all: [(_, Parser<_>, Parser<_>); _] = each_curve!(C => (
        C::ID,
        |file| SecretKey::<C>::parse(file).map(Into::into),
        |file| PublicKey::<C>::parse(file).map(Into::into),
    ));
    let (_, secret, public) = all.into_iter().find(|row| row.0 == curve).expect("all are listed");
    (secret, public)
}

fn read_secret(curve: Option<CurveId>, path: &OsStr) -> Result<AnySecretKey> {
    match curve {
        Some(curve) => read(path.as_ref(), parsers(curve).0),
        None => read(path.as_ref(), |file| AnySecretKey::parse(file)),
    }
}

fn line(text: &str) -> Zeroizing<Vec<u8>> {
    Zeroizing::new([text.as_bytes(), b"\n"].concat())
}

fn read<K>(path: &Path, parse: Parser<K>) -> Result<K> {
    // One byte more than `parse` takes, so that it refuses a longer file. The buffer never grows.
    const LIMIT: usize = 64 * 1024 + 1;
    let mut bytes = Zeroizing::new(Vec::with_capacity(LIMIT));
    File::open(path)
        .and_then(|file| file.take(LIMIT as u64).read_to_end(&mut bytes))
        .map_err(|error| about(path, error))?;
    parse(&bytes).map_err(|error| about(path, error))
}

/// Fails if `path` exists, even as a dangling link. On Unix the file is private from the start.
fn create_secret_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(path)?;
    file.write_all(contents).and_then(|()| file.sync_all()).inspect_err(|_| {
        // Half a key is of no use, and would block the next try.
        let _ = fs::remove_file(path);
    })
}

fn about(path: &Path, error: impl std::error::Error) -> Box<dyn std::error::Error> {
    format!("{}: {error}", path.display()).into()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// Runs a command line. A word that starts with `./` is a file in `folder`.
    fn keytool(folder: &TempDir, line: &str) -> Result<Vec<u8>> {
        let to_argument = |word: &str| match word.strip_prefix("./") {
            Some(name) => folder.path().join(name).into(),
            None => word.into(),
        };
        let mut out = Vec::new();
        run(&line.split(' ').map(to_argument).collect::<Vec<_>>(), &mut out)?;
        Ok(out)
    }

    #[test]
    fn both_sides_derive_the_same_secret() {
        let cases = each_curve!(C => (C::NAME, C::SHARED_LEN));
        for ((curve, shared_len), format) in
            cases.into_iter().zip(["pem", "der", "hex", "base64"].iter().cycle())
        {
            let folder = TempDir::new().unwrap();
            let run = |line: String| keytool(&folder, &line).unwrap();
            for name in ["a", "b"] {
                assert_eq!(run(format!("generate {curve} ./{name} {format}")), b"");
                let public = run(format!("public {curve} ./{name} {format}"));
                fs::write(folder.path().join(format!("{name}.pub")), public).unwrap();
            }
            let shared = run(format!("derive {curve} ./a ./b.pub"));
            assert_eq!(shared, run(format!("derive {curve} ./b ./a.pub")));
            assert_eq!(shared.len(), 2 * shared_len + 1);
        }
    }

    #[test]
    fn the_curve_is_found_in_the_file() {
        for (curve, format) in [("x448", "pem"), ("secp384r1", "der"), ("p256", "jwk")] {
            let folder = TempDir::new().unwrap();
            let run = |line: &str| keytool(&folder, line).unwrap();
            run(&format!("generate {curve} ./a {format}"));
            run(&format!("generate {curve} ./b hex"));
            assert_eq!(run("public ./a"), run(&format!("public {curve} ./a")));
            fs::write(folder.path().join("a.pub"), run("public ./a base64")).unwrap();
            fs::write(folder.path().join("b.pub"), run(&format!("public {curve} ./b hex")))
                .unwrap();
            assert_eq!(run("derive ./a ./b.pub"), run(&format!("derive {curve} ./b ./a.pub")));

            let error = keytool(&folder, "public ./b").unwrap_err().to_string();
            assert!(error.contains("does not name its curve"), "{error}");
        }
    }

    #[test]
    fn a_secret_file_is_private_and_never_overwritten() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("key");
        keytool(&folder, "generate X25519 ./key").unwrap();
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);

        let before = fs::read(&path).unwrap();
        assert!(keytool(&folder, "generate X25519 ./key").is_err());
        assert_eq!(fs::read(&path).unwrap(), before);
    }

    #[test]
    fn errors_name_the_file_and_leave_none_behind() {
        let folder = TempDir::new().unwrap();
        let error = |line| keytool(&folder, line).unwrap_err().to_string();
        assert!(error("generate X41417 ./key pem").contains("no identifier"));
        assert!(error("generate X448 ./key xml").contains("unknown format"));
        assert!(error("generate Ed25519 ./key").contains("unknown curve"));
        assert!(!folder.path().join("key").exists());

        keytool(&folder, "generate X448 ./key").unwrap();
        assert!(error("public P-256 ./key").ends_with("key: found a key for X448, not for P-256"));
        assert!(error("derive X448 ./key ./key").contains("not a public key"));
        assert_eq!(error("derive X448 ./key"), usage());
    }
}
