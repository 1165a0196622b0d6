//! Makes an instruction ignore its carry, as if ADC were ADD, and tries the proof again.
//!
//! A mutant may be right, as a carry can be one that is never set. One that a concrete input shows
//! to be wrong must be refused.

use std::collections::HashSet;
use std::fmt;

use super::algebra::{UNSOUND, Unproved};
use super::code::{Instruction, Trace};
use super::operation::{Operation, results};
use super::solver::Solver;

/// Set this to try every mutant.
const OPTION: &str = "LADDERDH_ALL_MUTANTS";
/// Otherwise, one in this many is tried.
const STRIDE: usize = 41;
/// A mutant that is proved right is also run on this many new inputs.
const CHALLENGES: usize = 2000;

#[derive(Default)]
pub struct Tally {
    tries_all: bool,
    /// Operations share kernels. Each instruction is mutated in the first one that runs it.
    seen: HashSet<u64>,
    refused: usize,
    shown_wrong: usize,
    proved: usize,
}

impl Tally {
    pub fn new() -> Self {
        Self { tries_all: std::env::var_os(OPTION).is_some(), ..Self::default() }
    }

    /// `trace` is that of the `operation`, which has been proved.
    pub fn mutate(
        &mut self,
        operation: &Operation,
        trace: &Trace,
        solver: &Solver,
    ) -> Result<(), String> {
        for address in &trace.path {
            let instruction = &operation.call.program.instructions[address];
            if instruction.takes_carry()
                && self.seen.insert(*address)
                && (self.tries_all || self.seen.len() % STRIDE == 1)
            {
                self.try_one(operation, instruction, solver)?;
            }
        }
        Ok(())
    }

    fn try_one(
        &mut self,
        operation: &Operation,
        instruction: &Instruction,
        solver: &Solver,
    ) -> Result<(), String> {
        let Operation { call, contract, samples } = operation;
        let trace =
            call.trace(Some(&Instruction { ignores_carry: true, ..instruction.clone() }))?;
        let is_wrong_on = |sample: &Vec<_>| !contract.goal.holds(sample, &results(&trace, sample));
        let is_wrong = samples.iter().any(is_wrong_on);
        if let Err(Unproved { why, .. }) = contract.goal.prove(&trace, samples, solver) {
            if why.starts_with(UNSOUND) || why.starts_with("z3") {
                return Err(why);
            }
            self.refused += 1;
            self.shown_wrong += usize::from(is_wrong);
            return Ok(());
        }
        let rng = &mut fastrand::Rng::with_seed(instruction.address);
        if is_wrong || (0..CHALLENGES).any(|_| is_wrong_on(&contract.sample(rng))) {
            return Err(format!("{UNSOUND}: it lets {instruction} ignore a needed carry"));
        }
        if self.tries_all {
            println!("machine: the carry into {instruction} is not needed");
        }
        self.proved += 1;
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { refused, shown_wrong, proved, .. } = self;
        let (tried, all) = (refused + proved, self.seen.len());
        write!(f, "dropped {tried} of {all} carries in turn, and refused {refused} ")?;
        write!(f, "({shown_wrong} with a failing input); {proved} were proved not to be needed")
    }
}
