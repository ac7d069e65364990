//! Storing events, and what must follow: the player's allowance, the cache and the bots.

use std::sync::Arc;

use teban_proto::history::v1::Append;
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::State;

use super::loaded::Loaded;
use super::{BotQueue, RequestKey, Store};
use crate::error::Result;
use crate::limits::{PlayerLimits, Write, stored_bytes};
use crate::upstream::Appended;

#[derive(Clone)]
pub struct Committer {
    pub(super) store: Arc<Store>,
    pub(super) limits: Arc<PlayerLimits>,
    pub(super) bot_queue: BotQueue,
}

impl Committer {
    /// Appends to a match, provided that `loaded` is still its newest version.
    pub async fn commit(
        &self,
        loaded: &Loaded,
        key: &RequestKey,
        payer: Option<&str>,
        events: &[Event],
        rules_state: Option<State>,
    ) -> Result<Appended> {
        let append =
            Append { after: loaded.mark, ..key.append(loaded.state.id(), events.to_vec()) };
        let appended = self.append(payer, Write::Play, append).await?;
        let Appended::Stored(mark) = appended else { return Ok(appended) };
        let mut next = loaded.clone().followed_by(events, Some(mark))?;
        if loaded.can_follow(events) {
            next.set_rules_state(rules_state);
            self.bot_queue.offer(&self.store.remember(next).state);
        } else {
            self.bot_queue.offer(&next.state);
            self.store.forget(next.state.id());
        }
        Ok(appended)
    }

    /// Appends, and charges the bytes to a player's allowance if they are stored.
    pub async fn append(
        &self,
        payer: Option<&str>,
        write: Write,
        append: Append,
    ) -> Result<Appended> {
        let storage = &self.limits.storage;
        let Some(payer) = payer.filter(|_| storage.is_limited()) else {
            return self.store.history.append(append).await;
        };
        let bytes = stored_bytes(&append);
        storage.charge(payer, write, bytes);
        let appended = self.store.history.append(append).await;
        if !matches!(appended, Ok(Appended::Stored(_))) {
            storage.refund(payer, write, bytes);
        }
        appended
    }
}
