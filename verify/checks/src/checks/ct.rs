//! `cargo xtask ct [profile | twins] [curve]...`: no branch and no address depends on a secret, by
//! valgrind.

use std::process::Command;

use super::subject::{Row, Subject, only_curves, rows};
use super::{in_parallel, verdict};
use crate::Result;
use crate::profile::Profile;

/// Valgrind cannot run AVX-512. The twins run its field code on plain arrays, in the
/// default profile.
const PATHS: [&str; 6] = ["portable", "mulx", "adx", "avx2", "avx512-twin", "ifma-twin"];

pub fn run(arguments: &[String]) -> Result {
    let (profile, mut arguments) = Profile::split(arguments)?;
    let has_twins = arguments.extract_if(.., |word| word == "twins").count() > 0;
    let curves = only_curves(&arguments)?;
    let (subject, paths) = match profile {
        Profile::DEFAULT if has_twins => (Subject::with_twins(&curves)?, &PATHS[..]),
        _ if has_twins => return Err("the twins run in the default profile".into()),
        Profile::AARCH64 => {
            return Err("valgrind cannot run it; see `cargo xtask trace aarch64`".into());
        }
        _ => (Subject::in_profile(profile, &curves)?, &PATHS[..4]),
    };
    let taint = |options: &[&str], words: &[&str]| {
        let mut command = Command::new("valgrind");
        command.args(["--quiet", "--error-limit=no", "--leak-check=no"]).args(options);
        rows(command.arg(&subject.0).arg("taint").args(words))
    };
    let is_clean = |row: &&Row| row.value == "0";

    let plants = taint(&["--log-file=/dev/null"], &[curves[0], "plant", "branch,index"])?;
    let missed = plants.iter().filter(is_clean).map(|row| format!("{}: not caught", row.case));
    verdict(missed.collect())?;
    println!("caught {} planted branches and indices", plants.len());

    let cases = in_parallel(&curves, |curve| taint(&[], &[curve]))?;
    let mut faults = Vec::new();
    for (curve, rows) in curves.iter().zip(&cases) {
        let leaks = rows.iter().filter(|row| !is_clean(row));
        faults.extend(leaks.map(|row| format!("{}: {} reports", row.case, row.value)));
        let absent = paths.iter().filter(|path| !rows.iter().any(|row| row.has(path)));
        faults.extend(absent.map(|path| format!("{curve} {path}: did not run")));
        println!("{curve}: {} cases", rows.len());
    }
    subject.name_skipped_rows()?;
    verdict(faults)?;
    println!("no leak on {}", paths.join(", "));
    println!(
        "skipped: avx512, ifma (valgrind cannot run them; see `cargo xtask trace` and `ct twins`)"
    );
    Ok(())
}
