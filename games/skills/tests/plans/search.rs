//! The search for a rotation.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use teban_skills::*;

use crate::{kit, plan, slow_function};

fn nodes<'a>(count: u64) -> SearchBudget<'a> {
    let mut budget = SearchBudget::new(Some(count));
    budget.seed = 7;
    budget
}

fn no_time() -> SearchBudget<'static> {
    let mut budget = nodes(200);
    budget.time_spent = &|| 1.0;
    budget
}

fn built_in(name: &str) -> Arc<Kit> {
    Arc::new(Kit::load(&[KitFile::built_in(name).unwrap()]).unwrap())
}

fn search(goal: Goal, budget: SearchBudget) -> Optimized {
    optimize(goal, budget, &mut |_| {}).unwrap()
}

#[test]
fn every_kits_plan_is_playable_and_deals_what_is_claimed_at_any_length() {
    for kit in Kit::built_in_names().map(built_in) {
        for fight_ms in [1.0, 7777.7, 40_000.0] {
            let found = search(Goal::new(&kit, fight_ms), nodes(60));
            let plan = plan(&found.plan).unwrap();
            plan.check_playable(&kit, None).unwrap();
            let report = Simulation::new(kit.clone()).run(Rotation::Plan(&plan)).unwrap();
            assert_eq!(
                (report.clock, report.total_damage),
                (fight_ms, found.progress.total_damage)
            );
            assert!(found.routine.total_damage <= report.total_damage);
        }
    }
}

#[test]
fn a_big_hit_is_saved_for_the_one_ring_and_a_stat_is_weighed() {
    let kit = kit(r#"
        skill "Jab": strike { damage = 1 }
        skill "Nuke": strike { damage = 100, recharge = 9000 }
        skill "Ruby": boon { lasts = 600, recharge = 9000 }
        skill "Opal": boon { lasts = 600, recharge = 9000 }
        priority { "Nuke", "Ruby", "Opal", "Jab" }
        exclusive { "Ruby", "Opal" }"#);
    let found = search(Goal::new(&kit, 2000.0), nodes(200));
    assert_eq!((found.progress.total_damage, found.routine.total_damage), (202.0, 202.0));
    let [(stat, weight)] = &found.stat_weights[..] else { panic!("the kit has one stat") };
    assert!(stat == "power" && (weight - 1.02).abs() < 1e-9, "{stat}: {weight}");
}

#[test]
fn a_seed_and_nodes_give_one_result_whatever_the_threads() {
    let threads = |count, job: &(dyn Fn(usize) + Sync)| {
        std::thread::scope(|scope| {
            for index in (0..count).rev() {
                scope.spawn(move || job(index));
            }
        });
    };
    let kit = built_in("ember");
    let alone = search(Goal::new(&kit, 60_000.0), nodes(200));
    let mut threaded = nodes(200);
    threaded.for_each = &threads;
    assert_eq!(alone, search(Goal::new(&kit, 60_000.0), threaded));
    assert_eq!(alone.progress.nodes, 200);
}

#[test]
fn a_playable_start_is_never_made_worse_and_one_with_an_excluded_skill_is_mended() {
    let kit = built_in("ember");
    let good = search(Goal::new(&kit, 60_000.0), nodes(200));
    let start = plan(&good.plan).unwrap();
    let mut again = Goal::new(&kit, 60_000.0);
    again.start = Some(&start);
    let rushed = search(again, no_time());
    assert!(rushed.progress.total_damage >= good.progress.total_damage && rushed.warning.is_none());

    let excluded = ["cry".to_owned()];
    again.excluded = &excluded;
    let without = search(again, nodes(200));
    assert!(good.plan.contains("Battle Cry") && !without.plan.contains("Battle Cry"));
    assert!(without.warning.unwrap().message.contains("is excluded"));
}

#[test]
fn a_search_that_cannot_be_done_or_is_not_wanted_says_why() {
    let (kit, excluded) = (built_in("ember"), ["Slosh".to_owned()]);
    let reason = |goal, budget| optimize(goal, budget, &mut |_| {}).unwrap_err().reason;
    for fight_ms in [0.0, f64::NAN, 1e12] {
        assert_eq!(reason(Goal::new(&kit, fight_ms), nodes(200)), "INVALID_OPTION");
    }
    let (mut fight, mut abandoned) = (Goal::new(&kit, 1000.0), nodes(200));
    abandoned.abandoned = &|| true;
    assert_eq!(reason(fight, abandoned), "ABANDONED");
    fight.excluded = &excluded;
    assert_eq!(reason(fight, nodes(200)), "UNKNOWN_SKILL");
}

#[test]
fn nodes_that_the_time_cannot_reach_change_nothing() {
    let kit = built_in("ember");
    let found = [None, Some(u64::MAX / 2)].map(|nodes| {
        let reported = std::sync::atomic::AtomicU64::new(0);
        let time_spent = || reported.load(Relaxed) as f64 / 200.0;
        let mut budget = SearchBudget::new(nodes);
        budget.time_spent = &time_spent;
        let mut on_progress = |progress: Progress| reported.store(progress.nodes, Relaxed);
        optimize(Goal::new(&kit, 60_000.0), budget, &mut on_progress).unwrap()
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn a_routine_quotes_the_kits_condition() {
    let kit = built_in("ember");
    let found = search(Goal::new(&kit, 60_000.0), no_time());
    let notes: Vec<_> = found.routine.priority.iter().map(|line| &*line.1).collect();
    assert!(notes.contains(&r#"if "Heat".stacks == 5 or remaining < 1500"#), "{notes:?}");
}

#[test]
fn the_trials_of_a_long_list_run_out_of_steps_together() {
    let kit = kit(&format!(
        "{}; kind dear extends strike {{ on use {{ super(); slow() }} }}
         skill \"Dear\": dear {{}}; priority {{ {} }}",
        slow_function(),
        ["\"Dear\""; 50].join(",")
    ));
    let error = optimize(Goal::new(&kit, 500.0), nodes(200), &mut |_| {}).unwrap_err();
    assert!(error.message.contains("200000000 steps"), "{error}");
}

#[test]
fn a_stat_that_cannot_be_weighed_is_left_out() {
    let kit = kit(r#"
        stat luck
        fn hit_damage(damage, hit, stats) = damage / (1 - stats.luck)
        skill "Jab": strike { damage = 1 }"#);
    assert_eq!(
        search(Goal::new(&kit, 1000.0), nodes(200)).stat_weights,
        [("power".to_owned(), 0.0)]
    );
}

#[test]
fn a_search_of_no_nodes_gives_its_first_plan() {
    let found = search(Goal::new(&built_in("ember"), 5000.0), nodes(0));
    assert!(found.progress.nodes == 0 && found.progress.total_damage > 0.0);
}

#[test]
fn items_are_left_out_unless_asked_for_or_cast_by_the_plan_to_start_from() {
    let kit = built_in("adele");
    let start = plan("CAST \"웨폰퍼프-S 링\"").unwrap();
    for (with_items, start, has_ring) in
        [(false, None, false), (true, None, true), (false, Some(&start), true)]
    {
        let mut goal = Goal::new(&kit, 20_000.0);
        (goal.with_items, goal.start) = (with_items, start);
        assert_eq!(search(goal, nodes(60)).plan.contains(" 링\""), has_ring);
    }
}

#[test]
fn a_stats_weight_is_that_of_a_line_which_stacks_by_its_own_rule() {
    let kit = built_in("bishop");
    let found = search(Goal::new(&kit, 10_000.0), nodes(8));
    let gain = |stat| {
        let weight = found.stat_weights.iter().find(|weight| weight.0 == stat).unwrap().1;
        100.0 * weight / found.progress.total_damage
    };
    assert!((gain("final_damage_multiplier") - 1.0).abs() < 1e-9);
    assert!((0.03..0.11).contains(&gain("ignored_defence")), "{}", gain("ignored_defence"));
}

#[test]
fn a_fight_that_is_mostly_idle_under_damage_over_time_is_playable() {
    let kit = built_in("archmagefb");
    let names = kit.components().iter().map(|skill| skill.name().to_owned());
    let is_kept = |name: &str| ["메기도 플레임", "미스트 이럽션 VI"].contains(&name);
    let excluded: Vec<_> = names.filter(|name| !is_kept(name)).collect();
    let mut goal = Goal::new(&kit, 200_000.0);
    goal.excluded = &excluded;
    plan(&search(goal, nodes(60)).plan).unwrap().check_playable(&kit, None).unwrap();
}
