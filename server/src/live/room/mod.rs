//! One room in memory: it takes one request or deadline at a time, and stores before it shows.

mod audience;
mod commit;
mod due;
mod python;
mod requests;
mod start;
mod state;

pub use requests::{Answer, Entry, Parting};
pub use start::Opening;
pub use state::{LiveRoom, News, ToGroup};
