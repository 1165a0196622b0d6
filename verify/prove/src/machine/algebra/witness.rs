//! Checks the prover's own rules: all that a case claims must hold on a concrete input of that case.

use num_bigint::BigInt;
use num_traits::Zero;

use super::facts::{Facts, Origin};
use super::linear::{Linear, power};
use super::words::Words;
use crate::machine::code::Trace;

/// How a message starts that blames the prover, and not the code.
pub const UNSOUND: &str = "the prover is wrong";

pub struct Witness<'a> {
    operands: &'a [BigInt],
    nodes: Vec<u64>,
    is_covered: bool,
}

pub fn limb(value: &BigInt, index: usize) -> u64 {
    value.iter_u64_digits().nth(index).unwrap_or_default()
}

/// The value of each variable.
pub fn values(facts: &Facts, operands: &[BigInt]) -> Vec<BigInt> {
    let mut values = Vec::<BigInt>::new();
    for variable in &facts.variables {
        values.push(match &variable.origin {
            Origin::Input { operand, limb: None } => operands[*operand].clone(),
            Origin::Input { operand, limb: Some(i) } => limb(&operands[*operand], *i).into(),
            Origin::Product(a, b) => &values[*a] * &values[*b],
            Origin::Quotient(form, bits) => form.evaluate(&values) >> *bits,
            Origin::Remainder(form, bits) => form.evaluate(&values) & (power(*bits) - 1),
        });
    }
    values
}

pub fn is_in_case(facts: &Facts, values: &[BigInt]) -> bool {
    facts.assumptions.iter().all(|(var, value)| values[*var] == *value)
}

impl<'a> Witness<'a> {
    pub fn new(trace: &Trace, operands: &'a [BigInt]) -> Self {
        let nodes = trace.evaluate(|operand, index| limb(&operands[operand], index));
        Self { operands, nodes, is_covered: false }
    }

    pub fn check(&mut self, case: &Words) -> Result<(), String> {
        let (facts, values) = (&case.facts, values(&case.facts, self.operands));
        if !is_in_case(facts, &values) {
            return Ok(());
        }
        self.is_covered = true;
        let at = |form: &Linear| form.evaluate(&values);
        let variables_hold = facts.variables.iter().zip(&values).all(|(variable, value)| {
            let mut definition = variable.definition.iter();
            variable.range.contains(value)
                && at(&variable.expansion) == *value
                && definition.all(|it| at(&it.form) == value * &it.divisor)
        });
        let mut words = case.words.iter().zip(&self.nodes);
        let words_hold =
            words.all(|(word, &node)| word.exact.iter().all(|it| at(it) == node.into()));
        if variables_hold && words_hold && facts.equations.iter().all(|zero| at(zero).is_zero()) {
            return Ok(());
        }
        Err(format!("{UNSOUND}: a step is false of {:#x?}", self.operands))
    }

    pub fn is_covered(&self) -> Result<(), String> {
        let why = || format!("{UNSOUND}: no case has {:#x?}", self.operands);
        self.is_covered.then_some(()).ok_or_else(why)
    }
}
