//! Writes a function with `yield` as one that gives its next value each time that it is called.
//!
//! The variables live in a function around it. `_P_at` is the place in the source of the `yield` at which it has
//! stopped. When it is called again, it skips every statement and enters every block until it is back at that place.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, Comprehension, Expr, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::Writer;

pub const FINISH: &str = "_P_at = -1; return _P_NOTHING";

impl<'a> Writer<'a> {
    pub(super) fn generator_body(&mut self, function: &'a StmtFunctionDef) {
        let found = Contents::of(&function.body);
        let parameters: BTreeSet<String> =
            function.parameters.iter().map(|it| it.name().to_string()).collect();
        let own = &(&found.assigned - &found.outer) - &parameters;
        let listed = |names: &BTreeSet<String>, joint: &str| {
            names.iter().map(|name| name.clone() + joint).collect::<String>()
        };
        self.emit(&format!("{}_P_at = 0", listed(&own, " = ")));
        self.indented("def _P_resume()", |writer| {
            writer.emit(&format!("nonlocal {}_P_at", listed(&(&own | &parameters), ", ")));
            writer.resumable(&function.body);
            writer.emit(FINISH);
        });
        self.emit("return _P_Lazy('generator', _P_resume)");
    }

    fn resumable(&mut self, body: &'a [Stmt]) {
        for statement in body {
            self.move_to(statement);
            let alone = std::slice::from_ref(statement);
            if Contents::of(alone).yields {
                self.indented(&format!("if {}", entering(alone, "True")), |writer| {
                    writer.yielding(statement)
                });
            } else {
                self.block("if not _P_at", alone);
            }
        }
    }

    fn resumable_block(&mut self, head: &str, body: &'a [Stmt]) {
        if !body.is_empty() {
            self.indented(head, |writer| writer.resumable(body));
        }
    }

    fn yielding(&mut self, statement: &'a Stmt) {
        let place = statement.start().to_u32();
        match statement {
            Stmt::Expr(it) if let Expr::Yield(given) = &*it.value => {
                let value = given.value.as_ref().map_or("None".into(), |value| self.value(value));
                self.stop_at(place, &value);
            }
            Stmt::Expr(it) if let Expr::YieldFrom(given) = &*it.value => {
                let head = self.resumable_loop(statement, &given.value, std::slice::from_ref(statement));
                self.indented(&head, |writer| writer.stop_at(place, "_P_item"));
            }
            Stmt::If(it) => {
                let head = format!("if {}", entering(&it.body, &self.condition(&it.test)));
                self.resumable_block(&head, &it.body);
                for clause in &it.elif_else_clauses {
                    let test = clause.test.as_ref().map_or("True".into(), |test| self.condition(test));
                    self.resumable_block(&format!("elif {}", entering(&clause.body, &test)), &clause.body);
                }
            }
            Stmt::While(it) => {
                let head = format!("while {}", entering(&it.body, &self.condition(&it.test)));
                self.resumable_block(&head, &it.body);
                self.resumable_block("else", &it.orelse);
            }
            Stmt::For(it) => {
                let head = self.resumable_loop(statement, &it.iter, &it.body);
                self.indented(&head, |writer| {
                    writer.indented("if not _P_at", |writer| writer.assign(&it.target, "_P_item"));
                    writer.resumable(&it.body);
                });
                self.resumable_block("else", &it.orelse);
            }
            _ => self.refuse(statement, "yield", "yield in this place"),
        }
    }

    fn stop_at(&mut self, place: u32, value: &str) {
        self.emit(&format!("if not _P_at: _P_item = {value}; _P_at = {place}; return _P_item"));
        self.emit("_P_at = 0");
    }

    /// Returns the head of a loop that gives each item the name `_P_item`.
    fn resumable_loop(&mut self, statement: &Stmt, items: &'a Expr, body: &[Stmt]) -> String {
        let (next, items) = (loop_variable(statement), self.value(items));
        self.emit(&format!("if not _P_at: {next} = _P_stepper({items})"));
        format!("while {}", entering(body, &format!("(_P_item := {next}()) is not _P_NOTHING")))
    }
}

/// A condition that is `test`, or on the way back whether the place is in `body`.
fn entering(body: &[Stmt], test: &str) -> String {
    let start = body.first().map_or(0, |first| first.start().to_u32());
    let end = body.last().map_or(0, |last| last.end().to_u32());
    format!("({start} <= _P_at < {end} if _P_at else {test})")
}

fn loop_variable(node: &impl Ranged) -> String {
    format!("_P_loop{}", node.start().to_u32())
}

/// What a function's statements hold, without the functions inside them.
#[derive(Default)]
pub struct Contents {
    pub yields: bool,
    assigned: BTreeSet<String>,
    /// Declared as `global` or `nonlocal`.
    outer: BTreeSet<String>,
}

impl Contents {
    pub fn of(body: &[Stmt]) -> Self {
        let mut contents = Self::default();
        contents.visit_body(body);
        contents
    }
}

impl<'a> SourceOrderVisitor<'a> for Contents {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        match node {
            AnyNodeRef::ExprYield(_) => self.yields = true,
            AnyNodeRef::ExprYieldFrom(_) | AnyNodeRef::StmtFor(_) => {
                self.yields |= node.is_expr_yield_from();
                self.assigned.insert(loop_variable(&node));
            }
            AnyNodeRef::ExprName(name) if name.ctx.is_store() => self.assigned.extend([name.id.to_string()]),
            AnyNodeRef::Alias(it) => {
                self.assigned.extend([it.asname.as_ref().unwrap_or(&it.name).to_string()])
            }
            AnyNodeRef::StmtGlobal(it) => self.outer.extend(it.names.iter().map(ToString::to_string)),
            AnyNodeRef::StmtNonlocal(it) => self.outer.extend(it.names.iter().map(ToString::to_string)),
            AnyNodeRef::StmtFunctionDef(it) => {
                self.assigned.insert(it.name.to_string());
                return TraversalSignal::Skip;
            }
            _ => {}
        }
        TraversalSignal::Traverse
    }

    fn visit_comprehension(&mut self, _: &'a Comprehension) {}
}
