//! `cargo xtask tables`: writes the precomputed tables from the curves' parameters.

#[macro_use]
extern crate ladderdh;

use std::fmt::Write;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::curve::{MontgomeryCurve, WeierstrassCurve};
use ladderdh::__internals::field::Prime;
use ladderdh::Curve;
use tables::{MontgomeryTables, weierstrass_comb};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/curve/tables");
const HEADER: &str = "// Written by `cargo xtask tables`. One entry or one column a line.\n";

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
    writeln!(source, "\npub static MU: [u64; {}] = [", mu.len())?;
    for entry in mu.chunks(C::Prime::WORDS) {
        writeln!(source, "    {},", hex(entry))?;
    }
    writeln!(source, "];")?;
    write_comb(&mut source, &comb)?;
    Ok(source)
}

fn weierstrass<C: WeierstrassCurve>() -> Result<String> {
    let mut source = HEADER.to_owned();
    write_comb(&mut source, &weierstrass_comb::<C>())?;
    Ok(source)
}

fn write_comb(source: &mut String, columns: &[TableColumn]) -> Result {
    writeln!(
        source,
        "\nuse crate::arch::TableColumn;\n\npub static COMB: [TableColumn; {}] = [",
        columns.len()
    )?;
    for column in columns {
        writeln!(source, "    TableColumn([{}]),", hex(&column.0))?;
    }
    Ok(writeln!(source, "];")?)
}

fn hex(words: &[u64]) -> String {
    Vec::from_iter(words.iter().map(|word| format!("{word:#018x}"))).join(", ")
}
