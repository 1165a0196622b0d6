//! From the bytes of keys to the bytes of results, for one key or a chunk of a batch.
//!
//! For one key, all of this is inlined into one function under one guard. That calls only the routines
//! of its rows, so a call with cold caches fetches few pages.

use core::iter::zip;

use super::choice::Engine;
use super::mu;
use super::plan::{FixedBase, Plan};
use super::route::Route;
use super::table::{Affine, Affines, Exchange, Exchanges, Key, Keys, OnPoints, Tables, route};
use crate::arch::unroll::inlined;
use crate::arch::{TableColumn, with_mode_and_wipe};
use crate::error::Error;
use crate::ladder::PointBatch;
use crate::uint::Uint;

pub fn plan<S: Tables>(engine: Engine) -> Plan {
    const IN_LANES: bool = cfg!(feature = "alloc");
    let keys = Multiplication::of_base::<S, IN_LANES>(engine);
    let exchanges = Multiplication::of_peers::<S, IN_LANES>(engine);
    Plan {
        public_key: keys.route.one[0].backend,
        diffie_hellman: exchanges.route.one[0].backend,
        batch_public_keys: keys.route.backend(),
        batch_diffie_hellman: exchanges.route.backend(),
        fixed_base: keys.method,
    }
}

/// Takes one secret, or any number in a `BATCH`.
#[inline(always)]
pub fn public_keys<S: Tables, const BATCH: bool>(
    engine: Engine,
    secrets: &[impl AsRef<[u8]>],
    publics: &mut [impl AsMut<[u8]>],
) {
    let own = Multiplication::of_base::<S, BATCH>(engine);
    let affine = route::<S, Affine, Affines, BATCH>(engine);
    let work = inlined!(|points: &mut PointBatch| {
        let depth = own.run::<S>(secrets, |_| S::BASE, points).max(run(affine, points));
        write_publics::<S>(points, secrets, publics);
        depth
    });
    with_points::<BATCH, 1>(secrets.len(), work);
}

/// If they are `PREPARED`, the comb's `table` is that of every peer. That is a constant, so that even a
/// debug build that only exchanges links no comb.
#[inline(always)]
pub fn exchanges<S: Tables, const BATCH: bool, const PREPARED: bool>(
    engine: Engine,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    table: Option<&[TableColumn]>,
    shared: &mut [impl AsMut<[u8]>],
) -> Verdict {
    let theirs = if const { PREPARED } {
        Multiplication::by_comb::<S, BATCH>(engine)
    } else {
        Multiplication::of_peers::<S, BATCH>(engine)
    };
    let (affine, mut is_usable) = (route::<S, Affine, Affines, BATCH>(engine), true);
    let work = inlined!(|points: &mut PointBatch| {
        let (peer_table, wants_y) = (table, S::SHARED_PREFIX_LEN > 0);
        let points = &mut PointBatch { peer_table, wants_y, ..points.part(0, secrets.len()) };
        let depth = theirs.run::<S>(secrets, |i| S::point(peers[i].as_ref()), points);
        let depth = depth.max(run(affine, points));
        is_usable = write_shared::<S, BATCH>(points, secrets, shared);
        depth
    });
    with_points::<BATCH, 1>(secrets.len(), work);
    verdict::<S>(is_usable, shared)
}

/// Both of the above, with one inversion for all.
#[inline(always)]
pub fn encapsulations<S: Tables, const BATCH: bool>(
    engine: Engine,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    table: Option<&[TableColumn]>,
    publics: &mut [impl AsMut<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) -> Verdict {
    let own = Multiplication::of_base::<S, BATCH>(engine);
    let theirs = match table {
        Some(_) => Multiplication::by_comb::<S, BATCH>(engine),
        None => Multiplication::of_peers::<S, BATCH>(engine),
    };
    let (affine, mut is_usable) = (route::<S, Affine, Affines, BATCH>(engine), true);
    let count = secrets.len();
    let work = inlined!(|points: &mut PointBatch| {
        let own_depth = own.run::<S>(secrets, |_| S::BASE, &mut points.part(0, count));
        let second = &mut PointBatch { peer_table: table, ..points.part(count, count) };
        let shared_depth = theirs.run::<S>(secrets, |i| S::point(peers[i].as_ref()), second);
        let depth = run(affine, points);
        write_publics::<S>(points, secrets, publics);
        is_usable = write_shared::<S, BATCH>(&points.part(count, count), secrets, shared);
        own_depth.max(shared_depth).max(depth)
    });
    with_points::<BATCH, 2>(2 * count, work);
    verdict::<S>(is_usable, shared)
}

/// Whether a single call's shared secret may be used. A batch checks each as it hands them out.
pub type Verdict = Result<(), Error>;

/// An error that was built under the guard could carry a secret out in its padding. So the check runs again
/// on a refused result, which is no secret.
#[inline(always)]
fn verdict<S: Tables>(is_usable: bool, shared: &mut [impl AsMut<[u8]>]) -> Verdict {
    if is_usable { Ok(()) } else { S::check_shared(shared[0].as_mut()) }
}

/// A method and its rows. They are found before any secret is read, since that may run a self-test.
#[derive(Clone, Copy)]
struct Multiplication {
    method: FixedBase,
    route: Route<OnPoints>,
}

impl Multiplication {
    #[inline(always)]
    fn of_base<S: Tables, const BATCH: bool>(engine: Engine) -> Self {
        match engine.fixed_base {
            FixedBase::Ladder => Self::of_peers::<S, BATCH>(engine),
            method @ FixedBase::MuLadder if S::HAS_MU_TABLE => {
                Self { method, route: mu::route(S::ID, engine, BATCH) }
            }
            _ => Self::by_comb::<S, BATCH>(engine),
        }
    }

    #[inline(always)]
    fn of_peers<S: Tables, const BATCH: bool>(engine: Engine) -> Self {
        Self { method: FixedBase::Ladder, route: route::<S, Exchange, Exchanges, BATCH>(engine) }
    }

    #[inline(always)]
    fn by_comb<S: Tables, const BATCH: bool>(engine: Engine) -> Self {
        Self { method: FixedBase::Comb, route: route::<S, Key, Keys, BATCH>(engine) }
    }

    /// Leaves each secret times its `point` in `points`, projective.
    #[inline(always)]
    fn run<S: Tables>(
        self,
        secrets: &[impl AsRef<[u8]>],
        point: impl Fn(usize) -> (Uint, Uint),
        points: &mut PointBatch,
    ) -> usize {
        for (i, secret) in secrets.iter().enumerate() {
            points.scalars[i] = S::scalar(secret.as_ref());
            match self.method {
                FixedBase::Comb => points.scalars[i] = S::comb_signs(&points.scalars[i]),
                FixedBase::Ladder => (points.x[i], points.y[i]) = point(i),
                FixedBase::MuLadder => {}
            }
        }
        run(self.route, points)
    }
}

/// Returns a bound on the stack that the routines used.
#[inline(always)]
fn run(route: Route<OnPoints>, points: &mut PointBatch) -> usize {
    #[inline(never)]
    fn share_out(route: Route<OnPoints>, points: &mut PointBatch) -> usize {
        let mut depth = 0;
        route.share_out(points.count(), |run, keys| {
            depth = depth.max(run(&mut points.part(keys.start, keys.len())));
        });
        depth
    }

    if points.count() == 1 { (route.row_for(1).run)(points) } else { share_out(route, points) }
}

#[inline(always)]
fn write_publics<S: Tables>(
    points: &PointBatch,
    secrets: &[impl AsRef<[u8]>],
    publics: &mut [impl AsMut<[u8]>],
) {
    for (i, (secret, public)) in zip(secrets, publics).enumerate() {
        S::write_public(secret.as_ref(), &points.x[i], &points.y[i], public.as_mut());
    }
}

#[inline(always)]
fn write_shared<S: Tables, const BATCH: bool>(
    points: &PointBatch,
    secrets: &[impl AsRef<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) -> bool {
    for (i, (secret, shared)) in zip(secrets, &mut *shared).enumerate() {
        S::write_shared(secret.as_ref(), &points.x[i], &points.y[i], shared.as_mut());
    }
    BATCH || S::check_shared(shared[0].as_mut()).is_ok()
}

/// Runs `work` under the guard, on room for `count` points. Unless it is a `BATCH` there are `SINGLE`
/// of them, on the stack that the guard wipes.
#[inline(always)]
fn with_points<const BATCH: bool, const SINGLE: usize>(
    count: usize,
    mut work: impl FnMut(&mut PointBatch) -> usize,
) {
    #[cfg(feature = "alloc")]
    if const { BATCH } {
        let mut room = crate::ladder::Scratch::filled(4 * count, &Uint::ZERO);
        return with_mode_and_wipe(|| work(&mut PointBatch::within(&mut room)));
    }
    debug_assert_eq!(count, SINGLE);
    with_mode_and_wipe(inlined!(|| {
        // As one array they would be cleared by the C library, on a page of its own.
        let zeros = || [Uint::ZERO; SINGLE];
        let (scalars, x, y, z) = (&mut zeros(), &mut zeros(), &mut zeros(), &mut zeros());
        work(&mut PointBatch { scalars, x, y, z, ..PointBatch::within(&mut []) })
            + 4 * size_of_val(z)
    }));
}
