//! Warnings that load or an attack could otherwise repeat thousands of times a second.

/// `tracing::warn!`, at most once a minute for each place that it stands in.
macro_rules! rarely {
    ($($warning:tt)*) => {{
        static RATE: std::sync::LazyLock<governor::DefaultDirectRateLimiter> = std::sync::LazyLock::new(|| {
            governor::RateLimiter::direct(governor::Quota::per_minute(std::num::NonZeroU32::MIN))
        });
        if RATE.check().is_ok() {
            tracing::warn!($($warning)*);
        }
    }};
}

pub(crate) use rarely;
