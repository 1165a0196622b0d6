//! Keys as in SEC 1: big-endian, secrets in 1..n, and points checked to be on the curve.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::contract::{Method, Shape};
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Portable, Quad};
use crate::curve::WeierstrassCurve;
use crate::error::{Error, KeyKind, PointError};
use crate::field::{FieldElement, Lanes, Loose, Prime};
use crate::ladder::Keys;
use crate::ladder::co_z::{PortableField, packed_co_z};
use crate::ladder::comb::{comb, packed_comb};
#[cfg(feature = "alloc")]
use crate::ladder::peer_table::{PeerTable, RowStart, weierstrass_starts, weierstrass_table};
use crate::ladder::window::window;
use crate::point::weierstrass::{Jacobian, Xy};
use crate::uint::Uint;

const INFINITY: u8 = 0;
const EVEN_Y: u8 = 2;
const ODD_Y: u8 = 3;
const UNCOMPRESSED: u8 = 4;

pub struct WeierstrassShape<C>(PhantomData<C>);

impl<C: WeierstrassCurve> Shape for WeierstrassShape<C> {
    type Prime = C::Prime;

    const PUBLIC_LEN: usize = 1 + 2 * C::Prime::BYTES;
    const HAS_MU_TABLE: bool = false;
    const VARIABLE_ELEMENTS: usize = 108;
    const BASE: (Uint, Uint) = (C::BASE_X, C::BASE_Y);

    fn trim_random(secret: &mut [u8]) {
        secret[0] &= u8::MAX >> (8 * C::Prime::BYTES - C::Prime::BITS);
    }

    fn check_secret(secret: &[u8]) -> Result<(), Error> {
        let scalar = Uint::from_be_bytes(secret);
        let in_range = !scalar.is_zero() & scalar.is_below(&C::ORDER);
        if in_range.reveal() { Ok(()) } else { Err(Error::SecretOutOfRange) }
    }

    fn decode_public(
        curve: &'static str,
        encoded: &[u8],
        public: &mut [u8],
        sqrt: impl Fn(&Uint) -> Option<Uint>,
    ) -> Result<(), Error> {
        if encoded == [INFINITY] {
            return Err(Error::InvalidPoint(PointError::Infinity));
        }
        if encoded.len() != Self::COMPRESSED_LEN {
            Error::check_length(curve, KeyKind::Public, Self::PUBLIC_LEN, encoded)
                .map_err(|error| error.allowing_compressed(true))?;
        }
        let (x, y) = Self::decode_point(encoded, sqrt).map_err(Error::InvalidPoint)?;
        Self::encode_point(&x, &y, public);
        Ok(())
    }

    /// k or n − k, whichever is odd. The other gives the opposite point, which has the same x.
    fn scalar(secret: &[u8], _: Method) -> Uint {
        let scalar = Uint::from_be_bytes(secret);
        Uint::select(scalar.is_odd(), &scalar, &C::ORDER.minus(&scalar))
    }

    fn point(public: &[u8]) -> (Uint, Uint) {
        let (x, y) = public[1..].split_at(C::Prime::BYTES);
        (Uint::from_be_bytes(x), Uint::from_be_bytes(y))
    }

    fn per_lane<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, method: Method, keys: &mut Keys) {
        if method == Method::Variable {
            cpu.enter(inlined!(|| store(&window::<C, F>(cpu, keys), keys)));
        } else {
            cpu.enter(inlined!(|| store::<F>(&comb::<C, F, _>(cpu, keys), keys)));
        }
    }

    fn packed<F>(cpu: F::Cpu, method: Method, keys: &mut Keys)
    where
        F: FieldElement<Prime = C::Prime, Word: Quad>,
    {
        if method == Method::Variable {
            return store(&packed_co_z::<C, F>(cpu, keys), keys);
        }
        cpu.enter(inlined!(|| store::<F>(&packed_comb::<C, F, _>(cpu, keys), keys)));
    }

    #[cfg(feature = "alloc")]
    fn row_starts<F>(cpu: F::Cpu, public: &[u8]) -> Option<Vec<RowStart>>
    where
        F: FieldElement<Prime = C::Prime>,
    {
        let (x, y) = Self::point(public);
        Some(weierstrass_starts::<C, F>(cpu, &x, &y))
    }

    #[cfg(feature = "alloc")]
    fn peer_table<F>(cpu: F::Cpu, starts: &[RowStart]) -> PeerTable
    where
        F: FieldElement<Prime = C::Prime>,
    {
        weierstrass_table::<C, F>(cpu, starts)
    }

    fn write_shared(x: &Uint, z_inverse: &Uint, shared: &mut [u8]) {
        let scale = Self::load(z_inverse).loose().square().loose();
        Self::load(x).loose().mul(&scale).to_uint().write_be_bytes(shared);
    }

    fn write_public(secret: &[u8], x: &Uint, y: &Uint, z_inverse: &Uint, public: &mut [u8]) {
        let Xy { x, y } =
            Xy { x: Self::load(x), y: Self::load(y) }.scale(&Self::load(z_inverse).loose());
        let negated = PortableField::<C>::zero(Portable).sub_tight(&y);
        let y = Lanes::select(Uint::from_be_bytes(secret).is_odd(), &y, &negated);
        Self::encode_point(&x.to_uint(), &y.to_uint(), public);
    }
}

impl<C: WeierstrassCurve> WeierstrassShape<C> {
    pub const COMPRESSED_LEN: usize = 1 + C::Prime::BYTES;

    /// The compressed form of a stored public key.
    pub fn compress<const LEN: usize>(public: &[u8]) -> [u8; LEN] {
        let y_is_odd = public[Self::PUBLIC_LEN - 1] & 1;
        core::array::from_fn(|i| if i == 0 { EVEN_Y + y_is_odd } else { public[i] })
    }

    /// Whether `encoded` has the prefix and the length of a compressed point.
    pub fn is_compressed(encoded: &[u8]) -> bool {
        encoded.len() == Self::COMPRESSED_LEN && matches!(encoded[0], EVEN_Y | ODD_Y)
    }

    fn load(value: &Uint) -> PortableField<C> {
        PortableField::<C>::splat(Portable, value)
    }

    fn encode_point(x: &Uint, y: &Uint, public: &mut [u8]) {
        public[0] = UNCOMPRESSED;
        let (x_bytes, y_bytes) = public[1..].split_at_mut(C::Prime::BYTES);
        x.write_be_bytes(x_bytes);
        y.write_be_bytes(y_bytes);
    }

    /// `encoded` has one of the two lengths. It is public, so the time may depend on it.
    fn decode_point(
        encoded: &[u8],
        sqrt: impl Fn(&Uint) -> Option<Uint>,
    ) -> Result<(Uint, Uint), PointError> {
        let (prefix, compressed) = (encoded[0], Self::is_compressed(encoded));
        if !compressed && (prefix, encoded.len()) != (UNCOMPRESSED, Self::PUBLIC_LEN) {
            return Err(PointError::Prefix(prefix));
        }
        let (x, y) = Self::point(encoded);
        if !(x.is_below(&C::Prime::P) & y.is_below(&C::Prime::P)).reveal() {
            return Err(PointError::CoordinateOutOfRange);
        }

        // x³ − 3x + b
        let element = Self::load(&x);
        let cube = element.loose().square().loose().mul(&element.loose());
        let y_squared =
            cube.sub_tight(&element).sub_twice(&element).add(&Self::load(&C::B)).tight();
        if !compressed {
            let on_curve = Self::load(&y).loose().square().sub_tight(&y_squared).is_zero();
            return if on_curve.reveal() { Ok((x, y)) } else { Err(PointError::NotOnCurve) };
        }
        // The order is odd, so y is never zero, and p − y has the other parity.
        let y = sqrt(&y_squared.to_uint()).ok_or(PointError::NoSuchX)?;
        Ok((x, if y.is_odd().reveal() == (prefix == ODD_Y) { y } else { C::Prime::P.minus(&y) }))
    }
}

#[inline(always)]
fn store<F: FieldElement>(point: &Jacobian<F>, keys: &mut Keys) {
    point.x.store(keys.x);
    point.y.tight().store(keys.y);
    point.z.tight().store(keys.z);
}
