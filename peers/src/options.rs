//! The command line.

use ladderdh::{Backend, Engine};
use lexopt::prelude::*;

use crate::contenders::Operation;
use crate::inputs::PAIRS;

const USAGE: &str = "\
Times ladderdh side by side with other libraries.

Usage: cargo peers [CURVE...] [OPERATION...] [REPORT] [OPTIONS]

Curves (default: all):      by name, such as x25519 or p256
Operations (default: all):  exchange keygen batch-exchange batch-keygen

Reports (default: ladderdh against the fastest peer, with this CPU's target):
  --prepared       encapsulation and prepared peers: speed, cost, and when a table pays
  --paths          every peer, forced back end and fixed-base method, a row each
  --sweep          batches of 1 to 40 keys against single calls
  --cold           a single call after the caches were emptied
  --threads        two threads at once
  --floor          cycles against what the multiplications alone take (needs valgrind)
  --once           no timing: one call each, for a profiler

Options:
  --backend NAME   time this back end in place of the automatic choice
  --integer-only   time the best paths that use no floating point
  --batch N        keys in a batch, 1 to 256 (default 256)
  --rounds N       rounds of slices (default 31)
  --csv            print CSV, not Markdown
  --plot FILE      also draw the default report as an SVG chart

Example: cargo peers x25519 keygen --paths";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Report {
    Summary,
    Prepared,
    Paths,
    Sweep,
    Cold,
    Threads,
    Floor,
    Once,
}

pub struct Options {
    pub curves: Vec<&'static str>,
    pub operations: Vec<Operation>,
    pub report: Report,
    pub engine: Engine,
    pub batch_len: usize,
    pub rounds: usize,
    pub csv: bool,
    pub plot: Option<std::path::PathBuf>,
}

impl Options {
    pub fn from_command_line(all_curves: &[&'static str]) -> Result<Self, lexopt::Error> {
        let mut options = Self {
            curves: Vec::new(),
            operations: Vec::new(),
            report: Report::Summary,
            engine: Engine::auto(),
            batch_len: PAIRS,
            rounds: 31,
            csv: false,
            plot: None,
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("prepared") => options.choose(Report::Prepared)?,
                Long("paths") => options.choose(Report::Paths)?,
                Long("sweep") => options.choose(Report::Sweep)?,
                Long("cold") => options.choose(Report::Cold)?,
                Long("threads") => options.choose(Report::Threads)?,
                Long("floor") => options.choose(Report::Floor)?,
                Long("once") => options.choose(Report::Once)?,
                Long("plot") => options.plot = Some(parser.value()?.into()),
                Long("backend") => options.engine = forced_engine(&parser.value()?.string()?)?,
                Long("integer-only") => options.engine = Engine::integer_only(),
                Long("batch") => options.batch_len = parser.value()?.parse()?,
                Long("rounds") => options.rounds = parser.value()?.parse()?,
                Long("csv") => options.csv = true,
                Short('h') | Long("help") => {
                    say!("{USAGE}");
                    std::process::exit(0);
                }
                Value(word) => options.add_filter(&word.string()?, all_curves)?,
                _ => return Err(argument.unexpected()),
            }
        }
        if options.curves.is_empty() {
            options.curves = all_curves.to_vec();
        }
        if options.operations.is_empty() {
            options.operations = Operation::ALL.to_vec();
        } else if options.report == Report::Prepared {
            return Err("--prepared has operations of its own".into());
        }
        options.checked()
    }

    fn choose(&mut self, report: Report) -> Result<(), lexopt::Error> {
        if self.report != Report::Summary {
            return Err("choose one report".into());
        }
        self.report = report;
        Ok(())
    }

    fn add_filter(&mut self, word: &str, curves: &[&'static str]) -> Result<(), lexopt::Error> {
        let is_word =
            |name: &str| name.replace('-', "").eq_ignore_ascii_case(&word.replace('-', ""));
        if let Some(curve) = curves.iter().find(|curve| is_word(curve)) {
            self.curves.push(curve);
        } else if let Some(operation) = Operation::ALL.iter().find(|op| is_word(op.name())) {
            self.operations.push(*operation);
        } else {
            return Err(format!("{word:?} is neither a curve nor an operation").into());
        }
        Ok(())
    }

    fn checked(mut self) -> Result<Self, lexopt::Error> {
        match self.report {
            Report::Sweep => self.operations.retain(|operation| operation.is_batch()),
            Report::Cold => self.operations.retain(|operation| !operation.is_batch()),
            _ => {}
        }
        if self.operations.is_empty() {
            Err("--sweep times only batches, and --cold only single calls".into())
        } else if !(1..=PAIRS).contains(&self.batch_len) {
            Err(format!("a batch has 1 to {PAIRS} keys").into())
        } else if self.plot.is_some() && self.report != Report::Summary {
            Err("--plot draws only the default report".into())
        } else if self.rounds == 0 {
            Err("at least one round is needed".into())
        } else {
            Ok(self)
        }
    }
}

fn forced_engine(name: &str) -> Result<Engine, String> {
    let backend = name.parse::<Backend>().map_err(|error| error.to_string())?;
    Engine::new(backend).map_err(|error| error.to_string())
}
