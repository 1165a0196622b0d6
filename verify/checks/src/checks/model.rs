//! `cargo xtask model [curve]... [word]...`: modelled cycles on Arm cores, where none is at hand.
//!
//! qemu records each instruction of one real call, and llvm-mca runs that record on its model of a
//! core. Words choose cores, operations and who runs them, as in `neoverse-n1 exchange neon`.
//! It needs `llvm-mca` and `llvm-objdump` of LLVM 22 on the path, and what `cargo xtask targets` needs.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use super::qemu::Recorder;
use super::subject::{ANY_ARM_CORE, Subject, split_curves};
use super::{in_parallel, output};
use crate::Result;
use crate::profile::Profile;

/// By llvm-mca's name, with the core that qemu plays for it.
const CORES: [(&str, &str); 2] = [("neoverse-n1", "neoverse-n1"), ("neoverse-v2", ANY_ARM_CORE)];
const OPERATIONS: [&str; 3] = ["exchange", "keygen", "batch"];
const FORCED: [&str; 3] = ["portable", "arm64", "neon"];
const IN_GRAVIOLA: [&str; 3] = ["x25519", "p256", "p384"];
/// A longer record is modelled by this many evenly spaced slices. The count is a prime, so that they
/// do not keep meeting the same part of each key's work.
const SLICES: usize = 29;
const SLICE: usize = 10_000;

pub fn run(arguments: &[String]) -> Result {
    let (curves, words) = split_curves(arguments);
    let known = [&CORES.map(|core| core.0)[..], &OPERATIONS, &FORCED, &["auto"]].concat();
    if let Some(word) = words.iter().find(|word| !known.contains(word)) {
        return Err(format!("{word} is no curve, and none of {}", known.join(", ")).into());
    }
    let chosen = |all: &[&'static str], otherwise: &[&'static str]| {
        let named: Vec<_> = all.iter().copied().filter(|name| words.contains(name)).collect();
        if named.is_empty() { otherwise.to_vec() } else { named }
    };
    let subject =
        Subject::build("aarch64", Profile::AARCH64, &[&curves[..], &["graviola"]].concat())?;
    let (recorder, listing) = (Recorder::new(&subject)?, listing(&subject)?);

    println!(
        "Modelled, in thousands of cycles a key (and of instructions). A ratio above 1 is faster."
    );
    let cores = chosen(&CORES.map(|core| core.0), &CORES.map(|core| core.0));
    for (core, played) in CORES.into_iter().filter(|core| cores.contains(&core.0)) {
        for curve in &curves {
            for operation in chosen(&OPERATIONS, &OPERATIONS) {
                let yardstick = if IN_GRAVIOLA.contains(curve) { "graviola" } else { "portable" };
                let mut runners = vec![yardstick];
                runners.extend(chosen(&[&FORCED[..], &["auto"]].concat(), &["auto"]));
                runners.dedup();
                let costs = in_parallel(&runners, |who| {
                    let (keys, runs) =
                        recorder.run(played, true, &["model", curve, who, operation])?;
                    let (keys, record) =
                        (keys.trim().parse::<f64>()?, runs.last().ok_or("no record")?);
                    let sample = sample(record);
                    let scale = record.len() as f64 / sample.len() as f64;
                    Ok((
                        cycles(core, &listing, &sample)? * scale / keys,
                        record.len() as f64 / keys,
                    ))
                })?;
                print!("{core} {curve:<6} {operation:<8}");
                for (who, (cycles, instructions)) in runners.iter().zip(&costs) {
                    print!("  {who} {:.1} ({:.0})", cycles / 1e3, instructions / 1e3);
                    if *who != yardstick {
                        print!(" = {:.2}", costs[0].0 / cycles);
                    }
                }
                println!();
            }
        }
    }
    Ok(())
}

fn sample(record: &[u64]) -> Vec<u64> {
    if record.len() <= SLICES * SLICE {
        return record.to_vec();
    }
    record.chunks_exact(record.len() / SLICES).flat_map(|part| &part[..SLICE]).copied().collect()
}

/// Each instruction by its address, as llvm-mca can take it.
fn listing(subject: &Subject) -> Result<HashMap<u64, String>> {
    let text =
        output(Command::new("llvm-objdump").args(["-d", "--no-show-raw-insn"]).arg(&subject.0))?;
    let instruction = |line: &str| {
        let (address, text) = line.trim_start().split_once(':')?;
        let text = text.split("//").next()?.trim();
        let text = match text.split_whitespace().next()? {
            // It would charge a call 100 cycles.
            "bl" | "blr" | "ret" => "b start".to_owned(),
            _ if text.ends_with('>') => {
                format!("{}start", text.split_once(" <")?.0.rsplit_once("0x")?.0)
            }
            _ => text.to_owned(),
        };
        Some((u64::from_str_radix(address, 16).ok()?, text))
    };
    Ok(text.lines().filter_map(instruction).collect())
}

fn cycles(core: &str, listing: &HashMap<u64, String>, record: &[u64]) -> Result<f64> {
    let lines: Option<Vec<_>> =
        record.iter().map(|address| listing.get(address).map(String::as_str)).collect();
    let source = tempfile::NamedTempFile::new()?;
    fs::write(
        &source,
        format!("start:\n{}\n", lines.ok_or("an address is not in the listing")?.join("\n")),
    )?;
    let mut mca = Command::new("llvm-mca");
    mca.args([
        "-mtriple=aarch64",
        "-iterations=1",
        "-instruction-info=false",
        "-resource-pressure=false",
    ]);
    let report = output(mca.arg(format!("-mcpu={core}")).arg(source.path()))?;
    let total = report.lines().find_map(|line| line.strip_prefix("Total Cycles:"));
    Ok(total.ok_or("llvm-mca gave no cycles")?.trim().parse()?)
}
