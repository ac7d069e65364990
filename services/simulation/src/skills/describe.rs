//! A kit's stats, settings and skills.

use teban_proto::simulation::v1::DescribeKitRequest;
use teban_proto::skills::v1::{KitDescription, KitSkill, KitValue};
use teban_skills::{Component, Kit, Plan, View};
use tonic::Status;

use super::{files, load, parse};

pub fn describe(request: &DescribeKitRequest) -> Result<KitDescription, Status> {
    let plan = parse(&request.plan)?;
    let files = files(&request.kit, &request.changes, plan.as_ref())?;
    let kit = load(&request.kit, &request.changes, plan.as_ref())?;
    // A kit may load only together with its changes.
    let base = Kit::load(&files[..1]).unwrap_or_default();
    let value = |(name, value): (&str, f64), base: Option<(&str, f64)>| KitValue {
        name: name.to_owned(),
        value,
        base_value: base.map_or(0.0, |(_, value)| value),
        ..Default::default()
    };
    let stats = kit.stats().map(|stat| value(stat, base.stats().find(|other| other.0 == stat.0)));
    let settings = kit.settings().map(|setting| {
        let (min, max) = kit.range_of(setting.0).map(|range| range.into_inner()).unzip();
        KitValue { min, max, ..value(setting, base.settings().find(|other| other.0 == setting.0)) }
    });
    let skill = |skill: &Component| KitSkill {
        name: skill.name().to_owned(),
        aliases: skill.aliases().to_vec(),
        castable: skill.has_reducer("use") && skill.has_view(View::Usable),
        is_item: kit.items().contains(&skill.id()),
    };
    Ok(KitDescription {
        name: kit.name().to_owned(),
        assumes: kit.assumes().to_owned(),
        stats: stats.collect(),
        settings: settings.collect(),
        skills: kit.components().iter().map(skill).collect(),
        fight_ms: plan.as_ref().and_then(Plan::fight_ms).unwrap_or(0.0),
        changes: files.get(1).map(|changes| changes.text.clone()).unwrap_or_default(),
    })
}
