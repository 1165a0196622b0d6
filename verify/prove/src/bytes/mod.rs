//! The code between bytes and the fields, from its machine code for x86-64.
//!
//! `claims.py` says what each function of the subject promises, and `engine.py` proves that with angr
//! and Bitwuzla. They read a function's line of the subject's list, and answer with a line.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::machine::{Architecture, build, claim_if_failed, claim_once};
use crate::report::{Failure, Report, Verdict};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

pub fn prove(report: &mut Report) {
    let python = std::env::var_os("LADDERDH_PYTHON")
        .map_or_else(|| Path::new(PACKAGE).join("../../target/angr/bin/python"), PathBuf::from);
    let no_python = || "angr, which `.ci/run` installs in target/angr".to_owned();
    let first = report.claims.len();
    let verdict = match Architecture::X86.missing().or((!python.exists()).then(no_python)) {
        Some(tool) => Err(Failure::NotProved(format!("SKIPPED, for want of {tool}"))),
        None => prove_wrappers(report, &python).map_err(|error| error.to_string().into()),
    };
    claim_if_failed(report, Architecture::X86, verdict);
    for subject in ["avx512", "neon"] {
        let why = "angr cannot run AVX-512, and is given no code for AArch64";
        claim_once(report, "lookup", subject, || Err(Failure::NotProved(why.into())));
    }
    report.claims[first..].sort_by_key(|claim| (claim.curve as u8, claim.subject.clone()));
}

fn prove_wrappers(report: &mut Report, python: &Path) -> Result<(), Box<dyn Error>> {
    let subject = build(report, Architecture::X86)?;
    // A claim may have a function for each of several tokens.
    let mut claims = BTreeMap::<_, Vec<_>>::new();
    for line in &subject.wrappers {
        let (curve, function) = line.split_once(": ").ok_or("a wrapper has no curve")?;
        let name = function.split_once(": ").and_then(|(name, _)| name.split_once(", "));
        claims.entry((curve, name.ok_or("a wrapper has no claim")?)).or_default().push(function);
    }

    let mut command = Command::new(python);
    command.arg("-B").arg(Path::new(PACKAGE).join("src/bytes/claims.py")).arg(&subject.path);
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut questions = engine.stdin.take().expect("it is piped");
    let mut answers = BufReader::new(engine.stdout.take().expect("it is piped")).lines();
    let mut ask = |function: &&str| -> Verdict {
        match writeln!(questions, "{function}").map(|()| answers.next()) {
            Ok(Some(Ok(answer))) if answer == "proved" => Ok(()),
            Ok(Some(Ok(why))) => Err(why.into()),
            _ => Err("the engine has stopped".to_owned().into()),
        }
    };
    for ((curve, (subject, operation)), functions) in claims {
        let proof = || functions.iter().try_for_each(&mut ask);
        match curve {
            "all" => claim_once(report, subject, operation, proof),
            _ => report.claim(curve.parse()?, subject, operation, proof),
        }
    }
    drop(questions);
    Ok(engine.wait().map(drop)?)
}
