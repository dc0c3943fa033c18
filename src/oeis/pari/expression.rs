//! A compiled expression in PARI/GP's spelling.

use super::{GpDefinition, mentions, point, vector};
use crate::base::stack;
use crate::base::wording::{look_up, name_of};
use crate::expr::{
    Attack, Binary, Builtin, Call, Expr, FACTORIAL, Function, IntegerFunction, LoopKind, OfFractions, OfTheFilling,
    OfVectors, ToFraction, ToVector, Unary, Var, VarSet,
};
use crate::recipe::Rule;
use std::collections::HashMap;

/// The gp expression for each variable of a rule. The main loop defines `step`, `walker` and `value` itself.
const BINDINGS: [(&str, &str); 14] = [
    ("n", "number(q)"),
    ("x", "q[1]"),
    ("y", "q[2]"),
    ("dx", "q[1] - here[1]"),
    ("dy", "q[2] - here[2]"),
    ("visits", "visited(q)"),
    ("neighbours", "#[d | d <- leaps(), visited(q + d)]"),
    ("cur", "number(here)"),
    ("cur_x", "here[1]"),
    ("cur_y", "here[2]"),
    ("prev", "number(before)"),
    ("prev_dx", "here[1] - before[1]"),
    ("prev_dy", "here[2] - before[2]"),
    ("unvisited", "smallest(q)"),
];

/// The names of loop counters, indexed by the depth of the loop.
const COUNTERS: [&str; 6] = ["k", "j", "i", "l", "m", "h"];

/// The most characters in an expression that is written where it is used. A longer expression becomes a function, so the
/// program has it only once, however often a definition, a label or a `seen` repeats it.
const MAX_INLINE_LENGTH: usize = 200;

/// How tightly a gp expression binds, loosest first. A sign counts as loose, since gp reads `--` and `<-` as one
/// operator even with a space between.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Logical,
    Negation,
    Comparison,
    Signed,
    Sum,
    Product,
    Power,
    Length,
    Atom,
}

struct Code {
    text: String,
    level: Precedence,
}

impl Code {
    fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), level: Precedence::Atom }
    }

    /// Returns the text, in parentheses unless it binds at least as tightly as `least`.
    fn at(self, least: Precedence) -> String {
        if self.level >= least { self.text } else { format!("({})", self.text) }
    }
}

/// The operand of a call of `seen`, as gp code. The program remembers the values that it has had at earlier steps.
pub struct Sighting {
    pub code: String,
    pub is_a_vector: bool,
    /// Whether the operand uses the rule's state variables, and is evaluated after the step has updated them.
    pub is_renewed: bool,
    pub counts_the_start: bool,
    pub can_fail: bool,
}

pub struct Printer {
    first_number: i64,
    /// The distinct operands of the calls of `seen` printed so far. The program refers to each by its 1-based index.
    pub sightings: Vec<Sighting>,
    /// Whether the expression being printed is evaluated after the step has updated the states.
    pub sees_renewed_states: bool,
    /// The helper functions that stand for long expressions and for operands with a nested `seen`, each after those
    /// that it calls.
    pub parts: Vec<GpDefinition>,
    /// The call of each function in `parts`, keyed by the gp text of the expression that it replaces.
    part_calls: HashMap<String, String>,
    /// The nesting depth of the expression being printed, which is 1 for the outermost.
    depth: usize,
}

impl Printer {
    pub fn new(rule: &Rule) -> Self {
        Self {
            first_number: rule.core().board.first,
            sightings: Vec::new(),
            sees_renewed_states: false,
            parts: Vec::new(),
            part_calls: HashMap::new(),
            depth: 0,
        }
    }

    pub fn print(&mut self, expr: &Expr) -> String {
        self.code(expr).text
    }

    pub fn print_vector<'a>(&mut self, entries: impl IntoIterator<Item = &'a Expr>) -> String {
        vector(entries.into_iter().map(|entry| self.print(entry)))
    }

    fn code(&mut self, expr: &Expr) -> Code {
        self.depth += 1;
        let code = stack::descend(self.depth, || self.inline_code(expr));
        self.depth -= 1;
        if code.text.len() <= MAX_INLINE_LENGTH {
            return code;
        }
        Code::atom(self.part_call(expr, code.text))
    }

    /// Returns the call of a function whose body is `text`, the code of `expr`. Defines that function if it is new.
    fn part_call(&mut self, expr: &Expr, text: String) -> String {
        if let Some(call) = self.part_calls.get(&text) {
            return call.clone();
        }
        let mut parameters = vec!["q"];
        parameters.extend(BINDINGS.map(|(name, _)| name));
        parameters.retain(|name| mentions(&text, name));
        let used = expr.uses();
        for (slot, counter) in COUNTERS.into_iter().enumerate() {
            if used.meets(VarSet::counter(slot)) {
                parameters.push(counter);
            }
        }
        let call = format!("part{}({})", self.parts.len() + 1, parameters.join(", "));
        self.parts.push(GpDefinition::new("", format!("{call} = {text};")));
        self.part_calls.insert(text, call.clone());
        call
    }

    fn inline_code(&mut self, expr: &Expr) -> Code {
        if let Expr::Unary(Unary::Function(function), operand) = expr
            && *function == &FACTORIAL
        {
            return Code { text: format!("{}!", self.code(operand).at(Precedence::Atom)), level: Precedence::Logical };
        }
        if let Some(function) = expr.integer_function() {
            return self.integer_call(function, expr);
        }
        match expr {
            Expr::Const(value) if *value < 0 => Code { text: value.to_string(), level: Precedence::Signed },
            Expr::Const(value) => Code::atom(value.to_string()),
            Expr::Var(var) => Code::atom(name_of(&Var::NAMES, var)),
            Expr::State(place) => Code::atom(format!("state[{}]", place + 1)),
            Expr::Counter(slot) => Code::atom(COUNTERS[*slot]),
            Expr::Unary(operator, operand) => self.unary(*operator, operand),
            Expr::Binary(operator, pair) => self.binary(*operator, &pair[..]),
            Expr::And(pair) => self.logical("&&", pair, matches!(pair[0], Expr::And(_))),
            Expr::Or(pair) => self.logical("||", pair, matches!(pair[0], Expr::Or(_))),
            Expr::If(parts) => self.applied("if", &parts[..]),
            Expr::Call(call) => self.call(Builtin::name_of(expr), call),
            Expr::Temporary(_) | Expr::Listed(..) | Expr::Closure(_) => {
                unreachable!("a program has no file or closure")
            }
        }
    }

    fn applied(&mut self, name: &str, operands: &[Expr]) -> Code {
        let arguments: Vec<_> = operands.iter().map(|operand| self.print(operand)).collect();
        Code::atom(format!("{name}({})", arguments.join(", ")))
    }

    /// Returns the gp code for `call`, which applies `function`. Where gp's own function could give another value, the
    /// code calls the program's version instead.
    fn integer_call(&mut self, function: &IntegerFunction, call: &Expr) -> Code {
        let name = Builtin::name_of(call);
        let operands = call.children();
        let may_differ = match name {
            "binomial" => !operands.iter().all(|operand| self.is_positive(operand)),
            _ => function.is_zero_at_zero && !self.is_positive(&operands[0]),
        };
        if may_differ { self.applied(&format!("my{name}"), operands) } else { self.applied(name, operands) }
    }

    fn is_positive(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Const(value) => *value > 0,
            Expr::Var(Var::N | Var::Cur | Var::Prev) => self.first_number > 0,
            Expr::Binary(Binary::Add | Binary::Multiply, pair) => pair.iter().all(|part| self.is_positive(part)),
            _ => false,
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> Code {
        match operator {
            Unary::Negate => {
                Code { text: format!("-{}", self.code(operand).at(Precedence::Atom)), level: Precedence::Signed }
            }
            Unary::Not => {
                Code { text: format!("!{}", self.code(operand).at(Precedence::Atom)), level: Precedence::Negation }
            }
            Unary::Abs | Unary::Function(_) => self.applied("abs", std::slice::from_ref(operand)),
        }
    }

    fn binary(&mut self, operator: Binary, pair: &[Expr]) -> Code {
        let (sign, level) = match operator {
            Binary::Power => ("^", Precedence::Power),
            Binary::Multiply => ("*", Precedence::Product),
            Binary::Divide => (" \\ ", Precedence::Product),
            Binary::Remainder => (" % ", Precedence::Product),
            Binary::Add => (" + ", Precedence::Sum),
            Binary::Subtract => (" - ", Precedence::Sum),
            Binary::Equal => (" == ", Precedence::Comparison),
            Binary::NotEqual => (" != ", Precedence::Comparison),
            Binary::Less => (" < ", Precedence::Comparison),
            Binary::LessOrEqual => (" <= ", Precedence::Comparison),
            Binary::Greater => (" > ", Precedence::Comparison),
            Binary::GreaterOrEqual => (" >= ", Precedence::Comparison),

            Binary::ShiftLeft => return self.applied("shift", pair),
            Binary::ShiftRight => {
                return Code { level: Precedence::Logical, ..self.infix(" >> ", Precedence::Atom, pair) };
            }
            _ => {
                let call = Expr::binary(operator, pair[0].clone(), pair[1].clone());
                return self.applied(Builtin::name_of(&call), pair);
            }
        };
        self.infix(sign, level, pair)
    }

    fn infix(&mut self, sign: &str, level: Precedence, pair: &[Expr]) -> Code {
        let [least_left, least_right] = match level {
            Precedence::Comparison => [Precedence::Sum, Precedence::Sum],
            Precedence::Sum => [Precedence::Sum, Precedence::Product],
            Precedence::Product => [Precedence::Product, Precedence::Power],
            _ => [Precedence::Atom, Precedence::Atom],
        };
        let left = self.code(&pair[0]).at(least_left);
        let right = self.code(&pair[1]).at(least_right);
        Code { text: format!("{left}{sign}{right}"), level }
    }

    fn logical(&mut self, sign: &str, [left, right]: &[Expr; 2], is_a_chain: bool) -> Code {
        let left = self.code(left).at(if is_a_chain { Precedence::Logical } else { Precedence::Negation });
        let right = self.code(right).at(Precedence::Negation);
        Code { text: format!("{left} {sign} {right}"), level: Precedence::Logical }
    }

    fn call(&mut self, name: &str, Call { function, operands, .. }: &Call) -> Code {
        match function {
            Function::ToFraction(ToFraction::Divide) => self.infix("/", Precedence::Product, operands),
            Function::ToFraction(ToFraction::Abs) => self.unary(Unary::Abs, &operands[0]),
            Function::ToFraction(ToFraction::Pair(operator)) | Function::OfFractions(OfFractions::Pair(operator)) => {
                self.binary(*operator, operands)
            }
            Function::ToVector(ToVector::Literal) => Code::atom(self.print_vector(operands)),
            Function::ToVector(ToVector::Range) => {
                Code::atom(format!("[{} .. {}]", self.print(&operands[0]), self.print(&operands[1])))
            }
            Function::ToVector(ToVector::Indices) => Code::atom(format!("[1 .. {}]", self.print(&operands[0]))),
            Function::ToVector(ToVector::Primes) => Code::atom(self.applied("factor", operands).text + "[, 1]"),
            Function::ToVector(ToVector::Exponents) => Code::atom(self.applied("factor", operands).text + "[, 2]"),
            Function::OfVectors(OfVectors::Equal) => self.binary(Binary::Equal, operands),
            Function::OfVectors(OfVectors::Length) => {
                Code { text: format!("#{}", self.code(&operands[0]).at(Precedence::Atom)), level: Precedence::Length }
            }
            Function::OfVectors(OfVectors::Entry) => {
                Code::atom(format!("{}[{}]", self.code(&operands[0]).at(Precedence::Atom), self.print(&operands[1])))
            }
            Function::OfFractions(_) | Function::ToVector(_) | Function::OfVectors(_) => self.applied(name, operands),
            Function::Cases => self.applied("if", operands),
            Function::Loop(function) => self.looping(function.kind, COUNTERS[function.slot], operands),
            Function::Number(_) => self.call_on_point("number", operands),
            Function::Coordinate { is_y, .. } => {
                let number = self.code(&operands[0]).at(Precedence::Sum);
                Code::atom(format!("square({number} - {})[{}]", self.first_number, 1 + u8::from(*is_y)))
            }
            Function::Exits(_) => self.call_on_point("exits", &operands[..2]),
            Function::Visited => self.call_on_point("visited", operands),
            Function::Direction(_) => self.call_on_point("direction", operands),
            Function::Crosses => Code::atom("crosses(q)"),
            Function::Seen(_) => self.seen(&operands[0]),
            Function::Filling(OfTheFilling::At) => self.call_on_point("at", operands),
            Function::Filling(OfTheFilling::IsFilled) => self.call_on_point("visited", operands),
            Function::Filling(OfTheFilling::Holders) => self.applied("holders", operands),
            Function::Filling(OfTheFilling::HolderCount) => {
                Code { text: format!("#{}", self.applied("holders", operands).text), level: Precedence::Length }
            }
            Function::Filling(OfTheFilling::Around(Attack { leaps, rides })) => {
                let name = if *rides { "along" } else { "around" };
                Code::atom(format!("{name}(q, {})", vector(leaps.iter().copied().map(point))))
            }
            Function::Data(_) | Function::Board(_) => unreachable!("a program has no file and no picture"),
        }
    }

    fn looping(&mut self, kind: LoopKind, counter: &str, operands: &[Expr]) -> Code {
        let first = self.print(&operands[0]);
        let parts: Vec<_> = operands[1..].iter().map(|operand| self.print(operand)).collect();
        let rest = parts.join(", ");
        Code::atom(match kind {
            LoopKind::Sum => format!("sum({counter} = {first}, {rest})"),
            LoopKind::Product => format!("prod({counter} = {first}, {rest})"),
            LoopKind::SumOverDivisors => format!("sumdiv({first}, {counter}, {rest})"),
            LoopKind::Comprehension if operands[1] == Expr::Const(1) => {
                format!("[{} | {counter} <- {first}]", parts[1])
            }
            LoopKind::Comprehension => format!("[{} | {counter} <- {first}, {}]", parts[1], parts[0]),
        })
    }

    fn call_on_point(&mut self, name: &str, coordinates: &[Expr]) -> Code {
        let is_current = coordinates == [Var::CurX, Var::CurY].map(Expr::Var);
        Code::atom(format!("{name}({})", if is_current { "here".into() } else { self.print_vector(coordinates) }))
    }

    fn seen(&mut self, operand: &Expr) -> Code {
        let mut code = self.print(operand);
        // The program has the operand twice, so each `seen` would otherwise repeat all those inside it.
        if operand.uses().meets(VarSet::SEEN) {
            code = self.part_call(operand, code);
        }
        let is_renewed = self.sees_renewed_states && operand.uses().meets(VarSet::STATES);
        let known = self.sightings.iter().position(|known| known.code == code && known.is_renewed == is_renewed);
        let is_a_vector = operand.value_type().is_vector();
        let name = if is_a_vector { "anyseen" } else { "seen" };
        let text = format!("{name}({}, {code})", known.unwrap_or(self.sightings.len()) + 1);
        if known.is_none() {
            let counts_the_start = operand.uses().is_within(VarSet::SQUARE);
            self.sightings.push(Sighting {
                code,
                is_a_vector,
                is_renewed,
                counts_the_start,
                can_fail: operand.can_fail(),
            });
        }
        Code::atom(text)
    }
}

/// Returns the statements of a gp function that binds those variables of `BINDINGS` that the gp expression `value`
/// uses, and then evaluates it.
pub fn with_variables(value: &str) -> Vec<String> {
    if let Some(meaning) = look_up(&BINDINGS, value) {
        return vec![format!("{meaning};")];
    }
    let used = BINDINGS.iter().filter(|(name, _)| mentions(value, name));
    let bindings: Vec<_> = used.map(|(name, value)| format!("{name} = {value}")).collect();
    let binding = (!bindings.is_empty()).then(|| format!("my({});", bindings.join(", ")));
    binding.into_iter().chain([format!("{value};")]).collect()
}
