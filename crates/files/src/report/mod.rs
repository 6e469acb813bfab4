//! A report, written once and marked up for wherever it is posted.

mod ruling;

pub use ruling::Ruling;

/// How a report is marked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum Markup {
    Text,
    Markdown,
    BbCode,
}

/// Headings, paragraphs and lists of plain text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Report(Vec<Block>);

/// A part of a report.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    List { numbered: bool, items: Vec<String> },
}

impl Report {
    /// Adds a heading.
    pub fn heading(&mut self, text: String) {
        self.0.push(Block::Heading(text));
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: String) {
        self.0.push(Block::Paragraph(text));
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, numbered: bool, items: Vec<String>) {
        if !items.is_empty() {
            self.0.push(Block::List { numbered, items });
        }
    }

    /// A list under a heading, unless it is empty.
    pub fn section(&mut self, heading: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(heading.into());
            self.list(false, items);
        }
    }

    /// Its parts, for one who lays it out himself.
    pub fn blocks(&self) -> &[Block] {
        &self.0
    }

    /// The report as it is posted. Names from a scenario never become markup.
    pub fn render(&self, markup: Markup) -> String {
        let blocks: Vec<String> = self.0.iter().map(|block| markup.block(block)).collect();
        blocks.join("\n\n") + "\n"
    }
}

impl Markup {
    fn block(self, block: &Block) -> String {
        match (block, self) {
            (Block::Heading(text), Self::Text) => {
                format!("{text}\n{}", "-".repeat(text.chars().count()))
            }
            (Block::Heading(text), Self::Markdown) => format!("### {}", self.escape(text)),
            (Block::Heading(text), Self::BbCode) => format!("[b]{}[/b]", self.escape(text)),
            (Block::Paragraph(text), _) => self.escape(text),
            (Block::List { numbered, items }, _) => {
                let bullet = |number: usize| match (self, numbered) {
                    (Self::BbCode, _) => "[*]".into(),
                    (_, true) => format!("{number}. "),
                    (_, false) => "- ".into(),
                };
                let lines: Vec<String> = (1..)
                    .zip(items)
                    .map(|(number, item)| bullet(number) + &self.escape(item))
                    .collect();
                match self {
                    Self::BbCode => format!(
                        "[list{}]\n{}\n[/list]",
                        if *numbered { "=1" } else { "" },
                        lines.join("\n")
                    ),
                    _ => lines.join("\n"),
                }
            }
        }
    }

    fn escape(self, text: &str) -> String {
        match self {
            Self::Text => text.into(),
            // Forums share no way of escaping a bracket, so a look-alike stands in.
            Self::BbCode => text
                .replace('[', "\u{ff3b}")
                .replace(']', "\u{ff3d}")
                .replace('<', "\u{ff1c}")
                .replace('>', "\u{ff1e}"),
            Self::Markdown => {
                // The first letter after any number decides whether a line is a list or a heading.
                let opening = text.find(|c: char| !c.is_ascii_digit());
                let special = |at, c| {
                    "\\`*_[]<>&|~#".contains(c) || (Some(at) == opening && "-+=.)".contains(c))
                };
                text.char_indices()
                    .flat_map(|(at, c)| special(at, c).then_some('\\').into_iter().chain([c]))
                    .collect()
            }
        }
    }
}
