//! A setter's statement, brought to the Markdown that every format can be made from.
//!
//! The title and comments are taken out, pictures get their names in the package, and the HTML
//! that people mix into Markdown becomes Markdown, or else plain text.

use anyhow::{Context, Result};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::super::{Format, escape};
use super::document::{self, text_until};
use super::pictures::Pictures;
use super::words::Role;
use crate::problem::{Folder, Statement};

/// Tags that only arrange what is in them.
const WRAPPERS: [&str; 9] =
    ["center", "div", "figcaption", "figure", "font", "p", "small", "span", "u"];

pub(super) struct Cleaned {
    /// The text of a first-level heading that opens the statement.
    pub(super) title: Option<String>,
    pub(super) text: String,
    pub(super) warnings: Vec<String>,
}

pub(super) fn clean(
    statement: &Statement,
    folder: &Folder,
    format: Format,
    pictures: &mut Pictures,
) -> Result<Cleaned> {
    let source = statement.markdown.trim_start_matches('\u{feff}');
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let mut cleaner = Cleaner { folder, format, pictures, in_table: false, unknown: None };
    let (mut events, mut edits, mut warnings) = (document::events(&source), Vec::new(), Vec::new());
    while let Some((event, place)) = events.next() {
        let here = || {
            let line = 1 + source[..place.start].matches('\n').count();
            format!("{}:{line}", statement.path.display())
        };
        let replacement = match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let words = text_until(events.by_ref().map(|(event, _)| event), TagEnd::Image);
                cleaner.picture(&words, &dest_url)
            }
            Event::InlineHtml(_) => cleaner.html(&source[place.clone()]),
            // Without its tags, an indented line would turn into a block of code.
            Event::Start(Tag::HtmlBlock) => cleaner.html(&source[place.clone()]).map(|text| {
                text.split_inclusive('\n')
                    .map(|line| line.trim_start_matches([' ', '\t']))
                    .collect()
            }),
            Event::Start(Tag::Table(_)) | Event::End(TagEnd::Table) => {
                cleaner.in_table ^= true;
                continue;
            }
            _ => continue,
        };
        edits.push((place.clone(), replacement.with_context(here)?));
        if let Some(tag) = cleaner.unknown.take() {
            warnings.push(format!("{}: <{tag}> is shown as text; write it in Markdown", here()));
        }
    }

    let mut text = document::spliced(&source, edits);
    let title = document::headings(&text).into_iter().next().filter(|first| {
        // "Notes on Ice" is a title, and "Input" or "Description" is not.
        let is_section = Role::of(&first.text, &statement.language)
            .is_some_and(|role| matches!(role, Role::Legend | Role::Input));
        first.level == HeadingLevel::H1
            && text[..first.place.start].trim().is_empty()
            && !is_section
    });
    text.drain(..title.as_ref().map_or(0, |title| title.place.end));
    let title = title.map(|title| title.text).filter(|title| !title.trim().is_empty());
    Ok(Cleaned {
        title,
        text: text.trim_start_matches('\n').trim_end().to_owned() + "\n",
        warnings,
    })
}

struct Cleaner<'a> {
    folder: &'a Folder,
    format: Format,
    pictures: &'a mut Pictures,
    in_table: bool,
    /// A tag that has no counterpart in Markdown.
    unknown: Option<String>,
}

impl Cleaner<'_> {
    fn picture(&mut self, words: &str, link: &str) -> Result<String> {
        let name = self.pictures.take(link, self.folder, self.format)?;
        Ok(format!("![{}]({name})", escape::markdown(&escape::one_line(words))))
    }

    fn html(&mut self, mut rest: &str) -> Result<String> {
        let mut out = String::new();
        while let Some((before, after)) = rest.split_once('<') {
            out += before;
            if let Some(comment) = after.strip_prefix("!--") {
                rest = comment.split_once("-->").map_or("", |(_, rest)| rest);
                continue;
            }
            let (tag, behind) = after.split_once('>').unwrap_or(("", after));
            let markdown = self.tag(tag)?;
            rest = if markdown.is_some() { behind } else { after };
            out += markdown.as_deref().unwrap_or("&lt;");
        }
        Ok(out + rest)
    }

    /// The Markdown for what stands between `<` and `>`, if there is any.
    fn tag(&mut self, tag: &str) -> Result<Option<String>> {
        let is_closing = tag.starts_with('/');
        let name = tag.trim_start_matches('/').split([' ', '\n', '\t', '/']).next();
        let name = name.unwrap_or_default().to_ascii_lowercase();
        let markdown = match name.as_str() {
            "img" => {
                let [words, link] =
                    ["alt", "src"].map(|key| attribute(tag, key).unwrap_or_default());
                return self.picture(words, link).map(Some);
            }
            "br" if self.in_table => " ",
            "br" => "  \n",
            "b" | "strong" => "**",
            "i" | "em" | "var" => "*",
            "code" | "kbd" | "samp" | "tt" => "`",
            "sup" | "sub" if is_closing => "}$",
            "sup" => "${}^{",
            "sub" => "${}_{",
            name if WRAPPERS.contains(&name) => "",
            _ => {
                if !is_closing && !name.is_empty() {
                    self.unknown.get_or_insert(name);
                }
                return Ok(None);
            }
        };
        Ok(Some(markdown.to_owned()))
    }
}

fn attribute<'a>(tag: &'a str, key: &str) -> Option<&'a str> {
    let lower = tag.to_ascii_lowercase();
    let mut places = lower.match_indices(key).map(|(at, _)| at);
    let value = places.find_map(|at| {
        let value = tag[at + key.len()..].trim_start().strip_prefix('=')?;
        tag[..at].ends_with(char::is_whitespace).then(|| value.trim_start())
    })?;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_whitespace().next(),
    }
}
