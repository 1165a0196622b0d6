//! Runs each operation by its rows in `paths.rs`. It works on bytes, and knows no key type.

mod choice;
#[cfg(feature = "__lists")]
pub mod listing;
mod mu;
mod operations;
mod peer;
mod plan;
mod route;
mod self_test;
pub mod table;

pub use choice::Engine;
pub use operations::{encapsulations, exchanges, plan, public_keys};
pub use peer::*;
pub use plan::{FixedBase, Plan};
pub use table::Tables;
