//! `point/weierstrass.rs`, against the chord and the tangent.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::weierstrass::{Entry, Jacobian, Xy};
use ladderdh::__internals::shape::WeierstrassShape;

use super::Formula;
use super::field::{Symbolic, big, mask};
use super::law::{Checked, Cubic, Point, each_lane, equal, nonzero, scale};
use super::value::{Value, int};

pub type Field<C> = Symbolic<<C as WeierstrassCurve>::Prime>;

pub fn formulas<C: WeierstrassCurve>() -> Vec<Formula> {
    vec![
        ("add_entry", add_entry::<C>),
        ("add", add::<C>),
        ("double", double::<C>),
        ("fix_doubling_case", fix_doubling_case::<C>),
        ("scale", rescale::<C>),
        ("add_co_z", add_co_z::<C>),
        ("equation", equation::<C>),
    ]
}

/// What `decode_public` asks of a peer's coordinates.
fn equation<C: WeierstrassCurve>() -> Checked {
    let Point { x, y } = Point::unknown();
    let name = |value| {
        Uint::from_words(&Vec::from_iter(Field::<C>::table(&[value]).iter().map(|word| word.0[0])))
    };
    let found = |y| WeierstrassShape::<C>::equation::<Field<C>>(Emulated, &name(x), y).lane(0);
    let cubic = x.pow(3) + int(C::A) * x + int(big(&C::B));
    equal("y²", found(None), cubic)?;
    equal("the residue", found(Some(&name(y))), cubic - y * y)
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

pub fn is<C: WeierstrassCurve>(found: &Jacobian<Field<C>, C>, lane: usize, law: Point) -> Checked {
    are([found.x.lane(lane), found.y.lane(lane), found.z.lane(lane)], law)
}

/// Each lane has a z of its own.
fn jacobian<C: WeierstrassCurve>(points: [Point; 4]) -> Jacobian<Field<C>, C> {
    let lanes = points.map(|point| coordinates(point, scale()));
    let [x, y, z] = [0, 1, 2].map(|i| Symbolic::new(lanes.map(|lane| lane[i])));
    Jacobian::new(x, y, z)
}

pub fn xy<C: WeierstrassCurve>(point: Point, z: Value) -> Xy<Field<C>> {
    let [x, y, _] = coordinates(point, z).map(Symbolic::all);
    Xy { x, y }
}

fn entry<C: WeierstrassCurve>(Point { x, y }: Point) -> Entry<Field<C>> {
    Jacobian::<_, C>::entry(Emulated, &Field::<C>::table(&[x, y]), mask(NEGATED))
}

fn add_entry<C: WeierstrassCurve>() -> Checked {
    let (p, q) = (Point::unknown(), Point::unknown());
    let mut sum = jacobian::<C>([p; 4]);
    sum.add_entry(&entry::<C>(q));
    each_lane(&|lane| is(&sum, lane, Cubic::weierstrass::<C>().add(p, signed(q, lane))))
}

fn add<C: WeierstrassCurve>() -> Checked {
    let (p, q) = (Point::unknown(), Point::unknown());
    is(&jacobian::<C>([p; 4]).add(&jacobian([q; 4])), 0, Cubic::weierstrass::<C>().add(p, q))
}

fn double<C: WeierstrassCurve>() -> Checked {
    let p = Point::unknown();
    is(&jacobian::<C>([p; 4]).double(1), 0, Cubic::weierstrass::<C>().double(p))
}

/// After each addition, of equal points in some lanes and of others in the rest.
fn fix_doubling_case<C: WeierstrassCurve>() -> Checked {
    let (curve, p, q) = (Cubic::weierstrass::<C>(), Point::unknown(), Point::unknown());
    let (twice, sum) = (curve.double(p), curve.add(p, q));

    let points = jacobian::<C>([p, p, p, q]);
    let mended = points.fix_doubling_case(points.add_lanes(2));
    each_lane(&|lane| is(&mended, lane, [twice, sum][lane % 2]))?;
    let mended = points.fix_doubling_case(points.add(&jacobian([p, q, p, p])));
    each_lane(&|lane| is(&mended, lane, [twice, sum][lane % 2]))?;

    let mut mended = jacobian::<C>([p, Cubic::negate(p), q, Cubic::negate(q)]);
    mended.add_entry_or_last(&entry::<C>(p), true);
    each_lane(&|lane| is(&mended, lane, signed([twice, sum][lane / 2], lane)))
}

fn rescale<C: WeierstrassCurve>() -> Checked {
    let (p, z, factor) = (Point::unknown(), scale(), scale());
    let Xy { x, y } = xy::<C>(p, z).scale(&Symbolic::all(factor));
    are([x.lane(0), y.lane(0), z * factor], p)?;
    // The inverse of z makes it affine.
    let Xy { x, y } = xy::<C>(p, z).scale(&Symbolic::all(int(1) / z));
    are([x.lane(0), y.lane(0), int(1)], p)
}

fn add_co_z<C: WeierstrassCurve>() -> Checked {
    let (p, q, z) = (Point::unknown(), Point::unknown(), scale());
    let mut moved = xy::<C>(p, z);
    let (sum, growth) = moved.add_co_z(&xy::<C>(q, z));
    let z = z * growth.lane(0);
    are([sum.x.lane(0), sum.y.lane(0), z], Cubic::weierstrass::<C>().add(p, q))?;
    are([moved.x.lane(0), moved.y.lane(0), z], p)
}
