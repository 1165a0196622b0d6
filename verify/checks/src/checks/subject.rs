//! Builds and runs `verify/subject`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::output;
use crate::profile::Profile;
use crate::{Result, root};

macro_rules! names {
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => { &[$($feature),*] };
    ($($(#[$doc:meta])* $variant:ident $name:literal $lanes:literal $numbers:ident;)*) => { &[$($name),*] };
}

/// The features that are curves. They also start the names of the subject's cases.
pub const CURVES: &[&str] = with_curves!(names);
const BACKENDS: &[&str] = with_backends!(names);

/// The curves that `arguments` name, or else all, and the other arguments.
pub fn split_curves(arguments: &[String]) -> (Vec<&str>, Vec<&str>) {
    let (curves, rest): (Vec<_>, _) =
        arguments.iter().map(String::as_str).partition(|word| CURVES.contains(word));
    (if curves.is_empty() { CURVES.to_vec() } else { curves }, rest)
}

/// For commands that take nothing but curves.
pub fn only_curves(arguments: &[String]) -> Result<Vec<&str>> {
    match split_curves(arguments) {
        (curves, rest) if rest.is_empty() => Ok(curves),
        (_, rest) => Err(format!("{} is none of {}", rest[0], CURVES.join(", ")).into()),
    }
}

pub fn directory() -> PathBuf {
    root().join("target/checks")
}

/// Cargo with the default flags, building in `target/checks/<name>`.
pub fn cargo(name: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root()).env("CARGO_TARGET_DIR", directory().join(name));
    command.env("RUSTFLAGS", "").env_remove("CARGO_ENCODED_RUSTFLAGS");
    command.env("LADDERDH_REQUIRE_ASM", "1").env("CARGO_INCREMENTAL", "0");
    command
}

/// What one case printed.
pub struct Row {
    pub case: String,
    pub value: String,
}

impl Row {
    pub fn numbers<T: std::str::FromStr, const N: usize>(&self) -> Result<[T; N]> {
        let numbers: Vec<T> = self.value.split(' ').flat_map(str::parse).collect();
        Ok(numbers.try_into().map_err(|_| format!("{} printed {}", self.case, self.value))?)
    }

    pub fn has(&self, word: &str) -> bool {
        self.case.split(' ').any(|part| part == word)
    }
}

/// Runs a subject. A run without cases is an error, since it would pass any check.
pub fn rows(command: &mut Command) -> Result<Vec<Row>> {
    let text = output(command)?;
    let rows = text.lines().filter_map(|line| line.split_once(": "));
    let rows: Vec<_> =
        rows.map(|(case, value)| Row { case: case.into(), value: value.into() }).collect();
    if rows.is_empty() { Err(format!("{command:?} ran no case").into()) } else { Ok(rows) }
}

/// It takes the rows of a new core. `max` would not: before version 8.1, qemu does not report its DIT.
pub const ANY_ARM_CORE: &str = "a64fx,sve=off";

pub struct Subject(pub PathBuf, pub Profile);

impl Subject {
    pub fn release(curves: &[&str]) -> Result<Self> {
        Self::in_profile(Profile::DEFAULT, curves)
    }

    /// The library as its users build it. All checks share that build, so on x86-64 it also has
    /// valgrind's requests, which change no arithmetic.
    pub fn in_profile(profile: Profile, curves: &[&str]) -> Result<Self> {
        if profile == Profile::AARCH64 {
            return Self::build(profile.name, profile, curves);
        }
        let has_formats = profile == Profile::DEFAULT || !profile.is_optimized();
        let more: &[_] = if has_formats { &["valgrind", "formats"] } else { &["valgrind"] };
        Self::build(profile.name, profile, &[curves, more].concat())
    }

    /// With the forms of the hpke and rustls adapters, and of key files.
    pub fn with_adapters(profile: Profile, curves: &[&str]) -> Result<Self> {
        let name = format!("{}-adapters", profile.name);
        Self::build(&name, profile, &[curves, &["formats", "adapters"]].concat())
    }

    /// The default profile with valgrind's requests and the plain-array twins.
    pub fn with_twins(curves: &[&str]) -> Result<Self> {
        Self::build("twins", Profile::DEFAULT, &[curves, &["valgrind", "twins"]].concat())
    }

    pub fn build(name: &str, profile: Profile, features: &[&str]) -> Result<Self> {
        let mut cargo = cargo(name);
        cargo.args(["build", "--release", "--package", "subject", "--no-default-features"]);
        output(profile.apply(&mut cargo).arg("--features").arg(features.join(",")))?;
        let folder = directory().join(name).join(profile.target().unwrap_or_default());
        Ok(Self(folder.join("release/subject"), profile))
    }

    /// A copy with other contents.
    pub fn patched(&self, name: &str, bytes: &[u8]) -> Result<Self> {
        let path = self.0.with_extension(name);
        fs::copy(&self.0, &path)?;
        fs::write(&path, bytes)?;
        Ok(Self(path, self.1))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_on(ANY_ARM_CORE, arguments)
    }

    /// `core` is the one that qemu plays, for a subject that needs it.
    pub fn command_on(&self, core: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.0);
        if self.1 == Profile::AARCH64 {
            command = Command::new("qemu-aarch64");
            command.args(["-cpu", core]).arg(&self.0);
        }
        command.args(arguments);
        command
    }

    /// Names each row of the table of paths that no case takes on this CPU.
    pub fn name_skipped_rows(&self) -> Result {
        output(&mut self.command(&["skipped-rows"])).map(|rows| print!("{rows}"))
    }

    /// The back ends that this CPU has, and those that it lacks.
    pub fn backends(&self) -> Result<(Vec<&'static str>, Vec<&'static str>)> {
        let available = output(&mut self.command(&["backends"]))?;
        Ok(BACKENDS.iter().partition(|name| available.lines().any(|line| line == **name)))
    }
}
