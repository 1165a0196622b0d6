//! The public API, on every curve, back end and fixed-base method.
//!
//! Each test is a function generic over the curve, and the lists at the bottom run them all.
//! A new curve needs its parameters in `model`, its published values in
//! `vectors` and another library's functions in `libraries`.

#[macro_use]
extern crate ladderdh;

mod any;
mod awaits;
mod batches;
mod cases;
mod ed25519;
mod edges;
mod encoded;
mod engines;
mod generators;
mod keys;
mod layers;
mod libraries;
mod model;
mod paths;
mod plans;
mod resources;
mod rfc7748;
mod sec1;
mod sending;
mod split;
mod vectors;

/// A test for each generic function, on the curve `C` of the module around it.
macro_rules! tests {
    ($($module:ident::{$($(#[$attribute:meta])* $test:ident),+ $(,)?};)+) => {
        $($(
            #[test]
            $(#[$attribute])*
            fn $test() {
                crate::$module::$test::<C>();
            }
        )+)+
    };
}

macro_rules! every_curve {
    () => {
        tests! {
            vectors::{published_vectors};
            any::{any_keys_equal_their_twins, any_keys_keep_to_their_curve, any_keys_free_their_heap};
            libraries::{agrees_with_another_library};
            paths::{every_row_runs, the_rows_that_an_engine_takes_share_out_any_count};
            plans::{forced_backends_really_run, fixed_base_methods_really_run, integer_only_takes_no_doubles};
            batches::{
                batches_equal_single_calls,
                batches_take_every_form_of_key,
                batches_are_lazy,
                batches_lose_nothing_to_a_source_that_resumes,
            };
            encoded::{
                encoded_peers_equal_single_calls,
                a_chunk_of_bad_keys_does_not_end_a_batch,
                a_batch_infers_the_curve_from_either_key,
            };
            sending::{
                encapsulations_equal_two_calls,
                encapsulations_are_lazy,
                senders_take_every_form_of_secret,
                a_prepared_peer_is_a_plain_value,
            };
            keys::{
                wrong_lengths_are_named,
                keys_convert_from_and_to_slices,
                equality_follows_the_bytes,
                order_follows_the_bytes,
                debug_shows_no_secret,
                types_have_the_usual_traits,
            };
            generators::{
                generated_keys_differ_and_agree,
                a_generator_keeps_the_first_good_try,
                a_failing_source_gives_no_key,
            };
            resources::{
                everything_fits_a_default_thread_and_frees_its_heap,
                a_secret_takes_one_allocation_and_a_batch_constant_memory,
                #[cfg_attr(debug_assertions, ignore = "needs --release")]
                single_calls_fit_a_small_stack,
            };
        }

        #[test]
        fn keys_are_arrays() {
            let secret = &crate::cases::secrets::<C>(1)[0];
            let public = secret.public_key();
            let shared = secret.diffie_hellman(&public).unwrap();
            assert_eq!(secret.as_array(), secret.as_bytes());
            assert_eq!(public.as_array(), public.as_bytes());
            assert_eq!(shared.as_array(), shared.as_bytes());
        }
    };
}

macro_rules! curve_tests {
    (montgomery, $function:ident) => {
        every_curve!();

        tests! {
            edges::{montgomery_peers, montgomery_scalars};
            batches::{low_order_peers_fail_alone};
            sending::{a_bad_recipient_fails_alone};
            rfc7748::{every_string_is_a_key, a_zero_public_key_disturbs_no_other};
        }

        #[test]
        fn the_bare_function_accepts_everything() {
            crate::rfc7748::the_bare_function_accepts_everything::<C, _>(ladderdh::$function);
        }

        #[test]
        fn keys_come_from_arrays() {
            let bytes = std::array::from_fn(|i| !(i as u8));
            assert_eq!(ladderdh::PublicKey::<C>::from(bytes).as_array(), &bytes);
            assert_eq!(ladderdh::SecretKey::<C>::from(bytes).as_bytes(), bytes);
        }
    };
    (weierstrass, $function:ident) => {
        every_curve!();

        tests! {
            edges::{weierstrass_peers, weierstrass_scalars};
            generators::{a_generator_retries_64_times};
            sec1::{secrets_out_of_range_are_refused, bad_points_are_refused_by_cause};
        }

        #[test]
        fn points_compress() {
            crate::sec1::points_compress::<C>(
                |public| public.to_compressed().as_ref().to_vec(),
                ladderdh::PublicKey::<C>::from_uncompressed,
            );
        }
    };
}

curve_modules!(curve_tests);
