//! The ladders on u alone. One for any point must take the very steps of RFC 7748, so it is right on the
//! twist and for points of low order too.

use std::array::from_fn;
use std::cell::RefCell;

use foldhash::HashSet;
use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::{MontgomeryCurve, MuTable};
use ladderdh::__internals::field::Lanes;
use ladderdh::__internals::point::montgomery::{Sums, Xz, packed_step, pair_step, three_lane_step};

use super::algebra::Algebra;
use super::pattern::{NO_FORMULA, Pattern};
use super::recorder::{Four, Token, mask_of_hole};
use super::scalar::{Log, OTHER, Scalar, select};
use super::session;
use super::term::{Id, Op, hole, int, one, op};
use crate::report::rely_on;

/// The first four holes are two points, as x + z and x − z or else as x and z.
const MASK: usize = 4;
/// The peer's u, or a μ.
const FACTOR: usize = 5;
/// Lanes that may hold anything.
const JUNK: usize = 6;

pub struct Ladders {
    double: Pattern,
    /// Twice x and z of the first point, from its sums.
    ends: [Pattern; 2],
    /// The same of the point that a mask chooses.
    chosen_end: Pattern,
    on_sums: Vec<Pattern>,
    on_xz: Vec<Pattern>,
    mu_step: Pattern,
    mu: MuTable,
    bits: usize,
    cofactor_bits: usize,
    /// The sequences of masks for which the μ-ladder is already proved.
    proved: RefCell<HashSet<Vec<Log>>>,
}

impl Ladders {
    pub fn of<C: MontgomeryCurve>() -> Self {
        let (value, mask) = (Four::<C::Prime>::hole, mask_of_hole(MASK));
        let ids =
            |values: &[Four<C::Prime>]| Vec::from_iter(values.iter().map(|value| value.lane(0)));
        let ([a, b, c, d], u, a24, junk) =
            (from_fn(hole), hole(FACTOR), int(&C::A24), |i| hole(JUNK + i));
        let [first, second] = [0, 2].map(|i| Xz { x: value(i), z: value(i + 1) });

        let [mut p, mut q] =
            [first, second].map(|Xz { x, z }| Sums::<Four<_>> { plus: x, minus: z });
        let chosen = Sums::select(mask, &q, &p).xz();
        Sums::step(&mut p, &mut q, mask, &value(FACTOR), C::DOUBLING);
        let constants = Four::<C::Prime>::new([junk(0), a24, one(), u]);
        let packed = packed_step::<Four<_>>(Token, &Four::new([a, b, c, d]), mask, &constants);
        let [mut lower, mut upper] =
            [[a, b, junk(0), junk(1)], [c, d, junk(2), junk(3)]].map(Four::<C::Prime>::new);
        pair_step::<Four<_>>(&mut lower, &mut upper, mask, &Four::new([a24, u, a24, junk(4)]));
        let on_sums = vec![
            Pattern::of("montgomery, step", &ids(&[p.plus, p.minus, q.plus, q.minus])),
            Pattern::of("montgomery, packed_step", &packed.lanes()),
            Pattern::of(
                "montgomery, pair_step",
                &[lower.lane(0), lower.lane(1), upper.lane(0), upper.lane(1)],
            ),
        ];
        let points =
            Xz { x: Four::new([a, c, junk(0), junk(1)]), z: Four::new([b, d, junk(2), junk(3)]) };
        let Xz { x, z } = three_lane_step(&points, mask, &value(FACTOR), C::A24.0[0]);
        let on_xz = vec![Pattern::of(
            "montgomery, three_lane_step",
            &[x.lane(0), z.lane(0), x.lane(1), z.lane(1)],
        )];

        let (twice, resting) =
            (first.sums().double(C::DOUBLING), Xz::select(mask, &first, &second));
        let moved = Xz::select(mask, &second, &first).add_fixed(&value(FACTOR), &resting);
        Self {
            double: Pattern::of("montgomery, double", &ids(&[twice.x, twice.z])),
            ends: [[a, b], [b, a]]
                .map(|addends| Pattern::plain(&[op(Op::Add, &addends), op(Op::Sub, &[a, b])])),
            chosen_end: Pattern::plain(&ids(&[chosen.x, chosen.z])),
            on_sums,
            on_xz,
            mu_step: Pattern::of(
                "montgomery, add_fixed",
                &ids(&[moved.x, moved.z, resting.x, resting.z]),
            ),
            mu: C::MU,
            bits: C::SCALAR_BITS,
            cofactor_bits: C::COFACTOR_BITS,
            proved: RefCell::default(),
        }
    }

    /// The point of which `xz` is the multiple by the cofactor.
    pub fn before_cofactor(&self, xz: [Id; 2]) -> Option<[Id; 2]> {
        (0..self.cofactor_bits)
            .try_fold(xz, |xz, _| self.double.find(&xz).map(|holes| [holes.at(0), holes.at(1)]))
    }

    pub fn check_ladder(&self, scalar: &Scalar, key: usize, u: Id, result: [Id; 2]) {
        // From the last step back. One that doubles the first point does not read the second.
        let mut masks = Vec::new();
        let (mut state, steps) = if let Some(xz) = self.before_cofactor(result) {
            let holes = self.chosen_end.find(&xz).expect(NO_FORMULA);
            masks.resize(self.cofactor_bits - 1, Log::zero());
            masks.push(scalar.lowest_bit(key, holes.at(MASK)));
            (holes.holes(0), &self.on_sums)
        } else if let Some(holes) = self.ends.iter().find_map(|end| end.find(&result)) {
            (holes.holes(0), &self.on_sums)
        } else {
            ([Some(result[0]), Some(result[1]), None, None], &self.on_xz)
        };
        while let Some(holes) = steps.iter().find_map(|step| step.find(&state)) {
            assert!(holes.get(FACTOR).is_none_or(|factor| factor == u), "a step has the wrong u");
            masks.push(scalar.lowest_bit(key, holes.at(MASK)));
            state = holes.holes(0);
        }
        let swap =
            |i| select(&scalar.bit(i + 1), &(&Log::constant(1) - &scalar.bit(i)), &scalar.bit(i));
        assert!(
            masks.len() == self.bits,
            "{} proved steps end the ladder, and not {}",
            masks.len(),
            self.bits
        );
        assert!(
            masks.into_iter().eq((0..self.bits).map(swap)),
            "the swaps are not those of RFC 7748"
        );

        let mut algebra = Algebra::with_unknowns(&[u]);
        let [a, b, c, d] = state.map(|id| algebra.value(id.expect(NO_FORMULA)));
        let [x2, z2, x3, z3] = if std::ptr::eq(steps, &self.on_sums) {
            [a + b, a - b, c + d, c - d]
        } else {
            [a, b, c, d]
        };
        let is_start = x2.is_nonzero()
            && z2.is_zero()
            && z3.is_nonzero()
            && (x3 - z3 * algebra.value(u)).is_zero();
        assert!(is_start, "the ladder does not start from infinity and the peer's point");
    }

    pub fn check_mu_ladder(&self, scalar: &Scalar, key: usize, result: [Id; 2]) {
        let [x, z] = self.before_cofactor(result).expect(NO_FORMULA);
        let (mut state, mut masks) = ([Some(x), Some(z), None, None], Vec::new());
        for words in self.mu.entries.chunks(session::with(|session| session.words)).rev() {
            let holes = self.mu_step.find(&state).expect(NO_FORMULA);
            assert!(holes.at(FACTOR) == int(&Uint::from_words(words)), "a step has the wrong μ");
            masks.push(scalar.lowest_bit(key, holes.at(MASK)));
            state = holes.holes(0);
        }
        let [s, rest] = self.mu.start.map(|u| int(&u));
        assert!(
            state == [s, one(), rest, one()].map(Some),
            "the ladder does not start from S and P − S"
        );
        ["tables, constants, μ-table", "tables, constants, μ-start"].into_iter().for_each(rely_on);
        if self.proved.borrow().contains(&masks) {
            return;
        }
        // Each point is ±S plus one of odd order. So neither is infinity, has order two, or is the addend.
        let (s, mut addend) = (Log::var(OTHER), Log::constant(1));
        let (mut first, mut second) = (s.clone(), &addend - &s);
        for mask in masks.iter().rev() {
            (first, second) = (select(mask, &second, &first), select(mask, &first, &second));
            assert!(&first + &second == addend, "a sum is given the wrong difference");
            (first, addend) = (&first + &addend, &addend + &addend);
        }
        let multiple = (&first - &s).scale(&(1 << self.cofactor_bits).into());
        assert!(multiple == scalar.value, "the result is not k·P");
        self.proved.borrow_mut().insert(masks);
    }
}
