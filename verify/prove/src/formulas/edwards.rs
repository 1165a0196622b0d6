//! `point/edwards.rs`, against the Edwards law.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::edwards::{Entry, Extended};
use ladderdh::__internals::point::edwards_lanes::{Across, across};

use super::Formula;
use super::field::{Symbolic, mask};
use super::law::{Checked, Cubic, Edwards, Point, each_lane, equal, nonzero, scale};
use super::value::{Value, int};

pub fn formulas<C: MontgomeryCurve>() -> Vec<Formula> {
    vec![
        ("from_entry", from_entry::<C>),
        ("add_entry", add_entry::<C>),
        ("double across lanes", double_across::<C>),
        ("add across lanes", add_across::<C>),
        ("double", double::<C>),
        ("montgomery_u", montgomery_u::<C>),
        ("coordinates", read_back::<C>),
        ("entry_coordinates", entry_coordinates::<C>),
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

fn coordinates(Point { x, y }: Point, z: Value) -> [Value; 4] {
    [x * z, y * z, z, x * y * z]
}

fn are(found: [Value; 4], law: Point) -> Checked {
    let law = coordinates(law, found[2]);
    (0..4).try_for_each(|i| equal(["x", "y", "z", "t"][i], found[i], law[i]))?;
    nonzero("z", found[2])
}

fn is<C: MontgomeryCurve>(found: &Extended<Field<C>, C>, lane: usize, law: Point) -> Checked {
    let [difference, sum, t, z] =
        [found.difference, found.sum, found.t, found.z].map(|value| value.lane(lane));
    are([(sum - difference) / int(2), (sum + difference) / int(2), z, t], law)
}

fn spread<C: MontgomeryCurve>(point: Point) -> Across<Field<C>> {
    let [x, y, z, t] = coordinates(point, scale());
    Across(Symbolic::new([y - x, y + x, t, z + z]))
}

fn is_across<C: MontgomeryCurve>(found: Across<Field<C>>, law: Point) -> Checked {
    let [difference, sum, t, twice_z] = [0, 1, 2, 3].map(|lane| found.0.lane(lane));
    are([sum - difference, sum + difference, twice_z, t + t], law)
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
    let mut sum = extended::<C>([p; 4]);
    sum.add_entry(&entry::<C>(q));
    each_lane(&|lane| is(&sum, lane, curve::<C>().add(p, signed(q, lane))))
}

fn double_across<C: MontgomeryCurve>() -> Checked {
    let p = curve::<C>().point();
    is_across::<C>(spread::<C>(p).double(), curve::<C>().add(p, p))
}

/// With the point in each lane of an `Extended` in turn.
fn add_across<C: MontgomeryCurve>() -> Checked {
    let (p, points) = (Point::unknown(), [(); 4].map(|()| Point::unknown()));
    let others = extended::<C>(points);
    let addends = [&others.difference, &others.sum, &others.twice_dt(), &others.z];
    each_lane(&|lane| {
        is_across::<C>(
            spread::<C>(p).add(&across(addends, lane)),
            curve::<C>().add(p, points[lane]),
        )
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
    nonzero("the denominator", below.lane(0))?;
    let (above, below) = extended::<C>([Point { x: int(0), y: int(1) }; 4]).montgomery_u();
    nonzero("the numerator at the identity", above.lane(0))?;
    equal("the denominator at the identity", below.lane(0), int(0))
}

fn read_back<C: MontgomeryCurve>() -> Checked {
    let p = Point::unknown();
    are(extended::<C>([p; 4]).coordinates().map(|value| value.lane(0)), p)
}

fn entry_coordinates<C: MontgomeryCurve>() -> Checked {
    let p = Point::unknown();
    let point = extended::<C>([p; 4]);
    let z_inverse = Symbolic::all(int(1) / point.z.lane(0));
    let (found, law) = (point.entry_coordinates(&z_inverse), stored(curve::<C>(), p));
    (0..3).try_for_each(|i| equal(["y + x", "y − x", "d·xy"][i], found.as_ref()[i].lane(0), law[i]))
}
