//! The three kinds of secret. Each facade gives them constructors for its own `rand_core`, and only
//! a type's own crate can add methods to it: hence a macro.

/// Defines the secrets in the calling crate, under that crate's features.
///
/// `$version_specific!(Name)` is called for each, and must give it `random_from_rng` and `random`.
#[macro_export]
macro_rules! define_secrets {
    ($version_specific:ident) => {
        $crate::define_secrets! { @one $version_specific,
            /// A secret key that one exchange uses up.
            EphemeralSecret
        }

        #[cfg(feature = "reusable_secrets")]
        $crate::define_secrets! { @one $version_specific,
            /// A secret key for several exchanges, which cannot be exported.
            #[derive(Clone)]
            ReusableSecret &
        }

        #[cfg(feature = "static_secrets")]
        $crate::define_secrets! { @one $version_specific,
            /// A secret key that can be saved and loaded. Its bytes are kept as given.
            #[derive(Clone)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            StaticSecret &
        }

        #[cfg(feature = "static_secrets")]
        $crate::define_secrets!(@bytes StaticSecret);
    };

    // `$by_reference` is `&` for a secret that outlives an exchange.
    (@one $version_specific:ident, $(#[$attribute:meta])* $name:ident $($by_reference:tt)?) => {
        $(#[$attribute])*
        pub struct $name($crate::Key);

        $version_specific!($name);

        impl $name {
            /// The secret shared with the owner of `their_public`. See
            /// [`SharedSecret::was_contributory`].
            pub fn diffie_hellman(
                $($by_reference)? self,
                their_public: &$crate::PublicKey,
            ) -> $crate::SharedSecret {
                self.0.diffie_hellman(their_public)
            }
        }

        impl From<&$name> for $crate::PublicKey {
            fn from(secret: &$name) -> Self {
                secret.0.public_key()
            }
        }

        impl $crate::zeroize::ZeroizeOnDrop for $name {}
    };

    (@bytes $name:ident) => {
        impl $name {
            /// A copy of the key's bytes.
            pub fn to_bytes(&self) -> [u8; 32] {
                *self.as_bytes()
            }

            /// The key's bytes.
            pub fn as_bytes(&self) -> &[u8; 32] {
                self.0.as_bytes()
            }
        }

        impl From<[u8; 32]> for $name {
            fn from(bytes: [u8; 32]) -> Self {
                Self(bytes.into())
            }
        }

        impl AsRef<[u8]> for $name {
            fn as_ref(&self) -> &[u8] {
                self.0.as_bytes()
            }
        }
    };
}
