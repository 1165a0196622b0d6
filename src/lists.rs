//! The one list of curves and the one list of back ends. The library reads them, and so does every
//! test, benchmark and tool, through the feature `__lists`.
#![allow(unused_macros, reason = "each program uses some")]

/// Calls `$then!` with a row for each curve: its feature as a name and as text, its type, its usual
/// name, its shape, and the bytes of a secret.
#[cfg_attr(feature = "__lists", macro_export)]
macro_rules! with_curves {
    ($then:ident $(, $($arguments:tt)*)?) => {
        $then! {
            $(($($arguments)*))?
            x25519 "x25519" X25519 "X25519" montgomery 32;
            x448 "x448" X448 "X448" montgomery 56;
            x41417 "x41417" X41417 "X41417" montgomery 52;
            p192 "p192" P192 "P-192" weierstrass 24;
            p224 "p224" P224 "P-224" weierstrass 28;
            p256 "p256" P256 "P-256" weierstrass 32;
            p384 "p384" P384 "P-384" weierstrass 48;
            p521 "p521" P521 "P-521" weierstrass 66;
            secp256k1 "secp256k1" Secp256k1 "secp256k1" weierstrass 32;
        }
    };
}

/// Calls `$then!` with a row for each back end: its variant, its name, the keys that a batch handles
/// at once, and whether it multiplies integers or doubles.
#[cfg_attr(feature = "__lists", macro_export)]
macro_rules! with_backends {
    ($then:ident) => {
        $then! {
            /// Safe Rust, on every CPU.
            Portable "portable" 1 integers;
            /// Assembly in radix 2^64 with MULX. Needs BMI2.
            Mulx "mulx" 1 integers;
            /// Assembly in radix 2^64 with MULX, ADCX and ADOX. Needs BMI2 and ADX, and AVX2 if the target has SSE2.
            Adx "adx" 1 integers;
            /// Four lanes of 52-bit products, from doubles. Needs AVX2 and FMA.
            Avx2 "avx2" 4 doubles;
            /// Eight lanes of 52-bit products, from doubles. Needs AVX-512F and VL.
            Avx512 "avx512" 8 doubles;
            /// Four or eight lanes of 52-bit products, from integers. Needs AVX-512F, VL and IFMA.
            Ifma "ifma" 8 integers;
            /// Radix 2^64 with MUL and UMULH. Needs AArch64.
            Arm64 "arm64" 1 integers;
            /// Four lanes of 32-bit products. Needs AArch64 with NEON.
            Neon "neon" 4 integers;
        }
    };
}

// The rest is for programs outside the library.

/// `each_curve!(C => value)` is an array of `value`, with `C` each curve in turn.
/// `each_curve!(C => { montgomery: a, weierstrass: b })` has `a` or `b`, by the curve's shape.
#[cfg_attr(feature = "__lists", macro_export)]
macro_rules! each_curve {
    ($C:ident => { montgomery: $montgomery:expr, weierstrass: $weierstrass:expr $(,)? }) => {
        with_curves!(each_curve, $C, $montgomery, $weierstrass)
    };
    ($C:ident => $value:expr) => {
        with_curves!(each_curve, $C, $value, $value)
    };
    (($C:ident, $a:expr, $b:expr) $($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {
        [$({
            #[allow(dead_code, reason = "one shape may not need it")]
            type $C = ladderdh::$curve;
            each_curve!(@ $shape $a, $b)
        }),*]
    };
    (@ montgomery $a:expr, $b:expr) => { $a };
    (@ weierstrass $a:expr, $b:expr) => { $b };
}

/// `curve_modules!(inner)` makes a module for each curve, named as its feature. That holds the
/// curve as `C`, and what `inner!(shape, feature)` gives.
#[cfg_attr(feature = "__lists", macro_export)]
macro_rules! curve_modules {
    ($inner:ident) => {
        with_curves!(curve_modules, $inner);
    };
    (($inner:ident) $($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {$(
        mod $module {
            type C = ladderdh::$curve;
            $inner!($shape, $module);
        }
    )*};
}

/// An array of every `Backend` with its name and its lanes, whether or not this CPU has it.
#[cfg_attr(feature = "__lists", macro_export)]
macro_rules! every_backend {
    () => {
        with_backends!(every_backend)
    };
    ($($(#[$doc:meta])* $variant:ident $name:tt $lanes:tt $numbers:ident;)+) => {
        [$((ladderdh::Backend::$variant, $name, $lanes)),+]
    };
}
