//! Interleaved timing. A machine's speed drifts by more than the gaps that matter, so
//! contenders take turns in short slices, and are compared only within a round.

use std::hint::black_box;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use crate::contenders::Contender;

/// A slice ends with the first call that passes this, so a long batch is a slice by itself.
const SLICE: Duration = Duration::from_millis(3);

/// More than the last-level cache that one core sees on most CPUs.
const EVICTION_BYTES: usize = 96 << 20;
const CACHE_LINE: usize = 64;

/// One contender's microseconds per key, round by round.
pub struct Times {
    pub name: String,
    rounds: Vec<f64>,
}

pub struct Quartiles {
    pub lower: f64,
    pub median: f64,
    pub upper: f64,
}

impl Times {
    pub fn median(&self) -> f64 {
        Quartiles::of(self.rounds.clone()).median
    }

    /// The round that other work on the machine disturbed least.
    pub fn least(&self) -> f64 {
        self.rounds.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// The time to do both, one after the other.
    pub fn plus(&self, other: &Times) -> Times {
        let rounds = self.rounds.iter().zip(&other.rounds).map(|(a, b)| a + b).collect();
        Times { name: format!("{} + {}", self.name, other.name), rounds }
    }

    /// Both times in the round whose ratio is the median, so that the three agree.
    pub fn in_median_round(&self, other: &Times) -> [f64; 2] {
        let mut rounds =
            Vec::from_iter(self.rounds.iter().zip(&other.rounds).map(|(a, b)| [*a, *b]));
        rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        rounds[rounds.len() / 2]
    }

    /// The other's time over this one's: above 1, this one is faster.
    pub fn speed_over(&self, other: &Times) -> Quartiles {
        Quartiles::of(
            other.rounds.iter().zip(&self.rounds).map(|(theirs, own)| theirs / own).collect(),
        )
    }
}

impl Quartiles {
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let [lower, median, upper] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
        Self { lower, median, upper }
    }
}

pub fn warm(contenders: &mut [Contender], rounds: usize) -> Vec<Times> {
    take_turns(contenders, rounds, |_, contender| time(contender, SLICE))
}

/// Times one call at a time, each after other work has pushed code and tables out of the caches.
pub fn cold(contenders: &mut [Contender], rounds: usize) -> Vec<Times> {
    let mut other_work = vec![0u8; EVICTION_BYTES];
    take_turns(contenders, rounds, |_, contender| {
        other_work.iter_mut().step_by(CACHE_LINE).for_each(|byte| *byte ^= 1);
        black_box(&mut other_work);
        time(contender, Duration::ZERO)
    })
}

/// Runs each contender while its twin runs on a second thread, and takes their mean time.
pub fn two_threads(
    contenders: &mut [Contender],
    twins: &mut [Contender],
    rounds: usize,
) -> Vec<Times> {
    let start = Barrier::new(2);
    let run = |contender: &mut Contender| {
        start.wait();
        // Longer slices, so that the time to wake a thread hardly lessens their overlap.
        time(contender, 3 * SLICE)
    };
    take_turns(contenders, rounds, |index, contender| {
        std::thread::scope(|scope| {
            let twin = scope.spawn(|| run(&mut twins[index]));
            f64::midpoint(run(contender), twin.join().unwrap())
        })
    })
}

fn take_turns(
    contenders: &mut [Contender],
    rounds: usize,
    mut slice: impl FnMut(usize, &mut Contender) -> f64,
) -> Vec<Times> {
    let mut times: Vec<Times> =
        contenders.iter().map(|c| Times { name: c.name.clone(), rounds: Vec::new() }).collect();
    // A fresh order each round: nobody always inherits the same neighbour's clock speed.
    let mut order: Vec<usize> = (0..contenders.len()).collect();
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..rounds {
        rng.shuffle(&mut order);
        for &index in &order {
            times[index].rounds.push(slice(index, &mut contenders[index]));
        }
    }
    times
}

/// Microseconds per key, over as many calls as fill `at_least`.
fn time(contender: &mut Contender, at_least: Duration) -> f64 {
    let start = Instant::now();
    let mut keys = 0;
    loop {
        contender.call();
        keys += contender.keys_per_call;
        let elapsed = start.elapsed();
        if elapsed >= at_least {
            return elapsed.as_secs_f64() * 1e6 / keys as f64;
        }
    }
}
