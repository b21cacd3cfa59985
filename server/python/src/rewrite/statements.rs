//! Writes the statements that steer a program: conditions, loops, functions and exceptions.

use ruff_python_ast::{ExceptHandler, Expr, Stmt, StmtFor, StmtFunctionDef, StmtIf, StmtTry};

use super::generators::{Contents, FINISH};
use super::{Scope, Writer};

const END_OF_FOR: &str = "_P_print('f')";

impl<'a> Writer<'a> {
    pub(super) fn statements(&mut self, body: &'a [Stmt]) {
        for statement in body {
            self.move_to(statement);
            if self.scope.in_for && statement.is_return_stmt() {
                self.emit(END_OF_FOR);
            }
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Assign(it) => self.assignment(&it.targets, &it.value),
            Stmt::AnnAssign(it) => match &it.value {
                Some(value) => self.assignment(std::slice::from_ref(&it.target), value),
                None => self.emit("pass"),
            },
            Stmt::AugAssign(it) => self.augmented_assignment(it),
            Stmt::Delete(it) => it.targets.iter().for_each(|target| self.delete(target)),
            Stmt::Import(it) => self.import(it),
            Stmt::ImportFrom(it) => self.import_from(it),
            Stmt::ClassDef(it) => self.class(it),
            Stmt::Match(it) => self.match_statement(it),
            Stmt::If(it) => self.if_statement(it),
            Stmt::For(it) if !it.is_async => self.for_loop(it),
            Stmt::Try(it) if !it.is_star => self.try_statement(it),
            Stmt::FunctionDef(it) => {
                for decorator in &it.decorator_list {
                    let decorator = self.value(&decorator.expression);
                    self.emit(&format!("@{decorator}"));
                }
                self.function(it, &it.name, self.scope.this);
            }
            Stmt::While(it) => {
                let head = format!("while {}", self.condition(&it.test));
                self.indented(&head, |writer| {
                    // monty does not say where a limit has stopped it, so a loop tells the host that it is running.
                    writer.emit(&format!("_P_print('w{}')", writer.line));
                    writer.statements(&it.body);
                });
                self.block("else", &it.orelse);
            }
            Stmt::With(it) if !it.is_async => {
                let items: Vec<_> = it.items.iter().map(|item| self.spliced(item.into())).collect();
                self.block(&format!("with ({})", items.join(", ")), &it.body);
            }
            Stmt::Raise(it) if let Some(error) = &it.exc => {
                let carrier = if self.survey.has_inheritance { "_P_carrier" } else { "" };
                let error = self.value(error);
                self.emit(&format!("raise {carrier}({error})"));
            }
            Stmt::Assert(it) => {
                let test = self.condition(&it.test);
                let message = it.msg.as_ref().map(|text| format!(", _P_str({})", self.value(text)));
                self.emit(&format!("assert {test}{}", message.unwrap_or_default()));
            }
            Stmt::Return(_) if !self.scope.in_function => {
                let explanation = self.source.explain("syntax.return", "", "");
                self.fail(statement, "SyntaxError: 'return' outside function", explanation);
            }
            Stmt::Return(it) if self.scope.in_generator && it.value.is_none() => self.emit(FINISH),
            Stmt::Return(_) if self.scope.in_generator => {
                self.refuse(statement, "yield", "return with a value after yield")
            }
            Stmt::For(_) | Stmt::With(_) => self.refuse(statement, "async", "async"),
            Stmt::Try(_) => self.refuse(statement, "general", "except*"),
            _ => {
                let text = self.spliced(statement.into());
                self.emit(&text);
            }
        }
    }

    pub(super) fn function(&mut self, function: &'a StmtFunctionDef, name: &str, this: Option<&'a str>) {
        if function.is_async {
            self.refuse(function, "async", "async");
        }
        self.move_to(&function.name);
        let head = format!("def {name}{}", self.spliced((&*function.parameters).into()));
        let outer = self.scope;
        let in_generator = self.survey.has_yield && Contents::of(&function.body).yields;
        self.scope = Scope { this, in_function: true, in_generator, in_for: false, ..outer };
        if in_generator {
            self.indented(&head, |writer| writer.generator_body(function));
        } else {
            self.block(&head, &function.body);
        }
        self.scope = outer;
    }

    fn if_statement(&mut self, statement: &'a StmtIf) {
        let head = format!("if {}", self.condition(&statement.test));
        self.block(&head, &statement.body);
        for clause in &statement.elif_else_clauses {
            self.move_to(clause);
            let head = clause.test.as_ref().map(|test| format!("elif {}", self.condition(test)));
            self.block(head.as_deref().unwrap_or("else"), &clause.body);
        }
    }

    fn for_loop(&mut self, statement: &'a StmtFor) {
        let items = self.value(&statement.iter);
        let items = self.in_order(items);
        let is_plain = self.is_plain_target(&statement.target);
        let item = if is_plain { self.source.of(&*statement.target).into() } else { self.temporary() };
        // Telling the host takes time, so an inner loop leaves it to the outermost.
        let is_outermost = !std::mem::replace(&mut self.scope.in_for, true);
        self.indented(&format!("for ({item}) in {items}"), |writer| {
            if is_outermost {
                writer.emit(&format!("_P_print('f{}')", writer.line));
            }
            if !is_plain {
                writer.assign(&statement.target, &item);
            }
            writer.statements(&statement.body);
        });
        self.block("else", &statement.orelse);
        if is_outermost {
            self.scope.in_for = false;
            self.emit(END_OF_FOR);
        }
    }

    fn try_statement(&mut self, statement: &'a StmtTry) {
        self.block("try", &statement.body);
        if self.survey.has_inheritance && !statement.handlers.is_empty() {
            let error = self.temporary();
            self.indented(&format!("except BaseException as {error}"), |writer| {
                writer.own_handlers(&statement.handlers, &error);
            });
        } else {
            for ExceptHandler::ExceptHandler(handler) in &statement.handlers {
                self.move_to(handler);
                let kind = self.caught_kind(handler.type_.as_deref());
                let name = handler.name.as_ref().map(|name| format!(" as {name}")).unwrap_or_default();
                self.block(&format!("except {kind}{name}"), &handler.body);
            }
        }
        self.block("else", &statement.orelse);
        self.block("finally", &statement.finalbody);
    }

    /// monty raises only its own exceptions, so one of the program's classes is carried inside one of those.
    fn own_handlers(&mut self, handlers: &'a [ExceptHandler], error: &str) {
        self.emit("if False: pass");
        for ExceptHandler::ExceptHandler(handler) in handlers {
            self.move_to(handler);
            let kind = self.caught_kind(handler.type_.as_deref());
            self.indented(&format!("elif _P_builtin__isinstance(_P_carried({error}), {kind})"), |writer| {
                if let Some(name) = &handler.name {
                    writer.emit(&format!("{name} = _P_carried({error})"));
                }
                writer.statements(&handler.body);
            });
        }
        self.line = 0;
        self.emit("else: raise");
    }

    fn caught_kind(&mut self, kind: Option<&'a Expr>) -> String {
        kind.map_or("BaseException".into(), |kind| self.value(kind))
    }
}
