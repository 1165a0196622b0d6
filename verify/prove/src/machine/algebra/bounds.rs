//! Bounds on a form: by its definitions, and where those fall short by the solver.

use std::collections::BTreeSet;
use std::fmt::Write;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::facts::{Facts, Origin};
use super::linear::{Linear, Range};
use crate::machine::solver::Solver;

/// The bits after the point in a coefficient. A product of nine limbs is 1152 bits long.
const PRECISION: u32 = 1280;
/// The solver is told of this many variables on each side of the one in question.
const WINDOW: usize = 80;

impl Facts {
    /// Puts the definition of each variable in its place, latest first, until the range of what is
    /// left `is_enough`. The limbs between two carry chains cancel, so a whole integer is bounded.
    pub fn bound(&self, form: &Linear, is_enough: impl Fn(&Range) -> bool) -> Range {
        let mut best = self.range(form);
        let mut rest = form.map(|coefficient| coefficient << PRECISION);
        let mut range = self.range(&rest);
        while !is_enough(&best) && !best.is_empty() {
            let Some((var, coefficient)) = rest.terms.pop_last() else { break };
            let variable = &self.variables[var];
            let Some(definition) = &variable.definition else { continue };
            if variable.range.as_point().is_some() {
                continue;
            }
            // What does not divide stays with the variable.
            let (factor, left) = coefficient.div_rem(&definition.divisor);
            replace(&mut range, &variable.range, &coefficient, &left);
            let constant = &factor * &definition.form.constant;
            range = Range::new(range.low + &constant, range.high + constant);
            for (&earlier, scale) in &definition.form.terms {
                let old = rest.terms.remove(&earlier).unwrap_or_default();
                let new = &old + scale * &factor;
                replace(&mut range, &self.variables[earlier].range, &old, &new);
                rest.add_term(earlier, new);
            }
            best = best.meet(&Range::new(-(-&range.low >> PRECISION), &range.high >> PRECISION));
        }
        best
    }

    /// Whether the solver finds that `form` cannot be positive, even among the real numbers.
    pub fn is_at_most_zero(&self, form: &Linear, solver: &Solver) -> Result<bool, String> {
        let latest = form.latest().map_or(0, |(var, _)| var);
        let mut zeros = self.equations.clone();
        for (var, variable) in self.variables.iter().enumerate() {
            let is_near = var.abs_diff(latest) <= WINDOW;
            let is_told = is_near || matches!(variable.origin, Origin::Input { .. });
            if let Some(definition) = variable.definition.as_ref().filter(|_| is_told) {
                zeros.push(
                    definition.form.clone() - &(&Linear::var(var) * definition.divisor.clone()),
                );
            }
        }
        let mut query = String::new();
        let forms = zeros.iter().chain([form]);
        for &var in BTreeSet::from_iter(forms.flat_map(|form| form.terms.keys())) {
            let Range { low, high } = &self.variables[var].range;
            let (low, high) = (numeral(low), numeral(high));
            let _ =
                writeln!(query, "(declare-const v{var} Real) (assert (<= {low} v{var} {high}))");
        }
        query.extend(zeros.iter().map(|zero| format!("(assert (= {} 0))\n", term(zero))));
        solver.is_impossible(&format!("{query}(assert (>= {} {}))", term(form), BigInt::one()))
    }
}

/// Changes the coefficient, in a sum that lies in `range`, of a variable that lies in `of`.
fn replace(range: &mut Range, of: &Range, old: &BigInt, new: &BigInt) {
    if !old.is_zero() {
        let mut share = Range::default();
        share.add_multiple(of, old);
        range.low -= share.low;
        range.high -= share.high;
    }
    if !new.is_zero() {
        range.add_multiple(of, new);
    }
}

fn numeral(value: &BigInt) -> String {
    if *value < BigInt::zero() { format!("(- {})", -value) } else { value.to_string() }
}

fn term(form: &Linear) -> String {
    let terms = form.terms.iter().map(|(var, scale)| format!(" (* {} v{var})", numeral(scale)));
    format!("(+ 0 {}{})", numeral(&form.constant), String::from_iter(terms))
}
