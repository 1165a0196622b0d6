//! The ladder of RFC 7748, which divides once.

use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::{FieldElement, Prime25519};
use ladderdh::__internals::ladder::PointBatch;
use ladderdh::__internals::ladder::montgomery_ladder::ladder;
use ladderdh::X25519;

use crate::number::Number;
use crate::power::{fermat_inverse, join};

/// The library's ladder on one key per lane, then Fermat's inversion in the same field, so that
/// all the time is the representation's own. Leaves the results in `keys.x`.
pub fn multiply<F: FieldElement<Prime = Prime25519>>(cpu: F::Cpu, keys: &mut PointBatch) {
    ladder::<X25519, F>(cpu, keys);
    let z = F::load(cpu, keys.z);
    join(&keys.load_x::<F>(cpu), 0, &fermat_inverse(&z)).store(keys.x);
}

/// The same for big integers, which are not `Copy` and so cannot be a `FieldElement`.
pub fn multiply_number<N: Number>(scalar: &Uint, u: &N) -> Uint {
    let [zero, one, a24] = [0, 1, 121665].map(|small| u.constant(&Uint::small(small)));
    let (mut x2, mut z2, mut x3, mut z3) = (one.clone(), zero, u.clone(), one);
    for position in (0..X25519::SCALAR_BITS).rev() {
        let changed = scalar.bits(position, 1) ^ scalar.bits(position + 1, 1);
        N::swap_if(changed, &mut x2, &mut x3);
        N::swap_if(changed, &mut z2, &mut z3);

        let (a, b) = (x2.add(&z2), x2.sub(&z2));
        let (da, cb) = (x3.sub(&z3).mul(&a), x3.add(&z3).mul(&b));
        (x3, z3) = (da.add(&cb).square(), da.sub(&cb).square().mul(u));
        let (aa, bb) = (a.square(), b.square());
        let e = aa.sub(&bb);
        (x2, z2) = (aa.mul(&bb), e.mul(&aa.add(&a24.mul(&e))));
    }
    // The lowest bit of a clamped scalar is zero, so no swap is left to undo.
    x2.div(&z2).value()
}
