//! The variables of one case of a proof, and all that is known of them.

use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::linear::{Linear, Range, Var, power};

/// What a variable stands for. The proof never reads this; `witness.rs` checks the proof against it.
#[derive(Clone)]
pub enum Origin {
    /// One limb of an operand, or all of it.
    Input {
        operand: usize,
        limb: Option<usize>,
    },
    Product(Var, Var),
    Quotient(Linear, u32),
    Remainder(Linear, u32),
}

/// The variable times `divisor` is `form`, which has only earlier variables.
#[derive(Clone)]
pub struct Definition {
    pub form: Linear,
    pub divisor: BigInt,
}

#[derive(Clone)]
pub struct Variable {
    pub origin: Origin,
    pub range: Range,
    /// In terms of the inputs, their products and remainders. Bounds are found in these.
    pub definition: Option<Definition>,
    /// In terms of the inputs, their products and quotients. Identities are found in these.
    pub expansion: Linear,
    /// The address of the instruction that made it.
    pub source: u64,
}

/// An operand, or the product of two.
pub struct Integer {
    pub value: Linear,
    whole: Var,
}

type ByBits<T> = HashMap<(u32, Rc<Linear>), T>;

#[derive(Clone, Default)]
pub struct Facts {
    pub variables: Vec<Rc<Variable>>,
    /// The forms that were found or assumed to be zero.
    pub equations: Vec<Linear>,
    /// The same, expanded. Each is solved for a variable that no later one has.
    solved: Vec<(Var, Rc<Linear>)>,
    /// What makes this case.
    pub assumptions: Vec<(Var, BigInt)>,
    pub limbs: HashMap<(usize, usize), Var>,
    products: HashMap<(Var, Var), Var>,
    /// Each remainder, by its count of bits and by its expansion modulo that many bits.
    pub remainders: ByBits<Linear>,
    pub splits: ByBits<Rc<(Linear, Linear)>>,
    /// The address of the present instruction.
    pub source: u64,
}

impl Facts {
    /// A new variable, which is its own expansion unless one is given.
    pub fn push(
        &mut self,
        origin: Origin,
        range: Range,
        definition: Option<Definition>,
        expansion: Option<Linear>,
    ) -> Var {
        let (var, source) = (self.variables.len(), self.source);
        let expansion = expansion.unwrap_or(Linear::var(var));
        self.variables.push(Rc::new(Variable { origin, range, definition, expansion, source }));
        var
    }

    /// An operand of `limbs` words, which is below `limit`.
    pub fn input(&mut self, operand: usize, limbs: usize, limit: &BigInt) -> Integer {
        let range = Range::new(0, limit - 1);
        let whole = self.push(Origin::Input { operand, limb: None }, range.clone(), None, None);
        let mut value = Linear::default();
        for limb in 0..limbs {
            let range = range.shifted_right(64 * limb as u32).meet(&Range::of_bits(64));
            let var = self.push(Origin::Input { operand, limb: Some(limb) }, range, None, None);
            self.limbs.insert((operand, limb), var);
            self.remainders.insert((64, Rc::new(Linear::var(var))), Linear::var(var));
            value.add_term(var, power(64 * limb as u32));
        }
        self.define_latest(value.clone() - &Linear::var(whole));
        Integer { value, whole }
    }

    /// The product of two operands. That of each two limbs is a variable, so all stays linear.
    pub fn product(&mut self, a: &Integer, b: &Integer) -> Linear {
        let product = |facts: &mut Self, x: Var, y: Var| {
            let high = &facts.variables[x].range.high * &facts.variables[y].range.high;
            facts.push(Origin::Product(x, y), Range::new(0, high), None, None)
        };
        let whole = product(self, a.whole, b.whole);
        for &x in a.value.terms.keys() {
            for &y in b.value.terms.keys() {
                if !self.products.contains_key(&(x, y)) {
                    let var = product(self, x, y);
                    self.products.extend([((x, y), var), ((y, x), var)]);
                }
            }
        }
        let value = self.multiply(&a.value, &b.value).expect("each product has just been made");
        self.define_latest(value.clone() - &Linear::var(whole));
        value
    }

    pub fn multiply(&self, a: &Linear, b: &Linear) -> Option<Linear> {
        let mut product = b * a.constant.clone();
        for (&x, left) in &a.terms {
            product.add_term(x, left * &b.constant);
            for (&y, right) in &b.terms {
                product.add_term(*self.products.get(&(x, y))?, left * right);
            }
        }
        Some(product)
    }

    /// One variable for `form`, which is known to lie in `range`.
    pub fn name(&mut self, form: Linear, range: &Range) -> Linear {
        if self.range(&form).is_within(range) && form.terms.len() <= 1 {
            return form;
        }
        let (range, expansion) = (self.range(&form).meet(range), Some(self.expand(&form)));
        let definition = Some(Definition { form: form.clone(), divisor: BigInt::one() });
        let var = self.push(Origin::Quotient(form, 0), range, definition, expansion);
        if let Some(value) = self.variables[var].range.as_point().cloned() {
            self.learn(&Linear::var(var), &value);
        }
        Linear::var(var)
    }

    /// What the ranges of its variables alone say of `form`.
    pub fn range(&self, form: &Linear) -> Range {
        let mut range = Range::new(form.constant.clone(), form.constant.clone());
        for (&var, coefficient) in &form.terms {
            range.add_multiple(&self.variables[var].range, coefficient);
        }
        range
    }

    /// Without the variables that have just one value.
    pub fn simplify(&self, form: &Linear) -> Linear {
        let mut simple = Linear::constant(form.constant.clone());
        for (&var, coefficient) in &form.terms {
            match self.variables[var].range.as_point() {
                Some(value) => simple.constant += coefficient * value,
                None => simple.add_term(var, coefficient.clone()),
            }
        }
        simple
    }

    /// The variable of a `form` that has one, with two values, and the value of `form` at each.
    pub fn as_two_valued(&self, form: &Linear) -> Option<(Var, [BigInt; 2])> {
        let (var, coefficient) = form.as_single()?;
        let range = &self.variables[var].range;
        let at = |value| coefficient * value + &form.constant;
        range.width().is_one().then(|| (var, [at(&range.low), at(&range.high)]))
    }

    pub fn expand(&self, form: &Linear) -> Linear {
        let mut expansion = Linear::constant(form.constant.clone());
        for (&var, coefficient) in &form.terms {
            expansion.add_multiple(&self.variables[var].expansion, coefficient);
        }
        expansion
    }

    /// An expansion, without the variables that the equations were solved for.
    pub fn eliminate(&self, mut expansion: Linear) -> Linear {
        for (var, value) in &self.solved {
            if let Some(coefficient) = expansion.terms.remove(var) {
                expansion.add_multiple(value, &coefficient);
            }
        }
        expansion
    }

    /// Narrows the case to that in which `var` has `value`.
    pub fn assume(&mut self, var: Var, value: BigInt) {
        self.learn(&Linear::var(var), &value);
        self.assumptions.push((var, value));
    }

    /// Records that `form` equals `value`.
    pub fn learn(&mut self, form: &Linear, value: &BigInt) {
        let zero = form.clone().plus(-value);
        let mut expansion = self.eliminate(self.expand(&zero));
        let unit = expansion.terms.iter().rev().find(|(_, coefficient)| coefficient.abs().is_one());
        if let Some((&var, sign)) = unit {
            let factor = -sign;
            expansion.terms.remove(&var);
            self.solved.push((var, Rc::new(&expansion * factor)));
        }
        self.define_latest(zero.clone());
        if let Some((var, _)) = form.as_single().filter(|&(var, _)| *form == Linear::var(var)) {
            Rc::make_mut(&mut self.variables[var]).range = Range::new(value.clone(), value.clone());
        }
        self.equations.push(zero);
    }

    /// Solves `zero` for its latest variable that has no definition yet.
    fn define_latest(&mut self, mut zero: Linear) {
        while let Some((var, coefficient)) = zero.terms.pop_last() {
            let Some(Definition { form, divisor }) = &self.variables[var].definition else {
                let (form, divisor) = (&zero * -coefficient.signum(), coefficient.abs());
                Rc::make_mut(&mut self.variables[var]).definition =
                    Some(Definition { form, divisor });
                return;
            };
            zero = &zero * divisor.clone();
            zero.add_multiple(form, &coefficient);
            zero = self.simplify(&zero);
            // Keeps the coefficients short.
            let all = zero.terms.values().chain([&zero.constant]);
            let common = all.filter_map(BigInt::trailing_zeros).min().unwrap_or_default();
            zero = zero.map(|coefficient| coefficient >> common);
        }
    }
}
