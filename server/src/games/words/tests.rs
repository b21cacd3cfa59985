//! The built-in lists, and a teacher's file in the forms that it is saved in.

use super::{Language, Words, WordsError};

/// The words, and the reports of the skipped lines.
fn read(bytes: impl AsRef<[u8]>) -> (String, Vec<String>) {
    let (words, skipped) = Words::read(bytes.as_ref()).unwrap();
    let words: Vec<&str> = words.list(Language::De).all().iter().map(|word| word.as_str()).collect();
    (words.join(" "), skipped.iter().map(ToString::to_string).collect())
}

fn refusal(bytes: impl AsRef<[u8]>) -> WordsError {
    Words::read(bytes.as_ref()).unwrap_err()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn each_built_in_list_has_a_thousand_words_all_valid_and_none_twice() {
    let sources = [include_str!("../../../words/en.txt"), include_str!("../../../words/de.txt")];
    for (language, source) in [Language::En, Language::De].into_iter().zip(sources) {
        let count = Words::built_in().list(language).all().len();
        assert!(count >= 1000);
        assert_eq!(count, source.lines().count());
    }
    assert!(Language::De.built_in().of_length(7).iter().any(|word| word.as_str() == "groesse"));
}

#[test]
fn however_a_list_is_saved_it_has_the_same_words() {
    let clean = "Bär\nGröße\nApfel\n";
    let texts = [
        clean,
        "\u{feff}Bär\r\nGröße\r\nApfel",
        "Bär\rGröße\rApfel\r",
        "\n\n  BÄR \u{a0}\n\t\nGRÖSSE\nbaer\napfel\nApfel\n\u{1a}",
        "Ba\u{308}r\nGro\u{308}ße\nAp\u{ad}fel\u{200b}\n",
        "sep=;\n\"Bär\";;\n;;\n;\"Größe\"\n\"\"\nApfel,\t\n",
        "1,Bär\n2;Größe\n3\tApfel\n",
    ];
    let mut files: Vec<Vec<u8>> =
        vec![b"B\xe4r\r\nGr\xf6\xdfe\r\nApfel".into(), b"B\xc3\xa4r\nGr\xf6\xdfe\nApfel".into()];
    for text in texts {
        files.extend([text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    }
    for file in files {
        assert_eq!(read(&file), ("baer apfel groesse".into(), vec![]), "{}", file.escape_ascii());
    }
}

#[test]
fn a_line_that_is_no_word_is_reported_by_its_number_and_not_quoted() {
    let (words, skipped) = read("cat\r\n\r\nice cream\r\nr2d2\r\ndog,Hund\r\na\r\ncafé\r\ncow");
    assert_eq!(words, "cat cow");
    assert_eq!(
        skipped,
        [
            "line 3: it has a space in it",
            "line 4: it has a digit in it",
            "line 5: it has several columns, and no heading such as Word or Wort says which to take",
            "line 6: it has too few letters, the least is 2",
            "line 7: it has an accent in it",
        ]
    );
}

#[test]
fn a_heading_is_skipped_only_above_the_words() {
    let (words, skipped) = read("\nWörter\nKatze\nWort");
    assert_eq!(words, "wort katze");
    assert!(matches!(&skipped[..], [report] if report.starts_with("line 2: it looks like the heading")));
}

#[test]
fn a_heading_picks_one_of_several_columns() {
    let (words, skipped) =
        read("Klasse 3;;\nNotiz;Wort;Englisch\n\"a;b\";Katze;cat\nx, y;Hund;dog\nleer;;none");
    assert_eq!((words.as_str(), skipped.len()), ("hund katze", 2));
    assert!(refusal("Wort,Word\nKatze,cat").to_string().contains("several columns"));
}

#[test]
fn a_file_without_a_usable_word_is_refused_with_the_cause() {
    assert_eq!(refusal(""), WordsError::Empty);
    assert_eq!(refusal("\u{feff}\r\n ;\r\n"), WordsError::Empty);
    assert!(refusal("\ncat;Katze\ndog;Hund").to_string().contains("line 2: it has several columns"));
    for document in [&b"PK\x03\x04\ncat\n"[..], b"{\\rtf1\ncat\n}", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\ncat\n"] {
        assert_eq!(refusal(document), WordsError::NotText);
    }
    assert_eq!(refusal(vec![b'\n'; (16 << 20) + 1]), WordsError::TooLarge);
}
