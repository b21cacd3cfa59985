//! Checks a number in a request against its stated range.

use std::ops::RangeInclusive;

use parlor_protocol::{ErrorCode, Refusal};

/// `value` as the range's type, or `bad_options` with the field and its bounds.
pub fn within<T>(field: &str, value: i32, range: RangeInclusive<T>) -> Result<T, Refusal>
where
    T: TryFrom<i32> + Into<i64> + PartialOrd + Copy,
{
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (min, max): (i64, i64) = ((*range.start()).into(), (*range.end()).into());
        let allowed = if min == max { min.to_string() } else { format!("from {min} to {max}") };
        bad_option(field, format!("`{field}` must be {allowed}."))
            .with(|it| (it.min, it.max) = (Some(min), Some(max)))
    })
}

pub fn bad_option(field: &str, message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::BadOptions, message).field(field)
}
