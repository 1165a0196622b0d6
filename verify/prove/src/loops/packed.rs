//! The loops that spread one key of a Weierstrass curve over four lanes: the co-Z ladder, and the windows
//! under the complete law.

use std::array::from_fn;
use std::cell::RefCell;

use foldhash::{HashMap, HashSet};
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::field::Lanes;
use ladderdh::__internals::point::co_z::{Line, recover, tangent};
use ladderdh::__internals::point::projective_lanes::Projective;
use ladderdh::__internals::point::weierstrass::{Jacobian, Xy};

use super::case::bits_read;
use super::pattern::{Match, NO_FORMULA, Pattern};
use super::product::normal;
use super::recorder::{Four, Token, mask_of_hole};
use super::scalar::{Log, OTHER, Scalar, select};
use super::term::{Id, Op, hole, int, mul, one, operands};
use crate::report::rely_on;

/// The first eight holes are two vectors.
const MASK: usize = 8;
/// The peer's x and y.
const PEER: usize = 9;

fn vectors<C: WeierstrassCurve>() -> [Four<C::Prime>; 2] {
    [0, 4].map(|first| Four::new(from_fn(|lane| hole(first + lane))))
}

pub struct CoZ {
    start: Pattern,
    /// The state, and then M.
    steps: [Pattern; 2],
    end: Pattern,
    /// The sequences of masks that are already proved.
    proved: RefCell<HashSet<Vec<Log>>>,
}

impl CoZ {
    pub fn of<C: WeierstrassCurve>() -> Self {
        let (hole, mask) = (Four::<C::Prime>::hole, mask_of_hole(MASK));
        let (peer, [points, factors]) = (Xy { x: hole(PEER), y: hole(PEER + 1) }, vectors::<C>());
        let ([at_p, third], g) = tangent(&peer);
        let (r, q) = (Xy::select(mask, &third, &at_p), Xy::select(mask, &at_p, &third));
        let start = Pattern::of(
            "co_z, tangent",
            &[q.y, r.y, r.x, q.x, r.y, r.y, g, g].map(|it| it.lane(0)),
        );
        let steps = [
            ("co_z, step", Line::step as fn(&mut _, _, _) -> _),
            ("co_z, step_low_latency", Line::step_low_latency),
        ];
        let steps = steps.map(|(claim, step)| {
            let mut line = Line::<Four<_>> { points, factors };
            let m: Four<C::Prime> = step(&mut line, Token, mask);
            Pattern::of(
                claim,
                &[&line.points.lanes()[..], &line.factors.lanes(), &[m.lane(1)]].concat(),
            )
        });
        let end: Jacobian<_, C> =
            recover(&peer, &Xy { x: hole(2), y: hole(1) }, &hole(3), &hole(MASK));
        let end = Pattern::of("co_z, recover", &[end.x, end.y, end.z].map(|it| it.lane(0)));
        Self { start, steps, end, proved: RefCell::default() }
    }

    pub fn check(&self, scalar: &Scalar, key: usize, peer: [Id; 2], result: [Id; 3]) {
        let is_of_peer = |holes: &Match| holes.holes(PEER) == peer.map(Some);
        let end = self.end.find(&result).filter(is_of_peer).expect(NO_FORMULA);
        let (mut state, mut masks) = (end.holes::<9>(0).to_vec(), Vec::new());
        while let Some(step) = self.steps.iter().find_map(|step| step.find(&state)) {
            masks.push(scalar.lowest_bit(key, step.at(MASK)));
            state = step.holes::<8>(0).to_vec();
        }
        assert!(!masks.is_empty(), "{NO_FORMULA}");
        masks.push(scalar.lowest_bit(
            key,
            self.start.find(&state).filter(is_of_peer).expect(NO_FORMULA).at(MASK),
        ));
        if self.proved.borrow().contains(&masks) {
            return;
        }
        // P, Q and R always sum to zero. The first mask chooses as a step's would, with T = P.
        let (mut r, minus_p) = (None, Log::constant(-1));
        for mask in masks.iter().rev() {
            let t = r.map_or(Log::constant(1), |r: Log| {
                scalar.never_zero(&(&(&r + &r) - &minus_p), "a step meets Q = R");
                &r + &r
            });
            r = Some(select(mask, &(&minus_p - &t), &t));
        }
        assert!(r.as_ref() == Some(&scalar.value), "the result is not k·P");
        self.proved.borrow_mut().insert(masks);
    }
}

pub struct Complete {
    add: Pattern,
    double: Pattern,
    from_entry: Pattern,
    /// The Jacobian form of a projective point, back on the curve itself.
    end: Pattern,
    beta: Id,
    isomorphism: Id,
}

impl Complete {
    pub fn of<C: WeierstrassCurve>() -> Self {
        let ([p, q], u) = (vectors::<C>().map(Projective::<Four<_>>), int(&C::ISOMORPHISM));
        let [x, y, z] = from_fn(hole);
        let entry = Projective::<Four<_>>::from_entry(p.0, mask_of_hole(MASK));
        Self {
            add: Pattern::of("projective_lanes, add", &p.add(Token, &q).0.lanes()),
            double: Pattern::of("projective_lanes, double", &p.double(Token, 1).0.lanes()),
            from_entry: Pattern::of("projective_lanes, from_entry", &entry.0.lanes()),
            end: Pattern::plain(&[mul(x, z), mul(y, mul(z, z)), mul(z, u)]),
            beta: int(&C::ENDOMORPHISM.beta),
            isomorphism: u,
        }
    }

    pub fn check(&self, scalar: &Scalar, key: usize, [x, y]: [Id; 2], result: [Id; 3]) {
        let base = [
            normal(&[(x, 1), (self.isomorphism, 2)]),
            normal(&[(y, 1), (self.isomorphism, 3)]),
            one(),
        ];
        let mut reader = Reader { formulas: self, scalar, key, base, found: HashMap::default() };
        let log = reader.point(self.end.find(&result).expect(NO_FORMULA).holes(0));
        assert!(log == scalar.value, "the result is not k·P");
    }
}

struct Reader<'a> {
    formulas: &'a Complete,
    scalar: &'a Scalar,
    key: usize,
    /// The peer's point, on y² = x³ + 1/3.
    base: [Id; 3],
    found: HashMap<[Option<Id>; 4], Log>,
}

impl Reader<'_> {
    fn point(&mut self, lanes: [Option<Id>; 4]) -> Log {
        if let Some(known) = self.found.get(&lanes) {
            return known.clone();
        }
        let log = if let Some(holes) = self.formulas.add.find(&lanes) {
            &self.point(holes.holes(0)) + &self.point(holes.holes(4))
        } else if let Some(holes) = self.formulas.double.find(&lanes) {
            self.point(holes.holes(0)).scale(&2.into())
        } else {
            let holes = self.formulas.from_entry.find(&lanes).expect(NO_FORMULA);
            let (entry, negate) = (from_fn(|i| holes.at(i)), holes.at(MASK));
            self.scalar.over(&bits_read(self.key, &entry, Some(negate)), &mut |case| {
                let log = self.entry(entry.map(|id| case.element(id)));
                if case.is_odd(negate) { -&log } else { log }
            })
        };
        self.found.insert(lanes, log.clone());
        log
    }

    /// The base, or a point whose x is multiplied by one or by β.
    fn entry(&mut self, coordinates: [Id; 3]) -> Log {
        if coordinates.map(|id| normal(&[(id, 1)])) == self.base {
            return Log::constant(1);
        }
        let [[x, factor], [y, of_y], [z, of_z]] =
            coordinates.map(|id| operands(Op::Mul, id).expect(NO_FORMULA));
        assert!(
            [of_y, of_z] == [one(); 2] && [one(), self.formulas.beta].contains(&factor),
            "{NO_FORMULA}"
        );
        rely_on("parameters, endomorphism, β and λ");
        let log = self.point([Some(x), Some(y), Some(z), None]);
        if factor == one() { log } else { &log * &Log::var(OTHER) }
    }
}
