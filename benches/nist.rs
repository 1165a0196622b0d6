//! From affine double-and-add to the comb, on each NIST curve. See `docs/radix-study.md`.

mod suite;

use study::workload::{self, Suite};

fn main() {
    let mut suite = Suite::default();
    workload::nist::add_to(&mut suite);
    suite::bench(suite);
}
