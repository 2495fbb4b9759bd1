//! A source's own macros, which its syntax tree shows unexpanded.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use crate::programs::mutants::sites::descendants;

/// What a use of a loop's macro is parsed as. Its last argument becomes the condition.
const MASK: &str = "if(";

#[derive(Default)]
pub(super) struct Macros<'a> {
    /// Each macro's name and body.
    pub(super) bodies: BTreeMap<&'a str, &'a str>,
    /// Where each use of a macro such as `rep(i, n)` starts, and whether it counts up to its last
    /// argument.
    pub(super) loops: BTreeMap<usize, bool>,
    /// Macros such as `1 << 20`, whose meaning parentheses around them would change.
    pub(super) loose: BTreeSet<&'a str>,
}

impl<'a> Macros<'a> {
    /// Gives also a text of the same length in which uses of loops' macros parse as statements.
    pub(super) fn of(source: &'a str, root: Node) -> (Self, Vec<u8>) {
        let (mut macros, mut masked) = (Self::default(), source.as_bytes().to_vec());
        let mut defined_at = None;
        for node in descendants(root) {
            let text = &source[node.byte_range()];
            if matches!(node.kind(), "preproc_def" | "preproc_function_def") {
                let [name, body] = ["name", "value"].map(|field| node.child_by_field_name(field));
                let Some(name) = name else { continue };
                let body = body.map_or("", |body| &source[body.byte_range()]);
                let body = body.split("//").next().unwrap_or_default().trim();
                defined_at = Some(name.start_byte());
                macros.define(&source[name.byte_range()], body);
            } else if node.child_count() == 0
                && defined_at != Some(node.start_byte())
                && let Some(body) = macros.bodies.get(text).filter(|body| is_loop(body))
                && let Some(last) = last_argument(source.as_bytes(), node.end_byte())
                && let Some(gap) = masked.get_mut(node.start_byte() + MASK.len()..last)
            {
                gap.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
                masked[node.start_byte()..][..MASK.len()].copy_from_slice(MASK.as_bytes());
                macros.loops.insert(node.start_byte(), body.contains(['<', '>']));
            }
        }
        (macros, masked)
    }

    fn define(&mut self, name: &'a str, body: &'a str) {
        self.bodies.insert(name, body);
        let mut depth = 0;
        let outermost: String = (body.trim_start_matches('-').chars())
            .filter(|letter| {
                depth += i32::from("([{".contains(*letter)) - i32::from(")]}".contains(*letter));
                depth == 0
            })
            .collect();
        let is_type = outermost.matches('<').count() == outermost.matches('>').count();
        let has_operator = outermost.replace("->", "").contains(|it| "+-*/%&|^?=;".contains(it));
        let mut words = outermost.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if has_operator || !is_type || words.any(|word| self.loose.contains(word)) {
            self.loose.insert(name);
        }
    }
}

fn is_loop(body: &str) -> bool {
    let rest = body.strip_prefix("for").or_else(|| body.strip_prefix("while"));
    rest.is_some_and(|rest| rest.trim_start().starts_with('(') && rest.ends_with(')'))
}

/// Where the last argument starts, of a list that opens after `from`.
fn last_argument(text: &[u8], from: usize) -> Option<usize> {
    let open = text.len() - text[from..].trim_ascii_start().len();
    let (mut depth, mut last) = (0, open + 1);
    for (at, byte) in text.iter().enumerate().skip(open) {
        match byte {
            b'(' => depth += 1,
            _ if depth == 0 => return None,
            b')' if depth == 1 => return Some(last),
            b')' => depth -= 1,
            b',' if depth == 1 => last = at + 1,
            _ => {}
        }
    }
    None
}
