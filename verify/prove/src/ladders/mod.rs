//! The routine of each row of the tables of paths, run on small curves for every scalar.

mod answers;
mod curves;
mod field;
mod rows;
mod trial;

use std::cell::LazyCell;
use std::slice;

use ladderdh::__internals::arch::TableColumn;
use ladderdh::CurveId;
use tables::{MontgomeryTables, weierstrass_comb};

use crate::report::{Failure, Report, Verdict};
use answers::Answers;
use rows::{Namesake, OnPoints, Row, Run};
use trial::{Encodings, Route};

struct SmallCurve {
    rows: Vec<Run>,
    encodings: Encodings,
    answers: Answers,
    /// From the generator of the real tables.
    comb: Box<[TableColumn]>,
}

macro_rules! small_curve {
    ($curve:ident, $answers:ident, $comb:expr) => {
        SmallCurve {
            rows: rows::all()
                .iter()
                .filter(|row| row.curve == CurveId::$curve)
                .map(|row| row.run)
                .collect(),
            encodings: Encodings::of::<<curves::$curve as Namesake>::Shape>(),
            answers: Answers::$answers::<curves::$curve>(),
            comb: $comb,
        }
    };
    (montgomery $curve:ident) => {
        small_curve!($curve, montgomery, MontgomeryTables::of::<curves::$curve>().comb)
    };
    (weierstrass $curve:ident) => {
        small_curve!($curve, weierstrass, weierstrass_comb::<curves::$curve>())
    };
}

pub fn prove(report: &mut Report) {
    macro_rules! makers {
        ($($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {
            [$((CurveId::$curve, (|| small_curve!($shape $curve)) as fn() -> SmallCurve)),*]
        };
    }
    let rows = rows::all();
    for (id, make) in with_curves!(makers) {
        let curve = LazyCell::new(make);
        let routines = rows.chunk_by(|a, b| (a.curve, a.routine) == (b.curve, b.routine));
        for uses in routines.filter(|uses| uses[0].curve == id) {
            let check = |row: &Row| curve.check(row.run);
            report
                .claim(id, "its small curve", uses[0].routine, || uses.iter().try_for_each(check));
        }
    }
}

/// The routines of one kind among a curve's rows.
macro_rules! of_kind {
    ($curve:expr, $kind:ident) => {
        $curve
            .rows
            .iter()
            .filter_map(|&run| if let Run::$kind(run) = run { Some(run) } else { None })
    };
}

impl SmallCurve {
    /// What else a routine needs comes from other rows.
    fn check(&self, run: Run) -> Verdict {
        let route = |multiply| self.route(multiply);
        let (base, peers) = (slice::from_ref(&self.answers.base), &self.answers.peers[..]);
        let public = |route| Route { makes_public_keys: true, ..route };
        let with_comb = |comb| public(Route { table: Some(&self.comb), ..route(comb) });
        let try_all = |route, peers| Ok(self.encodings.try_all(route, &self.answers, peers)?);
        match run {
            Run::Exchange(multiply) => try_all(route(multiply), peers),
            Run::Comb(comb) => try_all(with_comb(comb), base),
            Run::Mu(multiply) => try_all(public(route(multiply)), base),
            Run::Affine(affine) => {
                let exchange = of_kind!(self, Exchange).max_by_key(|row| row.1).expect("a row");
                let comb = of_kind!(self, Comb).next().expect("a row");
                try_all(Route { affine, ..route(exchange) }, peers)?;
                try_all(Route { affine, ..with_comb(comb) }, base)
            }
            Run::PeerRows(_) => Ok(self.prepared_exchanges()?),
            Run::PeerTable(build) => Ok(self.is_the_same_table(build)?),
            Run::Root => Err(Failure::NotProved("square roots are only tested".into())),
        }
    }

    fn route(&self, multiply: OnPoints) -> Route<'_> {
        let affine = of_kind!(self, Affine).next().expect("a row");
        Route { multiply, affine, table: None, makes_public_keys: false }
    }

    /// Each peer, and the table that `build` makes of its rows.
    fn tables(
        &self,
        build: rows::Build,
    ) -> impl Iterator<Item = (&answers::Peer, Option<Box<[TableColumn]>>)> {
        let rows = of_kind!(self, PeerRows).next().expect("a row");
        let table =
            move |key: &[u8]| rows(&key[..self.answers.public_len]).map(|rows| build(&rows));
        self.answers.peers.iter().map(move |peer| (peer, table(&peer.key)))
    }

    fn first_builder(&self) -> rows::Build {
        of_kind!(self, PeerTable).next().expect("a row")
    }

    fn is_the_same_table(&self, build: rows::Build) -> Result<(), String> {
        let [own, first] =
            [build, self.first_builder()].map(|build| self.tables(build).map(|pair| pair.1));
        if own.eq(first) { Ok(()) } else { Err("the lanes change the table".into()) }
    }

    fn prepared_exchanges(&self) -> Result<(), String> {
        for (peer, table) in self.tables(self.first_builder()) {
            if table.is_some() != peer.has_table {
                return Err(format!(
                    "the point {:02x?} has the wrong table, or lacks one",
                    peer.key
                ));
            }
            for comb in of_kind!(self, Comb).filter(|_| table.is_some()) {
                let route = Route { table: table.as_deref(), ..self.route(comb) };
                self.encodings.try_all(route, &self.answers, slice::from_ref(peer))?;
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
        let combs = Vec::from_iter(of_kind!(curve, Comb).map(Run::Comb));
        assert!(combs.len() >= 5 && combs.iter().all(|&comb| curve.check(comb).is_ok()));
        // Its blocks have one entry, and its coordinates three words.
        for column in (0..curve.comb.len()).step_by(3) {
            curve.comb[column].0[0] ^= 1;
            assert!(combs.iter().all(|&comb| curve.check(comb).is_err()), "column {column}");
            curve.comb[column].0[0] ^= 1;
        }
    }

    #[test]
    fn one_wrong_result_is_refuted_in_each_routine() {
        let mut curve = small_curve!(montgomery X25519);
        curve.answers.peers.truncate(5);
        let exchanges = Vec::from_iter(of_kind!(curve, Exchange).map(Run::Exchange));
        assert!(exchanges.len() >= 4);
        for exchange in exchanges {
            for (peer, secret) in [(0, 0), (0, 63), (2, 31), (4, 0), (4, 63)] {
                for is_right in [false, true] {
                    curve.answers.peers[peer].results[secret][0] ^= 1;
                    assert_eq!(curve.check(exchange).is_ok(), is_right);
                }
            }
        }
    }
}
