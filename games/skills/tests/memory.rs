//! What the costliest plans and kits take to read, to compile and to play.

use teban_game::{Attempt, Game, MAX_RECORD_BYTES, Query, Record, Seat, Setup, State, Violation};
use teban_skills::{Kit, Skills};

/// The allocation counter charges a growing vector for its old and its new buffer at once.
const MAX_HEAP: u64 = 80_000_000;

const FORMULA: &str = "fn hit_damage(damage, hit, stats) = damage * hit\n";

fn bounded<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    assert!(peak < MAX_HEAP, "{what} took {peak} bytes");
    result.unwrap()
}

fn import(job: &str, commands: &str) -> Result<Record, Violation> {
    let file = format!("/* job: {job} */\n{commands}");
    assert!(file.len() <= MAX_RECORD_BYTES);
    let read = bounded("reading", || Skills::default().read_records(file.as_bytes()).unwrap());
    read.map(|mut file| file.records.remove(0)).map_err(|error| error.violation)
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn compile(text: &str) -> Kit {
    bounded("compiling", || Kit::from_request(&format!("{FORMULA}{text}"), "")).unwrap()
}

fn setup(text: &str) -> Setup {
    let mut setup = Setup::default();
    setup.options.insert("kit".into(), format!("{FORMULA}{text}").into());
    Skills::default().resolve(&setup).unwrap()
}

fn step(state: &mut dyn State, text: &str) {
    bounded("a step", || {
        let action = state.check(&Attempt::text(Seat(0), text)).unwrap();
        state.apply(Seat(0), &action).unwrap();
    });
}

/// A kind with as many different events as a kind can have, and skills that listen to them all.
fn noisy_kit(name: impl Fn(usize) -> String, skills: usize) -> String {
    let reducers = each(127, |n| format!("on r{n} {{ say() }}"));
    format!(
        "fn say() {{ delay(1); elapsed(1); keydown_end(); afflict(1, 1) }}\n\
         kind talker {{ {reducers} }}\nkind hearer {{ on hear {{ }} }}\n{}{}",
        each(skills, |n| format!("skill \"{}\": talker {{}}", name(n))),
        each(16, |n| format!(
            "skill \"h{n}\": hearer {{ listening_actions {{ \"$global\": hear, \"{}\": hear }} }}",
            "y".repeat(100)
        )),
    )
}

#[test]
fn a_plan_of_the_most_lines_is_refused_within_memory() {
    let refusal = import("ember", &"USE \"a\"\n".repeat(499_000)).unwrap_err();
    assert_eq!(refusal.reason, "RECORD_TOO_LARGE");
}

/// It would take minutes if each repeat looked its name up again, or each name got a suggestion.
#[test]
fn unknown_names_are_counted_however_long_and_many() {
    let long = format!("x10000 USE \"{}\"", "a".repeat(3_900_000));
    let many = each(10_000, |n| format!("USE \"{n:0100}\""));
    for commands in [many, long] {
        let warnings = import("adele", &commands).unwrap().warnings;
        assert_eq!(warnings.last().unwrap(), "more commands left out: 9950");
    }
}

#[test]
fn an_import_has_a_limit_of_work() {
    let refusal =
        import("archmagefb", &"USE \"Inferno Aura\"\nELAPSE 50000000\n".repeat(5000)).unwrap_err();
    assert_eq!(refusal.reason, "RECORD_TOO_LARGE", "{refusal}");
    assert!(refusal.message.contains("100000000 steps"), "{refusal}");
}

#[test]
fn a_kit_with_the_most_signatures_compiles_within_memory() {
    assert_eq!(compile(&noisy_kit(|_| "x".repeat(200_000), 1)).components().len(), 17);
    assert_eq!(compile(&noisy_kit(|n| format!("{n:0900}"), 240)).components().len(), 256);
}

#[test]
fn the_cache_holds_large_kits_by_their_size_and_keeps_a_kit_in_use() {
    let game = Skills::default();
    let ember = game.resolve(&Setup::of_variant("ember")).unwrap();
    let state = game.start(&ember).unwrap().encode();
    let large = |index| {
        let reducers = each(100, |n| format!("on r{n:0190} {{ }}"));
        let skills = each(256, |n| format!("skill \"{index} {n}\": wordy {{}}"));
        setup(&format!("kind wordy {{ {reducers} }}\n{skills}"))
    };
    let kept = allocation_counter::measure(|| {
        for index in 0..12 {
            game.start(&large(index)).unwrap();
            assert!(game.decode(&state).is_some());
        }
    });
    assert!(kept.bytes_current < 50_000_000, "{kept:?}");
}

#[test]
fn the_cache_has_room_for_a_hundred_ordinary_kits() {
    let game = Skills::default();
    let start = |index| {
        let mut setup = Setup::of_variant("adele");
        setup.options.insert("changes".into(), format!("source \"{index}\"").into());
        game.start(&game.resolve(&setup).unwrap()).unwrap().encode()
    };
    let states: Vec<_> = (0..100).map(start).collect();
    assert!(states.iter().all(|state| game.decode(state).is_some()));
}

#[test]
fn events_that_nobody_hears_are_not_carried_into_the_next_step() {
    let stats = each(5, |n| format!("stat s{n}"));
    let skills = each(256, |n| format!("skill \"{n}\": quiet {{}}"));
    let text = format!(
        "{stats} kind quiet {{ view usable = true; on use {{ }}\n on stop {{ repeat 99000 {{ \
         delay(7); deal(1, 1, {{s0: 1, s1: 1, s2: 1, s3: 1, s4: 1}}) }} }} }}\n{skills}"
    );
    let mut state = Skills::default().start(&setup(&text)).unwrap();
    step(&mut *state, "KEYDOWNSTOP \"0\"");
    let legal = bounded("legal", || state.legal(&Query::default())).unwrap();
    assert_eq!((legal.len(), &*legal[256].text), (257, "ELAPSE 7"));
    assert!(state.encode().len() < 10_000);
}
