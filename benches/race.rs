//! Times each of our calls beside a rival's. The two take turns, so that drift hits both alike.
//!
//! An argument that names a back end forces it. Any others pick the rows that contain them all.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ladderdh::{Backend, Engine};

const ROUNDS: usize = 31;
const SLICE: Duration = Duration::from_micros(500);

/// Makes a call so many times, and gives the time that they took.
type Timer<'a> = Box<dyn FnMut(u32) -> Duration + 'a>;

pub struct Race {
    filters: Vec<String>,
}

/// A row of the table, which is timed and printed when it is dropped.
pub struct Row<'a> {
    name: String,
    /// Ours, then the rival's. None if the row is not picked.
    timers: Vec<Timer<'a>>,
    rival: &'a str,
    items: usize,
}

impl Race {
    pub fn from_arguments() -> Self {
        let mut filters = Vec::new();
        for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
            match argument.parse::<Backend>().map(Engine::new) {
                Ok(Ok(engine)) => Engine::set_default(engine),
                Ok(Err(error)) => {
                    eprintln!("Skipped {argument}: {error}");
                    std::process::exit(1);
                }
                Err(_) => filters.push(argument),
            }
        }
        println!("| Call | Ours, ns | Rival | Theirs, ns | Theirs over ours |");
        println!("|---|--:|---|--:|--:|");
        Self { filters }
    }

    pub fn row<'a, T>(&self, group: &str, call: &str, ours: impl FnMut() -> T + 'a) -> Row<'a> {
        let name = format!("{group}/{call}");
        let is_picked = self.filters.iter().all(|filter| name.contains(filter));
        Row { name, timers: Vec::from_iter(is_picked.then(|| timer(ours))), rival: "", items: 1 }
    }
}

impl<'a> Row<'a> {
    /// Gives the times for each of the `items` that one call handles.
    pub fn per(mut self, items: usize) -> Self {
        self.items = items;
        self
    }

    pub fn beside<T>(mut self, rival: &'a str, theirs: impl FnMut() -> T + 'a) {
        if !self.timers.is_empty() {
            self.rival = rival;
            self.timers.push(timer(theirs));
        }
    }
}

impl Drop for Row<'_> {
    fn drop(&mut self) {
        let mut samplers = Vec::from_iter(self.timers.iter_mut().map(sampler));
        let rounds = [(); ROUNDS].map(|()| Vec::from_iter(samplers.iter_mut().map(|next| next())));
        let median = |figure: &dyn Fn(&Vec<f64>) -> f64| {
            let mut figures = rounds.each_ref().map(figure);
            figures.sort_by(f64::total_cmp);
            figures[ROUNDS / 2]
        };
        let time = |side: usize| median(&|round| round[side]) / self.items as f64;
        let (name, rival) = (&self.name, self.rival);
        match samplers.len() {
            0 => {}
            1 => println!("| {name} | {:.0} | | | |", time(0)),
            _ => {
                let ratio = median(&|round| round[1] / round[0]);
                println!("| {name} | {:.0} | {rival} | {:.0} | {ratio:.2} |", time(0), time(1));
            }
        }
    }
}

fn timer<'a, T>(mut call: impl FnMut() -> T + 'a) -> Timer<'a> {
    Box::new(move |count| {
        let start = Instant::now();
        for _ in 0..count {
            // Hiding the closure hides the inputs that it holds.
            black_box(&black_box(&mut call)());
        }
        start.elapsed()
    })
}

/// Gives the nanoseconds of one call, from as many calls as fill a slice.
fn sampler(timer: &mut Timer) -> impl FnMut() -> f64 {
    // The first call may be cold.
    timer(1);
    let mut count = 1;
    while timer(count) < SLICE {
        count *= 2;
    }
    move || timer(count).as_nanos() as f64 / f64::from(count)
}
