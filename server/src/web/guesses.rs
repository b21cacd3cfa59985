//! Slows the guessing of room codes, tokens and the password, for each address across its connections.
//!
//! A wrong guess puts its address `COST` into debt, and debt runs down in real time. Within `ALLOWANCE` nobody
//! waits. Beyond it, attempts stand in line, right ones too: otherwise a slow answer would give a wrong one away.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_protocol::{ErrorCode, Refusal};
use tokio::time::Instant;

const COST: Duration = Duration::from_millis(500);
/// Sixty wrong guesses: a class can mistype twice over.
const ALLOWANCE: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// When each address will be free of debt.
#[derive(Default)]
pub struct Guesses(Mutex<HashMap<IpAddr, Instant>>);

impl Guesses {
    /// Waits until the guess may be answered, or refuses if the line is too long. The caller has looked the
    /// answer up already, so that guesses sent at once cannot all pass before the first one is charged.
    pub async fn take_turn(&self, address: IpAddr, right: bool) -> Result<(), Refusal> {
        let wait = self.charge(address, right).ok_or_else(|| {
            let message = "There have been too many wrong guesses from your address. Try again shortly.";
            Refusal::new(ErrorCode::RateLimited, message)
                .with(|details| details.cause = Some("guesses".into()))
        })?;
        if !wait.is_zero() {
            crate::notice::rarely!(%address, "slowing down an address that keeps guessing wrong");
            tokio::time::sleep(wait).await;
        }
        Ok(())
    }

    fn charge(&self, address: IpAddr, right: bool) -> Option<Duration> {
        let (mut debts, now) = (self.0.lock(), Instant::now());
        let free_at = debts.get(&address).map_or(now, |&free_at| free_at.max(now));
        let wait = Some(free_at.duration_since(now + ALLOWANCE)).filter(|&wait| wait <= LONGEST_WAIT)?;
        if !right {
            if debts.len() == debts.capacity() {
                debts.retain(|_, free_at| *free_at > now);
            }
            debts.insert(address, free_at + COST);
        }
        Some(wait)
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
    async fn many_connections_guess_no_faster_than_one() {
        let guesses = Guesses::default();
        let at_once = futures_util::future::join_all((0..200).map(|_| guesses.take_turn(CLASS, false))).await;
        assert_eq!(at_once.iter().flatten().count(), 61 + 8);
    }
}
