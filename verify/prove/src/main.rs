//! `cargo xtask prove [part…] [curve…]` runs the library's own code on values that stand for every
//! input. `docs/proofs.md` says what that shows. An argument with commas, such as
//! `"limbs, P-256, avx2, mul"`, picks the claims whose names start so.

#[macro_use]
extern crate ladderdh;

mod bytes;
mod divsteps;
mod formulas;
mod limbs;
mod loops;
mod machine;
mod parameters;
mod paths;
mod poly;
mod report;
mod tables;
mod theorem;

use std::process::ExitCode;

use ladderdh::{Curve, CurveId};
use lexopt::ValueExt;

use report::Report;

/// The proofs spend nearly half their time in the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Part {
    name: &'static str,
    prove: fn(&mut Report),
}

const PARTS: &[Part] = &[
    Part { name: "parameters", prove: parameters::prove },
    Part { name: "limbs", prove: limbs::prove },
    Part { name: "machine", prove: machine::prove },
    Part { name: "bytes", prove: bytes::prove },
    Part { name: "formulas", prove: formulas::prove },
    Part { name: "loops", prove: loops::prove },
    Part { name: "tables", prove: tables::prove },
    Part { name: "divsteps", prove: divsteps::prove },
    Part { name: "theorem", prove: theorem::prove },
];

fn main() -> ExitCode {
    if !ladderdh::__internals::IS_AS_SHIPPED {
        eprintln!("error: this build has other loops than a release: use the profile `prove`");
        return ExitCode::FAILURE;
    }
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let words: Vec<_> = parser.raw_args()?.map(ValueExt::string).collect::<Result<_, _>>()?;
    let (mut parts, mut curves) = (Vec::new(), Vec::new());
    let (only, mut arguments): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|argument| argument.contains(", "));
    arguments.extend(only.iter().flat_map(|name| name.split(", ").take(2).map(str::to_owned)));
    for argument in arguments {
        match (PARTS.iter().find(|part| part.name == argument), argument.parse::<CurveId>()) {
            (Some(part), _) => parts.push(part.name),
            (_, Ok(curve)) => curves.push(curve),
            _ => {
                let names = Vec::from_iter(PARTS.iter().map(|part| part.name)).join(", ");
                return Err(format!("`{argument}` is neither a curve nor one of {names}").into());
            }
        }
    }
    if curves.is_empty() {
        curves.extend(each_curve!(C => C::ID));
    }

    if only.is_empty() && parts.contains(&"theorem") {
        parts.clear();
    }

    let mut report = Report::new(curves);
    report.only = only;
    for part in PARTS.iter().filter(|part| parts.is_empty() || parts.contains(&part.name)) {
        report.run(part.name, part.prove);
    }
    if report.claims.is_empty() {
        return Err("no claim has that name".into());
    }
    let mut open = report.claims.iter().filter(|claim| claim.verdict.is_err());
    if let Some(claim) = open.find(|claim| !theorem::is_excused(claim)) {
        return Err(claim.to_string().into());
    }
    Ok(if report.is_refuted() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
