//! Four X25519 keys on NEON beside `K` on the scalar multiplier, in one stream of instructions. Each
//! column of NEON's product is followed by a turn of the others'.

use super::choice::Fields;
use super::element::{FieldElement, Lanes, Loose};
use super::limbs::{Element, LooseElement};
use super::prime::Prime25519;
use super::saturated::{InterleavedMul, PseudoMersenne, Saturated};
use super::widening::{SolinasWidening, Unsigned32, Wrapped};
use crate::arch::unroll::{array, filled, inlined, unroll};
use crate::arch::{Arm64, Cpu, Mask, Mixed, MixedWord, Neon, NeonLimb, U64, Word};
use crate::uint::Uint;

const LIMBS: usize = 10;
type VectorRadix = SolinasWidening<Prime25519, Wrapped<Unsigned32<NeonLimb>, 19>, LIMBS, 255>;
type Vector = <Prime25519 as Fields>::Narrow<NeonLimb>;
type Scalar = <Prime25519 as Fields>::Arm64;
type VectorWord = <Neon as Cpu>::Word;

#[derive(Clone, Copy)]
pub struct Neon4PlusScalar<const K: usize, V = Vector, S = Scalar>(V, [S; K]);

type LooseNeon4PlusScalar<const K: usize> =
    Neon4PlusScalar<K, LooseElement<VectorRadix, LIMBS>, <Scalar as FieldElement>::Loose>;

impl<const K: usize, V: Lanes<Word = VectorWord>, S: Lanes<Word = U64>> Lanes
    for Neon4PlusScalar<K, V, S>
{
    type Word = MixedWord<K>;

    /// The parts have different counts of words. No lane depends on another, so zeros can fill the rest.
    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(Self::Word, Self::Word) -> Self::Word) -> Self {
        let vector = inlined!(|word| MixedWord(word, filled(U64(0))));
        let scalar = inlined!(|word| MixedWord(Neon.splat(0), filled(word)));
        Self(
            self.0.zip(&other.0, inlined!(|a, b| combine(vector(a), vector(b)).0)),
            array!(k => self.1[k].zip(&other.1[k], inlined!(|a, b| combine(scalar(a), scalar(b)).1[k]))),
        )
    }

    #[inline(always)]
    fn select(mask: Mask<Self::Word>, if_set: &Self, if_clear: &Self) -> Self {
        let (vector, scalars) = mask.parts();
        let scalars = array!(k => S::select(scalars[k], &if_set.1[k], &if_clear.1[k]));
        Self(V::select(vector, &if_set.0, &if_clear.0), scalars)
    }
}

macro_rules! in_each_part {
    ($($method:ident($($other:ident)?) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $method(&self $(, $other: &Self)?) -> $result {
            Neon4PlusScalar(self.0.$method($(&$other.0)?), array!(k => self.1[k].$method($(&$other.1[k])?)))
        }
    )*};
}

impl<const K: usize> FieldElement for Neon4PlusScalar<K> {
    type Prime = Prime25519;
    type Cpu = Mixed<K>;
    type Loose = LooseNeon4PlusScalar<K>;
    type Summand = super::Carried<Self>;
    type Inlined = Self;

    #[inline(always)]
    fn cpu(&self) -> Mixed<K> {
        Mixed
    }

    #[inline(always)]
    fn from_words(_: Mixed<K>, words: &[MixedWord<K>]) -> Self {
        let scalar = inlined!(|k: usize| -> [U64; 4] { array!(i => words[i].1[k]) });
        let vector: [_; 4] = array!(i => words[i].0);
        Self(Vector::from_words(Neon, &vector), array!(k => Scalar::from_words(Arm64, &scalar(k))))
    }

    #[inline(always)]
    fn store(&self, values: &mut [Uint]) {
        self.0.store(values);
        unroll!(k in K => self.1[k].store(values.get_mut(VectorWord::LANES + k..).unwrap_or_default()));
    }

    in_each_part! {
        add(other) -> Self::Loose;
        sub(other) -> Self::Loose;
        loose() -> Self::Loose;
        half() -> Self;
    }
}

impl<const K: usize> Loose for LooseNeon4PlusScalar<K> {
    type Element = Neon4PlusScalar<K>;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Neon4PlusScalar<K> {
        self.product::<false>(other)
    }

    #[inline(always)]
    fn square(&self) -> Neon4PlusScalar<K> {
        self.product::<true>(self)
    }

    #[inline(always)]
    fn mul_small_add(&self, factor: MixedWord<K>, addend: &Self) -> Neon4PlusScalar<K> {
        let scalars = array!(k => self.1[k].mul_small_add(factor.1[k], &addend.1[k]));
        Neon4PlusScalar(self.0.mul_small_add(factor.0, &addend.0), scalars)
    }

    in_each_part!(tight() -> Neon4PlusScalar<K>;);
}

impl<const K: usize> LooseNeon4PlusScalar<K> {
    #[inline(always)]
    fn product<const SQUARE: bool>(&self, other: &Self) -> Neon4PlusScalar<K> {
        let mut scalars: [_; K] =
            array!(k => InterleavedMul::<SQUARE>::new(self.1[k].limbs(), other.1[k].limbs()));
        // The turns are spread over the gaps: before the product, after each column, and after the carries.
        let mut take_turns = inlined!(|gap: usize| {
            let turns = InterleavedMul::<SQUARE>::TURNS;
            unroll!(k in K => unroll!(turn in 5 => {
                if turn < turns && (k * turns + turn) * (LIMBS + 1) / (K * turns - 1) == gap {
                    take_turn(&mut scalars[k], turn);
                }
            }));
        });
        take_turns(0);
        // The product reads this factor from memory. A copy keeps the rest of the element out of there.
        let factor = array!(i => other.0.factors()[i]);
        let after = inlined!(|column: usize| take_turns(column + 1));
        let limbs = VectorRadix::product_around::<SQUARE>(self.0.factors(), &factor, after);
        take_turns(LIMBS + 1);
        Neon4PlusScalar(
            Element::from_limbs(limbs),
            array!(k => Saturated::new(Arm64, scalars[k].result())),
        )
    }
}

/// Not forced inline: most calls are in branches that the compiler drops.
#[inline]
fn take_turn<const SQUARE: bool>(product: &mut InterleavedMul<SQUARE>, turn: usize) {
    product.take::<PseudoMersenne<Prime25519>, 4>(turn);
    product.pin();
}
