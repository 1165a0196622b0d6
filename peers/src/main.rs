//! Times ladderdh side by side with other libraries. `cargo peers --help` lists the options.

#[macro_use]
extern crate ladderdh;

#[macro_use]
mod output;

mod contenders;
mod floor;
mod inputs;
mod options;
mod plot;
mod prepared;
mod race;
mod reports;
mod table;
mod targets;

use std::process::ExitCode;

use ladderdh::{Backend, Curve};

use crate::options::{Options, Report};
use crate::table::Table;

/// A curve's name, and what adds its rows to the table.
type CurveReport = (&'static str, fn(&Options, &mut Table));

const fn curve<C: Curve>() -> CurveReport {
    (C::NAME, |options, table| match options.report {
        Report::Prepared => prepared::add_rows::<C>(options, table),
        _ => reports::add_rows::<C>(options, table),
    })
}

const CURVES: &[CurveReport] = &each_curve!(C => curve::<C>());

fn main() -> ExitCode {
    let options = match Options::from_command_line(&each_curve!(C => C::NAME)) {
        Ok(options) => options,
        Err(error) => {
            note!("error: {error}; see --help");
            return ExitCode::FAILURE;
        }
    };
    note!("{}\n", describe_machine(&options));
    let mut table = Table::new(options.csv);
    for &(name, add_rows) in CURVES {
        if options.curves.contains(&name) {
            add_rows(&options, &mut table);
        }
    }
    if let Some(file) = &options.plot
        && let Err(error) = plot::write(file, &options.curves, &table.rows)
    {
        note!("error: cannot write {}: {error}", file.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn describe_machine(options: &Options) -> String {
    let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpuinfo.lines().find(|line| line.starts_with("model name"));
    let cpu = model.and_then(|line| line.split_once(": ")).map_or("Unknown CPU", |(_, name)| name);
    let backends: Vec<String> = Backend::available().map(|backend| backend.to_string()).collect();
    format!(
        "{cpu}; back ends: {}; {}.\nMedians of {} rounds. Times are per key. A ratio above 1 is faster.",
        backends.join(", "),
        openssl::version::version(),
        options.rounds,
    )
}
