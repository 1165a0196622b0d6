//! Runs a routine on keys that stand for all keys.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::ladder::PointBatch;

use super::product::check_divisors;
use super::session::{self, name, named};
use super::term::{Id, unknown};
use crate::paths::OnPoints;

/// The x and y of that key's peer.
pub fn peer(key: usize) -> [Id; 2] {
    [unknown(2 * key), unknown(2 * key + 1)]
}

/// Gives `check` each key's x, y and z. `recode` is what the routine does to a scalar before it reads it.
pub fn multiply(
    routine: OnPoints,
    count: usize,
    peer_table: Option<&[TableColumn]>,
    recode: fn(&Uint) -> Uint,
    mut check: impl FnMut(usize, [Id; 3]),
) {
    session::new_run();
    let mut room = vec![Uint::ZERO; 4 * count];
    let points = &mut PointBatch { peer_table, ..PointBatch::within(&mut room) };
    for key in 0..count {
        // Its value only tells the keys apart.
        points.scalars[key] = Uint::small(2 * key as u64 + 1).shl(100).plus(&Uint::ONE);
        session::with(|session| session.run.scalars.insert(recode(&points.scalars[key]).0, key));
        [points.x[key], points.y[key]] = peer(key).map(name);
    }
    routine(points);
    (0..count).for_each(|key| {
        check(key, [points.x[key], points.y[key], points.z[key]].map(|value| named(&value)))
    });
    // Lanes past the last key repeat it. They matter where they share an inversion.
    if let [.., x, y, z] = &session::with(|session| session.run.vectors.clone())[..]
        && count > x.len()
        && !count.is_multiple_of(x.len())
    {
        (count % x.len()..x.len()).for_each(|lane| check(count - 1, [x[lane], y[lane], z[lane]]));
    }
    check_divisors();
}
