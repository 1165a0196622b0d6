//! Reading and writing files and the standard streams.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::fd::AsFd;
#[cfg(unix)]
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use zeroize::Zeroizing;

use crate::Result;
use crate::arguments::STANDARD_STREAM;

pub type Bytes = Zeroizing<Vec<u8>>;

pub fn read(path: &Path) -> io::Result<Bytes> {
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

/// Overwrites no file, and follows no dangling link. On Unix a new file is private from the start.
pub fn create_secret(path: &Path, contents: &[u8]) -> Result {
    if path.as_os_str() == STANDARD_STREAM {
        return print_secret(contents);
    }
    #[cfg(unix)]
    if is_standard_output(path) {
        return print_secret(contents);
    } else if fs::metadata(path).is_ok_and(|found| is_stream(&found)) {
        let written = write_to_stream(path, contents);
        return Ok(written.map_err(|error| format!("cannot write the secret key: {error}"))?);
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

/// As `/dev/stdout` is, even where that is a socket, or a file that the shell has just emptied.
#[cfg(unix)]
fn is_standard_output(path: &Path) -> bool {
    let output = standard_output().and_then(|output| output.metadata());
    let (Ok(found), Ok(output)) = (fs::metadata(path), output) else { return false };
    let is_blank = found.is_file() && found.len() == 0 || found.file_type().is_socket();
    (found.dev(), found.ino()) == (output.dev(), output.ino()) && (is_blank || is_stream(&found))
}

/// A block device is none: it holds data, as a file does.
#[cfg(unix)]
fn is_stream(found: &fs::Metadata) -> bool {
    found.file_type().is_fifo() || found.file_type().is_char_device()
}

#[cfg(unix)]
fn write_to_stream(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut stream = OpenOptions::new().write(true).open(path)?;
    // A file may have taken its place by now.
    if !is_stream(&stream.metadata()?) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    stream.write_all(contents)
}

#[cfg(unix)]
fn standard_output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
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
    let file = standard_output()?;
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
