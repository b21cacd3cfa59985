//! Writes classes. monty has no inheritance, so the prelude copies into a class what its base has.

use ruff_python_ast::{Expr, Stmt, StmtClassDef, StmtFunctionDef};

use super::{Scope, Writer};
use crate::survey::{last_name, mangled};

/// The special methods that monty or the prelude calls.
const SPECIAL: &str = "init post_init str repr eq ne hash lt le gt ge bool len contains iter next call enter exit \
    getitem setitem delitem neg abs";
const OPERATORS: &str = "add sub mul truediv floordiv mod pow and or xor lshift rshift";

impl<'a> Writer<'a> {
    pub(super) fn class(&mut self, class: &'a StmtClassDef) {
        let base = match (class.bases(), class.keywords()) {
            ([], []) => "_P_object".into(),
            ([base], []) => self.base(base),
            _ => return self.refuse(&class.name, "bases", "more than one base class"),
        };
        let outer = self.scope;
        self.scope = Scope { class: Some(&class.name), ..Scope::default() };
        self.move_to(&class.name);
        let (line, mut members, mut fields) = (self.line, Vec::new(), String::new());
        self.indented(&format!("class {}", class.name), |writer| {
            writer.emit("pass");
            for statement in &class.body {
                writer.move_to(statement);
                let name = writer.member(statement);
                if let (Stmt::FunctionDef(method), Some(name)) = (statement, &name)
                    && decorators(method).any(is_abstract)
                {
                    members.push(format!("_P_abstract__{name}"));
                    writer.emit(&format!("_P_abstract__{name} = True"));
                }
                members.extend(name);
                if let Stmt::AnnAssign(field) = statement
                    && !writer.source.of(&*field.annotation).contains("ClassVar")
                {
                    fields += &format!("'{}', ", last_name(&field.target).unwrap_or_default());
                }
            }
            if !class.decorator_list.is_empty() {
                writer.emit(&format!("_P_annotated = [{fields}]"));
            }
        });
        (self.scope, self.line) = (outer, line);
        let members: String = members.iter().map(|name| format!("'{name}', ")).collect();
        self.emit(&format!("_P_inherit({}, {base}, [{members}])", class.name));
        if class.bases().iter().any(|base| last_name(base) == Some("Enum"))
            && !self.survey.bound.contains("Enum")
        {
            self.emit(&format!("{0} = _P_enumeration({0})", class.name));
        }
        for decorator in class.decorator_list.iter().rev() {
            let decorator = self.value(&decorator.expression);
            self.emit(&format!("{0} = {decorator}({0})", class.name));
        }
    }

    fn base(&mut self, base: &'a Expr) -> String {
        let name = self.source.of(base);
        let is_exception = name.ends_with("Error") || name.ends_with("Exception");
        if !self.survey.bound.contains(name)
            && !is_exception
            && !matches!(last_name(base), Some("object" | "Enum" | "ABC"))
        {
            self.refuse(base, "base", name);
        }
        self.value(base)
    }

    /// Writes one statement of a class, and returns the name that it defines.
    fn member(&mut self, statement: &'a Stmt) -> Option<String> {
        let (target, value) = match statement {
            Stmt::FunctionDef(method) => return Some(self.method(method)),
            Stmt::Assign(it) if let [Expr::Name(name)] = &it.targets[..] => (name, &it.value),
            Stmt::AnnAssign(it) if let Expr::Name(name) = &*it.target => (name, it.value.as_ref()?),
            Stmt::Pass(_) => return None,
            Stmt::Expr(it) if it.value.is_literal_expr() => return None,
            _ => return self.refused(statement, "class_body", "this statement in a class"),
        };
        if target.id.starts_with("__") && target.id.ends_with("__") && target.id != "__slots__" {
            self.refuse(target, "special_method", &target.id);
        }
        let (name, value) = (self.mangled(&target.id), self.value(value));
        self.emit(&format!("{name} = {value}"));
        Some(name)
    }

    /// A decorated method gets a name that says what it is, by which the prelude's `getattr` finds it.
    fn method(&mut self, method: &'a StmtFunctionDef) -> String {
        if let Some(special) = method.name.strip_prefix("__").and_then(|name| name.strip_suffix("__")) {
            let is_operator = |name| OPERATORS.split(' ').any(|known| Some(known) == name);
            let is_known = SPECIAL.split(' ').any(|known| known == special) || is_operator(Some(special));
            // A misspelt `__init__` is an ordinary method in Python too, but never what was meant.
            if !is_known && !is_operator(special.strip_prefix(['r', 'i'])) {
                self.refuse(&method.name, "special_method", &method.name);
            }
        }
        let decorators: Vec<_> = decorators(method).filter(|name| !is_abstract(*name)).collect();
        let kind = match decorators[..] {
            [] => String::new(),
            [Some(kind @ ("property" | "setter" | "staticmethod" | "classmethod"))] => format!("_P_{kind}__"),
            _ => self.refused(method, "decorator", "this decorator").unwrap_or_default(),
        };
        let name = kind + &self.mangled(&method.name);
        self.function(method, &name, method.parameters.iter().next().map(|first| first.name().as_str()));
        name
    }

    pub(super) fn mangled(&self, name: &str) -> String {
        mangled(self.scope.class, name)
    }

    /// `owner.name`, if the owner is `super()`, or if it is like `Exception.__init__`.
    pub(super) fn inherited(&mut self, owner: &'a Expr, name: &str) -> Option<String> {
        if name == "__init__" && owner.as_name_expr().is_some_and(|it| self.survey.is_builtin(&it.id)) {
            return Some("_P_Raisable.__init__".into());
        }
        let call = owner.as_call_expr().filter(|call| self.source.of(&*call.func) == "super")?;
        let (class, this) = match &*call.arguments.args {
            [class, this] => (self.value(class), self.value(this)),
            _ => (self.scope.class?.into(), self.scope.this?.into()),
        };
        Some(format!("_P_inherited({class}, {this}, '{name}')"))
    }
}

fn decorators(method: &StmtFunctionDef) -> impl Iterator<Item = Option<&str>> {
    method.decorator_list.iter().map(|it| last_name(&it.expression))
}

fn is_abstract(decorator: Option<&str>) -> bool {
    decorator == Some("abstractmethod")
}
