//! Makes key files and derives shared secrets from them. Run it without arguments for its usage.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use ladderdh::{Curve, P192, P224, P256, P384, P521, PublicKey, SecretKey, X448, X25519, X41417};
use zeroize::Zeroizing;

const USAGE: &str = "\
usage: keytool generate CURVE SECRET_FILE [FORMAT]    write a new secret key to a new file
       keytool public   CURVE SECRET_FILE [FORMAT]    print its public key
       keytool derive   CURVE SECRET_FILE PEER_FILE   print the shared secret in hex

CURVE:  X25519, X448, X41417, P-192, P-224, P-256, P-384 or P-521
FORMAT: pem (the default), der, jwk, base64 or hex. Files are read in any of them.";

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

fn run(arguments: &[OsString], out: &mut dyn Write) -> Result<()> {
    let [command, curve, secret_file, rest @ ..] = arguments else { return Err(USAGE.into()) };
    let run_on_curve = match curve.to_string_lossy().to_uppercase().replace('-', "").as_str() {
        "X25519" => run_on::<X25519>,
        "X448" => run_on::<X448>,
        "X41417" => run_on::<X41417>,
        "P192" => run_on::<P192>,
        "P224" => run_on::<P224>,
        "P256" => run_on::<P256>,
        "P384" => run_on::<P384>,
        "P521" => run_on::<P521>,
        _ => return Err(format!("unknown curve {curve:?}\n\n{USAGE}").into()),
    };
    run_on_curve(command, secret_file.as_ref(), rest, out)?;
    Ok(out.flush()?)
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
            _ => return Err(format!("unknown format\n\n{USAGE}").into()),
        }
    };
}

fn run_on<C: Curve>(
    command: &OsStr,
    secret_file: &Path,
    rest: &[OsString],
    out: &mut dyn Write,
) -> Result<()> {
    let read_secret = || read(secret_file, |file| SecretKey::<C>::parse(file));
    match (command.to_str(), rest) {
        (Some("generate"), [] | [_]) => {
            let file = encode!(SecretKey::<C>::generate()?, rest.first());
            create_secret_file(secret_file, &file).map_err(|error| about(secret_file, error))?;
        }
        (Some("public"), [] | [_]) => {
            out.write_all(&encode!(read_secret()?.public_key(), rest.first()))?;
        }
        (Some("derive"), [peer_file]) => {
            let peer = read(peer_file.as_ref(), |file| PublicKey::<C>::parse(file))?;
            let shared = read_secret()?.diffie_hellman(&peer)?;
            let hex = Zeroizing::new(base16ct::lower::encode_string(shared.as_bytes()));
            out.write_all(&line(&hex))?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn line(text: &str) -> Zeroizing<Vec<u8>> {
    Zeroizing::new([text.as_bytes(), b"\n"].concat())
}

fn read<K>(path: &Path, parse: fn(&[u8]) -> std::result::Result<K, ladderdh::Error>) -> Result<K> {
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
        for (curve, format, shared_len) in [
            ("x25519", "base64", 32),
            ("X448", "pem", 56),
            ("X41417", "hex", 52),
            ("P-192", "der", 24),
            ("p224", "pem", 28),
            ("P-256", "jwk", 32),
            ("P-384", "der", 48),
            ("P-521", "pem", 66),
        ] {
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
        assert_eq!(error("derive X448 ./key"), USAGE);
    }
}
