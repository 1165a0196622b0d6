//! Every row of the table of paths, through the API.

use std::io::Write;
use std::iter::zip;

use ladderdh::__Row as Row;
use ladderdh::batch::Encoded;
use ladderdh::{Curve, Engine, FixedBase, PublicKey, SecretKey};

use crate::cases::{self, Case, Exchange, KeyPair};
use crate::engines;

fn rows<C: Curve>(engine: Engine) -> Vec<Row> {
    let mut rows = Vec::new();
    engine.__each_row::<C>(|row| rows.push(row));
    rows
}

/// Runs each row with its fewest keys and with a full vector, or names it as skipped.
pub fn every_row_runs<C: Curve>() {
    let all = rows::<C>(Engine::auto());
    let longest = all.iter().map(|row| row.fewest.max(engines::LANES)).max().unwrap();
    let (key_pairs, exchanges) = cases::ordinary::<C>(longest);
    let mut ran = Vec::new();
    for forced in engines::all() {
        let taken = rows::<C>(forced.engine).into_iter().filter(|row| row.is_taken);
        for row in taken.filter(|row| row.backend == forced.backend) {
            let mut counts = vec![row.fewest, row.most.min(engines::LANES).max(row.fewest)];
            counts.dedup();
            for count in counts {
                run::<C>(row, forced.engine, &key_pairs[..count], &exchanges[..count]);
            }
            ran.push((row.operation, row.backend, row.routine));
        }
    }
    assert!(ran.len() >= 5, "the portable rows run everywhere");
    for row in all.iter().filter(|row| !ran.contains(&(row.operation, row.backend, row.routine))) {
        // Not `eprintln!`, whose output the harness hides.
        let note = format!("\nSKIPPED row {} {row}: not for this CPU\n", C::NAME);
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
}

fn run<C: Curve>(row: Row, engine: Engine, key_pairs: &[KeyPair], exchanges: &[Exchange]) {
    let (secret, peer) = exchanges[0].keys::<C>();
    let by_mu_ladder = engine.with_fixed_base(FixedBase::MuLadder);
    match row.operation {
        "Exchange" => exchanges[0].check_singly::<C>(engine, &row),
        "Key" => key_pairs[0].check_singly::<C>(engine, &row),
        "MuKey" => key_pairs[0].check_singly::<C>(by_mu_ladder, &row),
        "Exchanges" => Exchange::check_batch::<C>(exchanges, engine, &row),
        "Keys" => {
            KeyPair::check_batch::<C>(key_pairs, engine, &row);
            // On a peer's table too. By symmetry, the peer's secret gives the same results.
            let secrets =
                key_pairs.iter().map(|pair| SecretKey::<C>::from_bytes(&pair.secret).unwrap());
            let prepared = engine.prepare(&secret.public_key());
            for result in prepared.encapsulate_batch(secrets) {
                let (sent, shared) = result.unwrap();
                assert_eq!(
                    shared.as_bytes(),
                    secret.diffie_hellman(&sent).unwrap().as_bytes(),
                    "{row}"
                );
            }
        }
        "Affine" | "Affines" => KeyPair::check_batch::<C>(key_pairs, engine, &row),
        "MuKeys" => KeyPair::check_batch::<C>(key_pairs, by_mu_ladder, &row),
        "PeerRows" | "PeerTable" => {
            let shared = engine.prepare(&peer).diffie_hellman(&secret);
            assert!(exchanges[0].is_answered_by(&shared), "{row}");
        }
        "Root" | "Roots" => {
            let compressed = |case: &Exchange| {
                let point = PublicKey::<C>::from_bytes(&case.peer).unwrap().as_bytes().to_vec();
                Encoded([&[2 + point[C::PUBLIC_LEN - 1] % 2], &point[1..=C::SHARED_LEN]].concat())
            };
            let pairs = exchanges.iter().map(|case| (case.keys::<C>().0, compressed(case)));
            let results = Vec::from_iter(engine.diffie_hellman_batch(pairs));
            assert!(zip(exchanges, &results).all(|(case, it)| case.is_answered_by(it)), "{row}");
        }
        unknown => panic!("no test runs the operation {unknown}"),
    }
}

/// Else a row would be dead, or some count of keys would have none.
pub fn the_rows_that_an_engine_takes_share_out_any_count<C: Curve>() {
    for engine in engines::all().map(|forced| forced.engine).chain([Engine::auto()]) {
        let taken = Vec::from_iter(rows::<C>(engine).into_iter().filter(|row| row.is_taken));
        for rows in taken.chunk_by(|a, b| a.operation == b.operation) {
            assert!(rows.is_sorted_by(|a, b| a.fewest > b.fewest), "{rows:?}");
            assert!(rows.iter().all(|row| row.fewest <= row.most), "{rows:?}");
            let is_batch =
                ["Exchanges", "Keys", "MuKeys", "Affines", "Roots"].contains(&rows[0].operation);
            assert!(is_batch || rows[rows.len() - 1].fewest == 1, "{rows:?}");
        }
    }
}
