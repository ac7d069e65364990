//! How draws follow from a seed. docs/chance-and-secrets.md gives the method for other programs, and
//! it may never change.

use ring::digest::{Context, SHA256, digest};
use ring::hmac;
use serde::{Deserialize, Serialize};
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

/// The random bytes of one match.
pub type Seed = [u8; 32];

/// The commitment to a seed.
pub fn seed_hash(seed: &[u8]) -> Vec<u8> {
    digest(&SHA256, seed).as_ref().to_vec()
}

/// All that the next draw depends on, besides the seed. It is public.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawInputs {
    /// A running hash of the match's id and the players' entropy.
    pool: [u8; 32],
    /// The same with the entropy of the last action, which must not reach the draws that it makes
    /// due. If the rules failed on one of those, a retry with other entropy would roll again.
    next_pool: [u8; 32],
    /// How many draws have been made.
    count: u64,
}

impl DrawInputs {
    /// Before a match's first draw.
    pub fn new(match_id: &str) -> Self {
        let pool = sha256(&[match_id.as_bytes()]);
        Self { pool, next_pool: pool, count: 0 }
    }

    /// Takes in an event, which must not be one that a fork copied.
    pub fn follow(&mut self, event: &Event) {
        if let Some(Kind::ChanceDrawn(_)) = event.kind {
            self.count += 1;
            return;
        }
        self.pool = self.next_pool;
        if !event.entropy.is_empty() {
            self.next_pool = sha256(&[&self.pool, event.entropy.as_bytes()]);
        }
        if let Some(Kind::SeatTaken(_)) = event.kind {
            self.pool = self.next_pool;
        }
    }

    /// The next draw: a uniform integer below each bound. A bound of 0 gets no value.
    pub fn draw(&self, seed: &[u8], bounds: &[u32]) -> Vec<u32> {
        let key = hmac::Key::new(hmac::HMAC_SHA256, seed);
        let mut words = (0u32..).flat_map(|block| {
            let message =
                [&self.pool[..], &self.count.to_be_bytes(), &block.to_be_bytes()].concat();
            let tag = hmac::sign(&key, &message);
            let words = tag.as_ref().as_chunks().0;
            std::array::from_fn::<_, 8, _>(|index| u32::from_be_bytes(words[index]))
        });
        let below = |&bound: &u32| {
            // The last, incomplete run of words would favour the low values.
            let incomplete = bound.wrapping_neg().checked_rem(bound)?;
            Some(words.find(|&word| word <= u32::MAX - incomplete)? % bound)
        };
        bounds.iter().filter_map(below).collect()
    }
}

fn sha256(parts: &[&[u8]]) -> [u8; 32] {
    let mut context = Context::new(&SHA256);
    parts.iter().for_each(|part| context.update(part));
    let digest = context.finish();
    std::array::from_fn(|index| digest.as_ref()[index])
}
