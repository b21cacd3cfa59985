//! Shows a client that this server knows its token, before the client sends that to a new address.

use parlor_protocol::Message;
use parlor_protocol::proof::Proofs;
use parlor_protocol::request::Prove;

use super::state::{Reply, Session};
use crate::code::Code;
use crate::live::Failure;
use crate::range::bad_option;
use crate::room::Record;
use crate::store::Named;
use crate::token::TokenHash;

impl Session {
    pub(super) async fn prove(&self, Prove { code, address, challenge }: Prove) -> Reply {
        if !(16..=128).contains(&challenge.len()) {
            return Err(bad_option("challenge", "`challenge` must have from 16 to 128 characters.").into());
        } else if !self.site.network.is_own(&address, self.address) {
            let message = "This server does not know itself under that address. Give it --public-url.";
            return Err(bad_option("address", message).into());
        }
        let hashes = self.token_hashes(&code).await?;
        let mut proofs: Vec<_> = hashes.into_iter().map(|hash| hash.proof(&address, &challenge)).collect();
        proofs.sort_unstable();
        Ok(Message::Proofs(Proofs { proofs }))
    }

    async fn token_hashes(&self, typed: &str) -> Result<Vec<TokenHash>, Failure> {
        let (store, Some(code)) = (&self.site.services.store, Code::parse(typed)) else {
            return Ok(Vec::new());
        };
        let named = store.look_up(code).await?;
        // The answer tells whether a code exists, so it is a guess like any other.
        self.guess(named.is_some()).await?;
        if named == Some(Named::Group) {
            return Ok(self.site.groups.approach(code).lock().await?.group()?.token_hashes());
        }
        let Ok(room) = Record::replay(&store.load_table(code).await?) else { return Ok(Vec::new()) };
        Ok(room.humans().filter_map(|player| player.holder.token()).chain(room.kicked.all()).collect())
    }
}
