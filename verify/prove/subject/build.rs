//! Runs the library's build script, with every curve turned on.

use std::env;

#[path = "../../../build.rs"]
mod library;
#[macro_use]
#[path = "../../../src/lists.rs"]
mod lists;

macro_rules! features {
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
        ["__internals", $($feature),*]
    };
}

fn main() {
    println!("cargo::rustc-check-cfg=cfg(feature, values(any()))");
    for feature in with_curves!(features) {
        println!("cargo::rustc-cfg=feature=\"{feature}\"");
        // SAFETY: there is no other thread.
        unsafe { env::set_var(format!("CARGO_FEATURE_{}", feature.to_uppercase()), "1") };
    }
    // The paths that it tells Cargo to watch are not in this package, so each build is a fresh one.
    env::set_current_dir("../../..").expect("this package is in the library's checkout");
    library::main();
}
