//! Shows, case by case, that a result is right modulo p and below its limit.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::facts::Facts;
use super::linear::{Linear, Range, Var, power};
use super::witness::{Witness, is_in_case, values};
use super::words::{Stop, Words};
use crate::machine::code::Trace;
use crate::machine::solver::Solver;

/// A proof gives up rather than split again after this many assumptions.
const MAX_ASSUMPTIONS: usize = 10;
/// The solver is asked about a carry that has at most this many values left.
const MAX_VALUES: u32 = 4;
/// Each step of a proof is checked on this many samples.
const WITNESSES: usize = 8;

/// The result is below `limit`, and times `scale` it is `expected` modulo `p`.
pub struct Goal {
    pub facts: Facts,
    pub p: BigInt,
    pub limit: BigInt,
    pub scale: BigInt,
    pub expected: Linear,
}

pub struct Unproved {
    /// The address of the instruction to blame, if there is one.
    pub source: Option<u64>,
    pub why: String,
}

impl From<String> for Unproved {
    fn from(why: String) -> Self {
        Self { source: None, why }
    }
}

impl Goal {
    /// Proves it of `trace`. The `samples` are operands on which to check the prover itself.
    pub fn prove(
        &self,
        trace: &Trace,
        samples: &[Vec<BigInt>],
        solver: &Solver,
    ) -> Result<(), Unproved> {
        let mut witnesses =
            Vec::from_iter(samples.iter().take(WITNESSES).map(|it| Witness::new(trace, it)));
        let mut cases = vec![(Words::new(trace, self.facts.clone()), true)];
        while let Some((mut case, mut may_guess)) = cases.pop() {
            let undecided = match case.results() {
                Ok(limbs) => match self.finish(&mut case.facts, &limbs, samples, solver) {
                    Ok(()) => None,
                    // The choice to take p off need not be made by a mask.
                    Err(unproved) if std::mem::take(&mut may_guess) => {
                        Some(self.decides_on_p(&case.facts, &limbs).ok_or(unproved)?)
                    }
                    Err(unproved) => return Err(unproved),
                },
                Err(Stop::Cases(var)) => Some(var),
                Err(Stop::Unknown(why)) => {
                    return Err(Unproved { source: Some(case.facts.source), why: why.to_owned() });
                }
            };
            let Some(var) = undecided else {
                witnesses.iter_mut().try_for_each(|witness| witness.check(&case))?;
                continue;
            };
            if case.facts.assumptions.len() >= MAX_ASSUMPTIONS {
                let source = Some(case.facts.variables[var].source);
                return Err(Unproved { source, why: "makes too many cases".to_owned() });
            }
            let Range { mut low, high } = case.facts.bound(&Linear::var(var), |_| false);
            while low <= high {
                let mut next = case.clone();
                next.facts.assume(var, low.clone());
                cases.push((next, may_guess));
                low += 1;
            }
        }
        Ok(witnesses.iter().try_for_each(Witness::is_covered)?)
    }

    /// Whether it is true of one `result`. `operands` are those that gave it.
    pub fn holds(&self, operands: &[BigInt], result: &[u64]) -> bool {
        let result = result.iter().rev().fold(BigInt::zero(), |sum, &limb| (sum << 64u32) + limb);
        let expected = self.expected.evaluate(&values(&self.facts, operands));
        result < self.limit && (result * &self.scale - expected).is_multiple_of(&self.p)
    }

    /// What must be a multiple of p, expanded.
    fn error(&self, facts: &Facts, limbs: &[Linear]) -> Linear {
        facts.expand(&(&integer(limbs) * self.scale.clone() - &self.expected))
    }

    fn finish(
        &self,
        facts: &mut Facts,
        limbs: &[Linear],
        samples: &[Vec<BigInt>],
        solver: &Solver,
    ) -> Result<(), Unproved> {
        let mut error = self.error(facts, limbs);
        loop {
            error = facts.eliminate(error);
            let residue = error.map(|coefficient| coefficient.mod_floor(&self.p));
            if residue == Linear::default() {
                break;
            }
            let suspects = self.suspects(&residue);
            let is_point = |range: &Range| range.as_point().is_some();
            let ranges = suspects.iter().map(|form| (form, facts.bound(form, is_point)));
            let (mut open, mut settled) = (Vec::new(), None);
            for (form, range) in ranges {
                if range.width() <= BigInt::zero() {
                    settled = Some((form, range));
                    break;
                }
                if range.width() < MAX_VALUES.into() {
                    open.push((form, range));
                }
            }
            if settled.is_none() {
                drop_varying(facts, &mut open, samples);
                settled = first_pinned(facts, open, solver)?;
            }
            match settled {
                // No input meets the assumptions.
                Some((_, range)) if range.is_empty() => return Ok(()),
                Some((form, range)) => facts.learn(form, &range.low),
                None => return Err(blame(facts, &residue)),
            }
            if facts.eliminate(error.clone()) == error {
                return Err(blame(facts, &residue));
            }
        }

        let excess = facts.simplify(&integer(limbs)).plus(1 - &self.limit);
        let range = facts.bound(&excess, |range| !range.high.is_positive());
        if !range.high.is_positive()
            || range.is_empty()
            || facts.is_at_most_zero(&excess, solver)?
        {
            return Ok(());
        }
        let (top, reached) = (limbs.len() - 1, range.high + &self.limit - 1);
        Err(format!("limb {top} may be past the limit: the result may reach {reached:#x}").into())
    }

    /// What must be constant for `residue` to vanish: each variable, or the sum of those of one weight.
    fn suspects(&self, residue: &Linear) -> Vec<Linear> {
        let mut groups = BTreeMap::<BigInt, Linear>::new();
        for (&var, coefficient) in &residue.terms {
            let negated = &self.p - coefficient;
            let sign = if negated < *coefficient { -1 } else { 1 };
            groups.entry(negated.min(coefficient.clone())).or_default().add_term(var, sign.into());
        }
        let singles = residue.terms.keys().map(|&var| Linear::var(var));
        singles.chain(groups.into_values().filter(|group| group.terms.len() > 1)).collect()
    }

    /// A bit that adds p to the result, or does not.
    fn decides_on_p(&self, facts: &Facts, limbs: &[Linear]) -> Option<Var> {
        let error = facts.eliminate(self.error(facts, limbs));
        let decides = |(var, coefficient): &(&Var, &BigInt)| {
            facts.variables[**var].range.width().is_one()
                && coefficient.abs() == &self.p * &self.scale
        };
        error.terms.iter().rev().find(decides).map(|(&var, _)| var)
    }
}

fn integer(limbs: &[Linear]) -> Linear {
    limbs.iter().rev().fold(Linear::default(), |sum, limb| &sum * power(64) + limb)
}

/// Spares the solver the forms that already differ between two samples of this case.
fn drop_varying(facts: &Facts, open: &mut Vec<(&Linear, Range)>, samples: &[Vec<BigInt>]) {
    let runs = samples.iter().map(|sample| values(facts, sample));
    let mut runs = runs.filter(|values| is_in_case(facts, values));
    let Some(first) = runs.next() else { return };
    while !open.is_empty()
        && let Some(other) = runs.next()
    {
        open.retain(|(form, _)| form.evaluate(&first) == form.evaluate(&other));
    }
}

/// The first form of which the solver rules out every value but one, or every value.
fn first_pinned<'a>(
    facts: &Facts,
    open: Vec<(&'a Linear, Range)>,
    solver: &Solver,
) -> Result<Option<(&'a Linear, Range)>, String> {
    for (form, mut range) in open.into_iter().rev() {
        let below = |high: &BigInt| facts.is_at_most_zero(&form.clone().plus(1 - high), solver);
        while range.low < range.high && below(&range.high)? {
            range.high -= 1;
        }
        let above = |low: &BigInt| facts.is_at_most_zero(&(form * -1).plus(low + 1), solver);
        while range.low < range.high && above(&range.low)? {
            range.low += 1;
        }
        if range.as_point().is_some() {
            return Ok(Some((form, range)));
        }
    }
    Ok(None)
}

fn blame(facts: &Facts, residue: &Linear) -> Unproved {
    let mut sources = residue.terms.keys().map(|&var| facts.variables[var].source);
    match sources.find(|&source| source != 0) {
        Some(source) => {
            let why = "may lose a carry, or bits, that the result needs modulo p".to_owned();
            Unproved { source: Some(source), why }
        }
        None => "the limbs of the result, taken together, are wrong modulo p".to_owned().into(),
    }
}
