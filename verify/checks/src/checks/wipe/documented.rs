//! Holds the library to the stack figures in the docs.

use std::fs;

use super::{Measured, is_single};
use crate::{Result, root};

/// A page, words from the head of its table, and how many figures end each row.
type Table = (&'static str, &'static str, usize);

pub const RELEASE: Table = ("docs/performance.md", "Stack for one key", 3);
/// Without the optimiser, only an engine that is forced to takes a vector back end.
pub const DEBUG: Table = ("docs/wiping.md", "Stack for any call", 1);

/// A fault for each curve that takes more than the last figures of its row: for one key, for any
/// batch without AVX-512, and for one with it. A lone figure is for any call.
pub fn faults(
    (page, head, columns): Table,
    curves: &[&str],
    cases: &[Measured],
) -> Result<Vec<String>> {
    let page = fs::read_to_string(root().join(page))?;
    let table = page.lines().skip_while(|line| !line.contains(head));
    let rows = table.take_while(|line| line.starts_with('|'));
    let rows: Vec<_> = rows.map(|row| row.to_lowercase().replace('-', "")).collect();

    let fault = |curve: &&str| {
        let mut most = [0; 3];
        // What `auto` runs depends on this CPU.
        for case in cases.iter().filter(|case| case.row.has(curve) && !case.row.has("auto")) {
            let is_wide = case.row.has("avx512") || case.row.has("ifma");
            if columns < 3 && (is_wide || case.row.has("avx2")) {
                continue;
            }
            let column = if is_single(&case.row) { 0 } else { 1 + usize::from(is_wide) };
            let column = column.min(columns - 1);
            most[column] = case.wiped.div_ceil(1000).max(most[column]);
        }
        let row = rows.iter().find(|row| row.starts_with(&format!("| {curve} |")));
        let stated = row.into_iter().flat_map(|row| row.rsplit('|').skip(1).take(columns));
        let stated: Vec<usize> = stated.flat_map(|cell| cell.trim().parse()).collect();
        let covers =
            stated.len() == columns && stated.iter().rev().zip(most).all(|(&kb, most)| kb >= most);
        (!covers).then(|| format!("{curve}: takes {most:?} KB of stack, more than the docs say"))
    };
    Ok(curves.iter().filter_map(fault).collect())
}
