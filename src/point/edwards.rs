//! Twisted Edwards curves −x² + y² = 1 + d·x²y² in extended coordinates (Hisil, Wong, Carter and
//! Dawson, "Twisted Edwards curves revisited").
//!
//! Each of our Montgomery curves has such a form, which adds with one product fewer than any other.
//! The law is complete only for Curve25519, but it fails only where the points' sum or difference
//! has even order, and tables hold multiples of a point of odd order.

use core::marker::PhantomData;

use super::montgomery::Xz;
use super::table_point::{TablePoint, lanes_by_coordinate, partner};
use crate::arch::unroll::{array, inlined, word};
use crate::arch::{Cpu, Mask, Quad};
use crate::curve::MontgomeryCurve;
use crate::field::sqrt::public_sqrt;
use crate::field::{FieldElement, Lanes, Loose, Prime};
use crate::uint::{MAX_WORDS, Uint};

/// The point (x/z, y/z), with t = xy/z.
#[derive(Clone, Copy)]
pub struct Extended<F: FieldElement, C> {
    x: F,
    y: F,
    z: F,
    t: F,
    curve: PhantomData<C>,
}

lanes_by_coordinate!(Extended<F, C: MontgomeryCurve> { x, y, z, t } curve);

/// (y + x)/2, (y − x)/2 and d·xy. The halves save doubling z in each addition.
pub struct Entry<F: FieldElement> {
    sum: F::Loose,
    difference: F::Loose,
    dxy: F::Loose,
}

impl<F: FieldElement, C: MontgomeryCurve> Extended<F, C> {
    /// The numerator and the denominator of the Montgomery u.
    #[inline(always)]
    pub fn montgomery_u(&self) -> (F, F) {
        let denominator = if C::EDWARDS.negates_u {
            self.y.sub_tight(&self.z)
        } else {
            self.z.sub_tight(&self.y)
        };
        (self.z.add(&self.y).tight(), denominator)
    }

    /// The point whose Montgomery u is `u`, up to its sign. `None` if that lies on the twist, or
    /// has x = 0 or no finite y. It is public, so the time may depend on it.
    pub fn from_public_u(u: &Xz<F>) -> Option<Self> {
        let (sum, difference) = (u.x.add(&u.z), u.x.sub(&u.z));
        // y is y_above/y_below, and x² = (y² − 1)/(d·y² + 1) is x_above/x_below.
        let (y_above, y_below) =
            if C::EDWARDS.negates_u { (sum, difference) } else { (difference, sum) };
        let (above_squared, below_squared) = (y_above.square(), y_below.square());
        let x_above = above_squared.sub(&below_squared);
        let d = F::splat(u.x.cpu(), &C::EDWARDS.twice_d).half();
        let x_below = above_squared.loose().mul(&d.loose()).add(&below_squared);
        // x is root/x_below.
        let root = public_sqrt(&x_above.mul(&x_below))?.loose();
        let point = Self::from_fractions(&root, &y_below, &x_below, &y_above);
        (point.x.to_uint() != Uint::ZERO).then_some(point)
    }

    #[inline(always)]
    pub fn coordinates(&self) -> [F; 4] {
        [self.x, self.y, self.z, self.t]
    }

    #[inline(always)]
    pub fn from_coordinates([x, y, z, t]: [F; 4]) -> Self {
        Self { x, y, z, t, curve: PhantomData }
    }

    /// The coordinates of this point's [`Entry`], given `scale` = 1/2z. 4M.
    #[inline(always)]
    pub fn entry_coordinates(&self, scale: &F::Loose, twice_d: &F::Loose) -> [F; 3] {
        let sum = self.y.add(&self.x).mul(scale);
        let difference = self.y.sub(&self.x).mul(scale);
        [sum, difference, self.t.loose().mul(scale).loose().mul(twice_d)]
    }

    /// Makes `multiples` this point times 1, 3, 5, … 8M each.
    #[inline(always)]
    pub fn fill_odd_multiples(&self, multiples: &mut [Self], twice_d: &F::Loose) {
        // An entry times 2z serves as well, if the other point's z is scaled alike.
        let Self { x, y, z, t, .. } = self.double(1);
        let step =
            Entry { sum: y.add(&x), difference: y.sub(&x), dxy: t.loose().mul(twice_d).loose() };
        let scale = z.add(&z);
        multiples[0] = *self;
        for i in 1..multiples.len() {
            let last = &multiples[i - 1];
            multiples[i] = Self { z: last.z.loose().mul(&scale), ..*last }.add_entry(&step);
        }
    }

    #[inline(always)]
    pub fn z(&self) -> F {
        self.z
    }

    /// The point (e/g, h/f).
    #[inline(always)]
    fn from_fractions(e: &F::Loose, f: &F::Loose, g: &F::Loose, h: &F::Loose) -> Self {
        Self { x: e.mul(f), y: g.mul(h), z: f.mul(g), t: e.mul(h), curve: PhantomData }
    }
}

impl<F: FieldElement, C: MontgomeryCurve> TablePoint<F> for Extended<F, C> {
    type Entry = Entry<F>;
    const WORDS: usize = 3 * F::Prime::WORDS;

    #[inline(always)]
    fn entry(cpu: F::Cpu, words: &[F::Word], negate: Mask<F::Word>) -> Entry<F> {
        // Negating x swaps the first two coordinates, which is cheapest on the packed words.
        let count = F::Prime::WORDS;
        let pick = inlined!(|own: usize, other: usize| {
            let picked: [_; MAX_WORDS] = array!(i => {
                if i < count { negate.select(words[other + i], words[own + i]) } else { words[0] }
            });
            F::from_table(cpu, &picked[..count]).loose()
        });
        let dxy = F::from_table(cpu, &words[2 * count..3 * count]);
        let dxy = Lanes::select(negate, &F::zero(cpu).sub(&dxy), &dxy.loose());
        Entry { sum: pick(0, count), difference: pick(count, 0), dxy }
    }

    #[inline(always)]
    fn from_entry(entry: &Entry<F>) -> Self {
        let (sum, difference) = (entry.sum.tight(), entry.difference.tight());
        let (x, y, z) = (sum.sub(&difference), sum.add(&difference), F::one(sum.cpu()));
        Self { x: x.tight(), y: y.tight(), z, t: x.mul(&y), curve: PhantomData }
    }

    /// 7M.
    #[inline(always)]
    fn add_entry(&self, entry: &Entry<F>) -> Self {
        self.x.cpu().enter(inlined!(|| {
            let sum = self.y.add(&self.x);
            let difference = self.y.sub(&self.x);
            let a = difference.mul(&entry.difference);
            let b = sum.mul(&entry.sum);
            let c = self.t.loose().mul(&entry.dxy);
            let h = b.add(&a);
            let e = b.sub(&a);
            let g = self.z.add(&c);
            let f = self.z.sub(&c);
            Self::from_fractions(&e, &f, &g, &h)
        }))
    }

    /// 5M: the two lanes share the nine products of the sum.
    #[inline(always)]
    fn add_lanes(&self, distance: usize) -> Self
    where
        F::Word: Quad,
    {
        let cpu = self.x.cpu();
        cpu.enter(inlined!(|| {
            let is_upper = Mask::from_bit(word!(cpu, lane => u64::from(lane & distance != 0)));
            // Two products for the price of one: the lower lane does the first, the upper the second.
            let both = inlined!(|[a, b]: [&F::Loose; 2], [c, d]: [&F::Loose; 2]| {
                let own = F::Loose::select(is_upper, c, a).mul(&F::Loose::select(is_upper, d, b));
                let other = partner(&own, distance);
                [F::select(is_upper, &other, &own), F::select(is_upper, &own, &other)]
            });
            let theirs = inlined!(|own: &F::Loose| partner(own, distance));

            let (sum, difference) = (self.y.add(&self.x), self.y.sub(&self.x));
            let (t, z) = (self.t.loose(), self.z.loose());
            let [a, b] = both([&difference, &theirs(&difference)], [&sum, &theirs(&sum)]);
            let [tt, d] = both([&t, &theirs(&t)], [&self.z.add(&self.z), &theirs(&z)]);
            let c = tt.loose().mul(&F::splat(cpu, &C::EDWARDS.twice_d).loose());
            let (e, f, g, h) = (b.sub(&a), d.sub(&c), d.add(&c), b.add(&a));
            let [x, y] = both([&e, &f], [&g, &h]);
            let [z, t] = both([&f, &g], [&e, &h]);
            Self { x, y, z, t, curve: PhantomData }
        }))
    }

    /// 6M + 2S each. Two squares would each need a carry more than the products that stand for them.
    #[inline(always)]
    fn double(&self, count: usize) -> Self {
        self.x.cpu().enter(inlined!(|| {
            let mut point = *self;
            for _ in 0..count {
                let Self { x, y, z, .. } = point;
                let xx = x.loose().square();
                let yy = y.loose().square();
                let h = yy.add(&xx);
                let g = yy.sub(&xx);
                let e = x.loose().mul(&y.add(&y));
                let f = z.loose().mul(&z.add(&z)).sub(&g.tight());
                point = Self::from_fractions(&e.loose(), &f, &g, &h);
            }
            point
        }))
    }
}
