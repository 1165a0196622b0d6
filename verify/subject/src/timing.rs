//! Prints Welch's t for the times of one fixed secret against random ones, after Reparaz, Balasch
//! and Verbauwhede, "Dude, is my code constant time?".

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::cases::Case;

/// Interrupts only add time, so the test is repeated on the fastest samples.
const KEPT_PERCENT: [usize; 5] = [100, 99, 90, 70, 50];

pub fn run(cases: Vec<Case>) {
    let seconds = std::env::var("TIMING_SECONDS").map_or(Ok(1.0), |text| text.parse());
    let duration = Duration::from_secs_f64(seconds.expect("TIMING_SECONDS is a number"));
    for mut case in cases {
        let mut samples = sample(&mut case, duration);
        samples.sort_by(|a, b| a.1.total_cmp(&b.1));
        let tests = KEPT_PERCENT.map(|kept| welch(&samples[..samples.len() * kept / 100]).abs());
        println!("{case}: {:.1} {}", tests.into_iter().fold(0.0, f64::max), samples.len());
    }
}

/// Whether each secret was random, and the seconds that it took.
fn sample(case: &mut Case, duration: Duration) -> Vec<(bool, f64)> {
    let (mut random, mut samples, start) = (fastrand::Rng::with_seed(1), vec![], Instant::now());
    while start.elapsed() < duration || samples.len() < 200 {
        // Both classes are prepared by the same instructions, and so leave the same caches.
        let is_random = random.bool();
        let mask = black_box(u8::from(is_random).wrapping_neg());
        case.keys.rekey(&mut |bytes| {
            bytes.fill_with(|| random.u8(..) & mask);
            bytes[1] |= 1;
        });
        let before = Instant::now();
        case.keys.run(case.operation, &mut |bytes| _ = black_box(bytes));
        samples.push((is_random, before.elapsed().as_secs_f64()));
    }
    samples
}

fn welch(samples: &[(bool, f64)]) -> f64 {
    let [(fixed_mean, fixed_error), (random_mean, random_error)] = [false, true].map(|class| {
        let times = || samples.iter().filter(|sample| sample.0 == class).map(|sample| sample.1);
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        let variance = times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (mean, variance / count)
    });
    let t = (fixed_mean - random_mean) / (fixed_error + random_error).sqrt();
    // A class with no samples among the fastest is the clearest leak of all.
    if t.is_nan() { f64::INFINITY } else { t }
}
