//! Why the store did not do what it was asked.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StoreError {
    /// Nothing was stored.
    Unavailable,
    /// The commit failed in a way that may have left it on the disk.
    Unsure,
    CodeTaken,
    /// A draft has another revision than its writer knew of.
    Changed,
    TooMany(Limited, Scope),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limited {
    Rooms,
    Groups,
    Scripts,
}

/// Whose limit was reached.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scope {
    Server,
    Address,
    Member,
}

/// What became of one write.
pub type Outcome = Result<(), StoreError>;
