//! Builds that are only compiled and looked at.

use std::fs;

use super::cargo;
use crate::checks::output;
use crate::checks::subject::{CURVES, directory};
use crate::{Result, root};

pub fn holds(file: &[u8], piece: &[u8]) -> bool {
    file.windows(piece.len()).any(|window| window == piece)
}

/// The compiler's helper for 128-bit products is slow there, and need not run in constant time.
pub fn narrow_targets() -> Result {
    for target in ["wasm32-unknown-unknown", "thumbv7em-none-eabi"] {
        let mut command =
            cargo("32-bit", &["build", "--release", "--target", target], "ladderdh", CURVES);
        output(&mut command)?;
        let library =
            fs::read(directory().join("32-bit").join(target).join("release/libladderdh.rlib"))?;
        if holds(&library, b"__multi3") {
            return Err(format!("the build for {target} calls __multi3").into());
        }
    }
    Ok(())
}

pub fn without_sse() -> Result {
    ["x86_64-unknown-none", "x86_64-unknown-uefi"].iter().try_for_each(|target| {
        let action = ["build", "--release", "--target", target];
        let mut command = cargo("no-sse", &action, "ladderdh", &["x25519", "x448", "p256"]);
        // The host's compiler makes no objects for UEFI.
        if target.ends_with("uefi") {
            command.env_remove("LADDERDH_REQUIRE_ASM");
        }
        output(&mut command).map(drop)
    })
}

/// With rustc alone, and on bare metal without NEON. An unoptimised build assembles every kernel too.
pub fn arm_systems() -> Result {
    let targets = [
        "aarch64-apple-darwin",
        "aarch64-pc-windows-msvc",
        "aarch64-linux-android",
        "aarch64-unknown-none-softfloat",
    ];
    targets.iter().try_for_each(|target| {
        output(&mut cargo("arm-systems", &["build", "--target", target], "ladderdh", CURVES))
            .map(drop)
    })
}

/// Links a program, so that the assembly's symbols must resolve.
pub fn windows() -> Result {
    let action = ["build", "--target", "x86_64-pc-windows-gnu"];
    output(&mut cargo("windows", &action, "subject", &["x25519", "x448", "p384"])).map(drop)
}

pub fn oldest_rust() -> Result {
    let toolchain = concat!("+", env!("CARGO_PKG_RUST_VERSION"), ".0");
    output(&mut cargo("rust-version", &[toolchain, "build"], "ladderdh", &["full"])).map(drop)
}

/// Each feature alone, and none. A build holds the table of its own curve and of no other.
pub fn each_feature() -> Result {
    let samples = CURVES.iter().map(|curve| table_sample(curve)).collect::<Result<Vec<_>>>()?;
    for feature in ["", "getrandom", "formats", "serde"].into_iter().chain(CURVES.iter().copied()) {
        output(&mut cargo("features", &["build"], "ladderdh", &[feature]))?;
        let library = fs::read(directory().join("features/debug/libladderdh.rlib"))?;
        for (curve, sample) in CURVES.iter().zip(&samples) {
            if holds(&library, sample) != (*curve == feature) {
                return Err(
                    format!("the table of {curve} is wrongly in or out with [{feature}]").into()
                );
            }
        }
    }
    Ok(())
}

/// A word from the middle of the curve's tables.
fn table_sample(curve: &str) -> Result<[u8; 8]> {
    let source = fs::read_to_string(root().join(format!("src/curve/tables/{curve}.rs")))?;
    let literals = source[source.len() / 2..].split("0x").skip(1);
    let mut words = literals.filter_map(|text| u64::from_str_radix(text.get(..16)?, 16).ok());
    Ok(words.find(|word| word >> 56 != 0).ok_or("no table word found")?.to_le_bytes())
}
