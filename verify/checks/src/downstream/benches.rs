//! What the README's `cargo bench` and `cargo test` build, and that the first one runs.

use serde_json::Value;

use super::scratch::Scratch;
use crate::programs::{command, output};
use crate::{Result, ensure};

/// Nothing is compiled.
pub fn plan(scratch: &Scratch) -> Result {
    let builds = |subcommand: &str, source: &str| -> Result<bool> {
        let arguments = format!("{subcommand} --unit-graph -Z unstable-options");
        let mut cargo = scratch.cargo(&scratch.checkout, &arguments);
        // Stable Cargo has no other way to show its plan.
        let graph: Value = serde_json::from_str(&output(cargo.env("RUSTC_BOOTSTRAP", "1"))?)?;
        let units = graph["units"].as_array().ok_or("the graph has no units")?;
        let mut paths = units.iter().filter_map(|unit| unit["target"]["src_path"].as_str());
        Ok(paths.any(|path| path.contains(source)))
    };
    for (command, expected) in [("bench", true), ("bench --bench radix", true), ("test", false)] {
        for source in ["/benches/radix.rs", "/study/src/", "/criterion-"] {
            let found = builds(command, source)?;
            ensure(found == expected, format!("`cargo {command}` builds {source}: {found}"))?;
        }
    }
    Ok(())
}

/// Runs each benchmark of a plain `cargo bench` once, and times each radix's product.
pub fn run(scratch: &Scratch) -> Result {
    plan(scratch)?;
    // In the checkout's own `target`, as a user would run it.
    let bench = |options| output(command("cargo", &scratch.checkout, "bench -q --").args(options));
    let tried = bench(&["--test"][..])?;
    let timed =
        bench(&["^radix/mul/", "--discard-baseline", "--noplot", "--output-format=bencher"])?;
    let (started, passed) = (tried.matches("Testing ").count(), tried.matches("Success").count());
    ensure(started > 0 && passed == started, format!("{passed} of {started} benchmarks ran"))?;
    for radix in ["2^17", "2^25.5", "2^51", "2^64"] {
        let is_timed = timed.lines().any(|line| line.contains(radix) && line.contains("ns/iter"));
        ensure(is_timed, format!("radix {radix} has no time in\n{timed}"))?;
    }
    Ok(())
}
