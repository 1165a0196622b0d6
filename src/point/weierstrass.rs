//! Curves y² = x³ + Ax + b, for A = −3 or 0, in Jacobian coordinates.
//!
//! Nothing here handles the point at infinity, and a sum of equal points comes out with z = 0.
//! `curve/comb.rs`, `curve/endomorphism.rs` and `ladder/window.rs` show which sums can meet that case.

use core::marker::PhantomData;

use super::lanes::{ODD, UPPER};
use super::table_point::{TablePoint, lanes_by_coordinate};
use super::tree::tree_sum;
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Mask, Quad};
use crate::curve::WeierstrassCurve;
use crate::field::{FieldElement, Lanes, Loose, Prime};

/// The point (x/z², y/z³). A doubling only multiplies by y and z, so they stay loose.
#[derive(Clone, Copy)]
pub struct Jacobian<F: FieldElement, C> {
    pub x: F,
    pub y: F::Loose,
    pub z: F::Loose,
    curve: PhantomData<C>,
}

/// An affine point, or the x and y of a Jacobian point whose z is kept elsewhere.
#[derive(Clone, Copy)]
pub struct Xy<F> {
    pub x: F,
    pub y: F,
}

lanes_by_coordinate!(Jacobian<F, C> { x, y, z; curve });
lanes_by_coordinate!(Xy<F> { x, y });

impl<F: FieldElement> Xy<F> {
    /// The same point with its z multiplied by `factor`. 3M + 1S.
    #[inline(always)]
    pub fn scale(&self, factor: &F::Loose) -> Self {
        self.x.cpu().enter(inlined!(|| {
            let square = factor.square().loose();
            let cube = square.mul(factor).loose();
            Self { x: self.x.loose().mul(&square), y: self.y.loose().mul(&cube) }
        }))
    }

    /// The sum of two points with the same z (Meloni, "New point addition formulae for ECC
    /// applications"), and the factor by which z grows. `self` moves to the new z too. 4M + 2S.
    #[inline(always)]
    pub fn add_co_z(&mut self, other: &Self) -> (Self, F::Loose) {
        let h = other.x.sub(&self.x);
        let r = other.y.sub(&self.y);
        let hh = h.square().loose();
        let v = self.x.loose().mul(&hh);
        let w = other.x.loose().mul(&hh);
        *self = Self { x: v, y: self.y.loose().mul(&w.sub(&v)) };
        let x = r.square().sub_tight(&w).sub_tight(&v);
        let y = r.mul(&v.sub(&x)).sub_tight(&self.y);
        (Self { x, y }, h)
    }

    #[inline(always)]
    pub fn entry(&self) -> Entry<F> {
        Entry { x: self.x, y: self.y.loose() }
    }

    #[inline(always)]
    pub fn negate_where(&self, negate: Mask<F::Word>) -> Entry<F> {
        let negated = F::zero(self.y.cpu()).sub(&self.y);
        Entry { x: self.x, y: Lanes::select(negate, &negated, &self.y.loose()) }
    }
}

/// An affine point, ready to be added.
pub struct Entry<F: FieldElement> {
    x: F,
    y: F::Loose,
}

impl<F: FieldElement> Entry<F> {
    #[inline(always)]
    pub fn xy(&self) -> Xy<F> {
        Xy { x: self.x, y: self.y.tight() }
    }

    #[inline(always)]
    pub fn with_x_times(&self, factor: &F::Loose) -> Self {
        Self { x: self.x.loose().mul(factor), y: self.y }
    }
}

/// An affine sum whose slope, rise/run, needs an inversion that many sums share by Montgomery's trick.
/// 5M + 1S, of which the trick takes 3M.
#[derive(Clone, Copy)]
pub struct PendingSum<F: FieldElement> {
    pub point: Xy<F>,
    pub run: F::Loose,
    /// Times the runs of the sums before this one.
    pub rise: F::Loose,
}

impl<F: FieldElement> PendingSum<F> {
    /// The forward pass, to add `entry`. With dᵢ this sum's run, `runs` enters as d₁⋯dᵢ₋₁ and leaves as d₁⋯dᵢ.
    #[inline(always)]
    pub fn begin(&mut self, entry: &Entry<F>, runs: &mut F::Loose) {
        self.run = entry.x.sub(&self.point.x);
        let more_runs = runs.mul(&self.run);
        self.rise = entry.y.tight().sub(&self.point.y).mul(runs).loose();
        *runs = more_runs.loose();
    }

    /// The backward pass: `inverse` enters as 1/(d₁⋯dᵢ) and leaves as 1/(d₁⋯dᵢ₋₁).
    #[inline(always)]
    pub fn finish(&mut self, inverse: &mut F::Loose) {
        let slope = inverse.mul(&self.rise).loose();
        let earlier = inverse.mul(&self.run);
        let x = slope.square().sub_twice(&self.point.x).sub_tight(&self.run.tight());
        *inverse = earlier.loose();
        self.point.y = slope.mul(&self.point.x.sub(&x)).sub_tight(&self.point.y);
        self.point.x = x;
    }
}

/// `value`, with the lanes that are `distance` apart swapped.
#[inline(always)]
fn partner<T: Lanes<Word: Quad>>(value: &T, distance: usize) -> T {
    value.shuffle([distance, 1 ^ distance, 2 ^ distance, 3 ^ distance])
}

impl<F: FieldElement, C: WeierstrassCurve> Jacobian<F, C> {
    #[inline(always)]
    pub fn new(x: F, y: F::Loose, z: F::Loose) -> Self {
        Self { x, y, z, curve: PhantomData }
    }

    /// The sum of `self` and (`x2`, `y2`), which shares its z. 5M + 2S.
    #[inline(always)]
    fn chord(&self, x2: &F, y2: &F) -> Self {
        let h = x2.sub(&self.x);
        let hh = h.square().loose();
        let r = y2.sub(&self.y.tight());
        let rr = r.square();
        let hhh = hh.mul(&h);
        let v = self.x.loose().mul(&hh);
        let y1_hhh = hhh.loose().mul(&self.y);
        let x = rr.sub_tight(&hhh).sub_twice(&v);
        let run = v.sub(&x);
        let z = self.z.mul(&h).loose();
        Self::new(x, run.mul(&r).sub(&y1_hhh), z)
    }

    /// 12M + 4S.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Self {
        self.x.cpu().enter(inlined!(|| {
            let (own, z) = (self.xy().scale(&other.z), self.z.mul(&other.z).loose());
            let other = other.xy().scale(&self.z);
            Self::new(own.x, own.y.loose(), z).chord(&other.x, &other.y)
        }))
    }

    /// In each lane, the sum with the lane `distance` away. 9M + 3S: each moves its own point to the shared z.
    #[inline(always)]
    pub fn add_lanes(&self, distance: usize) -> Self
    where
        F::Word: Quad,
    {
        self.x.cpu().enter(inlined!(|| {
            let other_z = partner(&self.z, distance);
            let own = self.xy().scale(&other_z);
            let other = partner(&own, distance);
            let z = self.z.mul(&other_z).loose();
            Self::new(own.x, own.y.loose(), z).chord(&other.x, &other.y)
        }))
    }

    #[inline(always)]
    pub fn xy(&self) -> Xy<F> {
        Xy { x: self.x, y: self.y.tight() }
    }
}

impl<F: FieldElement, C: WeierstrassCurve> TablePoint<F> for Jacobian<F, C> {
    type Entry = Entry<F>;
    const WORDS: usize = 2 * F::Prime::WORDS;

    #[inline(always)]
    fn entry(cpu: F::Cpu, words: &[F::Word], negate: Mask<F::Word>) -> Entry<F> {
        let (x, y) = words.split_at(F::Prime::WORDS);
        Xy { x: F::from_table(cpu, x), y: F::from_table(cpu, y) }.negate_where(negate)
    }

    #[inline(always)]
    fn from_entry(entry: &Entry<F>) -> Self {
        Self::new(entry.x, entry.y, F::one(entry.x.cpu()).loose())
    }

    #[inline(always)]
    fn coordinates(&self) -> [F; 4] {
        [self.x, self.y.tight(), self.z.tight(), self.x]
    }

    #[inline(always)]
    fn from_coordinates([x, y, z, _]: [F; 4]) -> Self {
        Self::new(x, y.loose(), z.loose())
    }

    #[inline(always)]
    fn entry_coordinates(&self, z_inverse: &F) -> impl AsRef<[F]> {
        let Xy { x, y } = self.xy().scale(&z_inverse.loose());
        [x, y]
    }

    /// 8M + 3S.
    #[inline(always)]
    fn add_entry(&mut self, entry: &Entry<F>) {
        self.x.cpu().enter(inlined!(|| {
            let zz = self.z.square().loose();
            let yz = entry.y.mul(&self.z).loose();
            let x = entry.x.loose().mul(&zz);
            let y = yz.mul(&zz);
            *self = self.chord(&x, &y);
        }))
    }

    #[inline(always)]
    fn sum_blocks(cpu: F::Cpu, blocks: usize, entry: impl Fn(usize) -> Entry<F>) -> Self {
        const {
            assert!(
                C::COMB.blocks() <= 32 && C::COMB.blocks() != 17,
                "two trees cannot take the blocks"
            )
        };
        let leaf = inlined!(|i: usize| entry(blocks - 1 - i).xy());
        // An array's length cannot be computed from `C`, so the stack comes in two sizes.
        if const { C::COMB.blocks() <= 12 } {
            tree_sum::<F, C, 6>(cpu, blocks, leaf)
        } else if const { C::COMB.blocks() <= 16 } {
            tree_sum::<F, C, 8>(cpu, blocks, leaf)
        } else {
            // One tree would not fit a small thread's stack.
            let tree = inlined!(|first: usize, count: usize| {
                cpu.enter(inlined!(|| tree_sum::<F, C, 8>(
                    cpu,
                    count,
                    inlined!(|i: usize| leaf(first + i))
                )))
            });
            tree(0, 16).add(&tree(16, blocks - 16))
        }
    }

    /// As (S₀ + 2S₁) + 4(S₂ + 2S₃). If those two are equal, the first lane has their sum in `twice`.
    #[inline(always)]
    fn join_lanes(&self) -> Self
    where
        F::Word: Quad,
    {
        let pairs = self.merge(&self.double(1), ODD).add_lanes(1);
        let twice = pairs.double(1);
        let sum = pairs.merge(&twice.double(1), UPPER).add_lanes(2);
        Self::select(sum.z.tight().is_zero(), &twice, &sum)
    }

    /// 4M + 4S each, or 3M + 4S if A = 0. The usual result is scaled by 1/2, which leaves one halving of all its
    /// constants. Independent products alternate, so that each hides the latency of another.
    #[inline(always)]
    fn double(&self, count: usize) -> Self {
        self.x.cpu().enter(inlined!(|| {
            let Self { mut x, mut y, mut z, .. } = *self;
            for _ in 0..count {
                let (third, yy);
                if const { C::A == 0 } {
                    third = x.loose().square();
                    yy = y.square().loose();
                } else {
                    let zz = z.square();
                    let sum = x.add(&zz);
                    let difference = x.sub(&zz);
                    yy = y.square().loose();
                    third = sum.mul(&difference);
                }
                let s = x.loose().mul(&yy);
                let slope = third.add(&third.half());
                let yyyy = yy.square();
                x = slope.square().sub_twice(&s);
                let run = s.sub(&x);
                z = y.mul(&z).loose();
                y = slope.mul(&run).sub(&yyyy);
            }
            Self::new(x, y, z)
        }))
    }

    #[inline(always)]
    fn fix_doubling_case(&self, sum: Self) -> Self {
        self.x.cpu().enter(inlined!(|| {
            let were_equal = sum.z.tight().is_zero();
            Self::select(were_equal, &self.double(1), &sum)
        }))
    }
}
