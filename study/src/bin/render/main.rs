//! `render <directory>`: turns what `measure` wrote there into SVG plots and `report.md`.

mod charts;
mod markdown;
mod papers;
mod plots;

use std::path::PathBuf;
use std::{env, fs};

use study::results::{Result, Results};

fn main() -> Result {
    let directory = PathBuf::from(env::args_os().nth(1).ok_or("usage: render <directory>")?);
    let mut results = Results::read(&directory)?;
    papers::compare(&mut results);
    plots::draw_all(&results, &directory)?;

    let machine = fs::read_to_string(directory.join("machine.md"))?;
    let report = directory.join("report.md");
    fs::write(&report, markdown::report(&results, &machine))?;
    eprintln!("wrote {}", report.display());
    Ok(())
}
