use std::sync::LazyLock;

use crate::Position;

/// A standard start. In each but the even game, white gives the pieces and moves first.
///
/// ```
/// use teban_shogi::{Color, Handicap};
///
/// let handicap = Handicap::ALL.iter().find(|start| start.id() == "two_piece").unwrap();
/// assert_eq!(handicap.japanese(), "二枚落ち");
/// assert_eq!(handicap.position().side_to_move(), Color::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    id: &'static str,
    japanese: &'static str,
    jkf: &'static str,
    /// White's two back ranks in SFEN.
    back_ranks: &'static str,
}

const fn start(
    id: &'static str,
    japanese: &'static str,
    jkf: &'static str,
    back_ranks: &'static str,
) -> Handicap {
    Handicap { id, japanese, jkf, back_ranks }
}

static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let position = |handicap: &Handicap| {
        let side = if *handicap == Handicap::EVEN { 'b' } else { 'w' };
        let rest = "ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
        format!("{}/{rest} {side} - 1", handicap.back_ranks).parse().expect("a standard start")
    };
    Handicap::ALL.iter().map(position).collect()
});

impl Handicap {
    /// No handicap.
    pub const EVEN: Self = start("even", "平手", "HIRATE", "lnsgkgsnl/1r5b1");

    /// Every standard start, the even game first.
    pub const ALL: &[Self] = &[
        Self::EVEN,
        start("lance", "香落ち", "KY", "lnsgkgsn1/1r5b1"),
        start("right_lance", "右香落ち", "KY_R", "1nsgkgsnl/1r5b1"),
        start("bishop", "角落ち", "KA", "lnsgkgsnl/1r7"),
        start("rook", "飛車落ち", "HI", "lnsgkgsnl/7b1"),
        start("rook_lance", "飛香落ち", "HIKY", "lnsgkgsn1/7b1"),
        start("two_piece", "二枚落ち", "2", "lnsgkgsnl/9"),
        start("three_piece", "三枚落ち", "3", "lnsgkgsn1/9"),
        start("four_piece", "四枚落ち", "4", "1nsgkgsn1/9"),
        start("five_piece", "五枚落ち", "5", "2sgkgsn1/9"),
        start("left_five_piece", "左五枚落ち", "5_L", "1nsgkgs2/9"),
        start("six_piece", "六枚落ち", "6", "2sgkgs2/9"),
        start("left_seven_piece", "左七枚落ち", "7_L", "2sgkg3/9"),
        start("right_seven_piece", "右七枚落ち", "7_R", "3gkgs2/9"),
        start("eight_piece", "八枚落ち", "8", "3gkg3/9"),
        start("ten_piece", "十枚落ち", "10", "4k4/9"),
    ];

    /// The standard start that a position is, whatever its move number.
    pub fn of(position: &Position) -> Option<Self> {
        POSITIONS.iter().position(|start| start.repeats(position)).map(|index| Self::ALL[index])
    }

    /// Its id as a variant, such as `two_piece`.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// Its name in KIF, such as `二枚落ち`.
    pub fn japanese(self) -> &'static str {
        self.japanese
    }

    /// Its preset in JKF.
    pub(crate) fn jkf(self) -> &'static str {
        self.jkf
    }

    /// Its position.
    pub fn position(self) -> Position {
        POSITIONS[Self::ALL.iter().position(|&start| start == self).unwrap_or(0)].clone()
    }
}

impl Position {
    /// The start of an even game.
    pub fn even() -> Self {
        Handicap::EVEN.position()
    }
}
