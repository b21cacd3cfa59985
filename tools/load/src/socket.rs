//! One connection to the server, kept cheap: small buffers, and only the fields that play needs are parsed.

use std::io;
use std::net::SocketAddr;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, bail};
use futures_util::{SinkExt, StreamExt, TryStreamExt, stream};
use parlor_protocol::{DEFAULT_PORT, SOCKET_PATH};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use url::Url;

use crate::args::ARGS;

/// Gives up on a server that does not answer, so that every run ends.
pub async fn patiently<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(Duration::from_secs(30), work).await.context("no answer within 30 s")?
}

/// Opens or closes sockets, only as many at a time as the server's backlog holds.
pub async fn in_batches<T>(all: impl IntoIterator<Item: Future<Output = Result<T>>>) -> Result<Vec<T>> {
    stream::iter(all).map(patiently).buffered(64).try_collect().await
}

#[derive(Clone)]
pub struct Server {
    address: SocketAddr,
    url: String,
}

impl Server {
    pub fn find(typed: &str) -> Result<Self> {
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let default_port = match scheme {
            "" => DEFAULT_PORT,
            "http" | "ws" => 80,
            _ => bail!("only http:// and ws:// are spoken"),
        };
        // A scheme that the URL parser does not know keeps it from dropping port 80.
        let addresses = Url::parse(&format!("parlor://{rest}"))?.socket_addrs(|| Some(default_port))?;
        let address = addresses.into_iter().min().context("it has no address")?;
        let base = rest.trim_end_matches('/').trim_end_matches(SOCKET_PATH);
        Ok(Self { address, url: format!("ws://{base}{SOCKET_PATH}") })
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
    pub status: &'a str,
    pub round: u32,
    pub rounds: Option<u32>,
    pub turn: i64,
    you: Option<u32>,
    to_move: Option<u32>,
    #[serde(borrow)]
    pub game: Option<Game<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Game<'a> {
    pub max_take: i64,
    pub pattern: Option<&'a str>,
    pub letters: &'a str,
    pub playable: Vec<Value>,
}

impl<'a> Frame<'a> {
    /// A refusal is a failure.
    pub fn parse(text: &'a str) -> Result<Self> {
        let frame: Frame = serde_json::from_str(text).context("the server sent something unexpected")?;
        match frame.r#type {
            "error" => bail!("the server refused with {:?}: {:?}", frame.code, frame.message),
            "removed" => bail!("the server removed a player"),
            _ => Ok(frame),
        }
    }

    pub fn is_our_move(&self) -> bool {
        self.status == "playing" && self.you == self.to_move
    }
}

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    pub async fn connect() -> Result<Self> {
        patiently(Self::connect_with(|_| Ok(()))).await
    }

    pub async fn connect_with(prepare: impl Fn(&TcpSocket) -> io::Result<()>) -> Result<Self> {
        let Server { address, url } = &ARGS.server;
        let tcp = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        prepare(&tcp)?;
        let tcp = tcp.connect(*address).await.with_context(|| format!("cannot connect to {address}"))?;
        tcp.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
        let mut socket = match client_async_with_config(url, tcp, Some(config)).await {
            Err(Error::Http(response)) if response.status() == 429 => {
                bail!("the server allows no more connections; start it with --max-per-address 0")
            }
            opened => Self(opened?.0),
        };
        if let Some(password) = &ARGS.password {
            socket.ask(json!({"type": "auth", "password": password})).await?;
        }
        Ok(socket)
    }

    pub async fn send(&mut self, request: &Value) -> Result<()> {
        Ok(self.0.send(Message::text(serde_json::to_string(request)?)).await?)
    }

    /// Sends a request and returns its reply, dropping whatever comes before that.
    pub async fn ask(&mut self, mut request: Value) -> Result<Utf8Bytes> {
        // Moves use their turn as their id, so they never use this one.
        const ID: Option<i64> = Some(-1);
        request["id"] = ID.into();
        self.send(&request).await?;
        patiently(async {
            loop {
                let text = self.next().await?;
                if Frame::parse(&text)?.id == ID {
                    return Ok(text);
                }
            }
        })
        .await
    }

    /// One field of the reply.
    pub async fn ask_for(&mut self, field: &str, request: Value) -> Result<Value> {
        Ok(serde_json::from_str::<Value>(&self.ask(request).await?)?[field].take())
    }

    pub async fn next(&mut self) -> Result<Utf8Bytes> {
        std::future::poll_fn(|cx| self.poll_next(cx)).await
    }

    /// Answers the server's pings on the way.
    pub fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Result<Utf8Bytes>> {
        Poll::Ready(loop {
            match ready!(self.0.poll_next_unpin(cx)).transpose()? {
                Some(Message::Text(text)) => break Ok(text),
                Some(Message::Close(_)) | None => break Err(anyhow!("the server closed the connection")),
                Some(_) => {}
            }
        })
    }

    pub async fn close(mut self) -> Result<()> {
        self.0.close(None).await?;
        while let Some(Ok(_)) = self.0.next().await {}
        Ok(())
    }
}
