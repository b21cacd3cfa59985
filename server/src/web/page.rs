//! The browser client, served from inside the binary.
