//! Writes `match` as a chain of `if` and `elif`.

use ruff_python_ast::{Pattern, StmtMatch};

use super::Writer;

impl<'a> Writer<'a> {
    pub(super) fn match_statement(&mut self, statement: &'a StmtMatch) {
        let subject = self.value(&statement.subject);
        let subject = self.keep(&subject);
        for (index, case) in statement.cases.iter().enumerate() {
            self.move_to(case);
            let test = self.test(&case.pattern, &subject);
            let guard = case.guard.as_ref().map(|guard| format!(" and {}", self.condition(guard)));
            let keyword = if index == 0 { "if" } else { "elif" };
            self.block(&format!("{keyword} {test}{}", guard.unwrap_or_default()), &case.body);
        }
    }

    /// A condition that holds if the subject fits, and gives the pattern's names their values.
    fn test(&mut self, pattern: &'a Pattern, subject: &str) -> String {
        let capture =
            |name: Option<&str>| name.map_or("True".into(), |name| format!("[({name} := {subject})]"));
        let tests = match pattern {
            Pattern::MatchValue(it) => vec![format!("{subject} == {}", self.value(&it.value))],
            Pattern::MatchSingleton(it) => vec![format!("{subject} is {}", self.source.of(it))],
            Pattern::MatchStar(it) => vec![capture(it.name.as_deref())],
            Pattern::MatchAs(it) => it
                .pattern
                .iter()
                .map(|it| self.test(it, subject))
                .chain([capture(it.name.as_deref())])
                .collect(),
            Pattern::MatchOr(it) => {
                vec![it.patterns.iter().map(|it| self.test(it, subject)).collect::<Vec<_>>().join(" or ")]
            }
            Pattern::MatchSequence(it) => self.sequence_tests(&it.patterns, subject),
            Pattern::MatchMapping(it) if it.rest.is_none() => {
                let mut tests = vec![format!("_P_isinstance({subject}, _P_dict)")];
                for (key, pattern) in it.keys.iter().zip(&it.patterns) {
                    let key = self.value(key);
                    tests.extend([
                        format!("{key} in {subject}"),
                        self.test(pattern, &format!("{subject}[{key}]")),
                    ]);
                }
                tests
            }
            Pattern::MatchClass(it) if it.arguments.patterns.is_empty() => {
                let mut tests = vec![format!("_P_builtin__isinstance({subject}, {})", self.value(&it.cls))];
                for field in &it.arguments.keywords {
                    tests.push(
                        self.test(
                            &field.pattern,
                            &format!("_P_builtin__getattr({subject}, '{}')", field.attr),
                        ),
                    );
                }
                tests
            }
            _ => self.refused(pattern, "pattern", "this pattern").into_iter().collect(),
        };
        format!("({})", tests.join(" and "))
    }

    fn sequence_tests(&mut self, patterns: &'a [Pattern], subject: &str) -> Vec<String> {
        let (count, star) = (patterns.len(), patterns.iter().position(Pattern::is_match_star));
        let length = if star.is_some() { format!(">= {}", count - 1) } else { format!("== {count}") };
        let mut tests =
            vec![format!("_P_isinstance({subject}, (_P_list, _P_tuple)) and _P_len({subject}) {length}")];
        for (index, pattern) in patterns.iter().enumerate() {
            let part = match star {
                Some(star) if index == star => {
                    format!("_P_list({subject}[{index}:_P_len({subject}) - {}])", count - index - 1)
                }
                Some(star) if index > star => format!("{subject}[-{}]", count - index),
                _ => format!("{subject}[{index}]"),
            };
            tests.push(self.test(pattern, &part));
        }
        tests
    }
}
