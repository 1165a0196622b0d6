//! What an engine says that it runs.

use core::fmt;

use crate::backend::Backend;

/// A way to compute a public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FixedBase {
    /// The routine of an exchange, run on the base point. It reads no table.
    Ladder,
    /// A ladder whose doublings come from a table. X25519, X448 and X41417 only.
    MuLadder,
    /// A signed comb over a table of points. The fastest, and the default.
    Comb,
}

/// What an [`Engine`](super::Engine) runs for one curve.
///
/// The last few keys of a batch take the single call's back end where that is faster. Without the
/// feature `alloc`, all of them do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The back end for one public key.
    pub public_key: Backend,
    /// The back end for one exchange.
    pub diffie_hellman: Backend,
    /// The back end for a batch of public keys.
    pub batch_public_keys: Backend,
    /// The back end for a batch of exchanges.
    pub batch_diffie_hellman: Backend,
    /// How public keys are computed.
    pub fixed_base: FixedBase,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let method = match self.fixed_base {
            FixedBase::Ladder => "ladder",
            FixedBase::MuLadder => "mu-ladder",
            FixedBase::Comb => "comb",
        };
        write!(
            f,
            "public key: {} ({method}), exchange: {}, ",
            self.public_key, self.diffie_hellman
        )?;
        write!(f, "batch public keys: {}, ", self.batch_public_keys)?;
        write!(f, "batch exchanges: {}", self.batch_diffie_hellman)
    }
}
