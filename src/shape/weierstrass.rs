//! Keys as in SEC 1: big-endian, secrets in 1..n, and points checked to be on the curve.

use core::marker::PhantomData;

use super::contract::Shape;
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Portable};
use crate::curve::WeierstrassCurve;
use crate::error::{Error, KeyKind, PointError};
use crate::field::{FieldElement, Fields, Loose, Prime, product};
use crate::ladder::PointBatch;
use crate::uint::Uint;

const INFINITY: u8 = 0;
const EVEN_Y: u8 = 2;
const ODD_Y: u8 = 3;
const UNCOMPRESSED: u8 = 4;

pub struct WeierstrassShape<C>(PhantomData<C>);

impl<C: WeierstrassCurve> Shape for WeierstrassShape<C> {
    type Prime = C::Prime;

    const PUBLIC_LEN: usize = 1 + 2 * C::Prime::BYTES;
    /// The uncompressed point, and the first byte of the compressed one.
    const SHARED_PREFIX_LEN: usize = if C::SHARES_POINT { Self::PUBLIC_LEN + 1 } else { 0 };
    const HAS_MU_TABLE: bool = false;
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
    #[inline]
    fn scalar(secret: &[u8]) -> Uint {
        let scalar = Uint::from_be_bytes(&secret[..C::Prime::BYTES]);
        Uint::select(scalar.is_odd(), &scalar, &C::ORDER.minus(&scalar))
    }

    #[inline]
    fn comb_signs(scalar: &Uint) -> Uint {
        C::COMB.signs(scalar)
    }

    #[inline]
    fn point(public: &[u8]) -> (Uint, Uint) {
        let (x, y) = public[1..].split_at(C::Prime::BYTES);
        (Uint::from_be_bytes(x), Uint::from_be_bytes(y))
    }

    fn scale<F: FieldElement<Prime = C::Prime>>(points: &mut PointBatch, z_inverse: &F) {
        let (cpu, square) = (z_inverse.cpu(), product(z_inverse, z_inverse));
        cpu.enter(inlined!(|| {
            product(&points.load_x(cpu), &square).store(points.x);
            if points.wants_y {
                product(&points.load_y(cpu), &product(&square, z_inverse)).store(points.y);
            }
        }));
    }

    #[inline]
    fn write_shared(secret: &[u8], x: &Uint, y: &Uint, shared: &mut [u8]) {
        if const { C::SHARES_POINT } {
            Self::write_public(secret, x, y, &mut shared[..Self::PUBLIC_LEN]);
            shared[Self::PUBLIC_LEN] = EVEN_Y | shared[Self::PUBLIC_LEN - 1] & 1;
        }
        x.write_be_bytes(&mut shared[Self::SHARED_PREFIX_LEN..][..C::Prime::BYTES]);
    }

    /// The order is odd, so y is never zero.
    #[inline]
    fn write_public(secret: &[u8], x: &Uint, y: &Uint, public: &mut [u8]) {
        let is_odd = Uint::small(secret[C::Prime::BYTES - 1].into()).is_odd();
        Self::encode_point(x, &Uint::select(is_odd, y, &C::Prime::P.minus(y)), public);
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

    /// x³ + A·x + B, less y² if there is a `y`.
    #[inline(always)]
    pub fn equation<F: FieldElement>(cpu: F::Cpu, x: &Uint, y: Option<&Uint>) -> F {
        let x = F::splat(cpu, x);
        let mut sum = x.loose().square().loose().mul(&x.loose());
        if const { C::A == -3 } {
            sum = sum.sub_tight(&x).sub_twice(&x);
        }
        sum = sum.add(&F::splat(cpu, &C::B)).tight();
        y.map_or(sum, |y| sum.sub_tight(&F::splat(cpu, y).loose().square()))
    }

    /// Out of line, so that the code around it can be proved apart from the field's.
    #[inline(never)]
    pub fn residue(x: &Uint, y: Option<&Uint>) -> Uint {
        Self::equation::<<C::Prime as Fields>::Portable>(Portable, x, y).to_uint()
    }

    #[inline]
    fn encode_point(x: &Uint, y: &Uint, public: &mut [u8]) {
        public[0] = UNCOMPRESSED;
        let (x_bytes, y_bytes) = public[1..Self::PUBLIC_LEN].split_at_mut(C::Prime::BYTES);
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
        if !compressed {
            let on_curve = Self::residue(&x, Some(&y)).is_zero();
            return if on_curve.reveal() { Ok((x, y)) } else { Err(PointError::NotOnCurve) };
        }
        // The order is odd, so y is never zero, and p − y has the other parity.
        let y = sqrt(&Self::residue(&x, None)).ok_or(PointError::NoSuchX)?;
        Ok((x, if y.is_odd().reveal() == (prefix == ODD_Y) { y } else { C::Prime::P.minus(&y) }))
    }
}
