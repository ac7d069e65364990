//! A start position and rules as a teban setup, and back.

use teban_game::{Setup, Violation};

use crate::{DeclarationRule, Handicap, Position, Rules, sfen};

/// The resolved setup of a game. A standard start is named by its variant.
pub fn setup_of(start: &Position, rules: Rules) -> Setup {
    let standard = Handicap::of(start);
    let mut setup = Setup::of_variant(standard.unwrap_or(Handicap::EVEN).id());
    if standard.is_none() || start.ply() != 1 {
        setup.start_position = start.to_string();
    }
    let declaration = if rules.declaration == DeclarationRule::Points24 { "24" } else { "27" };
    let repetition = if rules.repetition { "fourfold" } else { "none" };
    let credit = rules.handicap_credit.unwrap_or_else(|| start.handicap_credit());
    let options = &mut setup.options;
    options.insert("declaration".to_owned(), declaration.into());
    options.insert("repetition".to_owned(), repetition.into());
    options.insert("handicap_credit".to_owned(), credit.into());
    let irregular = if start.irregularity().is_some() { "allow" } else { "refuse" };
    options.insert("irregular".to_owned(), irregular.into());
    options.extend(rules.max_moves.map(|moves| ("max_moves".to_owned(), moves.into())));
    setup
}

pub fn start_of(setup: &Setup) -> Result<(Position, Rules), Violation> {
    let variant =
        Handicap::ALL.iter().find(|start| start.id() == setup.variant).ok_or_else(|| {
            let message = format!("shogi has no variant {}", Violation::quote(&setup.variant));
            Violation::malformed("UNKNOWN_VARIANT", message)
        })?;
    let is = |name, choice| setup.option(name).is_some_and(|value| value == choice);
    let start = match setup.start_position.trim() {
        "" => variant.position(),
        text if is("irregular", "allow") => Position::playable(&sfen::read(text)?)?,
        text => text.parse()?,
    };
    let variant_credit =
        || (*variant != Handicap::EVEN).then(|| variant.position().handicap_credit());
    let rules = Rules {
        declaration: if is("declaration", "24") {
            DeclarationRule::Points24
        } else {
            DeclarationRule::Points27
        },
        handicap_credit: number(setup, "handicap_credit", 0)?.or_else(variant_credit),
        max_moves: number(setup, "max_moves", 1)?,
        repetition: !is("repetition", "none"),
    };
    Ok((start, rules))
}

fn number(setup: &Setup, name: &str, min: u32) -> Result<Option<u32>, Violation> {
    let Some(text) = setup.option(name) else { return Ok(None) };
    text.trim().parse().ok().filter(|&number| number >= min).map(Some).ok_or_else(|| {
        let message =
            format!("option {name} is a whole number from {min}, not {}", Violation::quote(&text));
        Violation::malformed("INVALID_OPTION", message)
    })
}
