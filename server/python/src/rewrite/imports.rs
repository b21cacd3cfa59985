//! Writes imports. A module is made of the members that the program mentions, from the prelude or else from monty.

use std::collections::BTreeMap;

use monty::MontyRun;
use monty_types::{CompileOptions, MontyObject};
use ruff_python_ast::{ExprAttribute, Identifier, StmtImport, StmtImportFrom};

use super::Writer;
use crate::{explain, prelude};

/// Those of monty's modules that know nothing of the machine.
const NATIVE: &[&str] = &["collections", "functools", "itertools", "json", "math", "re", "typing"];

pub struct Module<'a> {
    name: &'a str,
    /// Each with the expression that gives it.
    members: BTreeMap<&'a str, String>,
}

impl<'a> Writer<'a> {
    pub(super) fn import(&mut self, statement: &'a StmtImport) {
        for alias in &statement.names {
            let Some(module) = self.module(&alias.name, self.survey.attributes.iter().copied()) else {
                return;
            };
            let members: String =
                module.members.iter().map(|(name, it)| format!("'{name}': {it}, ")).collect();
            let name = alias.asname.as_ref().unwrap_or(&alias.name);
            self.emit(&format!("{name} = _P_type('{}', (), {{{members}}})", module.name));
            self.modules.insert(name, module);
        }
    }

    pub(super) fn import_from(&mut self, statement: &'a StmtImportFrom) {
        self.emit("pass");
        let Some(name) = &statement.module else { return self.refuse(statement, "module", ".") };
        if name.as_str() == "__future__" {
            return;
        }
        let named = statement.names.iter().map(|alias| alias.name.as_str());
        let Some(module) = self.module(name, named.chain(self.survey.read.iter().copied())) else { return };
        for alias in &statement.names {
            if alias.name.as_str() == "*" {
                module.members.iter().for_each(|(name, value)| self.emit(&format!("{name} = {value}")));
            } else if let Some(value) = module.members.get(alias.name.as_str()) {
                self.emit(&format!("{} = {value}", alias.asname.as_ref().unwrap_or(&alias.name)));
            } else {
                self.refuse_member(module.name, &alias.name);
            }
        }
    }

    fn module(&mut self, name: &'a Identifier, wanted: impl Iterator<Item = &'a str>) -> Option<Module<'a>> {
        let is_native = NATIVE.contains(&name.as_str());
        let is_hidden =
            matches!(name.as_str(), "builtin" | "method") || name.as_str() == "parlor" && !self.is_bot;
        if is_hidden || !is_native && prelude::members(name).next().is_none() {
            let key = match name.split('.').next().unwrap_or_default() {
                "os" if self.source.text.contains("system(") => "clear_screen",
                "os" | "pathlib" | "subprocess" | "shutil" | "pickle" | "csv" | "io" | "socket" => "files",
                "turtle" | "tkinter" | "pygame" | "matplotlib" => "window",
                "datetime" | "calendar" => "date",
                _ => "module",
            };
            self.refuse(name, key, name);
            return None;
        }
        let (own, others): (Vec<_>, Vec<_>) =
            wanted.partition(|it| prelude::defines(&format!("{name}__{it}")));
        let mut members: BTreeMap<_, _> =
            own.into_iter().map(|it| (it, format!("_P_{name}__{it}"))).collect();
        if is_native {
            self.emit(&format!("import {name} as _P_module"));
            members.extend(native_members(name, others).map(|it| (it, format!("_P_module.{it}"))));
        }
        Some(Module { name, members })
    }

    /// Whether the attribute is one of a module. If the module lacks it, the program is refused.
    pub(super) fn is_in_module(&mut self, attribute: &ExprAttribute) -> bool {
        let owner = self.source.of(&*attribute.value);
        let module = self.modules.get(owner).filter(|_| !self.survey.bound.contains(owner));
        let Some(module) = module else { return false };
        if !module.members.contains_key(attribute.attr.as_str()) {
            self.refuse_member(module.name, &attribute.attr);
        }
        true
    }

    fn refuse_member(&mut self, module: &str, member: &Identifier) {
        let explanation = match explain::nearest(member, prelude::members(module)) {
            _ if member.as_str() == "OrderedDict" => self.source.explain("refused.ordered_dict", "", ""),
            Some(meant) => self.source.explain("misspelt", member, meant),
            None => self.source.explain("refused.member", member, module),
        };
        self.fail(
            member,
            &format!("AttributeError: module '{module}' has no attribute '{member}'"),
            explanation,
        );
    }
}

/// Those of the names that monty's module has.
fn native_members<'a>(module: &str, names: Vec<&'a str>) -> impl Iterator<Item = &'a str> {
    let quoted: String = names.iter().map(|name| format!("'{name}', ")).collect();
    let code = format!("import {module}\n[hasattr({module}, name) for name in [{quoted}]]");
    let run = MontyRun::new(code, "", Vec::new(), CompileOptions::default());
    let found = match run.and_then(|run| run.run_no_limits(Vec::new())) {
        Ok(MontyObject::List(found)) => found,
        _ => Vec::new(),
    };
    names.into_iter().zip(found).filter(|(_, found)| *found == MontyObject::Bool(true)).map(|(name, _)| name)
}
