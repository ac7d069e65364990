use teban_proto::game::v1::{Action, Traits};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{ChanceDrawn, Event, MatchStatus, Visibility};
use teban_proto::rules::v1::{Ruling, Standing};
use teban_referee::*;

use crate::harness::*;
use crate::toy::Toy;

const TAKEBACK: Command = Command::RequestTakeback { seat: None, to_version: None };

fn drawn(harness: &mut Harness, version: usize) -> &mut ChanceDrawn {
    let Some(Kind::ChanceDrawn(drawn)) = &mut harness.events[version - 1].kind else { panic!() };
    drawn
}

fn a_draw() -> Event {
    Event { kind: Some(Kind::ChanceDrawn(ChanceDrawn::default())), ..Event::default() }
}

/// The values come from the Python in docs/chance-and-secrets.md.
#[test]
fn draws_follow_the_published_method() {
    let (seed, mut inputs) = (Vec::from_iter(0..32), DrawInputs::new("match"));
    assert_eq!(inputs.draw(&seed, &[6; 10]), [0, 5, 3, 3, 3, 3, 2, 1, 3, 1]);
    inputs.follow(&a_draw());
    let kind = Some(Kind::SeatTaken(Default::default()));
    inputs.follow(&Event { entropy: "salt".into(), kind, ..Event::default() });
    let large = 3_000_000_000;
    assert_eq!(
        inputs.draw(&seed, &[large, large, large, large, 1, 52]),
        [882635363, 2103357447, 1494247289, 827913748, 0, 4]
    );
}

fn chi_square(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
}

#[test]
fn a_million_draws_are_uniform_and_independent() {
    let (mut inputs, event) = (DrawInputs::new("match"), a_draw());
    let (mut two_dice, mut in_a_row, mut cards, mut thirds) = ([0; 36], [0; 36], [0; 52], [0; 3]);
    let mut last_die = 0;
    for draw in 0..1_000_000 {
        // Without rejection, the first third of this bound would come twice as often as the others.
        let values = inputs.draw(&[7; 32], &[6, 6, 52, 3 << 30]);
        let [die, other, card, large] = [0, 1, 2, 3].map(|index| values[index] as usize);
        two_dice[die * 6 + other] += 1;
        in_a_row[last_die * 6 + die] += draw % 2;
        cards[card] += 1;
        thirds[large >> 30] += 1;
        last_die = die;
        inputs.follow(&event);
    }
    // The 99.9th percentiles for 35, 51 and 2 degrees of freedom.
    let tests = [(&two_dice[..], 66.62), (&in_a_row, 66.62), (&cards, 87.97), (&thirds, 13.82)];
    for (counts, critical) in tests {
        println!("{} cells: {:.1}", counts.len(), chi_square(counts));
        assert!(chi_square(counts) < critical, "{counts:?}");
    }
}

#[test]
fn the_first_draw_comes_when_the_match_starts_and_puts_it_under_way() {
    let mut harness = Harness::with_traits(DICE, &["ann", ""]);
    assert_eq!((harness.events.len(), harness.state.status()), (1, MatchStatus::Open));
    harness.does("bob", Command::join(None));
    assert_eq!(harness.kinds_after(1), ["seat_taken", "chance_drawn"]);
    assert!(harness.events.iter().all(|event| event.format == 2));
    for command in [Command::Leave { seat: None }, Command::Abort] {
        assert_eq!(harness.ask("bob", command), Err("MATCH_UNDER_WAY"));
    }
    assert_eq!(Harness::of(&["ann"]).play().last().format, 1);
}

#[test]
fn entropy_changes_every_later_draw_and_an_offer_changes_none() {
    let rolls = |entropy: &str, offers: bool| {
        let mut harness = Harness::with_traits(DICE, &["ann", "bob"]);
        if offers {
            harness.does("ann", Command::OfferDraw { seat: None });
        }
        let action = Action { text: "move".into(), detail: None };
        harness.does(
            "ann",
            Command::Act { seat: None, action, turn_version: None, entropy: entropy.into() },
        );
        (0..8).for_each(|_| _ = harness.does(HOST, act("roll")));
        assert_eq!(harness.mismatch(), None);
        harness.line[2..].to_vec()
    };
    assert_eq!(rolls("", false), rolls("", true));
    assert_ne!(rolls("", false), rolls("salt", false));
}

#[test]
fn an_actions_entropy_does_not_change_the_draw_that_it_makes_due() {
    let rolls = |entropy: &str| {
        let mut harness = Harness::with_traits(DICE, &["ann"]);
        let (action, entropy) = (Action { text: "roll".into(), detail: None }, entropy.into());
        harness.does("ann", Command::Act { seat: None, action, turn_version: None, entropy });
        harness.does("ann", act("roll"));
        [4, 6].map(|version| drawn(&mut harness, version).values.clone())
    };
    let ([first, second], [retried, later]) = (rolls("salt"), rolls("pepper"));
    assert!(first == retried && second != later);
}

#[test]
fn verification_finds_an_altered_draw_even_if_the_rules_would_accept_it() {
    let reason = |alter: fn(&mut Harness)| {
        let mut harness = Harness::with_traits(DICE, &["ann"]);
        harness.does("ann", act("roll")).does("ann", act("mate"));
        alter(&mut harness);
        let found = Audit::open(harness.events.clone()).unwrap().draw_mismatch().cloned();
        (found.map(|found| found.version), harness.mismatch())
    };
    assert_eq!(reason(|_| {}), (None, None));
    assert_eq!(reason(|harness| drawn(harness, 4).values[1] ^= 1), (Some(4), Some(4)));
    assert_eq!(
        reason(|harness| harness.events[1].entropy = "the server's".into()),
        (Some(2), Some(2))
    );
    let other_seed = |harness: &mut Harness| {
        let Some(Kind::MatchCreated(created)) = &mut harness.events[0].kind else { panic!() };
        created.seed[0] ^= 1;
    };
    assert_eq!(reason(other_seed), (Some(1), Some(1)));
    // Loaded dice follow from the seed, but the rules asked for others.
    let loaded = |harness: &mut Harness| {
        let first = drawn(harness, 2);
        (first.bounds, first.values) = (vec![1, 1], vec![0, 0]);
    };
    assert_eq!(reason(loaded), (None, Some(2)));
}

#[test]
fn the_ending_reveals_the_seed_unless_the_secrets_are_kept() {
    for (traits, reveals) in
        [(DICE, true), (CARDS, false), (Traits { reveal_at_end: true, ..CARDS }, true)]
    {
        let mut harness = Harness::with_traits(traits, &["ann"]);
        let seed = &harness.does("ann", act("mate")).state.ending().unwrap().seed;
        assert_eq!(*seed, if reveals { vec![1; 32] } else { vec![] });
        assert_eq!(
            (harness.state.created().seed_hash.clone(), harness.mismatch()),
            (seed_hash(&[1; 32]), None)
        );
    }
}

#[test]
fn a_takeback_cannot_cross_a_draw() {
    let mut harness = Harness::with_traits(DICE, &["ann"]);
    assert_eq!(harness.does("ann", act("roll")).ask("ann", TAKEBACK), Err("CANNOT_TAKE_BACK"));
    assert_eq!(harness.play().does("ann", TAKEBACK).line.len(), 3);
}

#[test]
fn a_fork_from_just_before_a_draw_makes_its_own() {
    let mut parent = Harness::with_traits(DICE, &["ann", "bob"]);
    parent.does("ann", act("roll")).does("bob", act("mate"));
    let replay = Replay::of(parent.events[..3].to_vec(), &parent.events[3..]).unwrap();
    let inheritance = replay.fork(Visibility::Public).unwrap();
    let toy = Toy { traits: DICE, ..Toy::default() };
    let mut fork = Harness::playing(toy, terms(&["cy", ""], None), &inheritance);
    assert_eq!(fork.line[..], parent.line[..2]);
    fork.does("di", Command::join(None)).does("di", act("mate"));
    assert_eq!(
        fork.kinds_after(3),
        ["seat_taken", "chance_drawn", "action_accepted", "match_ended"]
    );
    assert_ne!(fork.line[2], parent.line[2]);
    assert_eq!(fork.mismatch(), None);
}

#[test]
fn an_imported_record_brings_its_own_draws_and_has_no_seed() {
    let mut played = Harness::with_traits(DICE, &["ann"]);
    played.does("ann", act("roll")).does("ann", act("mate"));
    let (toy, steps) = (played.toy, played.line.to_vec());
    let creation = creation(HOST, toy, terms(&[""], None), [9; 32]);
    let judged = steps.clone().into_iter().zip(toy.rulings(&[], steps.clone()));
    played.events = creation.import(judged, None).unwrap();
    let imported = Audit::open(played.events.clone()).unwrap();
    assert_eq!((imported.case(0).steps, &imported.state().created().seed_hash), (steps, &vec![]));
    assert_eq!(played.mismatch(), None);
}

#[test]
fn a_ruling_that_needs_a_missing_trait_or_draws_for_ever_is_a_fault() {
    let fault = |traits, ruling: Ruling| {
        let harness = Harness::with_traits(traits, &["ann"]);
        let answers = vec![Answer::Ruling(Some(Ruling { text: "move".into(), ..ruling })); 300];
        let (moment, evidence) = (Moment::at(harness.time, &[]), Evidence::new(&answers));
        match harness.state.decide(&caller("ann"), &act("move"), None, moment, evidence) {
            Err(Halt::Fault(fault)) => fault.to_string(),
            other => panic!("{other:?}"),
        }
    };
    let asking = |chance| Ruling {
        standing: Some(Standing { chance, ..Default::default() }),
        ..Default::default()
    };
    assert!(fault(Traits::default(), asking(vec![6])).ends_with("lacks the trait `chance`"));
    assert!(fault(DICE, asking(vec![6, 0])).ends_with("each is at least 1"));
    assert!(fault(DICE, asking(vec![6])).contains("at most 256 draws"));
    let noted = Ruling { notes: vec![Default::default()], ..Default::default() };
    assert!(fault(DICE, noted).ends_with("lacks the trait `secrets`"));
    let masked = Ruling { public_text: "a card".into(), ..Default::default() };
    assert!(fault(DICE, masked).ends_with("lacks the trait `secrets`"));
}
