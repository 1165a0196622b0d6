//! The forms in which a batch takes a peer's key.

use core::borrow::Borrow;

use super::curve::Curve;
use super::keys::{Private, PublicKey};

/// A peer's key as it came off the wire, for any `B: AsRef<[u8]>`.
///
/// Its result is that of [`PublicKey::from_bytes`] and then the single call, so a bad key gets its
/// error in its own place. Compressed points are decompressed together, one in each lane.
///
/// ```
/// # #[cfg(all(feature = "p256", feature = "getrandom"))] {
/// use ladderdh::{Error, P256, SecretKey, batch};
///
/// let (server, client) = (SecretKey::<P256>::generate()?, SecretKey::<P256>::generate()?);
/// let wire = [client.public_key().to_compressed().to_vec(), b"no key".to_vec()];
///
/// let pairs = wire.iter().map(|key| (&server, batch::Encoded(key)));
/// let results: Vec<_> = batch::diffie_hellman(pairs).collect();
/// assert!(matches!(results[..], [Ok(_), Err(Error::Length { found: 6, .. })]));
/// # }
/// # Ok::<(), ladderdh::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoded<B>(pub B);

/// A peer that a batch can use: a [`PublicKey`], whatever borrows as one, or an [`Encoded`] key. It
/// cannot be implemented elsewhere.
pub trait Peer<C: Curve> {
    #[doc(hidden)]
    fn form(&self, _: Private) -> Form<'_, C>;
}

pub enum Form<'a, C: Curve> {
    Checked(&'a PublicKey<C>),
    Encoded(&'a [u8]),
}

impl<C: Curve, P: Borrow<PublicKey<C>>> Peer<C> for P {
    fn form(&self, _: Private) -> Form<'_, C> {
        Form::Checked(self.borrow())
    }
}

impl<C: Curve, B: AsRef<[u8]>> Peer<C> for Encoded<B> {
    fn form(&self, _: Private) -> Form<'_, C> {
        Form::Encoded(self.0.as_ref())
    }
}
