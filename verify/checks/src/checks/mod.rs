//! The checks behind `SECURITY.md`. They build `verify/subject`, run it and take it apart.

mod binary;
pub mod ct;
pub mod disassembly;
pub mod model;
mod qemu;
mod subject;
pub mod targets;
pub mod timing;
pub mod trace;
mod tracer;
pub mod wipe;

use std::process::{Command, Stdio};

use crate::Result;

/// Runs `command` and returns what it printed. Its complaints go to the terminal.
fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output =
        output.map_err(|cause| format!("cannot run {:?}: {cause}", command.get_program()))?;
    let text = String::from_utf8(output.stdout)?;
    if !output.status.success() {
        return Err(format!("{command:?} ended with {}\n{text}", output.status).into());
    }
    Ok(text)
}

/// Fails with all of `faults`, if there are any.
fn verdict(faults: Vec<String>) -> Result {
    if faults.is_empty() {
        return Ok(());
    }
    Err(format!("{} faults\n  {}", faults.len(), faults.join("\n  ")).into())
}

/// `work` on each item, a thread per core, with the results in order.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    use rayon::prelude::*;
    let results =
        items.par_iter().with_max_len(1).map(|item| work(item).map_err(|e| e.to_string()));
    Ok(results.collect::<std::result::Result<_, _>>()?)
}
