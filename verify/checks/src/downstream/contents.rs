//! What `cargo package` puts in each published package. Nothing is compiled.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::scratch::Scratch;
use crate::programs::output;
use crate::{Result, ensure};

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
/// What comes before a path that is relative to its source file.
const INCLUDERS: [&str; 5] = [
    "#[path = \"",
    "include!(\"",
    "include_bytes!(\"",
    "include_str!(\"",
    "include_str!(concat!(\"",
];

/// Each holds the licences, and every file that its sources, tests and docs include.
pub fn check(scratch: &Scratch) -> Result {
    let metadata = "metadata -q --no-deps --format-version=1";
    let metadata: Value =
        serde_json::from_str(&output(&mut scratch.cargo(&scratch.checkout, metadata))?)?;
    let packages = metadata["packages"].as_array().ok_or("cargo metadata lists no packages")?;
    let mut missing = Vec::new();
    for package in packages.iter().filter(|package| package["publish"].is_null()) {
        let manifest = package["manifest_path"].as_str().ok_or("a package has no manifest")?;
        let (name, folder) = (&package["name"], Path::new(manifest).with_file_name(""));
        let list = format!("package -q --list --allow-dirty -p {}", name.as_str().unwrap_or("?"));
        let list = output(&mut scratch.cargo(&folder, &list))?;
        let files = Vec::from_iter(list.lines().map(Path::new));

        for licence in LICENCES {
            let is_whole = fs::read(folder.join(licence)).ok()
                == Some(fs::read(scratch.checkout.join(licence))?);
            if !(is_whole && files.contains(&Path::new(licence))) {
                missing.push(format!("{name} lacks {licence}"));
            }
        }
        for source in files.iter().filter(|file| file.extension() == Some("rs".as_ref())) {
            for included in included(&fs::read_to_string(folder.join(source))?) {
                // With `concat!`, only the folder is known.
                let is_held = |path| files.iter().any(|file| file.starts_with(&path));
                if !within_package(source, included).is_some_and(is_held) {
                    missing.push(format!("{name} lacks {included}, for {}", source.display()));
                }
            }
        }
        println!("{name}: {} files", files.len());
    }
    ensure(missing.is_empty(), missing.join("\n"))
}

fn included(source: &str) -> impl Iterator<Item = &str> {
    let starts = INCLUDERS.iter().flat_map(|includer| source.split(includer).skip(1));
    starts.filter_map(|rest| Some(rest.split_once('"')?.0))
}

/// `relative` from the package's root, unless it climbs out of that.
fn within_package(source: &Path, relative: &str) -> Option<PathBuf> {
    let mut path = source.parent()?.to_owned();
    for part in relative.split('/') {
        match part {
            ".." => path.pop().then_some(())?,
            _ => path.push(part),
        }
    }
    Some(path)
}
