//! Rewrites names, operators and subscripts, and copies the rest of an expression.

use ruff_python_ast::visitor::source_order::{self, SourceOrderVisitor};
use ruff_python_ast::{
    AnyNodeRef, CmpOp, Comprehension, Expr, ExprName, InterpolatedStringElement, Operator, UnaryOp,
};
use ruff_text_size::Ranged;

use super::Writer;
use super::truths::rejects_truths;
use crate::prelude::PREFIX;

impl<'a> Writer<'a> {
    /// An expression in a form that can stand anywhere.
    pub(super) fn value(&mut self, expression: &'a Expr) -> String {
        format!("({})", self.expression(expression))
    }

    pub(super) fn expression(&mut self, expression: &'a Expr) -> String {
        self.replacement(expression).unwrap_or_else(|| self.spliced(expression.into()))
    }

    /// The node's own text around its rewritten parts.
    pub(super) fn spliced(&mut self, node: AnyNodeRef<'a>) -> String {
        let mut parts = Parts::default();
        node.visit_source_order(&mut parts);
        parts.0.sort_by_key(|(part, _)| part.start());
        let (mut text, mut copied) = (String::new(), node.start().to_usize());
        for (part, role) in parts.0 {
            text += self.source.text.get(copied..part.start().to_usize()).unwrap_or_default();
            text += &match role {
                Role::Value if node.as_expr_bin_op().is_some_and(|it| rejects_truths(it)) => {
                    self.number(part)
                }
                Role::Value => self.expression(part),
                Role::Condition => self.condition(part),
                Role::Items => self.all_items(part),
                Role::Shown => self.shown(part),
                Role::Text => self.text(part),
                Role::Annotation => "None".into(),
            };
            copied = part.end().to_usize();
        }
        text + self.source.text.get(copied..node.end().to_usize()).unwrap_or_default()
    }

    fn replacement(&mut self, expression: &'a Expr) -> Option<String> {
        Some(match expression {
            Expr::Name(name) if name.ctx.is_load() => return self.name(name),
            Expr::Call(call) => return self.call(call),
            Expr::Attribute(attribute) => self.attribute(attribute, false),
            Expr::Generator(it) => format!("({})", self.generator(&it.elt, &it.generators)),
            Expr::Starred(it) if it.ctx.is_load() => format!("*{}", self.all_items(&it.value)),
            Expr::Subscript(it) if self.is_generic(&it.value) => self.value(&it.value),
            Expr::Subscript(it) if it.ctx.is_load() && self.routes_items() => {
                format!("_P_get_item({}, {})", self.value(&it.value), self.key(&it.slice))
            }
            Expr::BinOp(it) if self.is_routed(it.op, &it.left) => {
                self.operation(&it.left, it.op.dunder().trim_matches('_'), &it.right)
            }
            Expr::Compare(it)
                if let ([operator @ (CmpOp::In | CmpOp::NotIn)], [items]) = (&*it.ops, &*it.comparators)
                    && self.has_method("__getitem__")
                    && !self.has_method("__contains__") =>
            {
                format!("({} {} _P_ordered({}))", self.value(&it.left), operator.as_str(), self.value(items))
            }
            Expr::Compare(it) if let ([operator], [right]) = (&*it.ops, &*it.comparators) => {
                let name = self.routed_comparison(*operator, &it.left, right)?;
                self.operation(&it.left, name, right)
            }
            Expr::Compare(it) if self.has_own_order() => {
                let names = it
                    .ops
                    .iter()
                    .zip(&it.comparators)
                    .map(|(op, right)| self.routed_comparison(*op, &it.left, right));
                let names: Vec<_> = names.collect::<Option<_>>()?;
                let link = |(name, right)| format!("('{name}', lambda: {}), ", self.value(right));
                let links: String = names.iter().zip(&it.comparators).map(link).collect();
                format!("_P_compare_chain({}, {links})", self.value(&it.left))
            }
            Expr::UnaryOp(it) if it.op == UnaryOp::USub && self.has_method("__neg__") => {
                format!("_P_negate({})", self.value(&it.operand))
            }
            Expr::UnaryOp(it) if it.op == UnaryOp::Not && self.has_own_truth() => {
                format!("(not {})", self.condition(&it.operand))
            }
            Expr::If(it) if self.has_own_truth() => {
                let test = self.condition(&it.test);
                format!("({} if {test} else {})", self.value(&it.body), self.value(&it.orelse))
            }
            Expr::BoolOp(it) if self.has_own_truth() => {
                let boxed: Vec<_> =
                    it.values.iter().map(|it| format!("_P_boxed({})", self.value(it))).collect();
                format!("_P_unboxed({})", boxed.join(&format!(" {} ", it.op.as_str())))
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                return self.refused(expression, "yield", "yield in this place");
            }
            Expr::Await(_) => return self.refused(expression, "async", "await"),
            _ => return None,
        })
    }

    pub(super) fn refused(&mut self, node: &impl Ranged, key: &str, name: &str) -> Option<String> {
        self.refuse(node, key, name);
        None
    }

    fn name(&mut self, node: &ExprName) -> Option<String> {
        let name = node.id.as_str();
        let key = match name {
            _ if name.starts_with(PREFIX) => "general",
            _ if self.survey.deleted.contains(name) => return Some(format!("_P_alive({name}, '{name}')")),
            _ if !self.survey.is_builtin(name) => return None,
            "open" | "__file__" => "files",
            "exec" | "compile" | "__import__" => "eval",
            "globals" | "locals" | "vars" | "dir" => "introspection",
            "super" => "super",
            "property" | "staticmethod" | "classmethod" => "decorator",
            "help" | "complex" | "bytearray" | "memoryview" | "delattr" | "breakpoint" | "Warning" => {
                "general"
            }
            _ => return None,
        };
        self.refused(node, key, name)
    }

    /// Whether it is a type such as `list`, of which `list[int]` is an alias.
    fn is_generic(&self, owner: &Expr) -> bool {
        let name = self.source.of(owner);
        !self.survey.bound.contains(name)
            && "list dict tuple set List Dict Tuple Set Optional Union Callable"
                .split(' ')
                .any(|it| it == name)
    }

    fn operation(&mut self, left: &'a Expr, name: &str, right: &'a Expr) -> String {
        format!("_P_operate({}, '{name}', {})", self.value(left), self.value(right))
    }

    /// Whether the operands may be such that monty's own operator fails.
    pub(super) fn is_routed(&self, operator: Operator, left: &Expr) -> bool {
        self.has_method(operator.dunder())
            || self.has_method(operator.reflected_dunder())
            || match operator {
                Operator::Mod => {
                    self.survey.has_templates || left.is_string_literal_expr() || left.is_f_string_expr()
                }
                Operator::Pow | Operator::BitOr | Operator::BitAnd | Operator::BitXor => true,
                _ => false,
            }
    }

    /// monty calls no `__getitem__`, and keeps only the text of a missing key.
    pub(super) fn routes_items(&self) -> bool {
        self.has_method("__getitem__") || self.survey.names_key_errors
    }

    fn routed_comparison(&self, operator: CmpOp, left: &Expr, right: &Expr) -> Option<&'static str> {
        let name = match operator {
            CmpOp::Lt => "lt",
            CmpOp::LtE => "le",
            CmpOp::Gt => "gt",
            CmpOp::GtE => "ge",
            CmpOp::NotEq => return self.has_method("__ne__").then_some("ne"),
            _ => return None,
        };
        let may_be_sets = self.survey.has_sets && !left.is_literal_expr() && !right.is_literal_expr();
        (may_be_sets || self.has_own_order()).then_some(name)
    }

    pub(super) fn has_own_order(&self) -> bool {
        ["__lt__", "__le__", "__gt__", "__ge__"].iter().any(|it| self.has_method(it))
    }

    pub(super) fn has_own_truth(&self) -> bool {
        self.has_method("__bool__") || self.has_method("__len__")
    }

    pub(super) fn condition(&mut self, test: &'a Expr) -> String {
        format!("{}{}", if self.has_own_truth() { "_P_truth" } else { "" }, self.value(test))
    }

    /// What stands between square brackets, as a value.
    pub(super) fn key(&mut self, key: &'a Expr) -> String {
        let Expr::Slice(slice) = key else { return self.value(key) };
        let bounds = [&slice.lower, &slice.upper, &slice.step];
        let bounds = bounds.map(|bound| bound.as_ref().map_or("None".into(), |bound| self.value(bound)));
        format!("_P_slice({})", bounds.join(", "))
    }

    /// monty keeps a set in the order of insertion, and cannot loop over an object by its `__getitem__`.
    pub(super) fn in_order(&self, items: String) -> String {
        if self.survey.has_sets || self.has_method("__getitem__") {
            format!("_P_ordered({items})")
        } else {
            items
        }
    }

    /// A value that `str` turns into text.
    pub(super) fn text(&mut self, value: &'a Expr) -> String {
        let shown = self.shown(value);
        if self.scope.class.is_some() { format!("_P_as_text(({shown}))") } else { shown }
    }

    /// A value that is turned into text in any way.
    pub(super) fn shown(&mut self, value: &'a Expr) -> String {
        if self.source.of(value).starts_with("type(")
            && value.is_call_expr()
            && !self.survey.methods.is_empty()
        {
            format!("_P_as_type_text({})", self.value(value))
        } else if self.survey.has_sets || self.survey.names_key_errors {
            format!("_P_showable({})", self.value(value))
        } else {
            self.expression(value)
        }
    }
}

enum Role {
    Value,
    Condition,
    Items,
    Shown,
    Text,
    Annotation,
}

/// The outermost expressions inside a node.
#[derive(Default)]
struct Parts<'a>(Vec<(&'a Expr, Role)>);

impl<'a> SourceOrderVisitor<'a> for Parts<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        self.0.push((expression, Role::Value));
    }

    fn visit_annotation(&mut self, expression: &'a Expr) {
        self.0.push((expression, Role::Annotation));
    }

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        self.0.push((&clause.iter, Role::Items));
        self.0.extend(clause.ifs.iter().map(|test| (test, Role::Condition)));
    }

    fn visit_interpolated_string_element(&mut self, element: &'a InterpolatedStringElement) {
        // The text of `{x=}` is shown, so it must stay as it is.
        if let Some(field) = element.as_interpolation().filter(|field| field.debug_text.is_none()) {
            self.0
                .push((&field.expression, if field.conversion.is_none() { Role::Text } else { Role::Shown }));
            for inner in field.format_spec.iter().flat_map(|format| &format.elements) {
                source_order::walk_interpolated_string_element(self, inner);
            }
        }
    }
}
