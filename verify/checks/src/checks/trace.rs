//! `cargo xtask trace [profile] [curve]... [back end]...`: different secrets take the same branches and touch
//! the same addresses, in a user's release build on this CPU.
//!
//! By default it traces the back ends that valgrind cannot run. Each instruction is watched on its
//! first `TRACE_VISITS` visits in a call. With the profile `aarch64` it follows every instruction of
//! every back end, under qemu. The default profile also follows the readers of key files.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::binary::Binary;
use super::qemu::Recorder;
use super::subject::{ANY_ARM_CORE, Subject, split_curves};
use super::tracer::{Sites, Step, Tracer};
use super::{in_parallel, verdict};
use crate::Result;
use crate::profile::Profile;

const DEFAULT_VISITS: usize = 3;
/// Between them these reach all of a back end's code. `public-key ladder` runs that of `exchange`.
const OPERATIONS: &str =
    "comb,mu,exchange,exchanges,exchanges-pair,prepared-exchange,prepared-batch";
const FULL_VECTORS: &str = "public-key,public-keys,public-keys-many,exchange,exchanges,exchanges-pair,prepared-exchange,prepared-batch";
/// The forms that read or write a secret's digits, and compute no public key.
const KEY_FILES: &str = "from-hex,parse-base64,any-from-base64,to-hex,to-base64,public-parse-der,public-parse-pem,public-parse-utf-16,public-parse-jwk";

struct Traced {
    case: String,
    steps: Vec<Step>,
    /// The first site at which another secret's run differs.
    parts_at: Option<u64>,
}

pub fn run(arguments: &[String]) -> Result {
    let (profile, arguments) = Profile::split(arguments)?;
    let (curves, mut wanted) = split_curves(&arguments);
    if profile == Profile::AARCH64 {
        return under_qemu(&Subject::in_profile(profile, &curves)?, &curves);
    }
    if wanted.is_empty() {
        wanted = vec!["avx512", "ifma"];
    }
    let visits = std::env::var("TRACE_VISITS").map_or(Ok(DEFAULT_VISITS), |text| text.parse())?;
    let subject = Subject::in_profile(profile, &curves)?;
    let (available, absent) = subject.backends()?;
    let binary = Binary::read(&subject.0)?;
    let sites = Sites::of(&binary);

    let widest = available.last().ok_or("no back end")?;
    let plants = trace(&subject, &sites, visits, &[curves[0], widest, "plant", "branch,index"])?;
    let missed = plants.iter().filter(|plant| plant.parts_at.is_none());
    let mut faults: Vec<_> = missed.map(|plant| format!("{}: not caught", plant.case)).collect();
    println!("caught {} of {} plants on {widest}", plants.len() - faults.len(), plants.len());

    for backend in wanted {
        if absent.contains(&backend) {
            println!("skipped: {backend} (this CPU lacks it)");
            continue;
        }
        let of_curve = |curve: &&str| {
            trace(&subject, &sites, visits, &[curve, backend, OPERATIONS, FULL_VECTORS])
        };
        let cases: Vec<_> = in_parallel(&curves, of_curve)?.into_iter().flatten().collect();
        let steps: usize = cases.iter().map(|case| case.steps.len()).sum();
        println!("{backend}: {} cases, {steps} steps for each secret", cases.len());
        faults.extend(partings(cases, &binary));
    }
    if profile == Profile::DEFAULT {
        // The readers are the same code on every curve. Their loops are short, so every visit counts.
        for curve in curves.iter().filter(|curve| ["x25519", "p256"].contains(curve)) {
            let cases = trace(&subject, &sites, usize::MAX, &[curve, "form", KEY_FILES])?;
            println!("{curve}: {} cases of key files", cases.len());
            faults.extend(partings(cases, &binary));
        }
    }
    verdict(faults)
}

fn partings(cases: Vec<Traced>, binary: &Binary) -> impl Iterator<Item = String> {
    cases.into_iter().filter_map(|Traced { case, parts_at, .. }| {
        let site = parts_at?;
        let function = binary.functions.range(..=site).next_back();
        let name = function.map_or("", |(_, function)| &function.name);
        Some(format!("{case}: secrets part at {site:x}, in {name}"))
    })
}

fn trace(subject: &Subject, sites: &Sites, visits: usize, words: &[&str]) -> Result<Vec<Traced>> {
    let mut command = subject.command(&["trace"]);
    let mut child = command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut names = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();
    // Its first line shows that it has been loaded.
    names.next();
    let tracer = Tracer::attach(sites, child.id())?;
    drop(child.stdin.take());

    let mut cases: Vec<Traced> = Vec::new();
    while let Some(steps) = tracer.next_run(visits)? {
        let case = names.next().ok_or("a run has no name")??;
        match cases.last_mut() {
            Some(first) if first.case == case => {
                let mut pairs = first.steps.iter().zip(&steps);
                let parts_at = pairs.find(|(a, b)| a != b).map(|(step, _)| step.site);
                first.parts_at = first.parts_at.or(parts_at);
            }
            _ => cases.push(Traced { case, steps, parts_at: None }),
        }
    }
    if cases.is_empty() { Err(format!("no case is {words:?}").into()) } else { Ok(cases) }
}

fn under_qemu(subject: &Subject, curves: &[&str]) -> Result {
    let recorder = Recorder::new(subject)?;
    subject.name_skipped_rows()?;
    // Each case, and whether all of its secrets gave the same record.
    let compare = |core, words: &[&str]| -> Result<Vec<(String, bool)>> {
        let (names, records) = recorder.run(core, false, &[&["trace"], words].concat())?;
        let runs: Vec<_> = names.lines().zip(&records).collect();
        if runs.is_empty() || names.lines().count() != records.len() {
            return Err(format!("{words:?} gave {} records", records.len()).into());
        }
        let cases = runs.chunk_by(|a, b| a.0 == b.0);
        Ok(cases
            .map(|runs| (runs[0].0.to_owned(), runs.iter().all(|run| run.1 == runs[0].1)))
            .collect())
    };
    let plants = compare(ANY_ARM_CORE, &[curves[0], "arm64,neon", "plant", "branch,index"])?;
    let missed = plants.iter().filter(|(_, is_same)| *is_same);
    let mut faults: Vec<_> = missed.map(|(case, _)| format!("{case}: not caught")).collect();
    println!("caught {} of {} plants", plants.len() - faults.len(), plants.len());

    let paths = ["portable", "arm64", "neon"].map(|backend| (ANY_ARM_CORE, backend));
    for (core, backend) in paths.into_iter().chain([("cortex-a53", "neon")]) {
        let cases = in_parallel(curves, |curve| {
            compare(core, &[curve, backend, OPERATIONS, FULL_VECTORS])
        })?
        .concat();
        println!("{backend} on {core}: {} cases", cases.len());
        let leaks = cases.iter().filter(|(_, is_same)| !is_same);
        faults.extend(
            leaks.map(|(case, _)| format!("{case}: a branch or an address depends on the secret")),
        );
    }
    verdict(faults)
}
