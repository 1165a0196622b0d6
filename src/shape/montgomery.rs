//! Keys as in RFC 7748: little-endian, any bytes allowed, clamped and masked at use.

use core::marker::PhantomData;

use super::contract::Shape;
use crate::arch::Cpu;
use crate::arch::unroll::inlined;
use crate::curve::MontgomeryCurve;
use crate::error::{Error, KeyKind};
use crate::field::{FieldElement, Prime, product};
use crate::ladder::PointBatch;
use crate::uint::Uint;

pub struct MontgomeryShape<C>(PhantomData<C>);

impl<C: MontgomeryCurve> Shape for MontgomeryShape<C> {
    type Prime = C::Prime;

    const PUBLIC_LEN: usize = C::Prime::BYTES;
    const HAS_MU_TABLE: bool = true;
    const BASE: (Uint, Uint) = (C::BASE, Uint::ZERO);

    #[inline(always)]
    fn check_shared(shared: &[u8]) -> Result<(), Error> {
        let any_bits = shared.iter().fold(0, |bits, byte| bits | byte);
        if Uint::small(any_bits.into()).is_zero().reveal() { Err(Error::LowOrder) } else { Ok(()) }
    }

    fn decode_public(
        curve: &'static str,
        encoded: &[u8],
        public: &mut [u8],
        _: impl Fn(&Uint) -> Option<Uint>,
    ) -> Result<(), Error> {
        Error::check_length(curve, KeyKind::Public, Self::PUBLIC_LEN, encoded)?;
        public.copy_from_slice(encoded);
        Ok(())
    }

    #[inline(always)]
    fn scalar(secret: &[u8]) -> Uint {
        let mut clamped = Uint::from_le_bytes(secret).truncate(C::SCALAR_BITS - 1);
        clamped = clamped.plus(&Uint::pow2(C::SCALAR_BITS - 1));
        clamped.0[0] &= u64::MAX << C::COFACTOR_BITS;
        clamped
    }

    #[inline(always)]
    fn comb_signs(clamped: &Uint) -> Uint {
        // A table's point is its base times the cofactor, and its order is odd.
        let reduced = clamped.shr(C::COFACTOR_BITS);
        C::COMB.signs(&Uint::select(reduced.is_odd(), &reduced, &reduced.plus(&C::ORDER)))
    }

    #[inline(always)]
    fn point(public: &[u8]) -> (Uint, Uint) {
        (Uint::from_le_bytes(public).truncate(C::Prime::BITS), Uint::ZERO)
    }

    fn scale<F: FieldElement<Prime = C::Prime>>(points: &mut PointBatch, z_inverse: &F) {
        let cpu = z_inverse.cpu();
        cpu.enter(inlined!(|| product(&points.load_x(cpu), z_inverse).store(points.x)));
    }

    #[inline(always)]
    fn write_shared(_: &[u8], x: &Uint, _: &Uint, shared: &mut [u8]) {
        x.write_le_bytes(shared);
    }

    #[inline(always)]
    fn write_public(_: &[u8], x: &Uint, _: &Uint, public: &mut [u8]) {
        x.write_le_bytes(public);
    }
}
