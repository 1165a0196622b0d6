//! Operands that stand for everything within a type's bounds.

use std::array::from_fn;

use super::contract::Operand;
use super::field::{Field, State};
use super::form::Form;
use super::integer::{Integer, Integers};
use super::range::Range;
use super::session::{self, LANES, Lanes};

pub struct Input {
    pub words: Vec<Lanes>,
    /// What the words of each lane add up to.
    pub values: [Form; LANES],
}

impl Field {
    pub fn limb_bounds(&self, state: State) -> &[Range] {
        if state == State::Tight { &self.tight } else { &self.loose }
    }

    /// Where a tight top limb can be negative and a loose one cannot, the limbs' bounds cannot be
    /// all that the types promise. Loose values are then taken to lie below the multiple of p that
    /// their top limb reaches, and tight ones below half of that. Like the limbs' bounds, this is
    /// assumed of each operand and proved of each result, so a wrong guess only fails.
    pub fn value_bound(&self, state: State) -> Option<Range> {
        let top = self.offsets.len() - 1;
        (self.tight[top].min < 0.into() && self.loose[top].min >= 0.into()).then(|| {
            let multiple = ((&self.loose[top].max + 1) << self.offsets[top]) / &self.p;
            Range::new(0, multiple * &self.p / if state == State::Tight { 2 } else { 1 } - 1)
        })
    }

    /// What the first of an element's limbs add up to.
    pub fn value(&self, limbs: &[Integer]) -> Form {
        limbs.iter().zip(&self.offsets).map(|(limb, &offset)| limb.form.shifted(offset)).sum()
    }

    /// Unless they are `distinct`, all lanes hold the same.
    pub fn input(&self, name: &str, operand: Operand, distinct: bool) -> Input {
        session::with(|session| {
            let mut lanes = Vec::new();
            for _ in 0..if distinct { LANES } else { 1 } {
                let (words, value) = self.one_lane(&mut session.rules.integers, name, operand);
                lanes.push((
                    Vec::from_iter(words.into_iter().map(|word| session.lane_of(word))),
                    value,
                ));
            }
            let lane = |index: usize| &lanes[index % lanes.len()];
            Input {
                words: (0..lane(0).0.len()).map(|i| Lanes::new(|index| lane(index).0[i])).collect(),
                values: from_fn(|index| lane(index).1.clone()),
            }
        })
    }

    fn one_lane(
        &self,
        integers: &mut Integers,
        name: &str,
        operand: Operand,
    ) -> (Vec<Integer>, Form) {
        match operand {
            Operand::Element(state) => {
                let limbs = self.limbs(integers, name, state);
                let value = self.value(&limbs);
                (limbs, value)
            }
            Operand::Small => {
                let factor = integers.input(name.into(), Range::unsigned(17));
                (vec![factor.clone()], factor.form)
            }
            // Bit by bit, as a word is cut in several places.
            Operand::Words => {
                let length = self.p.bits() as usize;
                let mut words = vec![Integer::constant(0); length.div_ceil(64)];
                for i in 0..length {
                    let bit = integers.input(format!("bit {i} of {name}"), Range::unsigned(1));
                    words[i / 64] = integers.add(&words[i / 64], &bit.shifted(i as i64 % 64));
                }
                let value = words.iter().zip(0..).map(|(word, i)| word.form.shifted(64 * i)).sum();
                (words, value)
            }
        }
    }

    fn limbs(&self, integers: &mut Integers, name: &str, state: State) -> Vec<Integer> {
        let (bounds, mut limbs) = (self.limb_bounds(state), Vec::new());
        for (i, bound) in bounds.iter().enumerate() {
            let limb_name = format!("{name}[{i}]");
            let form = match self.value_bound(state) {
                // Its lowest bit decides whether `half` adds p.
                _ if i == 0 && state == State::Tight => {
                    let bit = integers.input(limb_name.clone(), Range::unsigned(1));
                    &integers.input(limb_name, bound.shr(1)).form.shifted(1) + &bit.form
                }
                // The top limb is what the others leave of the value.
                Some(values) if i == bounds.len() - 1 => {
                    let value = integers.input(name.into(), values);
                    (&value.form - &self.value(&limbs)).shifted(-self.offsets[i])
                }
                _ => integers.input(limb_name, bound.clone()).form,
            };
            limbs.push(integers.known(form, bound.clone(), 0));
        }
        limbs
    }
}
