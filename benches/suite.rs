//! Runs the study's workloads under criterion.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use study::workload::{Suite, Workload};

/// Makes a criterion group `table/column` of each column, whose plot then compares the rows.
pub fn bench(mut suite: Suite) {
    // Short runs, as there are hundreds. Options on the command line override them.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(800))
        .sample_size(20)
        .nresamples(5000)
        .configure_from_args();
    for name in &suite.skipped {
        eprintln!("skipped: {name}");
    }
    let id = |workload: &Workload| format!("{}/{}", workload.table, workload.column);
    while let Some(name) = suite.workloads.first().map(id) {
        let mut group = criterion.benchmark_group(&name);
        group.sampling_mode(SamplingMode::Flat);
        for mut workload in suite.workloads.extract_if(.., |workload| id(workload) == name) {
            group.bench_function(workload.row.clone(), |bencher| {
                bencher.iter_custom(|count| workload.time(count));
            });
        }
    }
    criterion.final_summary();
}
