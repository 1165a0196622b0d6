//! `point/co_z.rs`: its state always stands for three points that sum to zero.

use ladderdh::__internals::arch::{Emulated, Mask};
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::point::co_z::{self, Line};
use ladderdh::__internals::point::weierstrass::Xy;

use super::Formula;
use super::field::{Symbolic, Word, mask};
use super::law::{Checked, Cubic, Point, each_lane, equal, scale};
use super::value::{Value, int, unknown};
use super::weierstrass::{Field, is, xy};

type Step<C> = fn(&mut Line<Field<C>>, Emulated<4>, Mask<Word>) -> Field<C>;

pub fn formulas<C: WeierstrassCurve>() -> Vec<Formula> {
    vec![
        ("tangent", tangent::<C>),
        ("step", || step::<C>(Line::step)),
        ("step_low_latency", || step::<C>(Line::step_low_latency)),
        ("recover", recover::<C>),
    ]
}

/// The three points in which a line meets the curve, of which some may be equal.
struct Chord {
    p: Point,
    q: Point,
    r: Point,
    slope: Value,
}

impl Chord {
    fn any() -> Self {
        let [slope, y_p, x_q, x_r] = [(); 4].map(|()| unknown());
        let p = Point { x: slope * slope - x_q - x_r, y: y_p };
        let [q, r] = [x_q, x_r].map(|x| Point { x, y: p.y + slope * (x - p.x) });
        let chord = Self { p, q, r, slope };
        let [.., (_, left, right)] = chord.equations();
        (left - right).assume_zero();
        chord
    }

    /// Q and R lie on the line through P. By Vieta, the three x are then the roots of
    /// x³ − 3x + b − line², for the b of P's curve.
    fn equations(&self) -> [(&'static str, Value, Value); 4] {
        let &Self { p, q, r, slope } = self;
        let intercept = p.y - slope * p.x;
        let pairs = p.x * q.x + q.x * r.x + r.x * p.x;
        [
            ("the y of Q", q.y, slope * q.x + intercept),
            ("the y of R", r.y, slope * r.x + intercept),
            ("the sum of the x", p.x + q.x + r.x, slope * slope),
            ("the sum of their products", pairs, int(-3) - int(2) * slope * intercept),
        ]
    }
}

/// The state's X and Y for `point`.
fn encode(point: Point, p: Point, z: Value) -> [Value; 2] {
    [(point.x - p.x) * z.pow(2), int(2) * point.y * z.pow(3)]
}

fn decode([x, y]: [Value; 2], p: Point, z: Value) -> Point {
    Point { x: p.x + x / z / z, y: y / int(2) / z / z / z }
}

fn same(name: &str, found: Point, law: Point) -> Checked {
    equal(&format!("the x of {name}"), found.x, law.x)?;
    equal(&format!("the y of {name}"), found.y, law.y)
}

fn tangent<C: WeierstrassCurve>() -> Checked {
    let p = Point::unknown();
    let third = Cubic::negate(Cubic::weierstrass::<C>().double(p));
    let (points, gap_squared) = co_z::tangent(&xy::<C>(p, int(1)));
    let [first, second] = points.map(|Xy { x, y }| [x.lane(0), y.lane(0)]);
    same("P", decode(first, p, p.y), p)?;
    same("−2P", decode(second, p, p.y), third)?;
    equal("G", gap_squared.lane(0), (first[0] - second[0]).pow(2))
}

fn step<C: WeierstrassCurve>(step: Step<C>) -> Checked {
    let (Chord { p, q, r, .. }, z) = (Chord::any(), scale());
    let twice = Cubic::weierstrass::<C>().double(r);
    let ([x_q, y_q], [x_r, y_r]) = (encode(q, p, z), encode(r, p, z));
    let gap_squared = (x_q - x_r).pow(2);
    let line = Line::<Field<C>> {
        points: Symbolic::new([y_q, y_r, x_r, x_q]),
        factors: Symbolic::new([y_r, y_r, gap_squared, gap_squared]),
    };
    // The code never computes the new z. Any that is not zero would serve.
    (q.x - r.x).assume_nonzero();
    let z = z * (x_q - x_r) * y_r;

    [false, true].into_iter().try_for_each(|swap| {
        let mut next = line;
        let m = step(&mut next, Emulated, mask([swap; 4]));
        let [y_q, y_r, x_r, x_q] = [0, 1, 2, 3].map(|lane| next.points.lane(lane));
        let (q, r) = (decode([x_q, y_q], p, z), decode([x_r, y_r], p, z));
        same("2R", if swap { q } else { r }, twice)?;
        let factors = [y_r, (x_q - x_r).pow(2)];
        each_lane(&|lane| equal("Y_R or G", next.factors.lane(lane), factors[lane / 2]))?;
        let chord = Chord { p, q, r, slope: m.lane(1) / int(2) / z };
        chord.equations().into_iter().try_for_each(|(name, left, right)| equal(name, left, right))
    })
}

fn recover<C: WeierstrassCurve>() -> Checked {
    let (Chord { p, q, r, slope }, z) = (Chord::any(), scale());
    p.y.assume_nonzero();
    let ([x_q, _], [x, y]) = (encode(q, p, z), encode(r, p, z));
    let [x_q, x, y, m] = [x_q, x, y, int(2) * slope * z].map(Field::<C>::all);
    is::<C>(&co_z::recover(&xy::<C>(p, int(1)), &Xy { x, y }, &x_q, &m), 0, r)
}
