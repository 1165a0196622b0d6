//! Who races whom in each report, and the rows that come of it.

use ladderdh::{Backend, Curve, CurveId, Engine, FixedBase};

use crate::contenders::ours::{self, Path};
use crate::contenders::{self, Contender, Operation};
use crate::inputs::{Inputs, PAIRS};
use crate::options::{Options, Report};
use crate::race::{self, Quartiles, Times};
use crate::table::{Row, Table};
use crate::{floor, targets};

const LONGEST_SWEPT_BATCH: usize = 40;

pub fn add_rows<C: Curve>(options: &Options, table: &mut Table) {
    let inputs = Inputs::new::<C>();
    for &operation in &options.operations {
        let rows = match options.report {
            Report::Summary | Report::Cold | Report::Threads => {
                summary::<C>(&inputs, operation, options)
            }
            Report::Paths => paths::<C>(&inputs, operation, options),
            Report::Sweep => sweep::<C>(&inputs, operation, options),
            Report::Floor => distance_to_floor::<C>(&inputs, operation, options),
            Report::Prepared => unreachable!("it has operations of its own"),
            Report::Once => {
                floor::counted_call(&mut ours::contender::<C>(
                    &inputs,
                    operation,
                    options.engine,
                    options.batch_len,
                ));
                Vec::new()
            }
        };
        for row in rows {
            let subject =
                [("Curve", C::NAME.to_owned()), ("Operation", operation.name().to_owned())];
            table.print(&[&subject[..], &row].concat());
        }
    }
    if options.report == Report::Paths {
        note!("{} skipped, not for this CPU: {}", C::NAME, ours::skipped_rows::<C>().join(", "));
    }
    let wants_batches = options.operations.contains(&Operation::BatchExchange);
    if C::ID == CurveId::Secp256k1 && options.report == Report::Summary && wants_batches {
        let mut all = contenders::secp256k1::scans(&inputs, options.engine, options.batch_len);
        assert_agreement(&mut all, PAIRS);
        let row = against_the_fastest(&race::warm(&mut all, options.rounds), all.len(), Some(None));
        let subject = [("Curve", C::NAME.to_owned()), ("Operation", "bip352-scan".to_owned())];
        table.print(&[&subject[..], &row].concat());
    }
}

/// The chosen engine against the fastest peer.
fn summary<C: Curve>(inputs: &Inputs, operation: Operation, options: &Options) -> Vec<Row> {
    let line_up = || {
        let mut all =
            vec![ours::contender::<C>(inputs, operation, options.engine, options.batch_len)];
        all.extend(contenders::peers(inputs, operation));
        assert_agreement(&mut all, PAIRS);
        let rivals = all.len();
        all.extend(contenders::yardstick(C::NAME, operation));
        (all, rivals)
    };
    let (mut all, rivals) = line_up();
    let times = match options.report {
        Report::Cold => race::cold(&mut all, options.rounds),
        Report::Threads => race::two_threads(&mut all, &mut line_up().0, options.rounds),
        _ => race::warm(&mut all, options.rounds),
    };
    let has_target = options.report == Report::Summary;
    let target = has_target.then(|| targets::for_this_cpu(C::NAME, operation));
    vec![against_the_fastest(&times, rivals, target)]
}

/// The first of `times` is ours, and those past `rivals` are yardsticks. Without a `target`, the row
/// has no column for one.
fn against_the_fastest(times: &[Times], rivals: usize, target: Option<Option<f64>>) -> Row {
    let (own, peer) = (&times[0], fastest(&times[1..rivals]));
    let speed = own.speed_over(peer);
    let [own_micros, peer_micros] = own.in_median_round(peer).map(|time| format!("{time:.2}"));
    let mut row = vec![
        ("Path", own.name.clone()),
        ("µs", own_micros),
        ("Fastest peer", peer.name.clone()),
        ("Peer µs", peer_micros),
        ("Ratio", ratio(&speed)),
        ("Quartiles", spread(&speed)),
    ];
    if let Some(target) = target {
        let verdict = |target| if speed.median >= target { "yes" } else { "NO" };
        row.push(("Target", target.map(|target| target.to_string()).unwrap_or_default()));
        row.push(("Met", target.map(verdict).unwrap_or_default().to_owned()));
    }
    let others = times[1..].iter().filter(|other| other.name != peer.name);
    let others = others.map(|other| format!("{} {}", other.name, ratio(&own.speed_over(other))));
    row.push(("Ratio to others", others.collect::<Vec<_>>().join("; ")));
    row
}

/// The chosen engine, every path that can be forced, and every peer.
fn paths<C: Curve>(inputs: &Inputs, operation: Operation, options: &Options) -> Vec<Row> {
    let forced = ours::forced_engines::<C>(operation);
    let contender = |engine| ours::contender::<C>(inputs, operation, engine, options.batch_len);
    let mut all: Vec<_> = forced.iter().map(|(_, engine)| contender(*engine)).collect();
    let mut chosen = contender(options.engine);
    chosen.name = format!("chosen: {}", chosen.name);
    all.push(chosen);
    all.extend(contenders::peers(inputs, operation));
    assert_agreement(&mut all, PAIRS);

    let times = race::warm(&mut all, options.rounds);
    let (best_path, peer) = (fastest(&times[..forced.len()]), fastest(&times[forced.len() + 1..]));
    let ladder_on_the_same_backend = |index: usize| {
        let ladder = (forced.get(index)?.0.backend, Some(FixedBase::Ladder));
        let found = forced.iter().position(|(path, _)| (path.backend, path.fixed_base) == ladder);
        found.map(|index| &times[index])
    };
    let row = |(index, own): (usize, &Times)| {
        let speed = own.speed_over(peer);
        let over_ladder = ladder_on_the_same_backend(index).map(|ladder| own.speed_over(ladder));
        vec![
            ("Contender", own.name.clone()),
            ("µs", micros(own)),
            ("Ratio to fastest peer", ratio(&speed)),
            ("Quartiles", spread(&speed)),
            ("To best path", ratio(&own.speed_over(best_path))),
            ("To its Ladder", over_ladder.as_ref().map(ratio).unwrap_or_default()),
        ]
    };
    times.iter().enumerate().map(row).collect()
}

/// Short batches against the same engine's single calls.
fn sweep<C: Curve>(inputs: &Inputs, operation: Operation, options: &Options) -> Vec<Row> {
    let contender = |operation, len| ours::contender::<C>(inputs, operation, options.engine, len);
    let mut all = vec![contender(operation.single(), 1)];
    all.extend((1..=LONGEST_SWEPT_BATCH).map(|len| contender(operation, len)));
    assert_agreement(&mut all, LONGEST_SWEPT_BATCH);

    let times = race::warm(&mut all, options.rounds);
    let row = |len: usize| {
        let speed = times[len].speed_over(&times[0]);
        vec![
            ("Keys", len.to_string()),
            ("µs", micros(&times[len])),
            ("Ratio to single calls", ratio(&speed)),
            ("Quartiles", spread(&speed)),
        ]
    };
    (1..=LONGEST_SWEPT_BATCH).map(row).collect()
}

/// The automatic choice against the time that its multiplications alone would take.
fn distance_to_floor<C: Curve>(
    inputs: &Inputs,
    operation: Operation,
    options: &Options,
) -> Vec<Row> {
    let mut own = [ours::contender::<C>(inputs, operation, Engine::auto(), options.batch_len)];
    if let backend @ (Backend::Avx512 | Backend::Ifma) =
        Path::of::<C>(Engine::auto(), operation).backend
    {
        note!("skipped: {} {} on {backend}, which valgrind cannot run", C::NAME, operation.name());
        return Vec::new();
    }
    let counts = floor::count(C::NAME, operation, own[0].keys_per_call);
    let cycles = race::warm(&mut own, options.rounds)[0].least() * floor::cycles_per_microsecond();
    let thousands = |value: f64| format!("{:.1}", value / 1000.0);
    vec![vec![
        ("Path", own[0].name.clone()),
        ("k instructions", thousands(counts.all)),
        ("k cycles", thousands(cycles)),
        ("Floor in k cycles", thousands(counts.floor_cycles())),
        ("Times the floor", format!("{:.1}", cycles / counts.floor_cycles())),
        ("Vector operations a cycle", format!("{:.1}", counts.vector_operations / cycles)),
    ]]
}

/// A wrong result has no speed.
pub fn assert_agreement(contenders: &mut [Contender], pairs: usize) {
    let (first, others) = contenders.split_first_mut().unwrap();
    let expected = first.results(pairs);
    for other in others.iter_mut().filter(|other| !other.has_own_keys) {
        assert!(other.results(pairs) == expected, "{} and {} disagree", first.name, other.name);
    }
}

pub fn fastest(times: &[Times]) -> &Times {
    times.iter().min_by(|a, b| a.median().total_cmp(&b.median())).unwrap()
}

pub fn micros(times: &Times) -> String {
    format!("{:.1}", times.median())
}

pub fn ratio(speed: &Quartiles) -> String {
    format!("{:.2}", speed.median)
}

pub fn spread(speed: &Quartiles) -> String {
    format!("{:.2}–{:.2}", speed.lower, speed.upper)
}
