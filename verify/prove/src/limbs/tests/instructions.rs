//! Random programs, run on symbolic words and on plain ones. What a rule does not refuse must hold.

use std::num::Wrapping;

use fastrand::Rng;
use ladderdh::__internals::arch::{self, Cpu, FloatWord, Plain, Word, Word52};
use ladderdh::__internals::field::widening::{Unsigned64, WideningMultiplier};

use super::super::form::power_of_two;
use super::super::range::Range;
use super::super::session::{self, Lanes};
use super::super::word::*;
use super::{Point, sample};

/// A step takes three operands and a random number.
type Step<T> = fn([T; 3], usize) -> T;

/// Runs programs of the `steps`, and asserts that the rules accept each of those often.
fn compare(width: i64, steps: &[(Step<Lanes>, Step<u128>)]) {
    let (rng, mut accepted) = (&mut Rng::with_seed(1), vec![0; steps.len()]);
    for _ in 0..1500 {
        session::begin();
        let mut point = Point::default();
        let mut values = Vec::from_iter((0..4).map(|_| input(rng, width, &mut point)));
        for _ in 0..25 {
            let operands = [(); 3].map(|()| values[rng.usize(..values.len())]);
            let (index, number) = (rng.usize(..steps.len()), rng.usize(..1 << 16));
            let result = steps[index].0(operands.map(|(word, _)| word), number);
            let Ok(content) = session::with(|session| session.content(result.get(0))) else {
                continue;
            };
            let concrete = steps[index].1(operands.map(|(_, value)| value), number);
            session::with(|session| point.extend(&session.rules.integers.variables));
            point.assert_holds(&content, width, concrete);
            values.push((result, concrete));
            accepted[index] += 1;
        }
    }
    assert!(accepted.iter().all(|&count| count >= 50), "too few were accepted: {accepted:?}");
}

/// An input whose range may be signed, or may end just short of a power of two or just past it.
fn input(rng: &mut Rng, width: i64, point: &mut Point) -> (Lanes, u128) {
    let edges = [1, 31, 32, 51, 52, 53, width - 1, width].map(|bits| bits.min(width));
    let bits = if rng.bool() { rng.choice(edges).unwrap() } else { rng.i64(1..width * 3 / 4) };
    let size = power_of_two(bits);
    let range = match rng.u8(..6) {
        0 => Range::new(-&size, size - 1),
        1 => Range::new(-rng.i8(0..2), size),
        _ => Range::new(0, size - 1),
    };
    point.0.push(sample(rng, &range));
    session::with(|session| {
        let integer = session.rules.integers.input("an input".into(), range);
        let lane = session.lane_of(integer);
        (Lanes::new(|_| lane), point.bits(&session.content(lane).unwrap(), width))
    })
}

fn double<W: Word>(any: W, value: f64) -> W {
    any.cpu().splat(value.to_bits())
}

/// An integer below 2^52 as a double.
fn to_double<W: FloatWord>(word: W) -> W {
    let anchor = double(word, 2f64.powi(52));
    (word | anchor).float_sub(anchor)
}

/// A double from 2^50 to 1.25 or 1.5 times that. A product of two of the wider kind spans two binades.
fn raised<W: FloatWord>(word: W, n: usize) -> W {
    to_double(word.low_bits(48 + n % 2)).float_add(double(word, 2f64.powi(50)))
}

fn anchor<W: Word>(any: W, n: usize) -> W {
    double(any, [1.0, 1.5, -1.0, -1.5][n % 4] * 2f64.powi(52 + (n / 4 % 56) as i32))
}

/// Each step is written once, and built for both words.
macro_rules! on_words {
    ($(|$a:tt, $b:tt, $c:tt, $n:tt| $step:expr;)*) => {[$({
        fn step<W: Word52 + FloatWord>([$a, $b, $c]: [W; 3], $n: usize) -> W {
            $step
        }
        let symbolic: Step<Lanes> = |words, n| step::<Symbolic>(words.map(Symbolic), n).0;
        let plain: Step<u128> = |words, n| step(words.map(|word| Plain([word as u64])), n).0[0].into();
        (symbolic, plain)
    }),*]};
}

#[test]
fn rules_for_words_agree_with_plain_words() {
    let steps = on_words! {
        |a, _, _, n| a.cpu().splat((n as u64 / 64).wrapping_sub(3) << (n % 64));
        |a, b, _, _| a + b;
        |a, b, _, _| a - b;
        |a, b, _, _| a & b;
        |a, _, _, n| a.low_bits(1 + n % 64);
        |a, _, _, n| a & a.cpu().splat(u64::MAX >> (n % 64) << (n / 64 % 64));
        |a, _, _, n| (a.cpu().splat(0) - a.low_bits(1)) & a.cpu().splat(n as u64);
        |a, _, _, n| a & a.cpu().splat(1 << (n % 64) | u64::MAX >> (n / 64 % 64));
        |a, b, _, _| to_double(a).float_add(to_double(b));
        |a, b, _, n| {
            let fraction = |word: W| (word.low_bits(40 + n % 13) + double(word, 2.0)).float_sub(double(word, 2.5));
            double(a, 3.0).float_mul_add(fraction(a), fraction(b))
        };
        |a, b, _, _| a | b;
        |a, b, _, n| a | b.shl(n % 64);
        |a, _, _, n| a ^ a.cpu().splat((n as u64 % 3).wrapping_neg());
        |a, b, _, n| a.cpu().splat((n as u64 % 3).wrapping_neg()).blend(a, b);
        |a, _, _, n| a.shl(n % 64);
        |a, _, _, n| a.shr(n % 64);
        |a, _, _, n| a.sar(n % 64);
        |a, _, _, n| a.shl(n % 13).low_bits(52) + a.shr(52 - n % 13);
        |a, b, _, _| a.mul_u32(b);
        |a, b, _, _| a.mul_i32(b);
        |a, b, c, _| c.mul_add_low(a, b);
        |a, b, c, _| c.mul_add_high(a, b);
        |a, _, _, _| to_double(a);
        |a, b, _, _| a.float_sub(b);
        |a, _, _, n| anchor(a, n).float_sub(to_double(a));
        |a, _, _, n| (anchor(a, n) + a).float_sub(anchor(a, n / 224));
        |a, b, c, _| to_double(c).float_mul_add(to_double(a), to_double(b));
        |a, b, c, n| anchor(a, n).float_sub(to_double(c)).float_mul_add(to_double(a), to_double(b));
        |a, b, _, n| anchor(a, n).float_mul_add(to_double(a), to_double(b)) + a.cpu().splat(0);
        |a, b, _, n| {
            let high = anchor(a, n).float_mul_add(to_double(a), to_double(b));
            anchor(a, n).float_sub(high).float_mul_add(to_double(a), to_double(b))
        };
        |a, _, _, n| a.with_top_16(a.cpu().splat((n as u64) << 48));
        |a, b, _, _| to_double(a).float_mul(to_double(b));
        |a, b, _, n| raised(a, n).float_mul(raised(b, n / 2)) + a.cpu().splat(0);
        |a, b, c, _| to_double(c).float_mul_sub(to_double(a), to_double(b));
        |a, b, _, n| {
            let (a, b) = (raised(a, n), raised(b, n / 2));
            a.float_mul(b).float_mul_sub(a, b)
        };
    };
    compare(64, &steps);
}

/// No twin of NEON's limb runs here, so each step has its counterpart on `u32`.
macro_rules! on_limbs {
    ($(|$a:tt, $b:tt, $n:tt| $symbolic:expr, $plain:expr;)*) => {[$({
        fn symbolic([$a, $b, _]: [Symbolic32; 3], $n: usize) -> Symbolic32 {
            use arch::Limb as _;
            $symbolic
        }
        fn plain([$a, $b, _]: [u32; 3], $n: usize) -> u32 {
            $plain
        }
        let symbolic: Step<Lanes> = |words, n| symbolic(words.map(Symbolic32), n).0;
        let plain: Step<u128> = |words, n| plain(words.map(|word| word as u32), n).into();
        (symbolic, plain)
    }),*]};
}

#[test]
#[allow(unused_imports, reason = "not every step calls a method")]
fn rules_for_narrow_limbs_agree_with_u32() {
    let steps = on_limbs! {
        |a, b, _| a + b, a.wrapping_add(b);
        |a, b, _| a - b, a.wrapping_sub(b);
        |a, _, _| a ^ a.constant(-1), !a;
        |a, _, n| a.low_bits(n % 32), a & ((1 << (n % 32)) - 1);
        |a, _, n| a.shl(n % 32), a << (n % 32);
        |a, _, n| a.shr(n % 32), a >> (n % 32);
        |a, _, n| a.sar(n % 32), (a as i32 >> (n % 32)) as u32;
        |a, _, n| a.scale(n as u64 % 256), a.wrapping_mul(n as u32 % 256);
        |a, _, n| Symbolic32::narrow(Word::sar(a.widen(), n % 64)), (i64::from(a as i32) >> (n % 64)) as u32;
        |a, b, n| Symbolic32::narrow(Word::shr(a.mul::<false>(b), n % 64)),
            ((u64::from(a) * u64::from(b)) >> (n % 64)) as u32;
        |a, b, n| Symbolic32::narrow(Word::sar(a.mul::<true>(b), n % 64)),
            ((i64::from(a as i32) * i64::from(b as i32)) >> (n % 64)) as u32;
    };
    compare(32, &steps);
}

macro_rules! on_columns {
    ($(|$a:tt, $b:tt, $c:tt, $n:tt| $step:expr;)*) => {[$({
        #[allow(clippy::extra_unused_type_parameters)]
        fn step<M: WideningMultiplier>([$a, $b, $c]: [M::Column; 3], $n: usize) -> M::Column {
            $step
        }
        let symbolic: Step<Lanes> = |words, n| step::<SymbolicUnsigned64>(words.map(Symbolic128), n).0;
        let plain: Step<u128> = |words, n| step::<Unsigned64>(words.map(Wrapping), n).0;
        (symbolic, plain)
    }),*]};
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn the_symbolic_multiplier_agrees_with_the_one_that_it_stands_for() {
    let steps = on_columns! {
        |a, b, _, _| a + b;
        |a, b, _, _| a - b;
        |a, _, _, n| M::constant(M::narrow(a), n as i64 - 1000);
        |a, _, _, n| M::shl(a, n % 128);
        |a, _, _, n| M::shr(a, n % 128);
        |a, _, _, n| M::times(a, n as u64 % 256);
        |a, _, _, n| M::widen(M::scale(M::narrow(a), n as u64 % 256));
        |a, b, c, _| M::mul_add(c, M::narrow(a), M::narrow(b));
    };
    compare(128, &steps);
}
