//! Clients on a thread of their own, so that their reading is not taken for a delay of those who are timed.

use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::report;

static END: LazyLock<CancellationToken> = LazyLock::new(CancellationToken::new);

/// One thread leaves the other cores to the server.
pub fn on_this_thread<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    tokio::task::LocalSet::new().block_on(&runtime, work)
}

/// Runs work that ends only by failing, and says whether it lasted.
pub async fn until_the_end(work: impl Future<Output = Result<()>>) -> bool {
    END.run_until_cancelled(work).await.is_none_or(|failed| report::note(failed).is_some())
}

pub struct Background<T>(JoinHandle<Result<Vec<T>>>);

impl<T: Send + 'static> Background<T> {
    /// Returns when `prepare` is done, while the clients that it has spawned run on.
    pub async fn start(
        prepare: impl AsyncFnOnce(&mut JoinSet<T>) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (tell, prepared) = oneshot::channel();
        let thread = thread::Builder::new().spawn(|| {
            on_this_thread(async {
                let mut clients = JoinSet::new();
                let _ = tell.send(prepare(&mut clients).await);
                Ok(clients.join_all().await)
            })
        })?;
        prepared.await?.map(|()| Self(thread))
    }

    /// Ends the work on every thread, and gives what the clients on this one return.
    pub fn finish(self) -> Result<Vec<T>> {
        END.cancel();
        self.0.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}
