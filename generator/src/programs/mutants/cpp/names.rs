//! What the names of a source stand for, as far as its syntax tells. Scopes are ignored, which
//! errs towards leaving code as it is.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::macros::Macros;
use crate::programs::mutants::operators::whole_number;
use crate::programs::mutants::sites::{children, descendants};

/// Words in the name of a type to which adding an `int` gives another type.
const OTHER_TYPES: [&str; 8] =
    ["char", "short", "8_t", "16_t", "bool", "float", "double", "string"];

pub(super) struct Names<'a> {
    source: &'a str,
    /// The functions and variables of each name, each as its whole declaration.
    definitions: BTreeMap<&'a str, Vec<Node<'a>>>,
    /// Constants that are whole numbers, with their values where they are plain.
    pub(super) numbers: BTreeMap<&'a str, Option<i64>>,
    /// Names that the compiler must evaluate, such as those in the size of an array.
    frozen: BTreeSet<&'a str>,
}

/// The declarators of a declaration, or the one of a function or a parameter.
pub(super) fn declarators(node: Node<'_>) -> Vec<Node<'_>> {
    node.children_by_field_name("declarator", &mut node.walk()).collect()
}

/// The name that a declarator declares.
pub(super) fn declared(mut node: Node<'_>) -> Node<'_> {
    loop {
        let inner = match node.kind() {
            "qualified_identifier" | "template_function" => node.child_by_field_name("name"),
            "reference_declarator" | "parenthesized_declarator" => node.named_child(0),
            _ => node.child_by_field_name("declarator"),
        };
        match inner {
            Some(inner) => node = inner,
            None => return node,
        }
    }
}

/// The part of a node that the compiler must evaluate, if it has one.
pub(super) fn constant_part(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "array_declarator" | "abstract_array_declarator" => node.child_by_field_name("size"),
        "case_statement" => node.child_by_field_name("value"),
        "if_statement" if node.child(1).is_some_and(|word| word.kind() == "constexpr") => {
            node.child_by_field_name("condition")
        }
        "template_argument_list"
        | "template_parameter_list"
        | "static_assert_declaration"
        | "enum_specifier"
        | "bitfield_clause"
        | "alignas_qualifier"
        | "subscript_designator"
        | "noexcept"
        | "requires_clause"
        | "concept_definition" => Some(node),
        _ => None,
    }
}

impl<'a> Names<'a> {
    pub(super) fn of(source: &'a str, root: Node<'a>, macros: &Macros<'a>) -> Self {
        let (definitions, numbers, frozen) = Default::default();
        let mut names = Self { source, definitions, numbers, frozen };
        for (&name, body) in &macros.bodies {
            let value = whole_number(body.trim_matches(['(', ')']));
            names.numbers.extend(value.map(|value| (name, Some(value))));
        }
        let mut evaluated = Vec::new();
        for node in descendants(root) {
            evaluated.extend(constant_part(node).into_iter().flat_map(|it| names.mentions(it)));
            if is_definition(node) {
                names.define(node);
            }
        }
        // A name that is also a variable's may be assigned to.
        let definitions = &names.definitions;
        names.numbers.retain(|name, _| definitions.get(name).is_none_or(|all| all.len() == 1));
        names.frozen = names.reached(evaluated, &|node| names.is_constant(node));
        names
    }

    fn define(&mut self, node: Node<'a>) {
        let is_number = self.is_plain_constant(node)
            && !OTHER_TYPES.iter().any(|word| self.type_of(node).contains(word));
        for declarator in declarators(node) {
            let name = declared(declarator);
            self.definitions.entry(self.text(name)).or_default().push(node);
            let value =
                declarator.child_by_field_name("value").or_else(|| name.next_named_sibling());
            if is_number && let Some(value) = value {
                self.numbers.insert(self.text(name), whole_number(self.text(value)));
            }
        }
    }

    fn text(&self, node: Node) -> &'a str {
        &self.source[node.byte_range()]
    }

    pub(super) fn type_of(&self, definition: Node) -> &'a str {
        definition.child_by_field_name("type").map_or("", |node| self.text(node))
    }

    pub(super) fn has_word(&self, definition: Node, word: &str) -> bool {
        children(definition).into_iter().any(|child| self.text(child) == word)
    }

    fn is_constant(&self, definition: Node) -> bool {
        self.has_word(definition, "constexpr")
            || self.has_word(definition, "consteval")
            || definition.kind() != "function_definition" && self.has_word(definition, "const")
    }

    /// Whether it only gives names to numbers. Their uses are mutated, and never they themselves.
    pub(super) fn is_plain_constant(&self, definition: Node) -> bool {
        let is_plain = |node: Node| match node.kind() {
            "identifier" => {
                self.numbers.contains_key(self.text(node))
                    || declarators(definition).into_iter().any(|it| declared(it) == node)
            }
            "number_literal" => !self.text(node).contains('.'),
            "call_expression" | "lambda_expression" | "field_expression" | "string_literal" => {
                false
            }
            "initializer_list" | "parameter_list" | "argument_list" => false,
            kind => kind == "init_declarator" || !kind.ends_with("_declarator"),
        };
        self.is_constant(definition) && descendants(definition).all(is_plain)
    }

    /// Whether a switch in this definition would keep the source from compiling.
    pub(super) fn is_frozen(&self, definition: Node) -> bool {
        self.has_word(definition, "consteval")
            || self.has_word(definition, "constinit")
            || self.is_constant(definition) && self.is_among(definition, &self.frozen)
    }

    pub(super) fn is_among(&self, definition: Node, names: &BTreeSet<&str>) -> bool {
        declarators(definition).into_iter().any(|it| names.contains(self.text(declared(it))))
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// Whether something of this name has this word in its type.
    pub(super) fn has_type(&self, name: &str, word: &str) -> bool {
        self.definitions.get(name).into_iter().flatten().any(|&it| self.type_of(it).contains(word))
    }

    /// The names in a node, with those of the operators that it may call.
    fn mentions(&self, node: Node) -> Vec<&'a str> {
        let mention = |node: Node| {
            if node.kind().ends_with("identifier") {
                return Some(self.text(node));
            }
            let operator = node.child_by_field_name("operator")?.kind();
            let is_it =
                |name: &&str| name.strip_prefix("operator").map(str::trim) == Some(operator);
            self.definitions.range("operator".."operatos").map(|(&name, _)| name).find(is_it)
        };
        descendants(node).filter_map(mention).collect()
    }

    /// These names, and all that they lead to through the definitions that `follows` accepts.
    pub(super) fn reached(
        &self,
        mut waiting: Vec<&'a str>,
        follows: &dyn Fn(Node) -> bool,
    ) -> BTreeSet<&'a str> {
        let mut reached = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if reached.insert(name) {
                let definitions = self.definitions.get(name).into_iter().flatten();
                let followed = definitions.filter(|&&node| follows(node));
                waiting.extend(followed.flat_map(|&node| self.mentions(node)));
            }
        }
        reached
    }
}

fn is_definition(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_definition" | "declaration" | "field_declaration" | "parameter_declaration"
    )
}

/// Whether a definition stands outside every function.
pub(super) fn is_outermost(node: Node) -> bool {
    let mut parents = std::iter::successors(node.parent(), Node::parent);
    !parents.any(|parent| matches!(parent.kind(), "compound_statement" | "parameter_list"))
}
