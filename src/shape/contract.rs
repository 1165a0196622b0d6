//! What the layers above need of a curve: its encodings, and its routines on any field.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::arch::Quad;
use crate::error::Error;
use crate::field::{FieldElement, Fields};
use crate::ladder::Keys;
#[cfg(feature = "alloc")]
use crate::ladder::peer_table::{PeerTable, RowStart};
use crate::uint::Uint;

/// A scalar multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Of any point.
    Variable,
    /// Of the base point, by the μ-table.
    Mu,
    /// Of the base point or a prepared peer's key, by its table of windows.
    Comb,
}

/// Byte slices have the length that the curve gives them, unless a method says otherwise.
pub trait Shape {
    type Prime: Fields;

    const PUBLIC_LEN: usize;
    const HAS_MU_TABLE: bool;
    /// The elements of stack that [`per_lane`](Self::per_lane) takes for [`Method::Variable`].
    const VARIABLE_ELEMENTS: usize;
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

    /// Multiplies one key per lane, by any method but [`Method::Mu`].
    fn per_lane<F: FieldElement<Prime = Self::Prime>>(cpu: F::Cpu, method: Method, keys: &mut Keys);

    /// Multiplies one key on four lanes, likewise.
    fn packed<F>(cpu: F::Cpu, method: Method, keys: &mut Keys)
    where
        F: FieldElement<Prime = Self::Prime, Word: Quad>;

    /// One key per lane by [`Method::Mu`], if the shape [has that](Self::HAS_MU_TABLE). It stands
    /// apart, so that a program can link the other methods without it.
    fn by_mu_table<F: FieldElement<Prime = Self::Prime>>(_cpu: F::Cpu, _keys: &mut Keys) {
        unreachable!("this shape has no μ-table")
    }

    /// Begins the comb's table for a peer's key, on a field of one lane. `None` if it can have none.
    #[cfg(feature = "alloc")]
    fn row_starts<F>(cpu: F::Cpu, public: &[u8]) -> Option<Vec<RowStart>>
    where
        F: FieldElement<Prime = Self::Prime>;

    /// Fills the rows, one in each lane.
    #[cfg(feature = "alloc")]
    fn peer_table<F>(cpu: F::Cpu, starts: &[RowStart]) -> PeerTable
    where
        F: FieldElement<Prime = Self::Prime>;

    /// Encodes a result whose z is inverted.
    fn write_shared(x: &Uint, z_inverse: &Uint, shared: &mut [u8]);
    fn write_public(secret: &[u8], x: &Uint, y: &Uint, z_inverse: &Uint, public: &mut [u8]);
}
