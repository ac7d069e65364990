use teban_referee::Version;

use super::*;
use crate::error::Error;

fn public() -> Terms {
    terms(["ann", "bob"], Visibility::Public)
}

#[tokio::test]
async fn a_repeated_creation_gives_the_match_as_it_began_even_if_it_would_now_be_refused() {
    let (_fake, matches, _) = started().await;
    let first = matches.create(&key("1", "x"), public()).await.unwrap();
    matches.send(MatchId::parse(&first.match_id).unwrap(), "ann", "2", act("a")).await.unwrap();
    assert_eq!(matches.create(&key("1", "x"), public()).await.unwrap(), first);
    assert_eq!(matches.create(&key("1", "x"), Terms::default()).await.unwrap(), first);
    let refused = matches.create(&key("2", "x"), Terms::default()).await;
    assert!(matches!(refused, Err(Error::Invalid("WRONG_SEAT_COUNT", _))));
}

#[tokio::test]
async fn a_creation_that_reuses_an_id_is_refused_with_no_read() {
    let (fake, matches, _) = started().await;
    matches.create(&key("1", "x"), public()).await.unwrap();
    fake.take_calls();
    assert!(matches!(matches.create(&key("1", "y"), public()).await, Err(Error::RequestIdReused)));
    assert_eq!(fake.take_calls(), ["GetCreator", "Start", "Append"]);
}

#[tokio::test]
async fn a_fork_goes_on_from_the_steps_up_to_its_version() {
    let (_fake, matches, id) = started().await;
    matches.send(id, "ann", "1", act("a")).await.unwrap();
    matches.send(id, "bob", "2", act("b")).await.unwrap();
    matches.send(id, "host", "3", Command::Adjudicate { winners: Vec::new() }).await.unwrap();
    let (carol, key) = (caller("carol"), key("1", ""));
    let fork = matches.creator.fork(&carol, &key, (id, Some(Version(2))), Terms::default()).await;
    let Match { version, scores, seats_to_move, seats, .. } = fork.unwrap().into_inner();
    assert_eq!(
        (version, scores[0], seats_to_move, &*seats[1].player_id),
        (2, 1.0, vec![1], "carol")
    );
}
