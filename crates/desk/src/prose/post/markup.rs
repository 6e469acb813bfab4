//! What a post's markup sets aside: quotations, struck-out words, pictures and a signature.

use super::line::Line;
use super::table::Tables;

pub const QUOTATION: &str = "a quotation";
const STRUCK: &str = "words that are struck out";

/// How something that is set aside opens and closes, and what it is.
const KINDS: [(&str, &str, &str); 11] = [
    ("[quote", "[/quote]", QUOTATION),
    ("<blockquote>", "</blockquote>", QUOTATION),
    ("[s]", "[/s]", STRUCK),
    ("[strike]", "[/strike]", STRUCK),
    ("[del]", "[/del]", STRUCK),
    ("<s>", "</s>", STRUCK),
    ("<strike>", "</strike>", STRUCK),
    ("<del>", "</del>", STRUCK),
    ("~~", "~~", STRUCK),
    ("[img", "[/img]", "a picture"),
    ("[attach", "[/attach]", "a picture"),
];

/// A post's lines that are not blank. If it `keeps_quotes`, those are read as its own.
pub fn lines(text: &str, keeps_quotes: bool) -> Vec<Line> {
    let (mut lines, mut tables) = (Vec::<Line>::new(), Tables::default());
    // What is open, and the line where it opened.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut is_signature = false;
    for (number, whole) in (1..).zip(text.lines()) {
        let mut line = Line { number, ..Line::default() };
        let whole = whole.trim_matches([' ', '\u{feff}']);
        if whole.starts_with('>') && !keeps_quotes {
            line.set_aside.push((whole.trim_start_matches(['>', ' ']).into(), QUOTATION));
        } else {
            sift(whole, keeps_quotes, &mut open, &mut line);
        }
        line.set_aside.retain(|(text, _)| text.contains(char::is_alphanumeric));
        let is_quote = line.text.trim().is_empty()
            && line.set_aside.iter().any(|(_, what)| *what == QUOTATION);
        if let Some(last) = lines.last_mut().filter(|last| is_quote && is_attribution(&last.text)) {
            last.set_aside.push((std::mem::take(&mut last.text), QUOTATION));
        }
        let rule = line.text.trim();
        is_signature |= rule == "--" || (rule.len() > 3 && rule.bytes().all(|byte| byte == b'_'));
        line.is_signature = is_signature;
        tables.take(&mut line);
        line.text = line.text.trim().into();

        let lower = crate::prose::words::without_bullet(&line.text).to_lowercase();
        let goes_on =
            ["otherwise", "if not,", "else ", "or else"].iter().any(|word| lower.starts_with(word));
        match lines
            .last_mut()
            .filter(|last| goes_on && !last.text.is_empty() && !last.text.contains('#'))
        {
            Some(last) => {
                last.text = format!(
                    "{}. {}",
                    last.text.trim_end_matches(['.', ';', ',']),
                    crate::prose::words::without_bullet(&line.text)
                );
                last.set_aside.append(&mut line.set_aside);
            }
            None if line.text.is_empty() && line.set_aside.is_empty() && line.fault.is_none() => {}
            None => lines.push(line),
        }
    }
    if let Some(&(kind, number)) = open.first() {
        let (mark, _, _) = KINDS[kind];
        let fault = Some(format!(
            "`{mark}` opens here and is never closed, so it would take in all below it"
        ));
        lines.push(Line { number, fault, ..Line::default() });
    }
    lines
}

/// `Umpire wrote:`, above a quotation.
fn is_attribution(text: &str) -> bool {
    let words = crate::prose::words::split(text);
    matches!(&words[..], [.., verb, colon] if verb.is_one_of("said wrote") && colon.text == ":")
        && words.iter().all(|word| word.text != ".")
}

/// Parts a line into its own words and those that are set aside.
fn sift(mut rest: &str, keeps_quotes: bool, open: &mut Vec<(usize, usize)>, line: &mut Line) {
    let lower = rest.to_ascii_lowercase();
    let mut aside = String::new();
    while let Some(letter) = rest.chars().next() {
        let here = &lower[lower.len() - rest.len()..];
        let closes =
            open.last().map(|&(kind, _)| KINDS[kind].1).filter(|close| here.starts_with(close));
        let opens = (0..KINDS.len()).find(|&kind| {
            here.starts_with(KINDS[kind].0) && !(keeps_quotes && KINDS[kind].2 == QUOTATION)
        });
        let mut taken = letter.len_utf8();
        if let Some(close) = closes {
            taken = close.len();
            if let Some((kind, _)) = open.pop().filter(|_| open.is_empty()) {
                line.set_aside.push((std::mem::take(&mut aside).trim().into(), KINDS[kind].2));
            }
        } else if let Some(kind) = opens {
            let mark = KINDS[kind].0;
            let tag = here
                .bytes()
                .take(300)
                .position(|byte| byte == b']')
                .filter(|_| mark.starts_with('['));
            taken = tag.map_or(mark.len(), |end| end + 1);
            open.push((kind, line.number));
        } else if open.is_empty() {
            line.text.push(letter);
        } else {
            aside.push(letter);
        }
        rest = &rest[taken..];
    }
    line.set_aside.extend(open.first().map(|&(kind, _)| (aside.trim().into(), KINDS[kind].2)));
    // Some people strike out with a stroke over each letter.
    if line.text.contains('\u{336}') {
        let (struck, own): (Vec<&str>, Vec<&str>) =
            line.text.split(' ').partition(|word| word.contains('\u{336}'));
        line.set_aside.push((struck.join(" ").replace('\u{336}', ""), STRUCK));
        line.text = own.join(" ");
    }
}
