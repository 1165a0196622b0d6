//! The checks behind `SECURITY.md`. They build `verify/subject`, run it and take it apart.

mod binary;
mod ct;
mod disassembly;
mod early_out;
mod model;
mod qemu;
mod subject;
mod targets;
mod timing;
mod trace;
mod tracer;
mod wipe;

use crate::Result;
use crate::programs::output;

pub fn run(name: &str, arguments: &[String]) -> Result {
    match name {
        "ct" => ct::run(arguments),
        "disassembly" => disassembly::run(arguments),
        "early-out" => early_out::run(arguments),
        "model" => model::run(arguments),
        "targets" => targets::run(arguments),
        "timing" => timing::run(arguments),
        "trace" => trace::run(arguments),
        "wipe" => wipe::run(arguments),
        _ => Err("no such command; `cargo xtask` lists them".into()),
    }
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
