//! Says a refusal in the player's language.

use parlor_protocol::{ErrorCode, Refusal, Removal};

use crate::text::{self, t};

/// The most exact text that the details can fill in; the server's own sentence if there is none.
pub fn refusal(refusal: &Refusal) -> String {
    let details = refusal.details.as_deref().cloned().unwrap_or_default();
    if details.cause.as_deref() == Some("kicked") {
        return text::named("removed", Removal::Kicked);
    }
    if details.cause.as_deref() == Some("table_playing") {
        return t!("hindsight.later");
    }
    if let (ErrorCode::NeedsApproval, Some(mark)) = (refusal.code, &details.mark) {
        let key = match details.cause.as_deref() {
            Some("closed") => "group.asked.closed",
            Some("race") => "group.asked.race",
            _ => "group.asked.again",
        };
        return t!(key, mark = mark);
    }
    // A game's own detail is put into words if the catalogue has them, as `NAME.VALUE`.
    let own = details.other.iter().filter_map(|(name, value)| {
        let value = value.as_str()?;
        Some((name.as_str(), text::find(&format!("{name}.{value}"), &[]).unwrap_or_else(|| value.into())))
    });
    let limits = [("min", details.min), ("max", details.max)].into_iter();
    let known: Vec<_> =
        limits.filter_map(|(name, limit)| Some((name, limit?.to_string()))).chain(own).collect();
    let general = format!("error.{}", refusal.code);
    let exact = [details.cause, details.field].into_iter().flatten().map(|part| format!("{general}.{part}"));
    let said = exact.chain([general.clone()]).find_map(|key| text::fill(&key, &known));
    said.unwrap_or_else(|| refusal.message.clone())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::text::IN_GERMAN;

    fn said(code: &str, details: Value) -> String {
        let refusal = json!({ "code": code, "message": "The server's words.", "details": details });
        crate::text::set(IN_GERMAN);
        super::refusal(&serde_json::from_value(refusal).unwrap())
    }

    #[test]
    fn cause_and_field_choose_the_text() {
        assert_eq!(said("bad_word", json!({"cause": "digit"})), "Ein Wort darf keine Ziffern enthalten.");
        assert_eq!(
            said("bad_options", json!({"field": "seats", "min": 3, "max": 4})),
            "Die Zahl der Spieler muss zwischen 3 und 4 liegen."
        );
        assert_eq!(said("must_follow_suit", json!({"suit": "hearts"})), "Du musst bedienen: Spiel Herz.");
    }

    #[test]
    fn an_unknown_cause_falls_back_on_the_code_and_an_unknown_code_on_the_server() {
        assert_eq!(said("not_host", json!({"cause": "new"})), "Das kann nur der Gastgeber.");
        assert_eq!(said("take_too_many", Value::Null), "The server's words.");
        assert_eq!(said("brand_new", Value::Null), "The server's words.");
    }
}
