//! Runs the radix study. The `study` package does the work, so that only this command builds it.

use std::path::PathBuf;
use std::process::Command;

use crate::{Result, root};

const USAGE: &str = "usage: cargo xtask report [--out <directory>] [--features gmp,openssl]";

pub fn run(arguments: &[String]) -> Result {
    let (mut directory, mut features) = (root().join("target/report"), String::from("report"));
    for option in arguments.chunks(2) {
        match option {
            [name, value] if name == "--out" => directory = PathBuf::from(value),
            [name, value] if name == "--features" => features = format!("{features},{value}"),
            _ => return Err(USAGE.into()),
        }
    }
    for program in ["measure", "render"] {
        let status = Command::new(env!("CARGO"))
            .args(["run", "--release", "--package", "study", "--bin", program])
            .args(["--features", &features, "--manifest-path"])
            .arg(root().join("Cargo.toml"))
            .arg("--")
            .arg(&directory)
            .status()?;
        if !status.success() {
            return Err(format!("{program} failed: {status}").into());
        }
    }
    Ok(())
}
