//! Chooses the code path for each operation, and runs it. It works on bytes, and knows no key type.

mod choice;
mod depth;
pub mod dispatch;
mod operations;
mod plan;
mod route;
mod self_test;

pub use choice::Engine;
pub use operations::{CHUNK, exchanges, public_keys};
pub use plan::{FixedBase, Plan};
pub use route::Router;
pub use self_test::Verdicts;
