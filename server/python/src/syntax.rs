//! Parses a source, and says in a beginner's words why it is not Python.

use parlor_games::script::output::Failure;
use ruff_python_ast::ModModule;
use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_python_parser::{LexicalErrorType, ParseError, ParseErrorType, Parsed};
use ruff_text_size::{Ranged, TextSize};

use crate::source::Source;

pub fn parse(source: &Source) -> Result<Parsed<ModModule>, Failure> {
    let parsed =
        ruff_python_parser::parse_unchecked_source(&source.text, ruff_python_ast::PySourceType::Python);
    let Some(error) = parsed.errors().iter().min_by_key(|error| error.location.start()) else {
        return Ok(parsed);
    };
    // A wrong character or an open quote is the cause of whatever else is wrong in its line.
    let line = source.line_at(error.location.start());
    let lexical = parsed.errors().iter().find(|other| {
        matches!(other.error, ParseErrorType::Lexical(_) | ParseErrorType::FStringError(_))
            && source.line_at(other.location.start()) == line
    });
    let (line, key, name, message) = diagnose(source, parsed.tokens(), lexical.unwrap_or(error));
    let last_line = source.text.trim_end().lines().count().max(1) as u32;
    let explanation = source.explain(&format!("syntax.{key}"), &name, "");
    Err(source.refusal(Some(line.min(last_line)), &message, explanation))
}

/// The line, the explanation's key and its `name`, and CPython's message.
fn diagnose(source: &Source, tokens: &Tokens, error: &ParseError) -> (u32, &'static str, String, String) {
    use {LexicalErrorType as Lexical, ParseErrorType as Parse};

    let line = source.line_at(error.location.start());
    let (text, said) = (source.line(line), error.error.to_string());
    let first_word = text.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let plain = |key, message: &str| (line, key, String::new(), message.to_owned());
    let indents = || source.text.lines().map(|line| &line[..line.len() - line.trim_start().len()]);
    let mixes_tabs = indents().any(|indent| indent.contains('\t')) && indents().any(|it| it.contains(' '));
    match &error.error {
        Parse::RecursionLimitExceeded => plain("nested", "SyntaxError: too many nested parentheses"),
        Parse::Lexical(Lexical::UnrecognizedToken { tok }) => {
            let key = match tok {
                '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»' | '´' | '`' => "curly_quote",
                _ if tok.is_whitespace() || matches!(tok, '\u{200b}'..='\u{200f}') => "odd_space",
                _ => "character",
            };
            let message = format!("SyntaxError: invalid character {tok:?} (U+{:04X})", u32::from(*tok));
            (line, key, tok.to_string(), message)
        }
        Parse::Lexical(Lexical::IndentationError) | Parse::UnexpectedIndentation if mixes_tabs => {
            plain("tabs", "TabError: inconsistent use of tabs and spaces in indentation")
        }
        Parse::Lexical(Lexical::IndentationError) => {
            plain("unindent", "IndentationError: unindent does not match any outer indentation level")
        }
        Parse::UnexpectedIndentation => plain("indent", "IndentationError: unexpected indent"),
        _ if said.starts_with("Expected an indented block") => {
            let next = tokens.iter().find(|it| {
                it.start() >= error.location.start() && !it.kind().is_any_newline() && !it.kind().is_trivia()
            });
            let line = next.map_or(line, |token| source.line_at(token.start()));
            (line, "block", String::new(), format!("IndentationError: e{}", &said[1..].replace('`', "'")))
        }
        _ if said.contains("closing quote") || said.contains("unterminated") => {
            plain("quote", "SyntaxError: unterminated string literal")
        }
        _ if let Some((at, bracket)) = unclosed(tokens).filter(|(at, _)| *at <= error.location.start()) => (
            source.line_at(at),
            "bracket",
            bracket.into(),
            format!("SyntaxError: '{bracket}' was never closed"),
        ),
        _ if matches!(first_word, "if" | "elif" | "while") && source.of(&error.location) == "=" => {
            plain("equals", "SyntaxError: invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
        }
        Parse::ExpectedToken { expected: TokenKind::Colon, .. }
            if first_word == "else" && text.contains(':') =>
        {
            plain("else", "SyntaxError: expected ':'")
        }
        Parse::ExpectedToken { expected: TokenKind::Colon, .. } => {
            plain("colon", "SyntaxError: expected ':'")
        }
        Parse::ExpectedToken { expected: TokenKind::Comma, .. } => {
            plain("comma", "SyntaxError: invalid syntax. Perhaps you forgot a comma?")
        }
        Parse::SimpleStatementsOnSameLine if first_word == "print" => {
            plain("print", "SyntaxError: Missing parentheses in call to 'print'. Did you mean print(...)?")
        }
        Parse::InvalidAssignmentTarget => plain("target", "SyntaxError: cannot assign to expression"),
        _ if matches!(first_word, "else" | "elif") => plain("else", "SyntaxError: invalid syntax"),
        _ => plain("general", &format!("SyntaxError: {said}")),
    }
}

/// The first bracket that is never closed.
fn unclosed(tokens: &Tokens) -> Option<(TextSize, char)> {
    let mut open = Vec::new();
    for token in tokens.iter() {
        match token.kind() {
            TokenKind::Lpar => open.push((token.start(), '(')),
            TokenKind::Lsqb => open.push((token.start(), '[')),
            TokenKind::Lbrace => open.push((token.start(), '{')),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => drop(open.pop()),
            _ => {}
        }
    }
    open.first().copied()
}
