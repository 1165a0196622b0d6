//! The ratios to the fastest peer that each class of CPU should reach. Each is about what the
//! slowest measured CPU of its class does, and none is below 1.

use ladderdh::Backend;

use crate::contenders::Operation;

/// By class (AVX2 and ADX, AVX-512F, IFMA), then in the order of [`Operation`].
#[rustfmt::skip]
const TARGETS: [(&str, [[f64; 4]; 3]); 9] = [
    ("X25519",    [[ 1.33,   1.5,  2.05,  2.35], [  1.0,   1.3,   2.3,   3.1], [ 1.25,  1.55,   3.5,   4.7]]),
    ("X448",      [[ 2.25,   4.3,   3.0,   5.6], [  1.8,   2.7,   3.7,   6.0], [ 2.25,   3.5,   5.7,   8.5]]),
    ("X41417",    [[  4.3,  20.0,   6.1,  28.0], [  3.5,  13.0,   8.0,  30.0], [  4.6,  19.0,  12.5,  47.0]]),
    ("P-192",     [[ 13.0,  50.0,  22.0, 110.0], [ 11.0,  40.0,  27.0, 100.0], [ 12.0,  44.0,  33.0, 120.0]]),
    ("P-224",     [[  2.7,   4.4,   4.3,   9.0], [  2.2,   3.5,   5.4,   8.4], [ 2.35,   4.1,   6.4,  10.0]]),
    ("P-256",     [[ 1.44,  1.22,   2.0,  2.35], [  1.1,   1.0,   2.4,   3.0], [ 1.65,   1.6,   4.5,   4.8]]),
    ("P-384",     [[ 2.15,   2.9,   2.9,   6.0], [ 1.45,   2.2,   3.5,   4.9], [ 2.35,   3.7,   5.8,   7.4]]),
    ("P-521",     [[  1.8,   2.7,  2.45,   5.3], [  1.0,   1.5,   2.5,   4.0], [  1.9,   2.8,   4.6,   6.3]]),
    ("secp256k1", [[ 1.55,   4.6,   2.6,   9.0], [  1.0,   1.0,   2.5,   1.0], [  1.8,   6.5,   5.0,  15.0]]),
];

/// Older CPUs have no target.
pub fn for_this_cpu(curve: &str, operation: Operation) -> Option<f64> {
    let has = |wanted| Backend::available().any(|backend| backend == wanted);
    let classes =
        [has(Backend::Avx2) && has(Backend::Adx), has(Backend::Avx512), has(Backend::Ifma)];
    let class = classes.iter().rposition(|&reached| reached)?;
    let (_, targets) = TARGETS.iter().find(|(name, _)| *name == curve)?;
    Some(targets[class][operation as usize])
}
