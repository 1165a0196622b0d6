//! Key files and `serde`.

#[macro_use]
extern crate ladderdh;

/// Makes a test that calls the generic function of the same name for each curve of a kind.
macro_rules! test_curves {
    (all: $($test:ident),+) => { $(test_curves!($test if |_| true);)+ };
    (der: $($test:ident),+) => { $(test_curves!($test if crate::samples::has_der);)+ };
    (jwk: $($test:ident),+) => { $(test_curves!($test if crate::samples::has_jwk);)+ };
    (sec1: $($test:ident),+) => { $(test_curves!($test if |name: &str| !name.starts_with('X'));)+ };
    ($test:ident if $applies:expr) => {
        mod $test {
            #[test]
            fn on_each_curve() {
                let tests = each_curve!(C => (<C as ladderdh::Curve>::NAME, super::$test::<C> as fn()));
                let applies: fn(&str) -> bool = $applies;
                let ran = tests.iter().filter(|(name, _)| applies(name)).inspect(|(_, test)| test());
                assert!(ran.count() >= 5);
            }
        }
    };
}

mod any;
mod ber;
mod jwk_sets;
mod mutations;
mod openssl;
mod refusals;
mod samples;
mod serde;
mod spellings;
mod strict;
mod structures;
