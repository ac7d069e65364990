use futures_util::TryStreamExt;
use serde_json::{Value, json};
use teban_game::{Game, Setup};
use teban_proto::game::v1::Budget;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::event::Kind;
use teban_proto::skills::v1::{Goal, Report};
use teban_skills::Skills;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::stack::*;

/// "Echo" rejects whatever it hears, in the same play and in the next. "Tap" also hears itself.
const ECHOES: &str = r#"format 1
kit "echoes"
fn hit_damage(damage, hit, stats) = damage * hit
kind tapper {
  on use { deal(10, 1) }
  on listen { require false }
}
skill "Tap": tapper { listening_actions { "Tap.use.emitted.global.damage": listen } }
skill "Echo": tapper { listening_actions { "Tap.use": listen } }
"#;

fn fight(options: Value) -> CreateMatchRequest {
    CreateMatchRequest { options: object(options), ..new_match("skills", "", 1) }
}

fn request(kit: &str, plan: &str, fight_ms: f64) -> RunSkillsRequest {
    RunSkillsRequest { kit: kit.to_owned(), plan: plan.to_owned(), fight_ms, ..Default::default() }
}

async fn run(caller: &Caller, request: RunSkillsRequest) -> Result<Report, Status> {
    Ok(caller.simulation().run_skills(request).await?.into_inner().report.unwrap())
}

#[tokio::test]
async fn a_match_goes_on_through_two_gateways_and_a_rules_restart_and_its_plan_gives_its_score() {
    let stack = Stack::start().await;
    let players = [0, 1].map(|gateway| stack.player(gateway, "p0"));
    let id = &players[0].create(fight(json!({"fight_ms": 5000}))).await.unwrap().match_id;
    for (index, text) in ["cast \"cry\"", "CAST \"brand\"", "CAST \"slash\""].iter().enumerate() {
        players[index % 2].play(id, text).await.unwrap();
    }

    let address = stack.rules.url().replace("http://", "");
    stack.rules.stop().await;
    let _rules = teban_rules::start(config(&["--listen", &address])).await.unwrap();
    for (player, text) in players.iter().zip(["CAST \"erupt\"", "ELAPSE 4000"]) {
        let mut answer = player.submit(submission(id, &text[..4], text)).await;
        while answer.as_ref().is_err_and(|status| status.code() == Code::Unavailable) {
            answer = player.submit(submission(id, &text[..4], text)).await;
        }
        answer.unwrap();
    }
    let current = players[0].get(id).await;
    assert_eq!(current.outcome.unwrap().reason, "FIGHT_OVER");

    let plan = String::from_utf8(players[1].export(id, "").await.unwrap().content).unwrap();
    let report = run(&players[0], request("", &plan, 0.0)).await.unwrap();
    assert_eq!((vec![report.total_damage], report.clock), (current.scores.clone(), 6400.0));
    let casts: Vec<_> = report.casts.iter().map(|cast| &*cast.skill).collect();
    assert_eq!(casts, ["Battle Cry", "Firebrand", "Slash", "Eruption"]);
    let imported = players[0].import(&plan).await.unwrap().remove(0).match_id;
    assert_eq!(players[0].get(&imported).await.scores, current.scores);
}

#[tokio::test]
async fn a_cast_on_cooldown_is_refused_with_the_time_left_but_in_a_plan_it_is_only_reported() {
    let stack = Stack::start().await;
    let (host, cry) = (stack.host(0), "CAST \"Battle Cry\"");
    let id = &host.create(fight(json!({}))).await.unwrap().match_id;
    assert!(host.legal(id).await.contains(&cry.to_owned()));
    host.play(id, cry).await.unwrap();
    assert!(!host.legal(id).await.contains(&cry.to_owned()));
    let refusal =
        assert_refused(host.play(id, cry).await, Code::FailedPrecondition, "SKILL_NOT_READY");
    assert!(refusal.message().contains("29700 ms left"), "{}", refusal.message());
    assert_refused(host.play(id, "CAST \"Slosh\"").await, Code::InvalidArgument, "UNKNOWN_SKILL");
    assert_eq!(moves(&stack.log().await), [cry]);

    let report = run(&host, request("ember", &format!("{cry}\n{cry}"), 0.0)).await.unwrap();
    let refusals: Vec<_> =
        report.refusals.iter().map(|refusal| (refusal.line, refusal.cooldown_left)).collect();
    assert_eq!(refusals, [(2, 29_700.0)]);
}

#[tokio::test]
async fn a_listeners_rejection_refuses_nothing_and_only_damage_and_time_are_stored() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let current = host.create(fight(json!({"kit": ECHOES}))).await.unwrap();
    assert_eq!(current.variant, "custom");
    for _ in 0..2 {
        let event = host.play(&current.match_id, "CAST \"Tap\"").await.unwrap().events.remove(0);
        let Some(Kind::ActionAccepted(accepted)) = event.kind else { panic!("{event:?}") };
        let effects = Value::from(accepted.effects.unwrap().to_json());
        assert_eq!(effects, json!({"damage_by_skill": {"Tap": 10}, "elapsed": 0}));
    }
}

#[test]
fn the_state_that_travels_does_not_grow_with_the_kits_text() {
    let size = |kit: String| {
        let (game, mut setup) = (Skills::default(), Setup::default());
        setup.options.insert("kit".to_owned(), kit.into());
        game.start(&game.resolve(&setup).unwrap()).unwrap().encode().len()
    };
    let long = size(ECHOES.to_owned() + &"# a remark\n".repeat(10_000));
    assert_eq!(long, size(ECHOES.to_owned()));
    assert!(long < 200, "{long}");
}

#[tokio::test]
async fn a_supplied_kits_error_has_its_file_and_line() {
    let stack = Stack::start().await;
    let (host, kit) = (stack.host(0), ECHOES.replace("deal(", "dael("));
    let created = host.create(fight(json!({"kit": kit}))).await;
    let created = assert_refused(created, Code::InvalidArgument, "INVALID_KIT");
    let ran = run(&host, request(&kit, "", 1000.0)).await;
    let ran = assert_refused(ran, Code::InvalidArgument, "INVALID_KIT");
    assert_eq!(created.message(), ran.message());
    assert!(ran.message().starts_with("kit:5: ") && ran.message().contains("\"deal\""), "{ran}");
    let metadata = ran.get_details_error_info().unwrap().metadata;
    assert_eq!([&metadata["file"], &metadata["line"]], ["kit", "5"]);
}

#[tokio::test]
async fn a_run_that_cannot_be_done_is_refused_with_its_cause() {
    let stack = Stack::start().await;
    for (request, code, reason) in [
        (request("ember", "", 0.0), Code::InvalidArgument, "INVALID_OPTION"),
        (request("ember", "", f64::NAN), Code::InvalidArgument, "INVALID_OPTION"),
        (request("ember", "ELAPSE 1", 5.0), Code::InvalidArgument, "INVALID_OPTION"),
        (request("", "ELAPSE 1", 0.0), Code::InvalidArgument, "UNKNOWN_KIT"),
        (request("ember", "ELAPSE soon", 0.0), Code::InvalidArgument, "INVALID_PLAN"),
        (request("ember", "x999999999 ELAPSE 1", 0.0), Code::ResourceExhausted, "BUDGET_EXCEEDED"),
    ] {
        assert_refused(run(&stack.host(0), request).await, code, reason);
    }
}

#[tokio::test]
async fn the_policy_takes_changes_and_a_long_report_says_what_was_cut() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let plain = run(&host, request("ember", "", 60_000.0)).await.unwrap();
    let changes = "stats { power *= 2 }".to_owned();
    let doubled = RunSkillsRequest { changes, ..request("ember", &plain.plan, 0.0) };
    assert_eq!(run(&host, doubled).await.unwrap().total_damage, 2.0 * plain.total_damage);
    assert!(plain.truncated.is_empty() && plain.best_window.is_some());

    let long = run(&host, request(ECHOES, "x300000 USE \"Tap\"", 0.0)).await.unwrap();
    assert_eq!((long.total_damage, long.truncated), (3e6, vec!["casts".to_owned()]));
}

#[tokio::test]
async fn a_search_streams_to_a_plan_that_runs_to_its_total() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let goal = Goal { kit: "ember".into(), fight_ms: 20_000.0, ..Default::default() };
    let budget = Some(Budget { nodes: 100, ..Default::default() });
    let search = OptimizeSkillsRequest { goal: Some(goal), budget };
    let messages = host.simulation().optimize_skills(search).await.unwrap().into_inner();
    let last = messages.try_collect::<Vec<_>>().await.unwrap().pop().unwrap();
    let found = last.optimization.unwrap();
    assert!(last.done && found.nodes == 100 && !found.routine.unwrap().opener.is_empty());
    let report = run(&host, request("ember", &found.plan, 0.0)).await.unwrap();
    assert_eq!((report.clock, report.total_damage), (20_000.0, found.total_damage));
}

#[tokio::test]
async fn a_kit_is_described_with_its_plans_header_and_its_changes_applied() {
    let stack = Stack::start().await;
    let request = DescribeKitRequest {
        kit: String::new(),
        changes: r#"{"character_stat": {"INT": 5000}}"#.into(),
        plan: "/*\njob: bishop\nv_skill_level: 25\nfight_ms: 9000\n*/\nELAPSE 1".into(),
    };
    let described = stack.player(0, "p0").simulation().describe_kit(request).await.unwrap();
    let kit = described.into_inner().kit.unwrap();
    assert_eq!(
        (&*kit.name, kit.fight_ms, &*kit.changes),
        ("bishop", 9000.0, "stats = {INT: 5000}\n")
    );
    let figures = |name| {
        let found = kit.stats.iter().chain(&kit.settings).find(|value| value.name == name).unwrap();
        (found.value, found.base_value, found.min.zip(found.max))
    };
    assert_eq!(figures("INT"), (5000.0, 4965.0, None));
    assert_eq!(figures("v_skill_level"), (25.0, 30.0, Some((0.0, 30.0))));
    let skill =
        |alias| kit.skills.iter().find(|skill| skill.aliases.iter().any(|own| own == alias));
    assert!(skill("Genesis").unwrap().castable && !skill("Arcane Aim").unwrap().castable);
    assert!(kit.skills.iter().any(|skill| skill.is_item));
}

#[tokio::test]
async fn a_run_names_its_first_unplayable_line_if_asked() {
    let stack = Stack::start().await;
    let line = async |plan, check_playable| {
        let request = RunSkillsRequest { check_playable, ..request("ember", plan, 0.0) };
        run(&stack.player(0, "p0"), request).await.unwrap().unplayable.map(|found| found.line)
    };
    let hasty = "CAST \"Slash\"\nUSE \"Slash\"\nCAST \"Slash\"";
    assert_eq!([line(hasty, true).await, line(hasty, false).await], [Some(3), None]);
    assert_eq!(line("x2 CAST \"Slash\"", true).await, None);
}
