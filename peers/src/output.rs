//! Printing that does not panic when the reader has gone, as `head` does.

use std::io::ErrorKind;
use std::process::exit;

/// `println!`.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::output::end_on_error(std::io::Write::write_all(&mut std::io::stdout(), (format!($($text)*) + "\n").as_bytes()))
    };
}

/// `eprintln!`.
macro_rules! note {
    ($($text:tt)*) => {
        _ = std::io::Write::write_all(&mut std::io::stderr(), (format!($($text)*) + "\n").as_bytes())
    };
}

pub fn end_on_error(written: std::io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(0),
        Err(error) => {
            note!("error: cannot print: {error}");
            exit(1);
        }
    }
}
