//! What a run leaves behind: each value as the operations that made it. Equal terms have one [`Id`], and
//! a term's parts have lower ones.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use ladderdh::__internals::{MAX_WORDS, Uint};
use num_bigint::BigInt;

pub type Id = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// Any element of the field.
    Unknown(usize),
    /// In a pattern, any term.
    Hole(usize),
    Int([u64; MAX_WORDS]),
    /// A product of powers.
    Powers(Vec<(Id, BigInt)>),
    /// One lane of a word.
    Literal(u64),
    /// The word that holds `count` bits of a key's scalar.
    Bits {
        key: usize,
        position: usize,
        count: usize,
    },
    /// The same word of each of sixteen entries.
    Column(Vec<u64>),
    Op(Op, Vec<Id>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Op {
    // On elements. `Unshift` divides by 2^`TABLE_SHIFT`.
    Add, Sub, Mul, Half, Unshift,
    // Between elements and words.
    FromWords, FromTable, IsZero,
    // On either: a mask, and what it gives if set and if clear.
    Blend,
    // On words. `Pick` takes a column and an index.
    Pick, Minus, And, Or, Xor, Shl, Shr, Equal,
}

#[derive(Default)]
struct Pool {
    terms: Vec<Rc<Term>>,
    ids: HashMap<Rc<Term>, Id>,
}

thread_local!(static POOL: RefCell<Pool> = RefCell::default());

pub fn forget_all() {
    POOL.take();
}

pub fn make(term: Term) -> Id {
    POOL.with_borrow_mut(|Pool { terms, ids }| {
        *ids.entry(Rc::new(term)).or_insert_with_key(|term| {
            terms.push(term.clone());
            terms.len() as Id - 1
        })
    })
}

pub fn get(id: Id) -> Rc<Term> {
    POOL.with_borrow(|pool| pool.terms[id as usize].clone())
}

pub fn op(op: Op, operands: &[Id]) -> Id {
    make(Term::Op(op, operands.to_vec()))
}

/// The operands of `id`, if it is the `wanted` operation.
pub fn operands<const N: usize>(wanted: Op, id: Id) -> Option<[Id; N]> {
    match &*get(id) {
        Term::Op(op, operands) if *op == wanted => operands[..].try_into().ok(),
        _ => None,
    }
}

pub fn int(value: &Uint) -> Id {
    make(Term::Int(value.0))
}

pub fn zero() -> Id {
    int(&Uint::ZERO)
}

pub fn one() -> Id {
    int(&Uint::ONE)
}

pub fn unknown(number: usize) -> Id {
    make(Term::Unknown(number))
}

pub fn hole(number: usize) -> Id {
    make(Term::Hole(number))
}

pub fn mul(a: Id, b: Id) -> Id {
    op(Op::Mul, &[a, b])
}
