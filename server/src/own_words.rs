//! The file of `--words`, as hangman and the quiz each take it.

use parlor_games::words::{Playable, WordLists};

use crate::Config;
use crate::word_list::{Cells, Game, WordChoices, WordList};
use crate::wording::say;

pub struct OwnWords {
    pub hangman: WordList,
    pub quiz: WordList,
    /// The game whose reading the user is told about.
    game: Game,
}

impl OwnWords {
    /// One of the games must be able to use the file. The error is a sentence.
    pub fn open(config: &Config) -> Result<Option<Self>, String> {
        let Some(path) = &config.words else { return Ok(None) };
        let refuse = |why: String| say!("server.words", path = path.display(), why = why);
        let cells = Cells::open(path, &config.word_choices).map_err(refuse)?;
        let read = |game| {
            let mut choices: WordChoices = config.word_choices.clone();
            choices.game = game;
            cells.list(&choices).map_err(|why| refuse(why.to_string()))
        };
        let (hangman, quiz) = (read(Game::Hangman)?, read(Game::Quiz)?);
        let game = if hangman.kept() == 0 { Game::Quiz } else { config.word_choices.game };
        let words = Self { hangman, quiz, game };
        match words.hangman.lack_of_words() {
            Some(why) if words.questions() == 0 => Err(refuse(why)),
            _ => Ok(Some(words)),
        }
    }

    /// How many entries the quiz can ask: those with a clue.
    pub fn questions(&self) -> usize {
        self.quiz.entries.iter().filter(|entry| entry.clue.is_some()).count()
    }

    /// The quiz's reading if that was asked for or hangman has nothing, and otherwise hangman's.
    pub fn shown(&self) -> &WordList {
        if self.game == Game::Quiz { &self.quiz } else { &self.hangman }
    }

    pub fn lists(&self) -> WordLists {
        WordLists::own(Playable::among(&self.hangman.entries)).with_entries(self.quiz.entries.iter().cloned())
    }
}
