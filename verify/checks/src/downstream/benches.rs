//! What the README's `cargo bench` and `cargo test` would build. Nothing is compiled.

use serde_json::Value;

use super::scratch::Scratch;
use crate::programs::output;
use crate::{Result, ensure};

pub fn check(scratch: &Scratch) -> Result {
    let builds = |command: &str, source: &str| -> Result<bool> {
        let arguments = format!("{command} --unit-graph -Z unstable-options");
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
