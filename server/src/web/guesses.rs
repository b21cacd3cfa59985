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

/// Leave to try once.
pub struct Attempt {
    address: IpAddr,
    paid: bool,
}

impl Guesses {
    pub fn is_slowed(&self, address: IpAddr) -> bool {
        self.0.lock().get(&address).is_some_and(|&free_at| free_at > Instant::now() + ALLOWANCE)
    }

    /// Waits for this address's turn, or refuses if the line is too long.
    pub async fn attempt(&self, address: IpAddr) -> Result<Attempt, Refusal> {
        let wait = match self.0.lock().get_mut(&address) {
            Some(free_at) if *free_at > Instant::now() + ALLOWANCE => {
                let wait = free_at.duration_since(Instant::now() + ALLOWANCE);
                if wait > LONGEST_WAIT {
                    let message =
                        "There have been too many wrong guesses from your address. Try again shortly.";
                    return Err(Refusal::new(ErrorCode::RateLimited, message)
                        .with(|details| details.cause = Some("guesses".into())));
                }
                *free_at += COST;
                wait
            }
            _ => return Ok(Attempt { address, paid: false }),
        };
        crate::notice::rarely!(%address, "slowing down an address that keeps guessing wrong");
        tokio::time::sleep(wait).await;
        Ok(Attempt { address, paid: true })
    }

    pub fn judge(&self, attempt: Attempt, right: bool) {
        let (mut debts, now) = (self.0.lock(), Instant::now());
        if !right && !attempt.paid {
            if debts.len() == debts.capacity() {
                debts.retain(|_, free_at| *free_at > now);
            }
            let free_at = debts.entry(attempt.address).or_insert(now);
            // Capped, so that a burst from one pupil cannot shut the class out for minutes.
            *free_at = ((*free_at).max(now) + COST).min(now + ALLOWANCE + LONGEST_WAIT);
        } else if right
            && attempt.paid
            && let Some(free_at) = debts.get_mut(&attempt.address)
        {
            *free_at = free_at.checked_sub(COST).unwrap_or(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASS: IpAddr = IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1));

    async fn guess(guesses: &Guesses, address: IpAddr, right: bool, times: usize) -> Duration {
        let began = Instant::now();
        for _ in 0..times {
            guesses.judge(guesses.attempt(address).await.unwrap(), right);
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
        guess(&guesses, CLASS, false, 61).await;
        let at_once = futures_util::future::join_all((0..100).map(|_| guesses.attempt(CLASS))).await;
        assert_eq!(at_once.iter().flatten().count(), 8);
    }
}
