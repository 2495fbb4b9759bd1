//! Other people's text, laid out safely for a terminal.

/// The most lines of a block, and the most characters of each, that are shown.
const SHOWN_LINES: usize = 60;
const SHOWN_CHARACTERS: usize = 200;

/// The text with the characters that would steer a terminal spelled out.
pub(crate) fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_debug().collect() } else { String::from(c) };
    text.chars().map(spell).collect()
}

/// The start of a text, indented under a heading.
pub(crate) fn block(heading: &str, text: &str) -> String {
    if text.trim().is_empty() {
        return format!("{heading}: nothing");
    }
    let (mut shown, mut lines) = (format!("{heading}:"), text.trim_end().lines());
    for line in lines.by_ref().take(SHOWN_LINES) {
        let start: String = line.chars().take(SHOWN_CHARACTERS).collect();
        let cut = if start.len() < line.len() { "..." } else { "" };
        shown += &format!("\n  {}{cut}", printable(&start));
    }
    if lines.next().is_some() { shown + "\n  ..." } else { shown }
}

/// Rows with their columns lined up on the left.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
