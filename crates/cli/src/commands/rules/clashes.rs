//! Games that a gateway would hide, because a service before theirs lists the same id.

use std::collections::HashMap;

use teban_catalog::Catalog;
use teban_proto::game::v1::Game;

/// A sentence for each clash among the built-in games and these services, each with its URL.
pub fn clashes(services: &[(String, &[Game])]) -> Vec<String> {
    let built_in: Vec<Game> = Catalog::standard().games().map(|game| game.info().into()).collect();
    let mut owners: HashMap<_, _> =
        built_in.iter().map(|game| (&game.id, "teban's own rules service")).collect();
    let is_built_in = |game: &Game| built_in.contains(&Game { abilities: None, ..game.clone() });
    let mut found = Vec::new();
    for (url, games) in services {
        // A service may also be, or include, teban's own.
        for Game { id, .. } in games.iter().filter(|game| !is_built_in(game)) {
            match owners.get(id) {
                Some(owner) => found.push(format!(
                    "{owner} and {url} both list the game {id}, so a gateway hides the second"
                )),
                None => _ = owners.insert(id, url),
            }
        }
    }
    found
}
