//! What each instruction does to a lane. A rule gives the exact result for every input, or refuses.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::Zero;

use super::form::power_of_two;
use super::integer::{Integer, Integers};
use super::range::Range;

#[derive(Clone, Debug)]
pub enum Content {
    /// The lane's bits are this, modulo 2^width. Sums may wrap, as long as each value that is then
    /// read as a number wraps equally often for all inputs.
    Bits(Integer),
    /// The lane is a double with this value.
    Double(Double),
}

/// `units`/2^`point`.
#[derive(Clone, Debug)]
pub struct Double {
    pub units: Integer,
    pub point: i64,
}

/// How bits are read as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Unsigned(i64),
    Signed(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    Constant(i64),
    Add,
    Sub,
    And,
    Or,
    Xor,
    Blend,
    Equal,
    Shl(i64),
    Shr(i64),
    Sar(i64),
    /// To a wider lane.
    Extend(Type),
    /// To a narrower lane.
    Truncate,
    /// The whole product of two factors that must fit this type.
    Mul(Type),
    /// The product with a constant, which wraps.
    Scale(u64),
    MulLow52,
    MulHigh52,
    FloatAdd,
    FloatSub,
    FloatMul,
    /// The first operand, plus the product of the other two.
    FloatMulAdd,
    /// That product, less the first operand.
    FloatMulSub,
}

#[derive(Default)]
pub struct Rules {
    pub integers: Integers,
    /// Each `e` for which a rule has relied on the spacing of doubles from 2^e to 2^(e + 1).
    pub binades: BTreeSet<i64>,
}

impl Rules {
    /// For `operands` of `width` bits.
    pub fn apply(
        &mut self,
        instruction: Instruction,
        width: i64,
        operands: &[Content],
    ) -> Result<Content, String> {
        use Instruction::*;
        let (unsigned, signed) = (Type::Unsigned(width), Type::Signed(width));
        let bits = match (instruction, operands) {
            (FloatAdd, [a, b]) => return self.float_add(a, b),
            (FloatSub, [a, b]) => return self.float_sub(a, b),
            (FloatMul, [a, b]) => return self.float_mul(a, b),
            (FloatMulAdd, [sum, a, b]) => return self.float_mul_add(sum, a, b),
            (FloatMulSub, [taken, a, b]) => return self.float_mul_sub(taken, a, b),
            (Blend, [mask, if_set, if_clear]) => {
                return match self.constant(mask, width)? {
                    Some(mask) if mask.is_zero() => Ok(if_clear.clone()),
                    Some(mask) if mask == power_of_two(width) - 1 => Ok(if_set.clone()),
                    _ => Err("no rule covers a blend by this mask".into()),
                };
            }
            (Constant(value), []) => Integer::constant(value),
            (Add | Sub, [a, b]) => {
                let (a, b) = (self.bits(a)?, self.bits(b)?);
                if instruction == Add {
                    self.integers.add(&a, &b)
                } else {
                    self.integers.sub(&a, &b)
                }
            }
            (And, [a, b]) => self.and(a, b, width)?,
            (Or, [a, b]) => self.or(a, b, width)?,
            (Xor, [a, b]) => self.xor(a, b, width)?,
            (Shl(count), [a]) => self.bits(a)?.shifted(count),
            (Shr(count) | Sar(count), [a]) => {
                let a =
                    self.read(a, width, if instruction == Shr(count) { unsigned } else { signed })?;
                self.integers.quotient(&a, count)
            }
            (Extend(kind), [a]) => self.read(a, width, kind)?,
            (Truncate, [a]) => self.bits(a)?,
            (Scale(factor), [a]) => {
                let a = self.bits(a)?;
                self.integers.mul(&a, &Integer::constant(factor))
            }
            (Mul(kind), [a, b]) => self.product(a, b, width, kind)?,
            (MulLow52 | MulHigh52, [a, b]) => {
                let product = self.product(a, b, width, Type::Unsigned(52))?;
                match instruction {
                    MulLow52 => self.integers.remainder(&product, 52),
                    _ => self.integers.quotient(&product, 52),
                }
            }
            _ => return Err("no rule covers this instruction".into()),
        };
        Ok(Content::Bits(bits))
    }

    fn bits(&mut self, content: &Content) -> Result<Integer, String> {
        match content {
            Content::Bits(bits) => Ok(bits.clone()),
            Content::Double(value) => self.encode(value),
        }
    }

    /// The number that a lane of `width` bits is, as a `kind` that it must fit.
    pub fn read(&mut self, content: &Content, width: i64, kind: Type) -> Result<Integer, String> {
        let (window, name) = match kind {
            Type::Unsigned(bits) => (Range::unsigned(bits), format!("u{bits}")),
            Type::Signed(bits) => (Range::signed(bits), format!("i{bits}")),
        };
        let bits = self.bits(content)?;
        bits.moved_into(&window, width).ok_or_else(|| {
            let turns = (&bits.range.min + power_of_two(width - 2)) >> width;
            format!("a value in {} can overflow {name}", bits.offset(-turns << width).range)
        })
    }

    fn product(
        &mut self,
        a: &Content,
        b: &Content,
        width: i64,
        kind: Type,
    ) -> Result<Integer, String> {
        let (a, b) = (self.read(a, width, kind)?, self.read(b, width, kind)?);
        Ok(self.integers.mul(&a, &b))
    }

    /// The lane's bits, if they are the same for all inputs.
    pub fn constant(&mut self, content: &Content, width: i64) -> Result<Option<BigInt>, String> {
        Ok(self.bits(content)?.range.only_value().map(|value| value & (power_of_two(width) - 1)))
    }

    /// The operand that is a constant, and the other one.
    fn with_constant(
        &mut self,
        a: &Content,
        b: &Content,
        width: i64,
    ) -> Result<(BigInt, Integer), String> {
        match (self.constant(a, width)?, self.constant(b, width)?) {
            (_, Some(constant)) => Ok((constant, self.bits(a)?)),
            (Some(constant), _) => Ok((constant, self.bits(b)?)),
            _ => Err("no rule covers this unless an operand is a constant".into()),
        }
    }

    fn and(&mut self, a: &Content, b: &Content, width: i64) -> Result<Integer, String> {
        let (constant, x) = self.with_constant(a, b, width)?;
        if let Some(value) = x.range.only_value() {
            return Ok(Integer::constant(value & constant));
        }
        if constant == power_of_two(width) - 1 {
            return Ok(x);
        }
        if let Some(mask) = x.moved_into(&Range::new(-1, 0), width) {
            return Ok(self.integers.mul(&mask, &Integer::constant(-constant)));
        }
        // Each run of ones keeps what lies between two remainders.
        let (mut sum, mut rest) = (Integer::constant(0), constant);
        while let Some(start) = rest.trailing_zeros().map(|zeros| zeros as i64) {
            let end =
                (&rest + power_of_two(start)).trailing_zeros().expect("it is not zero") as i64;
            let run = power_of_two(end) - power_of_two(start);
            rest -= &run;
            let [kept, cleared] = [end, start].map(|bits| self.integers.remainder(&x, bits));
            let range = Range::new(0, run).intersection(Range::new(0, kept.range.max));
            let part =
                self.integers.known(&kept.form - &cleared.form, range, kept.zeros.max(start));
            sum = self.integers.add(&sum, &part);
        }
        Ok(sum)
    }

    /// Where one operand lies wholly below the other, it is their sum.
    fn or(&mut self, a: &Content, b: &Content, width: i64) -> Result<Integer, String> {
        let (a, b) = (self.bits(a)?, self.bits(b)?);
        let [a, b] = [a, b].map(|bits| self.integers.remainder(&bits, width));
        let is_below = |low: &Integer, high: &Integer| low.range.max.bits() as i64 <= high.zeros;
        if !is_below(&a, &b) && !is_below(&b, &a) {
            return Err(format!("the bits of {} and {} can overlap", a.range, b.range));
        }
        Ok(self.integers.add(&a, &b))
    }

    fn xor(&mut self, a: &Content, b: &Content, width: i64) -> Result<Integer, String> {
        match self.with_constant(a, b, width)? {
            (constant, x) if constant.is_zero() => Ok(x),
            (ones, x) if ones == power_of_two(width) - 1 => Ok(x.negated().offset((-1).into())),
            (constant, _) => Err(format!("no rule covers flipping the bits {constant:#x}")),
        }
    }
}
