//! Word lists in the forms in which people save them. In the texts here, ` / ` is a line break,
//! and ` ¦ ` stands between two files.

use std::io::{Cursor, Write};

use parlor_games::words::Entry;
use rand::prelude::*;
use serde_json::json;

use super::{Limits, ListError, WordChoices, WordList};

const XLSX: &[u8] = include_bytes!("../../tests/word-lists/two-sheets.xlsx");
const ODS: &[u8] = include_bytes!("../../tests/word-lists/two-sheets.ods");

fn choosing(choices: &str, bytes: &[u8]) -> Result<WordList, ListError> {
    let choices = axum::extract::Query::<WordChoices>::try_from_uri(&format!("/?{choices}").parse().unwrap());
    super::read(bytes, &choices.unwrap(), Limits::UPLOAD)
}

fn lines(text: &str) -> Vec<u8> {
    text.replace(" / ", "\n").into()
}

/// The entries, as `dog=Hund|cat`.
fn shown(list: &WordList) -> String {
    let entry = |it: &Entry| it.clue.iter().fold(it.word.clone(), |word, clue| word + "=" + clue);
    list.entries.iter().map(entry).collect::<Vec<_>>().join("|")
}

fn read(choices: &str, bytes: &[u8]) -> String {
    shown(&choosing(choices, bytes).unwrap())
}

fn refusal(bytes: &[u8]) -> Option<ListError> {
    choosing("", bytes).err()
}

fn each_reads_as(wanted: &str, texts: &str) {
    texts.split(" ¦ ").for_each(|text| assert_eq!(read("", &lines(text)), wanted, "{text:?}"));
}

#[test]
fn titles_headings_numbers_and_articles_are_not_words() {
    each_reads_as(
        "Hund|Katze",
        "Lernwörter; / Artikel;Wort / der;Hund / die;Katze ¦ Vokabeln; / Nr;Wort / 1;Hund / 2;Katze ¦ \
         der;Hund / die;Katze ¦ 1,Hund / 2,Katze ¦ 1,Hund / 2;Katze ¦  / Wörter / Hund / Katze ¦ \
         Lernwörter der Woche 3 /  / Hund / Katze ¦ # Tiere / Hund / Katze ¦ \
         Unit 3 / Hund / Unit 4 / Katze ¦ Nr.\tWORT\tPlural / 1\tHund\tHunde / 2\tKatze\tKatzen ¦ \
         sep=; / \"Hund\";; / ;; / ;\"Katze\" / \"\"",
    );
}

#[test]
fn the_column_after_the_words_holds_their_clues() {
    each_reads_as(
        "dog=Hund|bread=Brot",
        "Tiere; / dog;Hund / Essen; / bread;Brot ¦ Englisch;Deutsch / dog;Hund / bread;Brot ¦ \
         dog;Hund / bread;Brot ¦ Spalte1;Spalte2 / dog\0;Hund / bread;Brot ¦ \
         Englisch;Mehrzahlform;Deutsch / dog;dogs;Hund / bread;breads;Brot ¦ dog\tHund / bread\tBrot ¦ \
         dog,Hund / bread,Brot ¦ dog, Hund / bread, Brot ¦ dog - Hund / bread – Brot ¦ \
         1. dog = Hund / 2. bread = Brot ¦ • dog: Hund / • bread: Brot ¦ dog     Hund / bread   Brot ¦ \
         dog [dɒɡ] - Hund / bread [bred] - Brot ¦ dog;[dɒɡ];Hund / bread;[bred];Brot ¦ \
         Hinweis;Wort / Hund;dog / Brot;bread ¦ \
         ;;English;German / ;;dog;Hund / ;;; / ;;English;German / ;;bread;Brot ¦ \
         | Word | Clue | / | --- | --- | / | **dog** | Hund | / | **bread** | Brot | ¦ \
         Klasse 7b;; / Stand: 3.9.;; /  / Nr;Englisch;Deutsch / 1;dog;Hund / 2;bread;Brot",
    );
    let quoted = "dog;\"Hund; Rüde\" / cat; / go;\"gehen, / \"\"fahren\"\"\"";
    each_reads_as("dog=Hund; Rüde|cat|go=gehen, \"fahren\"", quoted);
}

#[test]
fn a_typed_list_gives_its_words() {
    each_reads_as(
        "dog|cat|house",
        "1. dog / 2. cat / 3. house ¦ 1) dog / 2) cat / 3) house ¦ a) dog / b) cat / c) house ¦ \
         • dog / •\tcat / - house ¦ dog, cat, house ¦ Lernwörter: dog, cat, house ¦ \
         Name: ____ Datum: ____ / 1. dog / 2. cat / 3. house ¦ dog; cat; house ¦ dog,cat,house ¦ \
         dog, / cat, / house ¦ Spelling words: / dog, cat, house ¦ \"dog\" / „cat“ / 'house'",
    );
}

#[test]
fn a_word_is_kept_as_it_is_written() {
    let words = "der Hund|to go|o'clock|école|niño|кошка|T-Shirt|7 Zwerge|Füße|die";
    each_reads_as(words, &words.replace('|', " / "));
    each_reads_as("dog|cat|house|cow|bird", "dog, cat, house / cow, bird");
    each_reads_as("cat|dog=Hund|cow=Kuh", "cat; / dog;Hund / cow;Kuh");
    each_reads_as("Yes, please|dog|cat|Wort", "Yes, please / dog / cat / Wort");
}

#[test]
fn a_quiz_keeps_every_entry_and_splits_each_line_where_the_others_are() {
    for (text, wanted) in [
        ("#separator:tab / #guid column:1 / kQx7Lm2Rt\tdog\tHund", "dog=Hund"),
        ("#notetype column:1 / #deck column:2 / #tags column:5 / Basic\tPets\tdog\tHund\tnoun", "dog=Hund"),
        ("#html:true / <b>dog</b>\tHund [sound:a.mp3] / a &lt; b\tx<br>y", "dog=Hund|a < b=x y"),
        ("to go (went, gone) / Yes, please.", "to go (went, gone)|Yes, please."),
        ("big; large = groß / der Lehrer, – = teacher", "big; large=groß|der Lehrer, –=teacher"),
        ("big,groß; riesig / dog,Hund, Rüde / go (a, b),x", "big=groß; riesig|dog=Hund, Rüde|go (a, b)=x"),
        ("dog,Hund;cat,Katze;cow,Kuh", "dog=Hund|cat=Katze|cow=Kuh"),
        ("dog，狗", "dog=狗"),
        ("dog،كلب", "dog=كلب"),
        ("dog\u{a0}- Hund / der Lehrer, - - teacher", "dog=Hund|der Lehrer, -=teacher"),
        ("essen\tto eat / Essen\tfood / essen\tto eat / 狗\t#N/A", "essen=to eat|Essen=food|狗"),
        ("Infinitive;Simple past;German / go;went;gehen", "go=gehen"),
        ("pen;Stift / grade;Note / desk;Pult / bag;Tasche", "pen=Stift|grade=Note|desk=Pult|bag=Tasche"),
        ("dog\ta pet / that barks / cat\t\"a pet / too\"", "dog=a pet that barks|cat=a pet too"),
        ("1 x 7;7 / 2 x 7;14 / 3,5;7:2", "1 x 7=7|2 x 7=14|3,5=7:2"),
        ("1;56;8 · 7 / 2;pen [pen];Stift / 3;dog [dɒɡ];Hund", "56=8 · 7|pen=Stift|dog=Hund"),
    ] {
        assert_eq!(read("for=quiz", &lines(text)), wanted);
    }
    let words = "I'd like …|mit (+ Dat.)|der Apfel, ¨-|fish & chips|don´t|I am [name]|соба́ка|56";
    for clue in ["", "\tx", " = x", ";x"] {
        let file = words.replace('|', &format!("{clue}\n")) + clue;
        assert_eq!(read("for=quiz", file.as_bytes()).replace("=x", ""), words);
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same_words() {
    let mut files: Vec<Vec<u8>> =
        vec![b"K\xe4se\r\nT\xfcr\r\nGr\xf6\xdfe".into(), b"K\xc3\xa4se\nT\xfcr\nGr\xf6\xdfe".into()];
    for text in ["\u{feff}Käse\r\nTür\r\nGröße", "\n  Ka\u{308}se \u{a0}\n\t\nTür\u{200b}\nGrö\u{ad}ße\n"]
    {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        files.extend([text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
    }
    for file in files {
        assert_eq!(read("", &file), "Käse|Tür|Größe", "{}", file.escape_ascii());
    }
    let western = "Käse|Tür école|garçon|élève niño|árbol|canción Öl|Übung|dog café|dog école|l’œuf|niño";
    let others = [(1250, "żółw|książka|miłość"), (1251, "кошка|собака|молоко"), (1253, "γάτα|σκύλος|σπίτι")];
    for (page, text) in western.split(' ').map(|text| (1252, text)).chain(others) {
        let encoding = encoding_rs::Encoding::for_label(format!("cp{page}").as_bytes()).unwrap();
        assert_eq!(read("", &encoding.encode(&text.replace('|', "\n")).0), text);
    }
}

#[test]
fn an_encoding_that_is_not_guessed_can_be_chosen() {
    for (encoding, file) in [
        ("macintosh", &b"K\x8ase\rT\x9fr\rGr\x9a\xa7e"[..]),
        ("dos", b"K\x84se\r\nT\x81r\r\nGr\x94\xe1e\r\n\x1a"),
        ("utf-16le", b"K\0\xe4\0s\0e\0\n\0T\0\xfc\0r\0\n\0G\0r\0\xf6\0\xdf\0e\0"),
    ] {
        assert_eq!(read(&format!("encoding={encoding}"), file), "Käse|Tür|Größe");
        // Left to itself, the reader refuses the file or says that it has guessed.
        assert!(choosing("", file).ok().is_none_or(|list| list.reading.source.encoding.is_some()));
    }
}

#[test]
fn quotes_that_people_type_need_not_be_those_of_csv() {
    each_reads_as("cat|house", "\"dog / cat / house");
    each_reads_as("dog=Hund, Rüde|cat=Katze", "dog, \"Hund, Rüde\" / cat, Katze");
    each_reads_as("dog=\"Wau\" macht er", "dog,\"Wau\" macht er");
}

fn each_names(wanted: &str, texts: &str) {
    for text in texts.split(" ¦ ") {
        let class = super::read_names(&lines(text), &WordChoices::default(), Limits::UPLOAD).unwrap();
        assert_eq!(class.names.join("|"), wanted, "{text:?}");
    }
}

#[test]
fn a_class_list_gives_the_same_names_however_it_was_typed_or_copied() {
    each_names(
        "Ada Lovelace|Bo Müller",
        "Ada Lovelace / Bo Müller /  ¦ \u{feff}\r\n 1. Ada  Lovelace\r\n\r\n2) Bo Mu\u{308}ller  ¦ \
         • Ada Lovelace\r- Bo Müller ¦ Ada Lovelace, Bo Müller ¦ Ada   Lovelace, Bo Müller ¦ \
         Nr\tName, Vorname / 1\tLovelace, Ada / 2\tMüller, Bo ¦ \
         First name,Last name / Ada\t,Lovelace / Bo,Müller ¦ Ada Lovelace; Bo Müller; ¦ \
         Lovelace, Ada / Müller, Bo ¦ 1\tAda\tLovelace\t12.10.2015 / 2\tBo\tMüller\t1.2.2016 ¦ \
         Class 7b / Name: / Lovelace, Ada / Müller, Bo ¦ \
         Klasse 7b;; /  / Nr;Name;Vorname / 1;Lovelace;Ada / ;; / 2;Müller;Bo ¦ \
         SURNAME,FIRST NAME,Mail / \"Lovelace\",\"Ada\",ada@example.org / Müller,Bo, ¦ \
         No,Name / 1,\"Lovelace, Ada\" / 2,\"Müller, Bo\" ¦ \
         Schüler*in;Klasse / \u{202a}Ada Lovelace\u{202c};7b / Bo Müller;7b",
    );
    each_names("Mia Berg", "Nom;Prénom / Berg;Mia ¦ Last_Name,First_Name,Grade / Berg,Mia,7");
    each_names("Mia Berg", "Berg,Mia,w ¦ Mia Berg\tStudent");
    each_names("Mia Berg|Eva Schüler", "m@x.example;Mia Berg / e@x.example;Eva Schüler");
    each_names("Mia Berg|Eva Schüler|Jan Zell", "Berg, Mia / Schüler, Eva / Zell, Jan");
    each_names("Mia Berg|Jan Zell|Eva Ott", "Mia Berg\tJan Zell / Eva Ott");
    each_names("Ada|Bo|Cy|Di|Ed", "Ada, Bo, Cy / Di / Ed");
    each_names("A. Lovelace|B. Müller|Le|李明", "A. Lovelace / B. Müller / Le / 李明");
    each_names("Maximiliane Sophie W.", "Maximiliane Sophie Wolkenkuckucksheim");
    each_names("", "  / 1. / ");
}

#[test]
fn what_is_skipped_is_named_with_its_line_and_cause() {
    let file = "Wort;Tipp /  / cat;Katze / a;ein / R2+D2;Roboter / CAT;Kater / ;leer / 猫猫;x / дog;y / \
        \u{1b}[2Jx;z / cow;";
    let list = choosing("", &lines(&(file.to_owned() + &"u".repeat(121)))).unwrap();
    let skipped = list.skipped().iter().map(|it| format!("{} {}: {}", it.line, it.cause, it.text));
    assert_eq!((shown(&list).as_str(), list.offered()), ("cat=Katze|cow", 9));
    let wanted = "1 heading: Wort; Tipp|4 too_short: a|5 symbol: R2+D2|6 duplicate: CAT|7 no_word: leer|\
        8 unknown_letter: 猫猫|9 mixed_scripts: дog|10 symbol: \u{fffd}[2Jx|11 bad_clue: ";
    assert_eq!(skipped.collect::<Vec<_>>().join("|"), format!("{wanted}{}…", "u".repeat(100)));
}

#[test]
fn a_guess_is_reported_and_the_user_can_overrule_it() {
    let file = lines("Englisch;Deutsch / dog;Hund / cat;Katze");
    let reading = json!({"words": 1, "clues": 2, "guessed": true, "sheet": null, "sheets": [],
        "encoding": null, "columns": [{"number": 1, "heading": "Englisch", "sample": "dog"},
        {"number": 2, "heading": "Deutsch", "sample": "Hund"}]});
    assert_eq!(json!(choosing("", &file).unwrap().reading), reading);
    for (choices, wanted) in [
        ("words=2", "Hund=dog|Katze=cat"),
        ("words=b&clues=none", "Hund|Katze"),
        ("clues=1", "Hund=dog|Katze=cat"),
        ("words=all", "dog|Hund|cat|Katze"),
        ("headings=none", "Englisch=Deutsch|dog=Hund|cat=Katze"),
    ] {
        assert_eq!(read(choices, &file), wanted, "{choices}");
    }
    assert_eq!(read("headings=first", &lines("Tiere / Hund")), "Hund");
    assert_eq!(read("encoding=windows-1252", b"K\x8ase"), "KŠse");
    assert!(!choosing("", &lines("Wort;Tipp / dog;Hund")).unwrap().reading.columns.guessed);
    assert_eq!(choosing("words=3", &file).err(), Some(ListError::NoSuchColumn(3)));
}

/// LibreOffice saved both. They have a merged title, a formula, a comment and a word that is partly bold.
#[test]
fn a_workbook_is_read_like_its_text() {
    for workbook in [XLSX, ODS] {
        let list = choosing("", workbook).unwrap();
        assert_eq!(shown(&list), "dog=Hund|to go=gehen & fahren|école=Schule|house=Haus");
        assert_eq!(list.reading.source.sheets, ["Unit 1", "Unit 2"]);
        assert_eq!(list.skipped().iter().map(|it| it.line).collect::<Vec<_>>(), [1, 3]);
        assert_eq!(read("sheet=2", workbook), "кошка|собака");
        assert_eq!(choosing("sheet=3", workbook).err(), Some(ListError::NoSuchSheet(3)));
        assert_eq!(refusal(&workbook[..workbook.len() / 2]), Some(ListError::Damaged));
    }
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(manifest: &str, rows: &str) -> Vec<u8> {
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    let content = format!("<T:table T:name='1'>{rows}</T:table>").replace("T:", "table:");
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", manifest), ("content.xml", &content)])
}

fn ods_row(row: &str, cell: &str, text: &str) -> String {
    format!("<T:table-row {row}><T:table-cell {cell}><text:p>{text}</text:p></T:table-cell></T:table-row>")
}

/// A hidden sheet comes first.
fn xlsx(strings: &str, rows: &str) -> Vec<u8> {
    let link =
        |to| format!("<Relationships><Relationship Id='a' Type='/relationships/{to}.xml'/></Relationships>");
    let tabs = "<workbook><sheet name='0' state='hidden' r:id='a'/><sheet name='1' r:id='a'/></workbook>";
    zipped(&[
        ("_rels/.rels", &link("officeDocument' Target='xl/workbook")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet' Target='sheet")),
        ("xl/workbook.xml", tabs),
        ("xl/sharedStrings.xml", &format!("<sst>{strings}</sst>")),
        ("xl/sheet.xml", &format!("<sheetData>{rows}</sheetData>")),
    ])
}

#[test]
fn a_workbook_is_read_as_the_teacher_sees_it() {
    let rows = "<row hidden='1'><c><v>ox</v></c></row><row><c t='b'><v>1</v></c><c t='e'><v>#</v></c></row>";
    let list = choosing("", &xlsx("", rows)).unwrap();
    assert_eq!((shown(&list), list.reading.source.sheets), ("TRUE".into(), vec!["1".into()]));
    let rows = ods_row("T:visibility='collapse'", "", "cat")
        + &ods_row("", "calcext:value-type='error'", "Err:502")
        + &ods_row("", "office:boolean-value='true'", "WAHR");
    assert_eq!(read("", &ods("", &rows)), "WAHR");
    let locked = [&b"\xd0\xcf\x11\xe0"[..], b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"].concat();
    assert_eq!(refusal(&locked), Some(ListError::Password));
    assert_eq!(refusal(&ods("<manifest:encryption-data/>", "<")), Some(ListError::Password));
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    let limits = Limits { bytes: 1 << 20, unpacked: 1 << 20, cells: 1000 };
    let read = |bytes: &[u8]| super::read(bytes, &WordChoices::default(), limits).map(|list| shown(&list));
    let too_many = Err(ListError::TooMany { most: 1000, things: "cells" });
    let too_large = Err(ListError::UnpacksTooLarge { bytes: 1 << 20 });
    let repeated = |down: u64, across: u64, text: &str| {
        let row = format!("T:number-rows-repeated='{down}'");
        ods_row(&row, &format!("T:number-columns-repeated='{across}'"), text)
    };
    assert_eq!(read(&ods("", &repeated(1 << 40, 1, "dog"))), too_many);
    assert_eq!(read(&ods("", &repeated(1, 1 << 40, "dog"))), too_many);
    assert_eq!(read(&ods("", &(repeated(1 << 40, 1 << 40, "") + &repeated(1, 1, "dog")))), Ok("dog".into()));
    assert_eq!(read(&xlsx("", r#"<row r="1048576"><c r="XFD1048576"><v>dog</v></c></row>"#)), too_many);
    assert_eq!(read(&ods("", &repeated(900, 1, &"a".repeat(2000)))), too_large);
    let long = format!("<si><t>{}</t></si>", "a".repeat(30_000));
    assert_eq!(read(&xlsx(&long, &r#"<row><c t="s"><v>0</v></c></row>"#.repeat(100))), too_large);

    let mut padded = ods("", &" ".repeat(1 << 20));
    assert_eq!(read(&padded), too_large);
    // The same, but the archive's directory says that the part has 100 bytes.
    let entry = padded.array_windows().rposition(|mark| mark == b"PK\x01\x02").unwrap();
    padded[entry + 24..entry + 28].copy_from_slice(&100u32.to_le_bytes());
    assert_eq!(read(&padded), Err(ListError::Damaged));
}

#[test]
fn a_file_that_is_no_list_is_refused_with_the_cause() {
    assert_eq!(refusal(b""), Some(ListError::Empty));
    assert_eq!(refusal("\u{feff}\r\n ;\r\n".as_bytes()), Some(ListError::Empty));
    assert_eq!(refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), Some(ListError::OldWorkbook));
    let letter = zipped(&[("word/document.xml", "")]);
    let files = [&letter[..], b"{\\rtf1\ncat\n}", b"%PDF-1.7\ncat", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\ncat\n"];
    assert!(files.into_iter().all(|it| refusal(it) == Some(ListError::NotAList)));
    assert_eq!(refusal(&vec![b'\n'; (4 << 20) + 1]), Some(ListError::TooLarge { bytes: 4 << 20 }));
}

#[test]
fn any_text_is_read_or_refused_and_every_word_is_accounted_for() {
    let pieces = "\n|\n|\n|;|;|,|, |\t|\"| - |:|1. |•|dog|Hund|Wort|Nr|der|Unit 3|é|\u{feff}|#|sep=|[|]|  |\
        (|)|，|=|<br>|ü";
    let (pieces, mut rng): (Vec<_>, _) = (pieces.split('|').collect(), StdRng::seed_from_u64(7));
    for round in 0..2000 {
        let text: String = (0..rng.random_range(0..30)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        let choices = ["", "for=quiz", "words=2", "words=all", "headings=first", "clues=1"][round % 6];
        let class = super::read_names(text.as_bytes(), &WordChoices::default(), Limits::UPLOAD).unwrap();
        assert!(class.names.iter().all(|name| crate::text::Name::check(Some(name)).is_ok()), "{text:?}");
        if let Ok(list) = choosing(choices, text.as_bytes()) {
            let lost = list.skipped().iter().filter(|it| !["heading", "bad_clue"].contains(&it.cause));
            assert_eq!(list.kept() + lost.count(), list.offered(), "{text:?}");
            assert!(list.kept() + list.skipped().len() > 0, "{text:?}");
        }
    }
}
