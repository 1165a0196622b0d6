//! The five KEMs.

macro_rules! kems {
    ($(
        $(#[$doc:meta])*
        $feature:literal $name:ident: $id:literal, $curve:ident, $hash:ident,
            $secret_len:ident, $public_len:ident, $private_len:ident, $clamp:expr;
    )*) => {$(
        $(#[$doc])*
        #[cfg(feature = $feature)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name;

        #[cfg(feature = $feature)]
        const _: () = {
            use hpke::HpkeError;
            use hpke::hybrid_array::sizes;
            use hpke::kem::SharedSecret;
            use hpke::rand_core::CryptoRng;

            use crate::dhkem::{self, DhKem};
            use crate::keys::{EncappedKey, PrivateKey, PublicKey};
            use crate::parameters::{Clamp, Parameters};

            impl Parameters for $name {
                type Curve = ladderdh::$curve;
                type Hash = sha2::$hash;
                type PublicLen = sizes::$public_len;
                type PrivateLen = sizes::$private_len;

                const ID: u16 = $id;
                const CLAMP: Option<Clamp> = $clamp;
            }

            impl DhKem for $name {}

            impl hpke::Kem for $name {
                type PublicKey = PublicKey<Self>;
                type PrivateKey = PrivateKey<Self>;
                type EncappedKey = EncappedKey<Self>;
                type NSecret = sizes::$secret_len;

                const KEM_ID: u16 = $id;

                fn sk_to_pk(private: &PrivateKey<Self>) -> PublicKey<Self> {
                    private.point.into()
                }

                fn derive_keypair(ikm: &[u8]) -> (PrivateKey<Self>, PublicKey<Self>) {
                    dhkem::key_pair(|| dhkem::derive::<Self>(ikm))
                }

                fn gen_keypair_with_rng(
                    random: &mut impl CryptoRng,
                ) -> (PrivateKey<Self>, PublicKey<Self>) {
                    dhkem::key_pair(|| dhkem::generate::<Self>(random))
                }

                fn encap_with_rng(
                    recipient: &PublicKey<Self>,
                    sender: Option<(&PrivateKey<Self>, &PublicKey<Self>)>,
                    random: &mut impl CryptoRng,
                ) -> Result<(SharedSecret<Self>, EncappedKey<Self>), HpkeError> {
                    dhkem::encap(recipient, sender, random)
                }

                fn decap(
                    recipient: &PrivateKey<Self>,
                    sender: Option<&PublicKey<Self>>,
                    enc: &EncappedKey<Self>,
                ) -> Result<SharedSecret<Self>, HpkeError> {
                    dhkem::decap(recipient, sender, enc)
                }
            }
        };
    )*};
}

// The identifier, curve, hash, Nsecret, Npk and Nsk of RFC 9180's table 2.
kems! {
    /// DHKEM(X25519, HKDF-SHA256), with the feature `x25519`.
    "x25519" X25519HkdfSha256: 0x20, X25519, Sha256, U32, U32, U32,
        Some(Clamp { first_byte_keeps: 0xf8, last_byte_top_bit: 0x40 });
    /// DHKEM(X448, HKDF-SHA512), with the feature `x448`.
    "x448" X448HkdfSha512: 0x21, X448, Sha512, U64, U56, U56,
        Some(Clamp { first_byte_keeps: 0xfc, last_byte_top_bit: 0x80 });
    /// DHKEM(P-256, HKDF-SHA256), with the feature `p256`.
    "p256" DhP256HkdfSha256: 0x10, P256, Sha256, U32, U65, U32, None;
    /// DHKEM(P-384, HKDF-SHA384), with the feature `p384`.
    "p384" DhP384HkdfSha384: 0x11, P384, Sha384, U48, U97, U48, None;
    /// DHKEM(P-521, HKDF-SHA512), with the feature `p521`.
    "p521" DhP521HkdfSha512: 0x12, P521, Sha512, U64, U133, U66, None;
}
