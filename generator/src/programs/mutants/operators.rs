//! What an operator between two whole numbers may be mistaken for.

use super::Kind;

/// One replacement for `left OP right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Operator(&'static str),
    /// The same operator, with one added to or taken from the right operand.
    Shifted(&'static str),
    LeftOnly,
    RightOnly,
    /// The result, cut to 32 bits.
    Narrowed,
}

/// What the syntax tells of an operation's operands.
#[derive(Clone, Copy, Default)]
pub(super) struct Operands {
    pub(super) is_right_constant: bool,
    /// Whether one is a shift or a product, as where fields are packed into a key.
    pub(super) is_packing: bool,
}

/// An operand as it stands in the source.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub(super) text: &'a str,
    /// How tightly its outermost operator binds.
    pub(super) binding: u8,
}

/// How tightly each operator binds in a language. More is tighter.
pub(super) type Bindings = fn(&str) -> u8;
/// The binding of a name, a call or anything in parentheses.
pub(super) const TIGHTEST: u8 = u8::MAX;

pub(super) fn is_comparison(operator: &str) -> bool {
    matches!(operator, "<" | "<=" | ">" | ">=" | "==" | "!=")
}

/// The replacements for an operator. None can divide by zero where the original does not.
pub(super) fn variants(operator: &str, operands: Operands) -> Vec<(Variant, Kind)> {
    use Variant::{LeftOnly, Narrowed, Operator, RightOnly, Shifted};
    let mut all = match operator {
        "<" => vec![Operator("<="), Shifted("-")],
        "<=" => vec![Operator("<"), Shifted("+")],
        ">" => vec![Operator(">="), Shifted("+")],
        ">=" => vec![Operator(">"), Shifted("-")],
        "==" => vec![Operator(">="), Operator("<=")],
        "!=" => vec![Operator(">"), Operator("<")],
        "+" if operands.is_packing => vec![LeftOnly, RightOnly, Narrowed],
        // A constant's own mutants already take it away.
        "+" if operands.is_right_constant => vec![Operator("-")],
        "-" if operands.is_right_constant => vec![Operator("+")],
        "+" => vec![Operator("-"), LeftOnly],
        "-" => vec![Operator("+"), LeftOnly],
        "*" => vec![Operator("+")],
        "/" | "//" => vec![Operator("%")],
        "%" => vec![LeftOnly],
        "<<" | ">>" => vec![LeftOnly],
        "|" if operands.is_packing => vec![LeftOnly, RightOnly, Narrowed],
        "|" => vec![Operator("^"), LeftOnly, RightOnly],
        "^" => vec![Operator("|"), LeftOnly],
        "&" => vec![LeftOnly],
        _ => Vec::new(),
    };
    if matches!(operator, "==" | "!=") && operands.is_right_constant {
        all.extend([Shifted("+"), Shifted("-")]);
    }
    let kind = |variant| match variant {
        Shifted(_) => Kind::Bound,
        _ if is_comparison(operator) => Kind::Comparison,
        _ if operands.is_packing || matches!(operator, "<<" | ">>" | "|" | "&" | "^") => Kind::Key,
        _ => Kind::Arithmetic,
    };
    all.into_iter().map(|variant| (variant, kind(variant))).collect()
}

/// What an assignment such as `+=` may be mistaken for.
pub(super) fn assignments(operator: &str) -> &'static [&'static str] {
    match operator {
        "+=" => &["=", "-="],
        "-=" => &["+="],
        "|=" => &["="],
        "^=" => &["|="],
        _ => &[],
    }
}

impl Operand<'_> {
    /// Its text, in parentheses unless it binds at least so tightly.
    pub(super) fn at_least(self, binding: u8) -> String {
        if self.binding >= binding { self.text.to_owned() } else { format!("({})", self.text) }
    }
}

impl Variant {
    /// The replacement as source text, which binds at least as tightly as `needed`.
    pub(super) fn text(
        self,
        (left, operator, right): (Operand, &str, Operand),
        bindings: Bindings,
        needed: u8,
    ) -> String {
        let joined = |left: Operand, operator: &str, right: Operand| {
            let binding = bindings(operator);
            // Python would read a comparison beside another as a chain.
            let left = left.at_least(binding + u8::from(is_comparison(operator)));
            (format!("{left} {operator} {}", right.at_least(binding + 1)), binding)
        };
        let constant = |text| Operand { text, binding: TIGHTEST };
        let (text, binding) = match self {
            Self::Operator(other) => joined(left, other, right),
            Self::Shifted(sign) => {
                let (text, binding) = joined(right, sign, constant("1"));
                joined(left, operator, Operand { text: &text, binding })
            }
            Self::LeftOnly => (left.text.to_owned(), left.binding),
            Self::RightOnly => (right.text.to_owned(), right.binding),
            Self::Narrowed => {
                let whole = format!("({})", joined(left, operator, right).0);
                joined(constant(&whole), "&", constant("0xffffffff"))
            }
        };
        Operand { text: &text, binding }.at_least(needed)
    }

    /// The replacement in terms of the operands' values, which switches and probes have named.
    pub(super) fn formula(self, operator: &str, bindings: Bindings) -> String {
        let [left, right] = ["hm_l", "hm_r"].map(|text| Operand { text, binding: TIGHTEST });
        self.text((left, operator, right), bindings, 0)
    }
}

/// The value of a literal, if it is a whole number of modest size.
pub(super) fn whole_number(literal: &str) -> Option<i64> {
    let digits = literal.to_ascii_lowercase().replace(['\'', '_'], "");
    let digits = digits.trim_end_matches(['u', 'l']);
    let (sign, digits) = digits.strip_prefix('-').map_or((1, digits), |rest| (-1, rest));
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0b", rest)) => (2, rest),
        Some(("0o", rest)) => (8, rest),
        _ if digits.starts_with('0') => (8, digits),
        _ => (10, digits),
    };
    let value = i64::from_str_radix(digits, radix).ok()?;
    // Past this, a neighbouring number may have another type in C.
    (value < i64::from(i32::MAX)).then_some(sign * value)
}

/// What to take from a size or a mask to make it one bit shorter, if it is one.
pub(super) fn half(value: i64) -> Option<i64> {
    let is_size = |size: i64| size >= 8 && size.count_ones() == 1;
    [value, value + 1].into_iter().find(|&size| is_size(size)).map(|size| size / 2)
}
