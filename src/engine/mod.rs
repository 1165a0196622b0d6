//! Chooses the code path for each operation, and runs it. It works on bytes, and knows no key type.

#[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little", feature = "x25519"))]
mod both_multipliers;
mod choice;
mod decode;
#[cfg(feature = "alloc")]
mod decode_batch;
mod depth;
pub mod dispatch;
mod mu;
mod multiply;
mod operations;
mod plan;
#[cfg(feature = "alloc")]
mod prepared;
mod route;
mod self_test;

pub use choice::Engine;
pub use decode::decode_public;
#[cfg(feature = "alloc")]
pub use decode_batch::decode_publics;
#[cfg(feature = "alloc")]
pub use operations::prepared_exchange;
pub use operations::{encapsulations, exchanges, public_keys};
pub use plan::{FixedBase, Plan};
#[cfg(feature = "alloc")]
pub use prepared::prepare;
pub use route::Router;
pub use self_test::Verdicts;
