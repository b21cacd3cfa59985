//! A real server inside the test, on loopback.

use std::net::SocketAddr;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parlor_server::Config;
use tokio::sync::oneshot;

pub struct Server {
    pub address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        config.listen = Some("127.0.0.1:0".parse().unwrap());
        config.bot_delay = Duration::ZERO;
        change(&mut config);
        let ((stop, stopped), (report, reported)) = (oneshot::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let server = parlor_server::Server::bind(config).await.unwrap();
                report.send(server.local_addr()).unwrap();
                server.run(async { _ = stopped.await }).await;
            });
        });
        Self { address: reported.recv().unwrap(), running: Some((stop, thread)) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
