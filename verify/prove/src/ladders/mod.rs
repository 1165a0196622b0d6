//! The ladders, windows and combs, run on small curves for every scalar.

mod answers;
mod curves;
mod field;
mod routines;

use std::cell::LazyCell;
use std::ops::Range;
use std::slice;

use ladderdh::__internals::arch::{Emulated, TableColumn};
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::ladder::montgomery_ladder::three_lane_ladder;
use ladderdh::__internals::shape::{Method, MontgomeryShape, WeierstrassShape};
use ladderdh::Curve;
use tables::{MontgomeryTables, weierstrass_comb};

use crate::report::{Report, Verdict};
use answers::Answers;
use field::Small;
use routines::{Route, Routines};

struct SmallCurve {
    routines: Routines,
    answers: Answers,
    /// From the generator of the real tables.
    comb: Box<[TableColumn]>,
}

type Operation = (&'static str, fn(&SmallCurve) -> Verdict);

/// Places in [`Routines::layouts`].
const PER_LANE: Range<usize> = 0..2;
const PACKED: Range<usize> = 2..3;
const AFFINE: Range<usize> = 3..5;

const MONTGOMERY: &[Operation] = &[
    ("ladder", |curve| curve.exchanges(PER_LANE)),
    ("packed ladder", |curve| curve.exchanges(PACKED)),
    ("μ-ladder", |curve| curve.public_keys(Method::Mu, PER_LANE)),
];

const WEIERSTRASS: &[Operation] = &[
    ("window", |curve| curve.exchanges(PER_LANE)),
    ("packed exchange", |curve| curve.exchanges(PACKED)),
    ("affine comb", |curve| curve.public_keys(Method::Comb, AFFINE)),
];

const COMBS: &[Operation] = &[
    ("comb", |curve| curve.public_keys(Method::Comb, PER_LANE)),
    ("packed comb", |curve| curve.public_keys(Method::Comb, PACKED)),
    ("peer's table", SmallCurve::prepared_exchanges),
];

macro_rules! small_curve {
    (montgomery $curve:ident) => {
        SmallCurve {
            routines: Routines::of::<MontgomeryShape<curves::$curve>>(),
            answers: Answers::montgomery::<curves::$curve>(),
            comb: MontgomeryTables::of::<curves::$curve>().comb,
        }
    };
    (weierstrass $curve:ident) => {
        SmallCurve {
            routines: Routines::of::<WeierstrassShape<curves::$curve>>(),
            answers: Answers::weierstrass::<curves::$curve>(),
            comb: weierstrass_comb::<curves::$curve>(),
        }
    };
}

pub fn prove(report: &mut Report) {
    macro_rules! namesakes {
        ($($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {
            [$((ladderdh::$curve::ID, (|| small_curve!($shape $curve)) as fn() -> SmallCurve)),*]
        };
    }
    let operations = each_curve!(C => { montgomery: MONTGOMERY, weierstrass: WEIERSTRASS });
    for ((id, make), operations) in with_curves!(namesakes).into_iter().zip(operations) {
        let curve = LazyCell::new(make);
        for (name, proof) in operations.iter().chain(COMBS) {
            report.claim(id, "its small curve", name, || proof(&curve));
        }
    }
    report.claim(ladderdh::X25519::ID, "its small curve", "three-lane ladder", || {
        type Prime = <curves::X25519 as MontgomeryCurve>::Prime;
        let mut curve = small_curve!(montgomery X25519);
        curve.routines.layouts[PACKED.start].multiply = |_, keys| {
            three_lane_ladder::<curves::X25519, Small<Prime, Emulated<4>>>(Emulated, keys)
        };
        curve.exchanges(PACKED)
    });
}

impl SmallCurve {
    fn routes<'a>(&self, method: Method, table: Option<&'a [TableColumn]>) -> [Route<'a>; 5] {
        self.routines.layouts.map(|layout| Route {
            layout,
            method,
            table,
            makes_public_keys: false,
        })
    }

    fn exchanges(&self, layouts: Range<usize>) -> Verdict {
        for &route in &self.routes(Method::Variable, None)[layouts] {
            self.routines.try_all(route, &self.answers, &self.answers.peers)?;
        }
        Ok(())
    }

    fn public_keys(&self, method: Method, layouts: Range<usize>) -> Verdict {
        for route in &self.routes(method, Some(&self.comb))[layouts] {
            let route = Route { makes_public_keys: true, ..*route };
            self.routines.try_all(route, &self.answers, slice::from_ref(&self.answers.base))?;
        }
        Ok(())
    }

    fn prepared_exchanges(&self) -> Verdict {
        for peer in &self.answers.peers {
            let key = &peer.key[..self.answers.public_len];
            let table = (self.routines.peer_table)(key);
            if table.is_some() != peer.has_table {
                return Err(
                    format!("the point {key:02x?} has the wrong table, or lacks one").into()
                );
            }
            if table.is_some() {
                for &route in &self.routes(Method::Comb, table.as_deref())[..PACKED.end] {
                    self.routines.try_all(route, &self.answers, slice::from_ref(peer))?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_in_any_entry_of_a_comb_is_refuted() {
        let mut curve = small_curve!(weierstrass P192);
        assert_eq!(curve.public_keys(Method::Comb, 0..AFFINE.end), Ok(()));
        // Its blocks have one entry, and its coordinates three words.
        for page in (0..curve.comb.len()).step_by(3) {
            curve.comb[page].0[0] ^= 1;
            for layout in 0..AFFINE.end {
                assert!(
                    curve.public_keys(Method::Comb, layout..layout + 1).is_err(),
                    "page {page}"
                );
            }
            curve.comb[page].0[0] ^= 1;
        }
    }

    #[test]
    fn one_wrong_result_is_refuted_in_each_layout() {
        let mut curve = small_curve!(montgomery X25519);
        curve.answers.peers.truncate(5);
        for &route in &curve.routes(Method::Variable, None)[..PACKED.end] {
            for (peer, secret) in [(0, 0), (0, 63), (2, 31), (4, 0), (4, 63)] {
                for is_right in [false, true] {
                    curve.answers.peers[peer].results[secret][0] ^= 1;
                    let verdict =
                        curve.routines.try_all(route, &curve.answers, &curve.answers.peers);
                    assert_eq!(verdict.is_ok(), is_right);
                }
            }
        }
    }
}
