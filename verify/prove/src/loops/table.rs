//! A comb's table, as the points that its entries stand for.

use std::array::from_fn;

use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::curve::{Comb, STRANDS};
use ladderdh::__internals::ladder::peer_table::Rows;
use num_bigint::BigInt;

use super::pattern::Pattern;
use super::product::is_nonzero;
use super::recorder::entries;
use super::scalar::Log;
use super::session::{self, name};
use super::term::{Id, Op, unknown};

/// The `N` coordinates of each entry, and the logarithm that it must have.
pub fn read<const N: usize>(comb: Comb, table: &[TableColumn]) -> Vec<([Id; N], Log)> {
    let (words, columns) =
        (session::with(|session| session.words), Vec::from_iter(table.iter().map(entries)));
    assert_eq!(
        table.len(),
        comb.blocks() * comb.columns_per_word() * N * words,
        "the table has the wrong length"
    );
    let entry = |block: usize, index: usize| {
        let own = &columns[(block * comb.columns_per_word() + index / 16) * N * words..];
        let coordinate = |i: usize| {
            Vec::from_iter(own[i * words..][..words].iter().map(|column| column[index % 16]))
        };
        let tooth = |tooth: usize| {
            let row = (block * comb.teeth + tooth).checked_sub(comb.idle_teeth())?;
            Some(
                BigInt::from(if (index + comb.entries()) >> tooth & 1 == 1 { 1 } else { -1 })
                    << (STRANDS * row),
            )
        };
        let log: BigInt = (0..comb.teeth).filter_map(tooth).sum();
        (from_fn(|i| session::read(Op::FromTable, &coordinate(i))), Log::constant(log))
    };
    (0..comb.blocks())
        .flat_map(|block| (0..comb.entries()).map(move |index| entry(block, index)))
        .collect()
}

/// Any peer's table. Its unknowns are numbered past those of any key.
pub fn of_unknowns(comb: Comb, coordinates: usize) -> Box<[TableColumn]> {
    let words = session::with(|session| session.words);
    let names =
        (0..comb.blocks() * comb.entries() * coordinates).map(|i| name(unknown(10_000 + i)));
    let all = Vec::from_iter(names.flat_map(|name| name.0.into_iter().take(words)));
    comb.table(coordinates * words, |block, index| {
        &all[(block * comb.entries() + index) * coordinates * words..]
    })
}

/// The logarithm of a prepared peer's row, or of `twice` that.
pub fn row_log(row: usize, twice: usize) -> Log {
    Log::constant(BigInt::from(1) << (STRANDS * row + twice))
}

/// Starts a run on any peer's rows. `note` learns each one's coordinates and logarithm.
pub fn unknown_rows(comb: Comb, mut note: impl FnMut([Id; 4], Log)) -> Rows {
    session::new_run();
    let mut point = |row: usize, twice: usize| {
        let coordinates = from_fn(|i| unknown(8 * row + 4 * twice + i));
        is_nonzero(coordinates[2]);
        note(coordinates, row_log(row, twice));
        coordinates.map(name)
    };
    (0..comb.rows).map(|row| [point(row, 0), point(row, 1)]).collect()
}

/// Each entry that was built, as the `N` coordinates that the `pattern` gives. Some are thrown away, but all
/// share an inversion.
pub fn all_built<const N: usize>(pattern: &Pattern) -> Vec<[Id; N]> {
    let vectors = session::with(|session| session.run.vectors.clone());
    let entry = |run: &[Vec<Id>], lane: usize| {
        from_fn(|i| session::read(Op::FromTable, &name(run[i][lane]).0))
    };
    let candidates =
        vectors.windows(N).flat_map(|run| (0..run[0].len()).map(move |lane| (run, lane)));
    let candidates = candidates.filter(|(run, lane)| run.iter().all(|vector| *lane < vector.len()));
    candidates
        .map(|(run, lane)| entry(run, lane))
        .filter(|entry| pattern.find(entry).is_some())
        .collect()
}
