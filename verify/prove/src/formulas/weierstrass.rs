//! `point/weierstrass.rs`, against the chord and the tangent.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::weierstrass::{Entry, Jacobian, PendingSum, Xy};

use super::Formula;
use super::field::{Symbolic, mask};
use super::law::{Checked, Cubic, Point, each_lane, equal, nonzero, scale};
use super::value::{Value, int};

pub fn formulas<P: Prime>() -> Vec<Formula> {
    vec![
        ("from_entry", from_entry::<P>),
        ("add_entry", add_entry::<P>),
        ("add_lanes", add_lanes::<P>),
        ("double", double::<P>),
        ("mend_sum", mend_sum::<P>),
        ("scale", rescale::<P>),
        ("add_co_z", add_co_z::<P>),
        ("affine sum", affine_sum::<P>),
    ]
}

const NEGATED: [bool; 4] = [false, true, false, true];

fn signed(point: Point, lane: usize) -> Point {
    if NEGATED[lane] { Cubic::negate(point) } else { point }
}

fn coordinates(Point { x, y }: Point, z: Value) -> [Value; 3] {
    [x * z.pow(2), y * z.pow(3), z]
}

fn are([x, y, z]: [Value; 3], law: Point) -> Checked {
    let [law_x, law_y, _] = coordinates(law, z);
    equal("x", x, law_x)?;
    equal("y", y, law_y)?;
    nonzero("z", z)
}

pub fn is<P: Prime>(found: &Jacobian<Symbolic<P>>, lane: usize, law: Point) -> Checked {
    are([found.x.lane(lane), found.y.lane(lane), found.z.lane(lane)], law)
}

/// Each lane has a z of its own.
fn jacobian<P: Prime>(points: [Point; 4]) -> Jacobian<Symbolic<P>> {
    let lanes = points.map(|point| coordinates(point, scale()));
    let [x, y, z] = [0, 1, 2].map(|i| Symbolic::new(lanes.map(|lane| lane[i])));
    Jacobian { x, y, z }
}

pub fn xy<P: Prime>(point: Point, z: Value) -> Xy<Symbolic<P>> {
    let [x, y, _] = coordinates(point, z).map(Symbolic::all);
    Xy { x, y }
}

fn entry<P: Prime>(Point { x, y }: Point) -> Entry<Symbolic<P>> {
    Jacobian::entry(Emulated, &Symbolic::<P>::table(&[x, y]), mask(NEGATED))
}

fn from_entry<P: Prime>() -> Checked {
    let p = Point::unknown();
    let found = Jacobian::from_entry(&entry::<P>(p));
    each_lane(&|lane| is(&found, lane, signed(p, lane)))
}

fn add_entry<P: Prime>() -> Checked {
    let (p, q) = (Point::unknown(), Point::unknown());
    let mut sum = jacobian::<P>([p; 4]);
    sum.add_entry(&entry(q));
    each_lane(&|lane| is(&sum, lane, Cubic::weierstrass().add(p, signed(q, lane))))
}

fn add_lanes<P: Prime>() -> Checked {
    let points = [(); 4].map(|()| Point::unknown());
    [1, 2].into_iter().try_for_each(|distance| {
        let sum = jacobian::<P>(points).add_lanes(distance);
        let law = |lane: usize| Cubic::weierstrass().add(points[lane], points[lane ^ distance]);
        each_lane(&|lane| is(&sum, lane, law(lane)))
    })
}

fn double<P: Prime>() -> Checked {
    let p = Point::unknown();
    is(&jacobian::<P>([p; 4]).double(1), 0, Cubic::weierstrass().double(p))
}

/// After either addition, of equal points in some lanes and of others in the rest.
fn mend_sum<P: Prime>() -> Checked {
    let (curve, p, q) = (Cubic::weierstrass(), Point::unknown(), Point::unknown());
    let (twice, sum) = (curve.double(p), curve.add(p, q));

    let points = jacobian::<P>([p, p, p, q]);
    let mended = points.mend_sum(points.add_lanes(2));
    each_lane(&|lane| is(&mended, lane, [twice, sum][lane % 2]))?;

    let mut mended = jacobian::<P>([p, Cubic::negate(p), q, Cubic::negate(q)]);
    mended.add_entry_or_last(&entry(p), true);
    each_lane(&|lane| is(&mended, lane, signed([twice, sum][lane / 2], lane)))
}

fn rescale<P: Prime>() -> Checked {
    let (p, z, factor) = (Point::unknown(), scale(), scale());
    let Xy { x, y } = xy::<P>(p, z).scale(&Symbolic::all(factor));
    are([x.lane(0), y.lane(0), z * factor], p)?;
    // The inverse of z makes it affine.
    let Xy { x, y } = xy::<P>(p, z).scale(&Symbolic::all(int(1) / z));
    are([x.lane(0), y.lane(0), int(1)], p)
}

fn add_co_z<P: Prime>() -> Checked {
    let (p, q, z) = (Point::unknown(), Point::unknown(), scale());
    let mut moved = xy::<P>(p, z);
    let (sum, growth) = moved.add_co_z(&xy(q, z));
    let z = z * growth.lane(0);
    are([sum.x.lane(0), sum.y.lane(0), z], Cubic::weierstrass().add(p, q))?;
    are([moved.x.lane(0), moved.y.lane(0), z], p)
}

/// Amid others, whose runs have any product.
fn affine_sum<P: Prime>() -> Checked {
    let (p, q, earlier) = (Point::unknown(), Point::unknown(), scale());
    let laws = [0, 1].map(|lane| Cubic::weierstrass().add(p, signed(q, lane)));
    let mut runs = Symbolic::all(earlier);
    let mut sum = PendingSum { point: xy::<P>(p, int(1)), run: runs, rise: runs };
    sum.begin(&entry(q), &mut runs);
    nonzero("the product of the runs", runs.lane(0))?;
    let mut inverse = Symbolic::all(int(1) / runs.lane(0));
    sum.finish(&mut inverse);
    each_lane(&|lane| {
        are([sum.point.x.lane(lane), sum.point.y.lane(lane), int(1)], laws[lane % 2])?;
        equal("the earlier inverse", inverse.lane(lane), int(1) / earlier)
    })
}
