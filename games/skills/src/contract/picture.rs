//! A fight for people and for front ends.

use serde_json::{Value, json};
use teban_game::{Detail, Picture};

use super::fight::{Fight, position, require_query_budget};
use crate::{Diagnostic, View};

struct Row<'a> {
    name: &'a str,
    aliases: &'a [String],
    damage: f64,
    /// In the order of `View::ALL`.
    views: [f64; View::ALL.len()],
}

pub fn of(fight: &Fight) -> Picture {
    let clock = fight.dispatcher.clock();
    let end = fight.fight_ms.map(|end| format!(" of {end}")).unwrap_or_default();
    let (kit, damage) = (fight.kit().name(), fight.total_damage);
    let mut lines = vec![format!("{kit}: {damage:.0} damage at {clock:.0}{end} ms")];
    let mut fields = vec![
        ("kit", json!(kit)),
        ("clock", json!(clock)),
        ("fight_ms", json!(fight.fight_ms)),
        ("total_damage", json!(damage)),
    ];
    match views(fight) {
        Ok((rows, buff)) => {
            lines.push(columns(
                ["", "cooldown", "running", "stacks", "keydown"],
                "damage",
                "skill",
            ));
            lines.extend(rows.iter().filter_map(Row::line));
            fields.extend([("skills", rows.iter().map(Row::detail).collect()), ("buff", buff)]);
        }
        Err(error) => {
            lines.push(error.to_string());
            fields.push(("error", json!(error.to_string())));
        }
    }
    let lines: Vec<_> =
        lines.iter().map(|line| line.replace(char::is_control, "\u{fffd}")).collect();
    Picture::new(
        position(clock, damage),
        lines.join("\n"),
        fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
    )
}

/// Each component's views, and the buff view.
fn views(fight: &Fight) -> Result<(Vec<Row<'_>>, Value), Diagnostic> {
    let (mut run, mut rows) = (fight.dispatcher.clone(), Vec::new());
    for (component, &damage) in fight.kit().components().iter().zip(&fight.damage) {
        let mut views = [0.0; View::ALL.len()];
        for (value, view) in views.iter_mut().zip(View::ALL) {
            *value = run.view(component.id(), view)?;
        }
        require_query_budget(run.steps() - fight.dispatcher.steps())?;
        rows.push(Row { name: component.name(), aliases: component.aliases(), damage, views });
    }
    Ok((rows, run.buff()?.collect()))
}

impl Row<'_> {
    /// `None` if it has nothing to show.
    fn line(&self) -> Option<String> {
        let figure = |value: f64| if value == 0.0 { "-".to_owned() } else { format!("{value:.0}") };
        let mut cells = self.views.map(figure);
        cells[View::Usable as usize] = if self.is_usable() { "usable" } else { "" }.to_owned();
        let line = columns(cells.each_ref().map(String::as_str), &figure(self.damage), self.name);
        (self.damage != 0.0 || self.views.iter().any(|&value| value != 0.0)).then_some(line)
    }

    fn detail(&self) -> Value {
        let views = View::ALL.iter().zip(self.views);
        let mut detail: Detail =
            views.map(|(view, value)| (view.name().into(), value.into())).collect();
        detail.insert(View::Usable.name().into(), self.is_usable().into());
        detail.insert("name".into(), self.name.into());
        detail.insert("alias".into(), self.aliases.first().cloned().into());
        detail.insert("damage".into(), self.damage.into());
        detail.into()
    }

    fn is_usable(&self) -> bool {
        self.views[View::Usable as usize] != 0.0
    }
}

/// The name comes last, since its letters may be of any width.
fn columns(views: [&str; View::ALL.len()], damage: &str, name: &str) -> String {
    let [usable, cooldown, running, stacks, keydown] = views;
    format!("{usable:<6} {cooldown:>9} {running:>9} {stacks:>6} {keydown:>7} {damage:>16}  {name}")
}
