//! What is timed. The criterion benchmarks and the report run the same workloads.

pub mod ceilings;
pub mod curve41417;
pub mod library;
pub mod nist;
pub mod radix;

use std::hint::black_box;
use std::time::{Duration, Instant};

use ladderdh::__internals::arch::Cpu;
use ladderdh::__internals::ladder::PointBatch;
use ladderdh::__internals::shape::Shape;
use ladderdh::{Backend, Curve, Engine, SecretKey};

/// One cell of a table of timings.
pub struct Workload {
    pub table: &'static str,
    pub row: String,
    pub column: String,
    /// The operations or keys in one repetition.
    units: u32,
    repeat: Box<dyn FnMut(u64)>,
}

impl Workload {
    /// The time of `count` units.
    pub fn time(&mut self, count: u64) -> Duration {
        let start = Instant::now();
        (self.repeat)(count);
        start.elapsed() / self.units
    }

    pub fn units(&self) -> u32 {
        self.units
    }
}

#[derive(Default)]
pub struct Suite {
    pub workloads: Vec<Workload>,
    /// What this CPU or this build lacks.
    pub skipped: Vec<String>,
}

/// Adds workloads to one row of a table.
pub struct Row<'a> {
    suite: &'a mut Suite,
    table: &'static str,
    name: &'a str,
    units: usize,
}

impl Suite {
    /// A row whose workloads each handle `units` operations or keys at once.
    pub fn row<'a>(&'a mut self, table: &'static str, name: &'a str, units: usize) -> Row<'a> {
        Row { suite: self, table, name, units }
    }

    pub fn lacks(&mut self, table: &str, name: &str) {
        self.skipped.push(format!("{table}: {name}"));
    }
}

impl Row<'_> {
    /// Times `repeat(count)`.
    pub fn repeats(&mut self, column: &str, repeat: impl FnMut(u64) + 'static) {
        self.suite.workloads.push(Workload {
            table: self.table,
            row: self.name.into(),
            column: column.into(),
            units: self.units as u32,
            repeat: Box::new(repeat),
        });
    }

    /// Times `operation`, which reads `input` from memory and writes its result there. Repetitions
    /// do not wait for each other, so this is throughput.
    pub fn throughput<I: 'static, R>(
        &mut self,
        column: &str,
        cpu: impl Cpu + 'static,
        input: I,
        operation: impl Fn(&I) -> R + 'static,
    ) {
        self.repeats(column, move |count| {
            cpu.enter(inlined!(|| {
                for _ in 0..count {
                    black_box(&operation(black_box(&input)));
                }
            }));
        });
    }

    /// Times `operation` on each of `inputs` in turn.
    pub fn cycling<I: 'static, R>(
        &mut self,
        column: &str,
        inputs: Vec<I>,
        mut operation: impl FnMut(&I) -> R + 'static,
    ) {
        let mut next = 0;
        self.repeats(column, move |count| {
            for _ in 0..count {
                black_box(operation(black_box(&inputs[next])));
                next = (next + 1) % inputs.len();
            }
        });
    }
}

/// The same different keys in every run. There are too many for a branch predictor to learn.
pub fn secrets<C: Curve>() -> Vec<SecretKey<C>> {
    let mut random = fastrand::Rng::with_seed(25519);
    let next = |_| SecretKey::generate_with(|bytes| random.fill(bytes)).expect("a key in range");
    (0..256).map(next).collect()
}

/// Gives every lane `secret` and the base point.
pub fn load_base<S: Shape>(keys: &mut PointBatch, secret: &[u8]) {
    keys.scalars.fill(S::scalar(secret));
    keys.x.fill(S::BASE.0);
    keys.y.fill(S::BASE.1);
}

/// The best back end without vectors, which is what the papers' methods ran on.
pub fn scalar_engine() -> (Backend, Engine) {
    let is_scalar =
        |backend: &Backend| matches!(backend, Backend::Portable | Backend::Mulx | Backend::Adx);
    let backend = Backend::available().filter(is_scalar).last().unwrap_or(Backend::Portable);
    (backend, Engine::new(backend).expect("it is available"))
}
