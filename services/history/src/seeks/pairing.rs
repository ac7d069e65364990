//! Who is to meet whom.

use std::collections::BTreeMap;

/// How far from a seeker's rating their opponents' may be at first, and how fast that grows.
const FIRST_RANGE: f64 = 100.0;
const RANGE_PER_SECOND: f64 = 25.0;

pub struct Seeker {
    pub player_id: String,
    pub request_id: String,
    pub rating: f64,
    pub seconds_waited: f64,
}

/// Makes tables of so many different players. Whoever has waited longest chooses first, and takes
/// the nearest ratings within their range.
pub fn pair(mut seekers: Vec<Seeker>, seats: usize) -> Vec<Vec<Seeker>> {
    // Among equal ratings, neighbours have waited for about as long.
    seekers.sort_by(|one, other| {
        one.rating
            .total_cmp(&other.rating)
            .then(other.seconds_waited.total_cmp(&one.seconds_waited))
    });
    let mut choosers = Vec::from_iter(0..seekers.len());
    choosers.sort_by(|&one, &other| {
        seekers[other].seconds_waited.total_cmp(&seekers[one].seconds_waited)
    });
    let mut waiting = BTreeMap::from_iter(seekers.into_iter().enumerate());
    let mut tables = Vec::new();
    for chooser in choosers {
        if let Some(table) = table_of(chooser, &waiting, seats) {
            tables.push(table.iter().filter_map(|index| waiting.remove(index)).collect());
        }
    }
    tables
}

/// `waiting` is in the order of ratings.
fn table_of(chooser: usize, waiting: &BTreeMap<usize, Seeker>, seats: usize) -> Option<Vec<usize>> {
    let own = waiting.get(&chooser)?;
    let range = FIRST_RANGE + RANGE_PER_SECOND * own.seconds_waited;
    let gap = |(_, other): &(&usize, &Seeker)| (other.rating - own.rating).abs();
    let mut below = waiting.range(..chooser).rev().peekable();
    let mut above = waiting.range(chooser + 1..).peekable();
    let mut table = vec![(chooser, &own.player_id)];
    while table.len() < seats {
        let [down, up] = [below.peek(), above.peek()].map(|next| next.map_or(f64::INFINITY, gap));
        let nearest = if down <= up { below.next() } else { above.next() };
        let (&index, other) = nearest.filter(|nearest| gap(nearest) <= range)?;
        if table.iter().all(|&(_, player)| *player != other.player_id) {
            table.push((index, &other.player_id));
        }
    }
    Some(table.into_iter().map(|(index, _)| index).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each seeker is a name, a rating and the seconds waited.
    fn tables(seats: usize, seekers: &[(&str, i32, i32)]) -> Vec<String> {
        let seeker = |&(name, rating, seconds): &(&str, i32, i32)| Seeker {
            player_id: name.to_owned(),
            request_id: String::new(),
            rating: rating.into(),
            seconds_waited: seconds.into(),
        };
        let names = |table: Vec<Seeker>| table.into_iter().map(|seeker| seeker.player_id).collect();
        pair(seekers.iter().map(seeker).collect(), seats).into_iter().map(names).collect()
    }

    #[test]
    fn the_nearest_rating_is_preferred() {
        let seekers = [("a", 1500, 60), ("b", 1900, 50), ("c", 1880, 0), ("d", 1460, 0)];
        assert_eq!(tables(2, &seekers), ["ad", "bc"]);
    }

    #[test]
    fn the_range_widens_with_the_wait() {
        assert!(tables(2, &[("a", 1500, 11), ("b", 1900, 0)]).is_empty());
        assert_eq!(tables(2, &[("a", 1500, 12), ("b", 1900, 0)]), ["ab"]);
    }

    #[test]
    fn whoever_has_waited_longest_is_served_first() {
        assert_eq!(tables(2, &[("a", 1500, 1), ("b", 1500, 3), ("c", 1500, 2)]), ["bc"]);
    }

    #[test]
    fn a_table_is_full_and_has_nobody_twice() {
        let mut seekers = vec![("a", 1500, 3), ("a", 1500, 2), ("b", 1510, 1), ("c", 1480, 1)];
        assert!(tables(4, &seekers).is_empty());
        seekers.push(("d", 1530, 0));
        assert_eq!(tables(4, &seekers), ["abcd"]);
        assert_eq!(tables(1, &seekers).len(), 5);
    }
}
