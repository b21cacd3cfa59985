//! Finds out what a source uses, so that only the programs that need a slower form of something get it.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, Expr, Stmt, StmtClassDef};
use ruff_text_size::{Ranged, TextSize};

/// monty compiles 200 levels, and rewriting adds some.
const DEEPEST: usize = 150;

#[derive(Default)]
pub struct Survey<'a> {
    /// Names that are given a value anywhere, other than by `import` or as a method.
    pub bound: BTreeSet<&'a str>,
    pub imported: BTreeSet<&'a str>,
    pub read: BTreeSet<&'a str>,
    pub deleted: BTreeSet<&'a str>,
    pub attributes: BTreeSet<&'a str>,
    /// With a private name's class in front, as Python stores them.
    pub assigned_attributes: BTreeSet<String>,
    /// Whether a data class is frozen, so that any assignment to an attribute may have to fail.
    pub has_frozen: bool,
    pub methods: BTreeSet<&'a str>,
    /// Properties, static methods and class methods.
    pub decorated: BTreeSet<&'a str>,
    pub class_variables: BTreeSet<&'a str>,
    /// Variables and attributes that are given a list somewhere.
    pub lists: BTreeSet<&'a str>,
    /// Variables, attributes and functions that give `True` or `False`, or a list of them.
    truths: BTreeSet<&'a str>,
    pub has_sets: bool,
    pub has_inheritance: bool,
    /// Whether any string could stand to the left of `%`.
    pub has_templates: bool,
    pub too_deep: Option<TextSize>,
    path: Vec<AnyNodeRef<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut survey = Self::default();
        // The second time, it is known what the functions further down return.
        survey.visit_body(body);
        survey.visit_body(body);
        survey.has_sets |= survey.read.contains("set") || survey.read.contains("frozenset");
        survey
    }

    /// Whether the name can only mean the built-in.
    pub fn is_builtin(&self, name: &str) -> bool {
        !self.bound.contains(name) && !self.imported.contains(name)
    }

    pub fn copies(&self) -> bool {
        self.read.iter().chain(&self.attributes).any(|name| matches!(*name, "copy" | "deepcopy"))
    }

    /// Whether the expression is known to give `True` or `False` at times, with which monty cannot add or subtract.
    pub fn may_be_truth(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Compare(_) | Expr::BooleanLiteral(_) | Expr::BoolOp(_) => true,
            Expr::UnaryOp(it) => it.op.is_not(),
            Expr::Subscript(it) => self.may_be_truth(&it.value),
            Expr::List(it) => it.elts.iter().any(|item| self.may_be_truth(item)),
            Expr::ListComp(it) => self.may_be_truth(&it.elt),
            Expr::BinOp(it) => it.left.is_list_expr() && self.may_be_truth(&it.left),
            Expr::Call(it) => last_name(&it.func).is_some_and(|name| {
                self.truths.contains(name)
                    || name.starts_with("is")
                    || name.ends_with("swith")
                    || matches!(name, "bool" | "any" | "all")
            }),
            _ => last_name(expression).is_some_and(|name| self.truths.contains(name)),
        }
    }

    fn note_assignment(&mut self, targets: &'a [Expr], value: &Expr) {
        let names = targets.iter().filter_map(last_name);
        if is_list(value) {
            self.lists.extend(names.clone());
        }
        if self.may_be_truth(value) {
            self.truths.extend(names);
        }
    }

    fn note_class(&mut self, class: &'a StmtClassDef) {
        self.bound.insert(&class.name);
        self.has_inheritance |= !class.bases().is_empty();
        for statement in &class.body {
            match statement {
                Stmt::FunctionDef(method) => {
                    self.methods.insert(&method.name);
                    if !method.decorator_list.is_empty() {
                        self.decorated.insert(&method.name);
                    }
                }
                Stmt::Assign(it) => self.class_variables.extend(it.targets.iter().filter_map(last_name)),
                Stmt::AnnAssign(it) if it.value.is_some() => {
                    self.class_variables.extend(last_name(&it.target))
                }
                _ => {}
            }
        }
    }
}

/// The `b` of `b` or `a.b`.
pub fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

/// Inside a class, Python puts the class's name in front of a name like `__secret`.
pub fn mangled(class: Option<&str>, name: &str) -> String {
    match class {
        Some(class) if name.starts_with("__") && !name.ends_with("__") => {
            format!("_{}{name}", class.trim_start_matches('_'))
        }
        _ => name.into(),
    }
}

fn is_list(expression: &Expr) -> bool {
    match expression {
        Expr::List(_) | Expr::ListComp(_) => true,
        Expr::BinOp(operation) => operation.left.is_list_expr(),
        Expr::Call(call) => matches!(last_name(&call.func), Some("list" | "sorted" | "split")),
        _ => false,
    }
}

impl<'a> SourceOrderVisitor<'a> for Survey<'a> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        let in_class = matches!(self.path.last(), Some(AnyNodeRef::StmtClassDef(_)));
        self.path.push(node);
        if self.path.len() > DEEPEST {
            self.too_deep.get_or_insert(node.start());
            return TraversalSignal::Skip;
        }
        match node {
            AnyNodeRef::ExprName(name) if name.ctx.is_load() => self.read.extend([name.id.as_str()]),
            AnyNodeRef::ExprName(name) if name.ctx.is_del() => self.deleted.extend([name.id.as_str()]),
            AnyNodeRef::ExprName(name) => self.bound.extend([name.id.as_str()]),
            AnyNodeRef::Parameter(parameter) => self.bound.extend([parameter.name.as_str()]),
            AnyNodeRef::StmtFunctionDef(function) if !in_class => self.bound.extend([function.name.as_str()]),
            AnyNodeRef::ExceptHandlerExceptHandler(handler) => self.bound.extend(handler.name.as_deref()),
            AnyNodeRef::PatternMatchAs(pattern) => self.bound.extend(pattern.name.as_deref()),
            AnyNodeRef::Alias(it) => self.imported.extend([it.asname.as_ref().unwrap_or(&it.name).as_str()]),
            AnyNodeRef::ExprAttribute(attribute) => {
                self.attributes.insert(&attribute.attr);
                if attribute.ctx.is_store() {
                    let class =
                        self.path.iter().rev().find_map(|node| Some(node.as_stmt_class_def()?.name.as_str()));
                    self.assigned_attributes.insert(mangled(class, &attribute.attr));
                }
            }
            AnyNodeRef::Keyword(keyword) => match keyword.arg.as_deref() {
                Some("order") => self.methods.extend(["__lt__"]),
                Some("frozen") => self.has_frozen = true,
                _ => {}
            },
            AnyNodeRef::StmtClassDef(class) => self.note_class(class),
            AnyNodeRef::StmtAssign(it) => self.note_assignment(&it.targets, &it.value),
            AnyNodeRef::StmtFor(it) if self.may_be_truth(&it.iter) => {
                self.truths.extend(last_name(&it.target))
            }
            AnyNodeRef::StmtReturn(it) if it.value.as_ref().is_some_and(|value| self.may_be_truth(value)) => {
                self.truths.extend(
                    self.path.iter().rev().find_map(|node| Some(node.as_stmt_function_def()?.name.as_str())),
                );
            }
            AnyNodeRef::StmtAnnAssign(it) if let Some(value) = &it.value => {
                self.note_assignment(std::slice::from_ref(&it.target), value)
            }
            AnyNodeRef::ExprSet(_) | AnyNodeRef::ExprSetComp(_) => self.has_sets = true,
            AnyNodeRef::StringLiteral(text) => {
                self.has_templates |= text.value.trim_end_matches('%').contains('%')
            }
            _ => {}
        }
        TraversalSignal::Traverse
    }

    fn leave_node(&mut self, _: AnyNodeRef<'a>) {
        self.path.pop();
    }
}
