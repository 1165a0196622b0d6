//! The paper's optimised form: the limbs of one element side by side in vectors, products grouped
//! by column (its figure 4), and sums left uncarried.
//!
//! The paper keeps its serial carry chain. Here all limbs carry at once, twice, and so never leave
//! their vectors.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, Mask, Quad, U64};
use ladderdh::__internals::field::widening::{Unsigned32, WideningMultiplier};
use ladderdh::__internals::field::{Carried, FieldElement, Lanes, Loose, Prime25519};

use super::limbs::{self, FOLD, Limbs};

const ODD_LANES: [bool; 4] = [false, true, false, true];
/// The vectors of the longest product before it is folded.
const PRODUCT_VECTORS: usize = 8;

/// A vector token whose lanes all serve one key, so that the ladder sees a scalar field.
#[derive(Clone, Copy)]
pub struct OneKey<C>(pub C);

impl<C: Cpu> Cpu for OneKey<C> {
    type Word = U64;

    #[inline(always)]
    fn enter<R>(self, work: impl FnMut() -> R) -> R {
        self.0.enter(work)
    }

    #[inline(always)]
    fn splat(self, value: u64) -> U64 {
        U64(value)
    }

    #[inline(always)]
    fn word(self, value: impl Fn(usize) -> u64) -> U64 {
        U64(value(0))
    }
}

/// `N` limbs in `V` vectors. The lanes past the last limb are zero.
#[derive(Clone, Copy)]
pub struct Grouped<W, const N: usize, const V: usize, const LOOSE: bool = false>([W; V]);

impl<W: Quad, const N: usize, const V: usize, const LOOSE: bool> Grouped<W, N, V, LOOSE> {
    /// Whether limbs alternate between two widths.
    const MIXED: bool = !255usize.is_multiple_of(N);

    #[inline(always)]
    fn new(vectors: [W; V]) -> Self {
        const { assert!(V == N.div_ceil(4) && 2 * V <= PRODUCT_VECTORS) };
        debug_assert!(Limbs::<N>::are_within(|i| vectors[i / 4].lane(i % 4), LOOSE));
        Self(vectors)
    }

    #[inline(always)]
    fn token(&self) -> W::Cpu {
        self.0[0].cpu()
    }

    /// Vector `v` of the limbs `limb(i)`.
    #[inline(always)]
    fn vector(cpu: W::Cpu, v: usize, limb: impl Fn(usize) -> u64) -> W {
        cpu.word(inlined!(|lane: usize| if 4 * v + lane < N { limb(4 * v + lane) } else { 0 }))
    }

    #[inline(always)]
    fn limb(&self, i: usize) -> U64 {
        U64(self.0[i / 4].lane(i % 4))
    }

    /// Moves the excess of every limb one limb up. Ignores the lanes past the last, and clears them.
    #[inline(always)]
    fn carry(limbs: [W; V]) -> [W; V] {
        let (cpu, grid) = (limbs[0].cpu(), Limbs::<N>::GRID);
        let zero = cpu.splat(0);
        let excess: [W; V] = array!(v => {
            let even = limbs[v].shr(grid.width(0));
            if Self::MIXED { even.merge(limbs[v].shr(grid.width(1)), ODD_LANES) } else { even }
        });
        let top = Unsigned32::<W>::times(excess[V - 1].shuffle([(N - 1) % 4; 4]), FOLD);
        array!(v => {
            let mut incoming = four_from(&excess, 4 * v as isize - 1);
            if v == 0 {
                incoming = incoming.merge(top, [true, false, false, false]);
            }
            if v == V - 1 {
                incoming = incoming.merge(zero, array!(lane => 4 * v + lane >= N));
            }
            (limbs[v] & Self::vector(cpu, v, inlined!(|i: usize| (1 << grid.width(i)) - 1))) + incoming
        })
    }

    /// FoldedProduct of loose factors are below 2^46 in radix 2^17 and 2^63 in radix 2^25.5. In either,
    /// the second round's carries are below 2^13, which a tight limb has room for.
    #[inline(always)]
    fn reduce(columns: [W; V]) -> Grouped<W, N, V> {
        Grouped::new(Self::carry(Self::carry(columns)))
    }

    /// Column `i` of the paper is f[i]·g, which starts at limb `i`. FoldedProduct whose starts agree
    /// modulo 4 add up without moving a lane, so only the four sums of such groups are shifted.
    #[inline(always)]
    fn product<const SQUARE: bool>(f: &[W; V], g: &[W; V]) -> Grouped<W, N, V> {
        let zero = f[0].cpu().splat(0);
        let mut h = [zero; PRODUCT_VECTORS];
        unroll!(offset in 4 => {
            // In radix 2^25.5 the product of two odd limbs weighs double.
            let doubles = Self::MIXED && offset % 2 == 1;
            let g: [W; V] = array!(v => if doubles { g[v] + zero.merge(g[v], ODD_LANES) } else { g[v] });

            let mut group = [zero; PRODUCT_VECTORS];
            unroll!(u in V => if 4 * u + offset < N {
                let limb = f[u].shuffle([offset; 4]);
                // A square drops the blocks below the diagonal, and doubles those above it.
                let above = if SQUARE && u < V - 1 { limb + limb } else { limb };
                unroll!(v in V => if !SQUARE || v >= u {
                    group[u + v] = group[u + v].mul_add_u32(if v > u { above } else { limb }, g[v]);
                });
            });
            unroll!(v in PRODUCT_VECTORS => if 4 * v < 2 * N - 1 {
                h[v] = h[v] + four_from(&group, (4 * v) as isize - offset as isize);
            });
        });
        Self::reduce(array!(v => {
            h[v] + Unsigned32::<W>::times(four_from(&h, (N + 4 * v) as isize), FOLD)
        }))
    }
}

/// The four limbs from `start` on. Those outside `vectors` are zero.
#[inline(always)]
fn four_from<W: Quad>(vectors: &[W], start: isize) -> W {
    let zero = vectors[0].cpu().splat(0);
    let vector = inlined!(|v: isize| vectors.get(v as usize).copied().unwrap_or(zero));
    let (v, offset) = (start.div_euclid(4), start.rem_euclid(4) as usize);
    if offset == 0 {
        return vector(v);
    }
    let both = vector(v).merge(vector(v + 1), array!(lane => lane < offset));
    both.shuffle(array!(lane => (lane + offset) % 4))
}

impl<W: Quad, const N: usize, const V: usize, const LOOSE: bool> Lanes for Grouped<W, N, V, LOOSE> {
    type Word = U64;

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(U64, U64) -> U64) -> Self {
        let limb = inlined!(|i: usize| combine(self.limb(i), other.limb(i)).0);
        Self(array!(v => Self::vector(self.token(), v, limb)))
    }

    #[inline(always)]
    fn select(mask: Mask<U64>, if_set: &Self, if_clear: &Self) -> Self {
        let mask = if_set.token().splat(mask.word().0).opaque();
        Self(array!(v => mask.blend(if_set.0[v], if_clear.0[v])))
    }
}

impl<W: Quad, const N: usize, const V: usize> FieldElement for Grouped<W, N, V> {
    type Prime = Prime25519;
    type Cpu = OneKey<W::Cpu>;
    type Loose = Grouped<W, N, V, true>;
    type Summand = Carried<Self>;
    type Inlined = Self;

    #[inline(always)]
    fn cpu(&self) -> Self::Cpu {
        OneKey(self.token())
    }

    fn from_words(cpu: Self::Cpu, words: &[U64]) -> Self {
        let limbs = Limbs::<N>::GRID.unpack(words, 0);
        Self::new(array!(v => Self::vector(cpu.0, v, |i| limbs[i].0)))
    }

    fn store(&self, values: &mut [Uint]) {
        values.fill(Limbs::<N>::value(&array!(i => self.limb(i)), 0));
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self::Loose {
        Grouped::new(array!(v => self.0[v] + other.0[v]))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self::Loose {
        let twice_p = inlined!(|i: usize| Limbs::<N>::TWICE_P[i] as u64);
        Grouped::new(array!(v => self.0[v] + Self::vector(self.token(), v, twice_p) - other.0[v]))
    }

    #[inline(always)]
    fn loose(&self) -> Self::Loose {
        Grouped(self.0)
    }

    fn half(&self) -> Self {
        limbs::half(self)
    }
}

impl<W: Quad, const N: usize, const V: usize> Loose for Grouped<W, N, V, true> {
    type Element = Grouped<W, N, V>;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self::Element {
        self.token().enter(inlined!(|| Self::product::<false>(&self.0, &other.0)))
    }

    #[inline(always)]
    fn square(&self) -> Self::Element {
        self.token().enter(inlined!(|| Self::product::<true>(&self.0, &self.0)))
    }

    #[inline(always)]
    fn mul_small_add(&self, factor: U64, addend: &Self) -> Self::Element {
        let factor = self.token().splat(factor.0);
        Self::reduce(array!(v => addend.0[v].mul_add_u32(self.0[v], factor)))
    }

    #[inline(always)]
    fn tight(&self) -> Self::Element {
        Grouped::new(Self::carry(self.0))
    }
}
