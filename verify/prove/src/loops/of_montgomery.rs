//! What each kind of routine must do on an X curve.

use foldhash::HashMap;
use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::curve::{Comb, EdwardsForm, MontgomeryCurve, STRANDS};
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::ladder::peer_table::Rows;

use super::Curve;
use super::algebra::Algebra;
use super::edwards::{Formulas, Given, Reader};
use super::montgomery::Ladders;
use super::pattern::{NO_FORMULA, Pattern};
use super::product::{check_divisors, is_nonzero, must_be_nonzero};
use super::quotients::{self, assuming, last_squares};
use super::run::{multiply, peer};
use super::scalar::{Log, Scalar};
use super::session::{self, name, named};
use super::table::{self, row_log};
use super::term::{Id, Op, Term, get, one, operands, zero};
use crate::formulas::field::big;
use crate::formulas::value::int;
use crate::paths::{Row, Run};
use crate::report::rely_on;

pub struct Montgomery {
    ladders: Ladders,
    formulas: Formulas,
    clamped: Scalar,
    signs: Scalar,
    comb: Comb,
    table: &'static [TableColumn],
    edwards: EdwardsForm,
    bytes: usize,
}

impl Montgomery {
    pub fn of<C: MontgomeryCurve>() -> Self {
        session::start::<C::Prime>();
        Self {
            ladders: Ladders::of::<C>(),
            formulas: Formulas::of::<C>(),
            clamped: Scalar::clamped(C::SCALAR_BITS, C::COFACTOR_BITS),
            signs: Scalar::signs(&C::ORDER, C::COMB, STRANDS * C::COMB.rows),
            comb: C::COMB,
            table: C::TABLE,
            edwards: C::EDWARDS,
            bytes: C::Prime::BYTES,
        }
    }

    fn reader<'a>(&'a self, key: usize, given: &'a Given) -> Reader<'a> {
        Reader {
            formulas: &self.formulas,
            scalar: &self.signs,
            key,
            given,
            found: HashMap::default(),
        }
    }

    /// The rows, and the x, y, z and t of their base. Those are the cofactor times the peer's point, which
    /// then has odd order. A key that gets no rows takes the ladder.
    fn edwards_base(&self, routine: fn(&[u8]) -> Option<Rows>) -> (Rows, [Id; 4]) {
        let (u, mut key) = (peer(0)[0], vec![0; self.bytes]);
        name(u).write_le_bytes(&mut key);
        let (rows, stored) = assuming(&[], || routine(&key));
        assert!(rows.is_none(), "a root is used unchecked");
        let ([checked, root], square) = (last_squares(&stored, 1)[0], stored[stored.len() - 1]);
        let (rows, all) = assuming(&[(checked, square)], || routine(&key));
        // Its x is stored to be tested, and then the point.
        let base @ [x, y, z, t]: [Id; 4] = all[stored.len() + 1..][..4].try_into().unwrap();
        assert!(
            assuming(&[(checked, square), (x, zero())], || routine(&key)).0.is_none(),
            "x may be zero"
        );
        is_nonzero(x);
        must_be_nonzero(z);
        check_divisors();

        let multiple = first_sum(y, &|xz| self.ladders.before_cofactor(xz) == Some([u, one()]))
            .expect(NO_FORMULA);
        let mut algebra = Algebra::with_unknowns(&[multiple[0], multiple[1], root]);
        (algebra.value(checked) - algebra.value(square)).assume_zero();
        let ([x, y, z, t], [above, below]) =
            ([x, y, z, t].map(|id| algebra.value(id)), multiple.map(|id| algebra.value(id)));
        let (d, sign) = (
            int(big(&self.edwards.twice_d)) / int(2),
            int(if self.edwards.negates_u { -1 } else { 1 }),
        );
        let equations = [
            y * y - x * x - z * z - d * t * t,
            x * y - z * t,
            above * (z - y) - sign * below * (z + y),
        ];
        assert!(
            equations.iter().all(|it| it.is_zero()),
            "the base is not the peer's point on the Edwards form"
        );
        (rows.expect("the key has no table"), base)
    }
}

/// The operands of the first sum within `id` that are `wanted`.
fn first_sum(id: Id, wanted: &dyn Fn([Id; 2]) -> bool) -> Option<[Id; 2]> {
    operands(Op::Add, id).filter(|&pair| wanted(pair)).or_else(|| match &*get(id) {
        Term::Op(_, parts) => parts.iter().find_map(|&part| first_sum(part, wanted)),
        _ => None,
    })
}

impl Curve for Montgomery {
    fn check(&self, row: &Row, count: usize) {
        let holes =
            |pattern: &Pattern, found: &[Id]| pattern.find(found).expect(NO_FORMULA).holes(0);
        match row.run {
            Run::Exchange(routine) => {
                self.clamped.rely_on_its_form();
                multiply(routine, count, None, Uint::clone, |key, [x, _, z]| {
                    self.ladders.check_ladder(&self.clamped, key, peer(key)[0], [x, z]);
                });
            }
            Run::Mu(routine) => {
                self.clamped.rely_on_its_form();
                multiply(routine, count, None, Uint::clone, |key, [x, _, z]| {
                    self.ladders.check_mu_ladder(&self.clamped, key, [x, z]);
                });
            }
            Run::Comb(routine) => {
                self.signs.rely_on_its_form();
                ["tables, constants, comb", "tables, constants, Edwards form"]
                    .into_iter()
                    .for_each(rely_on);
                for peer_table in [None, Some(&*table::of_unknowns(self.comb, 3))] {
                    let (entries, mut given) = (
                        table::read(self.comb, peer_table.unwrap_or(self.table)),
                        Given::default(),
                    );
                    given
                        .entries
                        .extend(entries.into_iter().map(|([a, b, dxy], log)| ([a, b], (log, dxy))));
                    multiply(routine, count, peer_table, Uint::clone, |key, [x, _, z]| {
                        let log = self
                            .reader(key, &given)
                            .log(holes(&self.formulas.montgomery_u, &[x, z]));
                        assert!(log == self.signs.value, "the result is not k·P");
                    });
                }
            }
            Run::Affine(routine) => quotients::check_affine(routine, count, &[1]),
            Run::Root(_) => panic!("an X curve has no compressed points"),
            Run::PeerRows(routine) => {
                rely_on("tables, constants, Edwards form");
                let ((rows, base), mut given) = (self.edwards_base(routine), Given::default());
                given.add_point(base, Log::constant(1));
                assert_eq!(rows.len(), self.comb.rows, "the count of rows is wrong");
                let mut reader = self.reader(0, &given);
                for (i, point) in rows.as_flattened().iter().enumerate() {
                    let log =
                        reader.log(holes(&self.formulas.coordinates, &point.each_ref().map(named)));
                    assert!(log == row_log(i / 2, i % 2), "row {} is wrong", i / 2);
                }
            }
            Run::PeerTable(routine) => {
                let mut given = Given::default();
                let built = routine(&table::unknown_rows(self.comb, |point, log| {
                    given.add_point(point, log)
                }));
                let mut reader = self.reader(0, &given);
                for (i, ([a, b, dxy], log)) in
                    table::read(self.comb, &built).into_iter().enumerate()
                {
                    assert!(reader.entry([a, b], Some(dxy)) == log, "entry {i} is wrong");
                }
                for [a, b, dxy] in table::all_built(&self.formulas.entry_coordinates) {
                    reader.entry([a, b], Some(dxy));
                }
                check_divisors();
            }
        }
    }
}
