//! Builds a peer's table: its rows on the fastest scalar field, and its blocks in lanes. Any back end
//! can read the result.

use core::marker::PhantomData;

use super::dispatch::{Job, dispatch, for_one_lane};
use super::route::Router;
use crate::arch::{Portable, with_mode};
use crate::field::{FieldElement, Fields};
use crate::ladder::peer_table::{PeerTable, Rows};
use crate::shape::{Method, Shape};

pub fn prepare<S: Shape>(router: &Router<S>, peer: &[u8]) -> Option<PeerTable> {
    let doubling = |backend| for_one_lane(backend, Doubling::<S>(peer, PhantomData));
    let rows = router.candidates().find_map(doubling)??;
    with_mode(|| {
        dispatch::<_, _, true>(
            router.backend::<true>(Method::Comb),
            Summing::<S>(&rows, PhantomData),
        )
    })
}

struct Doubling<'a, S>(&'a [u8], PhantomData<S>);

impl<S: Shape> Job<S::Prime> for Doubling<'_, S> {
    type Output = Option<Rows>;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(self, cpu: F::Cpu) -> Option<Rows> {
        S::peer_rows::<F>(cpu, self.0)
    }
}

struct Summing<'a, S>(&'a Rows, PhantomData<S>);

impl<S: Shape> Job<S::Prime> for Summing<'_, S> {
    type Output = PeerTable;

    /// Where one lane is only a last resort, its assembly is not worth its time in the build.
    fn per_lane<F: FieldElement<Prime = S::Prime>>(self, cpu: F::Cpu) -> PeerTable {
        if const { F::LANES == 1 && cfg!(x86_kernels) } {
            S::peer_table::<<S::Prime as Fields>::Portable>(Portable, self.0)
        } else {
            S::peer_table::<F>(cpu, self.0)
        }
    }
}
