//! The guards on a microcontroller: `firmware.rs` on qemu's Cortex-M4.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use object::{Object, ObjectSegment};

use super::{WIPING, patch};
use crate::checks::binary::Binary;
use crate::checks::subject::{self, Row, rows};
use crate::checks::{output, verdict};
use crate::profile::Profile;
use crate::{Result, root};

const BARE_METAL: &str = "thumbv7em-none-eabi";
/// It has no prebuilt `core`, so it needs the component `rust-src`.
const WITH_OS: &str = "thumbv7em-nuttx-eabi";
const SOURCES: &str = "verify/checks/src/checks/wipe";
/// What firmware is built with.
const PROFILES: [Profile; 4] = [Profile::DEFAULT, Profile::S, Profile::Z_LTO, Profile::DEBUG];
/// What FreeRTOS pushes to switch tasks, with the floating-point registers.
const LEAST_MARGIN: usize = 208;
/// For one X25519 exchange or key in an optimised build, wipe included.
const X25519_LIMIT: usize = 5000;
/// The same for reading a key's bytes.
const FROM_BYTES_LIMIT: usize = 1500;
/// For each call of the hpke adapter on X25519 in an optimised build, over what the stock KEM takes.
const HPKE_EXTRA_LIMIT: usize = 3000;
/// On P-256 the exchange's own table goes deeper than that.
const HPKE_P256_LIMIT: usize = 13_000;
/// On either curve, if hpke and the hashes are not optimised.
const HPKE_UNOPTIMIZED_LIMIT: usize = 20_000;
/// For a program of one X25519 exchange, in the default profile.
const FLASH_LIMIT: u64 = 40_000;
const THUMB_RETURN: [u8; 2] = 0x4770u16.to_le_bytes();

/// Without `alloc`, in each profile.
pub fn bare_metal(curves: &[&str]) -> Result {
    let mut faults = Vec::new();
    for profile in PROFILES {
        faults.extend(check(BARE_METAL, profile, curves)?);
    }
    let file = fs::read(build(BARE_METAL, Profile::DEFAULT, &["x25519", "exchange-only"])?)?;
    let flash: u64 = object::File::parse(&*file)?.segments().map(|part| part.file_range().1).sum();
    println!("a program of one X25519 exchange takes {flash} bytes of flash");
    faults.extend((flash > FLASH_LIMIT).then(|| format!("that is over {FLASH_LIMIT}")));
    verdict(faults)
}

/// For a target that names an operating system. The firmware asks nothing of it.
pub fn with_os(curves: &[&str]) -> Result {
    verdict(check(WITH_OS, Profile::DEFAULT, curves)?)
}

/// The hpke adapter beside the stock KEMs.
pub fn hpke(curves: &[&str]) -> Result {
    let mut faults = Vec::new();
    for profile in [Profile::DEFAULT, Profile::Z_LTO, Profile::MIXED] {
        faults.extend(check(BARE_METAL, profile, &[curves, &["hpke"]].concat())?);
    }
    // A Cortex-M0 cannot compare and swap, and so has no `Arc`.
    let mut cargo = subject::cargo("cortex-m0");
    cargo.args(["check", "--quiet", "--package=ladderdh-hpke", "--target=thumbv6m-none-eabi"]);
    output(cargo.args(["--no-default-features", "--features=x25519"]))?;
    verdict(faults)
}

fn check(target: &str, profile: Profile, features: &[&str]) -> Result<Vec<String>> {
    println!("{target}, {}: bytes used/wiped", profile.name);
    let firmware = build(target, profile, features)?;
    let (all, mut faults) = (emulate(&firmware)?, Vec::new());
    for (row, without) in all.iter().zip(emulate(&without_wipe(&firmware)?)?) {
        let found = judge(row, &without, &all, profile.is_optimized())?;
        faults.extend(found.iter().map(|fault| format!("{} {}: {fault}", profile.name, row.case)));
    }
    Ok(faults)
}

/// What is wrong with a case, given its run `without` the wipe, and `all` of the others.
fn judge(row: &Row, without: &Row, all: &[Row], is_optimized: bool) -> Result<Vec<&'static str>> {
    let tests = if row.has("overflow") {
        let [beyond] = row.numbers::<usize, 1>()?;
        vec![
            (beyond > 0 && !row.has("plant"), "writes past the guard region"),
            (beyond == 0 && row.has("plant"), "not caught"),
        ]
    } else {
        let ([wiped, left], [used, exposed]) =
            (row.numbers::<usize, 2>()?, without.numbers::<usize, 2>()?);
        println!("  {:<32}{used}/{wiped}", row.case);
        // Our private key holds its public key, so reading one is the work of deriving a pair.
        let stock = row.case.replace("from-bytes", "derive").replace("ours", "stock");
        let limit = match all.iter().find(|it| it.case == stock) {
            _ if row.has("ours") && !is_optimized => HPKE_UNOPTIMIZED_LIMIT,
            _ if row.has("stock") || !is_optimized => usize::MAX,
            _ if row.has("ours") && row.has("p256") => HPKE_P256_LIMIT,
            Some(stock) if row.has("ours") => stock.numbers::<usize, 2>()?[0] + HPKE_EXTRA_LIMIT,
            _ if row.has("from-bytes") => FROM_BYTES_LIMIT,
            _ if row.has("x25519") && (row.has("exchange") || row.has("comb")) => X25519_LIMIT,
            _ => usize::MAX,
        };
        // hpke's own functions wipe nothing behind them.
        let is_wiped = !row.has("stock") && !row.has("single-shot");
        let only_copies = row.has("from-bytes") || row.has("to-bytes");
        vec![
            (is_wiped && left > 0, "leaves secret bytes"),
            (exposed == 0 && !only_copies, "passes without the wipe"),
            (is_wiped && wiped < used + LEAST_MARGIN, "wipes too little"),
            (wiped > limit, "takes too much stack"),
        ]
    };
    Ok(tests.into_iter().filter_map(|(fails, fault)| fails.then_some(fault)).collect())
}

/// Builds the firmware in a package of its own, so that only the adapter turns on `alloc`.
fn build(target: &str, profile: Profile, features: &[&str]) -> Result<PathBuf> {
    let name = format!("cortex-m4-{}", profile.name);
    let (package, sources) = (subject::directory().join(&name), root().join(SOURCES));
    let curves = subject::CURVES.iter().map(|&curve| {
        let kems = match curve {
            "x25519" => "'ladderdh-hpke?/x25519'",
            "p256" => "'ladderdh-hpke?/p256', 'hpke?/nistp'",
            _ => "",
        };
        format!("{curve} = ['ladderdh/{curve}', {kems}]\n")
    });
    let manifest = format!(
        "package = {{ name = 'firmware', edition = '2024' }}
        bin = [{{ name = 'firmware', path = {:?} }}]
        profile.release = {{ panic = 'abort' }}
        [dependencies]
        hpke = {{ version = '0.15', default-features = false, features = ['aes'], optional = true }}
        ladderdh = {{ path = {:?}, default-features = false, features = ['__lists'] }}
        ladderdh-hpke = {{ path = {:?}, default-features = false, optional = true }}
        [workspace]
        [features]
        exchange-only = []
        hpke = ['dep:hpke', 'dep:ladderdh-hpke']
        {}",
        sources.join("firmware.rs"),
        root(),
        root().join("adapters/hpke"),
        String::from_iter(curves),
    );
    fs::create_dir_all(&package)?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock"))?;

    let mut cargo = subject::cargo(&name);
    cargo.current_dir(&package).args(["rustc", "--quiet", "--release", "--target", target]);
    if target == WITH_OS {
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core");
    }
    profile.apply(&mut cargo).arg("--features").arg(features.join(","));
    output(cargo.arg("--").arg(format!("-Clink-arg=-T{}", sources.join("firmware.ld").display())))?;
    Ok(package.join(target).join("release/firmware"))
}

fn without_wipe(firmware: &Path) -> Result<PathBuf> {
    let (binary, path) = (Binary::read(firmware)?, firmware.with_extension("patched"));
    let mut bytes = binary.bytes.clone();
    for name in WIPING.into_iter().chain(["::wipe_stack"]) {
        patch(&binary, &mut bytes, name, &THUMB_RETURN);
    }
    fs::write(&path, bytes)?;
    Ok(path)
}

fn emulate(firmware: &Path) -> Result<Vec<Row>> {
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args(["-machine", "mps2-an386", "-display", "none", "-chardev", "stdio,id=out"]);
    rows(qemu.args(["-semihosting-config", "enable=on,chardev=out", "-kernel"]).arg(firmware))
}
