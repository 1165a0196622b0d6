//! `docs/migrating.md` against the crates that it names.

use std::fs;

use super::scratch::Scratch;
use crate::programs::{output, run};
use crate::{Result, ensure};

/// Makes each call of the page, and prints a row of yes and no for each input.
const PROGRAM: &str = include_str!("programs/migrating.rs");

const OTHERS: &str = r#"
aws-lc-rs = "1"
ed25519-dalek = "3"
hkdf = "0.13"
k256 = { version = "0.14", default-features = false, features = ["ecdh"] }
p256 = { version = "0.14", features = ["ecdh"] }
rand = "0.10"
ring = "0.17"
secp256k1 = "0.33"
sha2 = "0.11"
x25519-dalek = { version = "3", features = ["getrandom", "reusable_secrets", "static_secrets"] }
zeroize = "1"
"#;

pub fn check(scratch: &Scratch) -> Result {
    let path = scratch.checkout.join("docs/migrating.md");
    let page = fs::read_to_string(&path)?;
    for cell in rows(&page, "## The calls").flatten() {
        for call in cell.split('`').skip(1).step_by(2) {
            ensure(PROGRAM.contains(call), format!("the program does not call {call}"))?;
        }
    }

    let features = r#"["x25519", "p256", "secp256k1", "getrandom", "formats"]"#;
    let ours = format!("path = {:?}, default-features = false", scratch.checkout);
    let manifest = format!("ladderdh = {{ {ours}, features = {features} }}{OTHERS}");
    let user = scratch.new_crate("migrating", &manifest, PROGRAM)?;
    fs::write(user.join("src/lib.rs"), format!("#![doc = include_str!({path:?})]"))?;
    let found = output(&mut scratch.cargo(&user, "run -q"))?;
    let stated = String::from_iter(rows(&page, "## What each accepts").map(|row| {
        let verdict = |cell: &String| ["Yes", "No"].into_iter().find(|word| cell.starts_with(word));
        Vec::from_iter(row[1..].iter().filter_map(verdict)).join(" ") + "\n"
    }));
    ensure(found == stated, format!("the page says\n{stated}but the crates do\n{found}"))?;
    run(&mut scratch.cargo(&user, "test -q --doc"))
}

/// The cells of the first table after `heading`, without its head.
fn rows(page: &str, heading: &str) -> impl Iterator<Item = Vec<String>> {
    let lines = page.lines().skip_while(move |line| *line != heading);
    let table = lines.skip_while(|line| !line.starts_with('|')).take_while(|line| !line.is_empty());
    table.skip(2).map(|row| {
        // No row has a line end, so that can stand for an escaped bar.
        let row = row.trim_matches('|').replace(r"\|", "\n");
        row.split('|').map(|cell| cell.trim().replace('\n', "|")).collect()
    })
}
