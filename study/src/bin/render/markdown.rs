//! The report as Markdown.

use study::results::Results;

/// A heading, its plots, and its tables with their captions.
type Section = (&'static str, &'static [&'static str], &'static [(&'static str, &'static str)]);

const SECTIONS: &[Section] = &[
    ("Radixes of 2^255 − 19", &["operations"], &[("radix", "Cycles per element or key.")]),
    (
        "Baseline against optimised",
        &["baseline"],
        &[("gains", "Integer operations per cycle in the affine ladder, and ratios of time.")],
    ),
    (
        "Roofline",
        &["roofline"],
        &[
            ("ceiling", "Cycles per integer operation on one lane, or per byte read."),
            ("per cycle", "Integer operations per cycle."),
            (
                "per byte",
                "Integer operations per byte of the field operations' operands and results.",
            ),
        ],
    ),
    (
        "Fixed base",
        &["fixed-base"],
        &[
            ("fixed base", "Cycles per key: on the best scalar back end, then by default."),
            ("fixed-base gains", "Speed over that of the ladder."),
            ("table bytes", "Bytes of table."),
        ],
    ),
    (
        "Curve41417",
        &["karatsuba", "edwards-window"],
        &[
            ("karatsuba", "Cycles per element."),
            ("karatsuba counts", "Integer operations in one multiplication."),
            ("X41417", "Cycles per exchange, with one key in each lane."),
        ],
    ),
    (
        "NIST curves",
        &["nist"],
        &[
            ("nist", "Cycles per key generation, on the best scalar back end."),
            ("modmul", "Cycles per modular multiplication, each waiting for the one before."),
        ],
    ),
    ("Batches", &["batch"], &[("batch", "Cycles per key, by the length of the batch.")]),
    (
        "Operation counts",
        &[],
        &[
            (
                "field operations",
                "Field operations. A division is an inversion and a multiplication. Three rows of \
                 whole key generations count Fermat's inversion by its steps. The library's own \
                 inversions are not counted: one per method, and one more in the NIST window.",
            ),
            ("integer operations", "Integer operations per field operation, idle lanes included."),
        ],
    ),
];

pub fn report(results: &Results, machine: &str) -> String {
    let mut text = format!("# Radix study\n\n{machine}");
    for (heading, plots, tables) in SECTIONS {
        text += &format!("\n## {heading}\n");
        for plot in *plots {
            text += &format!("\n![{plot}]({plot}.svg)\n");
        }
        for (name, caption) in *tables {
            text += &format!("\n{caption}\n\n{}", table(results, name));
        }
    }
    text
}

fn table(results: &Results, name: &str) -> String {
    let columns = results.columns(name);
    let mut text =
        format!("| | {} |\n|---|{}\n", columns.join(" | "), "--:|".repeat(columns.len()));
    for row in results.rows(name) {
        let cell = |column: &&str| results.get(name, row, column).map(figure).unwrap_or_default();
        text += &format!("| {row} | {} |\n", Vec::from_iter(columns.iter().map(cell)).join(" | "));
    }
    text
}

/// Three digits or so, with commas between thousands.
pub fn figure(value: f64) -> String {
    let whole = value.round() as u64;
    match value {
        999.5.. => format!("{},{:03}", figure((whole / 1000) as f64), whole % 1000),
        _ if value >= 100.0 || value.fract() == 0.0 => whole.to_string(),
        10.0.. => format!("{value:.1}"),
        0.1.. => format!("{value:.2}"),
        _ => format!("{value:.3}"),
    }
}
