//! Key files and `serde`.

/// Makes a test that calls the generic function of the same name for each listed curve.
macro_rules! test_curves {
    (all: $($test:ident),+) => {
        $(test_curves!($test for X25519 X448 X41417 P192 P224 P256 P384 P521);)+
    };
    (der: $($test:ident),+) => { $(test_curves!($test for X25519 X448 P192 P224 P256 P384 P521);)+ };
    (jwk: $($test:ident),+) => { $(test_curves!($test for X25519 X448 P256 P384 P521);)+ };
    (nist: $($test:ident),+) => { $(test_curves!($test for P192 P224 P256 P384 P521);)+ };
    ($test:ident for $($curve:ident)+) => {
        mod $test {
            #[test]
            fn on_each_curve() {
                $(super::$test::<ladderdh::$curve>();)+
            }
        }
    };
}

mod mutations;
mod openssl;
mod refusals;
mod samples;
mod serde;
mod spellings;
mod structures;
