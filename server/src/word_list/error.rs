//! Why a file cannot be read as a word list at all.

use crate::wording::say;

/// Each continues the sentence "The word list cannot be used: …".
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ListError {
    #[error("{}", say!("server.words.empty"))]
    Empty,
    #[error("{}", say!("server.words.not_a_list"))]
    NotAList,
    #[error("{}", say!("server.words.old_workbook"))]
    OldWorkbook,
    #[error("{}", say!("server.words.password"))]
    Password,
    #[error("{}", say!("server.words.damaged"))]
    Damaged,
    #[error("{}", say!("server.words.too_large", most = bytes >> 20))]
    TooLarge { bytes: usize },
    #[error("{}", say!("server.words.unpacks_too_large", most = bytes >> 20))]
    UnpacksTooLarge { bytes: usize },
    #[error("{}", say!(&format!("server.words.too_many_{things}"), most = most))]
    TooMany { most: usize, things: &'static str },
    #[error("{}", say!("server.words.no_such_column", number = _0))]
    NoSuchColumn(usize),
    #[error("{}", say!("server.words.no_such_sheet", number = _0))]
    NoSuchSheet(u16),
}

impl ListError {
    /// For programs, which say it in their own language.
    pub fn cause(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::NotAList => "not_a_list",
            Self::OldWorkbook => "old_workbook",
            Self::Password => "password",
            Self::Damaged => "damaged",
            Self::TooLarge { .. } | Self::UnpacksTooLarge { .. } | Self::TooMany { .. } => "too_large",
            Self::NoSuchColumn(_) => "no_such_column",
            Self::NoSuchSheet(_) => "no_such_sheet",
        }
    }
}
