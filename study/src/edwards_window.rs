//! X41417 by the method of Bernstein, Chuengsatiansup and Lange, "Curve41417: Karatsuba revisited":
//! signed windows of five bits on x² + y² = 1 + 3617·x²y². The time does not depend on the scalar.
//!
//! 3617 is not a square, so the formulas (Hisil, Wong, Carter and Dawson) hold for every point.

use ladderdh::__internals::arch::{Cpu, Mask, Word};
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::{FieldElement, Loose, Prime41417};
use ladderdh::__internals::ladder::PointBatch;
use ladderdh::__internals::ladder::montgomery_ladder::ladder;
use ladderdh::X41417;

use crate::power::{join, ones};

const D: u64 = 3617;
const WIDTH: usize = 5;
/// The top window has a spare bit, so its digit is not negative.
const WINDOWS: usize = (X41417::SCALAR_BITS + 1).div_ceil(WIDTH);
/// 0·P to 16·P.
const MULTIPLES: usize = (1 << (WIDTH - 1)) + 1;

/// Which method gave the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ran {
    Window,
    Ladder,
}

/// Does what the library's `ladder` does, on one key per lane.
///
/// If a lane's u is on the twist, as u = −1 is, it has no Edwards point and all lanes take the
/// ladder. A peer's key is public, so that branch is safe.
pub fn multiply<F: FieldElement<Prime = Prime41417>>(cpu: F::Cpu, keys: &mut PointBatch) -> Ran {
    let Some(point) = cpu.enter(inlined!(|| Fractions::from_u(&keys.load_x::<F>(cpu)))) else {
        ladder::<X41417, F>(cpu, keys);
        return Ran::Ladder;
    };
    cpu.enter(inlined!(|| {
        let table = multiples(cpu, &point);
        let mut sum = lookup(&table, keys, WINDOWS - 1).fractions();
        for window in (0..WINDOWS - 1).rev() {
            for _ in 0..WIDTH {
                sum = sum.double(cpu);
            }
            sum = sum.add(&lookup(&table, keys, window));
        }
        // u = (1 + y)/(1 − y)
        let (f, h) = (sum.f.tight(), sum.h.tight());
        let (numerator, denominator) = (f.add(&h), f.sub(&h));
        numerator.tight().store(keys.x);
        denominator.tight().store(keys.z);
    }));
    Ran::Window
}

/// The point (e/g, h/f). Each formula ends here, and the next multiplies out only the coordinates
/// that it reads: that is how T is computed only before an addition.
#[derive(Clone, Copy)]
struct Fractions<F: FieldElement> {
    e: F::Loose,
    f: F::Loose,
    g: F::Loose,
    h: F::Loose,
}

/// X, Y, Z and d·T, for the point (X/Z, Y/Z) with T = XY/Z.
#[derive(Clone, Copy)]
struct Entry<F>([F; 4]);

impl<F: FieldElement> Fractions<F> {
    /// One of the two points with this `u` in each lane, if every lane has one.
    #[inline(always)]
    fn from_u(u: &F) -> Option<Self> {
        let one = F::one(u.cpu());
        // y = h/f, and x² = (1 − y²)/(1 − d·y²) = n/m. For u = −1 that is 1/d, which has no root.
        let (f, h) = (u.add(&one), u.sub(&one));
        let (ff, hh) = (f.square(), h.square());
        let (n, m) = (ff.sub(&hh), ff.sub(&times_d(&hh)));
        // The root needs no inversion: x = n·(nm)^((p − 3)/4), and (p − 3)/4 = (2^409 − 1)·8 + 3.
        let nm = n.mul(&m);
        let x = join(&ones(&nm, 409), 3, &ones(&nm, 2)).loose().mul(&n).loose();

        let is_root = x.square().loose().mul(&m).sub(&n.tight()).tight().is_zero().word();
        let all_have_roots = (0..F::LANES).all(|lane| is_root.lane(lane) != 0);
        all_have_roots.then_some(Self { e: x, f, g: one.loose(), h })
    }

    /// X, Y and Z. 3M.
    #[inline(always)]
    fn projective(&self) -> [F; 3] {
        [self.e.mul(&self.f), self.g.mul(&self.h), self.f.mul(&self.g)]
    }

    #[inline(always)]
    fn entry(&self) -> Entry<F> {
        let [x, y, z] = self.projective();
        Entry([x, y, z, times_d(&self.e.mul(&self.h))])
    }

    /// 3M + 4S.
    #[inline(always)]
    fn double(&self, cpu: F::Cpu) -> Self {
        cpu.enter(inlined!(|| {
            let [x, y, z] = self.projective();
            let xx = x.loose().square();
            let yy = y.loose().square();
            let g = xx.add(&yy);
            let h = xx.sub(&yy);
            let squares = g.tight();
            let e = x.add(&y).square().sub(&squares);
            Self { e, f: squares.sub_twice(&z.loose().square()).loose(), g, h }
        }))
    }

    /// 9M.
    #[inline(always)]
    fn add(&self, Entry([x2, y2, z2, dt2]): &Entry<F>) -> Self {
        x2.cpu().enter(inlined!(|| {
            let ([x1, y1, z1], t1) = (self.projective(), self.e.mul(&self.h));
            let (a, b) = (x1.loose().mul(&x2.loose()), y1.loose().mul(&y2.loose()));
            let (c, d) = (t1.loose().mul(&dt2.loose()), z1.loose().mul(&z2.loose()));
            let both = b.add(&a);
            let h = b.sub(&a);
            let g = d.add(&c);
            let f = d.sub(&c);
            Self { e: x1.add(&y1).mul(&x2.add(y2)).sub(&both.tight()), f, g, h }
        }))
    }
}

impl<F: FieldElement> Entry<F> {
    #[inline(always)]
    fn fractions(&self) -> Fractions<F> {
        let Self([x, y, z, _]) = self;
        Fractions { e: x.loose(), f: z.loose(), g: z.loose(), h: y.loose() }
    }
}

#[inline(always)]
fn times_d<F: FieldElement>(x: &F) -> F {
    x.loose().mul_small_add(x.cpu().splat(D - 1), &x.loose())
}

#[inline(always)]
fn multiples<F: FieldElement>(cpu: F::Cpu, point: &Fractions<F>) -> [Entry<F>; MULTIPLES] {
    let (zero, one) = (F::zero(cpu), F::one(cpu));
    let (mut table, mut points) = ([Entry([zero, one, one, zero]); MULTIPLES], [*point; MULTIPLES]);
    for i in 1..MULTIPLES {
        if i.is_multiple_of(2) {
            points[i] = points[i / 2].double(cpu);
        } else if i > 1 {
            points[i] = points[i - 1].add(&table[1]);
        }
        table[i] = points[i].entry();
    }
    table
}

/// Booth's digit, in −16..=16, times P. It reads the whole table.
#[inline(always)]
fn lookup<F: FieldElement>(
    table: &[Entry<F>; MULTIPLES],
    keys: &PointBatch,
    window: usize,
) -> Entry<F> {
    let cpu = table[0].0[0].cpu();
    cpu.enter(inlined!(|| {
        // The window and the bit below it. Its top bit is the sign.
        let bits = match window {
            0 => keys.scalar_bits(cpu, 0, WIDTH).shl(1),
            _ => keys.scalar_bits(cpu, WIDTH * window - 1, WIDTH + 1),
        };
        let negative = Mask::from_bit(bits.shr(WIDTH));
        let magnitude = ((bits ^ negative.word()).low_bits(WIDTH) + cpu.splat(1)).shr(1);

        // A coordinate at a time, so that it stays in registers.
        let mut found = table[0].0;
        for (i, found) in found.iter_mut().enumerate() {
            let mut coordinate = *found;
            for (position, Entry(entry)) in table.iter().enumerate().skip(1) {
                let wanted = Mask::equal(magnitude, cpu.splat(position as u64));
                coordinate = F::select(wanted, &entry[i], &coordinate);
            }
            *found = coordinate;
        }
        let [x, y, z, dt] = found;
        let signed = inlined!(|x: &F| F::select(negative, &F::zero(cpu).sub(x).tight(), x));
        Entry([signed(&x), y, z, signed(&dt)])
    }))
}
