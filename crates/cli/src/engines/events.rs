//! A match's events as they come.

use teban_client::Subscription;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, OfferKind};

use super::history::History;
use crate::failure::{Failure, Result};

pub struct EventStream<'a> {
    pub events: Subscription<Event>,
    pub on_event: &'a dyn Fn(&Event),
}

impl EventStream<'_> {
    /// Adds the next event to the history, and returns whether an engine should stop thinking
    /// because of it. A draw offer is no reason to stop, since the move makes it lapse.
    pub async fn next(&mut self, history: &mut History) -> Result<bool> {
        let event = self.events.receive().await?;
        let event =
            event.ok_or_else(|| Failure::new("UNEXPECTED_ANSWER", "the events ended early"))?;
        (self.on_event)(&event);
        let interrupts = match &event.kind {
            Some(Kind::OfferMade(offer)) => offer.kind() == OfferKind::Takeback,
            Some(Kind::OfferAnswered(_) | Kind::TimeAdded(_) | Kind::OutageCredited(_)) => false,
            _ => true,
        };
        history.add(event);
        Ok(interrupts)
    }

    pub async fn until_the_turn_changes(&mut self, history: &mut History) -> Result {
        while !self.next(history).await? {}
        Ok(())
    }
}
