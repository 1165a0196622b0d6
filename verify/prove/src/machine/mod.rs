//! Radix 2^64, from its machine code.
//!
//! | Here | Job |
//! |---|---|
//! | `subject.rs` | Builds a binary that has a function for each operation |
//! | `code/` | Follows a function's instructions, and leaves a trace |
//! | `contract.rs` | Says what each operation promises |
//! | `algebra/`, `solver.rs` | Prove that of the trace |
//! | `operation.rs` | Joins these, and compares the trace with real runs |
//! | `mutants.rs` | Shows that a kernel which loses a carry is refused |
//! | `divsteps.rs` | The one kernel that is not arithmetic modulo p |

mod algebra;
mod code;
mod contract;
mod divsteps;
mod mutants;
mod operation;
mod solver;
mod subject;
#[cfg(test)]
mod tests;

use ladderdh::Curve;

use crate::report::{Failure, Report, Verdict};
pub use code::Architecture;
use contract::Contract;
use mutants::Tally;
use operation::Operation;
use solver::Solver;
use subject::{Field, Subject};

pub fn prove(report: &mut Report) {
    for architecture in [Architecture::X86, Architecture::Arm] {
        let is_elsewhere = |name: &String| {
            name.split(", ").nth(2).is_some_and(|backend| !backend.starts_with(architecture.name()))
        };
        if !report.only.is_empty() && report.only.iter().all(is_elsewhere) {
            continue;
        }
        let verdict = match architecture.missing() {
            Some(tool) => Err(Failure::NotProved(format!("SKIPPED, for want of {tool}"))),
            None => prove_subject(report, architecture).map_err(Failure::Refuted),
        };
        claim_if_failed(report, architecture, verdict);
    }
}

/// A failure to start stands for each claim, whichever was asked for.
pub fn claim_if_failed(report: &mut Report, architecture: Architecture, verdict: Verdict) {
    if verdict.is_err() {
        let only = std::mem::take(&mut report.only);
        claim_once(report, architecture.name(), "every operation", || verdict);
        report.only = only;
    }
}

/// For what all curves share.
pub fn claim_once(
    report: &mut Report,
    subject: &str,
    operation: &str,
    proof: impl FnOnce() -> Verdict,
) {
    let verdict = std::cell::LazyCell::new(proof);
    for curve in each_curve!(C => C::ID) {
        report.claim(curve, subject, operation, || verdict.clone());
    }
}

/// The subject, with the curves that are wanted.
pub fn build(report: &Report, architecture: Architecture) -> Result<Subject, String> {
    macro_rules! features {
        ($($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {
            [$(report.wants(ladderdh::CurveId::$curve).then_some($feature)),*]
        };
    }
    Subject::build(architecture, &Vec::from_iter(with_curves!(features).into_iter().flatten()))
}

fn prove_subject(report: &mut Report, architecture: Architecture) -> Result<(), String> {
    let (solver, subject) = (Solver::of_reals()?, build(report, architecture)?);
    if subject.fields.is_empty() {
        return Err("the subject lists no field".to_owned());
    }
    let mut tally = Tally::new();
    for field in &subject.fields {
        prove_field(report, &subject, field, &solver, &mut tally)?;
    }
    println!("machine, {}: {tally}", architecture.name());
    claim_once(report, architecture.name(), "divstep kernel", || Ok(divsteps::prove(&subject)?));
    Ok(())
}

fn prove_field(
    report: &mut Report,
    subject: &Subject,
    field: &Field,
    solver: &Solver,
    tally: &mut Tally,
) -> Result<(), String> {
    let mut operations = Vec::new();
    for (name, entry) in &field.operations {
        let contracts = Contract::all(field, name).map_err(|why| format!("{name}: {why}"))?;
        let cases = contracts.into_iter().map(|contract| Operation::new(subject, *entry, contract));
        operations.push((name, Vec::from_iter(cases)));
    }
    let cases = operations.iter().flat_map(|(_, cases)| cases);
    let calls = cases.flat_map(|case| case.samples.iter().map(|it| (case.call.entry, &it[..])));
    let mut runs = subject.run(calls)?.into_iter();

    let backend = format!("{} {}", subject.architecture.name(), field.backend);
    for (name, cases) in &operations {
        let runs = cases.iter().map(|case| Vec::from_iter(runs.by_ref().take(case.samples.len())));
        let runs = Vec::from_iter(runs);
        report.claim(field.curve, &backend, name, || {
            for (case, runs) in cases.iter().zip(&runs) {
                let trace = case.prove(runs, solver)?;
                tally.mutate(case, &trace, solver)?;
            }
            Ok(())
        });
    }
    Ok(())
}
