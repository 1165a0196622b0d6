//! The wrapped product, taken row by row. It needs a register for each column and each limb of one
//! factor, and no more, so it suits the general registers of AArch64.

use core::marker::PhantomData;

use super::folded_product::{FoldedProduct, Wrapped};
use super::multiplier::{Unsigned32, WideningMultiplier};
use crate::arch::unroll::{filled, unroll};
use crate::arch::{Limb, Word};
use crate::field::limbs::Grid;

/// The columns of [`Wrapped`]. Each row multiplies one more limb of `b` by `C`, in place.
#[derive(Clone, Copy)]
pub struct ByRows<L, const C: u64>(PhantomData<L>);

impl<L: Limb, const N: usize, const BITS: usize, const C: u64> FoldedProduct<N, BITS>
    for ByRows<L, C>
{
    type Multiplier = Unsigned32<L>;
    const FOLD: [i64; N] = <Wrapped<Unsigned32<L>, C> as FoldedProduct<N, BITS>>::FOLD;

    #[inline(always)]
    fn columns<const SQUARE: bool>(a: &[L; N], b: &[L; N], mut emit: impl FnMut(usize, L::Word)) {
        let (grid, mut b, mut sums) = (Grid::<N> { bits: BITS }, *b, filled::<_, N>(None));
        unroll!(i in N => {
            let multiples = [a[i], a[i].shl(1), a[i].shl(2)];
            // A square reads only the limbs from `i` up.
            if i > 0 && !(SQUARE && N - i < i) {
                b[N - i] = b[N - i].scale(C);
            }
            unroll!(j in N => if !(SQUARE && j < i) {
                let doublings = usize::from(SQUARE && i < j) + usize::from(grid.doubles(i, j));
                let sum = &mut sums[(i + j) % N];
                let Some(grown) = Unsigned32::accumulate(*sum, multiples[doublings], b[j]) else { unreachable!() };
                // Or the compiler would go by columns.
                *sum = Some(Word::opaque(grown));
            });
        });
        unroll!(step in N => {
            let k = step / 2 + step % 2 * (N / 2);
            emit(k, sums[k].expect("every column has a product"));
        });
    }
}
