//! Rewrites calls, attributes and generator expressions.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{ArgOrKeyword, Comprehension, Expr, ExprAttribute, ExprCall};
use ruff_text_size::Ranged;

use super::Writer;
use crate::prelude;
use crate::survey::last_name;

/// monty can call these methods of its own types, but not hand them on as in `key=scores.get`.
const METHODS: &str = "add append capitalize casefold center clear copy count discard endswith extend find format get \
    index insert isalnum isalpha isdecimal isdigit islower isnumeric isspace istitle isupper items join keys ljust lower \
    lstrip pop remove replace reverse rjust rstrip setdefault sort split startswith strip swapcase title update upper \
    values zfill";

/// Methods and attributes of Python's own types that are missing.
const MISSING: &str = "__dict__ __bases__ __mro__ __subclasses__ __cause__ __traceback__ format_map as_integer_ratio \
    to_bytes from_bytes from_iterable real imag conjugate numerator denominator __len__ __contains__ __getitem__ __add__";

impl<'a> Writer<'a> {
    pub(super) fn call(&mut self, call: &'a ExprCall) -> Option<String> {
        let name = last_name(&call.func).unwrap_or_default();
        let is_builtin = call.func.is_name_expr() && self.survey.is_builtin(name);
        if name == "Random" && !call.arguments.is_empty() && !self.survey.bound.contains(name) {
            self.refuse(call, "own_seed", "Random with a seed");
        }
        let function = match &*call.func {
            Expr::Attribute(attribute) => self.attribute(attribute, true),
            _ if is_builtin && name == "bool" && self.has_own_truth() => "_P_truth".into(),
            _ if is_builtin && matches!(name, "any" | "all") && self.has_own_truth() => {
                format!("lambda it: _P_builtin__{name}(_P_builtin__map(_P_truth, it))")
            }
            // monty's exceptions take one string at most.
            _ if is_builtin && (name.ends_with("Error") || matches!(name, "Exception" | "SystemExit")) => {
                format!("_P_exception_maker({name})")
            }
            function => self.value(function),
        };
        let takes_all = match name {
            "join" | "extend" | "Counter" => true,
            "list" | "tuple" | "set" | "dict" | "sum" | "sorted" | "min" | "max" => is_builtin,
            _ => false,
        };
        let shows = name == "format" || is_builtin && matches!(name, "print" | "tell" | "str" | "repr");
        let mut arguments = String::new();
        let mut line = self.source.line_at(call.func.end());
        for argument in call.arguments.iter_source_order() {
            // An argument stays on its line, for the sake of tracebacks.
            arguments += &"\n".repeat(self.source.line_at(argument.start()).saturating_sub(line) as usize);
            line = self.source.line_at(argument.end());
            arguments += &match argument {
                ArgOrKeyword::Keyword(keyword) => self.spliced(keyword.into()),
                ArgOrKeyword::Arg(value) if value.is_starred_expr() => self.expression(value),
                ArgOrKeyword::Arg(value) if takes_all && call.arguments.args.len() == 1 => {
                    self.all_items(value)
                }
                ArgOrKeyword::Arg(value) if is_builtin && name == "str" => self.text(value),
                ArgOrKeyword::Arg(value) if shows => self.shown(value),
                ArgOrKeyword::Arg(value) => self.expression(value),
            };
            arguments += ", ";
        }
        let callee = if self.has_method("__call__") { "_P_callee" } else { "" };
        Some(format!("{callee}({function})({arguments})"))
    }

    /// Items that are all taken at once. They need not be lazy, and monty's eager forms are much quicker.
    pub(super) fn all_items(&mut self, items: &'a Expr) -> String {
        let text = match items {
            Expr::Generator(_) => self.spliced(items.into()),
            Expr::Call(call) if self.source.of(&*call.func) == "map" && self.survey.is_builtin("map") => {
                format!("_P_mapped{}", self.spliced((&call.arguments).into()))
            }
            Expr::Call(call)
                if let Expr::Name(name) = &*call.func
                    && matches!(name.id.as_str(), "zip" | "enumerate" | "reversed")
                    && self.survey.is_builtin(&name.id)
                    && !self.survey.has_sets
                    && !self.has_method("__getitem__")
                    && !self.source.text.contains("itertools")
                    && !self.survey.read.contains("iter")
                    && !self.survey.has_yield =>
            {
                format!("_P_{}{}", name.id, self.spliced((&call.arguments).into()))
            }
            _ => self.expression(items),
        };
        self.in_order(format!("({text})"))
    }

    /// For each item of the first clause, a function gives a list of no result or one.
    pub(super) fn generator(&mut self, element: &'a Expr, clauses: &'a [Comprehension]) -> String {
        let Some((first, rest)) = clauses.split_first() else { return self.value(element) };
        let items = self.value(&first.iter);
        let tests: String = first.ifs.iter().map(|test| format!(" if {}", self.condition(test))).collect();
        if first.ifs.iter().chain([element]).any(|part| any_over_expr(part, &Expr::is_named_expr)) {
            self.refuse(element, "walrus", ":=");
        }
        let (target, result) = (self.source.of(&first.target), self.generator(element, rest));
        let maker = if rest.is_empty() { "_P_generate" } else { "_P_generate_nested" };
        format!("{maker}({items}, lambda _P_0: [{result} for ({target}) in [_P_0]{tests}])")
    }

    /// Whether an object of the program's own may have this attribute.
    fn may_define(&self, name: &str) -> bool {
        self.has_method(name)
            || self.survey.assigned_attributes.contains(name)
            || self.survey.bound.contains(name)
            || self.source.text.contains("namedtuple")
    }

    pub(super) fn attribute(&mut self, attribute: &'a ExprAttribute, is_called: bool) -> String {
        let name = self.mangled(&attribute.attr);
        if let Some(inherited) = self.inherited(&attribute.value, &name) {
            return inherited;
        }
        let mut owner = self.value(&attribute.value);
        if !attribute.ctx.is_load() || self.is_in_module(attribute) {
            return format!("{owner}.{name}");
        }
        if MISSING.split(' ').any(|missing| missing == name) && !self.may_define(&name) {
            let key = if name == "__dict__" { "introspection" } else { "general" };
            self.refuse(&attribute.attr, key, &name);
        }
        if self.survey.keeps_ranges && matches!(name.as_str(), "index" | "count" | "start" | "stop" | "step")
        {
            owner = format!("_P_with_range_members({owner})");
        }
        let is_of_type = matches!(self.source.of(&*attribute.value), "str" | "list" | "dict" | "set");
        let is_replaced = match name.as_str() {
            "pop" | "update" => self.survey.has_sets,
            "sort" => self.has_own_order(),
            _ => prelude::defines(&format!("method__{name}")),
        };
        if self.survey.decorated.contains(attribute.attr.as_str()) && !is_called {
            format!("_P_builtin__getattr({owner}, '{name}')")
        } else if is_replaced {
            format!("_P_method_of({owner}, '{name}', _P_method__{name})")
        } else if (!is_called || is_of_type || self.survey.decorated.contains(attribute.attr.as_str()))
            && METHODS.split(' ').any(|method| method == name)
        {
            format!(
                "_P_method_of({owner}, '{name}', lambda it, *a, **k: it.{name}(*a, **k) if k else it.{name}(*a))"
            )
        } else if self.survey.decorated.contains(attribute.attr.as_str()) {
            format!("_P_builtin__getattr({owner}, '{name}')")
        } else if name == "args" {
            format!("_P_arguments_of({owner})")
        } else if name == "__class__" {
            format!("_P_type({owner})")
        } else if name == "__name__" {
            format!("_P_name_of({owner})")
        } else {
            format!("{owner}.{name}")
        }
    }
}
