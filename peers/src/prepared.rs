//! The report on encapsulation and prepared peers. All of its rows come from one race.

use ladderdh::Curve;

use crate::contenders::sending::{self, MANY_PEERS};
use crate::contenders::{self, Operation, ours};
use crate::inputs::{Inputs, PAIRS};
use crate::options::Options;
use crate::race::{self, Times};
use crate::reports::{assert_agreement, fastest, micros, ratio, spread};
use crate::table::{Row, Table};

pub fn add_rows<C: Curve>(options: &Options, table: &mut Table) {
    let (inputs, to_one_peer) = (Inputs::new::<C>(), Inputs::new::<C>().with_one_peer());
    let (engine, batch_len) = (options.engine, options.batch_len);
    let own = |inputs, operation: Operation| {
        let mut contender = ours::contender::<C>(inputs, operation, engine, batch_len);
        contender.name = operation.name().to_owned();
        contender
    };

    // The other libraries come first in each group, and everyone agrees with them.
    let mut exchanges = contenders::peers(&to_one_peer, Operation::Exchange);
    let mut keygens = contenders::peers(&inputs, Operation::Keygen);
    let (exchange_rivals, keygen_rivals) = (exchanges.len(), keygens.len());
    exchanges.extend(sending::prepared::<C>(&to_one_peer, engine, batch_len));
    keygens.extend([Operation::Keygen, Operation::BatchKeygen].map(|it| own(&inputs, it)));
    let mut rest = vec![own(&inputs, Operation::Exchange), sending::in_turn::<C>(&inputs, engine)];
    rest.extend(sending::plain::<C>(&inputs, engine, batch_len));
    rest.push(sending::prepare::<C>("prepare", &inputs, engine, 1));
    rest.push(sending::prepare::<C>("prepare in turn", &inputs, engine, MANY_PEERS));
    let first_keygen = exchanges.len();
    let mut groups = [exchanges, keygens, rest];
    groups.iter_mut().for_each(|group| assert_agreement(group, PAIRS));

    let times = race::warm(&mut groups.into_iter().flatten().collect::<Vec<_>>(), options.rounds);
    let of = |name: &str| times.iter().find(|times| times.name == name).unwrap();
    let their_exchange = fastest(&times[..exchange_rivals]);
    let their_both = &fastest(&times[first_keygen..][..keygen_rivals]).plus(their_exchange);
    let (exchange, keygen, batch_keygen) = (of("exchange"), of("keygen"), of("batch-keygen"));
    let two_calls = &keygen.plus(exchange);

    // Each with its rival, the work of our own that it is measured in, and the most that it may cost.
    let rows = [
        ("encapsulate", Some(their_both), two_calls, None),
        ("batch-encapsulate", Some(their_both), two_calls, None),
        ("prepared-exchange", Some(their_exchange), keygen, Some(1.2)),
        ("prepared-exchange in turn", Some(their_exchange), keygen, None),
        ("prepared-encapsulate", Some(their_both), keygen, None),
        ("prepared-batch-encapsulate", Some(their_both), batch_keygen, Some(2.3)),
        ("prepare", None, exchange, Some(10.0)),
        ("prepare in turn", None, exchange, None),
    ];
    for (name, rival, unit, limit) in rows {
        let mut row = vec![("Curve", C::NAME.to_owned()), ("Operation", name.to_owned())];
        row.extend(cells(of(name), rival, unit, limit));
        let uses = name.strip_prefix("prepare").filter(|_| rival.is_none()).map(|suffix| {
            let saving = 1.0 - cost(of(&format!("prepared-exchange{suffix}")), exchange);
            format!("{:.0}", (cost(of(name), exchange) / saving.max(0.0)).ceil())
        });
        row.push(("Pays at use", uses.unwrap_or_default()));
        table.print(&row);
    }
}

fn cost(own: &Times, unit: &Times) -> f64 {
    unit.speed_over(own).median
}

fn cells(own: &Times, rival: Option<&Times>, unit: &Times, limit: Option<f64>) -> Row {
    let speed = rival.map(|rival| own.speed_over(rival));
    let verdict = |limit| if cost(own, unit) <= limit { "yes" } else { "NO" };
    vec![
        ("µs", micros(own)),
        ("Fastest peer", rival.map(|rival| rival.name.clone()).unwrap_or_default()),
        ("Ratio", speed.as_ref().map(ratio).unwrap_or_default()),
        ("Quartiles", speed.as_ref().map(spread).unwrap_or_default()),
        ("Cost", format!("{:.2}", cost(own, unit))),
        ("In units of our", unit.name.clone()),
        ("Limit", limit.map(|limit| format!("{limit:.1}")).unwrap_or_default()),
        ("Met", limit.map(verdict).unwrap_or_default().to_owned()),
    ]
}
