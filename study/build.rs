//! Says which of the library's x86-64 back ends exist. Its own `cfg`s do not reach this package.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(x86_vectors, x86_kernels, checked, unoptimized)");

    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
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
