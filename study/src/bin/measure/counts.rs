//! The figures that are counted, and those that follow from counts and timings.

use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::{Curve, X448, X25519, X41417};
use study::costs::{algorithms, operations};
use study::count::{Event, Tally};
use study::results::Results;

const FIELD_EVENTS: [(&str, Event); 6] = [
    ("add", Event::Add),
    ("sub", Event::Sub),
    ("mul", Event::Mul),
    ("square", Event::Square),
    ("small mul", Event::MulSmall),
    ("invert", Event::Invert),
];

const KARATSUBA_EVENTS: [(&str, Event); 5] = [
    ("products", Event::Product),
    ("64-bit additions", Event::ColumnAddition),
    ("32-bit additions", Event::LimbAddition),
    ("times a constant", Event::Scaling),
    ("carry additions", Event::Carry),
];

pub fn add_to(results: &mut Results) {
    let key_generations = algorithms::key_generations();
    let all = [algorithms::formulas(), key_generations.clone(), algorithms::methods()];
    for (name, tally) in all.iter().flatten() {
        push_row(results, "field operations", name, tally, &FIELD_EVENTS);
    }
    for (level, tally) in operations::karatsuba_levels().iter().enumerate() {
        push_row(results, "karatsuba counts", &format!("level {level}"), tally, &KARATSUBA_EVENTS);
    }

    for costs in operations::radixes() {
        let name = &costs.name;
        for (event, words) in &costs.operations {
            let column =
                FIELD_EVENTS.iter().find(|known| known.1 == *event).map_or("reduce", |k| k.0);
            let per_element = words.integer_operations() / costs.lanes;
            results.push("integer operations", name, column, per_element as f64);
        }
        for (method, tally) in &key_generations {
            let Some(cycles) = results.get("radix", name, method) else { continue };
            let operations = costs.integer_operations(tally) as f64;
            results.push("per cycle", name, method, operations / cycles);
            results.push("per byte", name, method, operations / costs.bytes_moved(tally) as f64);
        }
    }

    table_sizes::<X25519>(results);
    table_sizes::<X448>(results);
    table_sizes::<X41417>(results);
}

fn push_row(results: &mut Results, table: &str, row: &str, tally: &Tally, of: &[(&str, Event)]) {
    for (column, event) in of {
        results.push(table, row, column, tally.get(*event) as f64);
    }
}

fn table_sizes<C: Curve + MontgomeryCurve>(results: &mut Results) {
    for (method, bytes) in
        [("mu-ladder", size_of_val(C::MU.entries)), ("comb", size_of_val(C::TABLE))]
    {
        results.push("table bytes", method, C::NAME, bytes as f64);
    }
}
