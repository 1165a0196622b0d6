//! Decodes a peer's key. The square root of a compressed one runs on the fastest scalar field.

use super::dispatch::{Job, for_one_lane};
use super::route::Router;
use crate::error::Error;
use crate::field::FieldElement;
use crate::field::sqrt::public_sqrt;
use crate::shape::Shape;
use crate::uint::Uint;

pub fn decode_public<S: Shape>(
    router: &Router<S>,
    encoded: &[u8],
    public: &mut [u8],
) -> Result<(), Error> {
    S::decode_public(router.curve.name(), encoded, public, |square| root(router, square))
}

pub(super) fn root<S: Shape>(router: &Router<S>, square: &Uint) -> Option<Uint> {
    router.candidates().find_map(|backend| for_one_lane::<S::Prime, _>(backend, Root(square)))?
}

struct Root<'a>(&'a Uint);

impl<P> Job<P> for Root<'_> {
    type Output = Option<Uint>;

    fn per_lane<F: FieldElement<Prime = P>>(self, cpu: F::Cpu) -> Option<Uint> {
        public_sqrt(&F::splat(cpu, self.0)).map(|root| root.to_uint())
    }
}
