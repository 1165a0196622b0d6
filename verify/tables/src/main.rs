//! `cargo xtask tables`: writes the precomputed tables from the curves' parameters.

#[macro_use]
extern crate ladderdh;

mod compute;

use std::fmt::Write;

use compute::{MontgomeryTables, weierstrass_comb};
use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::{MontgomeryCurve, WeierstrassCurve};
use ladderdh::__internals::field::Prime;
use ladderdh::Curve;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/curve/tables");
const HEADER: &str = "// Written by `cargo xtask tables`. One entry a line, lowest word first.\n";

fn main() -> Result {
    let sources = each_curve!(C => {
        montgomery: (C::NAME, montgomery::<C>()),
        weierstrass: (C::NAME, weierstrass::<C>()),
    });
    for (name, source) in sources {
        let name = name.to_lowercase().replace('-', "");
        std::fs::write(format!("{FOLDER}/{name}.rs"), source?)?;
    }
    Ok(())
}

fn montgomery<C: MontgomeryCurve>() -> Result<String> {
    let MontgomeryTables { edwards, mu_start, mu, comb } = MontgomeryTables::of::<C>();
    let constant = |value: &Uint| {
        let words = value.0[..C::Prime::WORDS].iter().rev().map(|word| format!("{word:016x}"));
        format!("Uint::hex(\"{}\")", words.collect::<Vec<_>>().join(" "))
    };
    let mut source = format!("{HEADER}\nuse crate::uint::Uint;\n\n");
    writeln!(source, "pub const TWICE_D: Uint = {};", constant(&edwards.twice_d))?;
    writeln!(source, "pub const NEGATES_U: bool = {};", edwards.negates_u)?;
    let [s, difference] = mu_start.each_ref().map(constant);
    writeln!(source, "pub const MU_START: [Uint; 2] = [\n    {s},\n    {difference},\n];")?;
    write_table(&mut source, "MU", &mu, C::Prime::WORDS)?;
    write_table(&mut source, "COMB", &comb, 3 * C::Prime::WORDS)?;
    Ok(source)
}

fn weierstrass<C: WeierstrassCurve>() -> Result<String> {
    let mut source = HEADER.to_owned();
    write_table(&mut source, "COMB", &weierstrass_comb::<C>(), 2 * C::Prime::WORDS)?;
    Ok(source)
}

fn write_table(source: &mut String, name: &str, words: &[u64], entry_words: usize) -> Result {
    let count = words.len();
    writeln!(
        source,
        "\npub static {name}: crate::curve::Aligned<{count}> = crate::curve::Aligned(["
    )?;
    for entry in words.chunks(entry_words) {
        let line: Vec<_> = entry.iter().map(|word| format!("{word:#018x},")).collect();
        writeln!(source, "    {}", line.join(" "))?;
    }
    Ok(writeln!(source, "]);")?)
}
