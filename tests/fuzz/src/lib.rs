//! What must hold for any input to the parsers. Each function panics if it does not.
//!
//! The parsers are private to their crates, so their source files are compiled a second time here.

#![allow(clippy::unwrap_used, reason = "a panic is how the fuzzer learns of a fault")]
#![allow(dead_code, unused_imports, reason = "only the parsers of these modules are used")]

#[path = "../../../client-cli/src/address.rs"]
mod address;
#[path = "../../../server/src/code.rs"]
mod code;
#[path = "../../../server/src/web/parse.rs"]
mod parse;
#[path = "../../../server/src/web/schema.rs"]
mod schema;
#[path = "../../../server/src/word_list/mod.rs"]
mod word_list;
#[path = "../../../server/src/wording.rs"]
mod wording;

use std::io::{Cursor, Write};

use parlor_games::words::{Playable, checked_entry};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use address::{Address, Invitation};
use code::Code;
use word_list::{Limits, WordChoices};

/// A refusal is one short line, whatever was sent. A request is the same after it has been written again.
pub fn request(input: &[u8]) {
    match parse::parse(&String::from_utf8_lossy(input)).1 {
        Err(refusal) => assert!(refusal.message.len() < 500 && !refusal.message.contains(char::is_control)),
        Ok(request) => assert_eq!(parse::parse(&serde_json::to_string(&request).unwrap()).1, Ok(request)),
    }
}

/// An address or a code that was understood is the same after it has been shown or saved.
pub fn typed(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let invitation = Invitation::parse(&text).ok();
    if let Some(invitation) = &invitation {
        assert_eq!(Invitation::parse(&invitation.code).unwrap().code, invitation.code);
    }
    for address in [Address::parse(&text).ok(), invitation.and_then(|it| it.server)].into_iter().flatten() {
        assert_eq!(Address::parse(&address.to_string()).as_ref(), Ok(&address));
        assert_eq!(Address::try_from(String::from(address.clone())), Ok(address));
    }
    if let Some(code) = Code::parse(&text) {
        assert_eq!(Code::parse(code.as_str()), Some(code));
    }
}

/// Every entry that is kept can be played as it stands, and what is said of the rest is safe in a terminal.
pub fn word_list(input: &[u8]) {
    let _ = word_list::read_names(input, &WordChoices::default(), Limits::UPLOAD);
    for (choices, is_quiz) in [(WordChoices::default(), false), (WordChoices::default().for_quiz(), true)] {
        let list = match word_list::read(input, &choices, Limits::UPLOAD) {
            Ok(list) => list,
            Err(error) => return assert!(!error.to_string().contains(char::is_control)),
        };
        assert!(list.kept() <= list.offered());
        for entry in &list.entries {
            let played = || Playable::new(&entry.word, entry.clue.as_deref()).map(|it| (&it).into());
            assert_eq!(&if is_quiz { checked_entry(entry) } else { played() }.unwrap(), entry);
        }
        assert!(list.skipped().iter().all(|skipped| !skipped.to_string().contains(char::is_control)));
    }
}

/// The same for a workbook, whose checksums no fuzzer would guess. Each line is a part's name, a space and
/// its content.
pub fn workbook(input: &[u8]) {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in String::from_utf8_lossy(input).lines().filter_map(|line| line.split_once(' ')) {
        // A name that comes twice is refused.
        if archive.start_file(name, stored).is_ok() {
            archive.write_all(content.as_bytes()).unwrap();
        }
    }
    word_list(&archive.finish().unwrap().into_inner());
}
