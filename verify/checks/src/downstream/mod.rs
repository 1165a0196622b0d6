//! Uses the project from outside, as its users do. `docs/checks.md` lists the checks.

mod benches;
mod builds;
mod contents;
mod facades;
mod library;
mod migrating;
pub mod profiles;
mod scratch;

use std::time::Instant;

use self::scratch::Scratch;
use crate::Result;

type Check = fn(&Scratch) -> Result;

const CHECKS: &[(&str, Check)] = &[
    ("dependencies", library::dependencies),
    ("docs", library::docs),
    ("package", library::package),
    ("git", library::git),
    ("two-revisions", library::two_revisions),
    ("no-alloc", library::no_alloc),
    ("no-assembler", library::no_assembler),
    ("curves", library::curves),
    ("size", library::size),
    ("install", library::install),
    ("examples", library::examples),
    ("gateway", library::gateway),
    ("bench-plan", benches::plan),
    ("benches", benches::run),
    ("migrating", migrating::check),
    ("flags", builds::flags),
    ("nix", builds::nix),
    ("msan", builds::memory_sanitizer),
    ("foreign-objects", builds::foreign_objects),
    ("floors", builds::floors),
    ("adapter-floors", builds::adapter_floors),
    ("patch", facades::patch),
    ("facades", facades::own_tests),
    ("boringtun", facades::boringtun),
    ("hpke", facades::hpke),
];

/// Runs the named checks, or all of them.
pub fn run(names: &[String]) -> Result {
    let known = Vec::from_iter(CHECKS.iter().map(|&(name, _)| name));
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("no check `{unknown}`; there are {}", known.join(", ")).into());
    }
    let scratch = Scratch::new()?;
    for &(name, check) in CHECKS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            let start = Instant::now();
            check(&scratch).map_err(|error| format!("{name}: {error}"))?;
            println!("downstream {name}: passed in {:.0} s", start.elapsed().as_secs_f64());
        }
    }
    Ok(())
}
