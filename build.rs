//! Decides which x86-64 back ends this target can hold, and assembles the wide kernels.

use std::env;
use std::error::Error;

/// The features whose kernels are in `asm/linked/`.
const WIDE_CURVES: [&str; 4] = ["P384", "P521", "X448", "X41417"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=asm/linked");
    println!("cargo::rerun-if-env-changed=LADDERDH_REQUIRE_ASM");
    println!("cargo::rustc-check-cfg=cfg(x86_vectors, x86_kernels, narrow_multiplier, twins)");

    // `Engine::emulated` doubles the time of a release build, where only valgrind and fuzzing
    // need it.
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    let is_fuzzed = env::var_os("CARGO_CFG_FUZZING").is_some();
    if has_feature("__VALGRIND") || has_feature("__INTERNALS") && (is_debug || is_fuzzed) {
        println!("cargo::rustc-cfg=twins");
    }

    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_64_bit = target("POINTER_WIDTH") == "64";
    // wasm64 has no 64×64-bit product either.
    if !is_64_bit || target("FAMILY").contains("wasm") {
        println!("cargo::rustc-cfg=narrow_multiplier");
    }
    // Miri runs no assembly, and the vector words hold some too.
    if target("ARCH") != "x86_64" || !is_64_bit || env::var_os("CARGO_CFG_MIRI").is_some() {
        return;
    }
    // Kernels and firmware switch the vector registers off.
    if target("FEATURE").split(',').any(|feature| feature == "sse2") {
        println!("cargo::rustc-cfg=x86_vectors");
    }
    match assemble_kernels() {
        Ok(()) => println!("cargo::rustc-cfg=x86_kernels"),
        Err(cause) => {
            let required = env::var("LADDERDH_REQUIRE_ASM").is_ok_and(|value| value == "1");
            let level = if required { "error" } else { "warning" };
            let cause = cause.to_string().replace('\n', " ");
            println!("cargo::{level}=the MULX and ADX back ends cannot be built: {cause}");
        }
    }
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn assemble_kernels() -> Result<(), Box<dyn Error>> {
    // With two versions of the crate in one binary, equal names would let the linker pick either.
    let version = env!("CARGO_PKG_VERSION").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let prefix = format!("ladderdh_{version}_");
    println!("cargo::rustc-env=KERNEL_PREFIX={prefix}");

    let mut build = cc::Build::new();
    let mut needs_assembler = false;
    for curve in WIDE_CURVES {
        if has_feature(curve) {
            build.define(&format!("WITH_{curve}"), None);
            needs_assembler = true;
        }
    }
    // The narrow kernels are inline, and rustc assembles them itself.
    if !needs_assembler {
        return Ok(());
    }
    if build.try_get_compiler()?.is_like_msvc() {
        return Err("MSVC does not read GNU assembly".into());
    }
    for (instructions, adx) in [("mulx", "0"), ("adx", "1")] {
        build
            .clone()
            .file("asm/linked/kernels.S")
            .define("PREFIX", format!("{prefix}{instructions}_").as_str())
            .define("ADX", adx)
            .try_compile(&format!("{prefix}{instructions}"))?;
    }
    Ok(())
}
