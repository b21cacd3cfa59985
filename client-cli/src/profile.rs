//! What the player has said of themselves and their server.

use parlor_protocol::request::Secret;

use crate::address::Address;
use crate::net::{SavedSeat, StateFolder, Target};
use crate::session::Hosting;

#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub server: Option<Address>,
    pub password: Option<Secret>,
    pub name: Option<String>,
    pub folder: Option<StateFolder>,
    /// For any server that this client starts.
    pub hosting: Hosting,
}

impl Profile {
    /// The server that was named, or this machine's.
    pub fn own_server(&self) -> Address {
        self.server.clone().unwrap_or_else(Address::this_machine)
    }

    pub fn seats(&self, held_too: bool) -> Vec<SavedSeat> {
        self.folder.iter().flat_map(|folder| folder.seats(held_too)).collect()
    }

    /// Adds the password if the player named this server. Any other gets it only after asking.
    pub fn with_password(&self, target: Target) -> Target {
        let named = target.named || target.address == self.own_server();
        Target { password: target.password.or(self.password.clone().filter(|_| named)), named, ..target }
    }
}
