//! What each operation promises, in any field.

use num_bigint::BigInt;
use num_integer::Integer;

use super::algebra::{Facts, Goal, limb, power};
use super::subject::Field;

/// `mul_small_add` takes a factor of this many bits.
const FACTOR_BITS: u32 = 17;

pub enum Operand {
    Below { limit: BigInt, limbs: usize },
    Constant(u64),
}

pub struct Contract {
    pub operands: Vec<Operand>,
    pub limbs: usize,
    pub goal: Goal,
}

impl Contract {
    /// Limbs x stand for x/R, where R is 2^`scale_bits`. `select` has a contract for each choice.
    pub fn all(field: &Field, operation: &str) -> Result<Vec<Self>, String> {
        let choices = if operation.starts_with("select") { 0..2 } else { 0..1 };
        choices.map(|choice| Self::new(field, operation, choice)).collect()
    }

    fn new(field: &Field, operation: &str, choice: u64) -> Result<Self, String> {
        let Field { p, tight_limit: tight, loose_limit: loose, .. } = field;
        let (limbs, r) = (p.bits().div_ceil(64) as usize, power(field.scale_bits));
        let (mut facts, mut operands) = (Facts::default(), Vec::new());
        let mut input = |limit: &BigInt, limbs| {
            operands.push(Operand::Below { limit: limit.clone(), limbs });
            facts.input(operands.len() - 1, limbs, limit)
        };
        let mut x = |limit| input(limit, limbs);
        let (one, any_bits) = (BigInt::from(1), power(p.bits() as u32));
        // The result times the first is the second modulo p, and the result is below the third.
        let (scale, expected, limit) = match operation {
            "mul" => {
                let (a, b) = (x(loose), x(loose));
                (r, facts.product(&a, &b), tight)
            }
            "square" => {
                let a = x(loose);
                (r, facts.product(&a, &a), tight)
            }
            "mul_small_add" => {
                let (a, factor, b) = (x(loose), input(&power(FACTOR_BITS), 1), input(loose, limbs));
                (one, facts.product(&a, &factor) + &b.value, tight)
            }
            "add" => (one, x(tight).value + &x(tight).value, loose),
            "sub" => (one, x(tight).value - &x(tight).value, loose),
            "sub_twice" => (one, x(tight).value - &(&x(tight).value * 2), tight),
            "half" => (2.into(), x(tight).value, tight),
            "loose" => (one, x(tight).value, loose),
            "tight" => (one, x(loose).value, tight),
            "select" | "select_tight" => {
                let limit = if operation == "select" { loose } else { tight };
                let (set, clear) = (x(limit).value, x(limit).value);
                operands.push(Operand::Constant(choice));
                (one, if choice == 1 { set } else { clear }, limit)
            }
            "from_words" => (one, &x(&any_bits).value * r, tight),
            "from_table" => (power(field.table_shift), &x(p).value * r, tight),
            "store" => (r, x(tight).value, p),
            _ => return Err("the prover has no contract for it".to_owned()),
        };
        // Limbs that agree modulo this power are the same, word for word.
        let p = if operation.starts_with("select") { power(64 * limbs as u32) } else { p.clone() };
        let goal = Goal { facts, p, limit: limit.clone(), scale, expected };
        Ok(Self { operands, limbs, goal })
    }

    /// The limbs of each operand, as `Call` takes them.
    pub fn shape(&self) -> Vec<Vec<Option<u64>>> {
        let limbs = |operand: &Operand| match *operand {
            Operand::Below { limbs, .. } => vec![None; limbs],
            Operand::Constant(value) => vec![Some(value)],
        };
        self.operands.iter().map(limbs).collect()
    }

    /// Operands within their limits, most of them made of limbs on which carries turn.
    pub fn sample(&self, rng: &mut fastrand::Rng) -> Vec<BigInt> {
        let mut value = |limit: &BigInt, limbs| {
            let (kind, mut value) = (rng.u8(..6), BigInt::default());
            for i in (0..limbs).rev() {
                let edges = [0, 1 << 32, 1 << 63, limb(&self.goal.p, i), 0, 0];
                let edge = edges[rng.usize(..edges.len())].wrapping_add_signed(rng.i64(-2..2));
                value = (value << 64u32)
                    + if kind == 0 || rng.u8(..8) == 0 { rng.u64(..) } else { edge };
            }
            match kind {
                1 => limit - 1 - rng.u8(..3),
                2 => (&self.goal.p * rng.u8(..2) + rng.i8(-2..3)).mod_floor(limit),
                _ => value.mod_floor(&power(limit.bits() as u32)).mod_floor(limit),
            }
        };
        let operand = |operand: &Operand| match operand {
            Operand::Below { limit, limbs } => value(limit, *limbs),
            Operand::Constant(value) => (*value).into(),
        };
        self.operands.iter().map(operand).collect()
    }
}
