use crate::Verdict;

/// 95 % of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_964;

/// One side's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

/// A difference in rating. A side that took every point, or none, has no finite estimate, and
/// one end of its interval is infinite too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The difference that predicts the score.
    pub estimate: f64,
    /// The lower end of the 95 % interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Score {
    /// Counts a game.
    pub fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Win => self.wins += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Loss => self.losses += 1,
        }
    }

    /// The share of the points, where a draw counts as half a win. `None` with no games.
    pub fn share(self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0.0).then(|| points / self.games())
    }

    /// Estimates the difference in rating. It uses Wilson's score interval, which has a width even
    /// if all games end alike. Draws reduce the true variance, so with many draws it is too wide.
    pub fn elo(self) -> Option<Elo> {
        let (share, games) = (self.share()?, self.games());
        let lowest = |share: f64| {
            // Multiplied through by its conjugate, so that a share of 0 gives exactly 0.
            let spread = Z * (share * (1.0 - share) / games + (Z / games / 2.0).powi(2)).sqrt();
            share * share / (share + Z * Z / games / 2.0 + spread)
        };
        let rating = |share: f64| 400.0 * (share / (1.0 - share)).log10();
        let (low, high) = (rating(lowest(share)), -rating(lowest(1.0 - share)));
        Some(Elo { estimate: rating(share), low, high })
    }

    fn games(self) -> f64 {
        [self.wins, self.draws, self.losses].map(f64::from).iter().sum()
    }
}
