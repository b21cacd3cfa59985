//! Writes assignments and `del`. monty unpacks only into names, and cannot assign to a slice.

use ruff_python_ast::{Expr, ExprAttribute, Operator, StmtAugAssign};

use super::Writer;
use super::truths::{needs_numbers, variable_as_number};

impl<'a> Writer<'a> {
    pub(super) fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr) {
        let mut value = self.value(value);
        if targets.len() > 1 || targets.iter().any(|it| !it.is_name_expr() && self.needs_prelude(it)) {
            value = self.keep(&value);
        }
        for target in targets {
            self.assign(target, &value);
        }
    }

    /// Whether it consists of names alone.
    pub(super) fn is_plain_target(&self, target: &Expr) -> bool {
        match target {
            Expr::Starred(starred) => starred.value.is_name_expr(),
            _ => {
                parts(target).map_or(target.is_name_expr(), |it| it.iter().all(|it| self.is_plain_target(it)))
            }
        }
    }

    fn needs_prelude(&self, target: &Expr) -> bool {
        match target {
            Expr::Subscript(item) => item.slice.is_slice_expr() || self.has_method("__setitem__"),
            Expr::Attribute(attribute) => self.is_guarded(attribute),
            _ => false,
        }
    }

    /// Whether it may be a property, or a class's variable that its subclasses share.
    fn is_guarded(&self, attribute: &ExprAttribute) -> bool {
        let name = attribute.attr.as_str();
        self.survey.has_frozen
            || self.survey.decorated.contains(name)
            || self.survey.has_inheritance && self.survey.class_variables.contains(name)
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: &str) {
        let statement = match target {
            Expr::Subscript(item) => {
                let (owner, key) = (self.value(&item.value), self.key(&item.slice));
                match self.needs_prelude(target) {
                    true => format!("_P_set_item({owner}, {key}, {value})"),
                    false => format!("{owner}[{key}] = {value}"),
                }
            }
            Expr::Attribute(attribute) => {
                let (owner, name) = (self.value(&attribute.value), self.mangled(&attribute.attr));
                match self.is_guarded(attribute) {
                    true => format!("_P_builtin__setattr({owner}, '{name}', {value})"),
                    false => format!("{owner}.{name} = {value}"),
                }
            }
            _ if let Some(parts) = parts(target) => return self.unpack(target, parts, value),
            _ => format!("{} = {value}", self.source.of(target)),
        };
        self.emit(&statement);
    }

    fn unpack(&mut self, target: &Expr, parts: &'a [Expr], value: &str) {
        let value = self.in_order(value.into());
        if self.is_plain_target(target) {
            return self.emit(&format!("({}) = {value}", self.source.of(target)));
        }
        let names: Vec<String> = parts.iter().map(|_| self.temporary()).collect();
        let star = |part: &Expr| if part.is_starred_expr() { "*" } else { "" };
        let pattern: String =
            parts.iter().zip(&names).map(|(part, name)| format!("{}{name}, ", star(part))).collect();
        self.emit(&format!("{pattern}= {value}"));
        for (part, name) in parts.iter().zip(&names) {
            self.assign(part.as_starred_expr().map_or(part, |starred| &starred.value), name);
        }
    }

    pub(super) fn augmented_assignment(&mut self, statement: &'a StmtAugAssign) {
        let (target, operator) = (&*statement.target, statement.op);
        // monty makes a new list or set where Python changes the old one.
        let is_routed = self.is_routed(operator, target)
            || self.has_method(operator.in_place_dunder())
            || match operator {
                Operator::Mult => true,
                Operator::Sub => self.survey.has_sets && !statement.value.is_number_literal_expr(),
                _ => false,
            };
        let is_read_by_prelude = target.is_subscript_expr() && self.routes_items();
        if !is_routed && !is_read_by_prelude && !self.needs_prelude(target) {
            return self.native_update(statement);
        }
        let value = self.value(&statement.value);
        let result = |old: &str| {
            format!("_P_operate_in_place({old}, '{}', {value})", operator.dunder().trim_matches('_'))
        };
        let statement = match target {
            Expr::Subscript(item) => {
                let (owner, key) = (self.value(&item.value), self.key(&item.slice));
                let place = format!("{}, {}", self.keep(&owner), self.keep(&key));
                format!("_P_set_item({place}, {})", result(&format!("_P_get_item({place})")))
            }
            Expr::Attribute(attribute) => {
                let owner = self.value(&attribute.value);
                let place = format!("{}, '{}'", self.keep(&owner), self.mangled(&attribute.attr));
                format!("_P_builtin__setattr({place}, {})", result(&format!("_P_builtin__getattr({place})")))
            }
            _ => format!("{} = {}", self.source.of(target), result(self.source.of(target))),
        };
        self.emit(&statement);
    }

    /// An augmented assignment with monty's own operator.
    fn native_update(&mut self, statement: &'a StmtAugAssign) {
        let operator = statement.op.as_str();
        if !needs_numbers(statement.op) {
            let (target, value) = (self.expression(&statement.target), self.value(&statement.value));
            return self.emit(&format!("{target} {operator}= {value}"));
        }
        let place = match &*statement.target {
            Expr::Subscript(item) => {
                let (owner, key) = (self.value(&item.value), self.key(&item.slice));
                format!("{}[{}]", self.keep(&owner), self.keep(&key))
            }
            Expr::Attribute(attribute) => {
                let owner = self.value(&attribute.value);
                format!("{}.{}", self.keep(&owner), self.mangled(&attribute.attr))
            }
            name => self.source.of(name).into(),
        };
        let name = if statement.target.is_name_expr() { place.clone() } else { self.keep(&place) };
        let value = self.number(&statement.value);
        if !self.survey.is_never_truth(&statement.target) {
            self.emit(&format!("{name} = {}", variable_as_number(&name)));
        }
        let mut otherwise = "";
        // monty adds only lists to lists. Looking here is much quicker than a call of the prelude.
        if statement.op == Operator::Add && !statement.value.is_number_literal_expr() {
            self.emit(&format!("if _P_type({name}) is _P_list: {name}.extend(_P_list(({value})))"));
            otherwise = "else: ";
        }
        self.emit(&format!("{otherwise}{name} {operator}= ({value})"));
        if name != place {
            self.emit(&format!("{place} = {name}"));
        }
    }

    pub(super) fn delete(&mut self, target: &'a Expr) {
        match target {
            Expr::Name(name) => self.emit(&format!("_P_alive({0}, '{0}'); {0} = _P_NOTHING", name.id)),
            Expr::Subscript(item) => {
                let (owner, key) = (self.value(&item.value), self.key(&item.slice));
                self.emit(&format!("_P_delete_item({owner}, {key})"));
            }
            _ if let Some(parts) = parts(target) => parts.iter().for_each(|part| self.delete(part)),
            _ => self.refuse(target, "del_attribute", &format!("del {}", self.source.of(target))),
        }
    }
}

fn parts(target: &Expr) -> Option<&[Expr]> {
    match target {
        Expr::Tuple(tuple) => Some(&tuple.elts),
        Expr::List(list) => Some(&list.elts),
        _ => None,
    }
}
