use super::{KEYS, codes};
use crate::record::losses::Losses;
use crate::record::model::{Act, Tree};
use crate::record::notes::Notes;
use crate::{Color, Handicap, Position, Square, notation};

const VERSION_3_KEYS: [&str; 6] =
    ["$TIME:", "$TIME+:", "$TIME-:", "$MAX_MOVES:", "$JISHOGI:", "$NOTE:"];

pub fn write(tree: &Tree, warnings: &mut Vec<String>) -> String {
    let mut losses = Losses::new("CSA", tree, warnings);
    losses.variations();
    losses.bookmarks();
    losses.move_number();

    let mut lines = headers(tree, &mut losses);
    let mut version_3 =
        lines.iter().any(|line| VERSION_3_KEYS.iter().any(|key| line.starts_with(key)));
    lines.extend(board(&tree.start));
    lines.push(codes::sign(tree.start.side_to_move()).to_string());
    lines.extend(comments(&tree.notes));
    let mut position = tree.start.clone();
    for entry in tree.main_line() {
        match &entry.act {
            Act::Move(mv) => {
                lines.push(notation::csa(&position, *mv));
                position.perform_unchecked(*mv);
            }
            Act::Close(_) if tree.closing_is_placeholder => break,
            Act::Close(closing) => {
                let word = codes::nearest_word(closing, position.side_to_move(), &mut losses);
                lines.push(format!("%{word}"));
            }
        }
        if let Some(time) = &entry.time {
            version_3 |= time.spent.subsec_millis() != 0;
            lines.push(format!("T{}", time.spent.as_millis() as f64 / 1000.0));
        }
        lines.extend(comments(&entry.notes));
    }
    let version = if version_3 { "V3.0" } else { "V2.2" };
    lines.insert(0, format!("'CSA encoding=UTF-8\n{version}"));
    lines.push(String::new());
    lines.join("\n")
}

/// All the comments as one text, since there may be millions.
fn comments(notes: &Notes) -> Option<String> {
    let mut text: String = notes.comments().flat_map(|comment| ["'*", comment, "\n"]).collect();
    text.pop().map(|_| text)
}

fn headers(tree: &Tree, losses: &mut Losses) -> Vec<String> {
    let name = |color| Some(format!("N{}{}", codes::sign(color), tree.name(color)?));
    let mut lines: Vec<_> = Color::ALL.into_iter().filter_map(name).collect();
    let names = Color::ALL.map(|color| (Tree::name_keys(color), tree.name(color)));
    for (key, value) in &tree.headers {
        let is_name =
            names.iter().any(|(keys, name)| keys.contains(&&**key) && *name == Some(value));
        match csa_key(key, value) {
            _ if is_name || value.is_empty() => {}
            "NOTE" => {
                lines.push(format!("$NOTE:{}", value.replace('\\', r"\\").replace('\n', r"\n")))
            }
            key if key.is_empty() || key.contains(':') => {
                losses.add("a header whose key is empty or has a colon", "it is left out");
            }
            key => lines.push(format!("${key}:{value}")),
        }
    }
    for line in lines.iter_mut().filter(|line| line.contains(is_line_end)) {
        losses.add("a line break in a name or header", "it becomes a space");
        *line = line.replace(is_line_end, " ");
    }
    lines
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// A header keeps its KIF key where CSA has none, or where CSA's key demands another form.
fn csa_key<'a>(key: &'a str, value: &str) -> &'a str {
    let punctuation = value.replace(|c: char| c.is_ascii_digit() || c == '.', "");
    let fits = |csa_key| match csa_key {
        "TIME_LIMIT" => punctuation == ":+",
        "TIME" | "TIME+" | "TIME-" => punctuation == "++",
        _ => true,
    };
    KEYS.iter().find(|pair| pair.1 == key && fits(pair.0)).map_or(key, |pair| pair.0)
}

fn board(start: &Position) -> Vec<String> {
    if Handicap::of(start).is_some() {
        let even = Position::even();
        let removed = Square::all().filter_map(|square| {
            let piece = even.piece_at(square).filter(|_| start.piece_at(square).is_none())?;
            Some(format!("{}{}{}", square.file(), square.rank(), codes::code(piece.kind)))
        });
        return vec![format!("PI{}", removed.collect::<String>())];
    }
    let cell = |square| match start.piece_at(square) {
        Some(piece) => format!("{}{}", codes::sign(piece.color), codes::code(piece.kind)),
        None => " * ".to_owned(),
    };
    let rows = (1..=9).map(|rank| {
        let cells = (1..=9).rev().filter_map(|file| Square::new(file, rank)).map(cell);
        format!("P{rank}{}", cells.collect::<String>())
    });
    let hands =
        Color::ALL.into_iter().filter(|&color| !start.hand(color).is_empty()).map(|color| {
            let held = start.hand(color).iter();
            let list =
                held.map(|(kind, count)| format!("00{}", codes::code(kind)).repeat(count.into()));
            format!("P{}{}", codes::sign(color), list.collect::<String>())
        });
    rows.chain(hands).collect()
}
