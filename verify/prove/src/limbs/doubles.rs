//! The rules for doubles, each of which must be an integer in some unit from 1 down to 2^-128. That is far
//! from the subnormal numbers, so a change of unit only changes exponents.
//!
//! IEEE 754 defines a sum, a difference, a product and a fused multiply-add as the exact result, rounded once.
//! The rest is one lemma, `rounding.smt2`, which z3 proves for each binade that a rule has relied on.

use std::io::Write;
use std::process::{Command, Stdio};

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::form::power_of_two;
use super::integer::Integer;
use super::range::Range;
use super::rules::{Content, Double, Rules, Type};
use crate::report::{Failure, Verdict};

/// From where doubles are spaced by one, to where the lemma's integers end.
const BINADES: std::ops::RangeInclusive<i64> = 52..=120;

pub const LEMMA: &str = include_str!("rounding.smt2");

/// The doubles of one sign, from 2^`exponent` units to twice that in size, with both ends.
struct Binade {
    is_negative: bool,
    exponent: i64,
}

impl Binade {
    fn spacing(&self) -> i64 {
        self.exponent - 52
    }

    /// A double's bits are this, plus its size in spacings.
    fn base(&self, point: i64) -> BigInt {
        BigInt::from(2048 * i64::from(self.is_negative) + 1022 + self.exponent - point) << 52
    }

    fn signed(&self, size: &Integer) -> Integer {
        if self.is_negative { size.negated() } else { size.clone() }
    }
}

const FINEST_POINT: i64 = 128;

impl Rules {
    pub fn float_add(&mut self, a: &Content, b: &Content) -> Result<Content, String> {
        let (a, b) = (self.decode(a)?, self.decode(b)?);
        self.rounded_sum(a, b)
    }

    pub fn float_sub(&mut self, a: &Content, b: &Content) -> Result<Content, String> {
        let (a, b) = (self.decode(a)?, self.decode(b)?);
        self.rounded_sum(a, Double { units: b.units.negated(), ..b })
    }

    pub fn float_mul(&mut self, a: &Content, b: &Content) -> Result<Content, String> {
        self.float_mul_add(&Content::Bits(Integer::constant(0)), a, b)
    }

    pub fn float_mul_sub(
        &mut self,
        taken: &Content,
        a: &Content,
        b: &Content,
    ) -> Result<Content, String> {
        let taken = self.decode(taken)?;
        self.float_mul_add(&Content::Double(Double { units: taken.units.negated(), ..taken }), a, b)
    }

    pub fn float_mul_add(
        &mut self,
        sum: &Content,
        a: &Content,
        b: &Content,
    ) -> Result<Content, String> {
        let (sum, a, b) = (self.decode(sum)?, self.decode(a)?, self.decode(b)?);
        let product =
            Double { units: self.integers.mul(&a.units, &b.units), point: a.point + b.point };
        self.rounded_sum(sum, product)
    }

    fn rounded_sum(&mut self, a: Double, b: Double) -> Result<Content, String> {
        let point = a.point.max(b.point);
        if point > FINEST_POINT {
            return Err(format!("a double may be as small as 2^-{point}"));
        }
        let [a, b] = [a, b].map(|term| term.units.shifted(point - term.point));
        Ok(Content::Double(Double { units: self.round(self.integers.add(&a, &b))?, point }))
    }

    /// What rounding cuts off becomes a variable. Unless later steps make up for it exactly, it
    /// stays in the result, which is then wrong modulo p.
    fn round(&mut self, exact: Integer) -> Result<Integer, String> {
        let limit = power_of_two((53 + exact.zeros).min(*BINADES.end()));
        if Range::new(-&limit, limit).contains(&exact.range) {
            return Ok(exact);
        }
        let spacing = self.binade(&exact.range)?.spacing();
        Ok(if spacing <= exact.zeros { exact } else { self.integers.rounded(&exact, spacing) })
    }

    fn binade(&mut self, range: &Range) -> Result<Binade, String> {
        let is_negative = range.max.is_negative();
        let size = if is_negative { range.negated() } else { range.clone() };
        let exponent = size.min.bits() as i64 - 1;
        if !size.min.is_positive()
            || !BINADES.contains(&exponent)
            || size.max > power_of_two(exponent + 1)
        {
            return Err(format!("the doubles in {range} are not integers of one spacing"));
        }
        self.binades.insert(exponent);
        Ok(Binade { is_negative, exponent })
    }

    /// The bits of a double.
    pub fn encode(&mut self, Double { units, point }: &Double) -> Result<Integer, String> {
        let binade = self.binade(&units.range)?;
        Ok(binade.signed(units).shifted(-binade.spacing()).offset(binade.base(*point)))
    }

    /// The value of a lane as a double.
    fn decode(&mut self, content: &Content) -> Result<Double, String> {
        if let Content::Double(value) = content {
            return Ok(value.clone());
        }
        let bits = self.read(content, 64, Type::Unsigned(64))?;
        let lowest = bits.range.min.to_u64().expect("it was read as one");
        let (value, is_constant) = (f64::from_bits(lowest), bits.range.only_value().is_some());
        if is_constant && value.fract() == 0.0 {
            let units = Integer::constant(BigInt::from_f64(value).expect("it is finite"));
            return Ok(Double { units, point: 0 });
        }
        let exponent = (lowest >> 52 & 0x7ff) as i64 - 1023;
        let point = (52 - exponent).max(0);
        let binade = Binade { is_negative: value.is_sign_negative(), exponent: exponent + point };
        let spacings = bits.offset(-binade.base(point));
        let is_known = BINADES.contains(&binade.exponent) && point <= FINEST_POINT;
        if !is_known || spacings.range.max > power_of_two(53) {
            return Err(format!("the bits {} are not doubles of one whole spacing", bits.range));
        }
        self.binades.insert(binade.exponent);
        Ok(Double { units: binade.signed(&spacings.shifted(binade.spacing())), point })
    }
}

/// Has z3 look for an exception to `lemma` from 2^`exponent` to twice that.
pub fn prove_rounding(lemma: &str, exponent: i64) -> Verdict {
    let solver = Command::new("z3").arg("-in").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut solver =
        solver.map_err(|error| Failure::NotProved(format!("SKIPPED, for want of z3: {error}")))?;
    let query = format!("(define-const exponent (_ BitVec 128) (_ bv{exponent} 128))\n{lemma}");
    let written = solver.stdin.take().expect("it is piped").write_all(query.as_bytes());
    let output = written.and(solver.wait_with_output()).map_err(|error| format!("z3: {error}"))?;
    match String::from_utf8_lossy(&output.stdout).trim() {
        "unsat" => Ok(()),
        answer => Err(format!("from 2^{exponent}, z3 answers `{answer}`").into()),
    }
}
