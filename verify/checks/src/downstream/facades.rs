//! The facades for `x25519-dalek`, under the crates that use it.

use std::fs;
use std::path::{Path, PathBuf};

use super::scratch::Scratch;
use crate::programs::{output, run};
use crate::{Result, ensure};

const FEATURES: [&str; 7] = [
    "alloc",
    "getrandom",
    "precomputed-tables",
    "reusable_secrets",
    "serde",
    "static_secrets",
    "zeroize",
];

fn facade(scratch: &Scratch, major: u8) -> PathBuf {
    scratch.checkout.join(format!("adapters/x25519-dalek-{major}"))
}

/// Every form of the patch that the READMEs show.
pub fn patch(scratch: &Scratch) -> Result {
    let url = scratch.git_url()?;
    let by_git = |major| format!("git = {url:?}, version = \"{major}\"");
    let by_path = |major| format!("path = {:?}", facade(scratch, major));
    for (form, source) in [("path", &by_path as &dyn Fn(u8) -> String), ("git", &by_git)] {
        for majors in [&[2][..], &[3], &[2, 3]] {
            let (mut dependencies, mut patches, mut calls) = (vec![], vec![], vec![]);
            for &major in majors {
                let renamed = format!("dalek{major} = {{ package = \"x25519-dalek\",");
                dependencies.push(format!(
                    "{renamed} version = \"{major}\", features = [\"getrandom\"] }}"
                ));
                let start = if majors.len() == 1 { "x25519-dalek = {" } else { &renamed };
                patches.push(format!("{start} {} }}", source(major)));
                calls.push(format!("exchange!(dalek{major});"));
            }
            let manifest = [dependencies, vec!["[patch.crates-io]".into()], patches].concat();
            let main =
                format!("{}fn main() {{ {} }}", include_str!("programs/dalek.rs"), calls.concat());
            let name = format!("patch-{form}-{}", majors.iter().sum::<u8>());
            let user = scratch.new_crate(&name, &manifest.join("\n"), &main)?;
            ensure_patched(scratch, &user, majors)?;
            run(&mut scratch.cargo(&user, "run -q"))?;
        }
    }
    Ok(())
}

/// The facades are outside the workspace, so no other command tests or lints them.
pub fn own_tests(scratch: &Scratch) -> Result {
    for major in [2, 3] {
        let cargo = |arguments: &str| run(&mut scratch.cargo(&facade(scratch, major), arguments));
        cargo("fmt --check")?;
        cargo("test -q")?;
        cargo("clippy -q --all-targets -- -D warnings")?;
        cargo("clippy -q --no-default-features -- -D warnings")?;
        for feature in FEATURES {
            cargo(&format!("clippy -q --no-default-features --features {feature} -- -D warnings"))?;
        }
        without_allocator(scratch, major)?;
    }
    Ok(())
}

/// With every feature under which the real crate needs none.
fn without_allocator(scratch: &Scratch, major: u8) -> Result {
    let features = FEATURES.iter().filter(|&&feature| feature != "alloc");
    let manifest = format!(
        "x25519-dalek = {{ path = {:?}, default-features = {}, features = {:?} }}
        [lib]
        path = 'src/main.rs'
        crate-type = ['staticlib']
        [profile.dev]
        panic = 'abort'",
        facade(scratch, major),
        major == 3,
        Vec::from_iter(features),
    );
    let source = include_str!("programs/dalek_no_std.rs");
    let user = scratch.new_crate(&format!("no-allocator-{major}"), &manifest, source)?;
    run(&mut scratch.cargo(&user, "check -q --lib"))
}

/// Its tests that need root and a TUN device are behind a feature, which stays off.
pub fn boringtun(scratch: &Scratch) -> Result {
    test_suite(scratch, "boringtun", "0.7.1", 2)
}

pub fn hpke(scratch: &Scratch) -> Result {
    test_suite(scratch, "hpke", "0.15.3", 3)
}

fn test_suite(scratch: &Scratch, name: &str, version: &str, major: u8) -> Result {
    let folder = scratch.published(name, version)?;
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    let patch = format!("x25519-dalek = {{ path = {:?} }}", facade(scratch, major));
    fs::write(folder.join("Cargo.toml"), format!("{manifest}\n[patch.crates-io]\n{patch}\n"))?;
    // The README's step for a lock file that holds an older release.
    run(&mut scratch.cargo(&folder, "update -q zeroize cpufeatures"))?;
    ensure_patched(scratch, &folder, &[major])?;
    run(&mut scratch.cargo(&folder, "test -q"))
}

/// Cargo only warns about a patch that it does not use, and the tests would pass without it.
fn ensure_patched(scratch: &Scratch, folder: &Path, majors: &[u8]) -> Result {
    let users = output(&mut scratch.cargo(folder, "tree -q --invert ladderdh --prefix none"))?;
    for major in majors {
        let moved = users.contains(&format!("x25519-dalek v{major}."));
        ensure(moved, format!("x25519-dalek {major} is not patched:\n{users}"))?;
    }
    Ok(())
}
