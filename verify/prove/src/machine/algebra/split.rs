//! Division by a power of two, which is all that carries, shifts and masks do.

use std::rc::Rc;

use num_bigint::BigInt;

use super::facts::{Definition, Facts, Origin};
use super::linear::{Linear, Range, Var, power};

impl Facts {
    /// The quotient and the remainder of `form` by 2^`bits`.
    pub fn split(&mut self, form: &Linear, bits: u32) -> (Linear, Linear) {
        let form = self.simplify(form);
        let quotient = match self.as_two_valued(&form) {
            Some((var, values)) => Some(self.through(var, values.map(|value| value >> bits))),
            None => self.range(&form).shifted_right(bits).as_point().cloned().map(Linear::constant),
        };
        if let Some(quotient) = quotient {
            let remainder = form - &(&quotient * power(bits));
            return (quotient, remainder);
        }
        let coefficients = form.terms.values().chain([&form.constant]);
        let common = coefficients.filter_map(BigInt::trailing_zeros).min().unwrap_or_default();
        let common = bits.min(common as u32);
        if common > 0 {
            let (quotient, remainder) = self.split(&form.map(|it| it >> common), bits - common);
            return (quotient, &remainder * power(common));
        }
        if bits == 0 {
            return (form, Linear::default());
        }
        let key = (bits, Rc::new(form));
        if !self.splits.contains_key(&key) {
            let parts = self.new_split(&key.1, bits);
            self.splits.insert(key.clone(), Rc::new(parts));
        }
        let (quotient, remainder) = &*self.splits[&key];
        (self.simplify(quotient), self.simplify(remainder))
    }

    /// As `split`, but it first looks for bounds that leave the quotient one value.
    pub fn divide(&mut self, form: &Linear, bits: u32) -> (Linear, Linear) {
        self.settle(form, bits).unwrap_or_else(|_| self.split(form, bits))
    }

    /// The quotient and the remainder if the quotient is a constant, and else the bounds of `form`.
    pub fn settle(&mut self, form: &Linear, bits: u32) -> Result<(Linear, Linear), Range> {
        let is_settled = |range: &Range| range.shifted_right(bits).as_point().is_some();
        if is_settled(&self.range(form)) {
            return Ok(self.split(form, bits));
        }
        let range = self.bound(form, is_settled);
        if !is_settled(&range) {
            return Err(range);
        }
        let named = self.name(form.clone(), &range);
        Ok(self.split(&named, bits))
    }

    /// The form that takes these `values` at the two values of `var`.
    fn through(&self, var: Var, [first, second]: [BigInt; 2]) -> Linear {
        let bit = Linear::var(var).plus(-&self.variables[var].range.low);
        (&bit * (second - &first)).plus(first)
    }

    fn new_split(&mut self, form: &Linear, bits: u32) -> (Linear, Linear) {
        let (expansion, divisor) = (self.expand(form), power(bits));
        let key = expansion.low_bits(bits);
        let (remainder, multiple) = match self.known_remainder(&key, bits) {
            Some(remainder) => {
                let multiple = self.eliminate(expansion - &self.expand(&remainder));
                let is_whole = multiple.low_bits(bits) == Linear::default();
                (remainder, is_whole.then(|| multiple.map(|coefficient| coefficient >> bits)))
            }
            None => {
                let mut expansion = expansion;
                // The quotient is the next variable but one.
                expansion.add_term(self.variables.len() + 1, -&divisor);
                let origin = Origin::Remainder(form.clone(), bits);
                let var = self.push(origin, Range::of_bits(bits), None, Some(expansion));
                self.remainders.insert((bits, Rc::new(key)), Linear::var(var));
                (Linear::var(var), None)
            }
        };
        let definition = Some(Definition { form: form.clone() - &remainder, divisor });
        let range = self.range(form).shifted_right(bits);
        let quotient = self.push(Origin::Quotient(form.clone(), bits), range, definition, multiple);
        (Linear::var(quotient), remainder)
    }

    /// Two forms that agree modulo 2^`bits` have one remainder, however each was computed.
    fn known_remainder(&self, key: &Linear, bits: u32) -> Option<Linear> {
        let find = |key: Linear| self.remainders.get(&(bits, Rc::new(key)));
        let inverted = |form: &Linear| (form * -1).plus(power(bits) - 1);
        let simplest = self.eliminate(key.clone()).low_bits(bits);
        if simplest.as_constant().is_some() {
            return Some(simplest);
        }
        find(key.clone()).cloned().or_else(|| find(inverted(key).low_bits(bits)).map(inverted))
    }
}
