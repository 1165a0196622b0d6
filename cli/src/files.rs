//! Reading and writing keys.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::fd::AsFd;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use ladderdh::{
    AnyPublicKey, AnySecretKey, Curve, CurveId, Error, FormatError, PublicKey, SecretKey,
};
use zeroize::Zeroizing;

use crate::Result;
use crate::arguments::STANDARD_STREAM;

/// `$key::<C>::parse` on the curve `$id`. Unlike an `Any…` key's, it takes bare hex and base64 too.
macro_rules! parse_on {
    ($id:expr, $key:ident, $file:expr) => {{
        let parsed = each_curve!(C => (C::ID == $id).then(|| $key::<C>::parse($file).map(Into::into)));
        parsed.into_iter().flatten().next().unwrap_or(Err(Error::CurveUnavailable($id)))
    }};
}

pub fn read_secret(path: &Path, curve: Option<CurveId>) -> Result<AnySecretKey> {
    let file = read(path).map_err(|error| format!("cannot read the secret key: {error}"))?;
    let key = match curve {
        Some(curve) => parse_on!(curve, SecretKey, &file),
        None => AnySecretKey::parse(&file),
    };
    Ok(key.map_err(|error| match error {
        Error::Format(FormatError::Bare) => {
            "the secret key does not name its curve: give --curve".into()
        }
        _ => format!("the secret key: {error}"),
    })?)
}

pub fn read_peer(path: &Path, curve: CurveId) -> Result<AnyPublicKey> {
    let file = read(path).map_err(|error| format!("cannot read the peer's key: {error}"))?;
    Ok(parse_on!(curve, PublicKey, &file).map_err(|error| format!("the peer's key: {error}"))?)
}

fn read(path: &Path) -> io::Result<Zeroizing<Vec<u8>>> {
    // One byte more than `parse` takes, so that it refuses a longer file. The buffer never grows.
    const LIMIT: usize = 64 * 1024 + 1;
    let source: Box<dyn Read> = if path.as_os_str() == STANDARD_STREAM {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Zeroizing::new(Vec::with_capacity(LIMIT));
    source.take(LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fails if `path` exists, even as a dangling link. On Unix the file is private from the start.
pub fn create_secret(path: &Path, contents: &[u8]) -> Result {
    if path.as_os_str() == STANDARD_STREAM {
        return print_secret(contents);
    }
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    options.mode(0o600);
    let written = options.open(path).and_then(|mut file| {
        // Half a key is of no use, and would block the next try.
        file.write_all(contents)
            .and_then(|()| sync(&file))
            .inspect_err(|_| _ = fs::remove_file(path))
    });
    Ok(written.map_err(|error| format!("cannot create the secret key's file: {error}"))?)
}

/// Some file systems cannot sync, such as SMB shares on macOS. The key is written all the same.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    const CANNOT: &[i32] = &[libc::EINVAL, libc::ENOTSUP, libc::ENOTTY];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    const CANNOT: &[i32] = &[1, 50];
    match file.sync_all() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(()),
        Err(error) if error.raw_os_error().is_some_and(|code| CANNOT.contains(&code)) => Ok(()),
        result => result,
    }
}

/// On Unix, a file that the shell has opened as standard output is first made private.
pub fn print_secret(bytes: &[u8]) -> Result {
    #[cfg(unix)]
    make_output_private()
        .map_err(|error| format!("cannot make standard output's file private: {error}"))?;
    print(bytes)
}

#[cfg(unix)]
fn make_output_private() -> io::Result<()> {
    let file = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.mode() & 0o077 != 0 {
        file.set_permissions(fs::Permissions::from_mode(metadata.mode() & 0o700))?;
    }
    Ok(())
}

pub fn print(bytes: &[u8]) -> Result {
    let mut out = io::stdout();
    let written = out.write_all(bytes).and_then(|()| out.flush());
    Ok(written.map_err(|error| format!("cannot write to standard output: {error}"))?)
}
