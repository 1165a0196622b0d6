//! Tokens that only detection can make.

/// Defines a token for the features that it `needs`. Its word has `splat`, `from_lanes` and `picker`.
macro_rules! token {
    ($(#[$doc:meta])* $name:ident: $word:ty, needs $($feature:tt),+ $(; $method:item)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $crate::arch::Detect for $name {
            #[inline]
            fn detect() -> Option<Self> {
                #[cfg(all(feature = "__valgrind", x86_kernels))]
                if $crate::arch::valgrind::is_assumed(&[$($feature),+]) {
                    return Some(Self(()));
                }
                cpufeatures::new!(features, $($feature),+);
                features::get().then_some(Self(()))
            }
        }

        impl $crate::arch::Cpu for $name {
            type Word = $word;

            #[inline(always)]
            fn enter<R>(self, work: impl FnMut() -> R) -> R {
                #[inline(never)]
                $(#[target_feature(enable = $feature)])+
                fn apart<R>(mut work: impl FnMut() -> R) -> R {
                    $crate::arch::barrier::align_frame::<$word>();
                    work()
                }
                // rustc honours that `inline(never)` only at a call whose caller has the features.
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn entered<R>(work: impl FnMut() -> R) -> R {
                    apart(work)
                }
                // SAFETY: `self` proves the features.
                unsafe { entered(work) }
            }

            $($method)?

            #[cfg(inlines_leaves)]
            #[inline(always)]
            fn leaf<R>(self, work: impl FnMut() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn leaf<R>(mut work: impl FnMut() -> R) -> R {
                    work()
                }
                // SAFETY: `self` proves the features.
                unsafe { leaf(work) }
            }

            #[inline(always)]
            fn splat(self, value: u64) -> $word {
                <$word>::splat(self, value)
            }

            #[inline(always)]
            fn word(self, value: impl Fn(usize) -> u64) -> $word {
                <$word>::from_lanes(self, $crate::arch::unroll::collect(value))
            }

            #[inline(always)]
            fn picker(self, index: $word) -> impl Fn(&$crate::arch::TableColumn) -> $word {
                <$word>::picker(self, index)
            }
        }
    };
}
