//! Shares the keys of a call out among the back ends. Each function returns a bound on the stack
//! that it used.

use core::marker::PhantomData;

use super::dispatch::{Job, dispatch};
use super::route::Router;
#[cfg(feature = "alloc")]
use super::route::{FEWEST_FOR_AFFINE_SUMS, keys_in_a_vector, takes_affine_sums};
use super::{depth, mu};
use crate::arch::{Portable, Quad};
use crate::backend::Backend;
use crate::field::{FieldElement, Fields};
use crate::ladder::PointBatch;
use crate::shape::{Method, Shape};

#[inline(always)]
pub fn multiply_base<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    keys: &mut PointBatch,
) -> usize {
    let method = router.fixed_base_method();
    if method == Method::Variable {
        keys.x.fill(S::BASE.0);
        keys.y.fill(S::BASE.1);
    }
    multiply::<S, BATCH, true>(router, method, secrets, keys)
}

#[inline(always)]
pub fn multiply_peers<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    keys: &mut PointBatch,
) -> usize {
    for (i, peer) in peers.iter().enumerate() {
        (keys.x[i], keys.y[i]) = S::point(peer.as_ref());
    }
    multiply::<S, BATCH, false>(router, Method::Variable, secrets, keys)
}

/// Leaves each projective result in `keys`. Unless it may read `TABLES`, it links none.
#[inline(never)]
pub fn multiply<S: Shape, const BATCH: bool, const TABLES: bool>(
    router: &Router<S>,
    method: Method,
    secrets: &[impl AsRef<[u8]>],
    keys: &mut PointBatch,
) -> usize {
    for (scalar, secret) in keys.scalars.iter_mut().zip(secrets) {
        *scalar = S::scalar(secret.as_ref(), method);
    }
    #[cfg_attr(not(feature = "alloc"), allow(unused_mut, reason = "no key is done in lanes"))]
    let (mut done, mut depth) = (0, 0);
    #[cfg(feature = "alloc")]
    if const { BATCH } {
        let backend = router.backend::<true>(method);
        if const { TABLES && S::HAS_AFFINE_COMB }
            && method == Method::Comb
            && keys.count() >= FEWEST_FOR_AFFINE_SUMS * backend.lanes()
            && takes_affine_sums(backend.lanes())
        {
            let keys = keys.part(0, keys.count());
            return run::<S, true>(backend, AffineComb::<S>(keys, PhantomData));
        }
        let (fewest, lanes) = keys_in_a_vector::<S>(backend, method);
        while done + fewest <= keys.count() {
            depth = by_method::<S, true, TABLES>(router, backend, method, keys.part(done, lanes));
            done += lanes;
        }
    }
    for i in done..keys.count() {
        let backend = router.backend::<false>(method);
        depth = depth.max(by_method::<S, false, TABLES>(router, backend, method, keys.part(i, 1)));
    }
    depth
}

fn by_method<S: Shape, const BATCH: bool, const TABLES: bool>(
    router: &Router<S>,
    backend: Backend,
    method: Method,
    keys: PointBatch,
) -> usize {
    if const { TABLES } && method == Method::Comb {
        run::<S, BATCH>(backend, Comb::<S>(keys, PhantomData))
    } else if const { TABLES && S::HAS_MU_TABLE } && method == Method::Mu {
        mu::run(router.curve, backend, BATCH, keys).expect(ROUTED)
    } else {
        run::<S, BATCH>(backend, Variable::<S>(keys, PhantomData))
    }
}

/// Makes every result affine, with one inversion.
#[inline(never)]
#[cfg_attr(
    not(feature = "alloc"),
    allow(unused_variables, reason = "there are no lanes to choose")
)]
pub fn to_affine<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    keys: &mut PointBatch,
    wants_y: bool,
) -> usize {
    #[cfg(feature = "alloc")]
    if const { BATCH } && keys.count() > 2 {
        let job = ToAffine::<S>(keys.part(0, keys.count()), wants_y, PhantomData);
        return run::<S, true>(router.backend::<true>(Method::Variable), job);
    }
    let room = &mut [<S::Prime as Fields>::Portable::zero(Portable); 2][..keys.count()];
    S::to_affine(Portable, keys, room, wants_y);
    depth::per_lane::<S, <S::Prime as Fields>::Portable>(Method::Comb)
}

const ROUTED: &str = "a route holds only fields that exist";

fn run<S: Shape, const BATCH: bool>(
    backend: Backend,
    job: impl Job<S::Prime, Output = usize>,
) -> usize {
    dispatch::<_, _, BATCH>(backend, job).expect(ROUTED)
}

macro_rules! routine {
    ($method:ident, $per_lane:ident, $packed:ident) => {
        struct $method<'a, S>(PointBatch<'a>, PhantomData<S>);

        impl<S: Shape> Job<S::Prime> for $method<'_, S> {
            type Output = usize;

            fn per_lane<F: FieldElement<Prime = S::Prime>>(mut self, cpu: F::Cpu) -> usize {
                S::$per_lane::<F>(cpu, &mut self.0);
                depth::per_lane::<S, F>(Method::$method)
            }

            fn packed<F: FieldElement<Prime = S::Prime, Word: Quad>>(
                mut self,
                cpu: F::Cpu,
            ) -> usize {
                S::$packed::<F>(cpu, &mut self.0);
                depth::packed::<S, F>(Method::$method)
            }

            #[cfg(all(
                arm_kernels,
                target_feature = "neon",
                target_endian = "little",
                feature = "x25519"
            ))]
            fn on_neon<const BATCH: bool>(mut self) -> usize {
                if const { super::route::uses_both_multipliers::<S>(Method::$method) } {
                    super::both_multipliers::run::<BATCH>(&mut self.0)
                } else {
                    super::dispatch::on_four_neon_lanes::<_, _, BATCH>(self)
                }
            }
        }
    };
}

routine!(Variable, per_lane, packed);
routine!(Comb, comb, packed_comb);

#[cfg(feature = "alloc")]
struct AffineComb<'a, S>(PointBatch<'a>, PhantomData<S>);

#[cfg(feature = "alloc")]
impl<S: Shape> Job<S::Prime> for AffineComb<'_, S> {
    type Output = usize;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(mut self, cpu: F::Cpu) -> usize {
        if const { takes_affine_sums(F::LANES) } {
            S::affine_comb::<F>(cpu, &mut self.0);
        } else {
            unreachable!("{ROUTED}");
        }
        depth::per_lane::<S, F>(Method::Comb)
    }
}

#[cfg(feature = "alloc")]
struct ToAffine<'a, S>(PointBatch<'a>, bool, PhantomData<S>);

#[cfg(feature = "alloc")]
impl<S: Shape> ToAffine<'_, S> {
    fn on<F: FieldElement<Prime = S::Prime>>(mut self, cpu: F::Cpu) -> usize {
        use crate::arch::Cpu;

        let zero = cpu.enter(crate::arch::unroll::inlined!(|| F::zero(cpu)));
        let mut room = crate::ladder::Scratch::filled(self.0.count().div_ceil(F::LANES), &zero);
        S::to_affine(cpu, &mut self.0, &mut room, self.1);
        depth::per_lane::<S, F>(Method::Comb)
    }
}

#[cfg(feature = "alloc")]
impl<S: Shape> Job<S::Prime> for ToAffine<'_, S> {
    type Output = usize;

    /// On one lane, the assembly would save too little to be compiled for this.
    fn per_lane<F: FieldElement<Prime = S::Prime>>(self, cpu: F::Cpu) -> usize {
        if const { F::LANES == 1 } {
            self.on::<<S::Prime as Fields>::Portable>(Portable)
        } else {
            self.on::<F>(cpu)
        }
    }
}
