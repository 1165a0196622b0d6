//! Builds a peer's table, and exchanges by it.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::slice::from_ref;

use super::dispatch::{Job, dispatch, for_one_lane};
use super::operations::{multiply, with_workspace};
use super::route::Router;
use crate::arch::in_our_mode;
use crate::field::{FieldElement, invert_all};
use crate::ladder::Keys;
use crate::ladder::peer_table::{PeerTable, RowStart};
use crate::shape::{Method, Shape};

/// Finds where the rows start on a scalar field, and fills them on the back end of batches. Any back
/// end can read the result.
pub fn prepare<S: Shape>(router: &Router<S>, peer: &[u8]) -> Option<PeerTable> {
    in_our_mode(|| {
        let start = |backend| for_one_lane(backend, Starting::<S> { peer, shape: PhantomData });
        let starts = &router.candidates().find_map(start)??;
        let job = Filling::<S> { starts, shape: PhantomData };
        dispatch::<_, _, true>(router.backend::<true>(Method::Comb), job)
    })
}

pub fn prepared_exchange<S: Shape>(
    router: &Router<S>,
    secret: &impl AsRef<[u8]>,
    table: &[u64],
    shared: &mut [u8],
) {
    with_workspace::<1>(1, |keys| {
        let keys = &mut Keys { peer_table: Some(table), ..keys.part(0, 1) };
        let depth = multiply::<S, 1>(router, Method::Comb, from_ref(secret), keys);
        invert_all::<S::Prime, 1>(keys.z);
        S::write_shared(&keys.x[0], &keys.z[0], shared);
        depth
    });
}

struct Starting<'a, S> {
    peer: &'a [u8],
    shape: PhantomData<S>,
}

impl<S: Shape> Job<S::Prime> for Starting<'_, S> {
    type Output = Option<Vec<RowStart>>;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(self, cpu: F::Cpu) -> Self::Output {
        S::row_starts::<F>(cpu, self.peer)
    }
}

struct Filling<'a, S> {
    starts: &'a [RowStart],
    shape: PhantomData<S>,
}

impl<S: Shape> Job<S::Prime> for Filling<'_, S> {
    type Output = PeerTable;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(self, cpu: F::Cpu) -> PeerTable {
        S::peer_table::<F>(cpu, self.starts)
    }
}
