//! `point/edwards.rs`, against the Edwards law.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::edwards::{Entry, Extended};

use super::Formula;
use super::field::{Symbolic, big, mask};
use super::law::{Checked, Cubic, Edwards, Point, each_lane, equal, nonzero, scale};
use super::value::{Value, int};

pub fn formulas<C: MontgomeryCurve>() -> Vec<Formula> {
    vec![
        ("from_entry", from_entry::<C>),
        ("add_entry", add_entry::<C>),
        ("add_lanes", add_lanes::<C>),
        ("double", double::<C>),
        ("montgomery_u", montgomery_u::<C>),
        ("entry_coordinates", entry_coordinates::<C>),
        ("fill_odd_multiples", fill_odd_multiples::<C>),
    ]
}

type Field<C> = Symbolic<<C as MontgomeryCurve>::Prime>;

const NEGATED: [bool; 4] = [false, true, false, true];

fn signed(point: Point, lane: usize) -> Point {
    if NEGATED[lane] { Edwards::negate(point) } else { point }
}

fn sign_of_u<C: MontgomeryCurve>() -> Value {
    int(if C::EDWARDS.negates_u { -1 } else { 1 })
}

/// The form that u = ±(1 + y)/(1 − y) maps to the Montgomery curve (Bernstein, Birkner, Joye, Lange
/// and Peters, "Twisted Edwards curves"). Its d comes from A, and not from the library's constant.
fn curve<C: MontgomeryCurve>() -> Edwards {
    let a = sign_of_u::<C>() * Cubic::montgomery::<C>().a2;
    Edwards { d: (int(2) - a) / (int(2) + a) }
}

fn twice_d<C: MontgomeryCurve>() -> Field<C> {
    Symbolic::all(int(big(&C::EDWARDS.twice_d)))
}

fn coordinates(Point { x, y }: Point, z: Value) -> [Value; 4] {
    [x * z, y * z, z, x * y * z]
}

fn are(found: [Value; 4], law: Point) -> Checked {
    let law = coordinates(law, found[2]);
    (0..4).try_for_each(|i| equal(["x", "y", "z", "t"][i], found[i], law[i]))?;
    nonzero("z", found[2])
}

fn is<C: MontgomeryCurve>(found: &Extended<Field<C>, C>, lane: usize, law: Point) -> Checked {
    are(found.coordinates().map(|coordinate| coordinate.lane(lane)), law)
}

/// Each lane has a z of its own.
fn extended<C: MontgomeryCurve>(points: [Point; 4]) -> Extended<Field<C>, C> {
    let lanes = points.map(|point| coordinates(point, scale()));
    Extended::from_coordinates([0, 1, 2, 3].map(|i| Symbolic::new(lanes.map(|lane| lane[i]))))
}

/// As tables hold a point.
fn stored(Edwards { d }: Edwards, Point { x, y }: Point) -> [Value; 3] {
    [(y + x) / int(2), (y - x) / int(2), d * x * y]
}

fn entry<C: MontgomeryCurve>(point: Point) -> Entry<Field<C>> {
    let words = Field::<C>::table(&stored(curve::<C>(), point));
    Extended::<Field<C>, C>::entry(Emulated, &words, mask(NEGATED))
}

fn from_entry<C: MontgomeryCurve>() -> Checked {
    let p = Point::unknown();
    let found = Extended::from_entry(&entry::<C>(p));
    each_lane(&|lane| is::<C>(&found, lane, signed(p, lane)))
}

fn add_entry<C: MontgomeryCurve>() -> Checked {
    let (p, q) = (Point::unknown(), Point::unknown());
    let sum = extended::<C>([p; 4]).add_entry(&entry::<C>(q));
    each_lane(&|lane| is(&sum, lane, curve::<C>().add(p, signed(q, lane))))
}

fn add_lanes<C: MontgomeryCurve>() -> Checked {
    let points = [(); 4].map(|()| Point::unknown());
    [1, 2].into_iter().try_for_each(|distance| {
        let sum = extended::<C>(points).add_lanes(distance);
        each_lane(&|lane| is(&sum, lane, curve::<C>().add(points[lane], points[lane ^ distance])))
    })
}

fn double<C: MontgomeryCurve>() -> Checked {
    let p = curve::<C>().point();
    is(&extended::<C>([p; 4]).double(1), 0, curve::<C>().add(p, p))
}

fn montgomery_u<C: MontgomeryCurve>() -> Checked {
    let p = Point::unknown();
    let u = sign_of_u::<C>() * (int(1) + p.y) / (int(1) - p.y).assume_nonzero();
    let (above, below) = extended::<C>([p; 4]).montgomery_u();
    equal("u", above.lane(0), u * below.lane(0))?;
    nonzero("the denominator", below.lane(0))
}

fn entry_coordinates<C: MontgomeryCurve>() -> Checked {
    let p = Point::unknown();
    let point = extended::<C>([p; 4]);
    let scale = Symbolic::all(int(1) / int(2) / point.coordinates()[2].lane(0));
    let (found, law) = (point.entry_coordinates(&scale, &twice_d::<C>()), stored(curve::<C>(), p));
    (0..3).try_for_each(|i| equal(["y + x", "y − x", "d·xy"][i], found[i].lane(0), law[i]))
}

/// One turn of its loop. [`double`] shows that the point which it adds is 2P.
fn fill_odd_multiples<C: MontgomeryCurve>() -> Checked {
    let p = Point::unknown();
    let point = extended::<C>([p; 4]);
    let [x, y, z, _] = point.double(1).coordinates().map(|coordinate| coordinate.lane(0));
    let twice = Point { x: x / z.assume_nonzero(), y: y / z };
    let mut multiples = [point; 2];
    point.fill_odd_multiples(&mut multiples, &twice_d::<C>());
    is(&multiples[0], 0, p)?;
    is(&multiples[1], 0, curve::<C>().add(p, twice))
}
