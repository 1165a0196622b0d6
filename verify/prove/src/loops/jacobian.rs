//! Reads a point of a Weierstrass curve back to the formulas that made it, and finds its logarithm. No sum
//! on the way may be exceptional, for any scalar.

use foldhash::HashMap;
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::field::{FieldElement, Loose};
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::weierstrass::Jacobian;

use super::case::bits_read;
use super::pattern::{Match, NO_FORMULA, Pattern};
use super::product::{is_nonzero, must_be_nonzero, normal};
use super::recorder::Four;
use super::scalar::{Log, OTHER, Scalar};
use super::term::{Id, Op, int, mul, one, operands};
use crate::report::rely_on;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Scale,
    Double,
    Sum,
    /// One that also takes equal points.
    MendedSum,
    /// The textbook's chord, given its slope.
    Chord,
}

/// The holes are a point's x, y and z, another's, and a factor. The outputs are x, y and z.
pub struct Formulas {
    patterns: Vec<(Kind, Pattern)>,
    /// For A = 0.
    beta: Option<Id>,
}

const FACTOR: usize = 6;
const SLOPE: usize = 3;
const GAP: usize = 4;

impl Formulas {
    pub fn of<C: WeierstrassCurve>() -> Self {
        let hole = Four::<C::Prime>::hole;
        let [p, q] = [0, 3].map(|i| Jacobian::<_, C>::new(hole(i), hole(i + 1), hole(i + 2)));
        let ids = |values: [Four<C::Prime>; 3]| values.map(|value| value.lane(0));
        let of =
            |claim, point: Jacobian<_, C>| Pattern::of(claim, &ids([point.x, point.y, point.z]));
        let with_entry = |is_last| {
            let mut sum = p;
            sum.add_entry_or_last(&q.xy().entry(), is_last);
            sum
        };
        let (scaled, mut moved) = (p.xy().scale(&hole(FACTOR)), p.xy());
        let (sum, growth) = moved.add_co_z(&q.xy());
        // The gap is x₂ − x₁.
        let (slope, gap) = (hole(SLOPE), hole(GAP));
        let chord =
            |x: Four<_>| Pattern::plain(&ids([x, slope.mul(&p.x.sub(&x)).sub(&p.y), x])[..2]);
        let patterns = vec![
            (
                Kind::Scale,
                of("weierstrass, scale", Jacobian::new(scaled.x, scaled.y, hole(FACTOR))),
            ),
            (Kind::Scale, of("weierstrass, add_co_z", Jacobian::new(moved.x, moved.y, growth))),
            (Kind::Double, of("weierstrass, double", p.double(1))),
            (Kind::Sum, of("weierstrass, add_entry", with_entry(false))),
            (Kind::Sum, of("weierstrass, add", p.add(&q))),
            (Kind::Sum, of("weierstrass, add_co_z", Jacobian::new(sum.x, sum.y, growth))),
            (Kind::MendedSum, of("weierstrass, fix_doubling_case", with_entry(true))),
            (Kind::MendedSum, of("weierstrass, fix_doubling_case", p.fix_doubling_case(p.add(&q)))),
            (Kind::Chord, chord(slope.square().sub(&gap).sub_twice(&p.x))),
            (Kind::Chord, chord(slope.square().sub_twice(&p.x).sub(&gap))),
        ];
        Self { patterns, beta: (C::A == 0).then(|| int(&C::ENDOMORPHISM.beta)) }
    }

    pub fn scale(&self) -> &Pattern {
        &self.patterns[0].1
    }
}

/// A finite point's logarithm, and the z that goes with its x and y. The code need not have computed that.
type Point = (Log, Id);

pub struct Reader<'a> {
    pub formulas: &'a Formulas,
    pub scalar: &'a Scalar,
    pub key: usize,
    /// What the routine was given.
    pub given: &'a HashMap<[Id; 2], Point>,
    pub found: HashMap<[Id; 2], Point>,
}

impl Reader<'_> {
    pub fn log(&mut self, [x, y, z]: [Id; 3]) -> Log {
        let (log, own_z) = self.point([x, y]);
        assert!(normal(&[(z, 1), (own_z, -1)]) == one(), "a result has the wrong z");
        log
    }

    fn point(&mut self, xy: [Id; 2]) -> Point {
        if let Some(known) = self.given.get(&xy).or(self.found.get(&xy)) {
            return known.clone();
        }
        let mut patterns = self.formulas.patterns.iter();
        let point =
            match patterns.find_map(|(kind, pattern)| Some((*kind, pattern, pattern.find(&xy)?))) {
                None => self.entry(xy),
                Some((Kind::Chord, _, holes)) => self.chord(&holes),
                Some((kind, pattern, holes)) => {
                    self.result(kind, &holes, holes.fill(pattern.outputs[2], one()))
                }
            };
        self.found.insert(xy, point.clone());
        point
    }

    /// An operand, and the factor of its z that the formula does not see.
    fn operand(&mut self, holes: &Match, first: usize) -> Point {
        let (log, z) = self.point([holes.at(first), holes.at(first + 1)]);
        (log, normal(&[(z, 1), (holes.get(first + 2).unwrap_or(one()), -1)]))
    }

    /// Points that share an unseen factor lie on an isomorphic curve. A sum is the same there, and so is a
    /// double if A = 0.
    fn result(&mut self, kind: Kind, holes: &Match, z: Id) -> Point {
        let (p, unseen) = self.operand(holes, 0);
        let doubles = matches!(kind, Kind::Double | Kind::MendedSum);
        assert!(
            !doubles || unseen == one() || self.formulas.beta.is_some(),
            "a doubling has the wrong z"
        );
        let log = match kind {
            Kind::Scale => p,
            Kind::Double => &p + &p,
            _ => {
                let q = self.operand(holes, 3);
                self.sum((p, unseen), q, doubles)
            }
        };
        if kind == Kind::Scale {
            must_be_nonzero(z)
        } else {
            is_nonzero(z)
        }
        (log, mul(unseen, z))
    }

    fn sum(&self, (p, z): Point, (q, other_z): Point, may_be_equal: bool) -> Log {
        assert!(z == other_z, "two addends differ in z");
        self.scalar.never_zero(&(&p + &q), "opposite points are added");
        if !may_be_equal {
            self.scalar.never_zero(&(&p - &q), "equal points are added");
        }
        &p + &q
    }

    /// The first point may be scaled by a factor f. The gap is then run·f², and the slope f·rise/run.
    fn chord(&mut self, holes: &Match) -> Point {
        let first = [holes.at(0), holes.at(1)];
        let scaled = self.formulas.scale().find(&first);
        let ([x, y], factor) =
            scaled.map_or((first, one()), |it| ([it.at(0), it.at(1)], it.at(FACTOR)));
        let run = normal(&[(holes.at(GAP), 1), (factor, -2)]);
        let rise = normal(&[(holes.at(SLOPE), 1), (run, 1), (factor, -1)]);
        let other =
            [(run, x), (rise, y)].map(|(difference, own)| match operands(Op::Sub, difference) {
                Some([other, less]) if less == own => other,
                _ => panic!("a slope is not that of the chord"),
            });
        let [p, q] =
            [[x, y], other].map(|xy| self.point(xy)).map(|(log, z)| (log, normal(&[(z, 1)])));
        is_nonzero(run);
        let z = mul(p.1, factor);
        (self.sum(p, q, false), z)
    }

    /// A point that is looked up, and perhaps negated or sent through the endomorphism.
    fn entry(&mut self, [x, y]: [Id; 2]) -> Point {
        let turned = operands(Op::Mul, x).filter(|&[_, factor]| Some(factor) == self.formulas.beta);
        let (x, factor) = turned.map_or((x, Log::constant(1)), |[x, _]| (x, Log::var(OTHER)));
        turned.inspect(|_| rely_on("parameters, endomorphism, β and λ"));
        let (scalar, mut shared_z) = (self.scalar, None);
        let log = scalar.over(&bits_read(self.key, &[x, y], None), &mut |case| {
            let (own_x, (own_y, is_negated)) = (case.element(x), case.signed_element(y));
            assert!([own_x, own_y] != [x, y], "{NO_FORMULA}");
            let (log, z) = self.point([own_x, own_y]);
            // In its normal form, so that this is done once for each entry of a window's table.
            let z = if z == one() { z } else { normal(&[(z, 1)]) };
            self.found.entry([own_x, own_y]).and_modify(|point| point.1 = z);
            assert!(*shared_z.get_or_insert(z) == z, "a table's entries differ in z");
            if is_negated { -&log } else { log }
        });
        (&log * &factor, shared_z.expect("there is a case"))
    }
}
