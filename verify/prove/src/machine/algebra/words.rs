//! The form of each word of a trace.

use std::collections::HashSet;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::facts::Facts;
use super::linear::{Linear, Range, Var, power};
use crate::machine::code::{Id, Node, Sum, Trace};

pub enum Stop {
    /// Go on once for each value of this variable, which has two.
    Cases(Var),
    Unknown(&'static str),
}

#[derive(Clone, Default)]
pub struct Word {
    /// The word itself, once something has needed it.
    pub exact: Option<Rc<Linear>>,
    /// For a sum whose carry is dropped: a form that agrees with it modulo 2^64.
    wrapping: Option<Rc<Linear>>,
    /// The same, in terms of words that are not such sums.
    unfolded: Option<Rc<Linear>>,
}

#[derive(Clone)]
pub struct Words<'a> {
    pub trace: &'a Trace,
    pub facts: Facts,
    pub words: Vec<Word>,
    /// The nodes that have yet to get a form, last first.
    pending: Vec<Id>,
    carried: Rc<HashSet<Sum>>,
}

/// Whether every value is that of a signed word.
pub fn is_signed_word(range: &Range) -> bool {
    range.is_within(&Range::new(i64::MIN, i64::MAX))
}

impl<'a> Words<'a> {
    pub fn new(trace: &'a Trace, facts: Facts) -> Self {
        let (live, mut pending, mut carried) = (trace.live(), Vec::new(), HashSet::new());
        for id in (0..live.len()).rev().filter(|&id| live[id]) {
            match trace.nodes[id] {
                // These wait, as only their top bit may be wanted.
                Node::And(..) | Node::Or(..) | Node::Xor(..) => continue,
                Node::Carry(sum) => drop(carried.insert(sum)),
                _ => {}
            }
            pending.push(id);
        }
        let words = vec![Word::default(); live.len()];
        Self { trace, facts, words, pending, carried: Rc::new(carried) }
    }

    /// The limbs of the result. After `Stop::Cases`, it goes on from where it stopped.
    pub fn results(&mut self) -> Result<Vec<Linear>, Stop> {
        while let Some(&id) = self.pending.last() {
            self.facts.source = self.trace.sources[id];
            match self.trace.nodes[id] {
                Node::Sum(sum) if !self.carried.contains(&sum) => self.drop_carry(id, sum)?,
                _ => self.words[id].exact = Some(Rc::new(self.compute(id)?)),
            }
            self.pending.pop();
        }
        self.trace.results.iter().map(|&id| self.exact(id)).collect()
    }

    /// The word. A mask stops the proof, which goes on with each of its two values.
    pub fn exact(&mut self, id: Id) -> Result<Linear, Stop> {
        let word = match self.words[id].clone() {
            Word { exact: Some(word), .. } => self.facts.simplify(&word),
            Word { wrapping: Some(sum), .. } => {
                let reader = std::mem::replace(&mut self.facts.source, self.trace.sources[id]);
                let word = self.facts.divide(&sum, 64).1;
                self.facts.source = reader;
                word
            }
            _ => self.compute(id)?,
        };
        self.words[id].exact = Some(Rc::new(word.clone()));
        match self.facts.as_two_valued(&word) {
            Some((var, [a, b])) if (&a - &b).abs() == u64::MAX.into() => Err(Stop::Cases(var)),
            _ => Ok(word),
        }
    }

    /// A form that agrees with the word modulo 2^64.
    pub fn wrapping(&mut self, id: Id) -> Result<Linear, Stop> {
        let Word { exact, wrapping, .. } = &self.words[id];
        match wrapping.as_ref().map(|sum| self.facts.simplify(sum)) {
            Some(sum) if exact.is_none() || is_signed_word(&self.facts.range(&sum)) => Ok(sum),
            _ => self.exact(id),
        }
    }

    pub fn unfolded(&mut self, id: Id) -> Result<Linear, Stop> {
        match (&self.words[id].unfolded, self.trace.nodes[id]) {
            (Some(sum), _) => Ok(self.facts.simplify(sum)),
            (_, Node::Xor(a, b)) if self.trace.as_constant(b) == Some(u64::MAX) => {
                Ok((&self.unfolded(a)? * -1).plus(-1))
            }
            (_, Node::Left(a, count)) => Ok(&self.unfolded(a)? * power(count)),
            _ => self.exact(id),
        }
    }

    fn total(
        &mut self,
        sum: Sum,
        form: fn(&mut Self, Id) -> Result<Linear, Stop>,
    ) -> Result<Linear, Stop> {
        let (a, b) = (form(self, sum.a)?, form(self, sum.b)? + &self.exact(sum.carry)?);
        Ok(if sum.subtracts { a - &b } else { a + &b })
    }

    /// The sum gets a quotient only if it may wrap, and then only when its bits are needed.
    fn drop_carry(&mut self, id: Id, sum: Sum) -> Result<(), Stop> {
        let (mut total, unfolded) =
            (self.total(sum, Self::wrapping)?, self.total(sum, Self::unfolded)?);
        // A constant of all ones may stand for −1.
        let signed = total.clone().plus(-((&total.constant + power(63)) >> 64u32) * power(64));
        if is_signed_word(&self.facts.range(&signed)) {
            total = signed;
        }
        match self.facts.settle(&total, 64) {
            Ok((_, word)) if !is_signed_word(&self.facts.range(&total)) => {
                self.words[id].exact = Some(Rc::new(word));
            }
            Ok((quotient, word)) => total = word + &(&quotient * power(64)),
            Err(range) if is_signed_word(&range) => total = self.facts.name(total, &range),
            Err(_) => {}
        }
        self.words[id].wrapping = Some(Rc::new(total));
        self.words[id].unfolded = Some(Rc::new(unfolded));
        Ok(())
    }

    fn compute(&mut self, id: Id) -> Result<Linear, Stop> {
        let node = self.trace.nodes[id];
        Ok(match node {
            Node::Constant(value) => Linear::constant(value),
            Node::Input { operand, limb } => Linear::var(self.facts.limbs[&(operand, limb)]),
            Node::Unknown(_) => return Err(Stop::Unknown("reads a value that is not defined")),
            Node::Sum(sum) | Node::Carry(sum) => {
                let total = self.total(sum, Self::exact)?;
                let (quotient, word) = self.facts.split(&total, 64);
                match node {
                    Node::Sum(_) => word,
                    _ => &quotient * if sum.subtracts { -1 } else { 1 },
                }
            }
            Node::Low(a, b) | Node::High(a, b) => {
                let (a, b) = (self.exact(a)?, self.exact(b)?);
                let product = self.facts.multiply(&a, &b);
                let product =
                    product.ok_or(Stop::Unknown("multiplies what is not a factor's limb"))?;
                let (high, low) = self.facts.split(&product, 64);
                if matches!(node, Node::Low(..)) { low } else { high }
            }
            Node::And(a, b) | Node::Or(a, b) | Node::Xor(a, b) => self.bitwise(node, a, b)?,
            Node::Left(a, count) => {
                let a = self.exact(a)?;
                &self.facts.divide(&a, 64 - count).1 * power(count)
            }
            Node::Right(a, 63) => self.top_bit(a)?,
            Node::Right(a, count) => self.exact(a).map(|a| self.facts.split(&a, count).0)?,
            Node::IsZero(a) => self.is_zero(a)?,
            Node::Select { bit, set, clear } => {
                let bit = self.exact(bit)?;
                match (bit.as_constant(), self.facts.as_two_valued(&bit)) {
                    (Some(bit), _) => self.exact(if bit.is_one() { set } else { clear })?,
                    (_, Some((var, _))) => return Err(Stop::Cases(var)),
                    _ => return Err(Stop::Unknown("selects by what is not one bit")),
                }
            }
        })
    }

    /// Says it by comparisons, whose carries a later subtraction may then share.
    fn is_zero(&mut self, id: Id) -> Result<Linear, Stop> {
        let (value, limit) = match self.trace.nodes[id] {
            Node::Sum(Sum { a, b, carry, subtracts: true })
                if self.trace.possible[carry].is_zero() =>
            {
                (self.exact(a)? - &self.exact(b)?, BigInt::one())
            }
            Node::Right(a, count) => (self.exact(a)?, power(count)),
            _ => (self.exact(id)?, BigInt::one()),
        };
        let from_zero = self.facts.split(&value, 64).0;
        let from_limit = self.facts.split(&value.plus(-limit), 64).0;
        Ok(self.facts.name(from_zero - &from_limit, &Range::of_bits(1)))
    }
}
