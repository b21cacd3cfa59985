//! Tests of the built `parlor-server`: what only a process of its own can show.

#![cfg(test)]

mod crash;
mod process;
mod program;
#[cfg(unix)]
mod unix;
