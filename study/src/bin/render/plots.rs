//! Which figures go into which chart.

use std::path::Path;

use study::results::{Result, Results};

use crate::charts::{Area, Axis, Bar, COLOURS, Series, Style, bars, logarithmic, sheet};

const THOUSANDS: &str = "thousands of cycles per key";

pub fn draw_all(results: &Results, directory: &Path) -> Result {
    let plot = |name: &str, title, size, panels, draw: fn(&Results, &[Area]) -> Result| {
        let path = directory.join(name).with_extension("svg");
        sheet(&path, title, size, panels, |panels| draw(results, panels))
    };
    plot(
        "operations",
        "Time per radix and operation, modulo 2^255 − 19",
        (960, 1240),
        (4, 2),
        operations,
    )?;
    plot("baseline", "Baseline against optimised", (960, 330), (1, 2), baseline)?;
    plot("roofline", "Roofline of X25519 key generation", (960, 520), (1, 1), roofline)?;
    plot(
        "fixed-base",
        "Key generation by method, with the size of its table",
        (1080, 240),
        (1, 3),
        fixed_base,
    )?;
    plot("karatsuba", "Levels of Karatsuba, modulo 2^414 − 17", (960, 280), (1, 2), karatsuba)?;
    plot(
        "edwards-window",
        "X41417: the Edwards window against the ladder",
        (760, 360),
        (1, 1),
        window,
    )?;
    plot("nist", "NIST curves", (1080, 440), (1, 2), nist)?;
    plot("batch", "Time per key against the length of a batch", (860, 440), (1, 1), batch)
}

/// Grey for a baseline, blue for the paper's optimised form, orange and green for the library's
/// scalar and vector fields.
fn radix_bar(name: &str, value: f64) -> Bar {
    let kind = ["baseline", "optimised", "2^64", " x"].iter().position(|word| name.contains(word));
    Bar { label: name.into(), value, colour: COLOURS[kind.unwrap_or(5)] }
}

fn operations(results: &Results, panels: &[Area]) -> Result {
    let columns = [
        ("add", "Add", "cycles", 1.0),
        ("sub", "Subtract", "cycles", 1.0),
        ("mul", "Multiply", "cycles", 1.0),
        ("square", "Square", "cycles", 1.0),
        ("reduce", "Reduce", "cycles", 1.0),
        ("invert", "Invert (Fermat)", "thousands of cycles", 1e3),
        ("step", "Ladder step", "cycles", 1.0),
        ("keygen", "Key generation", THOUSANDS, 1e3),
    ];
    for (panel, (column, title, unit, scale)) in panels.iter().zip(columns) {
        // The big integers have no step, and would dwarf the rest.
        let mut rows = results.column("radix", column);
        rows.retain(|(row, _)| results.get("radix", row, "step").is_some());
        let rows = rows.iter().map(|(row, cycles)| radix_bar(row, cycles / scale));
        bars(panel, title, unit, &Vec::from_iter(rows))?;
    }
    Ok(())
}

/// The ladder with which the paper times a row.
fn papers_ladder(row: &str) -> Option<&'static str> {
    match row {
        _ if row.ends_with("optimised") => Some("affine optimised"),
        _ if row.ends_with("baseline") || ["GMP", "num-bigint"].contains(&row) => {
            Some("affine base")
        }
        _ => None,
    }
}

fn baseline(results: &Results, panels: &[Area]) -> Result {
    let time = |row| Some(radix_bar(row, results.get("radix", row, papers_ladder(row)?)? / 1e6));
    let times = Vec::from_iter(results.rows("radix").into_iter().filter_map(time));
    bars(&panels[0], "The paper's affine ladder", "millions of cycles per key", &times)?;

    let mut gains = Vec::new();
    for radix in results.rows("gains") {
        for (column, whose, colour) in [("the paper's gain", "paper", 6), ("gain", "here", 1)] {
            let value = results.get("gains", radix, column).unwrap_or_default();
            gains.push(Bar { label: format!("{radix}, {whose}"), value, colour: COLOURS[colour] });
        }
    }
    bars(&panels[1], "Gain in operations per cycle", "optimised over baseline", &gains)
}

fn roofline(results: &Results, panels: &[Area]) -> Result {
    let mut points = Vec::new();
    let mut radixes = Vec::new();
    for row in results.rows("per cycle") {
        let method = papers_ladder(row).unwrap_or("keygen");
        let point = results.get("per byte", row, method).zip(results.get("per cycle", row, method));
        // A baseline shares its colour with its optimised form.
        let radix = row.trim_end_matches("baseline").trim_end_matches("optimised");
        if !radixes.contains(&radix) {
            radixes.push(radix);
        }
        points.push(Series {
            label: if method == "keygen" { format!("{row}, projective") } else { row.into() },
            points: point.into_iter().collect(),
            colour: COLOURS[radixes.len() % COLOURS.len()],
            style: if row.ends_with("baseline") { Style::Rings } else { Style::Dots },
        });
    }

    let best_rate = |prefix: &str, column| {
        let rows = results.column("ceiling", column).into_iter();
        rows.filter(|(row, _)| row.starts_with(prefix))
            .map(|(_, cycles)| 1.0 / cycles)
            .reduce(f64::max)
    };
    let bandwidth = best_rate("L1", "byte").ok_or("the cache was not measured")?;
    let (left, right) = (0.03, 5.0);
    let mut series = Vec::new();
    for (name, colour) in [("AVX2", plotters::style::BLACK), ("scalar", COLOURS[0])] {
        let Some(peak) = best_rate(name, "operation") else { continue };
        let knee = (peak / bandwidth).max(left);
        series.push(Series {
            label: format!("{name} roof: {peak:.1} per cycle"),
            points: vec![(left, peak.min(left * bandwidth)), (knee, peak), (right, peak)],
            colour,
            style: Style::Line,
        });
    }
    series.extend(points);

    let title = format!("The slope is the first-level cache: {bandwidth:.0} bytes per cycle");
    let x = Axis::around("integer operations per byte", [left, right].into_iter());
    let y = Axis::around("integer operations per cycle", heights(&series).chain([1.0]));
    logarithmic(&panels[0], &title, Axis { range: left..right, ..x }, y, &series)
}

fn fixed_base(results: &Results, panels: &[Area]) -> Result {
    for (panel, curve) in panels.iter().zip(results.columns("fixed base")) {
        let methods = results.column("fixed base", curve).into_iter().zip(COLOURS);
        let methods = methods.map(|((method, cycles), colour)| Bar {
            label: match results.get("table bytes", method, curve) {
                Some(bytes) => format!("{method}, {:.0} KiB", bytes / 1024.0),
                None => method.into(),
            },
            value: cycles / 1e3,
            colour,
        });
        bars(panel, curve, THOUSANDS, &Vec::from_iter(methods))?;
    }
    Ok(())
}

fn karatsuba(results: &Results, panels: &[Area]) -> Result {
    for (panel, (column, title)) in panels.iter().zip([("mul", "Multiply"), ("square", "Square")]) {
        let levels = results.column("karatsuba", column).into_iter().enumerate();
        let levels = levels.map(|(i, (row, value))| Bar {
            label: row.into(),
            value,
            colour: COLOURS[1 + i / 4],
        });
        bars(panel, title, "cycles per element", &Vec::from_iter(levels))?;
    }
    Ok(())
}

fn window(results: &Results, panels: &[Area]) -> Result {
    let mut both = Vec::new();
    for backend in results.rows("X41417") {
        for (column, method, colour) in
            [("Montgomery", "ladder", 1), ("Edwards window", "window", 2)]
        {
            let value = results.get("X41417", backend, column).unwrap_or_default() / 1e3;
            both.push(Bar {
                label: format!("{backend}, {method}"),
                value,
                colour: COLOURS[colour],
            });
        }
    }
    bars(&panels[0], "One exchange, square root included", THOUSANDS, &both)
}

fn nist(results: &Results, panels: &[Area]) -> Result {
    let tables = [
        ("nist", "Key generation", THOUSANDS, 1e3),
        ("modmul", "Modular multiplication", "cycles", 1.0),
    ];
    for (panel, (table, title, unit, scale)) in panels.iter().zip(tables) {
        let bits = |curve: &str| curve.trim_start_matches("P-").parse::<f64>().ok();
        let curves = results.columns(table);
        let series = lines(results.rows(table), |row| {
            let point =
                |curve: &&str| Some((bits(curve)?, results.get(table, row, curve)? / scale));
            curves.iter().filter_map(point).collect()
        });
        let ticks = curves.iter().filter_map(|curve| bits(curve)).collect();
        let x = Axis { unit: "bits of the prime", range: 180.0..550.0, ticks };
        logarithmic(panel, title, x, Axis::around(unit, heights(&series)), &series)?;
    }
    Ok(())
}

fn batch(results: &Results, panels: &[Area]) -> Result {
    let series = lines(results.columns("batch"), |column| {
        let point = |(length, cycles): (&str, f64)| Some((length.parse().ok()?, cycles / 1e3));
        results.column("batch", column).into_iter().filter_map(point).collect()
    });
    let ticks = (0..=8).map(|power| f64::from(1 << power)).collect();
    let x = Axis { unit: "keys in the batch", range: 0.9..290.0, ticks };
    logarithmic(
        &panels[0],
        "Default engine; both axes are logarithmic",
        x,
        Axis::around(THOUSANDS, heights(&series)),
        &series,
    )
}

fn lines(labels: Vec<&str>, points: impl Fn(&str) -> Vec<(f64, f64)>) -> Vec<Series> {
    let line = |(label, colour): (&str, _)| Series {
        label: label.into(),
        points: points(label),
        colour,
        style: Style::DottedLine,
    };
    labels.into_iter().zip(COLOURS.into_iter().cycle()).map(line).collect()
}

fn heights(series: &[Series]) -> impl Iterator<Item = f64> + Clone {
    series.iter().flat_map(|series| series.points.iter().map(|point| point.1))
}
