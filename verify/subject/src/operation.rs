//! What a case does with its keys.

use crate::plants::Plant;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    FromBytes,
    Generate,
    Compare,
    PublicKey,
    Exchange,
    PublicKeys,
    Exchanges,
    /// A batch of exchanges that takes its secrets by value.
    Ephemerals,
    /// A batch of exchanges that is dropped with results still in it.
    Abandoned,
    /// An exchange with a peer of low order.
    Refused,
    Send(Call),
    /// A piece of ordinary Rust. It shows no result.
    Form,
    /// An exchange, and then a fault that the check must find.
    Planted(Plant),
}

/// All but `PreparedExchange` show a public key and then a shared secret.
#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    Plain,
    PlainBatch,
    PreparedExchange,
    Prepared,
    PreparedBatch,
    /// A prepared batch that takes its secrets by value, and is dropped with results still in it.
    Abandoned,
}
