//! Orders set out as a table. Each row is made into the sentence that it stands for.

use super::line::Line;
use crate::prose::grammar;
use crate::prose::words::split;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    Unit,
    From,
    To,
    Route,
    Order,
    Notes,
    Then,
    /// It says nothing of what is to be done.
    Other,
}

const HEADINGS: [(Column, &str); 8] = [
    (Column::Unit, "unit units formation who command division brigade corps name commander force"),
    (Column::From, "from now start position location current currently at"),
    (Column::To, "to dest destination objective target where goal moveto"),
    (Column::Route, "route via road by way"),
    (Column::Order, "order orders action task posture mission move instruction instructions what"),
    (Column::Notes, "note notes remark remarks comment comments condition conditions when"),
    (Column::Then, "then next onarrival"),
    (Column::Other, "str strength men no"),
];

/// Goes down a post.
#[derive(Default)]
pub struct Tables {
    /// The table that is being read: its columns, and what parts its cells.
    columns: Vec<Column>,
    separator: &'static str,
    /// A `BBCode` row that has not ended yet.
    row: Option<String>,
}

fn cells(text: &str, separator: &str) -> Vec<String> {
    let text = text.trim_matches(' ');
    let text = text.strip_prefix('|').map_or(text, |rest| rest.strip_suffix('|').unwrap_or(rest));
    let cells = text.split(separator).map(|cell| cell.trim().trim_matches('"').to_owned());
    cells.filter(|cell| separator != "  " || !cell.is_empty()).collect()
}

fn column(cell: &str) -> Option<Column> {
    let word: String =
        split(cell).iter().filter(|word| !word.is_mark()).map(|word| &*word.text).collect();
    let known = HEADINGS.iter().find(|(_, words)| words.split(' ').any(|own| own == word));
    known.map(|&(column, _)| column).or(word.is_empty().then_some(Column::Other))
}

impl Tables {
    /// Rewrites a line if it is part of a table.
    pub fn take(&mut self, line: &mut Line) {
        self.take_bbcode(line);
        let text = line.text.clone();
        if text.trim().is_empty() {
            return;
        } else if text.contains('-') && text.chars().all(|c| "-|:+ \t".contains(c)) {
            return line.text.clear();
        }
        for separator in ["|", "\t", ";", ",", "  "] {
            let columns: Vec<Option<Column>> =
                cells(&text, separator).iter().map(|cell| column(cell)).collect();
            let has = |wanted| columns.contains(&Some(wanted));
            // A target may be marched to, or attacked.
            let says_where = has(Column::To) && !text.to_lowercase().contains("target");
            let says_what = has(Column::Order) || says_where;
            if columns.first() == Some(&Some(Column::Unit))
                && columns.len() > 1
                && !says_what
                && ["|", "\t"].contains(&separator)
            {
                line.fault = Some("this table has no column that says what is to be done; head one `Order`, and put a verb in each row".into());
                return line.text.clear();
            } else if has(Column::Unit) && says_what {
                self.columns =
                    columns.into_iter().map(|column| column.unwrap_or(Column::Notes)).collect();
                self.separator = separator;
                return line.set_aside.push((std::mem::take(&mut line.text), "a table's heading"));
            }
        }
        let is_row = !self.columns.is_empty() && text.contains(self.separator);
        let mut own = cells(&text, if is_row { self.separator } else { "|" });
        if is_row && own.len() > self.columns.len() && self.separator != "|" {
            // The last cell may have the separator in it.
            let last = own.split_off(self.columns.len() - 1).join(", ");
            own.push(last);
        }
        if is_row && own.len() <= self.columns.len() {
            line.typed = Some(std::mem::replace(&mut line.text, sentence(&self.columns, &own)));
        } else if own.len() > 1 {
            let columns =
                [Column::Unit, Column::Order].into_iter().chain(std::iter::repeat(Column::Order));
            let columns: Vec<Column> = columns.take(own.len()).collect();
            line.typed = Some(std::mem::replace(&mut line.text, sentence(&columns, &own)));
        } else {
            self.columns.clear();
        }
    }

    /// Makes a row of `[td]` cells, which may take several lines, into one line with bars.
    fn take_bbcode(&mut self, line: &mut Line) {
        let lower = line.text.to_ascii_lowercase();
        if self.row.is_none() && !["[tr", "[table", "[/table"].iter().any(|tag| lower.contains(tag))
        {
            return;
        }
        let mut done = Vec::new();
        let mut rest = &line.text[..];
        while let Some(letter) = rest.chars().next() {
            let tag = rest
                .strip_prefix('[')
                .and_then(|tag| tag.get(..tag.bytes().take(100).position(|byte| byte == b']')?));
            let name = tag
                .and_then(|tag| tag.split(['=', ' ']).next())
                .unwrap_or_default()
                .to_ascii_lowercase();
            match (&*name, &mut self.row) {
                ("tr", row) => *row = Some("|".into()),
                ("/tr", row) => done.extend(row.take()),
                ("/td" | "/th", Some(row)) => row.push('|'),
                ("td" | "th" | "table" | "/table", _) => {}
                (_, row) => {
                    match row {
                        Some(row) => row.push(letter),
                        None => done.push(letter.into()),
                    }
                    rest = &rest[letter.len_utf8()..];
                    continue;
                }
            }
            rest = &rest[tag.map_or(0, str::len) + 2..];
        }
        if done.iter().filter(|part| part.len() > 4).count() > 1 {
            line.fault = Some("give each row of a table a line of its own".into());
        }
        line.text = done.concat();
    }
}

fn sentence(columns: &[Column], cells: &[String]) -> String {
    let all = |wanted: Column| -> Vec<&str> {
        let own = columns.iter().zip(cells).filter(|&(&column, _)| column == wanted);
        let is_blank = |cell: &&str| {
            ["", "-", "–", "—", "n/a", "none"].iter().any(|blank| blank.eq_ignore_ascii_case(cell))
        };
        own.map(|(_, cell)| cell.trim_end_matches('.')).filter(|cell| !is_blank(cell)).collect()
    };
    let led = |word: &str, cell: &str| {
        if grammar::is_reserved(&split(cell)) { cell.to_owned() } else { format!("{word} {cell}") }
    };
    let mut orders = all(Column::Order);
    let verb = orders.first().copied().filter(|order| grammar::is_bare_verb(&split(order)));
    let mut way: Vec<String> = verb.iter().map(|_| orders.remove(0).to_owned()).collect();
    let to = all(Column::To).into_iter().map(|to| led(if verb.is_some() { "" } else { "to" }, to));
    way.extend(to.chain(all(Column::Route).into_iter().map(|route| led("via", route))));
    if verb.is_some() && way.len() == 1 && !orders.is_empty() {
        way.push(orders.remove(0).into());
    }
    let rest = orders
        .into_iter()
        .map(String::from)
        .chain(all(Column::Then).into_iter().map(|then| format!("then {then}")));
    let mut parts: Vec<String> =
        (!way.is_empty()).then(|| way.join(" ")).into_iter().chain(rest).collect();
    parts.extend(all(Column::Notes).into_iter().map(|note| format!("({note})")));
    let from =
        all(Column::From).into_iter().filter(|from| from.parse::<skedaddle_rules::Hex>().is_ok());
    let who: Vec<String> = all(Column::Unit)
        .into_iter()
        .map(String::from)
        .chain(from.map(|from| format!("({from})")))
        .collect();
    if who.is_empty() {
        parts.join(", ")
    } else {
        format!("{}: {}", who.join(" "), parts.join(", "))
    }
}
