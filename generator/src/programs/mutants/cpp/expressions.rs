//! Switches and counts of work in expressions.

use tree_sitter::Node;

use super::names::declared;
use super::{Place, Walk};
use crate::programs::mutants::Kind;
use crate::programs::mutants::operators::{self, Operand, Operands, TIGHTEST, Variant};
use crate::programs::mutants::sites::{bare, children, descendants, parts, rewritten};

const STREAMS: [&str; 3] = ["cin", "cout", "cerr"];
/// The work of a look-up in a container of the library, whose own loops count none.
const LOOK_UP_WORK: u32 = 70;

/// The work of a call into the library, or of a rules file's `add` with the search's share of it.
fn library_work(function: &str) -> Option<u32> {
    match function {
        "insert" | "emplace" | "try_emplace" | "erase" | "find" | "count" | "contains" => {
            Some(LOOK_UP_WORK)
        }
        "sort" | "stable_sort" | "substr" | "to_string" | "add" => Some(30),
        "push" | "pop" | "push_back" | "emplace_back" => Some(8),
        _ => None,
    }
}

fn binding(operator: &str) -> u8 {
    const LEVELS: [&[&str]; 11] = [
        &["||", "or"],
        &["&&", "and"],
        &["|"],
        &["^"],
        &["&"],
        &["==", "!="],
        &["<", "<=", ">", ">="],
        &["<=>"],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    LEVELS.iter().position(|level| level.contains(&operator)).map_or(0, |level| level as u8 + 1)
}

/// The left operand, the operator and the right operand.
fn binary_parts(node: Node<'_>) -> Option<[Node<'_>; 3]> {
    let [left, operator, right] =
        ["left", "operator", "right"].map(|it| node.child_by_field_name(it));
    (node.kind() == "binary_expression").then_some([left?, operator?, right?])
}

fn operator_of(node: Node) -> &'static str {
    binary_parts(node).map_or("", |[_, operator, _]| operator.kind())
}

/// How tightly something must bind to stand in this node's place.
fn needed_binding(node: Node) -> u8 {
    let outer = node.parent().and_then(binary_parts);
    outer.map_or(0, |[_, operator, right]| binding(operator.kind()) + u8::from(right == node))
}

fn assigns(node: Node) -> bool {
    descendants(node).any(|it| matches!(it.kind(), "assignment_expression" | "update_expression"))
}

impl<'a> Walk<'a> {
    /// Whether the tree shows what the compiler will see. Macros and ambiguous syntax may hide it.
    pub(super) fn is_sound(&self, expression: Node) -> bool {
        let mut waiting = vec![expression];
        while let Some(node) = waiting.pop() {
            let is_misread = match node.kind() {
                "compound_statement" => continue,
                // `a < b || c > (d)` may be taken for a template.
                "template_argument_list" => parts(node).into_iter().any(|it| {
                    matches!(operator_of(it), "&&" | "||") || it.kind() == "conditional_expression"
                }),
                // `(a) - b` may be taken for a cast.
                "cast_expression" => node.child_by_field_name("type").is_some_and(|it| {
                    let name = self.text(it);
                    self.names.is_defined(name) || self.names.numbers.contains_key(name)
                }),
                _ => node.child_count() == 0 && self.macros.loose.contains(self.text(node)),
            };
            if is_misread || node.is_error() || node.is_missing() {
                return false;
            }
            waiting.extend(children(node));
        }
        true
    }

    /// `None` for a node that has no switch of its own.
    pub(super) fn expression(&mut self, node: Node<'a>, place: Place) -> Option<String> {
        if place.is_sound == Some(false) {
            return None;
        }
        match node.kind() {
            "binary_expression" => self.binary(node, place),
            "conditional_expression" if node.child_by_field_name("consequence").is_some() => {
                let test = node.child_by_field_name("condition")?;
                Some(rewritten(self.source, node, &mut |child| match child == test {
                    true => self.condition(child, place, [true, true]),
                    false => self.emit(child, place),
                }))
            }
            "call_expression" => self.call(node, place),
            "subscript_expression" if self.is_map(node) && !self.is_barred(node) => {
                Some(format!("(HM_WORK({LOOK_UP_WORK}), {})", self.inside(node, place)))
            }
            // `{0}` clears an array of any size.
            "initializer_list" if matches!(parts(node)[..], [only] if only.child_count() == 0) => {
                Some(self.text(node).to_owned())
            }
            "number_literal" | "identifier" if self.can_switch(node, place) => self.constant(node),
            "true" | "false" if self.can_switch(node, place) => {
                let (own, other) = (self.text(node), self.truth(node.kind() == "false"));
                let site =
                    self.sites.add(node.byte_range(), vec![Some((Kind::Constant, other.into()))]);
                Some(format!("(HM_TAKES({site}, 0) ? {other} : {own})"))
            }
            _ => None,
        }
    }

    fn truth(&self, holds: bool) -> &'static str {
        (if self.is_c { ["0", "1"] } else { ["false", "true"] })[usize::from(holds)]
    }

    fn is_map(&self, subscript: Node) -> bool {
        let container = subscript.child_by_field_name("argument");
        container.is_some_and(|it| self.names.has_type(self.text(it), "map<"))
    }

    /// The value of a literal or a named number, where it is plain. `None` for anything else.
    fn number(&self, node: Node) -> Option<Option<i64>> {
        match node.kind() {
            "number_literal" => operators::whole_number(self.text(node)).map(Some),
            "identifier" => self.names.numbers.get(self.text(node)).copied(),
            _ => None,
        }
    }

    fn constant(&mut self, node: Node) -> Option<String> {
        let (text, value) = (self.text(node), self.number(node)?);
        let half = value.and_then(operators::half);
        let changed = |change: i64| match value.filter(|_| node.kind() == "number_literal") {
            Some(value) => {
                let suffix = &text[text.trim_end_matches(['u', 'U', 'l', 'L']).len()..];
                let is_operand =
                    node.parent().is_some_and(|it| it.child_by_field_name("operator").is_some());
                match value + change {
                    ..0 if is_operand => format!("({}{suffix})", value + change),
                    changed => format!("{changed}{suffix}"),
                }
            }
            None => format!("({text} {} {})", if change < 0 { '-' } else { '+' }, change.abs()),
        };
        let variants = vec![
            Some((Kind::Constant, changed(1))),
            Some((Kind::Constant, changed(-1))),
            half.map(|half| (Kind::Key, changed(-half))),
        ];
        let site = self.sites.add(node.byte_range(), variants);
        Some(format!("HM_CONSTANT({site}, ({text}), {})", half.unwrap_or(0)))
    }

    /// The last argument of a macro that counts up to it.
    pub(super) fn bound(&mut self, node: Node<'a>, place: Place) -> String {
        let text = self.text(node);
        if !self.can_switch(node, place) || !self.is_sound(node) {
            return text.to_owned();
        }
        let operand = self.operand(node).at_least(binding("+"));
        let variants = ['+', '-'].map(|sign| Some((Kind::Bound, format!("{operand} {sign} 1"))));
        format!("HM_CONSTANT({}, ({text}), 0)", self.sites.add(node.byte_range(), variants.into()))
    }

    /// A condition that may become always true, or always false, as `forced` allows.
    pub(super) fn condition(&mut self, node: Node<'a>, place: Place, forced: [bool; 2]) -> String {
        let text = self.emit(node, place);
        let is_sound = place.is_sound.unwrap_or_else(|| self.is_sound(node));
        if !is_sound || node.kind() == "declaration" || !self.can_switch(node, place) {
            return text;
        }
        let variant = |is_wanted: bool, holds| {
            is_wanted.then(|| (Kind::Condition, self.truth(holds).to_owned()))
        };
        let variants = vec![variant(forced[0], true), variant(forced[1], false)];
        let site = self.sites.add(node.byte_range(), variants);
        let may_act = |it: Node| {
            it.kind() == "call_expression"
                || self.is_stream(it)
                || it.kind() == "subscript_expression" && self.is_map(it)
        };
        if assigns(node) || descendants(node).any(may_act) {
            // The mutant's diff has no such side effects, so the test must not be made.
            format!("(HM_TAKES({site}, 0) || (!HM_TAKES({site}, 1) && ({text})))")
        } else {
            format!("HM_CONDITION({site}, ({text}))")
        }
    }

    /// Whether it is input or output by `>>` or `<<`.
    fn is_stream(&self, mut node: Node) -> bool {
        let is_shift = |node: Node| matches!(operator_of(node), "<<" | ">>");
        if !is_shift(node) {
            return false;
        }
        let mut outer =
            std::iter::successors(Some(node), Node::parent).skip_while(|&it| is_shift(it));
        let is_statement = outer.next().is_some_and(|it| it.kind() == "expression_statement");
        while let Some([left, ..]) = binary_parts(node) {
            node = bare(left);
        }
        let name = self.text(declared(node));
        is_statement || STREAMS.contains(&name) || self.names.has_type(name, "stream")
    }

    fn operand(&self, node: Node) -> Operand<'a> {
        let binding = match node.kind() {
            "binary_expression" => binding(operator_of(node)),
            "conditional_expression" | "assignment_expression" | "comma_expression" => 0,
            _ => TIGHTEST,
        };
        Operand { text: self.text(node), binding }
    }

    fn binary(&mut self, node: Node<'a>, place: Place) -> Option<String> {
        let [left, sign, right] = binary_parts(node)?;
        let operator = sign.kind();
        if matches!(operator, "&&" | "and" | "||" | "or") {
            let is_and = matches!(operator, "&&" | "and");
            return Some(rewritten(self.source, node, &mut |child| {
                let is_term = (child == left || child == right) && operator_of(child) != operator;
                match is_term {
                    true => self.condition(child, place, [is_and, !is_and]),
                    false => self.emit(child, place),
                }
            }));
        }
        let is_other =
            |it: Node| matches!(it.kind(), "null" | "string_literal") || self.text(it) == "EOF";
        if !self.can_switch(node, place)
            || self.is_stream(node)
            || is_other(left)
            || is_other(right)
        {
            return None;
        }
        // A statement inside an expression needs a function around it.
        if self.is_c && !place.in_function {
            return None;
        }
        let is_field = |it: Node| matches!(operator_of(bare(it)), "<<" | "*");
        let mut variants = operators::variants(
            operator,
            Operands {
                is_right_constant: self.number(right).is_some(),
                is_packing: is_field(left) || is_field(right),
            },
        );
        variants.retain(|(variant, _)| match variant {
            Variant::LeftOnly => !assigns(right),
            Variant::RightOnly => !assigns(left),
            _ => true,
        });
        if variants.is_empty() {
            return None;
        }
        let [first, second] = [left, right].map(|side| self.side(side, operator, place));
        let operands = (self.operand(left), operator, self.operand(right));
        let edits = variants.iter().map(|&(variant, kind)| {
            Some((kind, variant.text(operands, binding, needed_binding(node))))
        });
        let site = self.sites.add(node.byte_range(), edits.collect());
        let shape = self.sites.shape(operator, &variants, binding);
        let before = &self.source[left.end_byte()..sign.start_byte()];
        let after = &self.source[sign.end_byte()..right.start_byte()];
        Some(format!(
            "HM_BINARY({site}, hm_shape{shape}, ({first}{before}), {operator}, ({after}{second}))"
        ))
    }

    /// An operand. Where it is compared or scaled, a variable may be mixed up with its partner.
    fn side(&mut self, node: Node<'a>, operator: &str, place: Place) -> String {
        let (name, is_compared) = (self.text(node), operators::is_comparison(operator));
        // The comparison's own variants already move a constant bound.
        if is_compared && self.number(node).is_some() {
            return name.to_owned();
        }
        let partner = |name| self.visible.iter().rfind(|(own, _)| *own == name)?.1;
        match partner(name).filter(|&other| partner(other) == Some(name)) {
            Some(other) if is_compared || matches!(operator, "*" | "/" | "%") => {
                let site =
                    self.sites.add(node.byte_range(), vec![Some((Kind::Variable, other.into()))]);
                format!("HM_OTHER({site}, {name}, {other})")
            }
            _ => self.emit(node, place),
        }
    }

    fn call(&mut self, node: Node<'a>, place: Place) -> Option<String> {
        let (function, list) =
            (node.child_by_field_name("function")?, node.child_by_field_name("arguments")?);
        let called = declared(function.child_by_field_name("field").unwrap_or(function));
        let (name, arguments) = (self.text(called), parts(list));
        let is_own = self.names.is_defined(name) || self.macros.bodies.contains_key(name);
        let is_free = place.in_function && !self.is_barred(node);
        let text = rewritten(self.source, node, &mut |child| {
            if child != list {
                return self.emit(child, place);
            }
            rewritten(self.source, list, &mut |part| match name {
                "add" if !self.mutates_names && !is_own && arguments.first() != Some(&part) => {
                    self.text(part).to_owned()
                }
                "memset" | "memcpy" if is_free && arguments.get(2) == Some(&part) => {
                    format!("hm_bytes({})", self.emit(part, place))
                }
                _ => self.emit(part, place),
            })
        });
        if let Some(work) = library_work(name).filter(|_| is_free && !is_own) {
            return Some(format!("(HM_WORK({work}), {text})"));
        }
        let plain = self.text(node);
        let is_method = function.kind() == "field_expression";
        if is_method || !self.can_switch(node, place) || plain.contains('\n') || assigns(node) {
            return Some(text);
        }
        let alone = |&argument: &Node| self.operand(argument).at_least(TIGHTEST);
        let others: Vec<_> = match (name, arguments.len()) {
            ("abs" | "llabs", 1) | ("min" | "max", 2) => arguments.iter().map(alone).collect(),
            _ => return Some(text),
        };
        let edits = others.iter().map(|other| Some((Kind::Arithmetic, other.clone())));
        let site = self.sites.add(node.byte_range(), edits.collect());
        let branches = others.iter().enumerate();
        let branches =
            branches.map(|(variant, other)| format!("HM_TAKES({site}, {variant}) ? {other} : "));
        Some(format!("({}{text})", branches.collect::<String>()))
    }
}
