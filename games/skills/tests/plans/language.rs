use teban_skills::{Command, Plan, decode_text};

use crate::{kit, plan};

fn lines(text: &str) -> Vec<String> {
    let plan = plan(text).unwrap_or_else(|error| panic!("{error}"));
    plan.commands().map(|(line, command)| format!("{line} {command}")).collect()
}

#[test]
fn every_command_reads_back_from_its_line() {
    let name = || "속성 #1: a/b (VI)".to_owned();
    let named = [Command::Use, Command::Cast, Command::Resolve, Command::KeydownStop];
    let waits = [0.0, 0.1 + 0.2, 300.0, 1e300].map(Command::Elapse);
    for command in named.map(|command| command(name())).into_iter().chain(waits) {
        assert_eq!(Command::parse(&command.to_string()), Ok(command));
    }
}

#[test]
fn a_single_command_takes_no_repeat_and_no_second_line() {
    for line in ["x2 CAST \"a\"", "CAST \"a\" # b\nCAST \"c\"", "CAST \"a\" 5", "", "# a"] {
        assert_eq!(Command::parse(line).unwrap_err().reason, "INVALID_PLAN", "{line}");
    }
}

#[test]
fn comments_and_debug_lines_may_stand_anywhere() {
    let text = "# a\n# b\nx2 CAST \"a#b\" # \"c\"\n!debug \"f()\"\n/* d\nUSE \"e\" */\n\
                ELAPSE 5#f\nELAPSE 6/* g */\n# end";
    assert_eq!(lines(text), ["3 CAST \"a#b\"", "3 CAST \"a#b\"", "7 ELAPSE 5", "8 ELAPSE 6"]);
}

#[test]
fn a_repeat_of_zero_or_less_drops_the_line() {
    assert_eq!(lines("x0 ELAPSE 1\nx-3 ELAPSE 2\nX 2elapse 3"), ["3 ELAPSE 3"; 2]);
}

#[test]
fn a_plan_as_people_save_it_equals_the_clean_one() {
    let clean = plan("CAST \"한\"\n\nELAPSE 300\n");
    for text in [
        "\u{feff}CAST \"한\"\r\n\r\nELAPSE 300\r\n",
        "CAST \"한\"\r\rELAPSE 300",
        "  cast\t“한”\n \nElapse\u{a0}3e2 ",
        "CAST \"\u{1112}\u{1161}\u{11ab}”\n\nELAPSE +300.0",
    ] {
        assert_eq!(plan(text), clean, "{text:?}");
    }
}

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let text = "CAST \"한글\"\r\n";
    let wide = |mark: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{text}").encode_utf16().flat_map(order).collect()
    };
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into(),
        b"CAST \"\xc7\xd1\xb1\xdb\"\r\n".into(),
        wide("\u{feff}", u16::to_le_bytes),
        wide("\u{feff}", u16::to_be_bytes),
    ] {
        assert_eq!(decode_text("a", &bytes).as_deref(), Ok("CAST \"한글\"\n"), "{bytes:x?}");
    }
    for bytes in [&b"CAST \"\xed\x95\x9c\xea"[..], b"\xff\xfeC\0A", b"\0\0\0\0"] {
        assert_eq!(decode_text("a", bytes).unwrap_err().reason, "INVALID_ENCODING");
    }
}

#[test]
fn a_header_names_the_job() {
    for header in [
        "/*\nauthor: \"me\"\ndata:\n  jobtype: monk # mine\n*/",
        "# mine\n---\nprovider:\n  jobtype: 'monk'\n---",
        "/* data: {tier: 1, job: \"monk\"} */",
    ] {
        let plan = plan(&format!("{header}\nELAPSE 1\n/* job: other */")).unwrap();
        assert_eq!((plan.job(), plan.commands().count()), (Some("monk"), 1), "{header}");
    }
    assert_eq!(plan("ELAPSE 1\n/* job: monk */").unwrap().job(), None);
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    for title in ["Fast boss rotation", "극딜 순서", "Monk 40 second burst", "== Opener =="] {
        let text = format!("{title}\nELAPSE 1");
        assert_eq!(lines(&text), ["2 ELAPSE 1"]);
        let warnings = plan(&text).unwrap().warnings(&kit(r#"skill "Jab": strike {}"#));
        assert!(matches!(&warnings[..], [one] if (one.reason, one.line) == ("SKIPPED_TEXT", 1)));
    }
}

#[test]
fn a_mistyped_command_is_never_a_title() {
    let typos = ["CSAT \"a\"", "CAST Jab", "CATS 'a'", "WAIT 300", "ELAPS 3 s", "x3 Jab", "300"];
    for first in typos {
        assert_eq!(plan(&format!("{first}\nELAPSE 1")).unwrap_err().line, 1, "{first}");
    }
    assert_eq!(plan("Opener\nfor bosses\nELAPSE 1").unwrap_err().line, 2);
    assert_eq!(plan("Opener").unwrap_err().line, 1);
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    for (line, expected) in [
        ("CSAT \"a\"", "did you mean \"CAST\"?"),
        ("WAIT 5", "did you mean \"ELAPSE\"?"),
        ("PRESS \"a\"", "the commands are CAST, USE"),
        ("\"a\"", "starts with one of CAST, USE"),
        ("CAST Fire Ball", "as in CAST \"Fire Ball\""),
        ("CAST \"a", "no closing quote"),
        ("CAST \"\"", "empty"),
        ("USE \"*\"", "takes one skill"),
        ("CAST \"a\" CAST \"b\"", "a line holds one command"),
        ("ELAPSE -1", "finite and 0 or more"),
        ("ELAPSE NaN", "finite and 0 or more"),
        ("ELAPSE inf", "finite and 0 or more"),
        ("ELAPSE 1e999", "finite and 0 or more"),
        ("ELAPSE 1,500", "a number of milliseconds"),
        ("x1.5 ELAPSE 1", "a whole number"),
        ("/* a\nELAPSE 1", "never closed"),
    ] {
        let error = plan(&format!("ELAPSE 1\n{line}")).unwrap_err();
        let text = error.to_string();
        assert_eq!(error.reason, "INVALID_PLAN");
        assert!(text.starts_with("test.plan:2: ") && text.contains(expected), "{text}");
    }
}

#[test]
fn a_time_after_a_skill_is_passed_over_with_a_warning() {
    let plan = plan("CAST \"Jab\" 300").unwrap();
    assert_eq!(plan.commands().collect::<Vec<_>>(), [(1, &Command::Cast("Jab".into()))]);
    assert_eq!(plan.warnings(&kit(r#"skill "Jab": strike {}"#))[0].reason, "SKIPPED_TEXT");
}

#[test]
fn too_many_repeats_are_refused_on_reading() {
    let max = Plan::MAX_COMMANDS;
    assert!(plan(&format!("x{max} ELAPSE 1")).is_ok());
    for count in [max.to_string(), "999999999".into(), "9".repeat(400)] {
        let error = plan(&format!("ELAPSE 1\nx{count} ELAPSE 1")).unwrap_err();
        assert_eq!((error.reason, error.line), ("BUDGET_EXCEEDED", 2));
        assert!(error.message.contains(&max.to_string()), "{error}");
    }
}

#[test]
fn an_unknown_skill_is_one_warning_with_a_suggestion() {
    let kit = kit(r#"skill "Hook": strike { alias "h" }"#);
    let warnings = plan("CAST \"H\"\nCAST \"Hok\"\nUSE \"Hok\"").unwrap().warnings(&kit);
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert_eq!((warning.reason, warning.line), ("UNKNOWN_SKILL", 2));
    assert_eq!(warning.message, "no skill is named \"Hok\"; did you mean \"Hook\"?");

    let many: String = (0..80).map(|name| format!("USE \"{name}\"\n")).collect();
    let warnings = plan(&many).unwrap().warnings(&kit);
    assert_eq!(warnings.len(), 51);
    assert!(warnings[50].message.starts_with("30 more"));
}

#[test]
fn a_plan_with_no_command_is_not_run() {
    for text in ["", " \n", "# to do", "/* job: monk */", "x0 ELAPSE 1"] {
        let error = crate::follow(r#"skill "Jab": strike {}"#, text).unwrap_err();
        assert!(error.to_string().starts_with("test.plan: the plan is empty"), "{error}");
    }
}

#[test]
fn spacing_in_a_name_does_not_matter_unless_it_tells_two_skills_apart() {
    let kit = kit(r#"skill "Option: M": strike {}; skill "a b": strike {}; skill "ab": strike {}"#);
    let found =
        ["Option : M", "option:m", "Option:\u{3000}M", "a b", "ab"].map(|name| kit.get(name));
    assert_eq!(found.map(|id| id.unwrap().index()), [0, 0, 0, 1, 2]);
}
