//! Short slices in turn, each beside a slice of the clock, so that drift cancels.

use std::time::Duration;

use study::results::{Cell, Results};
use study::workload::{Workload, ceilings};

pub const ROUNDS: usize = 31;
const SLICE: Duration = Duration::from_millis(1);

/// A workload, and the repetitions that fill a slice.
struct Sliced<'a> {
    workload: &'a mut Workload,
    count: u64,
}

impl<'a> Sliced<'a> {
    fn new(workload: &'a mut Workload, slice: Duration) -> Self {
        let mut count = 1;
        while workload.time(count) * workload.units() < slice {
            count *= 2;
        }
        Self { workload, count }
    }

    fn nanoseconds_per_unit(&mut self) -> f64 {
        self.workload.time(self.count).as_nanos() as f64 / self.count as f64
    }
}

/// Adds a cell for each workload, and returns the clock's rate in GHz.
pub fn measure(workloads: &mut [Workload], results: &mut Results) -> f64 {
    let mut clock = ceilings::clock();
    let mut clock = Sliced::new(&mut clock, SLICE / 4);
    let mut periods = Vec::new();

    let sliced = |workload| (Sliced::new(workload, SLICE), Vec::new(), Vec::new());
    let mut members: Vec<_> = workloads.iter_mut().map(sliced).collect();
    // Every round runs everything, so that a busy second spoils one sample of each and no median.
    for round in 1..=ROUNDS {
        eprint!("\rround {round} of {ROUNDS}, {} timings each", members.len());
        for (member, cycles, nanoseconds) in &mut members {
            let (period, time) = (clock.nanoseconds_per_unit(), member.nanoseconds_per_unit());
            periods.push(period);
            nanoseconds.push(time);
            cycles.push(time / period);
        }
    }
    eprintln!();

    for (Sliced { workload, .. }, cycles, nanoseconds) in members {
        let [low, median, high] = quartiles(cycles);
        results.0.push(Cell {
            table: workload.table.into(),
            row: workload.row.clone(),
            column: workload.column.clone(),
            value: median,
            nanoseconds: Some(quartiles(nanoseconds)[1]),
            spread: Some((high - low) / median),
        });
    }
    1.0 / quartiles(periods)[1]
}

fn quartiles(mut samples: Vec<f64>) -> [f64; 3] {
    samples.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| samples[quarter * samples.len() / 4])
}
