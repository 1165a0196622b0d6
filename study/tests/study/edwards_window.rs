//! Curve41417's signed window equals the ladder, and runs wherever the peer is on the curve.

use ladderdh::__internals::arch::{Emulated, MAX_LANES, Plain, Portable};
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::{Divsteps, FieldElement, Fields, IfmaField, Prime, Prime41417};
use ladderdh::__internals::ladder::Workspace;
use ladderdh::__internals::ladder::affine::to_affine;
use ladderdh::__internals::shape::{MontgomeryShape, Shape};
use ladderdh::{X41417, x41417};
use num_bigint::BigInt;
use study::backends::{Visitor, each_backend};
use study::edwards_window::{Ran, multiply};
use study::workload::secrets;

use crate::fields::model::{big, reduce, report_skipped, uint};

type Bytes = [u8; 52];
type Format = MontgomeryShape<X41417>;
/// x and y on x² + y² = 1 + 3617·x²y².
type Point = (BigInt, BigInt);

fn bytes(value: &BigInt) -> Bytes {
    let mut bytes = [0; 52];
    uint(value).write_le_bytes(&mut bytes);
    bytes
}

fn divide(a: BigInt, b: BigInt) -> Option<BigInt> {
    let inverse = reduce::<Prime41417>(&b).modinv(&big(&Prime41417::P))?;
    Some(reduce::<Prime41417>(&(a * inverse)))
}

fn add((x1, y1): &Point, (x2, y2): &Point) -> Point {
    let t: BigInt = 3617 * x1 * x2 * y1 * y2;
    (divide(x1 * y2 + y1 * x2, 1 + &t).unwrap(), divide(y1 * y2 - x1 * x2, 1 - &t).unwrap())
}

/// A point with this u, if the curve has one.
fn lift(u: &BigInt) -> Option<Point> {
    let (p, y) = (big(&Prime41417::P), divide(u - 1, u + 1)?);
    let xx = divide(1 - &y * &y, 1 - 3617 * &y * &y)?;
    let x = xx.modpow(&((&p + 1) / 4), &p);
    (&x * &x % &p == xx).then_some((x, y))
}

fn u_of((_, y): &Point) -> BigInt {
    divide(1 + y, 1 - y).expect("the point is not neutral")
}

/// The seven points of order 2, 4 and 8.
fn low_order_points() -> Vec<Point> {
    let (neutral, order) = ((BigInt::ZERO, BigInt::from(1)), big(&X41417::ORDER));
    let times_order = |point: Point| {
        (0..order.bits()).rev().fold(neutral.clone(), |sum, position| {
            let twice = add(&sum, &sum);
            if order.bit(position) { add(&twice, &point) } else { twice }
        })
    };
    let multiples = |generator: Point| {
        let all = std::iter::successors(Some(generator.clone()), |sum| Some(add(sum, &generator)));
        all.take(8).take_while(|point| *point != neutral).collect::<Vec<_>>()
    };
    let candidates = (2..).filter_map(|u| lift(&u.into())).map(times_order);
    candidates.map(multiples).find(|points| points.len() == 7).unwrap()
}

struct Case {
    secret: Bytes,
    peer: Bytes,
    shared: Bytes,
    ran: Ran,
}

fn cases() -> Vec<Case> {
    let (p, base, keys) = (big(&Prime41417::P), big(&X41417::BASE), secrets::<X41417>());
    let mut random = keys.iter().map(|key| Bytes::try_from(key.as_bytes()).unwrap());
    let mut cases = Vec::new();
    let mut case = |secret: Option<Bytes>, u: &BigInt| {
        let (secret, peer) = (secret.or_else(|| random.next()).unwrap(), bytes(u));
        let ran = if lift(u).is_some() { Ran::Window } else { Ran::Ladder };
        cases.push(Case { secret, peer, shared: x41417(secret, peer), ran });
        (ran, cases.last().unwrap().shared == [0; 52])
    };

    for key in keys.iter().rev().take(4) {
        let honest = big(&Format::point(key.public_key().as_bytes()).0);
        assert_eq!(case(None, &honest), (Ran::Window, false));
    }
    // Digits of 0 and of −0, then of 16 and −16 in turn.
    let extreme_digits = (0..41).fold(BigInt::ZERO, |sum, _| (sum << 10) + 0b01111_10000) << 5;
    for secret in [[0; 52], [0xff; 52], bytes(&extreme_digits)] {
        assert_eq!(case(Some(secret), &base), (Ran::Window, false));
    }
    assert_eq!(case(Some(bytes(&(8 * big(&X41417::ORDER)))), &base), (Ran::Window, true));
    for low in low_order_points() {
        assert_eq!(case(None, &u_of(&low)), (Ran::Window, true));
        assert_eq!(case(None, &u_of(&add(&low, &lift(&base).unwrap()))), (Ran::Window, false));
    }
    assert_eq!(case(None, &(&p - 1)), (Ran::Ladder, true));
    // Every u ≥ p, and the same values reduced.
    let small: Vec<_> =
        (0..17).flat_map(|u| [&p + u, u.into()]).map(|u| case(None, &u).0).collect();
    assert!(small.contains(&Ran::Window) && small.contains(&Ran::Ladder), "curve and twist ran");
    cases
}

struct Cases(Vec<Case>);

impl Visitor<Prime41417> for Cases {
    fn visit<F: FieldElement<Prime = Prime41417>>(&mut self, name: &str, cpu: F::Cpu) {
        // First with the twist points apart, so that no lane keeps the others from the window.
        let of = |ran| self.0.iter().filter(|case| case.ran == ran).collect::<Vec<_>>();
        let (curve, twist) = (of(Ran::Window), of(Ran::Ladder));
        let mut runs: Vec<_> =
            curve.chunks(F::LANES).chain(twist.chunks(F::LANES)).map(<[_]>::to_vec).collect();
        for (lane, case) in twist[..F::LANES].iter().enumerate() {
            runs.push(curve[..F::LANES].to_vec());
            runs.last_mut().unwrap()[lane] = case;
        }

        for run in runs {
            let mut workspace = Workspace::<MAX_LANES>::default();
            let mut keys = workspace.keys(run.len());
            for (lane, case) in run.iter().enumerate() {
                keys.scalars[lane] = Format::scalar(&case.secret);
                keys.x[lane] = Format::point(&case.peer).0;
            }
            let on_curve = run.iter().all(|case| case.ran == Ran::Window);
            assert_eq!(multiply::<F>(cpu, &mut keys) == Ran::Window, on_curve, "{name}");

            let room =
                &mut [<Prime41417 as Fields>::Portable::zero(Portable); MAX_LANES][..keys.count()];
            to_affine::<_, Divsteps>(Portable, &mut keys, room, MontgomeryShape::<X41417>::scale);
            for (lane, case) in run.iter().enumerate() {
                let mut shared = [0; 52];
                Format::write_shared(&[], &keys.x[lane], &keys.y[lane], &mut shared);
                assert_eq!(shared, case.shared, "{name}, peer {:02x?}", case.peer);
            }
        }
    }

    fn skip(&mut self, name: &str) {
        report_skipped(&format!("Edwards window on {name}"));
    }
}

#[test]
fn equals_the_ladder_on_every_back_end() {
    let mut cases = Cases(cases());
    each_backend(&mut cases);
    cases.visit::<IfmaField<Prime41417, Plain<4>>>("emulated IFMA", Emulated);
}
