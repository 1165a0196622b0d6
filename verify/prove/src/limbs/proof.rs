//! Runs an operation on every input at once, and holds the result to its contract.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_integer::Integer as _;

use super::field::{Field, Operation, State};
use super::form::Form;
use super::integer::{Integer, Origin};
use super::operands::Input;
use super::rules::{Content, Type};
use super::session::{self, LANES, Lane, Session};
use crate::poly::Var;

impl Field {
    pub fn prove(&self, operations: &[Operation]) -> Result<(), String> {
        session::begin();
        let (mut inputs, mut checked) = (Vec::new(), HashSet::new());
        for &operation in operations {
            // Operations that take the same share their operands, and so most of their work.
            let signature = (operation.operands(), operation.mixes_lanes());
            let index =
                inputs.iter().position(|(known, _)| *known == signature).unwrap_or_else(|| {
                    inputs.push((signature, self.inputs(operation)));
                    inputs.len() - 1
                });
            let inputs = &inputs[index].1;
            let words = Vec::from_iter(inputs.iter().map(|input| input.words.clone()));
            let output = (self.run)(operation, &words);

            for lane in 0..LANES {
                let limbs = Vec::from_iter(output.limbs.iter().map(|word| word.get(lane)));
                let factors = Vec::from_iter(
                    output.factors.iter().map(|pair| pair.map(|word| word.get(lane))),
                );
                let expected =
                    operation.expected(self, lane, |k, lane| inputs[k].values[lane].clone());
                let state = operation.result();
                if !checked.insert((
                    state == State::Tight,
                    limbs.clone(),
                    factors.clone(),
                    expected.clone(),
                )) {
                    continue;
                }
                let verdict = session::with(|session| {
                    self.check(session, state, &limbs, &expected)?;
                    check_factors(session, &factors)
                });
                verdict.map_err(|why| match operation.mixes_lanes() {
                    true => format!("{why} (lane {lane} of {operation:?})"),
                    false => why,
                })?;
            }
        }
        session::with(|session| session.finish())
    }

    pub fn inputs(&self, operation: Operation) -> Vec<Input> {
        let operands = ["a", "b", "c", "d", "e", "f"].into_iter().zip(operation.operands());
        operands.map(|(name, operand)| self.input(name, operand, operation.mixes_lanes())).collect()
    }

    fn check(
        &self,
        session: &mut Session,
        state: State,
        lanes: &[Lane],
        expected: &Form,
    ) -> Result<(), String> {
        assert_eq!(lanes.len(), self.offsets.len(), "`zip` misses a limb");
        let mut limbs = Vec::new();
        for (i, (&lane, bound)) in lanes.iter().zip(self.limb_bounds(state)).enumerate() {
            let limb =
                session.read(lane, Type::Signed(64)).map_err(|why| format!("limb {i}: {why}"))?;
            if !bound.contains(&limb.range) {
                return Err(format!("limb {i} is in {}, and {state:?} allows {bound}", limb.range));
            }
            limbs.push(limb);
        }
        let value = self.value(&limbs);
        self.check_congruent(session, "limb", &limbs, &(&value - expected))?;
        match (self.value_bound(state), session.rules.integers.bound(&value)) {
            (Some(bound), found) if !bound.contains(&found) => Err(format!(
                "limb {} takes the value to {found}, and {state:?} allows {bound}",
                limbs.len() - 1
            )),
            _ => Ok(()),
        }
    }

    /// As p is odd, `error` is a multiple of it if each coefficient of its numerator is.
    pub fn check_congruent(
        &self,
        session: &Session,
        noun: &str,
        parts: &[Integer],
        error: &Form,
    ) -> Result<(), String> {
        let wrong = error.numerator().terms().filter(|(_, value)| !value.is_multiple_of(&self.p));
        // What a lost carry was cut from is newer than all else that it makes wrong.
        let Some((monomial, _)) = wrong.max_by_key(|(monomial, _)| monomial.last()) else {
            return Ok(());
        };
        let name = |var: &Var| match &session.rules.integers.variables[*var as usize].origin {
            Origin::Input(name) => name.clone(),
            Origin::Remainder(_, bits) => format!("a carry at bit {bits}"),
            Origin::Rounding(_, bits) => format!("a rounding at bit {bits}"),
        };
        if monomial.is_empty() {
            return Err(self.describe_offset(error));
        }
        let term = Vec::from_iter(monomial.iter().map(name)).join("·");
        let has_it =
            |part: &Integer| part.form.numerator().terms().any(|(other, _)| other == monomial);
        Err(match parts.iter().position(has_it) {
            Some(i) => format!("{noun} {i} is wrong modulo p, by a multiple of {term}"),
            None => format!("the result is wrong modulo p: no {noun} has {term}"),
        })
    }

    /// For an `error` that is a constant modulo p.
    fn describe_offset(&self, error: &Form) -> String {
        let p = &self.p;
        let scale = BigInt::from(2).modpow(&BigInt::from(error.exponent()).mod_floor(&(p - 1)), p);
        let offset: BigInt =
            (error.numerator().coefficient(&[]) * scale + p / 2u32).mod_floor(p) - p / 2;
        let lowest_bit = offset.trailing_zeros().unwrap_or(0) as i64;
        let limb = self.offsets.partition_point(|&start| start <= lowest_bit) - 1;
        format!("from limb {limb} up, the result is wrong modulo p by {offset:#x}")
    }
}

/// A loose result must be one of the operands that the other claims cover.
fn check_factors(session: &mut Session, factors: &[[Lane; 2]]) -> Result<(), String> {
    for (i, &[found, usual]) in factors.iter().enumerate() {
        let is_usual = match (session.content(found)?, session.content(usual)?) {
            (Content::Double(found), Content::Double(usual)) => {
                found.units.form.shifted(-found.point) == usual.units.form.shifted(-usual.point)
            }
            _ => {
                session.read(found, Type::Signed(64))?.form
                    == session.read(usual, Type::Signed(64))?.form
            }
        };
        if !is_usual {
            return Err(format!("limb {i} is not in the form of a factor"));
        }
    }
    Ok(())
}
