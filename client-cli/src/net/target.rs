//! A server to connect to, and how it is found again when its address has changed.

use std::pin::pin;
use std::time::Duration;

use parlor_protocol::request::{Prove, Resume, ResumeGroup, Secret, Watch, WatchGroup};
use parlor_protocol::{Info, Message, Request, proof};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::discovery::{Browser, LONGEST_SEARCH};
use super::entering::new_token;
use super::saved::Role;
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
    pub visit: Option<Box<Visit>>,
}

/// Where the client was last in a room or group.
#[derive(Debug, Clone, PartialEq)]
pub struct Visit {
    pub address: Address,
    pub code: String,
    /// `None` for a spectator.
    pub token: Option<Secret>,
    /// Set if `code` is a group's.
    pub group: Option<Role>,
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

impl Visit {
    pub fn way_back(&self) -> Request {
        let code = self.code.clone();
        match (self.token.clone(), self.group) {
            (Some(token), None) => Request::Resume(Resume { room: code, token, only_if_offline: None }),
            (Some(token), Some(_)) => {
                Request::ResumeGroup(ResumeGroup { group: code, token, only_if_offline: None })
            }
            (None, None) => Request::Watch(Watch { room: code }),
            (None, Some(_)) => Request::WatchGroup(WatchGroup { group: code }),
        }
    }

    /// Whether secrets may go there. A server's id is public, so at a new address it proves nothing.
    pub(super) async fn trusts(&self, socket: &mut Socket) -> bool {
        if self.address.is_same_server(&socket.address) {
            return true;
        }
        let Some(token) = &self.token else { return false };
        // A server does not know every name that leads to it.
        for address in [socket.address.clone()].into_iter().chain(socket.peer()) {
            let (request, check) = challenge(&address, &self.code, token);
            if let Ok(reply) = socket.ask(&request).await {
                return check(&reply.message);
            }
        }
        false
    }
}

impl Target {
    pub fn new(address: Address) -> Self {
        Self { address, password: None, expected: None, named: false, visit: None }
    }

    /// The socket says at which address the server was found.
    pub(super) async fn open(&self) -> Result<(Socket, Info), Failure> {
        let mut search = pin!(self.search());
        let (mut socket, info) = tokio::select! {
            found = &mut search, if self.may_search() => found,
            dialled = self.dial(&self.address) => match dialled {
                Err(failure) if self.may_search() => {
                    timeout(LONGEST_SEARCH, search).await.map_err(|_| failure)?
                }
                dialled => dialled?,
            },
        };
        if info.password {
            socket.authenticate(self.password.as_ref()).await?;
        }
        Ok((socket, info))
    }

    fn may_search(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.address.may_move()) && self.address.may_move()
    }

    async fn dial(&self, address: &Address) -> Result<(Socket, Info), Failure> {
        let (mut socket, info) = Socket::dial(address).await?;
        if self.expected.is_some_and(|expected| expected != info.server) {
            return Err(Failure::OtherServer(address.clone()));
        }
        // A spectator has nothing to give away, unless it is the password.
        if let Some(visit) = self.visit.as_ref().filter(|visit| visit.token.is_some() || info.password)
            && !visit.trusts(&mut socket).await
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
