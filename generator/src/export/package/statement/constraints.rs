//! Bounds and subtasks, as a statement lists them.

use std::ops::RangeInclusive;

use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator};

use super::super::escape;
use super::super::groups::Group;
use super::words::Words;
use crate::problem::{CASES, DISTANCE};

/// A bound on a quantity, in Markdown. An end of `i64` is no bound.
pub(super) fn bound(name: &str, range: &RangeInclusive<i64>, words: &Words) -> String {
    let (before, after) = match (*range.start(), *range.end()) {
        (least, most) if least == most => (None, format!("= {most}")),
        (i64::MIN, most) => (None, format!("\\le {most}")),
        (least, i64::MAX) => (None, format!("\\ge {least}")),
        (least, most) => (Some(format!("{least} \\le")), format!("\\le {most}")),
    };
    let text = match name {
        DISTANCE => words.distance,
        CASES => words.cases,
        _ if name.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            let symbol = if name.len() == 1 { name.into() } else { format!("\\mathit{{{name}}}") };
            return format!("${}{symbol} {after}$", before.map_or(String::new(), |it| it + " "));
        }
        _ => name,
    };
    let before = before.map_or(String::new(), |before| format!("${before}$ "));
    format!("{before}{} ${after}$", escape::markdown(&escape::one_line(text)))
}

/// What a rules file says must hold: the text of each `in.require(..., "text")`, once.
pub(super) fn requirements(rules: &str) -> Vec<String> {
    const CALL: &str = r#"(call_expression
        function: (field_expression field: (_) @method (#eq? @method "require"))
        arguments: (argument_list (string_literal) @text .))"#;
    let (grammar, mut parser) = (tree_sitter_cpp::LANGUAGE.into(), Parser::new());
    parser.set_language(&grammar).expect("the grammar fits the library");
    let tree = parser.parse(rules, None).expect("nothing cancels the parser");
    let query = Query::new(&grammar, CALL).expect("the query is well formed");
    let (mut cursor, mut texts) = (QueryCursor::new(), Vec::new());
    cursor.matches(&query, tree.root_node(), rules.as_bytes()).for_each(|call| {
        let literal = &rules[call.captures[1].node.byte_range()];
        // JSON has the usual escapes of C++. A text with a rarer one is shown as it is written.
        let text = serde_json::from_str(literal).unwrap_or_else(|_| literal.to_owned());
        if !texts.contains(&text) {
            texts.push(text);
        }
    });
    texts
}

/// The rule of scoring and a table of the subtasks, in Markdown.
pub(super) fn scoring(groups: &[Group], words: &Words) -> String {
    let Words { all_or_nothing, subtask, points, constraints, .. } = words;
    let mut text =
        format!("{all_or_nothing}\n\n| {subtask} | {points} | {constraints} |\n|---|--:|---|\n");
    for (number, group) in (1..).zip(groups) {
        let name = escape::markdown(&group.name);
        let bounds = group.subtask.iter().flat_map(|subtask| subtask.bounds.iter());
        let bounds: Vec<_> = bounds.map(|(name, range)| bound(name, &range, words)).collect();
        let bounds =
            if bounds.is_empty() { words.no_constraints.into() } else { bounds.join(", ") };
        text += &format!("| {number} ({name}) | {} | {bounds} |\n", group.points);
    }
    text
}
