//! `cargo xtask prove [part…] [curve…]` runs the library's own code on values that stand for every
//! input. `docs/proofs.md` says what that shows. An argument with commas, such as
//! `"limbs, P-256, avx2, mul"`, picks the claims whose names start so.

#[macro_use]
#[path = "../../../src/lists.rs"]
mod lists;

mod divsteps;
mod formulas;
mod ladders;
mod limbs;
mod machine;
mod poly;
mod report;
mod tables;

use std::process::ExitCode;

use ladderdh::{Curve, CurveId};

use report::Report;

struct Part {
    name: &'static str,
    prove: fn(&mut Report),
}

const PARTS: &[Part] = &[
    Part { name: "limbs", prove: limbs::prove },
    Part { name: "machine", prove: machine::prove },
    Part { name: "formulas", prove: formulas::prove },
    Part { name: "ladders", prove: ladders::prove },
    Part { name: "tables", prove: tables::prove },
    Part { name: "divsteps", prove: divsteps::prove },
];

fn main() -> ExitCode {
    let (mut parts, mut curves) = (Vec::new(), Vec::new());
    let (only, mut arguments): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.contains(", "));
    arguments.extend(only.iter().flat_map(|name| name.split(", ").take(2).map(str::to_owned)));
    for argument in arguments {
        match (PARTS.iter().find(|part| part.name == argument), argument.parse::<CurveId>()) {
            (Some(part), _) => parts.push(part.name),
            (_, Ok(curve)) => curves.push(curve),
            _ => {
                let names = Vec::from_iter(PARTS.iter().map(|part| part.name)).join(", ");
                eprintln!("error: `{argument}` is neither a curve nor one of {names}");
                return ExitCode::FAILURE;
            }
        }
    }
    if curves.is_empty() {
        curves.extend(each_curve!(C => C::ID));
    }

    let mut report = Report::new(curves);
    report.only = only;
    for part in PARTS.iter().filter(|part| parts.is_empty() || parts.contains(&part.name)) {
        report.run(part.name, part.prove);
    }
    if report.claims.is_empty() {
        eprintln!("error: no claim has that name");
        return ExitCode::FAILURE;
    }
    if report.is_refuted() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
