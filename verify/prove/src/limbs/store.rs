//! `store`, which leaves the words half way and ends on plain integers.

use std::array::from_fn;
use std::mem::take;

use num_bigint::BigInt;

use super::contract::Operand;
use super::field::{Field, State, big};
use super::form::Form;
use super::range::Range;
use super::rules::Type;
use super::session::{self, LANES, Lanes};

impl Field {
    /// Shows that the integer which leaves the words is right modulo p, and finds its range.
    ///
    /// The rest is `Uint::reduce_once` by multiples of p, which treats all from k·p to k·p + p − 1
    /// alike. So it runs on both ends of each such stretch in the range.
    pub fn prove_store(&self) -> Result<(), String> {
        session::begin();
        let input = self.input("a", Operand::Element(State::Tight), true);
        (self.store)(&input.words);
        let exits = session::with(|session| take(&mut session.exits));
        let length = exits.len() / LANES;
        let order = (0..length).flat_map(|_| 0..LANES);
        if !exits.iter().map(|(lane, _)| *lane).eq(order) {
            return Err("it does not read each lane of each word in turn".into());
        }

        let mut largest = BigInt::ZERO;
        for (lane, expected) in input.values.iter().enumerate() {
            let range = session::with(|session| -> Result<Range, String> {
                let words =
                    exits.iter().skip(lane).step_by(LANES).enumerate().map(|(i, &(_, word))| {
                        session
                            .read(word, Type::Unsigned(64))
                            .map_err(|why| format!("word {i}: {why}"))
                    });
                let words: Vec<_> = words.collect::<Result<_, _>>()?;
                let value: Form =
                    words.iter().zip(0..).map(|(word, i)| word.form.shifted(64 * i)).sum();
                let error = &value - &expected.shifted(-self.scale_bits);
                self.check_congruent(session, "word", &words, &error)?;
                Ok(session.rules.integers.bound(&value))
            })?;
            largest = largest.max(range.max);
        }
        session::with(|session| session.finish())?;
        self.check_subtractions(&input.words, length, &largest)
    }

    fn check_subtractions(
        &self,
        limbs: &[Lanes],
        length: usize,
        largest: &BigInt,
    ) -> Result<(), String> {
        let mut multiple = largest / &self.p;
        while multiple >= BigInt::ZERO {
            let rests: [BigInt; LANES] = [0.into(), &self.p - 1, 1.into(), &self.p - 2];
            let values: [_; LANES] = from_fn(|lane| &multiple * &self.p + &rests[lane]);
            let word =
                |i| values.iter().map(move |value| value.iter_u64_digits().nth(i).unwrap_or(0));
            session::with(|session| {
                session.exits.clear();
                session.stand_ins = (0..length).flat_map(word).collect();
            });
            if (self.store)(limbs).map(|stored| big(&stored)) != rests {
                return Err(format!(
                    "its limbs can add up to {multiple}·p or more, which it leaves unreduced"
                ));
            }
            multiple -= 1;
        }
        Ok(())
    }
}
