//! One connection to the server, kept cheap: small buffers, and only the fields that play needs are parsed.

use std::io;
use std::net::SocketAddr;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use parlor_protocol::request::{Auth, Secret};
use parlor_protocol::{DEFAULT_PORT, Envelope, Request, SOCKET_PATH, Seat};
use serde::Deserialize;
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message, Utf8Bytes};
use url::Url;

const PATIENCE: Duration = Duration::from_secs(30);

/// How many sockets or rooms are being opened at any one time, so that the server's backlog holds them.
pub const OPENING_AT_ONCE: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("cannot connect to {0}: {1}")]
    Unreachable(SocketAddr, io::Error),
    #[error("the server allows no more connections; start it with --max-per-address 0")]
    TooManyConnections,
    #[error("the server refused with {code:?}: {message:?}")]
    Refused { code: String, message: String },
    #[error("the server closed the connection")]
    Closed,
    #[error("the server removed a player")]
    Removed,
    #[error("no answer within {} s", PATIENCE.as_secs())]
    Timeout,
    #[error("the server sent something unexpected: {0}")]
    Unexpected(String),
    #[error(transparent)]
    Socket(Box<tungstenite::Error>),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<tungstenite::Error> for Failure {
    fn from(error: tungstenite::Error) -> Self {
        match error {
            tungstenite::Error::Http(response) if response.status() == 429 => Failure::TooManyConnections,
            error => Failure::Socket(Box::new(error)),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Failure::Unexpected(error.to_string())
    }
}

/// Gives up on a server that does not answer, so that every run ends.
pub async fn patiently<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    tokio::time::timeout(PATIENCE, work).await.unwrap_or(Err(Failure::Timeout))
}

#[derive(Clone)]
pub struct Server {
    address: SocketAddr,
    url: String,
    password: Option<String>,
}

impl Server {
    pub fn find(typed: &str, password: Option<String>) -> Result<Self, Failure> {
        let unusable =
            |cause: &dyn ToString| Failure::Usage(format!("--server {typed:?}: {}", cause.to_string()));
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let default_port = match scheme {
            "" => DEFAULT_PORT,
            "http" | "ws" => 80,
            _ => return Err(unusable(&"only http:// and ws:// are spoken")),
        };
        // A scheme that the URL parser does not know keeps it from dropping port 80.
        let url = Url::parse(&format!("parlor://{rest}")).map_err(|error| unusable(&error))?;
        let addresses = url.socket_addrs(|| Some(default_port)).map_err(|error| unusable(&error))?;
        let address = addresses.into_iter().min().ok_or_else(|| unusable(&"it has no address"))?;
        let base = rest.trim_end_matches('/').trim_end_matches(SOCKET_PATH);
        Ok(Self { address, url: format!("ws://{base}{SOCKET_PATH}"), password })
    }

    pub async fn connect(&self) -> Result<Socket, Failure> {
        self.connect_with(|_| Ok(())).await
    }

    pub async fn connect_with(&self, prepare: fn(&TcpSocket) -> io::Result<()>) -> Result<Socket, Failure> {
        let tcp = if self.address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        prepare(&tcp)?;
        let tcp =
            tcp.connect(self.address).await.map_err(|error| Failure::Unreachable(self.address, error))?;
        tcp.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
        let mut socket =
            Socket(tokio_tungstenite::client_async_with_config(&self.url, tcp, Some(config)).await?.0);
        if let Some(password) = &self.password {
            socket.ask(Request::Auth(Auth { password: Secret(password.clone()) })).await?;
        }
        Ok(socket)
    }
}

/// The fields of any message that are of use here. The protocol's own types would parse every one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Frame<'a> {
    pub r#type: &'a str,
    id: Option<i64>,
    pub code: &'a str,
    message: String,
    pub room: &'a str,
    pub status: &'a str,
    pub round: u32,
    pub rounds: Option<u32>,
    pub turn: i64,
    pub you: Option<Seat>,
    pub to_move: Option<Seat>,
    #[serde(borrow)]
    pub game: Option<Game<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Game<'a> {
    pub max_take: i32,
    pub pattern: Option<&'a str>,
    pub letters: &'a str,
    pub playable: Vec<serde_json::Value>,
}

impl<'a> Frame<'a> {
    /// A refusal is a failure.
    pub fn parse(text: &'a str) -> Result<Self, Failure> {
        let frame: Frame = serde_json::from_str(text)?;
        match frame.r#type {
            "error" => Err(Failure::Refused { code: frame.code.to_owned(), message: frame.message }),
            "removed" => Err(Failure::Removed),
            _ => Ok(frame),
        }
    }
}

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    pub async fn send(&mut self, body: Request, id: Option<i64>) -> Result<(), Failure> {
        Ok(self.0.send(Message::text(serde_json::to_string(&Envelope { body, id })?)).await?)
    }

    /// Sends a request and returns its reply, dropping whatever comes before that.
    pub async fn ask(&mut self, request: Request) -> Result<Utf8Bytes, Failure> {
        // Moves use their turn as their id, so they never use this one.
        const ID: Option<i64> = Some(-1);
        self.send(request, ID).await?;
        loop {
            let text = self.next().await?;
            if Frame::parse(&text)?.id == ID {
                return Ok(text);
            }
        }
    }

    pub async fn next(&mut self) -> Result<Utf8Bytes, Failure> {
        std::future::poll_fn(|cx| self.poll_next(cx)).await
    }

    /// Answers the server's pings on the way.
    pub fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Result<Utf8Bytes, Failure>> {
        loop {
            match ready!(self.0.poll_next_unpin(cx)).transpose()? {
                Some(Message::Text(text)) => return Poll::Ready(Ok(text)),
                Some(Message::Close(_)) | None => return Poll::Ready(Err(Failure::Closed)),
                Some(_) => {}
            }
        }
    }

    pub async fn close(mut self) -> Result<(), Failure> {
        self.0.close(None).await?;
        while let Some(Ok(_)) = self.0.next().await {}
        Ok(())
    }
}
