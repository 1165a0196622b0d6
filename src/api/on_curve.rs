//! From a curve as a value to the curve as a type.

/// `on_curve!(id, C => result)` is `result` with `C` the curve that `id` names, or the error for a
/// curve that the build lacks. It links every curve, so only the `Any…` types may use it.
macro_rules! on_curve {
    ($id:expr, $C:ident => $result:expr) => {
        with_curves!(on_curve, $id, $C, $result)
    };
    (($id:expr, $C:ident, $result:expr) $($module:ident $feature:literal $curve:ident $name:tt $shape:ident $len:tt;)*) => {
        match $id {
            $(
                #[cfg(feature = $feature)]
                crate::curve_id::CurveId::$curve => {
                    type $C = crate::curve::$curve;
                    $result
                }
            )*
            #[allow(unreachable_patterns, reason = "the build may have every curve")]
            lacking => Err(crate::error::Error::CurveUnavailable(lacking)),
        }
    };
}
