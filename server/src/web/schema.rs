//! The protocol as a JSON Schema, and what in a request does not fit it.

use parlor_games::all_games;
use parlor_protocol::{Envelope, GameOption, Message, Request};
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

/// What `/v1/schema.json` serves.
pub fn document() -> Value {
    let mut generator = SchemaGenerator::default();
    let request = <Envelope<Request>>::json_schema(&mut generator).to_value();
    let message = <Envelope<Message>>::json_schema(&mut generator).to_value();
    let [mut setups, mut actions, mut views] = [const { Vec::new() }; 3];
    for game in all_games() {
        let ([action, view], options) = (game.schemas(&mut generator), game.info().options);
        let options: Value = options.iter().map(|option| (&option.name, of_option(option))).collect();
        actions.extend(action["oneOf"].as_array().cloned().unwrap_or_default());
        setups.push(with_kind(json!({ "type": "object", "properties": options }), json!(game.kind())));
        views.push(with_kind(view, json!(game.kind())));
    }
    let mut definitions = generator.take_definitions(true);
    let kinds: Vec<_> = all_games().map(|game| game.kind()).collect();
    definitions.extend(
        [("Request", request), ("Message", message), ("Kind", json!({ "type": "string", "enum": kinds }))]
            .map(|(name, schema)| (name.into(), schema)),
    );
    // Two games may have the same action, which `oneOf` would not allow.
    definitions.extend(
        [("Setup", setups), ("Action", actions), ("View", views)]
            .map(|(name, all)| (name.into(), json!({ "anyOf": all }))),
    );
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A frame of the Parlor protocol, version 1",
        "anyOf": [{ "$ref": "#/$defs/Request" }, { "$ref": "#/$defs/Message" }],
        "$defs": definitions,
    })
}

fn of_option(option: &GameOption) -> Value {
    match option.default {
        Value::Number(_) => json!({ "type": ["integer", "null"], "format": "int32" }),
        Value::Bool(_) => json!({ "type": ["boolean", "null"] }),
        _ => {
            json!({ "type": ["string", "null"], "enum": ([&option.choices[..], &[Value::Null]].concat()) })
        }
    }
}

fn with_kind(mut schema: Value, kind: Value) -> Value {
    let required =
        schema["required"].as_array().into_iter().flatten().cloned().chain(["kind".into()]).collect();
    (schema["properties"]["kind"], schema["required"]) =
        (json!({ "type": "string", "const": kind }), required);
    schema
}

/// A field that is at fault. Its name comes from the schema, never from the request.
pub struct Misfit<'a> {
    pub field: &'a str,
    pub fault: Fault<'a>,
}

pub enum Fault<'a> {
    Missing,
    WrongType,
    /// Text that is none of these.
    NoneOf(Vec<&'a str>),
}

/// serde cannot name the field, because it buffers a tagged type before it reads it.
pub fn misfit<'a>(document: &'a Value, request: &Value) -> Option<Misfit<'a>> {
    check(document, &document["$defs"]["Request"], "type", request).err()
}

/// Knows just those parts of JSON Schema that our types make.
fn check<'a>(
    document: &'a Value,
    schema: &'a Value,
    field: &'a str,
    value: &Value,
) -> Result<(), Misfit<'a>> {
    let misfit = |field, fault| Err(Misfit { field, fault });
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    if !has_type(schema, value) {
        return misfit(field, Fault::WrongType);
    }
    let tagged = || list("oneOf").chain(list("anyOf"));
    let tag =
        ["type", "kind"].into_iter().find(|&tag| tagged().any(|one| one["properties"][tag].is_object()));
    // Without a tag, `anyOf` is a type or null.
    let named = schema["$ref"].as_str().and_then(|path| document.pointer(path.trim_start_matches('#')));
    for inner in named.into_iter().chain(list("anyOf").take(1).filter(|_| tag.is_none() && !value.is_null()))
    {
        check(document, inner, field, value)?;
    }
    let variants = || tagged().chain([schema]);
    let name_of = |variant: &'a Value| tag.map_or(variant, |tag| &variant["properties"][tag]);
    let names = |variant| {
        let name = name_of(variant);
        name["enum"].as_array().into_iter().flatten().chain([&name["const"]]).filter_map(Value::as_str)
    };
    if variants().flat_map(names).next().is_some() && (tag.is_some() || !value.is_null()) {
        let (field, given) = match tag {
            Some(_) if !value.is_object() => return misfit(field, Fault::WrongType),
            Some(tag) if value.get(tag).is_none() => return misfit(tag, Fault::Missing),
            Some(tag) => (tag, &value[tag]),
            None => (field, value),
        };
        let Some(given) = given.as_str() else { return misfit(field, Fault::WrongType) };
        match variants().find(|variant| names(variant).any(|name| name == given)) {
            None => return misfit(field, Fault::NoneOf(variants().flat_map(names).collect())),
            Some(variant) if tag.is_some() => check(document, variant, field, value)?,
            Some(_) => {}
        }
    }
    for (name, inner) in schema["properties"].as_object().into_iter().flatten() {
        match value.get(name) {
            Some(given) => check(document, inner, name, given)?,
            None if list("required").any(|required| required == name) => return misfit(name, Fault::Missing),
            None => {}
        }
    }
    let items = value.as_array().filter(|_| schema["items"].is_object());
    items.into_iter().flatten().try_for_each(|item| check(document, &schema["items"], field, item))
}

fn has_type(schema: &Value, value: &Value) -> bool {
    let fits = |name: &Value| match (name.as_str(), value) {
        (Some("integer"), _) => {
            value.as_i64().is_some_and(|n| schema["format"] == "int64" || i32::try_from(n).is_ok())
        }
        (Some("string"), Value::String(text)) => {
            schema["format"] != "uuid" || text.parse::<uuid::Uuid>().is_ok()
        }
        (Some("object"), Value::Object(_)) | (Some("array"), Value::Array(_)) => true,
        (Some("boolean"), Value::Bool(_)) | (Some("null"), Value::Null) => true,
        _ => false,
    };
    match &schema["type"] {
        Value::Null => true,
        Value::Array(names) => names.iter().any(fits),
        name => fits(name),
    }
}
