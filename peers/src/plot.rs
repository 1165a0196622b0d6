//! The summary's ratios as an SVG chart.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor;

use crate::contenders::Operation;
use crate::table::Row;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(86, 180, 233), RGBColor(213, 94, 0)];

fn cell<'a>(row: &'a Row, heading: &str) -> &'a str {
    row.iter().find(|(name, _)| *name == heading).map_or("", |(_, cell)| cell)
}

pub fn write(file: &Path, curves: &[&str], rows: &[Row]) -> Result<(), Box<dyn Error>> {
    let area = SVGBackend::new(file, (1000, 460)).into_drawing_area();
    area.fill(&WHITE)?;
    let ticks = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
    let mut chart = ChartBuilder::on(&area)
        .caption("Speed against the fastest other crate", ("sans-serif", 24))
        .margin(12)
        .x_label_area_size(32)
        .y_label_area_size(64)
        .build_cartesian_2d(0.0..curves.len() as f64, 0.5f64.log2()..160f64.log2())?;
    chart
        .configure_mesh()
        .disable_mesh()
        .x_labels(0)
        .y_labels(0)
        .y_desc("its time / ours (log scale)")
        .axis_desc_style(("sans-serif", 18))
        .draw()?;
    let label = |text: String, at: (f64, f64), shift: (i32, i32), size: i32| {
        let (x, y) = chart.backend_coord(&at);
        let centred = text_anchor::Pos::new(text_anchor::HPos::Center, text_anchor::VPos::Center);
        let style = TextStyle::from(("sans-serif", size)).pos(centred);
        Text::new(text, (x + shift.0, y + shift.1), style)
    };
    let mut labels: Vec<_> = ticks
        .iter()
        .map(|tick: &f64| label(format!("{tick}×"), (0.0, tick.log2()), (-20, 0), 16))
        .collect();
    labels.extend(
        curves
            .iter()
            .zip(0..)
            .map(|(curve, x)| label(curve.to_string(), (f64::from(x) + 0.5, -1.0), (0, 16), 18)),
    );

    let mut series = Vec::new();
    for (index, operation) in Operation::ALL.iter().enumerate() {
        let mut bars = Vec::new();
        for row in rows.iter().filter(|row| cell(row, "Operation") == operation.name()) {
            let group = curves.iter().position(|curve| *curve == cell(row, "Curve")).unwrap_or(0);
            let (left, ratio) =
                (group as f64 + 0.06 + 0.22 * index as f64, cell(row, "Ratio").parse::<f64>()?);
            bars.push(Rectangle::new(
                [(left, 0.0), (left + 0.21, ratio.log2())],
                COLOURS[index].filled(),
            ));
            let text = format!("{ratio:.*}", usize::from(ratio < 10.0));
            labels.push(label(text, (left + 0.105, ratio.max(1.0).log2()), (0, -9), 14));
        }
        series.push((operation.name(), COLOURS[index], bars));
    }
    for (name, colour, bars) in series {
        let key = move |(x, y): (i32, i32)| {
            Rectangle::new([(x, y - 6), (x + 14, y + 6)], colour.filled())
        };
        chart.draw_series(bars)?.label(name).legend(key);
    }
    chart.draw_series([PathElement::new([(0.0, 0.0), (curves.len() as f64, 0.0)], BLACK)])?;
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 18))
        .draw()?;
    labels.iter().try_for_each(|label| area.draw(label))?;
    Ok(area.present()?)
}
