//! Exports a match as a plan, and imports a plan as a match.

use teban_game::{Export, Line, Record, RecordError, RecordFile, Setup, Step, Violation, Written};

use super::action;
use super::cache::{self, Kits};
use super::fight::{Fight, PLAYER};
use super::setup::{self, RECORD_FORMAT as FORMAT};
use crate::{Command, Diagnostic, Kit, KitFile, Operation, Plan, decode_text};

/// The longest match that can be stored.
const MAX_COMMANDS: usize = 10_000;
const MAX_WARNINGS: usize = 50;
/// Unlike a match's limit, it counts the commands that are refused too.
const MAX_STEPS: u64 = 100_000_000;

pub fn write(kits: &Kits, export: &Export) -> Result<Written, Violation> {
    if !["", FORMAT].iter().any(|format| format.eq_ignore_ascii_case(export.format.trim())) {
        let asked = Violation::quote(&export.format);
        let message = format!("skills has no format {asked}; it has {FORMAT}");
        return Err(Violation::malformed("UNKNOWN_FORMAT", message));
    }
    let (text, warnings) = match &export.source {
        Some(source) => (source.clone(), Vec::new()),
        None => plan_of(kits, &export.line)?,
    };
    Ok(Written::new(FORMAT, text.into_bytes(), warnings))
}

fn plan_of(kits: &Kits, line: &Line) -> Result<(String, Vec<String>), Violation> {
    let (fight, variant) = (cache::start(kits, &line.setup)?, &line.setup.variant);
    let (kit, mut warnings) = (fight.kit(), Vec::new());
    let mut text = match KitFile::built_in(variant) {
        Ok(built_in) if built_in.name == kit.files()[0].name => {
            if built_in != kit.files()[0] && kit.changes().next().is_some() {
                let warning =
                    "the match has an earlier version of the kit, so the total may differ";
                warnings.push(warning.to_owned());
            }
            kit.header(variant, fight.fight_ms)
        }
        _ => {
            // Anything else in a user's name could end the header, or add to it.
            let name = kit.name().replace(|c: char| !c.is_alphanumeric() && c != '-', " ");
            warnings.push("a plan does not hold its kit; run it with the same supplied kit".into());
            let length = fight.fight_ms.map(|time| format!("fight_ms: {time}\n"));
            format!("/*\nkit: {name} (supplied)\n{}*/\n", length.unwrap_or_default())
        }
    };
    for step in &line.steps {
        if let Step::Action { text: command, .. } = step {
            text.extend([command, "\n"]);
        }
    }
    Ok((text, warnings))
}

pub fn read(kits: &Kits, file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
    let text = decode_text("", file).ok()?;
    let plan = Plan::parse("", &text);
    let names_a_skill = |plan: &Plan| plan.commands().any(|(_, command)| command.skill().is_some());
    let job = match &plan {
        Ok(plan) if plan.job().is_none() && names_a_skill(plan) => {
            let message = "this plan names no built-in kit; begin it with /* job: KIT */";
            let violation = Violation::malformed("MALFORMED_RECORD", message);
            return Some(Err(RecordError::new(None, violation)));
        }
        Ok(plan) => plan.job()?.to_owned(),
        // A plan with a bad line is still ours if the lines above it name a job.
        Err(error) => Plan::parse("", &above(&text, error.line)).ok()?.job()?.to_owned(),
    };
    KitFile::built_in(&job).ok()?;
    let record = plan.map_err(at_line).and_then(|plan| judge(kits, &job, &plan, text));
    Some(record.map(|record| RecordFile::new(FORMAT, vec![record])))
}

fn judge(kits: &Kits, job: &str, plan: &Plan, text: String) -> Result<Record, RecordError> {
    let at = |line| move |violation| RecordError::new(line, violation);
    if let Some((line, _)) = plan.commands().nth(MAX_COMMANDS) {
        let message = format!("a match has at most {MAX_COMMANDS} commands");
        return Err(at(Some(line))(Violation::malformed("RECORD_TOO_LARGE", message)));
    }
    let mut asked = Setup::of_variant(job);
    asked.options.extend(plan.fight_ms().map(|time| ("fight_ms".to_owned(), time.into())));

    let mut record = Record::default();
    record.line.setup = setup::resolve(&asked).map_err(at(None))?;
    let stated = KitFile::built_in(job).and_then(|kit| plan.load_kit(&[kit])).map_err(at_line)?;
    record.line.setup.content = setup::content(&stated).map_err(at_line)?;
    let mut fight = cache::start(kits, &record.line.setup).map_err(at(None))?;
    // Unknown skills are reported below, with the commands that are left out for them.
    let skipped =
        plan.warnings(fight.kit()).into_iter().filter(|note| note.reason != "UNKNOWN_SKILL");
    let skipped = stated.warnings().iter().cloned().chain(skipped);
    record.warnings = skipped.map(|note| format!("line {}: {}", note.line, note.message)).collect();
    // A name may be long, so a repeated command is looked up once.
    let kit = fight.dispatcher.kit().clone();
    let mut suggestions_left = MAX_WARNINGS;
    let commands = plan.steps.iter().flat_map(|step| {
        let operation = look_up(&step.command, &kit, &mut suggestions_left);
        std::iter::repeat_n((step.line, operation), step.times as usize)
    });
    let mut steps = 0;
    for (index, (line, operation)) in commands.enumerate() {
        if fight.outcome().is_some() {
            let count = plan.commands().count() - index;
            let warning = format!("line {line}: the fight is over; commands left out: {count}");
            record.warnings.insert(record.warnings.len().min(MAX_WARNINGS - 1), warning);
            break;
        }
        let taken = operation.and_then(|operation| take(&mut fight, operation, &mut steps));
        if steps > MAX_STEPS {
            let message = format!("a plan may take at most {MAX_STEPS} steps of its kit's code");
            return Err(at(Some(line))(Violation::malformed("RECORD_TOO_LARGE", message)));
        }
        match taken {
            Ok(text) => record.line.steps.push(Step::Action { seat: PLAYER, text }),
            Err(why) if matches!(&*why.reason, "SKILL_NOT_READY" | "UNKNOWN_SKILL") => {
                record.warnings.push(format!("line {line} is left out: {why}"));
            }
            Err(violation) => return Err(at(Some(line))(violation)),
        }
    }
    if record.warnings.len() > MAX_WARNINGS {
        let more = record.warnings.drain(MAX_WARNINGS..).count();
        record.warnings.push(format!("more commands left out: {more}"));
    }
    record.source = text.trim_end().to_owned() + "\n";
    Ok(record)
}

/// Plays an operation if a match would accept it, and gives its canonical text.
fn take(fight: &mut Fight, operation: Operation, steps: &mut u64) -> Result<String, Violation> {
    let mut after = fight.clone();
    let verdict = after.try_perform(operation);
    *steps += after.steps - fight.steps;
    verdict?;
    *fight = after;
    Ok(action::canonical(operation, fight.kit()).to_string())
}

/// Suggestions are slow, so unknown names past the limit on warnings get none.
fn look_up(
    command: &Command,
    kit: &Kit,
    suggestions_left: &mut usize,
) -> Result<Operation, Violation> {
    if let Some(name) = command.skill().filter(|name| kit.get(name).is_none()) {
        let unshown = || Violation::malformed("UNKNOWN_SKILL", "the kit has no such skill");
        *suggestions_left = suggestions_left.checked_sub(1).ok_or_else(unshown)?;
        kit.find(name)?;
    }
    Ok(Operation::new(command, kit))
}

/// The text before a line.
fn above(text: &str, line: u32) -> String {
    text.split_inclusive('\n').take(line.saturating_sub(1) as usize).collect()
}

fn at_line(error: Diagnostic) -> RecordError {
    let line = Some(error.line).filter(|&line| line > 0);
    RecordError::new(line, Violation::malformed(error.reason, error.message))
}
