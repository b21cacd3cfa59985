//! Marking, and the questions that a list gives.

use std::collections::BTreeSet;

use parlor_protocol::Verdict::{self, Almost, Right, Wrong};
use rand::rngs::StdRng;
use serde_json::json;

use super::{Action, Answer, Ask, Options, Pool, Question, Quiz, Side};
use crate::Viewer;
use crate::tests::properties::{Probe, check};
use crate::tests::script::{begin, seeded};
use crate::words::Entry;

impl Probe for Quiz {
    fn actions() -> Vec<Action> {
        let neither = Action::Answer { text: None, index: None };
        (0..6).map(Action::chosen).chain([Action::Pass, neither, Action::typed("\u{7}")]).collect()
    }

    fn free_text_actions() -> Vec<Action> {
        vec![Action::typed("dog"), Action::typed(" ")]
    }

    fn change_secrets(&mut self, _: Viewer, _: &mut StdRng) {
        let question = &mut self.question;
        *(if question.asked == Side::Word { &mut question.word } else { &mut question.clue }) =
            "other".into();
        (question.also, question.rivals) = (vec!["more".into()], vec!["otter".into()]);
    }
}

#[test]
fn it_obeys_what_every_game_must() {
    check::<Quiz>();
}

/// From `word=clue|word=clue`.
fn list(text: &str) -> Vec<Entry> {
    let pairs = text.split('|').map(|pair| pair.split_once('=').unwrap_or((pair, "clue")));
    pairs
        .map(|(word, clue)| Entry { word: word.into(), clue: Some(clue.into()), ..Entry::default() })
        .collect()
}

fn first(entries: &str, options: Options, seed: u64) -> Question {
    Pool::new(&list(entries), options).question(0, &mut seeded(seed)).unwrap()
}

/// The first entry of each list is asked.
#[track_caller]
fn each_is(verdict: Verdict, options: Options, cases: &[(&str, &[&str])]) {
    for (entries, answers) in cases {
        for typed in *answers {
            assert_eq!(first(entries, options, 0).mark(typed), verdict, "{typed:?} for {entries:?}");
        }
    }
}

#[test]
fn what_is_only_written_differently_is_right() {
    each_is(
        Right,
        Options::default(),
        &[
            ("der Hund", &["der hund", "  der   Hund ", "DER HUND."]),
            ("big; large", &["big", "large", "big; large", "large, big", "big/large", "big large"]),
            ("big / large", &["big", "large", "big / large"]),
            ("(to) go", &["go", "to go", "(to) go"]),
            ("to go (went, gone)", &["to go", "to go went gone", "to go, went, gone", "to go (went, gone)"]),
            ("Lehrer(in)", &["Lehrer", "Lehrerin"]),
            ("Yes, please.", &["yes please"]),
            ("don't", &["don’t", "don´t"]),
            ("l'eau", &["l’ eau"]),
            ("T-Shirt", &["t shirt"]),
            ("3,5", &["3.5", "3,5"]),
            ("-3", &["−3", "- 3"]),
            ("1/2", &["1/2", "1 / 2", "½"]),
            ("5 km", &["5km"]),
            ("соба́ка", &["собака"]),
            ("كَلْب", &["كلب"]),
            ("כֶּלֶב", &["כלב"]),
            ("你好！", &["你好", "你 好"]),
            ("ΟΔΟΣ", &["οδος"]),
            ("école", &["e\u{301}cole"]),
            ("?", &["?"]),
            ("big=groß|large=groß", &["big", "large", "large, big"]),
            ("essen=to eat|Essen=food", &["Essen"]),
        ],
    );
}

#[test]
fn an_accent_or_one_slip_in_a_long_word_is_almost_right() {
    each_is(
        Almost,
        Options::default(),
        &[
            ("école", &["ecole", "ècole"]),
            ("necessary", &["neccessary", "necesary", "necessery", "necessray"]),
            ("die Straße", &["die Strasse"]),
            ("Käse", &["Kaese", "Kase"]),
            ("don't", &["dont"]),
            ("big; enormous", &["enormos", "big, enormos"]),
        ],
    );
}

#[test]
fn a_slip_in_a_short_word_or_a_number_and_another_entry_are_wrong() {
    each_is(
        Wrong,
        Options::default(),
        &[
            ("der Hund", &["die Hund", "Hund", "der Hunt", "der", "der/die/das Hund", "."]),
            ("der Schmetterling", &["den Schmetterling", "derSchmetterling"]),
            ("l'ordinateur", &["d'ordinateur"]),
            ("house", &["horse", "house, horse"]),
            ("necessary", &["neccesary"]),
            ("3,5", &["35", "3", "5"]),
            ("-3", &["3"]),
            ("1/2", &["1", "2", "12"]),
            ("1 / 2", &["1"]),
            ("1000000", &["100000", "1000001"]),
            ("2(x+1)", &["2"]),
            ("km/h", &["km"]),
            ("Yes, please.", &["yes"]),
            ("(to) go", &["to"]),
            ("か", &["が"]),
            ("dessert=Nachtisch|desert=Wüste", &["desert"]),
            ("schön=nice|schon=already", &["schon"]),
        ],
    );
}

#[test]
fn exact_marking_counts_case_and_knows_no_almost() {
    let exact = Options { exact: true, ..Options::default() };
    each_is(Wrong, exact, &[("der Hund", &["der hund"]), ("école", &["ecole"])]);
    each_is(Right, exact, &[("der Hund; der Rüde", &[" der Hund"])]);
}

#[test]
fn either_side_can_be_asked() {
    let prompts = |ask| {
        let prompt = |seed| {
            first("dog=Hund", Options { ask, ..Options::default() }, seed).prompt_and_solution().0.to_owned()
        };
        (0..20).map(prompt).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ")
    };
    assert_eq!([Ask::Word, Ask::Clue, Ask::Both].map(prompts), ["Hund", "dog", "Hund dog"]);
}

#[test]
fn just_one_of_four_choices_is_right_and_it_is_in_each_place_equally_often() {
    let (options, mut places) = (Options { answer: Answer::Choice, ..Options::default() }, [0; 4]);
    for seed in 0..400 {
        let question = first("big=groß|large=groß|big; tall=hoch|a=1|A=2|b=3|c=4|d=5", options, seed);
        let different: BTreeSet<_> = question.choices.iter().map(|choice| choice.to_lowercase()).collect();
        let right: Vec<_> = (0..4).filter(|&at| question.mark(&question.choices[at]) == Right).collect();
        assert_eq!((different.len(), right.len()), (4, 1));
        places[right[0]] += 1;
    }
    assert!(places.iter().all(|count| (75..=125).contains(count)), "{places:?}");
    assert!(first("dog=Hund", options, 0).choices.is_empty());
}

#[test]
fn the_keys_are_a_whole_alphabet_whatever_the_answer() {
    let keys = |entries| first(entries, Options::default(), 0).keys;
    assert_eq!([keys("Tür"), keys("Haus=1|Käse=2"), keys("dog=Käse"), keys("狗")], ["äöüß", "äöüß", "", ""]);
    assert_eq!([keys("élève"), keys("garçon=1|œuf=2")], ["àâçéèêëîïôœùûü"; 2]);
}

#[test]
fn a_miss_is_shown_beside_the_solution_but_not_to_a_spectator_without_chat() {
    let mut game =
        begin(json!({"seats": 1, "opener": 1, "quiz": {"word": "der Hund", "clue": "dog"}})).unwrap();
    assert_eq!(
        game.seen_by(1),
        json!({"kind": "quiz", "prompt": "dog", "given": null, "verdict": null, "solution": null})
    );
    assert_eq!(
        game.refuses(json!({"kind": "answer", "text": "x".repeat(201)}))["details"]["cause"],
        "too_long"
    );
    game.play(json!({"kind": "answer", "text": " das  hund"}));
    assert_eq!(
        game.seen_by(1)["difference"],
        json!({
            "given": [["d", false], ["as", true], [" hund", false]],
            "solution": [["d", false], ["er", true], [" Hund", false]],
        })
    );
    assert_eq!(
        json!(game.view(Viewer { seat: None, sees_typing: false })),
        json!({"kind": "quiz", "prompt": "dog", "given": null, "verdict": "wrong", "solution": "der Hund"})
    );
}

#[test]
fn a_question_stays_small_however_alike_the_entries_are() {
    let one_clue: Vec<_> = (0..2000).map(|number| format!("word {number}=clue")).collect();
    let one_slip: Vec<_> = ('\u{4e00}'..'\u{5000}').map(|sign| format!("abcdef{sign}={sign}")).collect();
    for entries in [one_clue, one_slip] {
        assert!(json!(first(&entries.join("|"), Options::default(), 0)).to_string().len() < 1000);
    }
}
