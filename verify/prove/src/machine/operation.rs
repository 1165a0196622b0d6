//! One operation of one field, in the subject.

use num_bigint::BigInt;

use super::algebra::{Unproved, limb};
use super::code::{Call, Trace};
use super::contract::Contract;
use super::solver::Solver;
use super::subject::Subject;

/// Our reading of the instructions is compared with this many real runs.
const RUNS: usize = 64;

pub struct Operation<'a> {
    pub call: Call<'a>,
    pub contract: Contract,
    pub samples: Vec<Vec<BigInt>>,
}

impl<'a> Operation<'a> {
    pub fn new(subject: &'a Subject, entry: u64, contract: Contract) -> Self {
        let rng = &mut fastrand::Rng::with_seed(contract.limbs as u64);
        let samples = (0..RUNS).map(|_| contract.sample(rng)).collect();
        let Subject { architecture, program, .. } = subject;
        let (operands, result_limbs) = (contract.shape(), contract.limbs);
        let call = Call { architecture: *architecture, program, entry, operands, result_limbs };
        Self { call, contract, samples }
    }

    /// `runs` are what the binary gave for the samples.
    pub fn prove(&self, runs: &[Vec<u64>], solver: &Solver) -> Result<Trace, String> {
        let trace = self.call.trace(None)?;
        compare(&trace, &self.samples, runs)?;
        let proof = self.contract.goal.prove(&trace, &self.samples, solver);
        proof.map(|()| trace).map_err(|unproved| self.describe(unproved))
    }

    fn describe(&self, Unproved { source, why }: Unproved) -> String {
        let instruction = source.and_then(|address| self.call.program.instructions.get(&address));
        instruction.map_or(why.clone(), |it| format!("{it} {why}"))
    }
}

pub fn results(trace: &Trace, operands: &[BigInt]) -> Vec<u64> {
    let values = trace.evaluate(|operand, index| limb(&operands[operand], index));
    trace.results.iter().map(|&id| values[id]).collect()
}

pub fn compare(trace: &Trace, samples: &[Vec<BigInt>], runs: &[Vec<u64>]) -> Result<(), String> {
    match samples.iter().zip(runs).find(|(sample, run)| !run.starts_with(&results(trace, sample))) {
        Some((sample, _)) => Err(format!("the prover misreads an instruction, given {sample:x?}")),
        None => Ok(()),
    }
}
