//! The operations that are the same in every unsaturated radix.

use super::{Bound, Radix};
use crate::arch::unroll::{array, filled, inlined, word};
use crate::arch::{Cpu, Mask, Quad, Word};
use crate::checked::check;
use crate::field::{FieldElement, Lanes, Loose, Prime};
use crate::uint::Uint;

/// Limbs within `R::TIGHT`.
#[derive(Clone, Copy)]
pub struct Element<R: Radix<N>, const N: usize>([R::Word; N]);

/// Limbs within `R::LOOSE`, each as `R::factor` makes it.
#[derive(Clone, Copy)]
pub struct LooseElement<R: Radix<N>, const N: usize>([R::Word; N]);

macro_rules! lanes_by_limb {
    ($name:ident) => {
        impl<R: Radix<N>, const N: usize> Lanes for $name<R, N> {
            type Word = R::Word;

            #[inline(always)]
            fn zip(&self, other: &Self, combine: impl Fn(R::Word, R::Word) -> R::Word) -> Self {
                short(self.0[0], inlined!(|| Self(array!(i => combine(self.0[i], other.0[i])))))
            }
        }
    };
}

lanes_by_limb!(Element);
lanes_by_limb!(LooseElement);

impl<R: Radix<N>, const N: usize> LooseElement<R, N> {
    #[inline(always)]
    pub fn from_limbs(limbs: [R::Word; N]) -> Self {
        check!(within(&limbs, &R::LOOSE), "a limb is not loose");
        Self(array!(i => R::factor(limbs[i])))
    }
}

fn within<W: Word>(limbs: &[W], bounds: &[Bound]) -> bool {
    limbs.iter().zip(bounds).all(|(limb, bound)| {
        (0..W::LANES).all(|lane| (bound.min..=bound.max).contains(&(limb.lane(lane) as i64)))
    })
}

/// Inlines a short operation, except in debug builds, where the stack frames would add up.
#[inline(always)]
fn short<W: Word, T>(any: W, operation: impl Fn() -> T) -> T {
    if const { cfg!(any(checked, unoptimized)) } { any.cpu().enter(operation) } else { operation() }
}

impl<R: Radix<N>, const N: usize> Element<R, N> {
    #[inline(always)]
    pub fn from_limbs(limbs: [R::Word; N]) -> Self {
        check!(within(&limbs, &R::TIGHT), "a limb is not tight");
        Self(limbs)
    }

    /// Makes a loose element of the limbs `sum(i)`.
    #[inline(always)]
    fn linear(&self, sum: impl Fn(usize) -> R::Word) -> LooseElement<R, N> {
        short(self.0[0], inlined!(|| LooseElement::from_limbs(R::loosen(array!(i => sum(i))))))
    }

    /// Makes a tight element of the limbs `sum(i)`.
    #[inline(always)]
    fn tightened(&self, sum: impl Fn(usize) -> R::Word) -> Self {
        short(self.0[0], inlined!(|| Self::from_limbs(R::tighten(&R::loosen(array!(i => sum(i)))))))
    }

    /// The limbs as a sum with zero has them, which only a late carry needs.
    #[inline(always)]
    fn lifted(&self) -> [R::Word; N] {
        array!(i => self.0[i] + self.constant(if R::CARRIES_LATE { R::SUM_OFFSET[i] } else { 0 }))
    }

    #[inline(always)]
    fn constant(&self, value: i64) -> R::Word {
        self.cpu().splat(value as u64)
    }
}

impl<R: Radix<N>, const N: usize> FieldElement for Element<R, N> {
    type Prime = R::Prime;
    type Cpu = <R::Word as Word>::Cpu;
    type Loose = LooseElement<R, N>;

    #[inline(always)]
    fn cpu(&self) -> Self::Cpu {
        self.0[0].cpu()
    }

    #[inline(always)]
    fn from_words(cpu: Self::Cpu, words: &[R::Word]) -> Self {
        cpu.enter(inlined!(|| Self::from_limbs(R::import::<false>(&words[..R::Prime::WORDS]))))
    }

    #[inline(always)]
    fn from_table(_: Self::Cpu, words: &[R::Word]) -> Self {
        short(words[0], inlined!(|| Self::from_limbs(R::import::<true>(words))))
    }

    #[inline(always)]
    fn store(&self, values: &mut [Uint]) {
        self.cpu().enter(inlined!(|| {
            let words = R::GRID.pack(&R::export(&R::loosen(self.lifted())));
            for (lane, value) in values.iter_mut().enumerate() {
                if lane == Self::LANES {
                    break;
                }
                *value = Uint(array!(i => words[i].lane(lane)));
                let largest = const { R::Prime::P.shl(R::EXPORT_SLACK) };
                for halvings in 0..R::EXPORT_SLACK + 1 {
                    *value = value.reduce_once(&largest.shr(halvings));
                }
            }
        }));
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self::Loose {
        self.linear(inlined!(|i: usize| self.0[i] + other.0[i] + self.constant(R::SUM_OFFSET[i])))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self::Loose {
        self.linear(inlined!(|i: usize| {
            self.0[i] + self.constant(R::DIFFERENCE_OFFSET[i]) - other.0[i]
        }))
    }

    #[inline(always)]
    fn add_or_sub(&self, other: &Self, subtracts: [bool; 4]) -> Self::Loose
    where
        R::Word: Quad,
    {
        // −x = !x + 1, and the 1 joins the offset.
        let cpu = self.cpu();
        let invert = word!(cpu, lane => u64::from(subtracts[lane]).wrapping_neg()).opaque();
        self.linear(inlined!(|i: usize| {
            let (sum, difference) = (R::SUM_OFFSET[i], R::DIFFERENCE_OFFSET[i] + 1);
            let offset = word!(cpu, lane => if subtracts[lane] { difference } else { sum } as u64);
            self.0[i] + offset + (other.0[i] ^ invert)
        }))
    }

    #[inline(always)]
    fn loose(&self) -> Self::Loose {
        short(self.0[0], inlined!(|| LooseElement::from_limbs(R::loosen(self.lifted()))))
    }

    #[inline(always)]
    fn sub_tight(&self, other: &Self) -> Self {
        self.tightened(inlined!(|i: usize| {
            self.0[i] + self.constant(R::DIFFERENCE_OFFSET[i]) - other.0[i]
        }))
    }

    #[inline(always)]
    fn sub_twice(&self, other: &Self) -> Self {
        self.tightened(inlined!(|i: usize| {
            self.0[i] + self.constant(2 * R::DIFFERENCE_OFFSET[i]) - other.0[i] - other.0[i]
        }))
    }

    #[inline(always)]
    fn half(&self) -> Self {
        short(
            self.0[0],
            inlined!(|| {
                let (odd, p) =
                    (Mask::from_bit(self.0[0]), const { R::GRID.digits(&R::Prime::P, 1) });
                let even: [_; N] = array!(i => self.0[i] + (odd.word() & self.constant(p[i])));
                let half = array!(i => {
                    let own = if R::TIGHT[i].min < 0 { even[i].sar(1) } else { even[i].shr(1) };
                    if i == N - 1 { own } else { own + even[i + 1].low_bits(1).shl(R::GRID.width(i) - 1) }
                });
                Self::from_limbs(if const { R::CARRIES_LATE } { half } else { R::tighten(&half) })
            }),
        )
    }

    #[inline(always)]
    fn zero(cpu: Self::Cpu) -> Self {
        Self(filled(cpu.splat(0)))
    }
}

/// Whether `count` products of `length` instructions are inlined into one loop. A longer loop
/// overflows the micro-op cache as soon as another thread shares the core, and loses half its speed.
const fn inlines(count: usize, length: usize) -> bool {
    count * length <= 900 && !cfg!(any(checked, unoptimized))
}

/// For a radix's own conversions: the product that formulas use, so that it is compiled once.
#[inline(always)]
pub(super) fn product<R: Radix<N>, const N: usize>(
    a: [R::Word; N],
    b: [R::Word; N],
) -> [R::Word; N] {
    LooseElement::<R, N>::from_limbs(a).mul(&LooseElement::from_limbs(b)).0
}

impl<R: Radix<N>, const N: usize> Loose for LooseElement<R, N> {
    type Element = Element<R, N>;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Element<R, N> {
        self.0[0]
            .cpu()
            .enter(inlined!(|| Element::from_limbs(R::product::<false>(&self.0, &other.0))))
    }

    #[inline(always)]
    fn square(&self) -> Element<R, N> {
        self.0[0]
            .cpu()
            .enter(inlined!(|| Element::from_limbs(R::product::<true>(&self.0, &self.0))))
    }

    #[inline(always)]
    fn mul_among<const COUNT: usize>(&self, other: &Self) -> Element<R, N> {
        match const { inlines(COUNT, R::PRODUCT_LENGTH) } {
            true => Element(R::product::<false>(&self.0, &other.0)),
            false => self.mul(other),
        }
    }

    #[inline(always)]
    fn square_among<const COUNT: usize>(&self) -> Element<R, N> {
        match const { inlines(COUNT, R::PRODUCT_LENGTH) } {
            true => Element(R::product::<true>(&self.0, &self.0)),
            false => self.square(),
        }
    }

    #[inline(always)]
    fn mul_small_add(&self, factor: R::Word, addend: &Self) -> Element<R, N> {
        short(
            factor,
            inlined!(|| Element::from_limbs(R::mul_small_add(&self.0, factor, &addend.0))),
        )
    }

    #[inline(always)]
    fn tight(&self) -> Element<R, N> {
        short(
            self.0[0],
            inlined!(|| Element::from_limbs(R::tighten(&array!(i => R::limb(self.0[i]))))),
        )
    }
}
