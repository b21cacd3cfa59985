//! How values are put into columns and taken out. A damaged value reads as `None`.

use std::time::Duration;

use parlor_protocol::{Kind, Status};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Result, Row, ToSql};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::code::Code;

impl ToSql for Code {
    fn to_sql(&self, column: Assign) -> Result<()> {
        self.as_str().to_sql(column)
    }
}

impl FromSql for Code {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Code::parse(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

/// A time as it is stored.
pub fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

pub fn time(millis: i64) -> Duration {
    Duration::from_millis(millis.try_into().unwrap_or(0))
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        _ => "finished",
    }
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

pub fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> Option<T> {
    serde_json::from_str(row.get_ref(column).ok()?.as_str().ok()?).ok()
}

pub fn from_name<T: DeserializeOwned>(row: &Row, column: usize) -> Option<T> {
    let name: value::StrDeserializer<value::Error> =
        row.get_ref(column).ok()?.as_str().ok()?.into_deserializer();
    T::deserialize(name).ok()
}

/// Of a game that this server has.
pub fn kind_at(row: &Row, column: usize) -> Option<Kind> {
    parlor_games::find(Kind::new(row.get_ref(column).ok()?.as_str().ok()?)).map(|game| game.kind())
}
