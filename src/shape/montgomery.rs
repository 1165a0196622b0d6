//! Keys as in RFC 7748: little-endian, any bytes allowed, clamped and masked at use.

use core::marker::PhantomData;

use super::contract::{Method, Shape};
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Quad};
use crate::curve::MontgomeryCurve;
use crate::error::{Error, KeyKind};
use crate::field::{FieldElement, Prime, product};
use crate::ladder::PointBatch;
use crate::ladder::comb::{comb, packed_comb};
use crate::ladder::montgomery_ladder::{ladder, packed_ladder, steps};
use crate::ladder::mu::mu_ladder;
#[cfg(feature = "alloc")]
use crate::ladder::peer_table::{PeerTable, Rows, edwards_base, peer_table, rows};
use crate::point::edwards::Extended;
use crate::uint::Uint;

pub struct MontgomeryShape<C>(PhantomData<C>);

impl<C: MontgomeryCurve> Shape for MontgomeryShape<C> {
    type Prime = C::Prime;

    const PUBLIC_LEN: usize = C::Prime::BYTES;
    const HAS_MU_TABLE: bool = true;
    const HAS_AFFINE_COMB: bool = false;
    const VARIABLE_ELEMENTS: usize = 48;
    const BASE: (Uint, Uint) = (C::BASE, Uint::ZERO);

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

    fn scalar(secret: &[u8], method: Method) -> Uint {
        let mut clamped = Uint::from_le_bytes(secret).truncate(C::SCALAR_BITS - 1);
        clamped = clamped.plus(&Uint::pow2(C::SCALAR_BITS - 1));
        clamped.0[0] &= u64::MAX << C::COFACTOR_BITS;
        if method != Method::Comb {
            return clamped;
        }
        // A table's point is its base times the cofactor, and its order is odd.
        let reduced = clamped.shr(C::COFACTOR_BITS);
        C::COMB.signs(&Uint::select(reduced.is_odd(), &reduced, &reduced.plus(&C::ORDER)))
    }

    fn point(public: &[u8]) -> (Uint, Uint) {
        (Uint::from_le_bytes(public).truncate(C::Prime::BITS), Uint::ZERO)
    }

    fn per_lane<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, keys: &mut PointBatch) {
        // Beside x86's kernels `Portable` is a last resort, and inlining is not worth 6 KB in every program.
        if const { F::LANES == 1 && cfg!(x86_kernels) } {
            steps::<C, F>(cpu, keys)
        } else {
            ladder::<C, F>(cpu, keys)
        }
    }

    fn packed<F: FieldElement<Prime = C::Prime, Word: Quad>>(cpu: F::Cpu, keys: &mut PointBatch) {
        packed_ladder::<C, F>(cpu, keys);
    }

    fn comb<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, keys: &mut PointBatch) {
        cpu.enter(inlined!(|| store::<C, F>(&comb::<C, F, _>(cpu, keys), keys)));
    }

    fn packed_comb<F: FieldElement<Prime = C::Prime, Word: Quad>>(
        cpu: F::Cpu,
        keys: &mut PointBatch,
    ) {
        cpu.enter(inlined!(|| store::<C, F>(&packed_comb::<C, F, _>(cpu, keys), keys)));
    }

    fn by_mu_table<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, keys: &mut PointBatch) {
        mu_ladder::<C, F>(cpu, keys);
    }

    #[cfg(feature = "alloc")]
    fn peer_rows<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, public: &[u8]) -> Option<Rows> {
        Some(rows::<C, F, Extended<F, C>>(cpu, &edwards_base::<C>(&Self::point(public).0)?))
    }

    #[cfg(feature = "alloc")]
    fn peer_table<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, rows: &Rows) -> PeerTable {
        peer_table::<C, F, Extended<F, C>>(cpu, rows)
    }

    fn scale<F: FieldElement<Prime = C::Prime>>(keys: &mut PointBatch, z_inverse: &F, _: bool) {
        let cpu = z_inverse.cpu();
        cpu.enter(inlined!(|| product(&keys.load_x(cpu), z_inverse).store(keys.x)));
    }

    fn write_shared(_: &[u8], x: &Uint, _: &Uint, shared: &mut [u8]) {
        x.write_le_bytes(shared);
    }

    fn write_public(_: &[u8], x: &Uint, _: &Uint, public: &mut [u8]) {
        x.write_le_bytes(public);
    }
}

#[inline(always)]
fn store<C: MontgomeryCurve, F: FieldElement>(point: &Extended<F, C>, keys: &mut PointBatch) {
    let (numerator, denominator) = point.montgomery_u();
    numerator.store(keys.x);
    denominator.store(keys.z);
}
