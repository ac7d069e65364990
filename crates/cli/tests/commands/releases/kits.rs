use super::{Release, copy_folder};
use crate::sandbox::{Sandbox, string};

#[test]
fn a_released_kit_and_its_plan_deal_the_same_damage() {
    for release in Release::all() {
        let sandbox = Sandbox::new();
        copy_folder(&release.path("kits"), &sandbox.path(""));
        for run in release.rows("kits") {
            let [kit, plan] =
                ["kit", "plan"].map(|extension| format!("{}.{extension}", string(&run["kit"])));
            let report = sandbox.json(0, &["skills", "run", &kit, &plan]);
            let [now, then] = [&report, &run].map(|json| json["total_damage"].as_f64().unwrap());
            assert!((now / then - 1.0).abs() < 1e-12, "{kit}: {now}, but it was {then}");
        }
    }
}
