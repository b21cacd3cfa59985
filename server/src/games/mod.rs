//! The three games.
