//! Every scalar at once. A point's *logarithm* is the multiple of the base that it is, as a polynomial in
//! the scalar's bits.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use foldhash::HashSet;
use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::{Comb, Endomorphism, K2_POSITION, STRANDS, WINDOW_BITS};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::case::{Case, bits_read};
use super::term::Id;
use crate::formulas::field::big;
use crate::poly::{Poly, Var};
use crate::report::rely_on;

/// Variable i is bit i of the integer that the loop reads.
pub type Log = Poly;

/// The one variable that is no bit: λ of the endomorphism, or the μ-ladder's point of order four.
pub const OTHER: Var = Var::MAX;

/// The integers that a loop may be given, as the `claim` of `bytes` says.
pub struct Scalar {
    claim: &'static str,
    /// The bits that vary, and the values of the others.
    free: BTreeSet<usize>,
    fixed: Uint,
    /// What the result's logarithm must be. It is no multiple of the order, except on an X curve.
    pub value: Log,
    /// Where that lies.
    ranges: Vec<RangeInclusive<BigInt>>,
    order: BigInt,
    /// The a and b of an endomorphism.
    lattice: Option<[BigInt; 2]>,
    /// The logarithms already shown to be no multiple of the order.
    finite: RefCell<HashSet<Log>>,
}

fn power(exponent: usize) -> BigInt {
    BigInt::from(1) << exponent
}

impl Scalar {
    /// `constant`, plus each `free` bit at its place above `start`.
    fn new(
        claim: &'static str,
        order: &Uint,
        fixed: Uint,
        start: usize,
        free: Range<usize>,
        constant: BigInt,
    ) -> Self {
        let bits = free.clone().map(|i| (vec![(start + i) as Var], power(i)));
        let (value, order) = (bits.chain([(vec![], constant)]).collect(), big(order));
        let (free, ranges) = (free.map(|i| start + i).collect(), vec![1.into()..=&order - 1]);
        Self { claim, free, fixed, value, ranges, order, lattice: None, finite: RefCell::default() }
    }

    pub fn clamped(bits: usize, cofactor_bits: usize) -> Self {
        Self::new(
            "shape, scalar",
            &Uint::ONE,
            Uint::pow2(bits - 1),
            0,
            cofactor_bits..bits - 1,
            power(bits - 1),
        )
    }

    /// Odd, and below the order.
    pub fn odd(order: &Uint) -> Self {
        Self::new("shape, scalar", order, Uint::ONE, 0, 1..order.bit_length(), 1.into())
    }

    /// An odd integer of up to so many `bits`, plus the power of two above the comb's rows, and shifted past its
    /// idle teeth.
    pub fn signs(order: &Uint, comb: Comb, bits: usize) -> Self {
        let idle = STRANDS * comb.idle_teeth();
        let fixed = Uint::pow2(idle).plus(&Uint::pow2(idle + STRANDS * comb.rows));
        Self::new("shape, comb_signs", order, fixed, idle, 1..bits, 1.into())
    }

    /// Twice an integer in (2.5n, 3.5n), which is neither 3n − 1 nor 3n.
    pub fn lengthened(order: &Uint) -> Self {
        let (top, n) = (order.bit_length() + 1, big(order));
        let ranges = vec![&n * 5 / 2 + 1..=&n * 3 - 2, &n * 3 + 1..=&n * 7 / 2];
        assert!(
            ranges[0].start() >> top == 1.into() && ranges[1].end() >> top == 1.into(),
            "its length varies"
        );
        Self {
            ranges,
            ..Self::new("co_z, lengthen", order, Uint::pow2(top + 1), 1, 0..top, power(top))
        }
    }

    /// Two odd parts, each plus the power of two above its windows.
    pub fn split(order: &Uint, endomorphism: &Endomorphism) -> Self {
        let (top, fixed) =
            (WINDOW_BITS * endomorphism.windows, Uint::ONE.plus(&Uint::pow2(K2_POSITION)));
        let [first, second] = [0, K2_POSITION]
            .map(|start| Self::new("glv, split", order, fixed, start, 1..top + 1, 1 - power(top)));
        Self {
            free: &first.free | &second.free,
            value: &first.value + &(&second.value * &Log::var(OTHER)),
            lattice: Some([endomorphism.a, endomorphism.b].map(|value| big(&value))),
            ..first
        }
    }

    pub fn rely_on_its_form(&self) {
        rely_on(&format!("bytes, {}", self.claim));
    }

    /// The polynomial that has the `value` of each case of the `bits`.
    pub fn over(&self, bits: &BTreeSet<usize>, value: &mut dyn FnMut(&mut Case) -> Log) -> Log {
        fn interpolate(
            bits: &[usize],
            scalar: Uint,
            value: &mut dyn FnMut(&mut Case) -> Log,
        ) -> Log {
            let Some((&bit, rest)) = bits.split_first() else {
                return value(&mut Case::new(scalar));
            };
            let [clear, set] =
                [scalar, scalar.plus(&Uint::pow2(bit))].map(|case| interpolate(rest, case, value));
            &clear + &(&(&set - &clear) * &Log::var(bit as Var))
        }
        let bits = Vec::from_iter(bits.intersection(&self.free).copied());
        assert!(bits.len() <= 10, "a choice depends on too many bits");
        interpolate(&bits, self.fixed, value)
    }

    /// The lowest bit of a `word` of that `key`.
    pub fn lowest_bit(&self, key: usize, word: Id) -> Log {
        self.over(&bits_read(key, &[], Some(word)), &mut |case| {
            Log::constant(u8::from(case.is_odd(word)))
        })
    }

    pub fn bit(&self, position: usize) -> Log {
        match self.free.contains(&position) {
            true => Log::var(position as Var),
            false => Log::constant(self.fixed.0[position / 64] >> (position % 64) & 1),
        }
    }

    /// Fails, with the `fault` and a scalar, if some scalar makes `log` a multiple of the order.
    pub fn never_zero(&self, log: &Log, fault: &str) {
        if *log == self.value || self.finite.borrow().contains(log) {
            return;
        }
        if let Some(example) = self.zero_of(log, &BTreeMap::new()) {
            panic!("{fault}, for {example}");
        }
        self.finite.borrow_mut().insert(log.clone());
    }

    fn zero_of(&self, log: &Log, chosen: &Bits) -> Option<String> {
        // A product of bits comes from a swap, and goes once its bit is chosen.
        let products =
            log.terms().map(|term| term.0).filter(|vars| vars.len() > 1 && vars[1] != OTHER);
        if let Some(bit) = products.map(|vars| vars[0]).min() {
            return [false, true].into_iter().find_map(|is_set| {
                let kept = log.terms().filter(|(vars, _)| is_set || !vars.contains(&bit));
                let rest = kept.map(|(vars, c)| {
                    (vars.iter().copied().filter(|&var| var != bit).collect(), c.clone())
                });
                self.zero_of(
                    &rest.collect(),
                    &chosen.clone().into_iter().chain([(bit, is_set)]).collect(),
                )
            });
        }
        let size: BigInt = log.terms().map(|term| term.1.abs()).sum();
        let reach =
            |size: BigInt| i16::try_from(size / &self.order).expect("a logarithm is far too large");
        let [plain, turned] = [false, true].map(|is_turned| Linear::part_of(log, is_turned));
        let Some([a, b]) = &self.lattice else {
            assert!(
                log.terms().all(|(vars, _)| !vars.contains(&OTHER)),
                "this loop has no endomorphism"
            );
            let most = reach(size);
            let mut solutions =
                (-most..=most).flat_map(|multiple| plain.solutions(&self.order * multiple));
            return solutions
                .find_map(|bits| self.example(&chosen.clone().into_iter().chain(bits).collect()));
        };
        // (x, y) = i·(a, −b) + j·(a + b, a), where n·i = ax − (a + b)·y and n·j = bx + ay.
        let most = reach(size * (a + b));
        let lattice = (-most..=most)
            .flat_map(|i| (-most..=most).map(move |j| (a * i + (a + b) * j, a * j - b * i)));
        let is_met = |part: &Linear, target: &BigInt| !part.solutions(target.clone()).is_empty();
        let mut met = lattice.filter(|(x, y)| is_met(&plain, x) && is_met(&turned, y));
        met.next().map(|(x, y)| format!("the parts {x:#x} and {y:#x}"))
    }

    /// `None` if no scalar with those `bits` can be in range.
    fn example(&self, bits: &Bits) -> Option<String> {
        let [least, most] = [false, true].map(|default| {
            let is_set = |var| bits.get(var).copied().unwrap_or(default);
            self.value
                .terms()
                .filter(|(vars, _)| vars.iter().all(is_set))
                .map(|term| term.1)
                .sum::<BigInt>()
        });
        let meets =
            |range: &RangeInclusive<BigInt>| least <= *range.end() && *range.start() <= most;
        self.ranges.iter().any(meets).then(|| format!("the scalar {least:#x}"))
    }
}

type Bits = BTreeMap<Var, bool>;

/// `if_set` where the `bit` is one, else `if_clear`.
pub fn select(bit: &Log, if_set: &Log, if_clear: &Log) -> Log {
    if_clear + &times(bit, &(if_set - if_clear))
}

/// A bit is its own square.
fn times(a: &Log, b: &Log) -> Log {
    let once = |vars: &Vec<Var>| Vec::from_iter(vars.chunk_by(Var::eq).map(|run| run[0]));
    (a * b).terms().map(|(vars, coefficient)| (once(vars), coefficient.clone())).collect()
}

/// A constant, and the bits with their weights, the lightest first.
struct Linear(BigInt, Vec<(Var, BigInt)>);

impl Linear {
    /// The terms of `log` with λ, or those without.
    fn part_of(log: &Log, is_turned: bool) -> Self {
        let mut part = Self(BigInt::ZERO, Vec::new());
        for (vars, weight) in log.terms().filter(|(vars, _)| vars.contains(&OTHER) == is_turned) {
            match vars[..vars.len() - usize::from(is_turned)] {
                [] => part.0 = weight.clone(),
                [bit] if bit != OTHER => part.1.push((bit, weight.clone())),
                _ => panic!("a logarithm is not linear"),
            }
        }
        part.1.sort_by_cached_key(|term| term.1.abs());
        part
    }

    /// Every choice of the bits that gives `target`. Each outweighs all below it, so the search hardly branches.
    fn solutions(&self, target: BigInt) -> Vec<Bits> {
        let mut spans = vec![(BigInt::ZERO, BigInt::ZERO)];
        for (_, weight) in &self.1 {
            let (least, most) = spans[spans.len() - 1].clone();
            spans.push(if weight.is_negative() {
                (least + weight, most)
            } else {
                (least, most + weight)
            });
        }
        let (mut open, mut found) =
            (vec![(self.1.len(), target - &self.0, Vec::new())], Vec::new());
        for _ in 0..100_000 {
            let Some((left, rest, chosen)) = open.pop() else { return found };
            if rest < spans[left].0 || rest > spans[left].1 {
            } else if left == 0 && rest.is_zero() {
                found.push(self.1.iter().rev().map(|term| term.0).zip(chosen).collect());
            } else {
                open.push((left - 1, &rest - &self.1[left - 1].1, [&chosen[..], &[true]].concat()));
                open.push((left - 1, rest, [&chosen[..], &[false]].concat()));
            }
        }
        panic!("the search for an exceptional scalar does not end")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_just_the_exceptions_that_trying_every_scalar_does() {
        let (rng, mut found) = (&mut fastrand::Rng::with_seed(1), 0);
        let scalar = Scalar::odd(&Uint::small(229));
        for _ in 0..2000 {
            let constant = rng.i32(-300..300);
            // Every bit, or else the range of a partial choice would stand for scalars past the order.
            let terms = (1..8).map(|i| (vec![i], BigInt::from([-1, 1][rng.usize(..2)] << i)));
            let log = Log::from_iter(terms.chain([(vec![], constant.into())]));
            let log =
                if rng.bool() { select(&Log::var(1), &log, &log.scale(&2.into())) } else { log };
            let is_zero = |k: u32| (log.evaluate(|bit| (k >> bit & 1).into()) % 229u8).is_zero();
            let exists = (1..229).step_by(2).any(is_zero);
            assert_eq!(scalar.zero_of(&log, &Bits::new()).is_some(), exists, "{log}");
            found += usize::from(exists);
        }
        assert!((500..1500).contains(&found));
    }
}
