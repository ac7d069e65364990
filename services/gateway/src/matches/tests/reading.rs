use teban_referee::Version;

use super::*;
use crate::error::Error;

#[tokio::test]
async fn a_read_never_trusts_the_cache() {
    let (fake, matches, id) = started().await;
    gateway(&fake).await.send(id, "ann", "1", act("a")).await.unwrap();
    let found = matches.reader.get(&caller("carol"), id, None, None).await.unwrap().into_inner();
    assert_eq!((found.version, found.scores[0]), (2, 1.0));
    let missing = matches.reader.get(&caller("carol"), id, Some(Version(3)), None).await;
    assert!(matches!(missing, Err(Error::NoSuchVersion { newest: 2, .. })));
}

#[tokio::test]
async fn an_outsider_gets_nothing_of_a_private_match() {
    let (_fake, matches, _) = started().await;
    let (id, carol) = (matches.start(Visibility::Private).await, &caller("carol"));
    let check = Check { action: Action::default(), seat: None, ignore_turn: false };
    let query = LegalQuery { seat: None, ignore_turn: false, filter: None, include_detail: false };
    for error in [
        matches.reader.get(carol, id, None, None).await.err(),
        matches.reader.get(carol, id, Some(Version(1)), None).await.err(),
        matches.reader.line(carol, id, None).await.err(),
        matches.reader.check(carol, id, check).await.err(),
        matches.reader.legal(carol, id, query).await.err(),
        matches.log.watch(carol.clone(), id, 0, String::new()).await.err(),
        matches.records.export(carol, id, String::new()).await.err(),
        matches.creator.fork(carol, &key("1", ""), (id, None), Terms::default()).await.err(),
        matches.creator.rematch(carol, id, None).await.err(),
        matches.send(id, "carol", "1", Command::join(None)).await.err(),
    ] {
        assert!(matches!(error, Some(Error::Hidden(_))), "{error:?}");
    }
}

#[tokio::test]
async fn an_invitation_code_is_shown_only_to_those_who_may_invite() {
    let (_fake, matches, _) = started().await;
    let created =
        matches.create(&key("1", ""), terms(["ann", ""], Visibility::Private)).await.unwrap();
    assert_eq!(created.invitation_code.len(), 20);
    let (id, feed) =
        (MatchId::parse(&created.match_id).unwrap(), Caller { sees_all: true, ..caller("job") });
    assert_eq!(
        matches.reader.get(&feed, id, None, None).await.unwrap().into_inner().invitation_code,
        ""
    );
}

#[tokio::test]
async fn a_check_reports_an_illegal_action_but_fails_with_its_rules() {
    let (fake, matches, id) = started().await;
    let ann = caller("ann");
    let check = || {
        let action = Action { text: "illegal".into(), detail: None };
        matches.reader.check(&ann, id, Check { action, seat: None, ignore_turn: false })
    };
    assert_eq!(check().await.unwrap().into_inner().violation.unwrap().reason, "ILLEGAL");
    fake.services().rules_fail = true;
    assert!(
        matches!(check().await, Err(Error::Violation(violation)) if violation.reason == "RULES_FAILED")
    );
}

#[tokio::test]
async fn verification_finds_an_event_that_does_not_fit_its_match() {
    let (fake, matches, id) = started().await;
    matches.send(id, "ann", "1", act("a")).await.unwrap();
    assert_eq!(matches.auditor.verify(vec![id]).await.unwrap()[0].mismatch, None);
    fake.services().matches.get_mut(&id.to_string()).unwrap()[1].seats_to_move = vec![0];
    let mismatch = matches.auditor.verify(vec![id]).await.unwrap().remove(0).mismatch.unwrap();
    assert_eq!((mismatch.version, &*mismatch.reason), (2, "TURN"));
}
