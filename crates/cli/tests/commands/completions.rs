use std::process::Command;

use crate::sandbox::Sandbox;

/// Calls the function that the script registers, as bash does on a tab after the last word.
const TAB: &str = r#"source "$0"; read -ra registered < <(complete -p teban)
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
"${registered[-2]}" teban "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}""#;

#[test]
fn bash_completes_commands_and_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.text(0, &["completions", "bash"]).0);
    for (line, offered) in [
        ("teban ma", "match mate"),
        ("teban match ad", "add-time adjudicate"),
        ("teban match add-time --se", "--seat"),
    ] {
        let mut bash = Command::new("bash");
        bash.args(["-c", TAB]).arg(sandbox.path("script")).args(line.split(' '));
        let output = bash.output().unwrap();
        let mut words: Vec<_> =
            str::from_utf8(&output.stdout).unwrap().split_whitespace().collect();
        words.sort_unstable();
        assert_eq!(words.join(" "), offered, "{output:?}");
    }
}

#[test]
fn each_shells_script_is_printed_as_it_was_made() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let (script, _) = sandbox.text(0, &["completions", shell]);
        assert!(script.contains("adjudicate"), "{shell}");
        assert!(sandbox.json(0, &["completions", shell])["content"] == script, "{shell}");
    }
}
