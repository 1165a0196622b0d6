//! What the paper's representations share: `N` limbs over 255 bits.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Word;
use ladderdh::__internals::field::limbs::Grid;
use ladderdh::__internals::field::{FieldElement, Loose, Prime, Prime25519};

/// 2^255 mod p: what a carry out of the top limb is worth.
pub const FOLD: u64 = 19;

pub struct Limbs<const N: usize>;

impl<const N: usize> Limbs<N> {
    pub const GRID: Grid<N> = Grid { bits: 255 };
    /// Every difference gets 2p, whose limbs are above any tight one. The paper instead carries
    /// when it finds a negative limb, which is a branch on a secret.
    pub const TWICE_P: [i64; N] = Self::GRID.digits(&Prime25519::P, 2);

    /// A tight limb is at most 1/16 over its radix, and a loose one has 2p more.
    pub fn are_within(limb: impl Fn(usize) -> u64, loose: bool) -> bool {
        (0..N).all(|i| {
            let tight = 17 << (Self::GRID.width(i) - 4);
            limb(i) <= tight + if loose { Self::TWICE_P[i] as u64 } else { 0 }
        })
    }

    /// The value below p of tight limbs, which stand for less than 2p.
    #[inline(always)]
    pub fn value<W: Word>(limbs: &[W; N], lane: usize) -> Uint {
        Uint(Self::GRID.pack(limbs).map(|word| word.lane(lane))).reduce_once(&Prime25519::P)
    }
}

/// No Montgomery curve's formula halves, so a product will do.
#[inline(always)]
pub fn half<F: FieldElement>(element: &F) -> F {
    let half_of_one = F::Prime::P.shr(1).plus(&Uint::ONE);
    element.loose().mul(&F::splat(element.cpu(), &half_of_one).loose())
}
