//! The kinds of chart, in one style.

use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use study::results::Result;

use crate::markdown::figure;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, after a grey.
pub const COLOURS: [RGBColor; 7] = [
    RGBColor(150, 150, 150),
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
];
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(228, 228, 228);

/// Writes an SVG whose `panels` (rows, columns) `draw` fills.
pub fn sheet(
    path: &Path,
    title: &str,
    size: (u32, u32),
    panels: (usize, usize),
    draw: impl FnOnce(&[Area]) -> Result,
) -> Result {
    let root = SVGBackend::new(path, size).into_drawing_area();
    root.fill(&WHITE)?;
    draw(&root.margin(8, 4, 4, 4).titled(title, (FONT, 23))?.split_evenly(panels))?;
    Ok(root.present()?)
}

pub struct Bar {
    pub label: String,
    pub value: f64,
    pub colour: RGBColor,
}

/// Horizontal bars from zero, each with its figure.
pub fn bars(area: &Area, title: &str, unit: &str, bars: &[Bar]) -> Result {
    let longest = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
    let largest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 19))
        .margin(10)
        .x_label_area_size(40)
        .y_label_area_size(7 * longest as u32 + 14)
        .build_cartesian_2d(0.0..largest * 1.25, -(bars.len() as f64)..0.0)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .y_labels(0)
        .x_labels(5)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .x_label_formatter(&|value| tick(*value))
        .x_desc(unit)
        .label_style((FONT, 15))
        .draw()?;

    let text = |side| TextStyle::from((FONT, 15)).pos(Pos::new(side, VPos::Center));
    for (i, Bar { label, value, colour }) in bars.iter().enumerate() {
        let y = -(i as f64) - 0.5;
        let plot = chart.plotting_area();
        plot.draw(&Rectangle::new([(0.0, y - 0.36), (*value, y + 0.36)], colour.filled()))?;
        let figure = Text::new(figure(*value), (5, 0), text(HPos::Left));
        plot.draw(&(EmptyElement::at((*value, y)) + figure))?;

        let ((x, y), origin) = (chart.backend_coord(&(0.0, y)), area.get_base_pixel());
        area.draw_text(label, &text(HPos::Right), (x - origin.0 - 6, y - origin.1))?;
    }
    Ok(())
}

pub struct Series {
    pub label: String,
    pub points: Vec<(f64, f64)>,
    pub colour: RGBColor,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Line,
    DottedLine,
    Dots,
    Rings,
}

pub struct Axis<'a> {
    pub unit: &'a str,
    pub range: Range<f64>,
    pub ticks: Vec<f64>,
}

/// Series on two logarithmic axes, with the legend to their right.
pub fn logarithmic(area: &Area, title: &str, x: Axis, y: Axis, series: &[Series]) -> Result {
    let longest = series.iter().map(|series| series.label.chars().count()).max().unwrap_or(0);
    let (plot, legend) = area.split_horizontally(area.dim_in_pixel().0 - 7 * longest as u32 - 36);
    let mut chart = ChartBuilder::on(&plot)
        .caption(title, (FONT, 19))
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(82)
        .build_cartesian_2d(
            x.range.log_scale().with_key_points(x.ticks),
            y.range.log_scale().with_key_points(y.ticks),
        )?;
    chart
        .configure_mesh()
        .bold_line_style(GRID)
        .x_label_formatter(&|value| tick(*value))
        .y_label_formatter(&|value| tick(*value))
        .x_desc(x.unit)
        .y_desc(y.unit)
        .label_style((FONT, 15))
        .draw()?;

    for (i, Series { label, points, colour, style }) in series.iter().enumerate() {
        let (stroke, key) = (colour.stroke_width(2), (10, 56 + 22 * i as i32));
        let mark = if *style == Style::Rings { stroke } else { colour.filled() };
        if matches!(style, Style::Line | Style::DottedLine) {
            chart.draw_series(LineSeries::new(points.iter().copied(), stroke))?;
            legend.draw(&PathElement::new([(0, key.1), (20, key.1)], stroke))?;
        }
        if *style != Style::Line {
            let radius = if *style == Style::DottedLine { 3 } else { 6 };
            chart.draw_series(points.iter().map(|point| Circle::new(*point, radius, mark)))?;
            legend.draw(&Circle::new(key, radius, mark))?;
        }
        let text = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Left, VPos::Center));
        legend.draw_text(label, &text, (26, key.1))?;
    }
    Ok(())
}

impl<'a> Axis<'a> {
    /// With a margin around `values`, and ticks at 1, 2 and 5 times each power of ten.
    pub fn around(unit: &'a str, values: impl Iterator<Item = f64> + Clone) -> Self {
        let range =
            values.clone().fold(f64::MAX, f64::min) / 1.25..values.fold(0.0, f64::max) * 1.25;
        let ticks =
            (-2..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        Self { unit, ticks: ticks.filter(|tick| range.contains(tick)).collect(), range }
    }
}

fn tick(value: f64) -> String {
    if value >= 1000.0 { figure(value) } else { ((value * 100.0).round() / 100.0).to_string() }
}
