//! Wakes spectators' connections a few at a time, so that a thousand writes never queue up before a move.

use std::task::Waker;

use tokio::sync::mpsc;

const AT_ONCE: usize = 4;

/// Unbounded only in type: a connection's waker is in the queue at most once for each time it has run.
pub struct Crowd(mpsc::UnboundedSender<Waker>);

impl Crowd {
    /// Its task ends when the crowd is dropped.
    pub fn spawn() -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel::<Waker>();
        tokio::spawn(async move {
            let mut few = Vec::new();
            while queue.recv_many(&mut few, AT_ONCE).await > 0 {
                few.drain(..).for_each(Waker::wake);
                // Comes back only after the runtime has looked at its sockets again.
                tokio::task::yield_now().await;
            }
        });
        Self(sender)
    }

    pub fn wake_soon(&self, waker: Waker) {
        if let Err(unsent) = self.0.send(waker) {
            unsent.0.wake();
        }
    }
}
