//! The prover's own tests. A debug build of the library reads every limb, so those that run a field
//! need `--profile prove`.

mod fields;
mod instructions;
mod refusals;

use std::cmp::Ordering;

use fastrand::Rng;
use num_bigint::BigInt;
use num_integer::Integer as _;
use num_traits::{ToPrimitive, Zero};

use super::form::{Form, power_of_two};
use super::integer::{Integer, Origin, Variable};
use super::range::Range;
use super::rules::Content;

/// Half of the values lie at an end of the range, or end in a run of equal bits.
fn sample(rng: &mut Rng, range: &Range) -> BigInt {
    let bytes = Vec::from_iter((0..range.max.bits() / 8 + 24).map(|_| rng.u8(..)));
    let any =
        &range.min + BigInt::from_signed_bytes_le(&bytes).mod_floor(&(&range.max - &range.min + 1));
    let run = rng.u32(..64);
    let value = match rng.u8(..8) {
        0 => range.min.clone(),
        1 => range.max.clone(),
        2 => any >> run << run,
        3 => (any >> run << run) - 1,
        _ => any,
    };
    value.clamp(range.min.clone(), range.max.clone())
}

/// The value of each variable in one concrete run.
#[derive(Default)]
struct Point(Vec<BigInt>);

impl Point {
    /// Works out the variables that are new. It has the inputs already.
    fn extend(&mut self, variables: &[Variable]) {
        for variable in &variables[self.0.len()..] {
            let value = match &variable.origin {
                Origin::Input(name) => panic!("{name} has no value"),
                Origin::Remainder(form, bits) => self.at(form).mod_floor(&power_of_two(*bits)),
                Origin::Rounding(form, bits) => {
                    let (below, rest) = self.at(form).div_mod_floor(&power_of_two(*bits));
                    match rest.cmp(&power_of_two(bits - 1)) {
                        Ordering::Less => rest,
                        Ordering::Equal if below.is_even() => rest,
                        _ => rest - power_of_two(*bits),
                    }
                }
            };
            assert!(variable.range.contains(&Range::exactly(value.clone())));
            self.0.push(value);
        }
    }

    fn numerator_at(&self, form: &Form) -> BigInt {
        form.numerator().evaluate(|var| self.0[var as usize].clone())
    }

    fn at(&self, form: &Form) -> BigInt {
        let (up, down) = (form.exponent().max(0), (-form.exponent()).max(0));
        let (value, rest) = (self.numerator_at(form) << up).div_mod_floor(&power_of_two(down));
        assert!(rest.is_zero(), "a form is not an integer");
        value
    }

    /// Its value, which must be all that the prover says of it.
    fn value(&self, integer: &Integer) -> BigInt {
        let value = self.at(&integer.form);
        assert!(
            integer.range.contains(&Range::exactly(value.clone())),
            "{value} in {}",
            integer.range
        );
        assert!(value.is_multiple_of(&power_of_two(integer.zeros)));
        value
    }

    fn bits(&self, content: &Content, width: i64) -> u128 {
        match content {
            Content::Bits(bits) => {
                self.value(bits).mod_floor(&power_of_two(width)).to_u128().unwrap()
            }
            Content::Double(double) => {
                let value = self.value(&double.units).to_i128().unwrap();
                assert_eq!(value as f64 as i128, value, "a double is not exact");
                (value as f64 / 2f64.powi(double.point as i32)).to_bits().into()
            }
        }
    }

    fn assert_holds(&self, content: &Content, width: i64, concrete: u128) {
        // The prover leaves the sign of a zero open, and so never reads the bits of one.
        let is_negative_zero = matches!(content, Content::Double(_)) && concrete == 1 << 63;
        assert_eq!(self.bits(content, width), if is_negative_zero { 0 } else { concrete });
    }
}
