//! Says which of the library's back ends exist. Its own `cfg`s do not reach this package.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(
        "cargo::rustc-check-cfg=cfg(x86_vectors, x86_kernels, arm_vectors, checked, unoptimized)"
    );

    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    let has_neon = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("neon"));
    if is("CARGO_CFG_TARGET_ARCH", "aarch64") && has_neon && env::var_os("CARGO_CFG_MIRI").is_none()
    {
        println!("cargo::rustc-cfg=arm_vectors");
    }
    if is("PROFILE", "debug") {
        println!("cargo::rustc-cfg=checked");
    }
    if is("CARGO_CFG_TARGET_ARCH", "x86_64")
        && is("CARGO_CFG_TARGET_POINTER_WIDTH", "64")
        && env::var_os("CARGO_CFG_MIRI").is_none()
    {
        println!("cargo::rustc-cfg=x86_vectors");
        if !is("CARGO_CFG_TARGET_ENV", "msvc") {
            println!("cargo::rustc-cfg=x86_kernels");
        }
    }
}
