//! Rounds of chess.
