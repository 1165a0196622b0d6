//! `cargo xtask <command>` builds and runs the one package that does the command's work.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};

use lexopt::prelude::*;

/// The name, the arguments and the job of each.
#[rustfmt::skip]
const COMMANDS: &[[&str; 3]] = &[
    ["prove",       "[part]... [curve]...",                 "prove the arithmetic right for every input"],
    ["faults",      "[tests | proofs | apply] [name]...",   "plant faults that the tests and the prover must catch"],
    ["tables",      "",                                     "write the precomputed tables again"],
    ["ct",          "[profile | twins] [curve]...",         "look for secret branches and addresses with valgrind"],
    ["trace",       "[profile] [curve]... [back end]...",   "the same for AVX-512 and AArch64, step by step"],
    ["early-out",   "[curve]...",                           "look for secrets on the multiplier of Cortex-A53 and A55"],
    ["timing",      "[curve]... [word]...",                 "compare the times of fixed and random secrets"],
    ["wipe",        "[profile] [adapters] [curve]...",      "look for secrets left behind"],
    ["wipe",        "cortex-m4[-os | -hpke] [curve]...",    "the same in firmware"],
    ["disassembly", "[profile] [curve]...",                 "look for stray calls and unsafe instructions"],
    ["targets",     "[part]...",                            "build and run on other targets and CPUs"],
    ["downstream",  "[check]...",                           "build and use the crate from outside"],
    ["profiles",    "[profile]...",                         "time a user's program in each profile"],
    ["model",       "[curve]... [word]...",                 "model the speed on Arm cores"],
    ["report",      "[--out DIR] [--features gmp,openssl]", "run the radix study"],
];

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let (mut out, mut features) = (root().join("target/report"), String::from("report"));
    let (mut parser, mut words) = (lexopt::Parser::from_env(), Vec::new());
    while let Some(argument) = parser.next()? {
        let is_report = words == ["report"];
        match argument {
            Short('h') | Long("help") => return Ok(usage()),
            Long("out") if is_report => out = std::path::absolute(parser.value()?)?,
            Long("features") if is_report => features += &format!(",{}", parser.value()?.string()?),
            Value(word) => words.push(word.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let Some((name, arguments)) = words.split_first() else { return Ok(usage()) };
    if COMMANDS.iter().all(|[known, ..]| known != name) {
        return Err("no such command; `cargo xtask` lists them".into());
    }

    let study = |program| {
        let options = ["study", "--release", "--bin", program, "--features", &features];
        cargo_run(&options).arg(&out).status()
    };
    let status = match (name.as_str(), arguments) {
        ("prove", _) => cargo_run(&["prove", "--profile", "prove"]).args(arguments).status()?,
        ("tables", []) => cargo_run(&["tables"]).status()?,
        ("report", []) => match study("measure")? {
            measured if measured.success() => study("render")?,
            failure => failure,
        },
        ("tables" | "report", _) => return Err(format!("too many arguments for {name}").into()),
        _ => cargo_run(&["checks"]).args(&words).status()?,
    };
    // The program has said what went wrong.
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn usage() -> ExitCode {
    println!("usage: cargo xtask <command>\n");
    for [name, arguments, job] in COMMANDS {
        println!("  {name:<12} {arguments:<37} {job}");
    }
    ExitCode::SUCCESS
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

fn cargo_run(package: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["run", "--quiet", "--package"]).args(package).arg("--");
    cargo
}
