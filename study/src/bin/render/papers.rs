//! The papers' headline ratios, and the same ratios from our figures.

use study::results::Results;

/// The radix paper's table 3: optimised over baseline, in integer operations per cycle.
const GAINS: [(&str, f64); 3] = [("2^17", 3.84), ("2^25.5", 3.01), ("2^51", 3.18)];

pub fn compare(results: &mut Results) {
    for (radix, paper) in GAINS {
        let (baseline, optimised) = (format!("{radix} baseline"), format!("{radix} optimised"));
        let both = |table, before, after| {
            Some((results.get(table, &baseline, before)?, results.get(table, &optimised, after)?))
        };
        let (Some(rates), Some(affine), Some(projective)) = (
            both("per cycle", "affine base", "affine optimised"),
            both("radix", "affine base", "affine optimised"),
            both("radix", "keygen", "keygen"),
        ) else {
            continue;
        };
        for (column, value) in [
            ("baseline, per cycle", rates.0),
            ("optimised, per cycle", rates.1),
            ("gain", rates.1 / rates.0),
            ("the paper's gain", paper),
            ("speed-up, affine", affine.0 / affine.1),
            ("speed-up, projective", projective.0 / projective.1),
        ] {
            results.push("gains", radix, column, value);
        }
    }

    for curve in ["X25519", "X448", "X41417"] {
        let cycles =
            ["ladder", "mu-ladder", "comb"].map(|row| results.get("fixed base", row, curve));
        let [Some(ladder), Some(mu), Some(comb)] = cycles else { continue };
        results.push("fixed-base gains", "mu-ladder", curve, ladder / mu);
        results.push(
            "fixed-base gains",
            "mu-ladder and exchange",
            curve,
            2.0 * ladder / (mu + ladder),
        );
        results.push("fixed-base gains", "comb", curve, ladder / comb);
    }
}
