//! Rewrites a program into the part of Python that monty runs as CPython does, or refuses it.
//!
//! Statements are written anew, each with the number of the line that it came from. An expression keeps its text,
//! except for the parts that become calls of the prelude.

mod assignments;
mod calls;
mod classes;
mod expressions;
mod generators;
mod imports;
mod patterns;
mod statements;
mod truths;

use std::collections::BTreeMap;

use parlor_games::script::output::Failure;
use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::source::Source;
use crate::survey::Survey;
use crate::{prelude, syntax};

pub struct Rewritten {
    pub code: String,
    /// The names that the program defines.
    pub names: Vec<String>,
    /// For each line of the code its line in the source, or 0.
    lines: Vec<u32>,
}

impl Rewritten {
    pub fn source_line(&self, line: u32) -> Option<u32> {
        self.lines.get((line as usize).checked_sub(1)?).copied().filter(|line| *line > 0)
    }
}

pub fn rewrite(source: &Source, is_bot: bool) -> Result<Rewritten, Failure> {
    let parsed = syntax::parse(source)?;
    let body = &parsed.syntax().body;
    let survey = Survey::of(body);
    if let Some(at) = survey.too_deep {
        let explanation = source.explain("syntax.nested", "", "");
        return Err(source.refusal(Some(source.line_at(at)), "SyntaxError: too deeply nested", explanation));
    }
    let mut writer = Writer {
        source,
        survey: &survey,
        is_bot,
        code: String::new(),
        lines: Vec::new(),
        line: 0,
        depth: 0,
        temporaries: 0,
        scope: Scope::default(),
        modules: BTreeMap::new(),
        refusal: None,
    };
    writer.provide_builtins();
    if survey.copies() {
        writer.emit(&format!("_P_attribute_names += {:?}", Vec::from_iter(&survey.assigned_attributes)));
    }
    writer.statements(body);
    if is_bot {
        writer.line = 0;
        writer.emit("def _P_turn(): _P_take_turn(choose)");
    }
    if let Some(refusal) = writer.refusal {
        return Err(refusal);
    }
    if is_bot && !survey.bound.contains("choose") {
        let error = "NameError: name 'choose' is not defined";
        return Err(source.refusal(None, error, source.explain("refused.no_choose", "", "")));
    }
    let prelude = prelude::needed_by(&writer.code);
    Ok(Rewritten {
        lines: prelude.lines().map(|_| 0).chain(writer.lines).collect(),
        code: prelude + &writer.code,
        names: survey.bound.union(&survey.imported).map(|name| (*name).to_owned()).collect(),
    })
}

/// Where in the program the writer is.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    class: Option<&'a str>,
    /// The first parameter of the method.
    this: Option<&'a str>,
    in_function: bool,
    in_generator: bool,
    in_for: bool,
}

struct Writer<'a> {
    source: &'a Source,
    survey: &'a Survey<'a>,
    is_bot: bool,
    code: String,
    lines: Vec<u32>,
    /// The source's line that is being rewritten.
    line: u32,
    depth: usize,
    temporaries: u32,
    scope: Scope<'a>,
    /// The imported modules, by the names that the program has for them.
    modules: BTreeMap<&'a str, imports::Module<'a>>,
    /// The first one.
    refusal: Option<Failure>,
}

impl<'a> Writer<'a> {
    /// Python has built-ins that monty lacks or gets wrong. Some are right unless the program has a certain method.
    fn provide_builtins(&mut self) {
        let has = |methods: &[&str]| methods.iter().any(|method| self.survey.methods.contains(method));
        let is_needed = |name: &&str| match *name {
            "len" => has(&["__len__"]),
            "abs" => has(&["__abs__"]),
            "isinstance" => self.survey.has_inheritance,
            "getattr" | "hasattr" | "setattr" => !self.survey.decorated.is_empty(),
            "min" | "max" | "sorted" => self.has_own_order() || self.survey.has_keys,
            _ => true,
        };
        let used = prelude::members("builtin").filter(|name| self.survey.read.contains(name));
        for name in used.filter(is_needed).collect::<Vec<_>>() {
            self.emit(&format!("{name} = _P_builtin__{name}"));
        }
    }

    fn emit(&mut self, statement: &str) {
        self.code.extend([&" ".repeat(self.depth), statement, "\n"]);
        self.lines.extend((self.line..).take(statement.split('\n').count()));
    }

    fn move_to(&mut self, node: &impl Ranged) {
        self.line = self.source.line_at(node.start());
    }

    fn indented(&mut self, head: &str, write: impl FnOnce(&mut Self)) {
        self.emit(&format!("{head}:"));
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn block(&mut self, head: &str, body: &'a [Stmt]) {
        if !body.is_empty() {
            self.indented(head, |writer| writer.statements(body));
        }
    }

    fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("_P_{}", self.temporaries)
    }

    /// Evaluates `value` here, once, and returns a name for it.
    fn keep(&mut self, value: &str) -> String {
        let name = self.temporary();
        self.emit(&format!("{name} = {value}"));
        name
    }

    fn has_method(&self, name: &str) -> bool {
        self.survey.methods.contains(name)
    }

    /// Refuses `name` with the text `explain.refused.KEY`.
    fn refuse(&mut self, node: &impl Ranged, key: &str, name: &str) {
        let explanation = self.source.explain(&format!("refused.{key}"), name, "");
        self.fail(node, &format!("NotImplementedError: {name} is not supported here"), explanation);
    }

    fn fail(&mut self, node: &impl Ranged, error: &str, explanation: String) {
        let line = self.source.line_at(node.start());
        self.refusal.get_or_insert_with(|| self.source.refusal(Some(line), error, explanation));
    }
}
