//! Switches and counts of work in definitions and statements.

use tree_sitter::Node;

use super::names::{declarators, declared};
use super::{Place, Walk};
use crate::programs::mutants::Kind;
use crate::programs::mutants::operators::assignments;
use crate::programs::mutants::sites::{LONGEST_TABLE, children, descendants, parts, rewritten};

/// Calls that set a program up or check it, and that do not decide its answers.
const PLUMBING: [&str; 9] = [
    "sync_with_stdio",
    "cerr",
    "stderr",
    "freopen",
    "setvbuf",
    "fclose",
    "fflush",
    "assert",
    "system",
];
/// So many nodes of the syntax tree, with their switches, take about a nanosecond.
const NODES_PER_WORK: usize = 4;

impl<'a> Walk<'a> {
    /// `None` for any other kind of node.
    pub(super) fn statement(&mut self, node: Node<'a>, place: Place) -> Option<String> {
        Some(match node.kind() {
            "function_definition" => self.function(node, place),
            "lambda_expression" => self.lambda(node, place),
            "declaration" | "field_declaration" => self.declaration(node, place),
            "compound_statement" => self.block(node, place, "HM_WORK"),
            "if_statement" if self.macros.loops.contains_key(&node.start_byte()) => {
                self.repetition(node, place)
            }
            "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => {
                self.repetition(node, place)
            }
            "if_statement" if super::names::constant_part(node).is_none() => {
                let clause = node.child_by_field_name("condition")?;
                let test = clause.child_by_field_name("value")?;
                rewritten(self.source, node, &mut |child| match child == clause {
                    true => rewritten(self.source, clause, &mut |part| match part == test {
                        true => self.condition(part, place, [true, true]),
                        false => self.emit(part, place),
                    }),
                    false => self.emit(child, place),
                })
            }
            "switch_statement" => self.inside(node, Place { in_loop: false, ..place }),
            "goto_statement" => format!("{{ HM_TICK(4); {} }}", self.text(node)),
            "return_statement"
                if place.in_main && parts(node).iter().all(|&it| self.text(it) == "0") =>
            {
                self.text(node).to_owned()
            }
            "expression_statement"
            | "break_statement"
            | "continue_statement"
            | "return_statement" => self.simple_statement(node, place),
            _ => return None,
        })
    }

    fn is_chosen(&self, definition: Node, place: Place) -> bool {
        match &self.chosen {
            _ if place.in_function => place.is_chosen,
            Some(chosen) => self.names.is_among(definition, chosen),
            None => true,
        }
    }

    /// Whether a definition must stay one that the compiler can evaluate.
    fn is_frozen(&self, definition: Node) -> bool {
        let is_named = |declarator| self.is_barred(declared(declarator));
        self.names.is_frozen(definition)
            || self.names.has_word(definition, "constexpr")
                && declarators(definition).into_iter().any(is_named)
    }

    fn function(&mut self, node: Node<'a>, place: Place) -> String {
        let declarator = node.child_by_field_name("declarator");
        let (Some(declarator), Some(body)) = (declarator, node.child_by_field_name("body")) else {
            return self.text(node).to_owned();
        };
        if self.is_frozen(node) {
            return self.text(node).to_owned();
        }
        let place = Place {
            depth: place.depth,
            is_chosen: self.is_chosen(node, place),
            in_function: true,
            in_main: self.text(declared(declarator)) == "main",
            ..Place::default()
        };
        self.see_parameters(declarator);
        rewritten(self.source, node, &mut |child| match self.text(child) {
            // It is only ever called when the program runs, so it may hold switches.
            "constexpr" if self.names.has_word(node, "inline") => String::new(),
            "constexpr" => "inline".to_owned(),
            _ if child == body => self.block(child, place, "HM_TICK"),
            text if child.kind() != "field_initializer_list" => text.to_owned(),
            _ => self.emit(child, place),
        })
    }

    fn lambda(&mut self, node: Node<'a>, place: Place) -> String {
        let inner =
            Place { in_function: true, in_main: false, in_loop: false, is_sound: None, ..place };
        let outer = self.visible.clone();
        let captures = node.child_by_field_name("captures").map(parts).unwrap_or_default();
        if !captures.iter().any(|capture| capture.kind() == "lambda_default_capture") {
            self.visible.clear();
        }
        node.child_by_field_name("declarator").inspect(|&it| self.see_parameters(it));
        let text = rewritten(self.source, node, &mut |child| match child.kind() {
            "compound_statement" => self.block(child, inner, "HM_TICK"),
            _ => self.text(child).to_owned(),
        });
        self.visible = outer;
        text
    }

    /// Parameters of one type stand beside each other, like the variables of one declaration.
    fn see_parameters(&mut self, declarator: Node<'a>) {
        let all = descendants(declarator).filter(|node| node.kind() == "parameter_declaration");
        let all: Vec<_> = all.collect();
        for run in all
            .chunk_by(|&a, &b| self.names.type_of(a) == self.names.type_of(b))
            .collect::<Vec<_>>()
        {
            self.see(run[0], &run.iter().flat_map(|&it| declarators(it)).collect::<Vec<_>>());
        }
    }

    /// Brings variables into scope, and pairs those that are plain numbers.
    fn see(&mut self, definition: Node, declarators: &[Node<'a>]) {
        let is_number = definition
            .child_by_field_name("type")
            .is_some_and(|it| matches!(it.kind(), "primitive_type" | "sized_type_specifier"));
        let mut numbers = Vec::new();
        for &declarator in declarators {
            let name = declared(declarator);
            let is_plain = name == declarator
                || declarator.kind() == "init_declarator" && name.parent() == Some(declarator);
            let names = descendants(name).filter(|it| it.kind().ends_with("identifier"));
            let names: Vec<_> = names.map(|it| (self.text(it), None)).collect();
            self.visible.extend(names);
            numbers.extend((is_number && is_plain).then(|| self.text(name)));
        }
        for pair in numbers.chunks_exact(2) {
            self.visible.extend([(pair[0], Some(pair[1])), (pair[1], Some(pair[0]))]);
        }
    }

    fn declaration(&mut self, node: Node<'a>, place: Place) -> String {
        let all = declarators(node);
        if all.is_empty() {
            return self.inside(node, place);
        }
        let place = Place { is_chosen: self.is_chosen(node, place), ..place };
        let has_word = |word| self.names.has_word(node, word);
        let (is_static, is_const) = (has_word("static"), has_word("const"));
        let is_member = node.kind() == "field_declaration";
        let is_function = |it: &Node| descendants(*it).any(|it| it.kind() == "function_declarator");
        let is_prototype = all.iter().any(|it| it.kind() != "init_declarator" && is_function(it));
        let numbers = descendants(node).filter(|it| it.kind() == "number_literal").count();
        let stays = node.has_error()
            || is_prototype
            || numbers > LONGEST_TABLE
            || self.is_frozen(node)
            || self.names.is_plain_constant(node)
            || is_member && is_static && !has_word("constexpr") && !has_word("inline")
            || self.is_c && is_static && place.in_function && !is_const;
        let qualifiers = match (is_member && !has_word("inline"), is_const) {
            (true, true) => "inline",
            (true, false) => "inline const",
            (false, true) => "",
            (false, false) => "const",
        };
        let text = if stays {
            self.text(node).to_owned()
        } else if self.is_c && !place.in_function {
            self.c_tables(node, place)
        } else {
            rewritten(self.source, node, &mut |child| match self.text(child) {
                "constexpr" => qualifiers.to_owned(),
                // C fills a static table when it compiles.
                "static" if self.is_c => String::new(),
                text if all.contains(&child) && child.kind() != "init_declarator" => {
                    text.to_owned()
                }
                _ => self.emit(child, place),
            })
        };
        self.see(node, &all);
        text
    }

    /// C takes only constants in a global table, so a function fills it again as the run starts.
    fn c_tables(&mut self, node: Node<'a>, place: Place) -> String {
        let mut fillers = String::new();
        for declarator in declarators(node) {
            let (name, before) = (self.text(declared(declarator)), self.sites.count);
            let is_array = declarator.child(0).is_some_and(|it| it.kind() == "array_declarator");
            let Some(value) = declarator.child_by_field_name("value").filter(|_| is_array) else {
                continue;
            };
            let (line, values) = (value.start_position().row + 1, self.emit(value, place));
            if self.sites.count > before {
                fillers += &format!(
                    "\n#line {line}\n__attribute__((constructor)) static void hm_fill_{name}(void) \
                     {{ __typeof__({name}) hm_table = {values}; \
                     __builtin_memcpy({name}, hm_table, sizeof {name}); }}"
                );
            }
        }
        if fillers.is_empty() {
            return self.text(node).to_owned();
        }
        let writable = rewritten(self.source, node, &mut |child| match self.text(child) {
            "const" => String::new(),
            text => text.to_owned(),
        });
        format!("{writable}{fillers}\n#line {}\n", node.end_position().row + 1)
    }

    /// A block that starts by counting its work with this macro.
    fn block(&mut self, node: Node<'a>, place: Place, counter: &str) -> String {
        let visible = self.visible.len();
        let text = self.inside(node, Place { is_sound: None, ..place });
        self.visible.truncate(visible);
        match text.strip_prefix('{') {
            Some(rest) if place.in_function => format!("{{ {counter}({});{rest}", work(node)),
            _ => text,
        }
    }

    /// A loop, each of whose passes looks at the work that is left.
    fn repetition(&mut self, node: Node<'a>, place: Place) -> String {
        let counts_up = self.macros.loops.get(&node.start_byte()).copied();
        let body =
            node.child_by_field_name(if counts_up.is_some() { "consequence" } else { "body" });
        let [test, variable] = ["condition", "declarator"].map(|it| node.child_by_field_name(it));
        self.see(node, variable.as_slice());
        rewritten(self.source, node, &mut |child| {
            if Some(child) == body && !child.has_error() || Some(child) == body && is_block(child) {
                let text = self.emit(child, Place { in_loop: true, ..place });
                format!("{{ HM_TICK({}); {text} }}", work(node))
            } else if Some(child) == test && counts_up == Some(true) {
                rewritten(self.source, child, &mut |part| match part.is_named() && !part.is_extra()
                {
                    true => self.bound(part, place),
                    false => self.text(part).to_owned(),
                })
            } else if Some(child) == variable
                || Some(child) == test && descendants(child).filter(Node::is_named).count() <= 2
            {
                self.text(child).to_owned()
            } else {
                self.emit(child, place)
            }
        })
    }

    fn simple_statement(&mut self, node: Node<'a>, place: Place) -> String {
        let plain = self.text(node);
        let is_plumbing = |it: Node| {
            it.child_count() == 0 && PLUMBING.contains(&self.text(it))
                || it.kind() == "field_identifier" && self.text(it) == "tie"
        };
        if node.has_error() || plain == ";" || descendants(node).any(is_plumbing) {
            return plain.to_owned();
        }
        let text = self.inside(node, place);
        let is_loose =
            |it: Node| it.child_count() == 0 && self.macros.loose.contains(self.text(it));
        if !self.can_switch(node, place) || descendants(node).any(is_loose) {
            return text;
        }
        // Dropping all that an `if` guards is the same as a false condition.
        let whole =
            node.parent().filter(|&it| is_block(it) && parts(it).len() == 1).unwrap_or(node);
        let is_guarded = whole.parent().is_some_and(|it| self.is_lone_if(it));
        let ends_branch =
            node.parent().and_then(|it| it.parent()).is_some_and(|it| self.is_lone_if(it));
        let mut others = Vec::new();
        if !is_guarded && (node.kind() != "return_statement" || ends_branch) {
            others.push((Kind::Statement, ";".to_owned()));
        }
        match node.kind() {
            "break_statement" if place.in_loop => {
                others.push((Kind::Statement, "continue;".into()))
            }
            "continue_statement" => others.push((Kind::Statement, "break;".into())),
            _ => {}
        }
        let assignment = node.named_child(0).filter(|it| it.kind() == "assignment_expression");
        if let Some(operator) = assignment.and_then(|it| it.child_by_field_name("operator"))
            && let Some(target) = assignment.and_then(|it| it.child_by_field_name("left"))
            && !self.names.has_type(self.text(target), "string")
            && !plain.contains('\n')
        {
            let before = &self.source[node.start_byte()..operator.start_byte()];
            let after = &self.source[operator.end_byte()..node.end_byte()];
            let others_of = assignments(operator.kind()).iter();
            others
                .extend(others_of.map(|other| (Kind::Arithmetic, [before, other, after].concat())));
        }
        if others.is_empty() {
            return text;
        }
        let site = self.sites.add(node.byte_range(), others.iter().cloned().map(Some).collect());
        let branches = others.iter().enumerate().map(|(variant, (_, other))| {
            format!("if (HM_TAKES({site}, {variant})) {{ {other} }} else ")
        });
        format!("{{ {}{text} }}", branches.collect::<String>())
    }

    fn is_lone_if(&self, node: Node) -> bool {
        node.kind() == "if_statement"
            && node.child_by_field_name("alternative").is_none()
            && !self.macros.loops.contains_key(&node.start_byte())
    }
}

fn is_block(node: Node) -> bool {
    node.kind() == "compound_statement"
}

/// The work of one pass through a node, less the blocks and loops in it, which count their own.
fn work(node: Node) -> usize {
    let (mut waiting, mut nodes) = (children(node), 0);
    while let Some(next) = waiting.pop() {
        if !is_block(next) && next.child_by_field_name("body").is_none() && !next.is_extra() {
            nodes += usize::from(next.is_named());
            waiting.extend(children(next));
        }
    }
    1 + nodes / NODES_PER_WORK
}
