//! Skills kits whose one move costs as much as a size allows.

/// The move that every kit here takes.
pub const MOVE: &str = r#"CAST "go""#;

const HEAD: &str = r#"format 1
kit "greedy"
stat power
stats { power = 100 }
fn hit_damage(damage, hit, stats) = damage * hit
entity counter { count = 0 }
kind strike {
  on use {
    deal(1, 1)
    delay(500)
  }
  view usable = true
}
"#;

/// A move runs a loop of so many rounds twice: when the skill is used, and as its delay passes.
pub fn long_loop(rounds: usize) -> String {
    format!(
        r#"{HEAD}
kind spin extends strike {{
  has spun: counter
  on use {{
    repeat {rounds} {{ spun.count += 1 }}
    super()
  }}
  on elapse(time) {{ repeat {rounds} {{ spun.count += 1 }} }}
}}
skill "go": spin {{}}
"#
    )
}

/// A move names its skill by a short alias, and is stored with a name of so many bytes.
pub fn long_name(bytes: usize) -> String {
    format!("{HEAD}skill \"{}\": strike {{ alias \"go\" }}\n", "n".repeat(bytes))
}

/// A move sets so many skills off, and its effects list each by a name of 200 bytes.
pub fn many_names(skills: usize) -> String {
    let echo = |number| {
        format!("skill \"{number:n>200}\": strike {{ listening_actions {{ \"go.use\": use }} }}\n")
    };
    format!("{HEAD}skill \"go\": strike {{}}\n{}", (0..skills).map(echo).collect::<String>())
}
