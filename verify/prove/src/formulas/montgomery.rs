//! `point/montgomery.rs`. Each step is that of RFC 7748, for all values of its variables, but for a
//! constant factor of each point.

use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::{Doubling, MontgomeryCurve};
use ladderdh::__internals::point::montgomery::{Sums, Xz, packed_step, pair_step, three_lane_step};

use super::Formula;
use super::field::{Symbolic, big, mask};
use super::law::{Checked, Cubic, each_lane, equal, nonzero, scale};
use super::value::{Value, int, unknown};

pub fn formulas<C: MontgomeryCurve>() -> Vec<Formula> {
    let mut formulas: Vec<Formula> = vec![
        ("double", double::<C>),
        ("step", step::<C>),
        ("packed_step", packed::<C>),
        ("pair_step", pair::<C>),
        ("add_fixed", add_fixed::<C>),
    ];
    if C::A24.bit_length() <= 17 {
        formulas.push(("three_lane_step", three_lanes::<C>));
    }
    formulas
}

type Field<C> = Symbolic<<C as MontgomeryCurve>::Prime>;

/// x and z.
type Point = [Value; 2];

/// Any state of a ladder.
struct State {
    points: [Point; 2],
    u: Value,
}

impl State {
    fn any() -> Self {
        Self { points: [(); 2].map(|()| [unknown(), unknown()]), u: unknown() }
    }

    /// Each point's x + z and x − z.
    fn sums(&self) -> [Point; 2] {
        self.points.map(|[x, z]| [x + z, x - z])
    }

    /// Whether the step of RFC 7748, section 5, gives `found`, after a `swap` of 0 or 1.
    fn steps_to<C: MontgomeryCurve>(&self, swap: usize, found: &[Point]) -> Checked {
        let ([a, b], [c, d]) = (self.sums()[swap], self.sums()[1 - swap]);
        let (aa, bb, da, cb) = (a * a, b * b, d * a, c * b);
        let (e, a24) = (aa - bb, (Cubic::montgomery::<C>().a2 - int(2)) / int(4));
        let law = [[aa * bb, e * (aa + a24 * e)], [(da + cb).pow(2), self.u * (da - cb).pow(2)]];
        let cleared = if let Doubling::EdwardsD(d) = C::DOUBLING { d - 1 } else { 1 };
        found.iter().zip(law).zip(["the double", "the sum"]).try_for_each(|((found, law), name)| {
            let is_times = |factor| (0..2).all(|i| (found[i] - int(factor) * law[i]).is_zero());
            let is_law = [1, 2, cleared, 2 * cleared].into_iter().any(is_times);
            if is_law { Ok(()) } else { Err(format!("{name} is not that of RFC 7748")) }
        })
    }
}

fn xz<C: MontgomeryCurve>([x, z]: Point) -> Xz<Field<C>> {
    Xz { x: Symbolic::all(x), z: Symbolic::all(z) }
}

fn in_lane<C: MontgomeryCurve>(point: &Xz<Field<C>>, lane: usize) -> Point {
    [point.x.lane(lane), point.z.lane(lane)]
}

/// The point whose x + z and x − z are in the lower two lanes, or the upper two.
fn in_pair<C: MontgomeryCurve>(sums: &Field<C>, pair: usize) -> Point {
    let (plus, minus) = (sums.lane(2 * pair), sums.lane(2 * pair + 1));
    [plus + minus, plus - minus]
}

fn double<C: MontgomeryCurve>() -> Checked {
    let state = State::any();
    state.steps_to::<C>(0, &[in_lane::<C>(&xz::<C>(state.points[0]).sums().double(C::DOUBLING), 0)])
}

fn step<C: MontgomeryCurve>() -> Checked {
    let state = State::any();
    let [mut first, mut second] = state.points.map(|point| xz::<C>(point).sums());
    Sums::step(
        &mut first,
        &mut second,
        mask([false, true, false, true]),
        &Symbolic::all(state.u),
        C::DOUBLING,
    );
    let after = [first.xz(), second.xz()];
    each_lane(&|lane| state.steps_to::<C>(lane % 2, &after.map(|point| in_lane::<C>(&point, lane))))
}

fn packed<C: MontgomeryCurve>() -> Checked {
    let state = State::any();
    let [[a, b], [c, d]] = state.sums();
    let constants = Symbolic::new([unknown(), int(big(&C::A24)), int(1), state.u]);
    (0..2).try_for_each(|swap| {
        let after = packed_step::<Field<C>>(
            Emulated,
            &Symbolic::new([a, b, c, d]),
            mask([swap == 1; 4]),
            &constants,
        );
        state.steps_to::<C>(swap, &[0, 1].map(|pair| in_pair::<C>(&after, pair)))
    })
}

/// The other lanes may hold anything.
fn three_lanes<C: MontgomeryCurve>() -> Checked {
    let state = State::any();
    let [x, z] = [0, 1]
        .map(|i| Field::<C>::new([state.points[0][i], state.points[1][i], unknown(), unknown()]));
    (0..2).try_for_each(|swap| {
        let after = three_lane_step(
            &Xz { x, z },
            mask([swap == 1; 4]),
            &Symbolic::all(state.u),
            C::A24.0[0],
        );
        state.steps_to::<C>(swap, &[0, 1].map(|lane| in_lane::<C>(&after, lane)))
    })
}

/// Two ladders side by side, with each choice of their bits.
fn pair<C: MontgomeryCurve>() -> Checked {
    let (keys, a24) = ([State::any(), State::any()], int(big(&C::A24)));
    let points = [0, 1].map(|i| {
        let [[a, b], [c, d]] = keys.each_ref().map(|key| key.sums()[i]);
        Field::<C>::new([a, b, c, d])
    });
    let constants = Symbolic::new([a24, keys[0].u, a24, keys[1].u]);
    [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().try_for_each(|swaps: [usize; 2]| {
        let ([mut first, mut second], bits) = (points, [0, 0, 1, 1].map(|key| swaps[key] == 1));
        pair_step::<Field<C>>(&mut first, &mut second, mask(bits), &constants);
        (0..2).try_for_each(|key| {
            keys[key]
                .steps_to::<C>(swaps[key], &[first, second].map(|sums| in_pair::<C>(&sums, key)))
        })
    })
}

/// Against the chord.
fn add_fixed<C: MontgomeryCurve>() -> Checked {
    let curve = Cubic::montgomery::<C>();
    let (p, q) = (curve.montgomery_point(), curve.montgomery_point());
    let difference = curve.add(p, Cubic::negate(q)).x.assume_nonzero();
    let mu = Symbolic::all((q.x + int(1)) / (q.x - int(1)).assume_nonzero());
    let [moving, resting] =
        [p.x, difference].map(|u| (u, scale())).map(|(u, z)| xz::<C>([u * z, z]));
    let [x, z] = in_lane::<C>(&moving.add_fixed(&mu, &resting), 0);
    equal("the x of the sum", x, curve.add(p, q).x * z)?;
    nonzero("the z of the sum", z)
}
