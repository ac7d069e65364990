use teban_skills::{Kit, KitFile};

use crate::{cast, load, start};

fn with_body(body: &str) -> String {
    format!(
        "entity timer {{ left = 0; items: list of 1 leaf }}; entity leaf {{}}
         kind k {{ param damage = 1; has t: timer\n on use {{ {body} }} }}\nskill \"Jab\": k {{}}"
    )
}

#[test]
fn a_mistake_in_code_gets_its_line_and_a_suggestion() {
    for (body, message) in [
        ("deal(damge, 1)", "no value is named \"damge\"; did you mean \"damage\"?"),
        ("t.lft = 1", "no field is named \"lft\"; did you mean \"left\"?"),
        ("dela(1)", "no function is named \"dela\"; did you mean \"delay\"?"),
        ("deal(1, 1, {powr: 1})", "no stat is named \"powr\"; did you mean \"power\"?"),
        ("deal(t, 1)", "expected a number, but this is an entity"),
        ("delay(1, 2)", "delay takes 1 value, not 2"),
        ("damage = 2", "this cannot be changed"),
        ("if false { use() }", "use calls itself (use -> use)"),
        ("delay(1e999)", "\"1e999\" is not a finite number"),
        ("delay(1 2)", "expected \")\", a comma or a new line, not the number 2"),
        ("for it in t.items { break }", "must visit every item"),
    ] {
        let error = load(&with_body(body)).unwrap_err();
        assert!(
            error.to_string().starts_with("test.kit:3: ") && error.message.contains(message),
            "{error}"
        );
    }
}

#[test]
fn a_mistake_in_a_declaration_gets_its_line_and_a_suggestion() {
    for (more, message) in [
        ("skill \"b\": kk {}", "no kind is named \"kk\"; did you mean \"k\"?"),
        ("skill \"Jabb\" { damage = 2 }", "did you mean \"Jab\"?"),
        ("skill \"Jab\" { damag = 2 }", "no parameter of k is named \"damag\""),
        ("skill \"Jab\" { damage = [1] }", "expected a number, but this is a list"),
        ("skill \"Jab\" { damage = 0 / 0 }", "must be a finite value"),
        ("skill \"jab\": k {}", "the name \"jab\" is taken"),
        (
            "kind v { has t: timer; view usable { t.left = 1 } }; skill \"b\": v {}",
            "only a reducer can change",
        ),
        (
            "kind v { param n; ensure n > 0 else \"n is zero\" }; skill \"b\": v { n = 0 }",
            "skill \"b\": n is zero",
        ),
        (
            "kind v { bind t: leaf }; skill \"b\": v { binds { t: \"Jab\".t } }",
            "expected a leaf, but this is a timer",
        ),
        ("kind v extends v {}; skill \"b\": v {}", "kind v extends itself"),
        ("priority { \"Jab\" if \"Jab\".cooldwn }", "did you mean \"cooldown\"?"),
        ("priority { \"Jab\" if \"Jab\".cooldown }", "kind k has no view cooldown"),
        ("format 2", "this build reads 1"),
    ] {
        let error = load(&format!("{}\n{more}", with_body(""))).unwrap_err();
        assert!(error.line == 5 && error.message.contains(message), "{more}: {error}");
    }
}

#[test]
fn a_listener_that_can_never_fire_is_a_warning() {
    let listening = |signature| {
        let kit = format!(
            "{}\nskill \"b\": k {{ listening_actions {{ \"{signature}\": use }} }}",
            with_body("delay(1)")
        );
        load(&kit).unwrap().warnings().iter().map(|warning| warning.reason).collect::<Vec<_>>()
    };
    assert_eq!(listening("Jab.use.emitted.global.delay"), [""; 0]);
    assert_eq!(listening("Jab.use.emitted.global.damage"), ["DEAD_LISTENER"]);
    assert_eq!(listening("Jap.use"), ["DEAD_LISTENER"]);
}

#[test]
fn a_runaway_or_faulty_reducer_is_stopped_and_named() {
    for (body, reason, cause) in [
        ("while true {}", "BUDGET_EXCEEDED", "steps"),
        ("while true { deal(1, 1) }", "BUDGET_EXCEEDED", "events"),
        ("delay(1 / t.left)", "SKILL_FAILED", "divides by zero"),
        ("t.left = 1e300; deal(t.left * t.left, 1)", "SKILL_FAILED", "not finite"),
        ("repeat 2 { t.items.push({}) }", "SKILL_FAILED", "a list of 1 has no place 1"),
    ] {
        let error = cast(&mut start(&with_body(body)), "Jab").unwrap_err();
        assert_eq!((error.reason, error.line), (reason, 3), "{error}");
        assert!(error.message.contains("\"Jab\"") && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_kit_built_to_explode_is_refused() {
    let doubling: String =
        (0..40).map(|n| format!("fn f{n}() {{ f{0}(); f{0}() }}\n", n + 1)).collect();
    let lists: String = (0..60).map(|n| format!("let l{} = [l{n}, l{n}]\n", n + 1)).collect();
    for (kit, message) in [
        (format!("{doubling}fn f40() {{}}\n{}", with_body("f0()")), "too large"),
        (with_body(&format!("let l0 = 1\n{lists}")), "at most 1000 values"),
        (with_body(&"(".repeat(50_000)), "nested"),
        (with_body(&format!("delay({}1)", "1+".repeat(50_000))), "nested"),
        (format!("priority {{ {} }}", ["\"Jab\""; 513].join(",")), "at most 512 rules"),
        ("#".repeat(300_000), "at most 250000 bytes"),
    ] {
        let error = load(&kit).unwrap_err();
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn a_rule_for_a_skill_that_is_never_usable_is_a_warning() {
    let kit = load(&format!("{}\npriority {{ \"Jab\" }}", with_body(""))).unwrap();
    assert_eq!((kit.warnings()[0].reason, kit.warnings()[0].line), ("DEAD_RULE", 5));
}

#[test]
fn parameters_cannot_fill_the_memory() {
    let kit = |number: &str, skills| {
        let copies: String = (0..50).map(|n| format!("param b{n}: list = a\n")).collect();
        let skills: String = (0..skills).map(|n| format!("skill \"{n}\": k {{}}\n")).collect();
        format!("kind k {{ param a: list = [{}]\n{copies} }}\n{skills}", [number; 999].join(","))
    };
    for (kit, message) in [
        (kit("1e308", 1), "parameters pass 1000000 bytes"),
        (kit("1", 200), "too large"),
        (format!("kind k {{ param {} = 1 }}", "a".repeat(201)), "at most 200 bytes"),
    ] {
        let error = load(&kit).map(drop).unwrap_err();
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn an_empty_block_of_stats_counts_as_a_value() {
    let body = format!("let s = {{}} + {{}}; let all = [{}]", ["s"; 1000].join(","));
    let kit = format!("fn hit_damage(damage, hit, stats) = 1\n{}", with_body(&body));
    let error = Kit::load(&[KitFile::new("test.kit", kit)]).map(drop).unwrap_err();
    assert!(error.message.contains("at most 1000 values"), "{error}");
}

#[test]
fn wide_rows_and_blocks_of_stats_are_charged_by_their_size() {
    let names = Vec::from_iter((0..100).map(|n| format!("s{n}")));
    let (stats, block) = (names.join(","), names.join(": 1,") + ": 1");
    for (code, cause) in [
        ("on use { t.rows.push({}); repeat 900000 { for it in t.rows {} } }", "20000000 steps"),
        ("on use { repeat 20000 { deal(1, 1, all) } }", "1000000 stats"),
        ("on use { deal(1, 1) }; view buff { repeat 900000 { give all } }", "20000000 steps"),
    ] {
        let mut run = start(&format!(
            "stat {stats}; entity row {{ wide: stats }}; entity table {{ rows: list of 1 row }}
             kind k {{ param all: stats = {{{block}}}; has t: table; {code} }}; skill \"Jab\": k {{}}"
        ));
        let error = cast(&mut run, "Jab").and_then(|_| run.damage(|_, _| {})).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_kind_may_have_sixteen_ancestors() {
    let kinds: String = (0..17).map(|n| format!("kind k{} extends k{n} {{}}\n", n + 1)).collect();
    let of_kind = |n| load(&format!("kind k0 {{}}\n{kinds}skill \"a\": k{n} {{}}")).map(drop);
    assert_eq!(of_kind(16), Ok(()));
    assert!(of_kind(17).unwrap_err().message.contains("at most 16 ancestors"));
}

#[test]
fn a_files_name_cannot_fill_the_memory() {
    let error = Kit::load(&[KitFile::new("a".repeat(1001), "")]).map(drop).unwrap_err();
    assert!(error.message.contains("at most 1000 bytes"), "{error}");
}
