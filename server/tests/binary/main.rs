//! Tests of the built `parlor-server`: what only a process of its own can show.

#![cfg(test)]

mod club;
mod crash;
mod data;
#[cfg(unix)]
mod desktop;
mod groups;
mod process;
mod program;
mod scripts;
mod studio;
#[cfg(unix)]
mod unix;
mod words;
