//! Every operation that handles a secret, on every back end.

use std::fmt;

use ladderdh::{__Row as Row, Backend, Curve, Engine, FixedBase, Plan};

use crate::forms;
use crate::keys::{AnyKeys, Keys};
use crate::operation::{Call, Operation};
use crate::plants::Plant;
use crate::run_time::RunTimeKeys;
use crate::sending::{Recipient, Sender};

pub struct Case {
    /// `curve path operation`, and for public keys the method.
    name: String,
    pub operation: Operation,
    pub keys: Box<dyn AnyKeys>,
}

impl Case {
    /// A word may list choices, as in `avx2,adx`. Plants and forms run only when a word is `plant`
    /// or `form`.
    pub fn matches(&self, words: &[String]) -> bool {
        let has = |choice: &str| self.name.split(' ').any(|part| part == choice);
        words.iter().all(|word| word.split(',').any(has))
            && ["plant", "form"]
                .iter()
                .all(|kind| has(kind) == words.iter().any(|word| word == kind))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// A name, an engine, and the back end that it is forced to.
fn paths() -> Vec<(String, Engine, Option<Backend>)> {
    let mut paths = vec![("auto".to_owned(), Engine::auto(), None)];
    for backend in Backend::available() {
        let engine = Engine::new(backend).expect("it is available");
        paths.push((backend.to_string(), engine, Some(backend)));
    }
    #[cfg(feature = "twins")]
    for backend in
        [Backend::Avx512, Backend::Ifma].into_iter().filter(|&it| Engine::new(it).is_err())
    {
        paths.push((format!("{backend}-twin"), Engine::emulated(backend), Some(backend)));
    }
    paths
}

fn lanes(backend: Backend) -> usize {
    every_backend!().into_iter().find(|row| row.0 == backend).expect("it is listed").2
}

fn taken_rows<C: Curve>(engine: Engine) -> Vec<Row> {
    let mut rows = Vec::new();
    engine.__each_row::<C>(|row| rows.extend(row.is_taken.then_some(row)));
    rows
}

/// Prints the rows that `auto` takes.
pub fn print_rows<C: Curve>() {
    taken_rows::<C>(Engine::auto()).iter().for_each(|row| println!("{} {row}", C::NAME));
}

/// Prints the rows whose routine no case runs, a line for each back end.
pub fn print_skipped_rows<C: Curve>() {
    let taken = Vec::from_iter(paths().into_iter().flat_map(|path| taken_rows::<C>(path.1)));
    let routine = |row: &Row| (row.operation, row.backend, row.routine);
    let mut skipped = Vec::new();
    Engine::auto().__each_row::<C>(|row| {
        if !taken.iter().chain(&skipped).any(|other| routine(other) == routine(&row)) {
            skipped.push(row);
        }
    });
    skipped.sort_by_key(|row| row.backend as u8);
    for rows in skipped.chunk_by(|a, b| a.backend == b.backend) {
        let names = Vec::from_iter(rows.iter().map(|row| row.routine)).join(", ");
        println!("rows not for this CPU: {} {}: {names}", C::NAME, rows[0].backend);
    }
}

/// The batches that reach each row of `operation` that `engine` takes: an ending for the name, and a
/// count of keys.
fn batches<C: Curve>(engine: Engine, operation: &str) -> Vec<(&'static str, usize)> {
    let rows = taken_rows::<C>(engine).into_iter().filter(|row| row.operation == operation);
    let mut batches = Vec::from_iter(rows.flat_map(|row| match row.most {
        2 => vec![("-pair", 2)],
        // A full vector and then one with an idle lane; a full vector and then a single key.
        lanes @ ..=8 => vec![("", 2 * lanes - 1), ("-tail", lanes + 1)],
        _ => vec![("-many", row.fewest + 1)],
    }));
    if batches.iter().all(|(ending, _)| !ending.is_empty()) {
        // One by one, and enough of them for a row of `Affines`.
        batches.push(("", 3));
    }
    batches
}

/// Holds a forced back end to what it promises, so that no check passes on another's code.
fn assert_forced<C: Curve>(plan: Plan, backend: Backend) {
    let mut promised = vec![plan.batch_public_keys, plan.batch_diffie_hellman];
    if lanes(backend) == 1 {
        promised.extend([plan.public_key, plan.diffie_hellman]);
    } else if C::NAME.starts_with('X') && backend != Backend::Avx512 {
        promised.push(plan.diffie_hellman);
    }
    assert!(promised.iter().all(|&runs| runs == backend), "{} on {backend}: {plan}", C::NAME);
}

pub fn of<C: Curve>() -> Vec<Case> {
    let curve = C::NAME.to_lowercase().replace('-', "");
    let (mut cases, recipient) = (Vec::new(), Recipient::<C>::default());
    for (path, engine, forced) in paths() {
        let mut add = |name: &str, operation, engine, count| {
            let (name, keys) = (format!("{curve} {path} {name}"), Keys::<C>::new(engine, count));
            cases.push(Case { name, operation, keys: Box::new(keys) });
        };
        // A call that another back end would take is among that one's cases.
        let is_own = |backend| forced.is_none_or(|forced| forced == backend);
        if forced.is_none() {
            add("from-bytes", Operation::FromBytes, engine, 1);
            add("generate", Operation::Generate, engine, 1);
            add("compare", Operation::Compare, engine, 2);
            add("ephemerals", Operation::Ephemerals, engine, 4);
            if C::NAME.starts_with('X') {
                add("refused", Operation::Refused, engine, 2);
            }
        }
        for (method, name, rows) in [
            (FixedBase::Comb, "comb", "Keys"),
            (FixedBase::MuLadder, "mu", "MuKeys"),
            (FixedBase::Ladder, "ladder", "Exchanges"),
        ] {
            let engine = engine.with_fixed_base(method);
            let plan = engine.plan::<C>();
            forced.inspect(|&backend| assert_forced::<C>(plan, backend));
            if plan.fixed_base != method {
                continue;
            }
            if is_own(plan.public_key) {
                add(&format!("public-key {name}"), Operation::PublicKey, engine, 1);
            }
            for (tail, count) in batches::<C>(engine, rows) {
                add(&format!("public-keys{tail} {name}"), Operation::PublicKeys, engine, count);
            }
        }

        let plan = engine.plan::<C>();
        if is_own(plan.diffie_hellman) {
            add("exchange", Operation::Exchange, engine, 1);
        }
        for (tail, count) in batches::<C>(engine, "Exchanges") {
            add(&format!("exchanges{tail}"), Operation::Exchanges, engine, count);
        }
        add("abandoned", Operation::Abandoned, engine, 2 + lanes(plan.batch_diffie_hellman));
        for (plant, name) in Plant::ALL {
            add(&format!("plant {name}"), Operation::Planted(plant), engine, 1);
        }
        for (name, call, count) in sending_calls(plan, forced) {
            let keys = Box::new(Sender::new(engine, count, call, &recipient));
            let name = format!("{curve} {path} {name}");
            cases.push(Case { name, operation: Operation::Send(call), keys });
        }
    }
    for (name, operation) in [
        ("from-bytes", Operation::FromBytes),
        ("generate", Operation::Generate),
        ("compare", Operation::Compare),
        ("public-key", Operation::PublicKey),
        ("exchange", Operation::Exchange),
    ] {
        let keys = Box::new(RunTimeKeys::<C>::new());
        cases.push(Case { name: format!("{curve} auto any {name}"), operation, keys });
    }
    for (name, keys) in forms::all::<C>() {
        let name = format!("{curve} auto form {name}");
        cases.push(Case { name, operation: Operation::Form, keys });
    }
    cases
}

/// Each with its name and its count of secrets. They share their arithmetic with the other cases, so
/// a forced back end takes only those that could go deepest into the stack.
fn sending_calls(plan: Plan, forced: Option<Backend>) -> Vec<(&'static str, Call, usize)> {
    let vector = lanes(plan.batch_public_keys);
    let mut calls = vec![("prepared-batch", Call::PreparedBatch, vector)];
    if forced.is_none_or(|backend| backend == plan.public_key) {
        calls.push(("prepared-exchange", Call::PreparedExchange, 1));
        calls.push(("encapsulate", Call::Plain, 1));
    }
    if forced.is_none() || vector > 1 {
        calls.push(("encapsulations", Call::PlainBatch, vector.max(2)));
    }
    if forced.is_none() {
        calls.push(("prepared-encapsulate", Call::Prepared, 1));
        calls.push(("prepared-abandoned", Call::Abandoned, 3));
    }
    calls
}
