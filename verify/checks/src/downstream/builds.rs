//! Other build systems, compilers and lock files than ours.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::scratch::Scratch;
use crate::programs::{command, output, run};
use crate::{Result, ensure};

/// Compares every back end with the portable one, on X25519 and X448.
const BACKENDS: &str = include_str!("programs/backends.rs");

fn dependency(source: &Path, features: &str) -> String {
    format!("ladderdh = {{ path = {source:?}, default-features = false, features = [{features}] }}")
}

/// What the build script makes of each spelling of the flags that matter to it.
pub fn flags(scratch: &Scratch) -> Result {
    let script = scratch.builds.join("build-script");
    fs::create_dir_all(&scratch.builds)?;
    run(command("rustc", &scratch.checkout, "--edition=2024 build.rs -o").arg(&script))?;
    for (level, flags, cfg, is_set) in [
        ("0", "", "unoptimized", true),
        ("0", "-O", "unoptimized", false),
        ("0", "-Copt-level=0 -C opt-level=s", "unoptimized", false),
        ("0", "-Zmir-opt-level=3", "unoptimized", true),
        ("3", "-Copt-level=0", "unoptimized", true),
        ("3", "--codegen=opt_level=0", "unoptimized", true),
        ("3", "-Zmir-opt-level=0", "unoptimized", false),
        ("3", "-Z mir-opt-level=0 -Clink-arg=--opt-level=0", "unoptimized", false),
        ("0", "-Zcodegen-backend=llvm -Lcranelift", "x86_kernels", true),
        ("0", "-Zcodegen-backend=cranelift", "x86_kernels", false),
        ("0", "-Z codegen-backend=/lib/librustc_codegen_cranelift.so", "x86_kernels", false),
    ] {
        let mut script = std::process::Command::new(&script);
        script.env_clear().env("OPT_LEVEL", level);
        script.env("CARGO_CFG_TARGET_ARCH", "x86_64").env("CARGO_CFG_TARGET_POINTER_WIDTH", "64");
        let printed = output(script.env("CARGO_ENCODED_RUSTFLAGS", flags.replace(' ', "\x1f")))?;
        let is_right = printed.contains(&format!("rustc-cfg={cfg}\n")) == is_set;
        ensure(is_right, format!("`{cfg}` is wrong at opt-level {level} with `{flags}`"))?;
    }
    Ok(())
}

/// Nix's `buildRustCrate` does not tell a build script the target's features.
pub fn nix(scratch: &Scratch) -> Result {
    let (_, folder) = scratch.unpacked_package("nix-package")?;
    let script = fs::read_to_string(folder.join("build.rs"))?;
    let start = "fn main() {";
    ensure(script.contains(start), "the build script has no `main`".into())?;
    let forgetful = format!("{start} unsafe {{ env::remove_var(\"CARGO_CFG_TARGET_FEATURE\") }};");
    fs::write(folder.join("build.rs"), script.replace(start, &forgetful))?;
    let user = scratch.new_crate("nix", &dependency(&folder, r#""x25519", "x448""#), BACKENDS)?;
    run(&mut scratch.cargo(&user, "run -q"))
}

/// It needs a nightly compiler with `rust-src`.
pub fn memory_sanitizer(scratch: &Scratch) -> Result {
    let manifest = dependency(&scratch.checkout, r#""x25519", "x448""#);
    let user = scratch.new_crate("sanitized", &manifest, BACKENDS)?;
    let arguments = "+nightly run -q -Zbuild-std --target x86_64-unknown-linux-gnu";
    // The library with the optimiser and without. The rest is quicker to build without.
    ["0", "3"].into_iter().try_for_each(|level| {
        let mut cargo = scratch.cargo(&user, arguments);
        cargo.arg(format!("--config=profile.dev.package.ladderdh.opt-level={level}"));
        run(cargo.env("RUSTFLAGS", "-Zsanitizer=memory"))
    })
}

/// The host's compiler makes ELF objects, which neither of these targets can link.
pub fn foreign_objects(scratch: &Scratch) -> Result {
    let manifest = dependency(&scratch.checkout, r#""x448""#);
    let user = scratch.new_crate("foreign", &manifest, include_str!("programs/x448.rs"))?;
    ["x86_64-pc-windows-gnu", "x86_64-unknown-uefi"].into_iter().try_for_each(|target| {
        let mut cargo = scratch.cargo(&user, &format!("build -q --target {target}"));
        run(cargo.env("CC", "gcc").env_remove("LADDERDH_REQUIRE_ASM"))
    })
}

/// The library runs on the oldest release that it accepts of each dependency.
pub fn floors(scratch: &Scratch) -> Result {
    let packages = packages(scratch)?;
    let library = packages.iter().filter(|package| package["name"] == "ladderdh");
    let pins = String::from_iter(library.flat_map(pins).map(|(_, line)| line));
    let manifest = format!("{}\n{pins}", dependency(&scratch.checkout, r#""full""#));
    run(&mut scratch.cargo(&scratch.new_crate("floors", &manifest, BACKENDS)?, "run -q"))
}

/// So does each adapter compile, of those that are not the library's too.
pub fn adapter_floors(scratch: &Scratch) -> Result {
    let packages = packages(scratch)?;
    let library = packages.iter().filter(|package| package["name"] == "ladderdh");
    let shared = Vec::from_iter(library.flat_map(pins).map(|(name, _)| name));
    for package in &packages {
        let folder = PathBuf::from(text(&package["manifest_path"])).with_file_name("");
        if folder.starts_with(scratch.checkout.join("adapters")) {
            let own = pins(package).filter(|(name, _)| !shared.contains(name));
            let own = String::from_iter(own.map(|(_, line)| line));
            let name = text(&package["name"]);
            let manifest = format!("{name}.path = {folder:?}\n{own}");
            let user = scratch.new_crate(&format!("floors-{name}"), &manifest, "fn main() {}")?;
            run(&mut scratch.cargo(&user, "check -q"))?;
        }
    }
    Ok(())
}

fn packages(scratch: &Scratch) -> Result<Vec<Value>> {
    let arguments = "metadata -q --no-deps --format-version=1";
    let mut metadata: Value =
        serde_json::from_str(&output(&mut scratch.cargo(&scratch.checkout, arguments))?)?;
    Ok(serde_json::from_value(metadata["packages"].take())?)
}

/// Each published dependency's name, and a line of a manifest that holds it at its floor.
fn pins(package: &Value) -> impl Iterator<Item = (&str, String)> {
    let all = package["dependencies"].as_array().into_iter().flatten();
    all.filter(|it| it["kind"] != "dev" && it["path"].is_null()).map(|it| {
        let (name, floor) = (text(&it["name"]), text(&it["req"]).trim_start_matches(['^', '=']));
        let zeros = ".0".repeat(2 - floor.matches('.').count());
        (name, format!("{name} = {{ version = \"={floor}{zeros}\", default-features = false }}\n"))
    })
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
