//! x
pub mod output;
pub mod view;
