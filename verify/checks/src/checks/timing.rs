//! `cargo xtask timing [curve]... [word]...`: a statistical test of real times, for a quiet machine.
//!
//! Words choose cases, as in `ifma exchange`. Each runs for `TIMING_SECONDS`, or one second.

use super::subject::{Subject, rows, split_curves};
use super::verdict;
use crate::Result;

/// Beyond this t, the two classes of secrets surely differ.
const THRESHOLD: f64 = 10.0;

pub fn run(arguments: &[String]) -> Result {
    let (curves, mut words) = split_curves(arguments);
    if words.is_empty() {
        words.push("public-key,public-keys,exchange,exchanges");
    }
    let subject = Subject::release(&curves)?;
    let (available, absent) = subject.backends()?;

    let mut faults = Vec::new();
    let mut measure = |words: &[&str], leaks: bool| -> Result {
        for row in rows(subject.command(&["timing"]).args(words))? {
            let [t, samples]: [f64; 2] = row.numbers()?;
            println!("{:<36} |t| = {t:>6.1} in {samples} samples", row.case);
            if (t > THRESHOLD) != leaks {
                let fault = if leaks { "not caught" } else { "its time depends on the secret" };
                faults.push(format!("{}: {fault}", row.case));
            }
        }
        Ok(())
    };
    measure(&[curves[0], "auto", "plant", "delay"], true)?;
    for curve in curves {
        measure(&[&[curve, &available.join(",")], &words[..]].concat(), false)?;
    }
    absent.iter().for_each(|backend| println!("skipped: {backend} (this CPU lacks it)"));
    verdict(faults)
}
