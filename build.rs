//! Decides which x86-64 back ends this target can hold.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(x86_vectors, x86_kernels, narrow_multiplier)");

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
    println!("cargo::rustc-cfg=x86_kernels");
}
