//! Builds a peer's table, on the fastest scalar field. Any back end can read the result.

use core::marker::PhantomData;

use super::dispatch::{Job, for_one_lane};
use super::route::Router;
use crate::field::FieldElement;
use crate::ladder::peer_table::PeerTable;
use crate::shape::Shape;

pub fn prepare<S: Shape>(router: &Router<S>, peer: &[u8]) -> Option<PeerTable> {
    router
        .candidates()
        .find_map(|backend| for_one_lane(backend, Building::<S>(peer, PhantomData)))?
}

struct Building<'a, S>(&'a [u8], PhantomData<S>);

impl<S: Shape> Job<S::Prime> for Building<'_, S> {
    type Output = Option<PeerTable>;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(self, cpu: F::Cpu) -> Option<PeerTable> {
        S::peer_table::<F>(cpu, self.0)
    }
}
