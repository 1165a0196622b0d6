//! The representations of 2^255 − 19 side by side, then the methods of the other X-curve papers.
//! Times are per element or key. See `docs/radix-study.md`.

mod suite;

use study::workload::{self, Suite};

fn main() {
    let mut suite = Suite::default();
    workload::radix::add_to(&mut suite);
    workload::library::add_fixed_base(&mut suite);
    workload::curve41417::add_to(&mut suite);
    suite::bench(suite);
}
