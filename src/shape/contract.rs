//! What the layers above need of a curve: its encodings, and its routines on any field.

use crate::arch::Quad;
use crate::error::Error;
use crate::field::{FieldElement, Fields};
use crate::ladder::PointBatch;
use crate::ladder::affine::to_affine;
#[cfg(feature = "alloc")]
use crate::ladder::peer_table::{PeerTable, Rows};
use crate::uint::Uint;

/// A scalar multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Of any point.
    Variable,
    /// Of the base point, by the μ-table.
    Mu,
    /// Of the base point or a prepared peer's key, by its comb.
    Comb,
}

/// Byte slices have the length that the curve gives them, unless a method says otherwise.
pub trait Shape {
    type Prime: Fields;

    const PUBLIC_LEN: usize;
    /// The bytes that a shared secret has before its x. They need its y.
    const SHARED_PREFIX_LEN: usize = 0;
    const HAS_MU_TABLE: bool;
    const HAS_AFFINE_COMB: bool;
    /// The elements of stack that [`per_lane`](Self::per_lane) takes.
    const VARIABLE_ELEMENTS: usize;
    /// Those of [`packed`](Self::packed). A ladder holds both of its points in one.
    const PACKED_ELEMENTS: usize = 30;
    const BASE: (Uint, Uint);

    /// Prepares random bytes for [`check_secret`](Self::check_secret).
    fn trim_random(_secret: &mut [u8]) {}

    fn check_secret(_secret: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_shared(_shared: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Checks `encoded`, of any length, and writes it as a public key is stored. `sqrt` gives a root
    /// modulo p, if there is one.
    fn decode_public(
        curve: &'static str,
        encoded: &[u8],
        public: &mut [u8],
        sqrt: impl Fn(&Uint) -> Option<Uint>,
    ) -> Result<(), Error>;

    /// The scalar that `method` takes for `secret`.
    fn scalar(secret: &[u8], method: Method) -> Uint;
    fn point(public: &[u8]) -> (Uint, Uint);

    // Each method stands apart, so that a program links only those that it can reach.

    /// [`Method::Variable`], for one key per lane.
    fn per_lane<F: FieldElement<Prime = Self::Prime>>(cpu: F::Cpu, keys: &mut PointBatch);
    /// The same for one key on four lanes.
    fn packed<F: FieldElement<Prime = Self::Prime, Word: Quad>>(cpu: F::Cpu, keys: &mut PointBatch);

    /// [`Method::Comb`], likewise.
    fn comb<F: FieldElement<Prime = Self::Prime>>(cpu: F::Cpu, keys: &mut PointBatch);
    fn packed_comb<F: FieldElement<Prime = Self::Prime, Word: Quad>>(
        cpu: F::Cpu,
        keys: &mut PointBatch,
    );

    /// The same for any number of keys, if the shape [has that](Self::HAS_AFFINE_COMB).
    #[cfg(feature = "alloc")]
    fn affine_comb<F: FieldElement<Prime = Self::Prime>>(_cpu: F::Cpu, _keys: &mut PointBatch) {
        unreachable!("this shape has no affine comb")
    }

    /// [`Method::Mu`], for one key per lane, if the shape [has that](Self::HAS_MU_TABLE).
    fn by_mu_table<F: FieldElement<Prime = Self::Prime>>(_cpu: F::Cpu, _keys: &mut PointBatch) {
        unreachable!("this shape has no μ-table")
    }

    /// The rows of a peer's table, on a field of one lane. `None` if that key can have no table.
    #[cfg(feature = "alloc")]
    fn peer_rows<F: FieldElement<Prime = Self::Prime>>(cpu: F::Cpu, public: &[u8]) -> Option<Rows>;
    #[cfg(feature = "alloc")]
    fn peer_table<F: FieldElement<Prime = Self::Prime>>(cpu: F::Cpu, rows: &Rows) -> PeerTable;

    /// Makes the x of every result affine, and the y too if it is wanted. `room` has a place for each
    /// vector of keys.
    fn to_affine<F>(cpu: F::Cpu, keys: &mut PointBatch, room: &mut [F], wants_y: bool)
    where
        F: FieldElement<Prime = Self::Prime>,
    {
        to_affine(cpu, keys, room, |keys, z_inverse| Self::scale(keys, z_inverse, wants_y));
    }

    /// That for one key per lane.
    fn scale<F: FieldElement<Prime = Self::Prime>>(
        keys: &mut PointBatch,
        z_inverse: &F,
        wants_y: bool,
    );

    /// Encodes an affine result.
    fn write_shared(secret: &[u8], x: &Uint, y: &Uint, shared: &mut [u8]);
    fn write_public(secret: &[u8], x: &Uint, y: &Uint, public: &mut [u8]);
}
