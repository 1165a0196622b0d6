//! What the study compares gives the right results, and its counts agree with the papers.

#[macro_use]
#[path = "../../src/lists.rs"]
mod lists;

mod counts;
mod edwards_window;
#[path = "../fields/model.rs"]
mod model;
mod nist;
#[path = "../fields/operations.rs"]
mod operations;
mod radixes;
