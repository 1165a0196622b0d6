//! What each kind of routine must do on a Weierstrass curve.

use foldhash::HashMap;
use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::curve::{Comb, WeierstrassCurve};
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::ladder::{co_z, glv};

use super::jacobian::{Formulas, Reader};
use super::packed::{CoZ, Complete};
use super::product::check_divisors;
use super::run::{multiply, peer};
use super::scalar::{Log, Scalar};
use super::session::{self, name, named};
use super::table::{self, row_log};
use super::term::{Id, one};
use super::{Curve, quotients};
use crate::paths::{Row, Run};
use crate::report::rely_on;

type Recode = fn(&Uint) -> Uint;
type Given = HashMap<[Id; 2], (Log, Id)>;

pub struct Weierstrass {
    formulas: Formulas,
    co_z: CoZ,
    complete: Complete,
    odd: (Scalar, Recode),
    lengthened: (Scalar, Recode),
    split: (Scalar, Recode),
    signs: Scalar,
    comb: Comb,
    table: &'static [TableColumn],
    bytes: usize,
}

impl Weierstrass {
    pub fn of<C: WeierstrassCurve>() -> Self {
        session::start::<C::Prime>();
        let split = |scalar: &Uint| {
            let mut scalars = [*scalar];
            glv::split_scalars::<C>(&mut scalars);
            scalars[0]
        };
        Self {
            formulas: Formulas::of::<C>(),
            co_z: CoZ::of::<C>(),
            complete: Complete::of::<C>(),
            odd: (Scalar::odd(&C::ORDER), Uint::clone),
            lengthened: (Scalar::lengthened(&C::ORDER), co_z::lengthen::<C>),
            split: (Scalar::split(&C::ORDER, &C::ENDOMORPHISM), split),
            signs: Scalar::signs(&C::ORDER, C::COMB, C::ORDER.bit_length()),
            comb: C::COMB,
            table: C::TABLE,
            bytes: C::Prime::BYTES,
        }
    }

    fn reader<'a>(&'a self, scalar: &'a Scalar, key: usize, given: &'a Given) -> Reader<'a> {
        Reader { formulas: &self.formulas, scalar, key, given, found: HashMap::default() }
    }
}

impl Curve for Weierstrass {
    fn check(&self, row: &Row, count: usize) {
        let is = |name| row.routine.contains(name);
        let base = |key| Given::from_iter([(peer(key), (Log::constant(1), one()))]);
        let is_k = |scalar: &Scalar, key, given: &Given, result| {
            assert!(
                self.reader(scalar, key, given).log(result) == scalar.value,
                "the result is not k·P"
            );
        };
        match row.run {
            // The name only chooses how to read the result.
            Run::Exchange(routine) => {
                let (scalar, recode) = if is("co_z") {
                    &self.lengthened
                } else if is("glv") {
                    &self.split
                } else {
                    &self.odd
                };
                scalar.rely_on_its_form();
                multiply(routine, count, None, *recode, |key, result| {
                    match (is("co_z"), is("packed")) {
                        (true, _) => self.co_z.check(scalar, key, peer(key), result),
                        (_, true) => self.complete.check(scalar, key, peer(key), result),
                        _ => is_k(scalar, key, &base(key), result),
                    }
                });
            }
            Run::Comb(routine) => {
                self.signs.rely_on_its_form();
                rely_on("tables, constants, comb");
                for peer_table in [None, Some(&*table::of_unknowns(self.comb, 2))] {
                    let entries = table::read(self.comb, peer_table.unwrap_or(self.table));
                    let given = entries.into_iter().map(|(xy, log)| (xy, (log, one()))).collect();
                    multiply(routine, count, peer_table, Uint::clone, |key, result| {
                        is_k(&self.signs, key, &given, result)
                    });
                }
            }
            Run::Mu(_) => panic!("only an X curve has a μ-ladder"),
            Run::Affine(routine) => quotients::check_affine(routine, count, &[2, 3]),
            Run::Root(routine) => {
                let candidates = quotients::check_roots(routine, row.lanes, count);
                if !candidates.into_iter().all(quotients::is_eulers_root) {
                    rely_on("loops, roots, every square has one found");
                }
            }
            Run::PeerRows(routine) => {
                session::new_run();
                let mut key = vec![4; 1 + 2 * self.bytes];
                key[1..]
                    .chunks_mut(self.bytes)
                    .zip(peer(0))
                    .for_each(|(bytes, id)| name(id).write_be_bytes(bytes));
                let (rows, given) = (routine(&key).expect("the key has no table"), base(0));
                assert_eq!(rows.len(), self.comb.rows, "the count of rows is wrong");
                let mut reader = self.reader(&self.signs, 0, &given);
                for (i, [x, y, z, _]) in rows.as_flattened().iter().enumerate() {
                    assert!(
                        reader.log([x, y, z].map(named)) == row_log(i / 2, i % 2),
                        "row {} is wrong",
                        i / 2
                    );
                }
                check_divisors();
            }
            Run::PeerTable(routine) => {
                let mut given = Given::default();
                let built = routine(&table::unknown_rows(self.comb, |[x, y, z, _], log| {
                    _ = given.insert([x, y], (log, z))
                }));
                let mut reader = self.reader(&self.signs, 0, &given);
                for (i, ([x, y], log)) in table::read(self.comb, &built).into_iter().enumerate() {
                    assert!(reader.log([x, y, one()]) == log, "entry {i} is wrong");
                }
                for [x, y] in table::all_built(self.formulas.scale()) {
                    reader.log([x, y, one()]);
                }
                check_divisors();
            }
        }
    }
}
