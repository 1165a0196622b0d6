//! `cargo xtask targets [part]...`: other targets, CPUs, profiles and compilers.
//!
//! It needs these, and a part that lacks its tool fails:
//!
//! ```sh
//! apt-get install qemu-user gcc-aarch64-linux-gnu gcc-i686-linux-gnu gcc-mingw-w64-x86-64 musl-tools
//! rustup target add aarch64-unknown-linux-gnu i686-unknown-linux-gnu wasm32-unknown-unknown \
//!     thumbv7em-none-eabi x86_64-unknown-none x86_64-unknown-uefi x86_64-pc-windows-gnu \
//!     x86_64-unknown-linux-musl aarch64-apple-darwin aarch64-pc-windows-msvc aarch64-linux-android \
//!     aarch64-unknown-none-softfloat
//! rustup toolchain install 1.89.0 --profile minimal
//! rustup toolchain install nightly --profile minimal --component miri,rust-src
//! ```

mod answers;
mod builds;
mod floats;
mod runs;

use std::process::Command;
use std::time::Instant;

use super::{in_parallel, subject, verdict};
use crate::Result;
use answers::Answers;

type Part = (&'static str, fn(&Answers) -> Result);

const PARTS: [Part; 16] = [
    ("miri", runs::miri),
    ("debug", runs::debug),
    ("frame-pointers", runs::frame_pointers),
    ("cpus", runs::old_cpus),
    ("float-modes", floats::modes),
    ("self-test", floats::self_test),
    ("default-engine", floats::default_engine),
    ("aarch64", |_| runs::aarch64()),
    ("i686", |answers| runs::I686.run(answers)),
    ("musl", runs::musl),
    ("32-bit", |_| builds::narrow_targets()),
    ("arm-systems", |_| builds::arm_systems()),
    ("no-sse", |_| builds::without_sse()),
    ("windows", |_| builds::windows()),
    ("features", |_| builds::each_feature()),
    ("rust-version", |_| builds::oldest_rust()),
];

/// These take minutes each, and run only when named.
const SLOW_PARTS: [Part; 2] =
    [("aarch64-tests", |_| runs::aarch64_whole()), ("i686-tests", |_| runs::I686.test())];

pub fn run(arguments: &[String]) -> Result {
    let all = || PARTS.iter().chain(&SLOW_PARTS).copied();
    let named = |name: &String| {
        let names: Vec<_> = all().map(|part| part.0).collect();
        all().find(|part| part.0 == name).ok_or(format!("{name} is none of {}", names.join(", ")))
    };
    let mut parts = arguments.iter().map(named).collect::<std::result::Result<Vec<_>, _>>()?;
    if parts.is_empty() {
        parts = PARTS.to_vec();
    }

    let answers = Answers::of_host()?;
    let faults = in_parallel(&parts, |(name, check)| {
        let start = Instant::now();
        let fault = check(&answers).err().map(|cause| format!("{name}: {cause}"));
        let outcome = if fault.is_some() { "FAILED" } else { "ok" };
        println!("{name:<14} {outcome} in {} s", start.elapsed().as_secs());
        Ok(fault)
    })?;
    verdict(faults.into_iter().flatten().collect())
}

/// Cargo for one part, in a directory of its own. Warnings are errors, and the `dev` profile is
/// the one that users have.
fn cargo(part: &str, action: &[&str], package: &str, features: &[&str]) -> Command {
    let mut command = subject::cargo(part);
    command.args(action).args(["--quiet", "--package", package, "--no-default-features"]);
    command.arg("--features").arg(features.join(","));
    command.env("RUSTFLAGS", "-D warnings").env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    command
}
