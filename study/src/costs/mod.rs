//! What each algorithm and each field operation costs, in counted operations.

pub mod algorithms;
pub mod operations;
