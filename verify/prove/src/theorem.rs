//! For every path of the engine, every secret and every peer's bytes, the result is that of RFC 7748 or
//! SEC 1, or the documented error. Each link of that must be a claim that this run has proved, or be in the
//! list of what is trusted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use ladderdh::{Curve, CurveId};

use crate::limbs;
use crate::paths::{self, Row};
use crate::report::{Claim, Failure, Report, Verdict};

static PAGE: LazyLock<String> = LazyLock::new(|| {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/proofs.md"))
        .expect("the page")
});

/// What each curve needs, whatever its rows.
#[rustfmt::skip]
const ON_EVERY_PATH: &[&str] = &[
    "parameters, curve, published values",
    "bytes, shape, check_secret", "bytes, shape, decode_public", "bytes, shape, scalar", "bytes, shape, point",
    "bytes, shape, write_public", "bytes, shape, write_shared", "bytes, shape, check_shared",
    "bytes, integers, bits", "bytes, integers, scalar_bits", "bytes, integers, select", "bytes, integers, eq",
    "bytes, integers, is_zero", "bytes, integers, is_below", "bytes, integers, reduce_once",
    "loops, field, is_zero", "engine, calls, of each link",
];

/// Of a field of radix 2^64. The trait's other methods are built of these, and `loops` runs them.
#[rustfmt::skip]
const MACHINE_OPERATIONS: &[&str] = &[
    "mul", "square", "add", "sub", "sub_twice", "half", "loose", "tight", "select", "select_tight",
    "from_words", "from_table", "store",
];

/// The first cell of each row of the page's table of trusted links.
fn trusted() -> Vec<&'static str> {
    let list = PAGE.split("\n## ").find(|section| section.starts_with("What is trusted"));
    let rows = list.expect("the page has the list").lines();
    rows.filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0)).collect()
}

fn covers(entry: &str, link: &str) -> bool {
    link.strip_prefix(entry).is_some_and(|rest| rest.is_empty() || rest.starts_with(", "))
}

/// Whether a claim that is not proved may pass: it is trusted, or its architecture is named as skipped.
pub fn is_excused(claim: &Claim) -> bool {
    let is_skipped = claim.subject == "aarch64" && matches!(claim.part, "machine" | "theorem");
    is_skipped || trusted().iter().any(|entry| covers(entry, &claim.link()))
}

/// Where a field's arithmetic is proved, and its lookup in a comb's table.
struct Field {
    arithmetic: Vec<String>,
    lookup: &'static str,
}

fn field(row: &Row, name: &str) -> Result<Field, String> {
    let of = |arithmetic: &[&str], lookup| {
        Ok(Field { arithmetic: arithmetic.iter().map(|it| it.to_string()).collect(), lookup })
    };
    let portable = match limbs::has_portable(row.curve) {
        true => "limbs, portable".to_owned(),
        false => format!("machine, {} portable", row.table),
    };
    match (row.table, name) {
        ("x86_64", "Portable") => of(&[&portable], "sse2"),
        ("x86_64", "Mulx64") => of(&["machine, x86_64 mulx"], "sse2"),
        ("x86_64", "Adx64") => of(&["machine, x86_64 adx"], "avx2"),
        ("x86_64", "Fma4") => of(&["limbs, avx2"], "avx2"),
        ("x86_64", "Fma8") => of(&["limbs, avx512"], "avx512"),
        ("x86_64", "Ifma4" | "Ifma8") => of(&["limbs, ifma"], "avx512"),
        ("aarch64", "Portable") => of(&[&portable], "plain"),
        ("aarch64", "Arm64") => of(&["machine, aarch64 arm64"], "neon"),
        ("aarch64", "Neon4") => of(&["limbs, neon"], "neon"),
        ("aarch64", "Neon2PlusScalar") => of(&["limbs, neon by rows"], "neon"),
        ("aarch64", "Neon4PlusScalar") => {
            of(&["limbs, neon", "machine, aarch64 arm64", "limbs, neon plus scalar"], "neon")
        }
        ("other targets", "Portable") => of(&["limbs, 32-bit", &portable], "plain"),
        _ => Err(format!(
            "the row {}<{name}> of {} has a field with no proof",
            row.routine, row.operation
        )),
    }
}

fn links_of(row: &Row) -> Result<Vec<String>, String> {
    let mut links = vec![format!("loops, {}, {}", row.routine, row.variant())];
    let is_x = paths::is_x_curve(row.curve);
    // `Portable` checks each quotient, and each peer's point.
    for name in [row.field, row.second, "Portable"]
        .into_iter()
        .filter(|name| !["", "Divsteps", "Fermat"].contains(name))
    {
        for subject in field(row, name)?.arithmetic {
            let operations = match subject.starts_with("limbs") {
                true => limbs::operations(),
                false => MACHINE_OPERATIONS
                    .iter()
                    .copied()
                    .chain(is_x.then_some("mul_small_add"))
                    .collect(),
            };
            links.extend(operations.iter().map(|operation| format!("{subject}, {operation}")));
        }
    }
    links.extend((!is_x).then(|| "formulas, weierstrass, equation".to_owned()));
    links.extend(
        row.operation
            .starts_with("Key")
            .then_some(field(row, row.field)?.lookup)
            .map(|it| format!("bytes, lookup, {it}")),
    );
    Ok(links)
}

/// Follows the `links`, and all that they rely on. Returns the entries of the `trusted` list that it needed.
fn follow<'a>(
    mut links: Vec<String>,
    claims: &BTreeMap<String, &Claim>,
    trusted: &[&'a str],
) -> Result<BTreeSet<&'a str>, String> {
    let (mut seen, mut needed) = (BTreeSet::new(), BTreeSet::new());
    while let Some(link) = links.pop() {
        let claim = claims.get(&link);
        match (claim.map(|claim| &claim.verdict), trusted.iter().find(|entry| covers(entry, &link)))
        {
            _ if !seen.insert(link.clone()) => {}
            (Some(Ok(())), _) => {
                links.extend(claim.into_iter().flat_map(|claim| claim.relies_on.clone()))
            }
            (Some(Err(Failure::Refuted(_))), _) => {
                return Err(format!("its link `{link}` is refuted"));
            }
            (_, Some(entry)) => _ = needed.insert(*entry),
            _ => {
                return Err(format!(
                    "its link `{link}` is neither proved nor in the list of what is trusted"
                ));
            }
        }
    }
    Ok(needed)
}

pub fn prove(report: &mut Report) {
    let (rows, trusted, mut needed) = (paths::all(), trusted(), BTreeSet::new());
    let curves = each_curve!(C => C::ID);
    for (curve, table) in
        curves.into_iter().flat_map(|curve| paths::TABLES.map(|table| (curve, table)))
    {
        let rows = rows.iter().filter(|row| (row.curve, row.table) == (curve, table));
        let links = rows.map(links_of).collect::<Result<Vec<_>, _>>().map(|links| links.concat());
        report.claim(curve, table, "each row has its fields named", || {
            Ok(links.clone().map(drop)?)
        });
        // The rest needs the other parts.
        if report.only.is_empty() && report.wants(curve) {
            let verdict = whole(report, curve, table, links, &trusted, &mut needed);
            report.claim(curve, table, "every path from bytes to bytes", || verdict);
        }
    }
    println!(
        "theorem: trusts the list in docs/proofs.md, and of its links: {}",
        Vec::from_iter(needed.clone()).join("; ")
    );
    let is_complete = report.only.is_empty()
        && report.claims.iter().all(|claim| claim.part != "theorem" || claim.verdict.is_ok());
    if is_complete && curves.iter().all(|&curve| report.wants(curve)) {
        let stale = trusted.iter().find(|entry| !needed.contains(*entry));
        report.claim(curves[0], "the list", "has no link to spare", || {
            stale.map_or(Ok(()), |entry| Err(format!("no path needs `{entry}`").into()))
        });
    }
}

fn whole<'a>(
    report: &Report,
    curve: CurveId,
    table: &str,
    links: Result<Vec<String>, String>,
    trusted: &[&'a str],
    needed: &mut BTreeSet<&'a str>,
) -> Verdict {
    let claims = report.claims.iter().filter(|claim| claim.curve == curve);
    let claims = BTreeMap::from_iter(claims.map(|claim| (claim.link(), claim)));
    if let Some(skipped) = claims.get(&format!("machine, {table}, every operation")) {
        return skipped.verdict.clone();
    }
    let links = links?.into_iter().chain(ON_EVERY_PATH.iter().map(|link| link.to_string()));
    needed.extend(follow(links.collect(), &claims, trusted)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::rely_on;

    #[test]
    fn a_link_must_be_proved_or_trusted_and_so_must_all_beneath_it() {
        let outcome = |beneath: Option<Verdict>, trusted: &[&'static str]| {
            let mut report = Report::new(vec![CurveId::P256]);
            report.claim(CurveId::P256, "loop", "window", || {
                rely_on(", formula, add");
                Ok(())
            });
            beneath
                .into_iter()
                .for_each(|verdict| report.claim(CurveId::P256, "formula", "add", || verdict));
            let claims = report.claims.iter().map(|claim| (claim.link(), claim)).collect();
            follow(vec![", loop, window".to_owned()], &claims, trusted)
                .ok()
                .map(|needed| needed.len())
        };
        let not_proved = || Some(Err(Failure::NotProved("hard".into())));
        assert_eq!(outcome(Some(Ok(())), &[", formula"]), Some(0));
        assert_eq!(
            [outcome(None, &[", formula"]), outcome(not_proved(), &[", formula, add"])],
            [Some(1); 2]
        );
        assert_eq!([outcome(None, &[", form"]), outcome(not_proved(), &[])], [None; 2]);
        assert_eq!(outcome(Some(Err("wrong".to_owned().into())), &[", formula"]), None);
    }
}
