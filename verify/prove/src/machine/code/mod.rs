//! From a binary to what each of its functions computes.

mod arm;
mod call;
mod cpu;
mod listing;
mod trace;
mod x86;

pub use call::{Architecture, Call};
pub use listing::{Instruction, Program};
pub use trace::{Id, Node, Sum, Trace};
