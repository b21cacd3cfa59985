//! The letters that a pupil's keyboard may lack. They come as whole alphabets, so that they give no answer away.

use std::collections::BTreeSet;

/// Of those that have equally many of a list's letters, the first is taken.
const ALPHABETS: [&str; 18] = [
    "äöüß",
    "àâçéèêëîïôœùûü",
    "áéíñóúü",
    "àèéìòù",
    "áàâãçéêíóôõú",
    "çğıöşü",
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýž",
    "åäæöø",
    "áéíóöőúüű",
    "ăâîșț",
    "čćđšž",
    "āēīōū",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "αάβγδεέζηήθιίϊκλμνξοόπρσςτυύϋφχψωώ",
    "אבגדהוזחטיכךלמםנןסעפףצץקרשת",
    "اأإآبتثجحخدذرزسشصضطظعغفقكلمنهةوؤيىئء",
];

/// The fewest alphabets that have the letters of these solutions. Chinese and Japanese get no keys.
pub fn of<'a>(solutions: impl Iterator<Item = &'a str>, with_capitals: bool) -> String {
    let mut missing: BTreeSet<char> = solutions.flat_map(str::chars).flat_map(char::to_lowercase).collect();
    let mut keys = String::new();
    loop {
        let fitting = |alphabet: &str| alphabet.chars().filter(|letter| missing.contains(letter)).count();
        let best = ALPHABETS.into_iter().rev().max_by_key(|alphabet| fitting(alphabet));
        let Some(best) = best.filter(|best| fitting(best) > 0) else { return keys };
        let capitals = if with_capitals { best.to_uppercase() } else { String::new() };
        for letter in best.chars().chain(capitals.chars()).filter(|letter| !letter.is_ascii()) {
            missing.remove(&letter);
            keys.extend((!keys.contains(letter)).then_some(letter));
        }
    }
}
