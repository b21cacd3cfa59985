//! Slows the guessing of room codes, tokens and the password, for each address across its connections.
//!
//! A wrong guess puts its address `COST` into debt, and debt runs down in real time. Within `ALLOWANCE` nobody
//! waits. Beyond it, attempts stand in line, right ones too: otherwise a slow answer would give a wrong one away.
//! A guess is charged when it is answered, so one whose sender has hung up leaves the line and costs nothing.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_protocol::{ErrorCode, Refusal};
use tokio::time::{Instant, sleep_until, timeout};

const COST: Duration = Duration::from_millis(500);
/// Sixty wrong guesses: a class can mistype twice over.
const ALLOWANCE: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_millis(4250);

/// When an address will be free of debt. Its lock is the line: tokio hands it out in the order of asking.
type Line = Arc<tokio::sync::Mutex<Instant>>;

#[derive(Default)]
pub struct Guesses(Mutex<HashMap<IpAddr, Line>>);

impl Guesses {
    /// Waits until the guess may be answered, or refuses if that takes too long. The caller has looked the
    /// answer up already, so that guesses sent at once cannot all pass before the first one is charged.
    pub async fn take_turn(&self, address: IpAddr, right: bool) -> Result<(), Refusal> {
        let line = self.line(address);
        let turn = async {
            let mut free_at = line.lock().await;
            if *free_at > Instant::now() + ALLOWANCE {
                crate::notice::rarely!(%address, "slowing down an address that keeps guessing wrong");
                sleep_until(*free_at - ALLOWANCE).await;
            }
            if !right {
                *free_at = Instant::now().max(*free_at) + COST;
            }
        };
        timeout(LONGEST_WAIT, turn).await.map_err(|_| {
            let message = "There have been too many wrong guesses from your address. Try again shortly.";
            Refusal::new(ErrorCode::RateLimited, message).cause("guesses")
        })
    }

    fn line(&self, address: IpAddr) -> Line {
        let (mut lines, now) = (self.0.lock(), Instant::now());
        if lines.len() == lines.capacity() {
            let is_in_debt = |line: &Line| line.try_lock().is_ok_and(|free_at| *free_at > now);
            lines.retain(|_, line| Arc::strong_count(line) > 1 || is_in_debt(line));
        }
        lines.entry(address).or_insert_with(|| Arc::new(now.into())).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASS: IpAddr = IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1));

    async fn guess(guesses: &Guesses, address: IpAddr, right: bool, times: usize) -> Duration {
        let began = Instant::now();
        for _ in 0..times {
            guesses.take_turn(address, right).await.unwrap();
        }
        began.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn after_sixty_wrong_guesses_an_address_gets_two_a_second() {
        let guesses = Guesses::default();
        assert_eq!(guess(&guesses, CLASS, false, 61).await, Duration::ZERO);
        assert_eq!(guess(&guesses, CLASS, false, 100).await, Duration::from_secs(50));
        assert_eq!(guess(&guesses, [192, 0, 2, 2].into(), false, 10).await, Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn a_class_gets_in_behind_one_guesser() {
        let guesses = Guesses::default();
        guess(&guesses, CLASS, false, 200).await;
        assert_eq!(guess(&guesses, CLASS, true, 30).await, COST);
    }

    #[tokio::test(start_paused = true)]
    async fn guesses_that_hang_up_keep_nobody_out() {
        let guesses = Guesses::default();
        guess(&guesses, CLASS, false, 61).await;
        let hanging_up = async {
            for _ in 0..300 {
                let _ = timeout(COST / 5, guesses.take_turn(CLASS, false)).await;
            }
        };
        let class = async {
            for _ in 0..34 {
                assert!(guess(&guesses, CLASS, true, 1).await <= 2 * COST);
                tokio::time::sleep(COST / 3).await;
            }
        };
        tokio::join!(hanging_up, class);
    }

    #[tokio::test(start_paused = true)]
    async fn many_connections_guess_no_faster_than_one() {
        let guesses = Guesses::default();
        let at_once = futures_util::future::join_all((0..200).map(|_| guesses.take_turn(CLASS, false))).await;
        assert_eq!(at_once.iter().flatten().count(), 61 + 8);
    }
}
