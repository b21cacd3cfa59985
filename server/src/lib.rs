//! A self-hosted server for turn-based games.

pub mod games;
pub mod web;
