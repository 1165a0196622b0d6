//! `point/projective_lanes.rs`. It gives the very polynomials that Renes, Costello and Batina prove
//! complete, and those agree with the chord and the tangent.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::point::projective_lanes::Projective;

use super::Formula;
use super::field::{big, mask};
use super::law::{Checked, Cubic, Point, equal, nonzero, scale};
use super::value::{Value, int, unknown};
use super::weierstrass::Field;

pub fn formulas<C: WeierstrassCurve>() -> Vec<Formula> {
    vec![("from_entry", from_entry::<C>), ("add", add::<C>), ("double", double::<C>)]
}

/// Any point of the curve, taken to y² = x³ + 1/3.
fn on_the_curve<C: WeierstrassCurve>() -> Result<Point, String> {
    let Point { x, y } = Point::unknown();
    (x.pow(3) + int(big(&C::B)) - y * y).assume_zero();
    let u = int(big(&C::ISOMORPHISM));
    let (x, y) = (x * u.pow(2), y * u.pow(3));
    equal("the other curve's 3b", int(3) * (y * y - x.pow(3)), int(1))?;
    Ok(Point { x, y })
}

fn spread<C: WeierstrassCurve>([x, y, z]: [Value; 3]) -> Projective<Field<C>> {
    Projective(Field::<C>::new([x, y, z, x + z]))
}

fn lanes<C: WeierstrassCurve>(point: Projective<Field<C>>) -> Result<[Value; 3], String> {
    let [x, y, z, last] = [0, 1, 2, 3].map(|lane| point.0.lane(lane));
    equal("x + z", last, x + z).map(|()| [x, y, z])
}

/// For 3b = 1.
fn complete_sum([x1, y1, z1]: [Value; 3], [x2, y2, z2]: [Value; 3]) -> [Value; 3] {
    let thrice_xx = int(3) * x1 * x2;
    let (xy, yz, xz) = (x1 * y2 + x2 * y1, y1 * z2 + y2 * z1, x1 * z2 + x2 * z1);
    let (plus, minus) = (y1 * y2 + z1 * z2, y1 * y2 - z1 * z2);
    [xy * minus - yz * xz, plus * minus + thrice_xx * xz, yz * plus + thrice_xx * xy]
}

/// The last lane of an entry may hold anything.
fn from_entry<C: WeierstrassCurve>() -> Checked {
    let entry @ [x, y, z, _] = [(); 4].map(|()| unknown());
    [(false, y), (true, -y)].into_iter().try_for_each(|(negate, y)| {
        let found = lanes::<C>(Projective::from_entry(Field::<C>::new(entry), mask([negate; 4])))?;
        found
            .into_iter()
            .zip([x, y, z])
            .try_for_each(|(found, law)| equal("a coordinate", found, law))
    })
}

fn stand_for([x, y, z]: [Value; 3], law: Point) -> Checked {
    equal("x", x, law.x * z)?;
    equal("y", y, law.y * z)
}

fn add<C: WeierstrassCurve>() -> Checked {
    let [first, second] = [(); 2].map(|()| [(); 3].map(|()| unknown()));
    let found = lanes::<C>(spread::<C>(first).add(Emulated, &spread::<C>(second)))?;
    for (found, published) in found.into_iter().zip(complete_sum(first, second)) {
        equal("a coordinate", found, published)?;
    }
    let (curve, p, q) = (Cubic::weierstrass::<C>(), on_the_curve::<C>()?, on_the_curve::<C>()?);
    let sum_with = |other: Point| complete_sum([p.x, p.y, int(1)], [other.x, other.y, int(1)]);
    stand_for(sum_with(q), curve.add(p, q))?;
    stand_for(sum_with(p), curve.double(p))
}

fn double<C: WeierstrassCurve>() -> Checked {
    let (p, z) = (on_the_curve::<C>()?, scale());
    let found = lanes::<C>(spread::<C>([p.x * z, p.y * z, z]).double(Emulated, 1))?;
    stand_for(found, Cubic::weierstrass::<C>().double(p))?;
    nonzero("z", found[2])?;
    let [x, y, z] = lanes::<C>(spread::<C>([int(0), z, int(0)]).double(Emulated, 1))?;
    equal("x at infinity", x, int(0))?;
    equal("z at infinity", z, int(0))?;
    nonzero("y at infinity", y)
}
