//! The ratios to the fastest peer that each class of CPU should reach.

use ladderdh::Backend;

use crate::contenders::Operation;

/// By class (AVX2 and ADX, AVX-512F, IFMA), then in the order of [`Operation`].
#[rustfmt::skip]
const TARGETS: [(&str, [[f64; 4]; 3]); 8] = [
    ("X25519", [[ 1.2,   1.3,   1.8,   2.1], [1.05,   1.1,   2.5,   2.5], [ 1.8,   1.7,   4.0,   2.7]]),
    ("X448",   [[ 2.2,   3.0,   2.9,   4.1], [ 1.8,   2.5,   4.0,   5.0], [ 2.5,   3.0,   6.0,   6.0]]),
    ("X41417", [[ 4.1,  14.0,   6.1,  21.0], [ 3.5,  12.0,   8.0,  25.0], [ 4.5,  14.0,  10.0,  30.0]]),
    ("P-192",  [[13.0,  45.0,  21.0,  75.0], [11.0,  40.0,  25.0,  80.0], [14.0,  45.0,  35.0, 100.0]]),
    ("P-224",  [[ 2.6,   4.2,   4.2,   6.6], [ 2.2,   3.5,   5.5,   8.0], [ 2.8,   4.2,   7.0,  10.0]]),
    ("P-256",  [[1.35,  1.35,  1.95,   1.9], [ 1.1,   1.1,   2.5,   2.3], [ 1.7,   1.5,   3.5,   2.8]]),
    ("P-384",  [[1.85,   2.7,   2.6,   3.6], [ 1.5,   2.2,   3.5,   4.5], [ 2.0,   3.0,   4.5,   5.5]]),
    ("P-521",  [[1.45,   2.0,   2.2,   2.7], [ 1.2,   1.7,   3.0,   3.5], [ 1.7,   2.4,   4.0,   4.5]]),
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
