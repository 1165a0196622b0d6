//! The one place that calls the library's fields. It hides their types from the rest of the prover.

use std::array::from_fn;
use std::cell::RefCell;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, Limb, Mask, Quad, Word};
use ladderdh::__internals::field::limbs::{Element, LooseElement, Radix};
use ladderdh::__internals::field::{FieldElement, Lanes, Loose, Prime, Summand, Terms};
use num_bigint::BigInt;

use super::range::Range;
use super::session::{self, LANES};
use super::word::{Symbolic, Token};

/// The two types of element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Tight,
    Loose,
}

/// The methods of `FieldElement`, `Loose` and `Lanes`, with their public arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Zero,
    One,
    FromWords,
    FromTable,
    Add,
    Sub,
    Loose,
    Half,
    SubTight,
    SubTwice,
    AddOrSub([bool; 4]),
    /// Of as many different operands as it has terms: those that it adds come first.
    Sum {
        terms: Terms,
        inlined: bool,
    },
    /// A sum of one term, which a method of `Summand` picks from two operands.
    SumOfLanes(Pick),
    Mul {
        inlined: bool,
    },
    Square {
        inlined: bool,
    },
    MulSmallAdd,
    Tight,
    Move(State, Move),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// With a closure that takes its first word, or else its second.
    Zip(bool),
    Select([bool; 4]),
    Shuffle([usize; 4]),
    Merge([bool; 4]),
    Broadcast(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Shuffle([usize; 4]),
    Broadcast(usize),
    Merge([bool; 4]),
    Only([bool; 4]),
    Masked([bool; 4]),
}

pub struct Output<W> {
    pub limbs: Vec<W>,
    /// Each word of a loose element, and the word that an operand with the same limb would have.
    pub factors: Vec<[W; 2]>,
}

/// A radix on symbolic words.
#[derive(Clone)]
pub struct Field {
    pub p: BigInt,
    pub table_shift: i64,
    pub scale_bits: i64,
    /// Limb `i` weighs 2^`offsets[i]`.
    pub offsets: Vec<i64>,
    pub tight: Vec<Range>,
    pub loose: Vec<Range>,
    pub run: fn(Operation, &[Vec<session::Lanes>]) -> Output<session::Lanes>,
    pub store: fn(&[session::Lanes]) -> [Uint; LANES],
}

/// An element whose limbs are narrower than their words.
pub trait Unsaturated {
    fn field() -> Field;
}

impl<R, const N: usize, const REGISTERS: usize> Unsaturated for Element<R, N>
where
    R: Radix<N, Limb: Limb<Word = Symbolic<REGISTERS>>>,
{
    fn field() -> Field {
        Field {
            p: big(&R::Prime::P),
            table_shift: R::Prime::TABLE_SHIFT as i64,
            scale_bits: R::SCALE_BITS as i64,
            offsets: offsets(N, |i| R::GRID.offset(i)),
            tight: R::TIGHT.map(Range::from).into(),
            loose: R::LOOSE.map(Range::from).into(),
            run: |operation, operands| {
                on_lanes(operands, &|operands| Self::run(Token, operation, operands))
            },
            store: |limbs| {
                let mut values = [Uint::ZERO; LANES];
                Self::from_limbs(narrowed(&words(limbs))).store(&mut values);
                values
            },
        }
    }
}

fn offsets(count: usize, offset: fn(usize) -> usize) -> Vec<i64> {
    (0..count).map(|i| offset(i) as i64).collect()
}

pub fn big(value: &Uint) -> BigInt {
    value.0.iter().rev().fold(BigInt::ZERO, |high, &word| (high << 64) + word)
}

fn words<const R: usize>(lanes: &[session::Lanes]) -> Vec<Symbolic<R>> {
    lanes.iter().copied().map(Symbolic).collect()
}

type Run<'a, W> = &'a dyn Fn(&[Vec<W>]) -> Output<W>;

fn on_lanes<const R: usize>(
    operands: &[Vec<session::Lanes>],
    run: Run<Symbolic<R>>,
) -> Output<session::Lanes> {
    let output = run(&Vec::from_iter(operands.iter().map(|operand| words(operand))));
    Output {
        limbs: output.limbs.iter().map(|word| word.0).collect(),
        factors: output.factors.iter().map(|pair| pair.map(|word| word.0)).collect(),
    }
}

/// The operations on limbs, for any word: the tests also run them on plain ones.
pub trait OnLimbs: FieldElement {
    fn run(
        cpu: Self::Cpu,
        operation: Operation,
        operands: &[Vec<Self::Word>],
    ) -> Output<Self::Word>;
}

impl<R: Radix<N, Limb: Limb<Word = W>>, W: Quad, const N: usize> OnLimbs for Element<R, N> {
    fn run(cpu: W::Cpu, operation: Operation, operands: &[Vec<W>]) -> Output<W> {
        let tight = |k: usize| Self::from_limbs(narrowed(&operands[k]));
        let loose = |k: usize| loose_of::<R, N, false>(&operands[k]);
        let inlined = |k: usize| loose_of::<R, N, true>(&operands[k]);
        let words = match operation {
            Operation::Zero => words_of(&Self::zero(cpu)),
            Operation::One => words_of(&Self::one(cpu)),
            Operation::FromWords => words_of(&Self::from_words(cpu, &operands[0])),
            Operation::FromTable => words_of(&Self::from_table(cpu, &operands[0])),
            Operation::Add => words_of(&tight(0).add(&tight(1))),
            Operation::Sub => words_of(&tight(0).sub(&tight(1))),
            Operation::Loose => words_of(&tight(0).loose()),
            Operation::Half => words_of(&tight(0).half()),
            Operation::SubTight => words_of(&tight(0).sub_tight(&tight(1))),
            Operation::SubTwice => words_of(&tight(0).sub_twice(&tight(1))),
            Operation::AddOrSub(subtracts) => words_of(&tight(0).add_or_sub(&tight(1), subtracts)),
            Operation::Sum { terms, inlined: false } => {
                words_of(&long_sum::<R, N, false>(terms, operands))
            }
            Operation::Sum { terms, inlined: true } => {
                words_of(&long_sum::<R, N, true>(terms, operands))
            }
            Operation::SumOfLanes(pick) => words_of(&picked(cpu, pick, tight(0), tight(1))),
            Operation::Mul { inlined: false } => words_of(&loose(0).mul(&loose(1))),
            Operation::Mul { inlined: true } => words_of(&inlined(0).mul(&inlined(1))),
            Operation::Square { inlined: false } => words_of(&loose(0).square()),
            Operation::Square { inlined: true } => words_of(&inlined(0).square()),
            Operation::MulSmallAdd => words_of(&loose(0).mul_small_add(operands[1][0], &loose(2))),
            Operation::Tight => words_of(&loose(0).tight()),
            Operation::Move(State::Tight, how) => moved(cpu, how, tight(0), tight(1)),
            Operation::Move(State::Loose, how) => moved(cpu, how, loose(0), loose(1)),
        };
        match operation.result() {
            State::Tight => Output { limbs: words, factors: Vec::new() },
            State::Loose => from_factors(&words, R::limb, R::factor),
        }
    }
}

#[inline(never)]
fn narrowed<L: Limb, const N: usize>(words: &[L::Word]) -> [L; N] {
    from_fn(|i| L::narrow(words[i]))
}

#[inline(never)]
fn loose_of<R: Radix<N>, const N: usize, const INLINED: bool>(
    limbs: &[<R::Limb as Limb>::Word],
) -> LooseElement<R, N, INLINED> {
    LooseElement::from_limbs(narrowed(limbs))
}

#[inline(never)]
fn words_of<T: Lanes>(element: &T) -> Vec<T::Word> {
    let words = RefCell::new(Vec::new());
    element.zip(element, |word, _| note(&words, word));
    words.into_inner()
}

#[inline(never)]
fn note<W: Word>(words: &RefCell<Vec<W>>, word: W) -> W {
    words.borrow_mut().push(word);
    word
}

fn moved<T: Lanes<Word: Quad>>(cpu: <T::Word as Word>::Cpu, how: Move, a: T, b: T) -> Vec<T::Word> {
    words_of(&match how {
        Move::Zip(takes_first) => a.zip(&b, |a, b| if takes_first { a } else { b }),
        Move::Select(bits) => T::select(Mask::from_bit(cpu.word(|i| bits[i].into())), &a, &b),
        Move::Shuffle(order) => a.shuffle(order),
        Move::Merge(from_other) => a.merge(&b, from_other),
        Move::Broadcast(lane) => a.broadcast(lane),
    })
}

#[inline(never)]
fn long_sum<R: Radix<N>, const N: usize, const INLINED: bool>(
    terms: Terms,
    operands: &[Vec<<R::Limb as Limb>::Word>],
) -> LooseElement<R, N, INLINED> {
    let parts: [Element<R, N, INLINED>; 6] =
        from_fn(|k| Element::from_limbs(narrowed(&operands[k % operands.len()])));
    <Element<R, N, INLINED> as FieldElement>::Summand::sum(parts.each_ref(), terms, |parts| {
        let sum = parts[1..terms.added].iter().fold(parts[0], |sum, &part| sum + part);
        parts[terms.added..operands.len()].iter().fold(sum, |sum, &part| sum - part)
    })
}

fn picked<F: FieldElement<Word: Quad>>(cpu: F::Cpu, pick: Pick, a: F, b: F) -> F::Loose {
    F::Summand::sum([&a, &b], Terms { added: 1, subtracted: 0 }, |[a, b]| match pick {
        Pick::Shuffle(order) => a.shuffle(order),
        Pick::Broadcast(lane) => a.broadcast(lane),
        Pick::Merge(from_other) => a.merge(b, from_other),
        Pick::Only(lanes) => a.only(lanes),
        Pick::Masked(bits) => a.masked(Mask::from_bit(cpu.word(|i| bits[i].into()))),
    })
}

fn from_factors<L: Limb>(
    words: &[L::Word],
    limb: fn(L) -> L,
    factor: fn(L) -> L,
) -> Output<L::Word> {
    let limb = |word: &L::Word| limb(L::narrow(*word));
    Output {
        limbs: words.iter().map(|word| limb(word).widen()).collect(),
        factors: words.iter().map(|word| [*word, factor(limb(word)).widen()]).collect(),
    }
}
