//! A few terms as the polynomials of `formulas`.

use std::collections::HashMap;

use ladderdh::__internals::Uint;

use super::pattern::NO_FORMULA;
use super::session;
use super::term::{Id, Op, Term, get};
use crate::formulas::field::big;
use crate::formulas::value::{Value, int, start_modulo, unknown};

pub struct Algebra(HashMap<Id, Value>);

impl Algebra {
    /// These terms may have any values.
    pub fn with_unknowns(unknowns: &[Id]) -> Self {
        start_modulo(session::with(|session| session.p.clone()));
        Self(unknowns.iter().map(|&id| (id, unknown())).collect())
    }

    pub fn value(&mut self, id: Id) -> Value {
        if let Some(&known) = self.0.get(&id) {
            return known;
        }
        let value = match &*get(id) {
            &Term::Int(words) => int(big(&Uint(words))),
            Term::Op(Op::Add, parts) => self.value(parts[0]) + self.value(parts[1]),
            Term::Op(Op::Sub, parts) => self.value(parts[0]) - self.value(parts[1]),
            Term::Op(Op::Mul, parts) => self.value(parts[0]) * self.value(parts[1]),
            Term::Op(Op::Half, parts) => self.value(parts[0]) / int(2),
            _ => panic!("{NO_FORMULA}"),
        };
        self.0.insert(id, value);
        value
    }
}
