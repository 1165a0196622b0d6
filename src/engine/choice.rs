//! What a program has chosen.

use core::sync::atomic::{AtomicU8, Ordering};

use super::mu;
use super::plan::FixedBase;
use crate::backend::Backend;
use crate::error::Error;

/// A choice of code paths. Every engine gives the same results.
///
/// The keys' own methods, [batches](crate::batch) and all adapters use [`Engine::default`], which
/// is [`Engine::auto`] until a program [sets another](Engine::set_default).
///
/// ```
/// # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
/// use ladderdh::{Backend, Engine, SecretKey, X25519};
///
/// let secret = SecretKey::<X25519>::generate()?;
/// for backend in Backend::available() {
///     let engine = Engine::new(backend)?;
///     println!("{}", engine.plan::<X25519>());
///     assert_eq!(engine.public_key(&secret), secret.public_key());
/// }
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    pub(super) choice: Choice,
    pub(super) fixed_base: FixedBase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Auto,
    IntegerOnly,
    Forced(Backend),
}

impl Choice {
    pub const COUNT: usize = 2 + Backend::ALL.len();

    #[inline(always)]
    pub const fn index(self) -> usize {
        match self {
            Self::Auto => 0,
            Self::IntegerOnly => 1,
            Self::Forced(backend) => 2 + backend as usize,
        }
    }
}

/// [`Engine::default`], as [`Engine::to_byte`] gives it. It is only ever loaded and stored, which
/// even CPUs without compare-and-swap can do.
static DEFAULT: AtomicU8 = AtomicU8::new(Engine::auto().to_byte());

impl Engine {
    /// The fastest path for each curve and operation on this CPU.
    ///
    /// It takes a vector back end only after that has passed a known-answer test of the curve's
    /// field, which runs at an operation's first call and takes a few microseconds.
    pub const fn auto() -> Self {
        Self { choice: Choice::Auto, fixed_base: FixedBase::Comb }
    }

    /// As [`auto`](Self::auto), but no secret passes through floating point, whose timing no CPU
    /// maker promises. That rules out [`Backend::Avx2`] and [`Backend::Avx512`].
    pub const fn integer_only() -> Self {
        Self { choice: Choice::IntegerOnly, ..Self::auto() }
    }

    /// `backend` wherever it implements the operation, else the best available one before it.
    ///
    /// # Errors
    ///
    /// [`Error::BackendUnavailable`] if the CPU or the build lacks it.
    pub fn new(backend: Backend) -> Result<Self, Error> {
        if !backend.is_available() {
            return Err(Error::BackendUnavailable(backend));
        }
        Ok(Self::forced(backend))
    }

    /// Without asking whether `backend` is available.
    pub(crate) const fn forced(backend: Backend) -> Self {
        Self { choice: Choice::Forced(backend), ..Self::auto() }
    }

    /// Computes public keys by `method`. A curve without that method uses its default.
    #[must_use]
    #[inline]
    pub fn with_fixed_base(self, method: FixedBase) -> Self {
        if method == FixedBase::MuLadder {
            mu::link();
        }
        Self { fixed_base: method, ..self }
    }

    /// From now on, on every thread, `engine` is [`Engine::default`]. A batch that already exists
    /// keeps the engine that it was made with.
    ///
    /// ```
    /// use ladderdh::Engine;
    ///
    /// // At the start of `main`.
    /// Engine::set_default(Engine::integer_only());
    /// ```
    pub fn set_default(engine: Self) {
        DEFAULT.store(engine.to_byte(), Ordering::Release);
    }

    /// Two bits for the method, and the choice above them.
    const fn to_byte(self) -> u8 {
        let method = match self.fixed_base {
            FixedBase::Comb => 0,
            FixedBase::MuLadder => 1,
            FixedBase::Ladder => 2,
        };
        method | (self.choice.index() as u8) << 2
    }

    #[inline]
    fn from_byte(byte: u8) -> Self {
        let choice = match usize::from(byte >> 2) {
            0 => Choice::Auto,
            1 => Choice::IntegerOnly,
            index => Choice::Forced(Backend::ALL[index - 2]),
        };
        let fixed_base = match byte & 3 {
            0 => FixedBase::Comb,
            1 => FixedBase::MuLadder,
            _ => FixedBase::Ladder,
        };
        Self { choice, fixed_base }
    }
}

/// The engine last given to [`Engine::set_default`], or else [`Engine::auto`].
impl Default for Engine {
    #[inline]
    fn default() -> Self {
        Self::from_byte(DEFAULT.load(Ordering::Acquire))
    }
}
