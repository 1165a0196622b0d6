//! The rows of this build's tables as values, for the tests, the checks and `cargo peers` to walk.

#![allow(missing_docs, reason = "no part of the API")]

use core::fmt;

use super::choice::Engine;
use super::mu;
use super::route::{Condition, Table};
use super::table::*;
use crate::backend::Backend;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub operation: &'static str,
    pub backend: Backend,
    /// With its field.
    pub routine: &'static str,
    pub fewest: usize,
    pub most: usize,
    pub condition: Condition,
    /// By the engine that was asked.
    pub is_taken: bool,
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.operation, self.backend, self.routine)?;
        if self.most > 1 {
            write!(f, " for {}..={}", self.fewest, self.most)?;
        }
        match self.condition {
            Condition::Always => Ok(()),
            condition => write!(f, " if {condition:?}"),
        }
    }
}

pub fn each_row<S: Tables>(engine: Engine, see: &mut dyn FnMut(Row)) {
    macro_rules! list {
        ($($operation:ident)+) => {
            $(list(stringify!($operation), table::<S, $operation>(), engine, see);)+
        };
    }
    list!(Exchange Exchanges Key Keys Affine Affines Root Roots PeerRows PeerTable);
    if let Some([one, many]) = mu::tables(S::ID) {
        list("MuKey", one, engine, see);
        list("MuKeys", many, engine, see);
    }
}

fn list<Run>(operation: &'static str, table: Table<Run>, engine: Engine, see: &mut dyn FnMut(Row)) {
    let taken = table.taken_by(engine.choice).as_ptr_range();
    for (row, &routine) in table.rows.iter().zip(table.names) {
        let (fewest, most) = (row.fewest.into(), row.most.into());
        let is_taken = taken.contains(&core::ptr::from_ref(row));
        let (backend, condition) = (row.backend, row.condition);
        see(Row { operation, backend, routine, fewest, most, condition, is_taken });
    }
}
