//! Clients on a thread of their own, so that their reading is not taken for a delay of those who are timed.

use std::thread::{self, JoinHandle};

use tokio::sync::{oneshot, watch};

use crate::socket::Failure;

/// One thread leaves the other cores to the server.
pub fn on_this_thread<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    tokio::task::LocalSet::new().block_on(&runtime, work)
}

pub struct Background<T> {
    stop: watch::Sender<()>,
    thread: JoinHandle<Result<T, Failure>>,
}

/// Tells the work when to end.
#[derive(Clone)]
pub struct Stop(watch::Receiver<()>);

impl Stop {
    /// Runs work that ends only by failing.
    pub async fn until(mut self, work: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
        tokio::select! {
            failed = work => failed,
            _ = self.0.changed() => Ok(()),
        }
    }
}

impl<T: Send + 'static> Background<T> {
    /// Returns when `prepare` is done, while the future that it gave runs on.
    pub async fn start<Work: Future<Output = T>>(
        prepare: impl AsyncFnOnce(Stop) -> Result<Work, Failure> + Send + 'static,
    ) -> Result<Self, Failure> {
        let (tell_prepared, prepared) = oneshot::channel();
        let (stop, stopped) = watch::channel(());
        let thread = thread::Builder::new().spawn(|| {
            on_this_thread(async {
                let work = prepare(Stop(stopped)).await?;
                let _ = tell_prepared.send(());
                Ok(work.await)
            })
        })?;
        let background = Self { stop, thread };
        match prepared.await {
            Ok(()) => Ok(background),
            Err(_) => Err(background.finish().err().unwrap_or(Failure::Closed)),
        }
    }

    pub fn finish(self) -> Result<T, Failure> {
        drop(self.stop);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
