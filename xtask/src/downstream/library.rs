//! The main crate as a dependency.

use std::collections::BTreeSet;
use std::fs;

use super::ensure;
use super::scratch::{Scratch, command, output, run};
use crate::Result;

const MOST_DEPENDENCIES: usize = 8;

const MAIN_TYPES: [&str; 7] = [
    "struct.SecretKey",
    "struct.EphemeralSecret",
    "struct.PublicKey",
    "struct.SharedSecret",
    "struct.Engine",
    "enum.Error",
    "batch/index",
];

/// Exchanges on each default curve and back end, between the crates `ours` and `theirs`.
const EXCHANGE: &str = include_str!("programs/exchange.rs");

pub fn dependencies(scratch: &Scratch) -> Result {
    let user = scratch.new_crate("user", &format!("ladderdh.path = {:?}", scratch.checkout), "")?;
    let arguments = "tree -q -p ladderdh --edges normal,no-proc-macro --prefix none --no-dedupe";
    let tree = output(&mut scratch.cargo(&user, arguments))?;
    let others: BTreeSet<&str> = tree.lines().skip(1).collect();
    println!("at run time: {others:?}");
    ensure(others.len() <= MOST_DEPENDENCIES, format!("{} other crates", others.len()))
}

pub fn docs(scratch: &Scratch) -> Result {
    for features in ["", "--features full"] {
        let arguments = format!("doc -q -p ladderdh --no-deps {features}");
        run(scratch.cargo(&scratch.checkout, &arguments).env("RUSTDOCFLAGS", "-D warnings"))?;
    }
    for name in MAIN_TYPES {
        let page = fs::read_to_string(scratch.builds.join(format!("doc/ladderdh/{name}.html")))?;
        // What comes before the first `details` element ends is about the type itself.
        let about = page.split("</details>").next().unwrap_or_default();
        ensure(about.contains("rust-example-rendered"), format!("{name} has no example"))?;
    }
    Ok(())
}

pub fn package(scratch: &Scratch) -> Result {
    let (_, folder) = scratch.unpacked_package("package")?;
    exchange_with_itself(scratch, "from-package", &format!("path = {folder:?}"))
}

pub fn git(scratch: &Scratch) -> Result {
    exchange_with_itself(scratch, "from-git", &format!("git = {:?}", scratch.git_url()?))
}

fn exchange_with_itself(scratch: &Scratch, name: &str, source: &str) -> Result {
    let main = format!("use ladderdh as ours;\nuse ladderdh as theirs;\n{EXCHANGE}");
    let user = scratch.new_crate(name, &format!("ladderdh = {{ {source} }}"), &main)?;
    run(&mut scratch.cargo(&user, "run -q"))
}

pub fn two_versions(scratch: &Scratch) -> Result {
    const LATER: &str = "99.0.0";
    let (version, ours) = scratch.unpacked_package("ours")?;
    let (_, theirs) = scratch.unpacked_package("theirs")?;
    let manifest = fs::read_to_string(theirs.join("Cargo.toml"))?;
    let [old, new] = [&version, LATER].map(|version| format!("\nversion = \"{version}\""));
    fs::write(theirs.join("Cargo.toml"), manifest.replacen(&old, &new, 1))?;

    let manifest = format!(
        "ours = {{ package = \"ladderdh\", version = \"{version}\", path = {ours:?} }}\n\
         theirs = {{ package = \"ladderdh\", version = \"{LATER}\", path = {theirs:?} }}"
    );
    let user = scratch.new_crate("two-versions", &manifest, EXCHANGE)?;
    run(&mut scratch.cargo(&user, "run -q"))?;

    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        println!("skipped the symbols and the stack: they are checked on x86-64 Linux");
        return Ok(());
    }
    let inspect =
        |tool, options| output(command(tool, &scratch.builds, options).arg("debug/two-versions"));
    // Were the names equal, the linker would take one version's kernels for both, and say nothing.
    let symbols = inspect("nm", "--defined-only --just-symbols")?;
    let [our_kernels, their_kernels] = [&version, LATER].map(|version| {
        let prefix = format!("ladderdh_{}_", version.replace(['.', '-'], "_"));
        symbols.lines().filter_map(|name| name.strip_prefix(&prefix)).collect::<BTreeSet<_>>()
    });
    let each_has_its_own = !our_kernels.is_empty() && our_kernels == their_kernels;
    ensure(each_has_its_own, format!("kernels: {our_kernels:?} and {their_kernels:?}"))?;

    let headers = inspect("readelf", "--program-headers --wide")?;
    let stack = headers.lines().find(|line| line.contains("GNU_STACK")).unwrap_or("no GNU_STACK");
    ensure(stack.contains(" RW "), format!("the stack is executable: {stack}"))
}
