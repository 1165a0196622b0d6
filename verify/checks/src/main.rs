//! The checks that `cargo xtask <command>` runs.

// By its path, so that a change to the library does not rebuild the checks.
#[macro_use]
#[path = "../../../src/lists.rs"]
mod lists;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod checks;
mod downstream;
mod faults;
mod linked;
mod profile;
mod programs;

use std::path::Path;
use std::process::ExitCode;

use lexopt::ValueExt;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// `xtask` describes the commands.
fn run() -> Result {
    let mut parser = lexopt::Parser::from_env();
    let name = parser.value()?.string()?;
    let words = parser.raw_args()?.map(ValueExt::string);
    let words = words.collect::<std::result::Result<Vec<_>, _>>()?;
    match name.as_str() {
        "downstream" => downstream::run(&words),
        "faults" => faults::run(&words),
        "profiles" => downstream::profiles::run(&words),
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        _ => checks::run(&name, &words),
        #[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
        _ => Err("this check runs on x86-64 Linux only".into()),
    }
}

/// The root of the repository.
fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).expect("this package lies in the repository")
}

fn ensure(holds: bool, otherwise: String) -> Result {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn main() -> ExitCode {
    let result = run().inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
