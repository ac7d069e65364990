use teban_proto::game::v1::{Color, Item, Shape};

use super::*;

fn item(shape: Shape, text: &str) -> Item {
    Item { text: text.to_owned(), shape: shape.into(), ..Item::default() }
}

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn diagram(sections: Vec<Section>) -> Result<String, &'static str> {
    let mut position = Position { board: Some(Board { sections }), ..Position::default() };
    complete(&mut position).map(|()| position.diagram)
}

fn two_by_two() -> Section {
    let red = Item { color: Color::Red.into(), ..item(Shape::Disc, "") };
    Section {
        items: vec![Item::default(), red, item(Shape::Unspecified, "王"), item(Shape::Disc, "X")],
        columns: 2,
        column_labels: texts(&["a", "b"]),
        row_labels: texts(&["10", "9"]),
        ..Section::default()
    }
}

#[test]
fn a_board_with_no_diagram_gets_one_whose_columns_line_up() {
    let items =
        [(Shape::Card, "Q♠"), (Shape::Card, ""), (Shape::Die, "5"), (Shape::Button, "Roll")];
    let items = items.map(|(shape, text)| item(shape, text)).into();
    let hand = Section { label: "Your\x1bhand".to_owned(), items, ..Section::default() };
    let lines = ["    a  b", "10  .  R", " 9 王  X", "Your hand", "[Q♠] [##] [5] <Roll>"];
    assert_eq!(diagram(vec![two_by_two(), hand]).unwrap(), lines.join("\n"));
}

#[test]
fn a_long_row_wraps() {
    let row = Section { items: vec![item(Shape::Card, ""); 17], ..Section::default() };
    let widths: Vec<_> = diagram(vec![row]).unwrap().lines().map(str::len).collect();
    assert_eq!(widths, [79, 4]);
}

#[test]
fn a_games_own_diagram_is_kept() {
    let board = Some(Board { sections: vec![two_by_two()] });
    let mut position = Position { diagram: "mine".to_owned(), board, ..Position::default() };
    complete(&mut position).unwrap();
    assert_eq!(position.diagram, "mine");
}

#[test]
fn a_board_that_cannot_be_drawn_is_refused_with_the_cause() {
    for (section, cause) in [
        (Section { columns: 3, ..two_by_two() }, "every column"),
        (Section { columns: -1, ..two_by_two() }, "1 to 64"),
        (Section { columns: 0, ..two_by_two() }, "label all"),
        (Section { row_labels: texts(&["1"]), ..two_by_two() }, "label all"),
        (Section { label: "x".repeat(1025), ..two_by_two() }, "1,024"),
        (
            Section { items: vec![item(Shape::Card, &"x".repeat(65)); 4], ..two_by_two() },
            "64 bytes",
        ),
        (Section { items: vec![Item::default(); 4097], ..Section::default() }, "4,096"),
    ] {
        assert!(diagram(vec![section]).unwrap_err().contains(cause), "{cause}");
    }
    assert!(diagram(vec![Section::default(); 257]).is_err());
}
