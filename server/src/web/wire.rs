//! WebSocket messages over one TCP stream. tungstenite speaks the protocol, and this moves its bytes.
//!
//! The usual adapters keep a write buffer as large as the longest message for each connection, and often need two
//! reads for one move. Here a connection holds bytes only while they are on their way.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

const LARGEST_MESSAGE: usize = 16 * 1024;
/// What tungstenite keeps for each connection; its default is 128 KiB. A move fits into this.
const KEPT_FOR_READING: usize = 128;
const READ_AT_ONCE: usize = 4096;
const LONGEST_HEADER: usize = 10;

pub struct Wire {
    tcp: TcpStream,
    protocol: WebSocketContext,
    buffers: Buffers,
    /// Whether what has been received holds no further message.
    is_drained: bool,
}

/// The stream as tungstenite sees it.
struct Buffers {
    received: VecDeque<u8>,
    unsent: Vec<u8>,
}

impl Wire {
    /// `None` if the client has gone meanwhile.
    pub async fn take_over(upgrade: OnUpgrade) -> Option<Self> {
        let http = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let config = WebSocketConfig::default()
            .read_buffer_size(KEPT_FOR_READING)
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE));
        Some(Self {
            tcp: http.io.into_inner(),
            protocol: WebSocketContext::new(Role::Server, Some(config)),
            buffers: Buffers { received: http.read_buf.to_vec().into(), unsent: Vec::new() },
            is_drained: false,
        })
    }

    /// The answer to a ping or a close goes out with the next flush.
    pub fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Message, Error>> {
        loop {
            if !self.is_drained {
                match self.protocol.read(&mut self.buffers) {
                    Err(Error::Io(_)) => (self.is_drained, self.buffers.received) = (true, VecDeque::new()),
                    Ok(control @ (Message::Ping(_) | Message::Close(_))) => {
                        // This fails once the connection is closed, which the next read says too.
                        let _ = self.protocol.flush(&mut self.buffers);
                        return Poll::Ready(Ok(control));
                    }
                    other => return Poll::Ready(other),
                }
            }
            let mut space = [MaybeUninit::uninit(); READ_AT_ONCE];
            let mut read = ReadBuf::uninit(&mut space);
            ready!(Pin::new(&mut self.tcp).poll_read(cx, &mut read))?;
            if read.filled().is_empty() {
                return Poll::Ready(Err(Error::ConnectionClosed));
            }
            (self.is_drained, self.buffers.received) = (false, read.filled().to_vec().into());
        }
    }

    /// Queues text frames.
    pub fn put_texts(&mut self, texts: &[impl AsRef<str>]) {
        let unsent = &mut self.buffers.unsent;
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        unsent.reserve(texts.iter().map(|text| LONGEST_HEADER + text.as_ref().len()).sum());
        for text in texts.iter().map(AsRef::as_ref) {
            // Writing to a vector cannot fail.
            let _ = header.format(text.len() as u64, unsent);
            unsent.extend(text.as_bytes());
        }
    }

    /// Queues a ping or a close, unless the connection is closed already.
    pub fn put_control(&mut self, message: Message) {
        let _ = self.protocol.write(&mut self.buffers, message);
        let _ = self.protocol.flush(&mut self.buffers);
    }

    pub fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let unsent = &mut self.buffers.unsent;
        while !unsent.is_empty() {
            match ready!(Pin::new(&mut self.tcp).poll_write(cx, unsent))? {
                0 => return Poll::Ready(Err(ErrorKind::WriteZero.into())),
                written => drop(unsent.drain(..written)),
            }
        }
        *unsent = Vec::new();
        Poll::Ready(Ok(()))
    }
}

impl Read for Buffers {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.received.is_empty() { Err(ErrorKind::WouldBlock.into()) } else { self.received.read(into) }
    }
}

impl Write for Buffers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
