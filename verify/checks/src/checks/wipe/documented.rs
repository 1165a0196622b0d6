//! Holds the library to the stack figures in `docs/performance.md`.

use std::fs;

use super::{Measured, is_single};
use crate::{Result, root};

/// A fault for each curve that takes more than the last three figures of its row: for one key, for
/// any batch without AVX-512, and for one with it.
pub fn faults(curves: &[&str], cases: &[Measured]) -> Result<Vec<String>> {
    let page = fs::read_to_string(root().join("docs/performance.md"))?;
    let table = page.lines().skip_while(|line| !line.contains("Stack for one key"));
    let rows = table.take_while(|line| line.starts_with('|'));
    let rows: Vec<_> = rows.map(|row| row.to_lowercase().replace('-', "")).collect();

    let fault = |curve: &&str| {
        let mut most = [0; 3];
        // What `auto` runs depends on this CPU.
        for case in cases.iter().filter(|case| case.row.has(curve) && !case.row.has("auto")) {
            let is_wide = case.row.has("avx512") || case.row.has("ifma");
            let column = if is_single(&case.row) { 0 } else { 1 + usize::from(is_wide) };
            most[column] = case.wiped.div_ceil(1000).max(most[column]);
        }
        let row = rows.iter().find(|row| row.starts_with(&format!("| {curve} |")));
        let stated = row.into_iter().flat_map(|row| row.rsplit('|').skip(1).take(3));
        let stated: Vec<usize> = stated.flat_map(|cell| cell.trim().parse()).collect();
        let covers =
            stated.len() == 3 && stated.iter().rev().zip(most).all(|(&kb, most)| kb >= most);
        (!covers).then(|| format!("{curve}: takes {most:?} KB of stack, more than the docs say"))
    };
    Ok(curves.iter().filter_map(fault).collect())
}
