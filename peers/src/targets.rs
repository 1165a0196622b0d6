//! The ratios to the fastest peer that each class of CPU should reach.

use ladderdh::Backend;

use crate::contenders::Operation;

/// By class (AVX2 and ADX, AVX-512F, IFMA), then in the order of [`Operation`].
#[rustfmt::skip]
const TARGETS: [(&str, [[f64; 4]; 3]); 8] = [
    ("X25519", [[1.0,  1.1, 1.4,  1.5], [1.0,  1.1, 2.0,  2.0], [1.8,  1.7,  4.0,  2.7]]),
    ("X448",   [[1.5,  1.5, 2.0,  2.0], [1.5,  1.5, 3.0,  3.0], [2.5,  2.5,  6.0,  5.0]]),
    ("X41417", [[2.5,  6.0, 3.5,  9.0], [2.5,  6.0, 5.0, 12.0], [4.5, 10.0, 10.0, 20.0]]),
    ("P-192",  [[6.0, 20.0, 7.0, 25.0], [6.0, 20.0, 9.0, 30.0], [6.0, 20.0, 18.0, 50.0]]),
    ("P-224",  [[1.3,  2.5, 1.5,  3.0], [1.3,  2.5, 2.0,  3.5], [1.5,  2.5,  4.0,  6.0]]),
    ("P-256",  [[1.0,  1.0, 1.1,  1.2], [1.0,  1.0, 1.4,  1.4], [1.3,  1.2,  3.0,  2.5]]),
    ("P-384",  [[1.0,  1.5, 1.1,  1.8], [1.0,  1.5, 1.5,  2.2], [1.5,  2.0,  3.0,  4.0]]),
    ("P-521",  [[1.0,  1.5, 1.1,  1.8], [1.0,  1.5, 1.5,  2.2], [1.5,  2.0,  3.0,  4.0]]),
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
