//! A careless game of sealed bids: its scores, refusals and failures all quote the bids.

use teban_catalog::Catalog;
use teban_game::serde_json::json;
use teban_game::*;
use teban_search::{Policy, Rng};

use crate::stack::{Stack, config};

const SEATS: usize = 4;

/// Every seat bids from 1 to 9, at the same time, and the highest bids win.
pub struct Auction;

/// 0 is no bid yet.
struct Bids([u8; SEATS]);

impl Auction {
    pub async fn stack() -> Stack {
        let (mut stack, catalog) = (Stack::start().await, Catalog::default().with_policy(Self));
        stack.simulation =
            teban_simulation::start_with(config(&[]), catalog.clone()).await.unwrap();
        stack.serve(catalog).await;
        stack
    }
}

impl Game for Auction {
    fn info(&self) -> GameInfo {
        let mut variant = Variant::new("sealed", "Sealed", &["a", "b", "c", "d"]);
        (variant.traits.secrets, variant.traits.default_actions) = (true, true);
        let mut info = GameInfo::new("auction", "Auction", "1", vec![variant]);
        info.record_formats.push("txt".into());
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        setup.with_defaults(&self.info())
    }

    fn start(&self, _: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(Bids([0; SEATS])))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(Bids(bytes.try_into().ok()?)))
    }
}

impl Policy for Auction {
    fn choose(&self, seat: Seat, picture: &Picture, _: u8, _: &mut Rng) -> Option<String> {
        assert_eq!(picture.text, "0", "a bot sees only its own seat's bid");
        Some((seat.0 + 1).to_string())
    }
}

impl State for Bids {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        let Action::Text(text) = &attempt.action else { unreachable!() };
        assert!(text != "crash", "the bids are {:?}", self.0);
        let bid = text.parse::<u8>().ok().filter(|bid| (1..=9).contains(bid));
        bid.map(|bid| bid.to_string()).ok_or_else(|| Violation::new("BAD_BID", "bid 1 to 9"))
    }

    fn apply(&mut self, seat: Seat, action: &str) -> Result<Detail, Violation> {
        self.0[seat.index()] = action.parse().unwrap();
        let opened = (!self.0.contains(&0)).then(|| ("bids".to_owned(), json!(self.0)));
        Ok(opened.into_iter().collect())
    }

    fn disclose(&self, step: &Step) -> Disclosure {
        let &Step::Withdrawal { seat } = step else { return Disclosure::default() };
        Disclosure::public("it bids 1").tell([seat], Detail::new())
    }

    fn default_action(&self, _: Seat) -> Option<String> {
        Some("1".to_owned())
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        self.apply(seat, "1").map(drop)
    }

    /// It ignores the seat and the turn, which the gateway must make up for.
    fn legal(&self, _: &Query) -> Result<Vec<LegalAction>, Violation> {
        Ok((1..=9).map(|bid: u8| LegalAction::new(bid.to_string(), None)).collect())
    }

    fn standing(&self) -> Standing {
        let with = |bid| {
            (0..).map(Seat).zip(self.0).filter(move |&(_, own)| own == bid).map(|(seat, _)| seat)
        };
        let to_move: Vec<_> = with(0).collect();
        let outcome = to_move
            .is_empty()
            .then(|| Outcome::new("SOLD", with(self.0.into_iter().max().unwrap())));
        Standing::new(format!("{:?}", self.0), to_move, self.0.map(f64::from).into(), outcome)
    }

    fn picture(&self, viewer: Option<Seat>) -> Picture {
        Picture::new(
            viewer.map_or(String::new(), |seat| self.0[seat.index()].to_string()),
            "",
            Detail::new(),
        )
    }

    fn encode(&self) -> Vec<u8> {
        self.0.to_vec()
    }
}
