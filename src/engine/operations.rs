//! From the bytes of keys to the bytes of results, for one key or a chunk of a batch.

use core::marker::PhantomData;

use super::depth;
use super::dispatch::{Job, dispatch};
use super::mu;
use super::route::{Router, fewest_keys};
use crate::arch::{Quad, guarded};
use crate::backend::Backend;
use crate::field::{FieldElement, invert_all};
use crate::ladder::{Keys, Workspace};
use crate::shape::{Method, Shape};

/// The keys that share one inversion.
pub const CHUNK: usize = 32;

/// Takes up to `MAX` secrets: one, or a [`CHUNK`].
pub fn public_keys<S: Shape, const MAX: usize>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    publics: &mut [impl AsMut<[u8]>],
) {
    with_workspace::<MAX>(secrets.len(), |keys| {
        let depth = multiply_base::<S, MAX>(router, secrets, keys);
        invert_all::<S::Prime, MAX>(keys.z);
        for (i, (secret, public)) in secrets.iter().zip(publics).enumerate() {
            S::write_public(secret.as_ref(), &keys.x[i], &keys.y[i], &keys.z[i], public.as_mut());
        }
        depth
    });
}

/// Takes up to `MAX` pairs.
pub fn exchanges<S: Shape, const MAX: usize>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) {
    with_workspace::<MAX>(secrets.len(), |keys| {
        let depth = multiply_peers::<S, MAX>(router, secrets, peers, keys);
        invert_all::<S::Prime, MAX>(keys.z);
        for (i, shared) in shared.iter_mut().enumerate() {
            S::write_shared(&keys.x[i], &keys.z[i], shared.as_mut());
        }
        depth
    });
}

#[inline(always)]
pub(super) fn multiply_base<S: Shape, const MAX: usize>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    keys: &mut Keys,
) -> usize {
    let method = router.fixed_base_method();
    if method == Method::Variable {
        keys.x.fill(S::BASE.0);
        keys.y.fill(S::BASE.1);
    }
    multiply::<S, MAX>(router, method, secrets, keys)
}

#[inline(always)]
pub(super) fn multiply_peers<S: Shape, const MAX: usize>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    keys: &mut Keys,
) -> usize {
    for (i, peer) in peers.iter().enumerate() {
        (keys.x[i], keys.y[i]) = S::point(peer.as_ref());
    }
    multiply::<S, MAX>(router, Method::Variable, secrets, keys)
}

/// Leaves each projective result in `keys`, and returns a bound on the stack that it used.
#[inline(never)]
pub(super) fn multiply<S: Shape, const MAX: usize>(
    router: &Router<S>,
    method: Method,
    secrets: &[impl AsRef<[u8]>],
    keys: &mut Keys,
) -> usize {
    for (scalar, secret) in keys.scalars.iter_mut().zip(secrets) {
        *scalar = S::scalar(secret.as_ref(), method);
    }
    let (mut done, mut depth) = (0, 0);
    if const { MAX > 1 } {
        let backend = router.backend::<true>(method);
        while done + fewest_keys(backend, method) <= keys.count() {
            depth = run::<S, true>(router, backend, method, keys.part(done, backend.lanes()));
            done += backend.lanes();
        }
    }
    for i in done..keys.count() {
        let backend = router.backend::<false>(method);
        depth = depth.max(run::<S, false>(router, backend, method, keys.part(i, 1)));
    }
    depth
}

fn run<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    backend: Backend,
    method: Method,
    keys: Keys,
) -> usize {
    let depth = if S::HAS_MU_TABLE && method == Method::Mu {
        mu::run(router.curve, backend, BATCH, keys)
    } else {
        dispatch::<_, _, BATCH>(backend, Multiplication::<S> { method, keys, shape: PhantomData })
    };
    depth.expect("a route holds only fields that exist")
}

/// Runs `work` under the guard, on room for `count` keys.
#[inline(never)]
pub(super) fn with_workspace<const MAX: usize>(
    count: usize,
    work: impl FnOnce(&mut Keys) -> usize,
) {
    if count > 0 {
        let mut workspace = Workspace::<MAX>::default();
        guarded(|| work(&mut workspace.keys(count)));
    }
}

/// Scalar multiplications that are ready to run. They return a bound on the stack that they used.
struct Multiplication<'a, S> {
    method: Method,
    keys: Keys<'a>,
    shape: PhantomData<S>,
}

impl<S: Shape> Job<S::Prime> for Multiplication<'_, S> {
    type Output = usize;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(mut self, cpu: F::Cpu) -> usize {
        S::per_lane::<F>(cpu, self.method, &mut self.keys);
        depth::per_lane::<S, F>(self.method)
    }

    fn packed<F: FieldElement<Prime = S::Prime, Word: Quad>>(mut self, cpu: F::Cpu) -> usize {
        S::packed::<F>(cpu, self.method, &mut self.keys);
        depth::packed::<F>(self.method)
    }
}
