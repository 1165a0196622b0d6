//! Keys as in RFC 7748: little-endian, any bytes allowed, clamped and masked at use.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::contract::{Method, Shape};
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Portable, Quad};
use crate::curve::MontgomeryCurve;
use crate::error::{Error, KeyKind};
use crate::field::{FieldElement, Fields, Loose, Prime};
use crate::ladder::Keys;
use crate::ladder::comb::{comb, packed_comb};
use crate::ladder::mu::mu_ladder;
#[cfg(feature = "alloc")]
use crate::ladder::peer_table::{PeerTable, RowStart, edwards_starts, edwards_table};
use crate::ladder::variable::{ladder, packed_ladder};
use crate::point::edwards::Extended;
use crate::uint::Uint;

pub struct MontgomeryShape<C>(PhantomData<C>);

impl<C: MontgomeryCurve> Shape for MontgomeryShape<C> {
    type Prime = C::Prime;

    const PUBLIC_LEN: usize = C::Prime::BYTES;
    const HAS_MU_TABLE: bool = true;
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
        Uint::select(reduced.is_odd(), &reduced, &reduced.plus(&C::ORDER))
    }

    fn point(public: &[u8]) -> (Uint, Uint) {
        (Uint::from_le_bytes(public).truncate(C::Prime::BITS), Uint::ZERO)
    }

    fn per_lane<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, method: Method, keys: &mut Keys) {
        if method == Method::Variable {
            return ladder::<C, F>(cpu, keys);
        }
        cpu.enter(inlined!(|| store::<C, F>(&comb::<C, F, _>(cpu, keys), keys)));
    }

    fn packed<F>(cpu: F::Cpu, method: Method, keys: &mut Keys)
    where
        F: FieldElement<Prime = C::Prime, Word: Quad>,
    {
        if method == Method::Variable {
            return packed_ladder::<C, F>(cpu, keys);
        }
        cpu.enter(inlined!(|| store::<C, F>(&packed_comb::<C, F, _>(cpu, keys), keys)));
    }

    fn by_mu_table<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, keys: &mut Keys) {
        mu_ladder::<C, F>(cpu, keys);
    }

    #[cfg(feature = "alloc")]
    fn row_starts<F>(cpu: F::Cpu, public: &[u8]) -> Option<Vec<RowStart>>
    where
        F: FieldElement<Prime = C::Prime>,
    {
        edwards_starts::<C, F>(cpu, &Self::point(public).0)
    }

    #[cfg(feature = "alloc")]
    fn peer_table<F>(cpu: F::Cpu, starts: &[RowStart]) -> PeerTable
    where
        F: FieldElement<Prime = C::Prime>,
    {
        edwards_table::<C, F>(cpu, starts)
    }

    fn write_shared(x: &Uint, z_inverse: &Uint, shared: &mut [u8]) {
        let load = |value| <C::Prime as Fields>::Portable::splat(Portable, value).loose();
        load(x).mul(&load(z_inverse)).to_uint().write_le_bytes(shared);
    }

    fn write_public(_: &[u8], x: &Uint, _: &Uint, z_inverse: &Uint, public: &mut [u8]) {
        Self::write_shared(x, z_inverse, public);
    }
}

#[inline(always)]
fn store<C: MontgomeryCurve, F: FieldElement>(point: &Extended<F, C>, keys: &mut Keys) {
    let (numerator, denominator) = point.montgomery_u();
    numerator.store(keys.x);
    denominator.store(keys.z);
}
