//! Bots in games that the simulation service does not know.

use std::sync::{Arc, Mutex};

use teban_game::{Game, GameInfo, Picture, Seat as GameSeat, Setup, State, Step, Violation};
use teban_proto::log::v1::Takeover;
use teban_rules::{Catalog, Policy, Rng, Sampler};
use teban_runtime::Running;

use super::auction::Auction;
use super::bots::with_bots;
use super::race::Race;
use super::*;

/// The auction, with a bot that a test chooses.
#[derive(Clone)]
struct Bidder {
    policy: fn(u8) -> Option<String>,
    /// What the sampler has been shown.
    seen: Arc<Mutex<Vec<String>>>,
}

impl Bidder {
    fn new(policy: fn(u8) -> Option<String>) -> Self {
        Self { policy, seen: Arc::default() }
    }
}

impl Game for Bidder {
    fn info(&self) -> GameInfo {
        Auction.info()
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        Auction.resolve(setup)
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        Auction.start(setup)
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Auction.decode(bytes)
    }
}

impl Policy for Bidder {
    fn choose(&self, _: GameSeat, _: &Picture, level: u8, _: &mut Rng) -> Option<String> {
        (self.policy)(level)
    }
}

impl Sampler for Bidder {
    /// It guesses that the others have bid 8.
    fn sample(
        &self,
        setup: &Setup,
        own: GameSeat,
        picture: &Picture,
        _: &mut Rng,
    ) -> Result<Box<dyn State>, Violation> {
        self.seen.lock().unwrap().push(picture.text.clone());
        let others = (0..4).map(GameSeat).filter(|&seat| seat != own);
        let bids: Vec<_> = others.map(|seat| Step::Action { seat, text: "8".into() }).collect();
        let mut state = self.start(setup)?;
        state.follow(&bids).map(|()| state)
    }
}

/// A stack with this extra rules service. The simulation service's address has no such service.
async fn with_extra(rules: &Running) -> Stack {
    let mut stack = Stack::start().await;
    for gateway in stack.gateways.drain(..) {
        gateway.stop().await;
    }
    let (own, url) = (stack.rules.url(), rules.url());
    let flags = ["--extra-rules-url", &url, "--extra-rules-secret", SERVICE_SECRET];
    for history in &stack.histories {
        stack.gateways.push(gateway_with(&own, &history.url(), &own, &flags).await);
    }
    stack
}

async fn serve(catalog: Catalog) -> (Running, Stack) {
    let rules = teban_rules::start_extra(config(&[]), catalog).await.unwrap();
    let stack = with_extra(&rules).await;
    (rules, stack)
}

async fn levels(stack: &Stack, game: &str) -> i32 {
    let list = async || {
        let games = ask!(stack.host(0), list_games, ListGamesRequest {})?.games;
        games.into_iter().find(|listed| listed.id == game).ok_or(Status::unavailable("not yet"))
    };
    retry_while(Code::Unavailable, list).await.abilities.unwrap().bot_levels
}

/// The bids of an auction between bots.
async fn bids(stack: &Stack, level: i32) -> Vec<f64> {
    assert!(levels(stack, "auction").await >= level);
    let request = with_bots(level, &[0, 1, 2, 3], new_match("auction", "", 4));
    let id = stack.host(0).begin(request).await;
    assert_eq!(moves(&stack.host(0).await_end(&id).await).len(), 4, "no bot resigns");
    stack.host(0).get(&id).await.scores
}

#[tokio::test]
async fn a_served_game_has_five_levels_and_needs_no_simulation_service() {
    let (_rules, stack) = serve(Catalog::default().with(Race::to(3))).await;
    assert_eq!(levels(&stack, "race").await, 5);
    let id = stack.host(0).begin(with_bots(5, &[0, 1], new_match("race", "turns", 2))).await;
    assert_eq!(moves(&stack.host(0).await_end(&id).await), ["step"; 5]);
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_service_without_the_call_gets_a_random_level_1_that_can_take_over() {
    let catalog = Catalog::default().with(Race::to(1));
    let rules = teban_rules::start_with(config(&[]), catalog).await.unwrap();
    let (stack, race) = (with_extra(&rules).await, new_match("race", "turns", 2));
    assert_eq!(levels(&stack, "race").await, 1);
    let too_strong = stack.host(0).create(with_bots(2, &[1], race.clone())).await;
    assert_refused(too_strong, Code::InvalidArgument, "INVALID_BOT_LEVEL");

    let takeover = Some(Takeover { after: Some(span(1000)), bot_level: 1 });
    let id = stack.host(0).begin(CreateMatchRequest { takeover, ..race }).await;
    assert_eq!(moves(&stack.host(0).await_end(&id).await), ["step"]);
}

#[tokio::test]
async fn a_game_with_secrets_and_no_sampler_is_played_at_random() {
    let (_rules, stack) = serve(Catalog::default().with(Auction)).await;
    assert_eq!(levels(&stack, "auction").await, 1);
    let mut seen = Vec::new();
    for _ in 0..5 {
        seen.extend(bids(&stack, 1).await);
    }
    assert!(seen.iter().any(|&bid| bid != seen[0]), "{seen:?}");
}

#[tokio::test]
async fn a_bot_searches_samples_made_from_its_own_view() {
    let bidder = Bidder::new(|_| None);
    let (_rules, stack) = serve(Catalog::default().with_sampler(bidder.clone())).await;
    assert_eq!(levels(&stack, "auction").await, 5);
    let id = stack.host(0).begin(new_match("auction", "", 4)).await;
    for player in &PLAYERS[..3] {
        stack.player(0, player).play(&id, "2").await.unwrap();
    }
    ask!(stack.host(0), seat_bot, SeatBotRequest { match_id: &id, seat: 3, bot_level: 2 }).unwrap();
    stack.host(0).await_end(&id).await;
    // A bot that knew the true bids would win with any bid above 2.
    assert_eq!(stack.host(0).get(&id).await.scores, [2.0, 2.0, 2.0, 9.0]);
    assert!(bidder.seen.lock().unwrap().iter().all(|text| text == "0"));
}

#[tokio::test]
async fn an_action_that_makes_the_rules_fail_is_not_chosen_for_ever() {
    let (_rules, stack) =
        serve(Catalog::default().with_policy(Bidder::new(|_| Some("crash".into())))).await;
    assert!(bids(&stack, 1).await.iter().all(|bid| (1.0..=9.0).contains(bid)));
}

#[tokio::test]
async fn a_policy_gets_its_level_and_one_that_fails_holds_no_match_up() {
    let bidder = Bidder::new(|level| match level {
        1 => panic!("a bug in the bot"),
        2 => Some("an illegal bid".to_owned()),
        3 => None,
        _ => Some(level.to_string()),
    });
    let (_rules, stack) = serve(Catalog::default().with_policy(bidder)).await;
    for level in 1..=3 {
        assert!(bids(&stack, level).await.iter().all(|bid| (1.0..=9.0).contains(bid)));
    }
    assert_eq!(bids(&stack, 4).await, [4.0; 4]);
}
