//! The threads on which bots think when that takes long. Any other bot answers at once, and never waits here.

use parlor_games::Bot;
use parlor_protocol::Action;
use tokio::sync::Semaphore;

pub struct BotThreads(Semaphore);

impl BotThreads {
    pub fn new() -> Self {
        Self(Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)))
    }

    /// Spares the work if the answer is no longer `wanted` when its turn comes.
    pub async fn think(&self, bot: Bot, wanted: impl FnOnce() -> bool) -> Option<Action> {
        self.run(|| bot.action(&mut rand::rng()), wanted).await
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Option<T> + Send + 'static,
        wanted: impl FnOnce() -> bool,
    ) -> Option<T> {
        let _thread = self.0.acquire().await.ok().filter(|_| wanted())?;
        tokio::task::spawn_blocking(work).await.ok()?
    }
}
