//! Runs a server inside the test's process, and asks it for pages.

use std::net::SocketAddr;
use std::time::Duration;

use parlor_server::{Config, Server};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::{Client, PATIENCE};

/// Stops when it is dropped.
pub struct TestServer {
    pub address: SocketAddr,
    stop: oneshot::Sender<()>,
    running: JoinHandle<()>,
}

impl TestServer {
    pub async fn start() -> Self {
        Self::with(|_| {}).await
    }

    /// In memory, with prompt bots and no limit on the rate, unless `adjust` says otherwise.
    pub async fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        config.listen = Some(([127, 0, 0, 1], 0).into());
        config.bot_delay = Duration::ZERO;
        config.max_rate = 0;
        adjust(&mut config);
        let server = Server::bind(config).await.unwrap();
        let (stop, stopped) = oneshot::channel();
        let address = server.local_addr();
        Self { address, stop, running: tokio::spawn(server.run(async { stopped.await.unwrap_or(()) })) }
    }

    pub async fn client(&self) -> Client {
        Client::connect(self.address).await
    }

    pub async fn stop(self) {
        drop(self.stop);
        self.running.await.unwrap();
    }
}

/// The status and the body.
pub async fn get(address: SocketAddr, path: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).await.unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}

/// Asks for a page until it has the line: the only way to see what no client is told of.
pub async fn wait_for_page(address: SocketAddr, path: &str, line: &str) {
    let mut tick = tokio::time::interval(Duration::from_millis(10));
    let appears = async {
        while !get(address, path).await.1.lines().any(|found| found == line) {
            tick.tick().await;
        }
    };
    tokio::time::timeout(PATIENCE, appears).await.unwrap_or_else(|_| panic!("{path} never said {line}"));
}
