#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;

mod batch;
mod dhkem;
mod kdf;
mod kems;
mod keys;
mod parameters;
#[cfg(feature = "tokio")]
mod receiver;

pub use batch::{Message, open_batch, setup_receiver_batch};
pub use dhkem::DhKem;
#[allow(unused_imports, reason = "the build may have no curve")]
pub use kems::*;
pub use keys::{EncappedKey, PrivateKey, PublicKey};
#[cfg(feature = "tokio")]
pub use receiver::Receiver;
