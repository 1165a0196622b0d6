//! Key generation on each NIST curve by each method, and the modular multiplication beneath it.

use std::hint::black_box;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, Portable};
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::field::{FieldElement, Fields, Loose, Prime, invert};
use ladderdh::__internals::shape::{Shape, WeierstrassShape};
use ladderdh::{Curve, FixedBase};

use super::{Suite, scalar_engine, secrets};
use crate::bigint::NumBigint;
use crate::nist::{Doublings, affine, jacobian};
use crate::number::Reduced;

const METHODS: &str = "nist";
const PRODUCTS: &str = "modmul";

#[inline]
pub fn add_to(suite: &mut Suite) {
    each_curve!(C => { montgomery: (), weierstrass: if const { C::A == -3 } { curve::<C>(suite) } });
}

fn curve<C: Curve + WeierstrassCurve>(suite: &mut Suite) {
    type PortableField<C> = <<C as WeierstrassCurve>::Prime as Fields>::Portable;

    let zero = NumBigint::zero(&C::Prime::P);
    method::<C>(suite, "affine, num-bigint", move |scalar| affine::<C, _>(&zero, scalar));

    product::<C, PortableField<C>>(suite, "portable", Some(Portable));
    #[cfg(target_arch = "x86_64")]
    {
        use ladderdh::__internals::arch::{Adx, Detect, Mulx};
        product::<C, <C::Prime as Fields>::Mulx>(suite, "MULX", Mulx::detect());
        product::<C, <C::Prime as Fields>::Adx>(suite, "ADX", Adx::detect());
        // The same choice as `scalar_engine`.
        match (Adx::detect(), Mulx::detect()) {
            (Some(cpu), _) => methods::<C, <C::Prime as Fields>::Adx>(suite, cpu),
            (_, Some(cpu)) => methods::<C, <C::Prime as Fields>::Mulx>(suite, cpu),
            _ => methods::<C, PortableField<C>>(suite, Portable),
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        suite.lacks(PRODUCTS, &format!("MULX and ADX, {}", C::NAME));
        methods::<C, PortableField<C>>(suite, Portable);
    }
    #[cfg(feature = "openssl")]
    openssl_product::<C>(suite).expect("OpenSSL has memory");
}

fn methods<C, F>(suite: &mut Suite, cpu: F::Cpu)
where
    C: Curve + WeierstrassCurve,
    F: FieldElement<Prime = C::Prime> + 'static,
{
    let (zero, doublings) = (Reduced::<F>::zero(cpu, invert), Doublings::<C, F>::new(cpu));
    method::<C>(suite, "affine", move |scalar| affine::<C, _>(&zero, scalar));
    method::<C>(suite, "Jacobian", move |scalar| jacobian::<C, F>(cpu, scalar));
    let library = |suite: &mut Suite, name, method| {
        let engine = scalar_engine().1.with_fixed_base(method);
        suite.row(METHODS, name, 1).cycling(C::NAME, secrets::<C>(), move |s| engine.public_key(s));
    };
    library(suite, "window", FixedBase::Ladder);
    method::<C>(suite, "stored doublings", move |scalar| doublings.multiply(scalar));
    library(suite, "comb", FixedBase::Comb);
}

/// Checks `multiply` against the library, and then times it.
fn method<C: Curve + WeierstrassCurve>(
    suite: &mut Suite,
    name: &str,
    multiply: impl Fn(&Uint) -> (Uint, Uint) + 'static,
) {
    let secrets = secrets::<C>();
    let scalars: Vec<_> = secrets.iter().map(|key| Uint::from_be_bytes(key.as_bytes())).collect();
    let expected = WeierstrassShape::<C>::point(secrets[0].public_key().as_bytes());
    assert!(multiply(&scalars[0]) == expected, "{}: {name} is wrong", C::NAME);
    suite.row(METHODS, name, 1).cycling(C::NAME, scalars, multiply);
}

/// Each product waits for the one before, as OpenSSL's do below.
fn product<C: Curve + WeierstrassCurve, F: FieldElement + 'static>(
    suite: &mut Suite,
    name: &str,
    cpu: Option<F::Cpu>,
) {
    let Some(cpu) = cpu else { return suite.lacks(PRODUCTS, &format!("{name}, {}", C::NAME)) };
    let operands = (F::splat(cpu, &C::BASE_X), F::splat(cpu, &C::BASE_Y).loose());
    suite.row(PRODUCTS, name, 1).repeats(C::NAME, move |count| {
        cpu.enter(inlined!(|| {
            let (mut product, factor) = black_box(operands);
            for _ in 0..count {
                product = product.loose().mul(&factor);
            }
            black_box(&product);
        }));
    });
}

/// The `openssl` crate has no binding for `BN_mod_mul_montgomery`. A power with the exponent 2^n
/// runs the same routine n times, after a set-up worth about a hundred more.
#[cfg(feature = "openssl")]
fn openssl_product<C: Curve + WeierstrassCurve>(
    suite: &mut Suite,
) -> Result<(), openssl::error::ErrorStack> {
    use openssl::bn::{BigNum, BigNumContext};

    const PRODUCTS_PER_POWER: usize = 1 << 15;
    let big = |value: &Uint| {
        let mut bytes = vec![0; C::Prime::BYTES];
        value.write_be_bytes(&mut bytes);
        BigNum::from_slice(&bytes)
    };
    let (base, p) = (big(&C::BASE_X)?, big(&C::Prime::P)?);
    let (mut exponent, mut power, mut context) =
        (BigNum::new()?, BigNum::new()?, BigNumContext::new()?);
    exponent.set_bit(PRODUCTS_PER_POWER as i32)?;
    suite.row(PRODUCTS, "OpenSSL", PRODUCTS_PER_POWER).cycling(C::NAME, vec![base], move |base| {
        power.mod_exp(base, &exponent, &p, &mut context).expect("the modulus is odd");
    });
    Ok(())
}
