//! Turns `True` and `False` into numbers for the operators with which monty does not take them.

use ruff_python_ast::{Expr, ExprBinOp, Operator};

use super::Writer;

pub(super) fn needs_numbers(operator: Operator) -> bool {
    matches!(operator, Operator::Add | Operator::Sub | Operator::Mod | Operator::LShift | Operator::RShift)
}

pub(super) fn rejects_truths(operation: &ExprBinOp) -> bool {
    let is_text = |it: &Expr| it.is_string_literal_expr() || it.is_f_string_expr();
    needs_numbers(operation.op) && !is_text(&operation.left) && !is_text(&operation.right)
}

/// Much quicker than a call, but it reads the variable up to three times.
pub(super) fn variable_as_number(name: &str) -> String {
    format!("(1 if {name} is True else 0 if {name} is False else {name})")
}

impl<'a> Writer<'a> {
    /// The operand as it is, unless it is `True` or `False`.
    pub(super) fn number(&mut self, operand: &'a Expr) -> String {
        let text = self.expression(operand);
        match operand {
            _ if self.survey.is_never_truth(operand) => text,
            Expr::Name(_) => variable_as_number(&text),
            _ => format!("_P_as_number(({text}))"),
        }
    }
}
