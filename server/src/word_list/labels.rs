//! The words that people put above and beside their vocabulary, and what each says about a column.

use unicode_normalization::UnicodeNormalization;

use super::grid::Row;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Clue,
    Language,
    Word,
    /// Numbers, articles, notes and the like.
    Other,
}

/// Each line holds words of one meaning, so that `English;Englisch` is seen to be an entry and no heading.
/// The first `TELLING` of them make a heading on their own; the others are everyday words too.
const LABELS: [(Role, &str); 36] = [
    (
        Role::Word,
        "word words fremdsprache wort wörter woerter vokabel vokabeln begriff begriffe lernwort lernwörter \
        lernwoerter wortliste wortschatz wordlist vocab vocabulary mot mots vocabulaire palabra palabras \
        vocabulario parola parole слово слова",
    ),
    (Role::Clue, "clue clues hint hints hinweis hinweise tipp tipps indice pista подсказка"),
    (
        Role::Clue,
        "translation muttersprache übersetzung uebersetzung traduction traducción traduzione перевод",
    ),
    (Role::Clue, "meaning bedeutung definition définition definición erklärung umschreibung significado"),
    (Role::Language, "english englisch anglais inglés inglese английский"),
    (Role::Language, "german deutsch allemand alemán tedesco немецкий"),
    (Role::Language, "french französisch français francais francés francese"),
    (Role::Language, "spanish spanisch espagnol español espanol spagnolo"),
    (Role::Language, "italian italienisch italien italiano"),
    (Role::Language, "russian russisch russe ruso русский"),
    (Role::Language, "latin latein lateinisch"),
    (Role::Language, "greek griechisch ελληνικά"),
    (Role::Language, "ukrainian ukrainisch українська"),
    (Role::Language, "polish polnisch polski"),
    (Role::Language, "turkish türkisch türkçe"),
    (Role::Language, "dutch niederländisch nederlands"),
    (Role::Language, "portuguese portugiesisch português"),
    (Role::Language, "en eng engl"),
    (Role::Language, "de dt ger"),
    (Role::Language, "fr frz"),
    (Role::Language, "es"),
    (Role::Word, "term terms ausdruck"),
    (Role::Word, "answer antwort lösung lösungswort solution"),
    (Role::Word, "front vorderseite"),
    (Role::Word, "noun nomen substantiv"),
    (Role::Clue, "question frage"),
    (Role::Clue, "back rückseite"),
    (Role::Clue, "description beschreibung"),
    (Role::Other, "nr no num number nummer lfd id # №"),
    (Role::Other, "artikel article artículo begleiter genus gender geschlecht"),
    (Role::Other, "note notes notiz notizen comment comments kommentar bemerkung anmerkung remarks"),
    (Role::Other, "page seite date datum"),
    (Role::Other, UNITS),
    (Role::Other, "category kategorie topic thema tags level niveau"),
    (Role::Other, "plural mehrzahl wortart type pos lautschrift aussprache pronunciation ipa"),
    (Role::Other, "example beispiel beispielsatz sentence satz"),
];
const TELLING: usize = 17;

const UNITS: &str = "unit lesson chapter week class grade year list part lektion kapitel woche klasse liste \
    teil unité leçon unidad lección lezione урок";
const TITLES: &str = "words wordlist vocab vocabulary wörter vokabeln vokabelliste vokabeltest lernwörter \
    merkwörter wortliste wörterliste wortschatz grundwortschatz vocabulaire vocabulario";
const PLACEHOLDERS: &str = "column field spalte feld colonne columna colonna столбец";
const ARTICLES: &str = "der die das ein eine the a an to le la les l' l’ un une el los las una il lo gli \
    het de m f n m. f. n. pl pl.";

/// No label is longer, so that a long cell costs no time.
const LONGEST: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub struct Label {
    pub role: Role,
    meaning: usize,
}

impl Label {
    /// Every word of the cell must be known, as in "English word" or "Deutsche Übersetzung".
    pub fn of(cell: &str) -> Option<Self> {
        let known = |word: &String| {
            let stems = ["", "e", "es", "er"].map(|ending| word.strip_suffix(ending));
            LABELS.iter().zip(0..).find_map(|(&(role, words), meaning)| {
                let stems =
                    if role == Role::Language && meaning < TELLING { &stems[..] } else { &stems[..1] };
                stems.iter().flatten().any(|stem| has(words, stem)).then_some(Self { role, meaning })
            })
        };
        let labels: Vec<Self> = words(cell).iter().map(known).collect::<Option<_>>()?;
        labels.into_iter().min_by_key(|label| label.role as u8)
    }

    pub fn is_telling(self) -> bool {
        self.meaning < TELLING
    }
}

/// "Unit 3", "Lektion 4: Tiere" or "Klasse 7b".
pub fn names_a_unit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
        && matches!(&words(cell)[..], [unit, number, ..]
        if has(UNITS, unit) && number.starts_with(|c: char| c.is_ascii_digit()))
}

/// "Spalte1" or "Column 2", which a spreadsheet writes above a table that has no headings.
pub fn is_placeholder(cell: &str) -> bool {
    let name = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    name.len() < cell.len() && has(PLACEHOLDERS, &name.trim_end().to_lowercase())
}

/// "Vokabeln für Montag" or "Spelling words".
pub fn names_a_list(cell: &str) -> bool {
    let words = words(cell);
    words.iter().any(|word| has(TITLES, word)) || words.starts_with(&["word".into(), "list".into()])
}

/// Whether a cell could be a word or a clue, and is not a number, a letter, an article or a pronunciation.
pub fn is_text(cell: &str) -> bool {
    let mut letters = cell.chars().filter(|c| c.is_alphabetic());
    let has_letters = letters.next().is_some_and(|first| !first.is_ascii() || letters.next().is_some());
    let is_pronunciation =
        cell.starts_with('[') && cell.ends_with(']') || cell.starts_with('/') && cell.ends_with('/');
    let is_article = cell.len() <= 4 && ARTICLES.split(' ').any(|article| article.eq_ignore_ascii_case(cell));
    has_letters && !is_pronunciation && !is_article
}

pub fn texts_in(row: &Row) -> usize {
    row.filled().filter(|(_, cell)| is_text(cell)).count()
}

pub fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn words(cell: &str) -> Vec<String> {
    let cell: String = cell.chars().take(LONGEST).nfc().flat_map(char::to_lowercase).collect();
    let words = cell.split(|c: char| !c.is_alphanumeric() && !matches!(c, '#' | '№'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
