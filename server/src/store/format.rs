//! What marks a database as ours, and the formats that it has had.

/// "PRLR", in the header of every database of ours.
pub const APPLICATION_ID: i32 = 0x5052_4c52;

/// Step N takes a store from format N to N + 1. A released step never changes; a new format is a new step.
pub const STEPS: &[&str] =
    &[include_str!("format-1.sql"), include_str!("format-2.sql"), include_str!("format-3.sql")];

pub const FORMAT: i32 = STEPS.len() as i32;
