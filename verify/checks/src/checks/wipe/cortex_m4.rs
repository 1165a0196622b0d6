//! The guard on bare metal, without `alloc`: `firmware.rs` on qemu's Cortex-M4.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use object::{Object, ObjectSegment};

use crate::checks::binary::Binary;
use crate::checks::subject::{self, Row, rows};
use crate::checks::{output, verdict};
use crate::{Result, root};

const TARGET: &str = "thumbv7em-none-eabi";
const SOURCES: &str = "verify/checks/src/checks/wipe";
/// The opt-levels that firmware is built with, and whether with LTO. The first is the default.
const PROFILES: [(&str, &str); 4] = [("3", "false"), ("s", "false"), ("z", "fat"), ("0", "false")];
/// An exception's frame, with the floating-point registers.
const LEAST_MARGIN: usize = 108;
/// For one X25519 exchange or key in an optimised build, wipe included.
const X25519_LIMIT: usize = 5000;
/// For a program of one X25519 exchange, in the default profile.
const FLASH_LIMIT: u64 = 40_000;
const THUMB_RETURN: [u8; 2] = 0x4770u16.to_le_bytes();

pub fn run(curves: &[&str]) -> Result {
    let mut faults = Vec::new();
    for (level, lto) in PROFILES {
        println!("opt-level {level}, lto {lto}: bytes used/wiped");
        let firmware = build(level, lto, curves)?;
        for (row, without) in emulate(&firmware)?.iter().zip(emulate(&without_wipe(&firmware)?)?) {
            let found = judge(row, &without, level != "0")?;
            faults.extend(found.iter().map(|fault| format!("{level} {}: {fault}", row.case)));
        }
    }

    let (level, lto) = PROFILES[0];
    let file = fs::read(build(level, lto, &["x25519", "exchange-only"])?)?;
    let flash: u64 = object::File::parse(&*file)?.segments().map(|part| part.file_range().1).sum();
    println!("a program of one X25519 exchange takes {flash} bytes of flash");
    faults.extend((flash > FLASH_LIMIT).then(|| format!("that is over {FLASH_LIMIT}")));
    verdict(faults)
}

/// What is wrong with a case, given its run `without` the wipe.
fn judge(row: &Row, without: &Row, is_optimized: bool) -> Result<Vec<&'static str>> {
    let tests = if row.has("overflow") {
        let [beyond] = row.numbers::<usize, 1>()?;
        vec![
            (beyond > 0 && !row.has("plant"), "writes past the guard region"),
            (beyond == 0 && row.has("plant"), "not caught"),
        ]
    } else {
        let ([wiped, left], [used, exposed]) =
            (row.numbers::<usize, 2>()?, without.numbers::<usize, 2>()?);
        println!("  {:<26}{used}/{wiped}", row.case);
        let is_limited =
            is_optimized && row.has("x25519") && (row.has("exchange") || row.has("comb"));
        vec![
            (left > 0, "leaves secret bytes"),
            (exposed == 0 && !row.has("from-bytes"), "passes without the wipe"),
            (wiped < used + LEAST_MARGIN, "wipes too little"),
            (is_limited && wiped > X25519_LIMIT, "takes too much stack"),
        ]
    };
    Ok(tests.into_iter().filter_map(|(fails, fault)| fails.then_some(fault)).collect())
}

/// Builds the firmware in a package of its own, so that nothing turns on `alloc`.
fn build(level: &str, lto: &str, features: &[&str]) -> Result<PathBuf> {
    let name = format!("cortex-m4-{level}");
    let (package, sources) = (subject::directory().join(&name), root().join(SOURCES));
    let curves = subject::CURVES.iter().map(|curve| format!("{curve} = ['ladderdh/{curve}']\n"));
    let manifest = format!(
        "package = {{ name = 'firmware', edition = '2024' }}
        bin = [{{ name = 'firmware', path = {:?} }}]
        profile.release = {{ panic = 'abort' }}
        dependencies.ladderdh = {{ path = {:?}, default-features = false, features = ['__lists'] }}
        [workspace]
        [features]
        exchange-only = []
        {}",
        sources.join("firmware.rs"),
        root(),
        String::from_iter(curves),
    );
    fs::create_dir_all(&package)?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock"))?;

    let mut cargo = subject::cargo(&name);
    cargo.current_dir(&package).args(["rustc", "--quiet", "--release", "--target", TARGET]);
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level).env("CARGO_PROFILE_RELEASE_LTO", lto);
    cargo.env("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", (level == "0").to_string());
    cargo.arg("--features").arg(features.join(","));
    output(cargo.arg("--").arg(format!("-Clink-arg=-T{}", sources.join("firmware.ld").display())))?;
    Ok(package.join(TARGET).join("release/firmware"))
}

fn without_wipe(firmware: &Path) -> Result<PathBuf> {
    let (binary, path) = (Binary::read(firmware)?, firmware.with_extension("patched"));
    let mut bytes = binary.bytes.clone();
    for function in binary.functions.values().filter(|f| f.name.ends_with("::wipe_stack")) {
        // The lowest bit of its address says that it is Thumb code.
        bytes[binary.offset(function.address & !1)..][..2].copy_from_slice(&THUMB_RETURN);
    }
    fs::write(&path, bytes)?;
    Ok(path)
}

fn emulate(firmware: &Path) -> Result<Vec<Row>> {
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args(["-machine", "mps2-an386", "-display", "none", "-chardev", "stdio,id=out"]);
    rows(qemu.args(["-semihosting-config", "enable=on,chardev=out", "-kernel"]).arg(firmware))
}
