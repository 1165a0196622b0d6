//! Plants arithmetic faults in a copy of the checkout, and requires that the tests catch each, and
//! that the prover does.
//!
//! `cargo xtask faults [tests|proofs] [name…]` plants them several to a build. With no judge it asks
//! both, and with no name it plants all. `cargo xtask faults apply` builds nothing, and only checks
//! that each fault still fits its file.

/// `name in file: text => replacement, claim, fails target test, passes test;` See [`Fault`].
macro_rules! faults {
    ($(
        $name:literal in $file:literal: $text:literal => $replacement:literal, $claim:literal
        $(, fails $target:literal $test:literal $(, passes $spared:literal)?)?;
    )+) => {&[$(Fault {
        name: $name,
        file: $file,
        text: $text,
        replacement: $replacement,
        caught_by: [$(Some(($target, $test)),)? None][0],
        refutes: $claim,
        spares: [$($(Some($spared),)?)? None][0],
    }),+]};
}

mod for_bytes;
mod for_proofs;
mod table;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::programs::{self, command};

struct Fault {
    name: &'static str,
    file: &'static str,
    /// Occurs just once in the file.
    text: &'static str,
    replacement: &'static str,
    /// The test target, and the one test in it that must fail.
    caught_by: Option<(&'static str, &'static str)>,
    /// The claim, or the group of claims, that the prover must refute.
    refutes: &'static str,
    /// For a fault that the library must survive: a test that still passes. The claim must then still hold.
    spares: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Judge {
    Tests,
    Proofs,
}

pub fn run(arguments: &[String]) -> Result {
    let (judges, names): (&[Judge], _) = match arguments.first().map(String::as_str) {
        Some("apply") => {
            return all().try_for_each(|edit| edit.planted_in(crate::root()).map(drop));
        }
        Some("tests") => (&[Judge::Tests], &arguments[1..]),
        Some("proofs") => (&[Judge::Proofs], &arguments[1..]),
        _ => (&[Judge::Tests, Judge::Proofs], arguments),
    };
    if let Some(unknown) = names.iter().find(|name| all().all(|fault| fault.name != *name)) {
        let known = Vec::from_iter(all().map(|fault| fault.name)).join(", ");
        return Err(format!("no fault `{unknown}`; there are {known}").into());
    }
    let is_named = |fault: &Fault| names.is_empty() || names.iter().any(|name| name == fault.name);
    let wanted = |judge: Judge| {
        let is_wanted = |fault: &&Fault| {
            is_named(fault) && (judge == Judge::Proofs || fault.caught_by.is_some())
        };
        table::BUILDS.map(|lists| Vec::from_iter(lists.into_iter().flatten().filter(is_wanted)))
    };
    let mut trials = Vec::from_iter(judges.iter().map(|&judge| (judge, wanted(judge))));
    trials.retain(|(_, builds)| builds.iter().any(|faults| !faults.is_empty()));
    if trials.is_empty() {
        return Err("only the prover is asked to catch those".into());
    }
    for (judge, builds) in &trials {
        for fault in builds.concat() {
            fault.planted_in(crate::root())?;
            if *judge == Judge::Tests && fault.file.starts_with("asm/") && !runs_every_kernel() {
                return Err(format!("{} needs a CPU with BMI2 and ADX", fault.name).into());
            }
        }
    }

    let (copy, mut survivors) = (Checkout::copy()?, Vec::new());
    for (judge, builds) in trials {
        let (faults, before) = (builds.concat(), survivors.len());
        for (fault, passes) in faults.iter().zip(copy.passes(judge, &faults)?) {
            if !passes {
                return Err(format!("{} fails with no fault planted", fault.check(judge)).into());
            }
        }
        println!("faults: every check passes with no fault planted");
        for faults in builds {
            survivors.extend(copy.survivors(judge, &faults)?);
        }
        println!("faults: {} of {} caught", faults.len() + before - survivors.len(), faults.len());
    }
    if survivors.is_empty() {
        Ok(())
    } else {
        Err(format!("survived: {}", survivors.join(", ")).into())
    }
}

fn all() -> impl Iterator<Item = &'static Fault> {
    table::BUILDS.into_iter().flatten().flatten()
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

    fn check(&self, judge: Judge) -> String {
        match (judge, self.caught_by) {
            (Judge::Tests, Some((target, test))) => format!("`--test {target} {test}`"),
            _ => format!("`prove \"{}\"`", self.refutes),
        }
    }
}

const TESTS: &str = "test --quiet --package ladderdh";
const PROVER: &str = "run --quiet --profile prove --package prove --";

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
            programs::output(&mut command("git", root, "ls-files -z -co --exclude-standard"))?;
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

    /// Plants `faults` together, and names those whose check still passes.
    fn survivors(&self, judge: Judge, faults: &[&Fault]) -> Result<Vec<&'static str>> {
        let mut survivors = Vec::new();
        if faults.is_empty() {
            return Ok(survivors);
        }
        for edit in faults {
            fs::write(self.sources.join(edit.file), edit.planted_in(&self.sources)?)?;
        }
        for (fault, passes) in faults.iter().zip(self.passes(judge, faults)?) {
            let (survived, verdict) = match (judge, fault.spares, fault.caught_by) {
                (Judge::Proofs, Some(_), _) => {
                    (!passes, if passes { "leaves right" } else { "BREAKS" })
                }
                (_, Some(test), Some((target, _))) if !self.test_passes(target, test)? => {
                    (true, "CHANGES A RESULT, and fails")
                }
                _ => (passes, if passes { "SURVIVED" } else { "caught by" }),
            };
            println!("fault {}: {verdict} {}", fault.name, fault.check(judge));
            survivors.extend(survived.then_some(fault.name));
        }
        faults.iter().try_for_each(|edit| self.restore(edit.file))?;
        Ok(survivors)
    }

    /// Whether each fault's check passes. A crash, a skipped claim or a name that nothing has is an
    /// error, and never counts as a catch.
    fn passes(&self, judge: Judge, faults: &[&Fault]) -> Result<Vec<bool>> {
        if judge == Judge::Proofs {
            return self.claims_pass(faults);
        }
        let tests = Vec::from_iter(faults.iter().filter_map(|fault| fault.caught_by));
        let targets = BTreeSet::from_iter(tests.iter().map(|(target, _)| *target));
        let targets = targets.into_iter().flat_map(|target| ["--test", target]);
        programs::run(self.cargo(TESTS).arg("--no-run").args(targets))?;
        tests.into_iter().map(|(target, test)| self.test_passes(target, test)).collect()
    }

    fn test_passes(&self, target: &str, test: &str) -> Result<bool> {
        let output = self.cargo(TESTS).args(["--test", target, "--", "--exact", test]).output()?;
        let [report, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        match [". 1 passed; 0 failed;", ". 0 passed; 1 failed;"].map(|line| report.contains(line)) {
            [true, false] => Ok(true),
            [false, true] => Ok(false),
            _ => Err(format!("{test} neither passed nor failed:\n{report}{errors}").into()),
        }
    }

    fn claims_pass(&self, faults: &[&Fault]) -> Result<Vec<bool>> {
        let claims = faults.iter().map(|fault| fault.refutes);
        let output = self.cargo(PROVER).args(claims.clone()).output()?;
        let [report, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        let find = |verdict: &str, claim: &str| {
            report.lines().find(|line| {
                let rest = line.strip_prefix(&format!("{verdict}: {claim}"));
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([',', ':']))
            })
        };
        let passes = |claim| match (find("REFUTED", claim), find("proved", claim)) {
            (Some(why), _) => {
                println!("{why}");
                Ok(false)
            }
            (None, Some(_)) => Ok(true),
            _ => Err(format!("`{claim}` was neither proved nor refuted:\n{report}{errors}").into()),
        };
        claims.map(passes).collect()
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = command(env!("CARGO"), &self.sources, arguments);
        cargo.env("CARGO_TARGET_DIR", self.sources.with_file_name("builds"));
        // Else a fault that stops the assembler would only leave the kernels out.
        cargo.env("LADDERDH_REQUIRE_ASM", "1");
        // A fault may leave a variable unused.
        cargo.env("RUSTFLAGS", "--cap-lints=allow");
        cargo.env("LADDERDH_PYTHON", crate::root().join("target/angr/bin/python"));
        // Each build of the prover checks only a few claims.
        cargo.env("CARGO_PROFILE_PROVE_OPT_LEVEL", "0");
        cargo
    }
}
