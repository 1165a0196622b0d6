//! The routines that take no scalar: inversions, square roots and the test for zero.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Word;
use ladderdh::__internals::field::{
    FieldElement, Fields, checked_quotient, divide, lanes_that_are_zero,
};
use ladderdh::__internals::ladder::PointBatch;

use super::case::Case;
use super::product::{check_divisors, is_nonzero, normal};
use super::recorder::{Recording, Token, term_in};
use super::session::{self, name, named};
use super::term::{Id, Op, Term, make, operands, unknown, zero};
use crate::paths::{OnPoints, OnSquares};

/// A quotient that is wrong, or that is right but not below p, gives way to y/x.
pub fn check_inversion<P: Fields>() {
    let (y, x) = (unknown(0), unknown(1));
    for is_wrong in [true, false] {
        session::new_run();
        session::with(|session| session.run.divsteps_are_wrong = is_wrong);
        let found = match is_wrong {
            true => divide::<P>(&name(y), &name(x)),
            false => checked_quotient::<P>(&name(y), &name(x), |_, _| P::P),
        };
        is_nonzero(x);
        assert!(
            found != P::P && normal(&[(named(&found), 1), (x, 1)]) == y,
            "the result is not y/x"
        );
        check_divisors();
    }
}

/// With each set of the lanes zero.
pub fn check_is_zero<P: Fields, const LANES: usize>() {
    for zeros in 0..1 << LANES {
        let values = Vec::from_iter(
            (0..LANES).map(|i| name(if zeros >> i & 1 == 1 { zero() } else { unknown(i) })),
        );
        let mask = lanes_that_are_zero(&Recording::<P, _>::load(Token::<LANES>, &values)).word();
        let is_right =
            |i| Case::new(Uint::ZERO).word(term_in(mask.lane(i))) == (zeros >> i & 1) * u64::MAX;
        assert!((0..LANES).all(is_right), "a lane has the wrong mask");
    }
}

/// `weights` has the power of z that divides x, and then y. Only on an X curve can z be zero, and x then is too.
pub fn check_affine(routine: OnPoints, count: usize, weights: &[i32]) {
    let at_infinity = match weights.len() {
        1 if count <= 4 => Vec::from_iter(0..1 << count),
        1 => vec![0, 0b1001_0010_0100_1001, 0b0110_1101_1011_0110, u64::from(u16::MAX)],
        _ => vec![0],
    };
    for (at_infinity, wants_y) in
        at_infinity.into_iter().flat_map(|set| [(set, true), (set, false)])
    {
        session::new_run();
        let given = |i: usize, key: usize| match i == 3 && at_infinity >> (key % 16) & 1 == 1 {
            true => zero(),
            false => unknown(4 * key + i),
        };
        let mut room = Vec::from_iter((0..4 * count).map(|i| name(given(i / count, i % count))));
        routine(&mut PointBatch { wants_y, ..PointBatch::within(&mut room) });
        for (key, z) in (0..count).map(|key| (key, given(3, key))) {
            if z != zero() {
                is_nonzero(z);
            }
            for (i, &weight) in (1..=1 + usize::from(wants_y)).zip(weights) {
                let expected =
                    if z == zero() { z } else { normal(&[(given(i, key), 1), (z, -weight)]) };
                assert!(
                    normal(&[(named(&room[i * count + key]), 1)]) == expected,
                    "key {key} of {count} is wrong"
                );
            }
        }
        check_divisors();
    }
}

/// Runs `work` as if `assumed` held, and gives its result with the elements that it stored.
pub fn assuming<R>(assumed: &[(Id, Id)], work: impl FnOnce() -> R) -> (R, Vec<Id>) {
    session::new_run();
    session::with(|session| session.run.assumed = assumed.to_vec());
    (work(), session::with(|session| session.run.stored.clone()))
}

/// The last `count` squares among the `stored` elements, each with its root.
pub fn last_squares(stored: &[Id], count: usize) -> Vec<[Id; 2]> {
    let square =
        |&id: &Id| operands(Op::Mul, id).filter(|[a, b]| a == b).map(|[root, _]| [id, root]);
    let squares = Vec::from_iter(stored.iter().filter_map(square));
    squares[squares.len().checked_sub(count).expect("a root is not squared again")..].to_vec()
}

/// A candidate is returned just where its square is the given one. Gives each square and its candidate.
pub fn check_roots(routine: OnSquares, lanes: usize, count: usize) -> Vec<[Id; 2]> {
    let run = || {
        let mut squares = Vec::from_iter((0..count).map(|key| Some(name(unknown(key)))));
        routine(&mut squares);
        Vec::from_iter(squares.iter().map(|root: &Option<Uint>| root.as_ref().map(named)))
    };
    let (roots, stored) = assuming(&[], run);
    assert!(roots.iter().all(Option::is_none), "a root is returned unchecked");
    let candidates = last_squares(&stored, lanes).into_iter().zip(0..count);
    let check = |([square, root], key): ([Id; 2], usize)| {
        let roots = assuming(&[(square, unknown(key))], run).0;
        assert!(
            roots.into_iter().eq((0..count).map(|i| (i == key).then_some(root))),
            "key {key} of {count} is wrong"
        );
        [unknown(key), root]
    };
    candidates.map(check).collect()
}

/// For p ≡ 3 mod 4, a^((p + 1)/4) is a root of every square a.
pub fn is_eulers_root([square, root]: [Id; 2]) -> bool {
    let p = session::with(|session| session.p.clone());
    p.bit(1) && normal(&[(root, 1)]) == make(Term::Powers(vec![(square, (p + 1) / 4)]))
}
