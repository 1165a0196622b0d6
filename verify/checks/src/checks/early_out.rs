//! `cargo xtask early-out [curve]...`: on Cortex-A53 and A55 a 64-bit product ends early if an operand
//! fits 32 bits. So where a thread may meet one, no such product may see anything that depends on a secret.
//!
//! qemu logs the registers at each of those instructions. The logs of three secrets must agree, with an
//! ordinary peer and with one whose u is 9.

use std::collections::BTreeMap;
use std::fs;

use super::binary::Binary;
use super::subject::{ANY_ARM_CORE, Subject, only_curves};
use super::{in_parallel, output, verdict};
use crate::profile::Profile;
use crate::{Result, ensure};

const SINGLES: &str = "public-key,exchange,encapsulate,prepared-exchange";
const BATCHES: &str = "public-keys,exchanges";

pub fn run(arguments: &[String]) -> Result {
    let curves = only_curves(arguments)?;
    let subject = Subject::in_profile(Profile::AARCH64, &curves)?;
    let binary = Binary::read(&subject.0)?;
    // Any but the last two may share a chip with such a core.
    for (core, expected) in [
        ("cortex-a53", "neon: true"),
        ("cortex-a72", "neon: true"),
        ("cortex-a76", "neon: true"),
        ("neoverse-n1", "neon: false"),
        (ANY_ARM_CORE, "arm64: false"),
    ] {
        let rows = output(&mut subject.command_on(core, &["rows"]))?;
        let row = rows.lines().find_map(|row| row.split_once("Key ")).unwrap_or_default().1;
        let found =
            format!("{}: {}", row.split(' ').next().unwrap_or_default(), row.ends_with("EarlyOut"));
        ensure(found == expected, format!("{core} takes `{row}`"))?;
    }

    let exposed =
        leaks(&subject, &binary, "ordinary", &[curves[0], "arm64", "public-key", "comb"])?;
    ensure(!exposed.is_empty(), "`arm64` passes, so the check cannot fail".into())?;
    let calls = format!("{SINGLES},{BATCHES}");
    let of_curve = |curve: &&str| {
        let mut faults = leaks(&subject, &binary, "ordinary", &[curve, "auto", &calls])?;
        if curve.starts_with('x') {
            faults.extend(leaks(
                &subject,
                &binary,
                "small",
                &[curve, "auto", "exchange,exchanges"],
            )?);
        }
        Ok(faults)
    };
    verdict(in_parallel(&curves, of_curve)?.concat())?;
    println!("on a Cortex-A53, no 64-bit product sees a secret; `arm64` was caught");
    Ok(())
}

/// The cases in which a 64-bit product of the library sees a secret, each with the first such function.
fn leaks(subject: &Subject, binary: &Binary, peer: &str, words: &[&str]) -> Result<Vec<String>> {
    let log = tempfile::NamedTempFile::new()?;
    let logged = |settings: &[(&str, &str)]| -> Result<(String, String)> {
        let mut command = subject.command_on("cortex-a53", &[&["trace"], words].concat());
        command.envs(settings.iter().copied()).env("QEMU_LOG_FILENAME", log.path());
        Ok((output(command.env("PEER", peer))?, fs::read_to_string(log.path())?))
    };
    // qemu is slow with a long filter, so that holds only the products which run.
    let (_, translated) = logged(&[("QEMU_LOG", "in_asm")])?;
    let address =
        |line: &str| u64::from_str_radix(line.strip_prefix("0x")?.split_once(':')?.0, 16).ok();
    let sites = BTreeMap::from_iter(
        translated
            .lines()
            .filter_map(address)
            .filter_map(|site| Some((site, factors(binary, site)?))),
    );
    let mark = binary.functions.values().find(|function| function.name == "subject::mark::mark");
    let mark = mark.ok_or("the subject has no mark")?.address;
    let filter =
        Vec::from_iter(sites.keys().chain([&mark]).map(|site| format!("{site:#x}+4"))).join(",");
    let (names, states) = logged(&[
        ("QEMU_LOG", "cpu,nochain"),
        ("QEMU_SINGLESTEP", "1"),
        ("QEMU_DFILTER", &filter),
    ])?;

    // What lies between two marks is a run.
    let mut parts = vec![Vec::new()];
    for state in states.split(" PC=").skip(1) {
        let words = state.split_whitespace().map(|word| word.rsplit('=').next().unwrap_or(word));
        let numbers = Vec::from_iter(words.map_while(|word| u64::from_str_radix(word, 16).ok()));
        let Some(&registers) = sites.get(&numbers[0]) else {
            parts.push(Vec::new());
            continue;
        };
        // If both operands always fit 32 bits, it always ends early.
        let operands = registers.map(|register| numbers[1 + register]);
        let seen = (operands.iter().any(|operand| operand >> 32 != 0)).then_some(operands);
        parts.last_mut().expect("there is one").push((numbers[0], seen));
    }
    let runs = Vec::from_iter(names.lines().zip(parts.iter().skip(1).step_by(2)));
    ensure(
        !runs.is_empty() && parts.len() == 2 * runs.len() + 1,
        format!("{words:?} was not logged"),
    )?;
    let fault = |runs: &[(&str, &Vec<_>)]| {
        let mut pairs = runs.iter().flat_map(|run| run.1.iter().zip(runs[0].1));
        let (&(site, _), _) = pairs.find(|(a, b)| a != b)?;
        let (_, function) = binary.functions.range(..=site).next_back()?;
        Some(format!(
            "{}, {peer} peer: {} multiplies a secret at {site:x}",
            runs[0].0, function.name
        ))
    };
    Ok(runs.chunk_by(|a, b| a.0 == b.0).filter_map(fault).collect())
}

/// The registers that hold the factors, if `site` has a MADD, MSUB, SMULH or UMULH of 64 bits.
fn factors(binary: &Binary, site: u64) -> Option<[usize; 2]> {
    let code = u32::from_le_bytes(*binary.bytes.get(binary.offset(site)..)?.first_chunk()?);
    matches!(code >> 21, 0x4d8 | 0x4da | 0x4de)
        .then(|| [5, 16].map(|shift| (code >> shift & 31) as usize))
}
