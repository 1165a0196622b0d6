//! Integers that stand for every input at once.
//!
//! Each is an exact [`Form`] in the inputs and in what shifts, masks and rounding have cut off.
//! A quotient is written (x − remainder)/2^k and gets no variable of its own. So every variable has
//! a range that depends on no other, and what cancels in the arithmetic cancels in the bounds too:
//! the products that Karatsuba adds and takes away, or all but the value of a Montgomery product.

use std::collections::{HashMap, HashSet};

use num_bigint::BigInt;

use super::form::{Form, power_of_two};
use super::range::Range;
use crate::poly::Var;

/// Stands for the trailing zeros of zero.
const MOST_ZEROS: i64 = 1024;

#[derive(Clone, Debug)]
pub struct Integer {
    pub form: Form,
    pub range: Range,
    /// It is a multiple of 2^`zeros`.
    pub zeros: i64,
}

impl Integer {
    pub fn constant(value: impl Into<BigInt>) -> Self {
        let value: BigInt = value.into();
        let zeros = value.trailing_zeros().map_or(MOST_ZEROS, |zeros| zeros as i64);
        Self { form: Form::constant(value.clone()), range: Range::exactly(value), zeros }
    }

    pub fn negated(&self) -> Self {
        Self { form: -&self.form, range: self.range.negated(), zeros: self.zeros }
    }

    /// Times 2^`count`, where that is known to be an integer.
    pub fn shifted(&self, count: i64) -> Self {
        let zeros = (self.zeros + count).clamp(0, MOST_ZEROS);
        Self { form: self.form.shifted(count), range: self.range.shifted(count), zeros }
    }

    pub fn offset(&self, by: BigInt) -> Self {
        let by = Self::constant(by);
        if by.form.is_zero() {
            return self.clone();
        }
        let (form, range) = (&self.form + &by.form, self.range.plus(&by.range));
        Self { form, range, zeros: self.zeros.min(by.zeros) }
    }

    /// The one in `window` that equals it modulo 2^`bits`, if one constant takes every value there.
    pub fn moved_into(&self, window: &Range, bits: i64) -> Option<Self> {
        let turns = (&self.range.min - &window.min) >> bits;
        let moved = self.offset(-turns << bits);
        window.contains(&moved.range).then_some(moved)
    }
}

/// What a variable stands for.
#[cfg_attr(not(test), allow(dead_code, reason = "the tests work out each variable's value"))]
pub enum Origin {
    Input(String),
    /// The form, modulo 2 to this power.
    Remainder(Form, i64),
    /// The form, less the multiple of 2 to this power that is nearest.
    Rounding(Form, i64),
}

pub struct Variable {
    pub range: Range,
    pub origin: Origin,
}

/// The arithmetic of [`Integer`]s, with the variables that it has brought in.
#[derive(Default)]
pub struct Integers {
    pub variables: Vec<Variable>,
    /// x mod 2^k and k, by the fraction of x/2^k. So a mask and a shift at one place share a variable,
    /// even if x was shifted left before the mask.
    remainders: HashMap<Form, (Integer, i64)>,
    /// The fraction of each (x − remainder)/2^k: forms that are integers, and do not look it.
    quotients: HashSet<Form>,
}

impl Integers {
    fn variable(&mut self, range: Range, origin: Origin) -> Integer {
        let form = Form::var(self.variables.len() as Var);
        self.variables.push(Variable { range: range.clone(), origin });
        Integer { form, range, zeros: 0 }
    }

    pub fn input(&mut self, name: String, range: Range) -> Integer {
        self.variable(range, Origin::Input(name))
    }

    /// The integers that `form` can be, from the extremes of each term.
    pub fn bound(&self, form: &Form) -> Range {
        let range = |var: &Var| &self.variables[*var as usize].range;
        let mut sum = Range::default();
        for (monomial, coefficient) in form.numerator().terms() {
            let coefficient = Range::exactly(coefficient.clone());
            sum = sum.plus(&monomial.iter().fold(coefficient, |term, var| term.times(range(var))));
        }
        sum.shifted(form.exponent())
    }

    /// For a `form` that is known to be a multiple of 2^`zeros` in `range`.
    pub fn known(&self, form: Form, range: Range, zeros: i64) -> Integer {
        if form.is_zero() {
            return Integer::constant(0);
        }
        let zeros = zeros.max(form.exponent()).min(MOST_ZEROS);
        let range = range.intersection(self.bound(&form)).shifted(-zeros).shifted(zeros);
        assert!(range.min <= range.max, "the prover's facts contradict each other");
        Integer { form, range, zeros }
    }

    pub fn add(&self, a: &Integer, b: &Integer) -> Integer {
        self.known(&a.form + &b.form, a.range.plus(&b.range), a.zeros.min(b.zeros))
    }

    pub fn sub(&self, a: &Integer, b: &Integer) -> Integer {
        self.add(a, &b.negated())
    }

    pub fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        self.known(&a.form * &b.form, a.range.times(&b.range), a.zeros + b.zeros)
    }

    /// x mod 2^`bits`.
    pub fn remainder(&mut self, x: &Integer, bits: i64) -> Integer {
        if x.zeros >= bits {
            return Integer::constant(0);
        }
        let (window, fraction) = (Range::unsigned(bits), x.form.shifted(-bits).fraction());
        if let Some(whole) = x.moved_into(&window, bits) {
            self.remainders.entry(fraction).or_insert((whole.clone(), bits));
            return whole;
        }
        if let Some((remainder, earlier_bits)) = self.remainders.get(&fraction) {
            return remainder.shifted(bits - earlier_bits);
        }
        if self.is_cleared(&x.form, bits) {
            return Integer::constant(0);
        }
        // Without its terms that are multiples of 2^bits, it may need no cut.
        let lower_terms = fraction.shifted(bits);
        let lower_terms = self.known(lower_terms.clone(), self.bound(&lower_terms), x.zeros);
        let remainder = lower_terms.moved_into(&window, bits).unwrap_or_else(|| {
            let origin = Origin::Remainder(x.form.shifted(-x.zeros), bits - x.zeros);
            self.variable(Range::unsigned(bits - x.zeros), origin).shifted(x.zeros)
        });
        self.remainders.insert(fraction, (remainder.clone(), bits));
        self.quotients.insert((&x.form - &remainder.form).shifted(-bits).fraction());
        remainder
    }

    /// Whether `x` is a multiple of 2^`bits` in the way of Montgomery's reduction. Its newest variable
    /// is a remainder, and with the dividend in that one's place it is a known multiple.
    fn is_cleared(&self, x: &Form, bits: i64) -> bool {
        let variables = x.numerator().terms().flat_map(|(monomial, _)| monomial);
        let Some(&newest) = variables.max() else { return false };
        let Origin::Remainder(dividend, width) = &self.variables[newest as usize].origin else {
            return false;
        };
        // The two differ by a multiple of 2^width, which the coefficient has to make one of 2^bits.
        let coefficient =
            Form::constant(x.numerator().coefficient(&[newest])).shifted(x.exponent());
        let replaced = x + &(&coefficient * &(dividend - &Form::var(newest)));
        let fraction = replaced.shifted(-bits).fraction();
        coefficient.exponent() + width >= bits
            && (fraction.is_zero() || self.quotients.contains(&fraction))
    }

    /// ⌊x / 2^`bits`⌋.
    pub fn quotient(&mut self, x: &Integer, bits: i64) -> Integer {
        let form = (&x.form - &self.remainder(x, bits).form).shifted(-bits);
        self.known(form, x.range.shr(bits), (x.zeros - bits).max(0))
    }

    /// A multiple of 2^`bits` that is nearest to x. A tie may go either way.
    pub fn rounded(&mut self, x: &Integer, bits: i64) -> Integer {
        let half = power_of_two(bits - 1);
        let error = self.variable(Range::new(-&half, half), Origin::Rounding(x.form.clone(), bits));
        let rounded = self.known(&x.form - &error.form, x.range.plus(&error.range), bits);
        rounded.range.only_value().cloned().map_or(rounded, Integer::constant)
    }
}
