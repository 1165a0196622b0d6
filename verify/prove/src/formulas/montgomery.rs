//! `point/montgomery.rs`, against the chord and the tangent.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::point::montgomery::{Sums, Xz, packed_step, pair_step, three_lane_step};

use super::Formula;
use super::field::{Symbolic, big, mask};
use super::law::{Checked, Cubic, each_lane, equal, nonzero, scale};
use super::value::{Value, int, unknown};

pub fn formulas<C: MontgomeryCurve>() -> Vec<Formula> {
    let mut formulas: Vec<Formula> = vec![
        ("double", double::<C>),
        ("step", || Pair::any::<C>().step::<C>()),
        ("step from infinity", || Pair::first::<C>().step::<C>()),
        ("packed_step", || Pair::any::<C>().packed_step::<C>()),
        ("packed_step from infinity", || Pair::first::<C>().packed_step::<C>()),
        ("pair_step", || pair_step_of::<C>([Pair::any::<C>(), Pair::first::<C>()])),
        ("pair_step with the keys swapped", || {
            pair_step_of::<C>([Pair::first::<C>(), Pair::any::<C>()])
        }),
        ("add_fixed", add_fixed::<C>),
    ];
    if C::A24.bit_length() <= 17 {
        formulas.push(("three_lane_step", || Pair::any::<C>().three_lane_step::<C>()));
        formulas
            .push(("three_lane_step from infinity", || Pair::first::<C>().three_lane_step::<C>()));
    }
    formulas
}

/// A u-coordinate, or `None` for the point at infinity.
type U = Option<Value>;

fn projective(u: U) -> [Value; 2] {
    let z = scale();
    u.map_or([z, int(0)], |u| [u * z, z])
}

fn is(name: &str, [x, z]: [Value; 2], law: U) -> Checked {
    let (x_name, z_name) = (format!("the x of {name}"), format!("the z of {name}"));
    match law {
        Some(u) => equal(&x_name, x, u * z).and_then(|()| nonzero(&z_name, z)),
        None => equal(&z_name, z, int(0)).and_then(|()| nonzero(&x_name, x)),
    }
}

fn xz<P: Prime>(u: U) -> Xz<Symbolic<P>> {
    let [x, z] = projective(u).map(Symbolic::all);
    Xz { x, z }
}

fn in_lane<P: Prime>(point: &Xz<Symbolic<P>>, lane: usize) -> [Value; 2] {
    [point.x.lane(lane), point.z.lane(lane)]
}

fn plus_and_minus(u: U) -> [Value; 2] {
    let [x, z] = projective(u);
    [x + z, x - z]
}

/// The point whose x + z and x − z are in the lower two lanes, or the upper two.
fn in_pair<P: Prime>(sums: &Symbolic<P>, pair: usize) -> [Value; 2] {
    let (plus, minus) = (sums.lane(2 * pair), sums.lane(2 * pair + 1));
    [plus + minus, plus - minus]
}

fn double<C: MontgomeryCurve>() -> Checked {
    let curve = Cubic::montgomery::<C>();
    let p = curve.montgomery_point();
    let twice = xz::<C::Prime>(Some(p.x)).sums().double(C::DOUBLING);
    is("the double", in_lane(&twice, 0), Some(curve.double(p).x))
}

/// Two points of a ladder, and what the law makes of them.
struct Pair {
    points: [U; 2],
    doubles: [U; 2],
    sum: Value,
    difference: Value,
}

impl Pair {
    /// A difference with u = 0 has order two. The formulas then give z = 0, which encodes as zero.
    fn any<C: MontgomeryCurve>() -> Self {
        let curve = Cubic::montgomery::<C>();
        let (p, q) = (curve.montgomery_point(), curve.montgomery_point());
        Self {
            points: [Some(p.x), Some(q.x)],
            doubles: [p, q].map(|point| Some(curve.double(point).x)),
            sum: curve.add(p, q).x,
            difference: curve.add(p, Cubic::negate(q)).x.assume_nonzero(),
        }
    }

    fn first<C: MontgomeryCurve>() -> Self {
        let curve = Cubic::montgomery::<C>();
        let p = curve.montgomery_point();
        let doubles = [None, Some(curve.double(p).x)];
        Self { points: [None, Some(p.x)], doubles, sum: p.x, difference: p.x.assume_nonzero() }
    }

    fn step<C: MontgomeryCurve>(self) -> Checked {
        let [mut first, mut second] = self.points.map(|u| xz::<C::Prime>(u).sums());
        let (double_second, u) = (mask([false, true, false, true]), Symbolic::all(self.difference));
        Sums::step(&mut first, &mut second, double_second, &u, C::DOUBLING);
        let (first, second) = (first.xz(), second.xz());
        each_lane(&|lane| {
            is("the double", in_lane(&first, lane), self.doubles[lane % 2])?;
            is("the sum", in_lane(&second, lane), Some(self.sum))
        })
    }

    fn packed_step<C: MontgomeryCurve>(self) -> Checked {
        let [[a, b], [c, d]] = self.points.map(plus_and_minus);
        let sums = Symbolic::<C::Prime>::new([a, b, c, d]);
        let constants = Symbolic::new([unknown(), int(big(&C::A24)), int(1), self.difference]);
        (0..2).try_for_each(|doubled| {
            let after =
                packed_step::<Symbolic<_>>(Emulated, &sums, mask([doubled == 1; 4]), &constants);
            is("the double", in_pair(&after, 0), self.doubles[doubled])?;
            is("the sum", in_pair(&after, 1), Some(self.sum))
        })
    }

    /// The other lanes may hold anything.
    fn three_lane_step<C: MontgomeryCurve>(self) -> Checked {
        let [first, second] = self.points.map(projective);
        let [x, z] =
            [0, 1].map(|i| Symbolic::<C::Prime>::new([first[i], second[i], unknown(), int(0)]));
        (0..2).try_for_each(|doubled| {
            let (u, double_second) = (Symbolic::all(self.difference), mask([doubled == 1; 4]));
            let after = three_lane_step(&Xz { x, z }, double_second, &u, C::A24.0[0]);
            is("the double", in_lane(&after, 0), self.doubles[doubled])?;
            is("the sum", in_lane(&after, 1), Some(self.sum))
        })
    }
}

/// Two ladders side by side, with each choice of their bits.
fn pair_step_of<C: MontgomeryCurve>(keys: [Pair; 2]) -> Checked {
    let points = [0, 1].map(|i| {
        let [[a, b], [c, d]] = keys.each_ref().map(|key| plus_and_minus(key.points[i]));
        Symbolic::<C::Prime>::new([a, b, c, d])
    });
    let a24 = int(big(&C::A24));
    let constants = Symbolic::new([a24, keys[0].difference, a24, keys[1].difference]);
    [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().try_for_each(|doubled: [usize; 2]| {
        let ([mut first, mut second], bits) = (points, [0, 0, 1, 1].map(|key| doubled[key] == 1));
        pair_step::<Symbolic<_>>(&mut first, &mut second, mask(bits), &constants);
        (0..2).try_for_each(|key| {
            is("the double", in_pair(&first, key), keys[key].doubles[doubled[key]])?;
            is("the sum", in_pair(&second, key), Some(keys[key].sum))
        })
    })
}

fn add_fixed<C: MontgomeryCurve>() -> Checked {
    let curve = Cubic::montgomery::<C>();
    let (p, q) = (curve.montgomery_point(), curve.montgomery_point());
    let difference = curve.add(p, Cubic::negate(q)).x.assume_nonzero();
    let mu = Symbolic::all((q.x + int(1)) / (q.x - int(1)).assume_nonzero());
    let sum = xz::<C::Prime>(Some(p.x)).add_fixed(&mu, &xz(Some(difference)));
    is("the sum", in_lane(&sum, 0), Some(curve.add(p, q).x))
}
