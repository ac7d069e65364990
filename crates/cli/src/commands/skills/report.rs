//! The text of `skills run`.

use std::path::Path;

use teban_skills::{Kit, Report};

use super::chart::{Bar, Chart};
use super::columns::{amount, seconds};
use crate::render::text::{STRONG, Text};

/// For a priority list, refusals name lines of the generated plan, which may be saved in `out`.
pub fn text(report: &Report, kit: &Kit, plan: Option<&Path>, out: Option<&Path>) -> Text {
    let source = plan.map_or("priority list".into(), |path| path.display().to_string());
    let figures =
        report.damage_by_skill.iter().chain(&report.buff_uptime).map(|row| row.0.as_str());
    let cast = report.casts.iter().map(|cast| cast.skill);
    let tried = cast.chain(report.refusals.iter().map(|refusal| refusal.skill));
    let chart = Chart::new(figures.chain(tried.map(|skill| kit[skill].name())));

    let share =
        |damage: f64| if report.total_damage > 0.0 { damage / report.total_damage } else { 0.0 };
    let shares = report.damage_by_skill.iter();
    let shares: Vec<Bar> =
        shares.map(|(name, damage)| (&**name, amount(*damage), share(*damage))).collect();
    let uptimes: Vec<Bar> =
        report.buff_uptime.iter().map(|(name, up)| (&**name, String::new(), *up)).collect();

    let mut text = summary(report, kit, &source);
    if let Some(&(_, _, largest)) = shares.first() {
        text = section(text, "Damage by skill", chart.bars(&shares, largest));
    }
    if !uptimes.is_empty() {
        text = section(text, "Buff uptime", chart.bars(&uptimes, 1.0));
    }
    if !report.casts.is_empty() || !report.refusals.is_empty() {
        text = section(text, "Casts (x: refused)", chart.timeline(report, kit));
    }
    if !report.refusals.is_empty() {
        let file = plan.or(out).map_or("the unsaved plan".into(), Path::to_string_lossy);
        text = section(text, "Refused casts", refusals(report, kit, &file));
    }
    text
}

fn section(before: Text, heading: &str, body: Text) -> Text {
    before.end_line().styled(STRONG, heading).end_line().append(body)
}

fn summary(report: &Report, kit: &Kit, source: &str) -> Text {
    let text = Text::new()
        .styled(STRONG, format!("{}, {source}, {}", kit.name(), seconds(report.clock)))
        .end_line()
        .line(format!("Total damage       {}", amount(report.total_damage)))
        .line(format!("Damage per minute  {}", amount(report.dpm)));
    let Some(best) = &report.best_window else { return text };
    let (from, to) = (seconds(best.start), seconds(best.end));
    text.line(format!("Best window        {} from {from} to {to}", amount(best.damage)))
}

fn refusals(report: &Report, kit: &Kit, file: &str) -> Text {
    report.refusals.iter().fold(Text::new(), |text, refusal| {
        let (name, at) = (kit[refusal.skill].name(), seconds(refusal.clock));
        let cause = match refusal.cooldown_left {
            left if left > 0.0 => format!(", with {} of cooldown left", seconds(left)),
            _ => String::new(),
        };
        text.line(format!("{file}:{}: \"{name}\" was refused at {at}{cause}", refusal.line))
    })
}
