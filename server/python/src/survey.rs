//! Finds out what a source uses, so that only the programs that need a slower form of something get it.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, Expr, Operator, Stmt, StmtClassDef};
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
    /// Names that are given anything of which the source does not show that it is neither `True` nor `False`.
    open_names: BTreeSet<&'a str>,
    /// Whether a range is made for anything but a loop.
    pub keeps_ranges: bool,
    /// Whether a handler gives a name to what may be a `KeyError`.
    pub names_key_errors: bool,
    pub has_sets: bool,
    pub has_yield: bool,
    /// Whether anything is called with `key=`.
    pub has_keys: bool,
    pub has_inheritance: bool,
    /// Whether any string could stand to the left of `%`.
    pub has_templates: bool,
    pub too_deep: Option<TextSize>,
    path: Vec<AnyNodeRef<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut survey = Self::default();
        survey.visit_body(body);
        if survey.read.contains("Enum") || survey.attributes.contains("Enum") {
            // The prelude's stand-in for an enumeration has these.
            survey.methods.extend(["__call__", "__getitem__", "__len__"]);
        }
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

    /// Whether the value is certainly neither `True` nor `False`.
    pub fn is_never_truth(&self, value: &Expr) -> bool {
        match value {
            Expr::Name(name) => self.bound.contains(&*name.id) && !self.open_names.contains(&*name.id),
            _ => is_plain_value(value),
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

/// Whether its form alone shows that it is neither `True` nor `False`.
fn is_plain_value(value: &Expr) -> bool {
    match value {
        Expr::NumberLiteral(_) | Expr::StringLiteral(_) | Expr::FString(_) | Expr::List(_) => true,
        Expr::BinOp(it) => !is_bitwise(it.op),
        Expr::UnaryOp(it) => !it.op.is_not(),
        Expr::Call(it) => matches!(last_name(&it.func), Some("len" | "int" | "float" | "str")),
        _ => false,
    }
}

fn is_bitwise(operator: Operator) -> bool {
    matches!(operator, Operator::BitAnd | Operator::BitOr | Operator::BitXor)
}

/// Whether the node gives the name right inside it such a value.
fn binds_plain_value(node: AnyNodeRef) -> bool {
    let is_range = |it: &Expr| it.as_call_expr().is_some_and(|it| last_name(&it.func) == Some("range"));
    match node {
        AnyNodeRef::StmtAssign(it) => is_plain_value(&it.value),
        AnyNodeRef::StmtAugAssign(it) => !is_bitwise(it.op),
        AnyNodeRef::StmtFor(it) => is_range(&it.iter),
        AnyNodeRef::Comprehension(it) => is_range(&it.iter),
        _ => false,
    }
}

fn catches_key_errors(kind: &Expr) -> bool {
    match kind {
        Expr::Tuple(kinds) => kinds.iter().any(catches_key_errors),
        _ => matches!(last_name(kind), Some("KeyError" | "LookupError" | "Exception" | "BaseException")),
    }
}

impl<'a> SourceOrderVisitor<'a> for Survey<'a> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        let parent = self.path.last().copied();
        let in_class = matches!(parent, Some(AnyNodeRef::StmtClassDef(_)));
        let in_loop = matches!(parent, Some(AnyNodeRef::StmtFor(_) | AnyNodeRef::Comprehension(_)));
        self.path.push(node);
        if self.path.len() > DEEPEST {
            self.too_deep.get_or_insert(node.start());
            return TraversalSignal::Skip;
        }
        match node {
            AnyNodeRef::ExprName(name) if name.ctx.is_load() => self.read.extend([name.id.as_str()]),
            AnyNodeRef::ExprName(name) if name.ctx.is_del() => self.deleted.extend([name.id.as_str()]),
            AnyNodeRef::ExprName(name) => {
                self.bound.insert(&name.id);
                if !parent.is_some_and(binds_plain_value) {
                    self.open_names.insert(&name.id);
                }
            }
            AnyNodeRef::Parameter(parameter) => {
                self.bound.insert(&parameter.name);
                self.open_names.insert(&parameter.name);
            }
            AnyNodeRef::StmtFunctionDef(it) if !in_class => self.bound.extend([it.name.as_str()]),
            AnyNodeRef::ExceptHandlerExceptHandler(handler) if let Some(name) = &handler.name => {
                self.bound.insert(name);
                self.names_key_errors |= handler.type_.as_deref().is_some_and(catches_key_errors);
            }
            AnyNodeRef::PatternMatchAs(pattern) => {
                self.bound.extend(pattern.name.as_deref());
                self.open_names.extend(pattern.name.as_deref());
            }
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
                Some("key") => self.has_keys = true,
                Some("order") => self.methods.extend(["__lt__"]),
                Some("frozen") => self.has_frozen = true,
                _ => {}
            },
            AnyNodeRef::ExprYield(_) | AnyNodeRef::ExprYieldFrom(_) => self.has_yield = true,
            AnyNodeRef::ExprCall(call) => {
                self.keeps_ranges |= !in_loop && last_name(&call.func) == Some("range")
            }
            AnyNodeRef::StmtClassDef(class) => self.note_class(class),
            AnyNodeRef::ExprSet(_) | AnyNodeRef::ExprSetComp(_) => self.has_sets = true,
            AnyNodeRef::StringLiteral(text) => self.has_templates |= text.value.contains('%'),
            _ => {}
        }
        TraversalSignal::Traverse
    }

    fn leave_node(&mut self, _: AnyNodeRef<'a>) {
        self.path.pop();
    }
}
