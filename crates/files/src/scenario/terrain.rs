//! The rows of letters in `map.terrain`.

use skedaddle_rules::{Hex, Survey, Terrain};

use super::import::NO_FOLDER;
use super::node::{Node, Table};

const LETTERS: [(char, Terrain); 9] = [
    ('.', Terrain::Clear),
    ('f', Terrain::Woods),
    ('h', Terrain::Hill),
    ('t', Terrain::Town),
    ('m', Terrain::Marsh),
    ('s', Terrain::Swamp),
    ('^', Terrain::Mountain),
    ('~', Terrain::Sea),
    ('#', Terrain::Impassable),
];

pub fn letter(terrain: Terrain) -> char {
    LETTERS.iter().find(|(_, kind)| *kind == terrain).map_or('.', |&(letter, _)| letter)
}

/// Terrain, given row by row, as a file has it.
pub fn text(terrain: &[Terrain], width: usize) -> String {
    let row = |row: &[Terrain]| {
        row.iter().map(|&kind| letter(kind).to_string()).collect::<Vec<_>>().join(" ") + "\n"
    };
    terrain.chunks(width.max(1)).map(row).collect()
}

/// A line's number in the text, and its cells. A blank one has no letter.
type Row = (usize, Vec<Option<char>>);

/// Letters are counted, and the space between them means nothing.
fn typed(text: &str) -> Vec<Row> {
    let cells =
        |line: &str| line.chars().filter(|letter| !letter.is_whitespace()).map(Some).collect();
    text.lines().map(cells).enumerate().filter(|(_, cells): &Row| !cells.is_empty()).collect()
}

/// A spreadsheet puts a separator between cells, so there a blank one keeps its place. Columns at
/// the edge that are blank throughout may be only a margin: it says whether it has left any out.
fn pasted(text: &str) -> Option<(Vec<Row>, bool)> {
    let cell = |cell: &str| {
        let mut letters = cell.trim().chars();
        let first = letters.next();
        letters.next().is_none().then_some(first)
    };
    let rows = text.lines().take(1000).enumerate().map(|(number, line)| {
        Some((number, line.split(['\t', ',', ';']).take(1000).map(cell).collect::<Option<_>>()?))
    });
    let mut rows: Vec<Row> = rows.collect::<Option<_>>()?;
    let width = rows.iter().map(|(_, cells)| cells.len()).max().filter(|&width| width > 1)?;
    let is_used =
        |&column: &usize| rows.iter().any(|(_, cells)| matches!(cells.get(column), Some(Some(_))));
    let (first, last) = ((0..width).find(is_used)?, (0..width).rfind(is_used)?);
    // A blank row has all of its separators, and a blank line has not.
    rows.retain(|(_, cells)| cells.len() == width || cells.iter().any(Option::is_some));
    for (_, cells) in &mut rows {
        *cells = cells.get(first..=last)?.to_vec();
    }
    Some((rows, last - first + 1 < width))
}

pub fn read(table: &Table, skips_blanks: bool) -> Option<Survey> {
    let low = table.get("low_columns").and_then(Node::variant).unwrap_or_default();
    let first = table.get("first_hex").map_or(Hex::new(1, 1), Node::hex)?;
    if let Some(node) = table.get("tiled") {
        return node.fail(NO_FOLDER);
    }
    let node = table.need("terrain")?;
    let text = node.raw_text()?;
    let (rows, has_margin) =
        pasted(&text).filter(|_| !skips_blanks).unwrap_or_else(|| (typed(&text), false));
    if has_margin {
        node.warn(
            "a blank column at the terrain's edge is left out; put a full stop in it to keep it",
        );
    }
    let Some((_, top)) = rows.first() else { return node.fail("the terrain has no rows") };
    let width = top.len();
    node.ensure(
        first.column() as usize + width <= 100 && first.row() as usize + rows.len() <= 100,
        || format!("the terrain runs past column or row 99, starting from {first}"),
    )?;

    let mut terrain = Vec::new();
    for (row, (line, cells)) in (first.row()..).zip(&rows) {
        if cells.len() != width {
            node.fail_on_line(
                *line,
                format!("this row of terrain has {} hexes, and the first has {width}", cells.len()),
            );
        }
        let kind = |letter: &char| {
            LETTERS
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(letter))
                .map(|&(_, kind)| kind)
        };
        if let Some(letter) = cells.iter().flatten().find(|letter| kind(letter).is_none()) {
            node.fail_on_line(
                *line,
                format!("`{letter}` is no terrain; the letters are . f h t m s ^ ~ #"),
            );
        }
        let blanks = (first.column()..).zip(cells).filter(|(_, cell)| cell.is_none());
        let blanks: Vec<String> =
            blanks.filter_map(|(column, _)| Hex::new(column, row)).map(String::from).collect();
        if !blanks.is_empty() {
            node.warn_on_line(
                *line,
                format!("a blank cell is taken as clear ground, at {}", blanks.join(", ")),
            );
        }
        terrain.extend((0..width).map(|column| {
            cells.get(column).and_then(|cell| kind(cell.as_ref()?)).unwrap_or(Terrain::Clear)
        }));
    }
    let last = Hex::new(first.column() + width as i32 - 1, first.row() + rows.len() as i32 - 1)?;
    let mut survey = Survey::new(first, last, terrain);
    survey.low_columns = low;
    Some(survey)
}
