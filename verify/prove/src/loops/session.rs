//! What a run knows besides its terms.
//!
//! An element passes through a `Uint` as its *name*, an integer drawn at random. Code that copies a name
//! keeps the element, and code that changes one leaves a constant that no formula accepts.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet};
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::{MAX_WORDS, Uint};
use num_bigint::BigInt;

use super::term::{self, Id, Op, Term, get, int, mul, one, op, operands, zero};
use crate::formulas::field::big;
use crate::report::rely_on;

#[derive(Default)]
pub struct Session {
    pub p: BigInt,
    pub words: usize,
    /// 2^`TABLE_SHIFT`, unless that is one.
    shift: Option<Id>,
    names: HashMap<[u64; MAX_WORDS], Id>,
    pub run: Run,
}

#[derive(Default)]
pub struct Run {
    /// Which key each scalar belongs to.
    pub scalars: HashMap<[u64; MAX_WORDS], usize>,
    /// Every element that was stored.
    pub stored: Vec<Id>,
    /// Follows the case in which the first of these has the value of the second.
    pub assumed: Vec<(Id, Id)>,
    /// Follows the case in which the check of a quotient fails.
    pub divsteps_are_wrong: bool,
    /// Every vector that was stored, with the lanes for which there was no room.
    pub vectors: Vec<Vec<Id>>,
    pub nonzero: HashSet<Id>,
    pub must_be_nonzero: Vec<Id>,
}

thread_local!(static SESSION: RefCell<Session> = RefCell::default());

pub fn with<R>(work: impl FnOnce(&mut Session) -> R) -> R {
    SESSION.with_borrow_mut(work)
}

pub fn start<P: Prime>() {
    term::forget_all();
    let shift = (P::TABLE_SHIFT != 0).then(|| int(&Uint::pow2_mod(P::TABLE_SHIFT, &P::P)));
    SESSION.set(Session { p: big(&P::P), words: P::WORDS, shift, ..Session::default() });
}

pub fn new_run() {
    with(|session| session.run = Run::default());
}

/// A constant is its own name. Every name is below p.
pub fn name(id: Id) -> Uint {
    if let Term::Int(value) = *get(id) {
        return Uint(value);
    }
    with(|session| {
        let (rng, mut name) = (&mut fastrand::Rng::with_seed(id.into()), Uint::ZERO);
        name.0[..session.words].fill_with(|| rng.u64(..));
        name.0[session.words - 1] = rng.u64(1..256);
        session.names.insert(name.0, id);
        name
    })
}

pub fn named(value: &Uint) -> Id {
    with(|session| session.names.get(&value.0).copied()).unwrap_or_else(|| int(value))
}

/// What `FromWords` or `FromTable` makes of these words.
pub fn read(how: Op, words: &[u64]) -> Id {
    let value = named(&Uint::from_words(words));
    match with(|session| session.shift).filter(|_| how == Op::FromTable && value != zero()) {
        None => value,
        Some(shift) => match operands(Op::Mul, value) {
            Some([unshifted, factor]) if factor == shift => unshifted,
            _ => op(Op::Unshift, &[value]),
        },
    }
}

pub fn store(id: Id) -> Uint {
    name(with(|Session { run, .. }| {
        run.stored.push(id);
        run.assumed.iter().find(|pair| pair.0 == id).map_or(id, |pair| pair.1)
    }))
}

/// A store by the field that checks quotients. The real divsteps ran on names, so their q stands for any
/// integer. If q·x − y is zero and x is not, then q is a name of y/x.
pub fn store_while_dividing(id: Id) -> Uint {
    let check = operands(Op::Sub, id).and_then(|[qx, y]| Some((operands(Op::Mul, qx)?, y)));
    let is_right = with(|session| !session.run.divsteps_are_wrong);
    let Some(([q, x], y)) = check.filter(|_| is_right) else { return store(id) };
    let Term::Int(q) = *get(q) else { return store(id) };
    rely_on("loops, inversion, check");
    with(|Session { p, run, names, .. }| {
        run.must_be_nonzero.push(x);
        if x != one() {
            names.insert(q, mul(y, term::make(Term::Powers(vec![(x, &*p - 2)]))));
        }
    });
    Uint::ZERO
}
