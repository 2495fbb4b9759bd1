//! The statement as LaTeX, in the subset that problemtools, BAPCtools and Polygon share.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, HeadingLevel, Tag, TagEnd};

use super::super::escape::{self, latex, one_line};
use super::document::{self, text_until};
use super::words::Role;
use super::{Page, Statement};
use crate::base::figures::counted;

/// A picture of so many pixels is as wide as the text.
const PIXELS_ACROSS_THE_TEXT: u32 = 1000;
/// In hundredths of the text's width.
const WIDEST_PICTURE: u32 = 90;
const PICTURE_OF_UNKNOWN_WIDTH: u32 = 60;
const NARROWEST_WRAPPED: usize = 30;
const WIDEST_WRAPPED: usize = 80;
/// Roughly, for the width of a table.
const LETTERS_ACROSS_THE_TEXT: usize = 90;
const LETTERS_BETWEEN_COLUMNS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Headings {
    Sections,
    /// Polygon has fixed sections, and no command for others.
    Bold,
}

impl Statement {
    /// For the problem package format, whose tools add the samples.
    pub(in crate::export::package) fn latex(&self, page: &Page) -> String {
        let plain = one_line(&page.title);
        let body = self.body(&page.text, 0..page.text.len(), Headings::Sections);
        // The name comes first, since the tools take the first line that looks like one.
        format!(
            "\\problemname{{{}}}\n%% plainproblemname: {plain}\n\n{}\n",
            latex(&plain),
            body.trim_end()
        )
    }

    /// In the style `olymp.sty`, whose markers polygon-cli cuts the text at.
    pub(in crate::export::package) fn polygon_latex(&self, page: &Page) -> String {
        let [mut legend, mut input, mut output, mut notes] = [const { String::new() }; 4];
        let after_samples = page.place_of_samples();
        for part in document::parts(&page.text, &page.language) {
            let is_first_note = notes.is_empty() && part.role == Role::Notes;
            let (field, has_marker) = match part.role {
                _ if part.whole.start >= after_samples => (&mut notes, is_first_note),
                Role::Input if input.is_empty() => (&mut input, true),
                Role::Output if output.is_empty() => (&mut output, true),
                _ if !output.is_empty() => (&mut output, false),
                _ if !input.is_empty() => (&mut input, false),
                _ => (&mut legend, false),
            };
            let stretch = if has_marker { part.body } else { part.whole };
            *field += &self.body(&page.text, stretch, Headings::Bold);
        }
        if !notes.is_empty() {
            notes.insert_str(0, "\\Note\n");
        }
        let title = latex(&one_line(&page.title));
        let (time, memory) = (counted(self.limits.seconds(), "second"), self.limits.mebibytes);
        // The style shows the two files of each sample as they are, whatever they hold.
        let example =
            |number| format!("\\exmpfile{{example.{number:02}}}{{example.{number:02}.a}}%\n");
        let examples: String = (1..=self.samples.len()).map(example).collect();
        format!(
            "\\begin{{problem}}{{{title}}}{{standard input}}{{standard output}}\
             {{{time}}}{{{memory} megabytes}}\n\n{legend}\\InputFile\n{input}\\OutputFile\n{output}\
             \\Examples\n\n\\begin{{example}}\n{examples}\\end{{example}}\n\n{notes}\\end{{problem}}\n"
        )
    }

    /// Some blocks of a text. Each ends in an empty line.
    fn body(&self, text: &str, part: Range<usize>, headings: Headings) -> String {
        let mut writer =
            Writer { statement: self, headings, out: String::new(), is_first_cell: true };
        let mut events = document::events_in(text, part).into_iter();
        while let Some(event) = events.next() {
            writer.event(event, &mut events);
        }
        writer.out
    }
}

type Events<'a> = std::vec::IntoIter<Event<'a>>;

struct Writer<'a> {
    statement: &'a Statement,
    headings: Headings,
    out: String,
    is_first_cell: bool,
}

impl Writer<'_> {
    fn event(&mut self, event: Event, rest: &mut Events) {
        let text = match event {
            Event::Start(tag) => self.start(tag, rest),
            Event::End(tag) => self.end(tag).to_owned(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                quoted(&self.out, &text)
            }
            Event::Code(text) => format!("\\texttt{{{}}}", latex(&text)),
            Event::InlineMath(tex) => format!("${}$", formula(&tex)),
            Event::DisplayMath(tex) => format!("$${}$$", formula(&tex)),
            Event::FootnoteReference(label) => footnote_mark(&label),
            Event::SoftBreak => "\n".to_owned(),
            // The braces keep a bracket that follows from being read as an argument.
            Event::HardBreak => "\\\\{}\n".to_owned(),
            Event::Rule => "\\begin{center}\n* * *\n\\end{center}\n\n".to_owned(),
            Event::TaskListMarker(_) => String::new(),
        };
        self.out += &text;
    }

    fn start(&mut self, tag: Tag, rest: &mut Events) -> String {
        let opening = match tag {
            Tag::Paragraph if is_only_pictures(rest.as_slice()) => {
                self.out += "\\begin{center}\n";
                while let Some(event) =
                    rest.next().filter(|it| *it != Event::End(TagEnd::Paragraph))
                {
                    self.event(event, rest);
                }
                "\n\\end{center}\n\n"
            }
            Tag::Heading { .. } if self.headings == Headings::Bold => "\\textbf{",
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{",
            Tag::Heading { .. } => "\\subsection*{",
            Tag::BlockQuote(_) => "\\begin{quote}\n",
            Tag::CodeBlock(_) => return code_block(&text_until(rest, TagEnd::CodeBlock)),
            Tag::List(Some(_)) => "\\begin{enumerate}\n",
            Tag::List(None) => "\\begin{itemize}\n",
            Tag::Item if matches!(rest.as_slice(), [Event::Text(text), ..] | [_, Event::Text(text), ..] if text.starts_with('[')) => {
                "\\item {}"
            }
            Tag::Item => "\\item ",
            Tag::FootnoteDefinition(label) => return footnote_mark(&label) + " ",
            Tag::Table(alignments) => {
                let columns = columns(&alignments, rest.as_slice());
                return format!("\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
            }
            Tag::TableCell if std::mem::take(&mut self.is_first_cell) => "",
            Tag::TableCell => " & ",
            Tag::Emphasis => "\\emph{",
            Tag::Strong => "\\textbf{",
            Tag::Link { dest_url, .. } => {
                return format!("\\href{{{}}}{{", escape::latex_url(&dest_url));
            }
            Tag::Image { dest_url, .. } => {
                text_until(rest, TagEnd::Image);
                let width = self.statement.pictures.width(&dest_url);
                let share = width.map_or(PICTURE_OF_UNKNOWN_WIDTH, |pixels| {
                    (pixels / (PIXELS_ACROSS_THE_TEXT / 100)).clamp(2, WIDEST_PICTURE)
                });
                return format!("\\includegraphics[width=0.{share:02}\\textwidth]{{{dest_url}}}");
            }
            _ => "",
        };
        opening.to_owned()
    }

    fn end(&mut self, tag: TagEnd) -> &'static str {
        match tag {
            TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
            TagEnd::Heading(_) => "}\n\n",
            TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
            TagEnd::List(true) => "\\end{enumerate}\n\n",
            TagEnd::List(false) => "\\end{itemize}\n\n",
            TagEnd::Item => "\n",
            TagEnd::Table => "\\end{tabular}\n\\end{center}\n\n",
            TagEnd::TableHead | TagEnd::TableRow => {
                self.is_first_cell = true;
                " \\\\ \\hline\n"
            }
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link => "}",
            _ => "",
        }
    }
}

/// The columns of the table that these events continue. If it is too wide, the widest wraps.
fn columns(alignments: &[Alignment], events: &[Event]) -> String {
    let mut widths = vec![0; alignments.len()];
    let table = events.split(|event| *event == Event::End(TagEnd::Table)).next();
    let cells = table.unwrap_or_default().split(|event| *event == Event::End(TagEnd::TableCell));
    for (cell, column) in cells.zip((0..widths.len()).cycle()) {
        let letters = text_until(cell.iter().cloned(), TagEnd::TableCell).chars().count();
        widths[column] = widths[column].max(letters + LETTERS_BETWEEN_COLUMNS);
    }
    let excess = widths.iter().sum::<usize>().saturating_sub(LETTERS_ACROSS_THE_TEXT);
    let widest = (0..widths.len()).max_by_key(|&column| widths[column]).filter(|_| excess > 0);
    let spell = |(column, alignment)| match alignment {
        _ if widest == Some(column) => {
            let share = widths[column].saturating_sub(excess) * 100 / LETTERS_ACROSS_THE_TEXT;
            format!("p{{0.{}\\textwidth}}|", share.clamp(NARROWEST_WRAPPED, WIDEST_WRAPPED))
        }
        Alignment::Center => "c|".to_owned(),
        Alignment::Right => "r|".to_owned(),
        Alignment::Left | Alignment::None => "l|".to_owned(),
    };
    alignments.iter().copied().enumerate().map(spell).collect()
}

/// Whether the paragraph that these events continue holds nothing but pictures.
fn is_only_pictures(events: &[Event]) -> bool {
    let mut in_picture = false;
    events.iter().take_while(|event| **event != Event::End(TagEnd::Paragraph)).all(|event| {
        match event {
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => in_picture ^= true,
            Event::SoftBreak => {}
            Event::Text(text) if text.trim().is_empty() => {}
            _ => return in_picture,
        }
        true
    })
}

/// Running text that follows `before`, with its straight quotation marks turned the right way.
fn quoted(before: &str, text: &str) -> String {
    let mut out = String::new();
    for (index, run) in text.split('"').enumerate() {
        if index > 0 {
            let previous = out.chars().last().or(before.chars().last());
            out += if previous.is_none_or(|it| it.is_whitespace() || "([{".contains(it)) {
                "``"
            } else {
                "''"
            };
        }
        out += &latex(run);
    }
    out
}

/// Mathematics is TeX already, but sites take a bare `%` for itself and LaTeX for a comment.
fn formula(tex: &str) -> String {
    let mut out = String::new();
    for letter in one_line(tex).chars() {
        match escape::latex_symbol(letter) {
            Some(symbol) => out.extend([symbol, " "]),
            None if "%#".contains(letter) && !out.ends_with('\\') => out.extend(['\\', letter]),
            None => out.push(letter),
        }
    }
    out
}

fn footnote_mark(label: &str) -> String {
    format!("$^{{\\text{{{}}}}}$", latex(label))
}

/// Escaped lines in place of `verbatim`, which some text would end too soon.
fn code_block(text: &str) -> String {
    let line = |line: &str| {
        let words: Vec<_> = line.replace('\t', "    ").split(' ').map(latex).collect();
        format!("\\texttt{{{}}}", if line.is_empty() { "~".to_owned() } else { words.join("~") })
    };
    let lines: Vec<_> = text.lines().map(line).collect();
    format!("\\begin{{quote}}\n{}\n\\end{{quote}}\n\n", lines.join("\\\\\n"))
}
