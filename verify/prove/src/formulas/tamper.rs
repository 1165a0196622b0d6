//! Faults for the tests to plant in the symbolic field.

use std::cell::Cell;

use super::value::{Value, unknown};

thread_local! {
    pub static OPERATIONS: Cell<usize> = const { Cell::new(0) };
    pub static FAULTY: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Counts the field's operations, and adds an unknown to the result of the faulty one.
pub fn tamper(lanes: &mut [u64; 4]) {
    if FAULTY.get() == Some(OPERATIONS.replace(OPERATIONS.get() + 1)) {
        let error = unknown();
        *lanes = lanes.map(|lane| (Value(lane) + error).0);
    }
}
