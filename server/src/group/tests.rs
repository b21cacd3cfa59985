//! A group with its tables, on the state machines alone: time is a number here.

mod absence;
mod boards;
mod evening;
mod fairness;
mod properties;
mod results;
