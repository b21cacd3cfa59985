//! A clock for a whole round, as it is typed and as it is shown.

use parlor_protocol::Clock;

use crate::text::t;

/// Minutes (`10`), seconds (`90s`) or both (`3:00`), and after a plus the seconds that each move adds.
/// The error is a sentence. The ranges are for the server to check.
pub fn read(typed: &str) -> Result<Clock, String> {
    let number = |digits: &str| digits.trim().parse::<u16>().ok().map(i32::from);
    let text = typed.trim().to_lowercase();
    let (time, increment) = text.split_once('+').unwrap_or((&text, "0"));
    let seconds = match (time.trim().strip_suffix('s'), time.split_once(':')) {
        (Some(seconds), _) => number(seconds),
        (_, Some((minutes, seconds))) => number(minutes)
            .zip(number(seconds).filter(|it| *it < 60))
            .map(|(minutes, rest)| 60 * minutes + rest),
        _ => number(time).map(|minutes| 60 * minutes),
    };
    let clock = seconds.filter(|it| *it > 0).zip(number(increment.trim_end_matches('s')));
    clock.map(|(seconds, increment)| Clock { seconds, increment }).ok_or_else(|| t!("mistake.clock"))
}

/// "10:00 each, plus 5 s a move".
pub fn terms(Clock { seconds, increment }: Clock) -> String {
    let key = if increment > 0 { "waiting.round_clock_plus" } else { "waiting.round_clock" };
    t!(key, time = face(1000 * u64::from(seconds.unsigned_abs())), seconds = increment)
}

/// It shows 0:00 only when no time is left.
pub fn face(milliseconds: u64) -> String {
    let seconds = milliseconds.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_minutes_or_seconds_and_an_increment() {
        for (typed, seconds, increment) in
            [("10+5", 600, 5), ("90s", 90, 0), ("3:00+2", 180, 2), ("5", 300, 0), (" 30S + 1s", 30, 1)]
        {
            assert_eq!(read(typed), Ok(Clock { seconds, increment }), "{typed}");
        }
        for typed in ["", "0", "+5", "5+", "-1", "3:75", "ten", "1+2+3", "99999999999"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
