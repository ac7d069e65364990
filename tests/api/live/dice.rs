//! Chance and secrets, with Liar's Dice.

use teban_proto::log::v1::ChanceDrawn;
use teban_proto::rules::v1::StartRequest;
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;

use super::*;

pub fn dice() -> CreateMatchRequest {
    new_match("liars_dice", "two", 2)
}

fn rolls(events: &[Event]) -> Vec<ChanceDrawn> {
    let roll = |event: &Event| match &event.kind {
        Some(Kind::ChanceDrawn(drawn)) => Some(drawn.clone()),
        _ => None,
    };
    events.iter().filter_map(roll).collect()
}

/// The seats whose cups these events show, and whether they hold anything else that is secret.
pub fn shown(events: &[Event]) -> (Vec<i32>, bool) {
    let is_bare = |event: &Event| match &event.kind {
        Some(Kind::MatchCreated(created)) => {
            created.seed.is_empty() && created.first_chance.is_empty()
        }
        Some(Kind::ChanceDrawn(drawn)) => {
            drawn.values.is_empty() && drawn.bounds.is_empty() && drawn.position_digest == 0
        }
        Some(Kind::ActionAccepted(accepted)) => {
            accepted.position_digest == 0 && accepted.secret.is_none()
        }
        _ => true,
    };
    let notes = rolls(events).into_iter().flat_map(|roll| roll.notes);
    (notes.flat_map(|note| note.seats).collect(), !events.iter().all(is_bare))
}

async fn first_page(caller: &Caller, id: &str) -> Vec<Event> {
    caller.watch(id).await.message().await.unwrap().unwrap().events
}

#[tokio::test]
async fn each_viewer_is_shown_only_what_is_theirs_until_the_end() {
    let stack = Stack::start().await;
    let (host, [red, blue]) = (stack.host(0), ["p0", "p1"].map(|id| stack.player(1, id)));
    let (spectator, auditor) =
        (stack.player(0, "eve"), stack.with_scopes("auditor", &[Scope::Feed, Scope::Secrets]));
    let id = host.begin(CreateMatchRequest { allow_assistance: true, ..dice() }).await;
    assert_eq!(shown(&red.play(&id, "1x2").await.unwrap().events), (vec![], false));
    for (viewer, seats) in
        [(&red, vec![0]), (&blue, vec![1]), (&spectator, vec![]), (&host, vec![])]
    {
        assert_eq!(shown(&first_page(viewer, &id).await), (seats.clone(), false));
        for version in [None, Some(2)] {
            let text = viewer.get_at(&id, version).await.unwrap().position.unwrap().text;
            assert_eq!(text.matches('?').count(), 10 - 5 * seats.len(), "{text}");
        }
        let asked = ask!(viewer, get_match, GetMatchRequest { match_id: &id, seat: 1 });
        let legal =
            ask!(viewer, list_legal_actions, ListLegalActionsRequest { match_id: &id, seat: 1 });
        assert_eq!([asked.is_ok(), legal.is_ok()], [seats == [1]; 2]);
        let fork = ask!(viewer, fork_match, ForkMatchRequest { match_id: &id });
        assert_refused(fork, Code::PermissionDenied, "SECRET");
        let record = ask!(viewer, get_record, GetRecordRequest { match_id: &id });
        assert_refused(record, Code::PermissionDenied, "SECRET");
        let line = ask!(viewer, view_line, ViewLineRequest { match_id: &id });
        assert_refused(line, Code::PermissionDenied, "SECRET");
        assert!(!viewer.get(&id).await.can_study);
        let subject = Some(Subject { match_id: id.clone(), ..Default::default() });
        let playouts = viewer
            .simulation()
            .run_playouts(RunPlayoutsRequest { subject, ..Default::default() })
            .await;
        assert_refused(playouts, Code::PermissionDenied, "SECRET");
    }
    assert_eq!(shown(&stack.log().await), (vec![], false));
    assert_eq!(shown(&auditor.events_after("").await.unwrap().0), (vec![0, 1], true));
    assert!(!auditor.get(&id).await.position.unwrap().text.contains('?'));

    ask!(blue, resign, ResignRequest { match_id: &id }).unwrap();
    assert_eq!(shown(&spectator.await_end(&id).await), (vec![0, 1], true));
    let fork = ask!(spectator, fork_match, ForkMatchRequest { match_id: &id, version: 2 }).unwrap();
    let first_roll = red.get_at(&id, Some(2)).await.unwrap().position.unwrap();
    assert_eq!(fork.r#match.unwrap().position.unwrap().diagram, first_roll.diagram);
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_players_stream_has_their_cup_only_when_they_read_it_themselves() {
    let stack = Stack::start().await;
    stack.host(0).begin(dice()).await;
    for (reader, seats) in [(stack.player(0, "p1"), vec![1]), (stack.host(0), vec![])] {
        let request = WatchPlayerRequest { player_id: "p1".into(), ..Default::default() };
        let page =
            reader.players().watch_player(request).await.unwrap().into_inner().message().await;
        let events: Vec<_> =
            page.unwrap().unwrap().events.into_iter().filter_map(|own| own.event).collect();
        assert_eq!((rolls(&events).len(), shown(&events)), (1, (seats, false)));
    }
}

#[tokio::test]
async fn a_watch_shows_the_cup_of_whoever_holds_the_seat_at_the_deal() {
    let stack = Stack::start().await;
    let request = CreateMatchRequest { seats: vec![Seat::default(); 2], ..dice() };
    let id = stack.host(0).begin(request).await;
    let [eve, ann, bob] = ["eve", "ann", "bob"].map(|id| stack.player(1, id));
    ask!(eve, join_match, JoinMatchRequest { match_id: &id }).unwrap();
    let watches = [eve.watch(&id).await, ann.watch(&id).await];
    ask!(eve, leave_match, LeaveMatchRequest { match_id: &id }).unwrap();
    ask!(ann, join_match, JoinMatchRequest { match_id: &id, entropy: "ann's" }).unwrap();
    let joined = ask!(bob, join_match, JoinMatchRequest { match_id: &id }).unwrap();
    assert_eq!(shown(&joined.events), (vec![1], false));
    for (mut watch, seats) in watches.into_iter().zip([vec![], vec![0]]) {
        let mut events = Vec::new();
        while rolls(&events).is_empty() {
            events.extend(watch.message().await.unwrap().unwrap().events);
        }
        assert_eq!((shown(&events), &*events[3].entropy), ((seats, false), "ann's"));
    }
    assert_refused(
        ask!(bob, leave_match, LeaveMatchRequest { match_id: &id }),
        Code::FailedPrecondition,
        "MATCH_UNDER_WAY",
    );
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_repeat_gets_the_first_roll_and_a_rematch_a_new_seed() {
    let stack = Stack::start().await;
    let request = CreateMatchRequest { request_id: "once".into(), ..dice() };
    let [first, again] = [0, 1]
        .map(|gateway| Caller::new(&stack.gateways[gateway].url(), &token("p0", &[Scope::Host])));
    let begun = first.create(request.clone()).await.unwrap();
    assert_eq!(again.create(request).await.unwrap(), begun);
    let id = begun.match_id;
    first.play(&id, "1x1").await.unwrap();
    let challenge = async |gateway| {
        stack.player(gateway, "p1").submit(submission(&id, "call", "liar")).await.unwrap()
    };
    let answer = challenge(0).await;
    assert_eq!(shown(&answer.events), (vec![1], false));
    ask!(first, resign, ResignRequest { match_id: &id }).unwrap();
    assert_eq!(challenge(1).await, answer);

    let rematch =
        ask!(stack.host(0), rematch, RematchRequest { match_id: &id }).unwrap().r#match.unwrap();
    let hash = async |id| match first_page(&first, id).await.remove(0).kind {
        Some(Kind::MatchCreated(created)) => created.seed_hash,
        other => panic!("{other:?}"),
    };
    assert_ne!(hash(&id).await, hash(&rematch.match_id).await);
}

#[tokio::test]
async fn six_bots_play_to_the_end() {
    let stack = Stack::start().await;
    let seats = (0..6).map(|seat| Seat { bot_level: 1 + seat % 5, ..Seat::default() }).collect();
    let options = object(serde_json::json!({"dice": 1}));
    let id = stack
        .host(0)
        .begin(CreateMatchRequest { variant: "six".into(), seats, options, ..dice() })
        .await;
    assert_eq!(rolls(&stack.host(1).await_end(&id).await).len(), 5);
    assert_eq!(stack.host(0).get(&id).await.outcome.unwrap().reason, "LAST_WITH_DICE");
    stack.assert_verifies().await;
}

#[tokio::test]
async fn the_feed_leaves_such_a_match_out_unless_the_reader_knows_its_format() {
    let stack = Stack::start().await;
    stack.host(0).begin(dice()).await;
    stack.host(0).classic().await;
    for (max_format, formats, left_out) in [(0, vec![1], 2), (1, vec![1], 2), (2, vec![2, 2, 1], 0)]
    {
        let pages = stack
            .host(0)
            .feed()
            .read_feed(ReadFeedRequest { max_format, ..Default::default() })
            .await;
        let page = pages.unwrap().into_inner().message().await.unwrap().unwrap();
        let found: Vec<_> = page.events.iter().map(|event| event.format).collect();
        assert_eq!((found, page.left_out, page.missing), (formats, left_out, 0));
    }
}

#[tokio::test]
async fn verification_finds_a_draw_that_was_altered_in_the_database() {
    let stack = Stack::start().await;
    let id = stack.host(0).begin(dice()).await;
    let mut database = stack.connect().await;
    let read = sqlx::query_scalar("SELECT body FROM events WHERE kind = 'chance_drawn'");
    let mut body: Vec<u8> = read.fetch_one(&mut database).await.unwrap();
    // The values come first after the header, and their key and length take two bytes.
    let first_value = 1 + usize::from(body[0]) + 2;
    body[first_value] = (body[first_value] + 1) % 6;
    database.execute("ALTER TABLE events DISABLE TRIGGER append_only").await.unwrap();
    let write = sqlx::query("UPDATE events SET body = $1 WHERE kind = 'chance_drawn'").bind(body);
    write.execute(&mut database).await.unwrap();
    let [found] = &stack.verify().await.unwrap().details[..] else { panic!() };
    assert_eq!((&found.match_id, found.version, &*found.reason), (&id, 2, "CHANCE"));
}

#[tokio::test]
async fn the_rules_refuse_a_gateway_that_knows_no_traits() {
    let service = teban_rules::start(config(&[])).await.unwrap();
    let mut rules = RulesServiceClient::new(Caller::new(&service.url(), SERVICE_SECRET).0);
    for (game, reason) in [("liars_dice", Some("GATEWAY_TOO_OLD")), ("shogi", None)] {
        let start =
            rules.start(StartRequest { game: game.into(), ..Default::default() }).await.unwrap();
        assert_eq!(start.into_inner().violation.map(|refusal| refusal.reason).as_deref(), reason);
    }
}
