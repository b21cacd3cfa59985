//! How fast one connection may send.

use std::num::NonZeroU32;

use governor::clock::{Clock, MonotonicClock};
use governor::middleware::NoOpMiddleware;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};

/// A client is flooding once this many more messages have been refused than it could have sent meanwhile.
const FLOOD: NonZeroU32 = NonZeroU32::new(200).unwrap();

type Limiter<C> = RateLimiter<NotKeyed, InMemoryState, C, NoOpMiddleware<<C as Clock>::Instant>>;

#[derive(Debug, PartialEq)]
pub enum Pace {
    Fine,
    TooFast,
    Flooding,
}

pub struct Rate<C: Clock = MonotonicClock> {
    /// Of accepted and of refused messages.
    limits: Option<[Limiter<C>; 2]>,
    /// Set after a message that costs nothing, so that what it has paid goes to the next.
    pub is_paid: bool,
}

impl<C: Clock + Clone> Rate<C> {
    /// 0 lifts the limit. Bursts may be twice the rate.
    pub fn new(per_second: u32, clock: C) -> Self {
        let limits = NonZeroU32::new(per_second.min(1_000_000)).map(|rate| {
            let quotas =
                [rate.saturating_add(rate.get()), FLOOD].map(|it| Quota::per_second(rate).allow_burst(it));
            quotas.map(|quota| RateLimiter::direct_with_clock(quota, clock.clone()))
        });
        Self { limits, is_paid: false }
    }

    pub fn count(&mut self) -> Pace {
        match &self.limits {
            Some([accepted, refused]) if !std::mem::take(&mut self.is_paid) && accepted.check().is_err() => {
                refused.check().map_or(Pace::Flooding, |()| Pace::TooFast)
            }
            _ => Pace::Fine,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_may_be_twice_the_rate_and_then_the_rate_holds() {
        let clock = governor::clock::FakeRelativeClock::default();
        let mut rate = Rate::new(5, clock.clone());
        let fine_after = |seconds| {
            clock.advance(std::time::Duration::from_secs(seconds));
            (0..20).filter(|_| rate.count() == Pace::Fine).count()
        };
        assert_eq!([0, 1, 1, 60].map(fine_after), [10, 5, 5, 10]);
        rate.is_paid = true;
        assert_eq!([rate.count(), rate.count()], [Pace::Fine, Pace::TooFast]);
    }
}
