//! Developer commands: `cargo xtask <command>`. Each builds only the package that does its work.

mod report;

use std::path::Path;
use std::process::{Command, ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

fn run(package: &[&str], arguments: &[String]) -> Result {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package"]).args(package).arg("--").args(arguments);
    let status = cargo.current_dir(root()).status()?;
    if status.success() { Ok(()) } else { Err(format!("{} failed", package[0]).into()) }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.first().map(String::as_str) {
        Some("prove") => run(&["prove", "--profile", "prove"], &arguments[1..]),
        Some("tables") => run(&["tables"], &[]),
        Some("report") => report::run(&arguments[1..]),
        _ => run(&["checks"], &arguments),
    };
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
