use teban_skills::{Kit, KitFile, View};

use crate::{cast, load, start};

/// The figures that a reducer's body passes to `delay`. `s.two` is 2, but not as a constant.
fn delays(declarations: &str, body: &str) -> Vec<f64> {
    let kit = format!(
        "entity item {{ size = 1 }}; entity state {{ two = 2; block: stats; items: list of 3 item }}
         {declarations}
         kind probe {{ has s: state; on use {{ {body} }} }}; skill \"p\": probe {{}}"
    );
    let events = cast(&mut start(&kit), "p").unwrap();
    events.iter().filter_map(|event| event.strip_prefix("p.use delay ")?.parse().ok()).collect()
}

#[test]
fn an_expression_means_the_same_folded_or_run() {
    for (expression, value) in [
        ("1 + N * 3 - 4 / N", 5.0),
        ("-7 // N", -4.0),
        ("-7 % N", 1.0),
        ("-N ** N", -4.0),
        ("floor(5 / N) + min(N, 1) + max(N, 1)", 5.0),
        ("(N < 3) + (N <= 1) + (N > 1) + (N >= 3) + (N == 2) + (N != 2)", 3.0),
        ("(N > 1 and N) + (N < 1 or 0) + (not N)", 1.0),
        ("N == 2 or 1 / (N - 2)", 1.0),
        ("if N > 1 then 10 else 20", 10.0),
        ("[5, 6, 7][N] + len([1, N])", 9.0),
        ("({boost: 5 * N} + {boost: 10}).boost", 21.0),
        ("({pierce: 5 * N} + {pierce: 10}).pierce", 19.0),
        ("({power: 4} * N).power + (if N then {power: 1} else {}).power", 9.0),
    ] {
        for two in ["2", "s.two"] {
            let expression = expression.replace('N', two);
            assert_eq!(delays("", &format!("delay({expression})")), [value], "{expression}");
        }
    }
}

#[test]
fn every_comparison_branches_rightly_both_ways() {
    for (operator, holds) in [
        ("<", [0, 0, 1]),
        ("<=", [0, 1, 1]),
        (">", [1, 0, 0]),
        (">=", [1, 1, 0]),
        ("==", [0, 1, 0]),
        ("!=", [1, 0, 1]),
    ] {
        let test = |not| {
            format!(
                "for n in [1, 2, 3] {{ if {not} s.two {operator} n {{ delay(1) }} else {{ delay(0) }} }}"
            )
        };
        assert_eq!(delays("", &test("")), holds.map(f64::from), "{operator}");
        assert_eq!(delays("", &test("not")), holds.map(|bit| f64::from(1 - bit)), "not {operator}");
    }
}

#[test]
fn a_name_or_an_argument_keeps_the_value_that_it_was_given() {
    let bump = "fn bump(e, by) { e.two += 1; return by }";
    assert_eq!(
        delays(bump, "let old = s.two; delay(s.two + bump(s, s.two)); delay(old); delay(s.two)"),
        [4.0, 2.0, 3.0]
    );
    assert_eq!(
        delays("", "let sum = s.two + 1; s.two = sum; delay(sum); var n = sum; n *= 2; delay(n)"),
        [3.0, 6.0]
    );
    assert_eq!(
        delays("", "s.block = {power: 3}; let old = s.block; s.block = {}; delay(old.power)"),
        [3.0]
    );
}

#[test]
fn loops_and_early_returns_go_where_they_say() {
    let sign = "fn sign(n) { if n < 0 { return -1 } else if n == 0 { return 0 }; return 1 }";
    assert_eq!(
        delays(sign, "var n = -1; repeat s.two + 1.5 { delay(sign(n)); n += 1 }"),
        [-1.0, 0.0, 1.0]
    );
    assert_eq!(
        delays("", "while true { s.two += 1; if s.two > 4 { break } }; delay(s.two)"),
        [5.0]
    );
}

#[test]
fn a_list_keeps_its_order_as_items_change_and_drop() {
    let body = "s.items.push({size: 5}); s.items.push({}); s.items.push({size: 7})
        for it in s.items { it.size += 1; if it.size == 2 { drop } }
        for it in s.items { delay(it.size) }; delay(len(s.items))";
    assert_eq!(delays("", body), [6.0, 8.0, 2.0]);
}

#[test]
fn a_kind_replaces_parts_of_its_parent_and_can_call_them() {
    let mut run = start(
        "kind base { param a = 1, b = a + 1; fn hit() { deal(b, 1) }; on use { hit(); delay(a) }; view stacks = a }
         kind child extends base { param a = 5; fn hit() { super(); deal(9, 1) }; view stacks = super() * 2 }
         skill \"c\": child {}",
    );
    assert_eq!(
        cast(&mut run, "c").unwrap(),
        ["c.use damage 6", "c.use damage 9", "c.use delay 5", "c.use accept"]
    );
    assert_eq!(run.view(run.kit().find("C").unwrap(), View::Stacks), Ok(10.0));
}

#[test]
fn a_later_file_changes_stats_and_parameters() {
    let mut files =
        load("stats { power = 10 }; kind k { param a }; skill \"x\": k { a = 3; alias \"ex\" }")
            .unwrap()
            .files()
            .to_vec();
    files.push(KitFile::new(
        "mine.kit",
        "\u{feff}STATS { Power += 5 }\r\n\r\nskill \"ex\" { a *= 2 }\r\n",
    ));
    let kit = Kit::load(&files).unwrap();
    assert_eq!(kit.stats().next(), Some(("power", 15.0)));
    assert_eq!(kit.components()[0].params().collect::<Vec<_>>(), [("a", "6")]);
}

#[test]
fn the_manuals_example_loads() {
    let example = include_str!("skill-kits.md").split("```").nth(1).unwrap();
    let kit = Kit::load(&[KitFile::new("brawler", example)]).unwrap();
    assert_eq!((kit.name(), kit.priority().len(), kit.warnings()), ("brawler", 2, &[][..]));
}

#[test]
fn a_kit_finds_a_skill_in_any_letter_case_as_a_plan_does() {
    let kit = "kind k { param n = 1 }; skill \"Éclair\": k {}; skill \"éCLAIR\" { n = 2 }";
    let kit = crate::load(kit).unwrap();
    assert!(kit[kit.find("éCLAIR").unwrap()].params().eq([("n", "2")]));
}
