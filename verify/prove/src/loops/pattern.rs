//! A pattern is what one of the library's formulas makes of holes. Terms that match it are that formula's
//! results, on whatever fills the holes.

use std::array::from_fn;

use foldhash::HashMap;

use super::term::{Id, Term, get, hole, op};
use crate::report::rely_on;

pub struct Pattern {
    /// The claim of `formulas` that says what it computes. One that only moves values, or is itself a
    /// textbook's law, has none.
    claim: Option<&'static str>,
    pub outputs: Vec<Id>,
}

pub struct Match(HashMap<Id, Id>);

impl Pattern {
    pub fn of(claim: &'static str, outputs: &[Id]) -> Self {
        Self { claim: Some(claim), outputs: outputs.to_vec() }
    }

    pub fn plain(outputs: &[Id]) -> Self {
        Self { claim: None, outputs: outputs.to_vec() }
    }

    /// An output that nothing reads is `None`, or is left off the end.
    pub fn find(&self, found: &[impl Into<Option<Id>> + Copy]) -> Option<Match> {
        let pairs =
            self.outputs.iter().zip(found).filter_map(|(&own, &id)| Some((own, id.into()?)));
        let (pairs, mut result) = (Vec::from_iter(pairs), Match(HashMap::default()));
        assert!(!pairs.is_empty(), "a formula does not read its point");
        pairs.into_iter().all(|(own, id)| result.unify(own, id)).then(|| {
            self.claim.inspect(|claim| rely_on(&format!("formulas, {claim}")));
            result
        })
    }
}

impl Match {
    fn unify(&mut self, pattern: Id, id: Id) -> bool {
        if let Some(earlier) = self.0.insert(pattern, id) {
            return earlier == id;
        }
        match (&*get(pattern), &*get(id)) {
            (Term::Hole(_), _) => true,
            (Term::Op(own, parts), Term::Op(other, operands)) => {
                (own, parts.len()) == (other, operands.len())
                    && parts.iter().zip(operands).all(|(&part, &id)| self.unify(part, id))
            }
            _ => pattern == id,
        }
    }

    /// What fills a hole, if the matched outputs depend on it.
    pub fn get(&self, number: usize) -> Option<Id> {
        self.0.get(&hole(number)).copied()
    }

    pub fn at(&self, number: usize) -> Id {
        self.get(number).expect("a formula does not read an operand")
    }

    pub fn holes<const N: usize>(&self, first: usize) -> [Option<Id>; N] {
        from_fn(|i| self.get(first + i))
    }

    /// Another output of the same formula. A hole that nothing filled becomes `default`.
    pub fn fill(&self, pattern: Id, default: Id) -> Id {
        self.0.get(&pattern).copied().unwrap_or_else(|| match &*get(pattern) {
            Term::Hole(_) => default,
            Term::Op(own, parts) => {
                op(*own, &Vec::from_iter(parts.iter().map(|&part| self.fill(part, default))))
            }
            _ => pattern,
        })
    }
}

pub const NO_FORMULA: &str = "no proved formula gives this point";
