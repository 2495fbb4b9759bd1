//! The mutants that a walk over a source has found.

use std::ops::Range;

use tree_sitter::Node;

use super::operators::{Bindings, Variant};
use super::{Kind, Mutant};

/// The variants of a site are the bits of a byte.
pub(super) const VARIANTS: usize = 8;
/// Below this depth a tree is left as it is, so that no source can overflow our stack.
pub(super) const MOST_DEPTH: usize = 150;
/// A longer list of numbers is data that was computed, in which nobody makes a slip.
pub(super) const LONGEST_TABLE: usize = 200;

/// A site is a place in the source with one switch, which chooses among its variants.
#[derive(Default)]
pub(super) struct Sites {
    pub(super) count: usize,
    pub(super) mutants: Vec<Mutant>,
    /// Each operator with the formulas of its variants.
    pub(super) shapes: Vec<(String, Vec<String>)>,
}

impl Sites {
    /// Adds a site whose variants each replace `span`, and gives its number. `None` skips a variant.
    pub(super) fn add(
        &mut self,
        span: Range<usize>,
        variants: Vec<Option<(Kind, String)>>,
    ) -> usize {
        assert!(variants.len() <= VARIANTS, "a site's variants fit in a byte");
        for (variant, edit) in variants.into_iter().enumerate() {
            let switch = self.count * VARIANTS + variant;
            let span = span.clone();
            self.mutants.extend(edit.map(|(kind, text)| Mutant { switch, kind, span, text }));
        }
        self.count += 1;
        self.count - 1
    }

    /// The number of the shape of this operator and these variants.
    pub(super) fn shape(
        &mut self,
        operator: &str,
        variants: &[(Variant, Kind)],
        bindings: Bindings,
    ) -> usize {
        let formulas = variants.iter().map(|(variant, _)| variant.formula(operator, bindings));
        let shape = (operator.to_owned(), formulas.collect());
        self.shapes.iter().position(|known| *known == shape).unwrap_or_else(|| {
            self.shapes.push(shape);
            self.shapes.len() - 1
        })
    }
}

pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// The named children, less comments.
pub(super) fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|part| !part.is_extra()).collect()
}

/// A node and all below it, in the order of the source.
pub(super) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        waiting.extend(children(next).into_iter().rev());
        Some(next)
    })
}

/// What stands inside any parentheses around it.
pub(super) fn bare(mut node: Node<'_>) -> Node<'_> {
    while let ("parenthesized_expression", &[inner]) = (node.kind(), &parts(node)[..]) {
        node = inner;
    }
    node
}

/// A node's text, with each child replaced by what `rewrite` makes of it.
pub(super) fn rewritten<'a>(
    source: &str,
    node: Node<'a>,
    rewrite: &mut dyn FnMut(Node<'a>) -> String,
) -> String {
    let (mut text, mut at) = (String::new(), node.start_byte());
    for child in children(node) {
        text += &source[at..child.start_byte()];
        text += &rewrite(child);
        at = child.end_byte();
    }
    text + &source[at..node.end_byte()]
}
