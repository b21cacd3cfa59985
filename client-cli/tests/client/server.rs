//! A real server inside the test, on loopback.

use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parlor_server::{Config, StartError};
use tokio::sync::oneshot;

use crate::PATIENCE;

/// A free port below those that the system hands out, so that it is still free after a restart.
pub fn lasting_address() -> SocketAddr {
    let bind = |port| TcpListener::bind(("127.0.0.1", port)).ok()?.local_addr().ok();
    (rand::random_range(20_000..30_000)..32_000).find_map(bind).unwrap()
}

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
        config.worker = Some(env!("CARGO_BIN_EXE_parlor").into());
        change(&mut config);
        let ((stop, stopped), (report, reported)) = (oneshot::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let since = Instant::now();
                let server = loop {
                    match parlor_server::Server::bind(config.clone()).await {
                        // A process that another test is just starting holds a copy of the old listener.
                        Err(StartError::PortInUse { .. }) if since.elapsed() < PATIENCE => {
                            thread::sleep(Duration::from_millis(50))
                        }
                        bound => break bound.unwrap(),
                    }
                };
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
