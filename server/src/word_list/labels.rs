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

/// Commas set the meanings apart, so that `English;Englisch` is seen to be an entry and no heading.
/// Those of the first `TELLING` lines make a heading on their own; the others are everyday words too.
const LABELS: [(Role, &str); 8] = [
    (Role::Word, WORDS),
    (Role::Clue, CLUES),
    (Role::Language, LANGUAGES),
    (Role::Language, "en eng engl,de dt ger,fr frz,es"),
    (Role::Word, ALSO_WORDS),
    (Role::Clue, "question frage,back rückseite,description beschreibung"),
    (Role::Other, OTHERS),
    (Role::Other, UNITS),
];
const TELLING: usize = 3;

const WORDS: &str = "word words fremdsprache wort wörter woerter vokabel vokabeln begriff begriffe lernwort \
    lernwörter lernwoerter wortliste wortschatz wordlist vocab vocabulary mot mots vocabulaire palabra \
    palabras vocabulario parola parole слово слова";
const ALSO_WORDS: &str = "term terms ausdruck,answer antwort lösung lösungswort solution,front vorderseite,\
    noun nomen substantiv,infinitive infinitiv";
const CLUES: &str = "clue clues hint hints hinweis hinweise tipp tipps indice pista подсказка,translation \
    muttersprache übersetzung uebersetzung traduction traducción traduzione перевод,meaning bedeutung \
    definition définition definición erklärung umschreibung significado";
const LANGUAGES: &str = "english englisch anglais inglés inglese английский,german deutsch allemand alemán \
    tedesco немецкий,french französisch français francais francés francese,spanish spanisch espagnol español \
    espanol spagnolo,italian italienisch italien italiano,russian russisch russe ruso русский,latin latein \
    lateinisch,greek griechisch ελληνικά,ukrainian ukrainisch українська,polish polnisch polski,turkish \
    türkisch türkçe,dutch niederländisch nederlands,portuguese portugiesisch português,chinese chinesisch \
    中文,japanese japanisch 日本語,korean koreanisch,arabic arabisch,hebrew hebräisch,swedish schwedisch \
    svenska";
const OTHERS: &str = "nr no num number nummer lfd id # №,artikel article artículo begleiter genus gender \
    geschlecht,note notes notiz notizen comment comments kommentar bemerkung anmerkung remarks,page seite \
    date datum,category kategorie topic thema tags level niveau,plural mehrzahl wortart type pos lautschrift \
    aussprache pronunciation phonetic ipa pinyin romaji,example beispiel beispielsatz sentence satz,simple \
    past participle präteritum partizip,e mail email";
const UNITS: &str = "unit lesson chapter week class grade year list part lektion kapitel woche klasse liste \
    teil classe unité leçon unidad lección lezione урок";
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
    meaning: &'static str,
    pub is_telling: bool,
}

impl Label {
    /// Every word of the cell must be known, as in "English word" or "Deutsche Übersetzung".
    pub fn of(cell: &str) -> Option<Self> {
        let known = |word: &String| {
            let stems = ["", "e", "es", "er"].map(|ending| word.strip_suffix(ending));
            LABELS.iter().zip(0..).find_map(|(&(role, meanings), line)| {
                let is_telling = line < TELLING;
                let stems = if role == Role::Language && is_telling { &stems[..] } else { &stems[..1] };
                let meaning = meanings.split(',').find(|it| stems.iter().flatten().any(|s| has(it, s)))?;
                Some(Self { role, meaning, is_telling })
            })
        };
        let labels: Vec<Self> = words(cell).iter().map(known).collect::<Option<_>>()?;
        labels.into_iter().min_by_key(|label| label.role as u8)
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
    has_letters && !is_aside(cell)
}

/// An article or a pronunciation.
pub fn is_aside(cell: &str) -> bool {
    [('[', ']'), ('/', '/')].iter().any(|&(open, close)| cell.starts_with(open) && cell.ends_with(close))
        || cell.len() <= 4 && ARTICLES.split(' ').any(|article| article.eq_ignore_ascii_case(cell))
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
