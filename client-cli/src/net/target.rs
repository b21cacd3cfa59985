//! A server to connect to, and how it is found again when its address has changed.

use std::pin::pin;
use std::time::Duration;

use parlor_protocol::request::{Auth, Prove, Secret};
use parlor_protocol::{Info, Message, Request, proof};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::discovery::{Browser, LONGEST_SEARCH};
use super::entering::new_token;
use super::saved::SavedSeat;
use super::socket::Socket;
use crate::address::Address;
use crate::failure::Failure;
use crate::text::t;

/// A server that is where it was answers sooner, and then the network is not searched.
const HEAD_START: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub address: Address,
    pub password: Option<Secret>,
    /// If set, a server with another id is sent neither password nor token.
    pub expected: Option<Uuid>,
    /// Whether the player named this server, rather than a link or the network.
    pub named: bool,
    /// With this, the expected server is accepted at other addresses too.
    pub seat: Option<Box<SavedSeat>>,
}

/// The request that asks the server at `address` to show that it knows `token`, and the check of its reply.
pub fn challenge(
    address: &Address,
    code: &str,
    token: &Secret,
) -> (Request, impl Fn(&Message) -> bool + use<>) {
    let prove = Prove { code: code.to_owned(), address: address.host_and_port(), challenge: new_token().0 };
    let right = proof::proof(proof::hash(token), &prove.address, &prove.challenge);
    let check =
        move |reply: &Message| matches!(reply, Message::Proofs(given) if given.proofs.contains(&right));
    (Request::Prove(prove), check)
}

impl SavedSeat {
    /// Whether secrets may go there. A server's id is public, so at a new address it proves nothing.
    async fn trusts(&self, socket: &mut Socket) -> bool {
        if self.address.is_same_server(&socket.address) {
            return true;
        }
        let Some(token) = &self.token else { return false };
        // A server does not know every name that leads to it.
        for address in [socket.address.clone()].into_iter().chain(socket.peer()) {
            let (request, check) = challenge(&address, &self.room, token);
            if let Ok(reply) = socket.ask(&request).await {
                return check(&reply.message);
            }
        }
        false
    }
}

impl Target {
    pub fn new(address: Address) -> Self {
        Self { address, password: None, expected: None, named: false, seat: None }
    }

    /// If it means the server that was `reached`: at that address, and with the password that was good there.
    pub fn by_way_of(self, reached: &Self) -> Self {
        let is_same = if self.expected.is_some() {
            self.expected == reached.expected
        } else {
            self.address == reached.address
        };
        if is_same {
            Self { seat: self.seat, named: self.named || reached.named, ..reached.clone() }
        } else {
            self
        }
    }

    /// The socket says at which address the server was found.
    pub(super) async fn open(&self) -> Result<(Socket, Info), Failure> {
        let may_search = self.address.may_move() && self.seat.iter().any(|seat| seat.address.may_move());
        let mut search = pin!(self.search());
        let (mut socket, info) = tokio::select! {
            found = &mut search, if may_search => found,
            dialled = self.dial(&self.address) => match dialled {
                Err(failure) if may_search => timeout(LONGEST_SEARCH, search).await.map_err(|_| failure)?,
                dialled => dialled?,
            },
        };
        if info.password {
            let password = self.password.clone().ok_or(Failure::NeedsPassword(socket.address.clone()))?;
            socket.ask(&Request::Auth(Auth { password })).await?;
        }
        Ok((socket, info))
    }

    async fn dial(&self, address: &Address) -> Result<(Socket, Info), Failure> {
        let (mut socket, info) = Socket::dial(address).await?;
        if self.expected.is_some_and(|expected| expected != info.server) {
            return Err(Failure::OtherServer(address.clone()));
        }
        // A spectator has nothing to give away, unless it is the password.
        if let Some(seat) = self.seat.as_ref().filter(|seat| seat.token.is_some() || info.password)
            && !seat.trusts(&mut socket).await
        {
            return Err(t!("fail.unproved", server = address).into());
        }
        Ok((socket, info))
    }

    /// Returns only with the server.
    async fn search(&self) -> (Socket, Info) {
        sleep(HEAD_START).await;
        let Some(mut browser) = Browser::start() else { return std::future::pending().await };
        loop {
            browser.changed().await;
            let found = browser.found.iter().find(|server| Some(server.id) == self.expected);
            if let Some(address) = found.map(|server| server.address.clone())
                && let Ok(opened) = self.dial(&address).await
            {
                return opened;
            }
        }
    }
}
