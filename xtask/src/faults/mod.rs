//! Plants arithmetic faults in a copy of the checkout, and requires that the tests catch each.
//!
//! `cargo xtask faults` plants all of them, several to a build. Given names, it plants only those.

mod table;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::downstream::scratch::{self, command};

struct Fault {
    name: &'static str,
    file: &'static str,
    /// Occurs just once in the file.
    text: &'static str,
    replacement: &'static str,
    /// The test target, and the one test in it that must fail.
    caught_by: (&'static str, &'static str),
}

pub fn run(names: &[String]) -> Result {
    let all = || table::BUILDS.iter().copied().flatten();
    if let Some(unknown) = names.iter().find(|name| all().all(|fault| fault.name != *name)) {
        let known = Vec::from_iter(all().map(|fault| fault.name)).join(", ");
        return Err(format!("no fault `{unknown}`; there are {known}").into());
    }
    let is_wanted =
        |fault: &&Fault| names.is_empty() || names.iter().any(|name| name == fault.name);
    let wanted = Vec::from_iter(all().filter(is_wanted));
    for fault in &wanted {
        fault.planted_in(crate::root())?;
        if fault.file.starts_with("asm/") && !runs_every_kernel() {
            return Err(format!("{} needs a CPU with BMI2 and ADX", fault.name).into());
        }
    }

    let copy = Checkout::copy()?;
    copy.build(&wanted)?;
    for fault in &wanted {
        if !copy.passes(fault)? {
            return Err(format!("{} fails with no fault planted", fault.test()).into());
        }
    }
    println!("faults: every test passes with no fault planted");

    let mut survivors = Vec::new();
    for faults in table::BUILDS {
        survivors.extend(copy.survivors(&Vec::from_iter(faults.iter().filter(is_wanted)))?);
    }
    println!("faults: {} of {} caught", wanted.len() - survivors.len(), wanted.len());
    if survivors.is_empty() {
        Ok(())
    } else {
        Err(format!("survived: {}", survivors.join(", ")).into())
    }
}

fn runs_every_kernel() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("adx");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

impl Fault {
    /// The faulty text of its file.
    fn planted_in(&self, checkout: &Path) -> Result<String> {
        let Self { name, file, text, replacement, .. } = self;
        let source = fs::read_to_string(checkout.join(file));
        let source = source.map_err(|error| format!("{name}: {file}: {error}"))?;
        match source.matches(text).count() {
            1 => Ok(source.replace(text, replacement)),
            count => Err(format!("{name}: {file} has {text:?} {count} times, not once").into()),
        }
    }

    fn test(&self) -> String {
        format!("`--test {} {}`", self.caught_by.0, self.caught_by.1)
    }
}

/// A copy under `target/faults`, whose builds are kept for the next run.
struct Checkout {
    sources: PathBuf,
}

impl Checkout {
    /// Takes the files as they are now, committed or not.
    fn copy() -> Result<Self> {
        let (root, sources) = (crate::root(), crate::root().join("target/faults/sources"));
        if sources.exists() {
            fs::remove_dir_all(&sources)?;
        }
        let files =
            scratch::output(&mut command("git", root, "ls-files -z -co --exclude-standard"))?;
        let copy = Self { sources };
        for file in files.split('\0').filter(|file| root.join(file).is_file()) {
            copy.restore(file)?;
        }
        Ok(copy)
    }

    /// Writes where `fs::copy` might keep the old date, which would hide the change from Cargo.
    fn restore(&self, file: &str) -> Result {
        let path = self.sources.join(file);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, fs::read(crate::root().join(file))?)?)
    }

    /// Plants `faults` together, and names those whose test still passes.
    fn survivors(&self, faults: &[&Fault]) -> Result<Vec<&'static str>> {
        let mut survivors = Vec::new();
        if faults.is_empty() {
            return Ok(survivors);
        }
        for fault in faults {
            fs::write(self.sources.join(fault.file), fault.planted_in(&self.sources)?)?;
        }
        self.build(faults)?;
        for fault in faults {
            let survived = self.passes(fault)?;
            let verdict = if survived { "SURVIVED" } else { "caught by" };
            println!("fault {}: {verdict} {}", fault.name, fault.test());
            survivors.extend(survived.then_some(fault.name));
        }
        faults.iter().try_for_each(|fault| self.restore(fault.file))?;
        Ok(survivors)
    }

    fn build(&self, faults: &[&Fault]) -> Result {
        let targets = BTreeSet::from_iter(faults.iter().map(|fault| fault.caught_by.0));
        let targets = targets.into_iter().flat_map(|target| ["--test", target]);
        scratch::run(self.cargo_test().arg("--no-run").args(targets))
    }

    /// A crash, or a name that no test has, is an error and never counts as a catch.
    fn passes(&self, fault: &Fault) -> Result<bool> {
        let (target, test) = fault.caught_by;
        let output = self.cargo_test().args(["--test", target, "--", "--exact", test]).output()?;
        let [report, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        match [". 1 passed; 0 failed;", ". 0 passed; 1 failed;"].map(|line| report.contains(line)) {
            [true, false] => Ok(true),
            [false, true] => Ok(false),
            _ => {
                Err(format!("{} neither passed nor failed:\n{report}{errors}", fault.test()).into())
            }
        }
    }

    fn cargo_test(&self) -> Command {
        let mut cargo = command(env!("CARGO"), &self.sources, "test --quiet --package ladderdh");
        cargo.env("CARGO_TARGET_DIR", self.sources.with_file_name("builds"));
        // Else a fault that stops the assembler would only leave the kernels out.
        cargo.env("LADDERDH_REQUIRE_ASM", "1");
        // A fault may leave a variable unused.
        cargo.env("RUSTFLAGS", "--cap-lints=allow");
        cargo
    }
}
