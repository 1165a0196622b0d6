//! `point/montgomery.rs`, against the chord and the tangent.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::point::montgomery::{
    Sums, Xz, lean_packed_step, packed_step, three_lane_step,
};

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
        let [[x0, z0], [x1, z1]] = self.points.map(projective);
        let sums = Symbolic::<C::Prime>::new([x0 + z0, x0 - z0, x1 + z1, x1 - z1]);
        let a24 = Symbolic::all(int(big(&C::A24)));
        let one_and_u = Symbolic::new([int(1), self.difference, int(1), self.difference]);
        [(false, 0), (false, 1), (true, 0), (true, 1)].into_iter().try_for_each(
            |(lean, doubled)| {
                let doubles = mask([0, 0, 1, 1].map(|point| point == doubled));
                let after = if lean {
                    lean_packed_step::<Symbolic<_>>(
                        Emulated,
                        &sums,
                        doubles,
                        C::DOUBLING,
                        &one_and_u,
                    )
                } else {
                    packed_step::<Symbolic<_>>(Emulated, &sums, doubles, &a24, &one_and_u)
                };
                let point = |i: usize| {
                    let (sum, difference) = (after.lane(2 * i), after.lane(2 * i + 1));
                    [sum + difference, sum - difference]
                };
                is("the double", point(doubled), self.doubles[doubled])?;
                is("the sum", point(1 - doubled), Some(self.sum))
            },
        )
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

fn add_fixed<C: MontgomeryCurve>() -> Checked {
    let curve = Cubic::montgomery::<C>();
    let (p, q) = (curve.montgomery_point(), curve.montgomery_point());
    let difference = curve.add(p, Cubic::negate(q)).x.assume_nonzero();
    let mu = Symbolic::all((q.x + int(1)) / (q.x - int(1)).assume_nonzero());
    let sum = xz::<C::Prime>(Some(p.x)).add_fixed(&mu, &xz(Some(difference)));
    is("the sum", in_lane(&sum, 0), Some(curve.add(p, q).x))
}
