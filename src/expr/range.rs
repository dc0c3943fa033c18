//! Bounds on an expression's value, found without evaluating it.
//!
//! The engine may skip or reorder only what can never fail, and tabulates what has few values.

use super::{Binary, Expr, Unary, Var};
use crate::board::LAST_SHELL;

/// The least and the greatest value.
type Span = (i128, i128);

const ANY: Span = (i64::MIN as i128, i64::MAX as i128);

/// A search may look a little way past the last shell.
const COORDINATE: i128 = LAST_SHELL as i128 * 21 / 20;

/// Only one number in many millions has more divisors, up to 10^12.
const USUAL_DIVISORS: i128 = 1023;

struct Survey {
    /// Whether to leave out the rare large values of `numdiv`.
    usual: bool,
    can_fail: bool,
}

impl Expr {
    pub fn can_fail(&self) -> bool {
        let mut survey = Survey { usual: false, can_fail: false };
        survey.span(self);
        survey.can_fail
    }

    /// A range that holds nearly all the values. Callers must cope with those outside it.
    pub fn usual_range(&self) -> (i64, i64) {
        let (least, greatest) = Survey { usual: true, can_fail: false }.span(self);
        (least as i64, greatest as i64)
    }
}

impl Survey {
    fn span(&mut self, expr: &Expr) -> Span {
        let spans: Vec<Span> = expr.children().iter().map(|child| self.span(child)).collect();
        let (least, greatest) = match expr {
            Expr::Const(value) => ((*value).into(), (*value).into()),
            Expr::Var(Var::N | Var::CUR | Var::PREV) => (0, (2 * COORDINATE + 1).pow(2)),
            Expr::Var(Var::X | Var::Y | Var::CUR_X | Var::CUR_Y) => (-COORDINATE, COORDINATE),
            Expr::Var(Var::DX | Var::DY | Var::PREV_DX | Var::PREV_DY) => (-2 * COORDINATE, 2 * COORDINATE),
            Expr::Var(Var::VISITS | Var::NEIGHBOURS) => (0, u32::MAX.into()),
            Expr::Var(Var::STEP) => (1, 1 << 53),
            Expr::Var(_) => ANY,
            Expr::Unary(operator, _) => self.unary(*operator, spans[0]),
            Expr::Binary(operator, _) => self.binary(*operator, spans[0], spans[1]),
            Expr::And(_) | Expr::Or(_) => (0, 1),
            Expr::If(_) => (spans[1].0.min(spans[2].0), spans[1].1.max(spans[2].1)),
            Expr::Listed(list, _) => {
                self.can_fail = true;
                hull(list.iter().flatten().map(|&label| label.into()))
            }
        };
        self.can_fail |= least < ANY.0 || greatest > ANY.1;
        (least.clamp(ANY.0, ANY.1), greatest.clamp(ANY.0, ANY.1))
    }

    fn unary(&mut self, operator: Unary, a: Span) -> Span {
        match operator {
            Unary::Negate => (-a.1, -a.0),
            Unary::Not | Unary::IsPrime | Unary::IsSquare => (0, 1),
            Unary::Abs | Unary::EulerPhi => (0, size(a)),
            Unary::NumDiv => (0, if self.usual { USUAL_DIVISORS } else { 1 << 18 }),
            Unary::Sigma => (0, 7 * size(a)),
            Unary::Omega => (0, 15),
            Unary::BigOmega | Unary::HammingWeight => (0, 63),
            Unary::SumDigits => (0, 171),
            Unary::DigitSet => (0, 1023),
            Unary::Champernowne => {
                self.can_fail |= a.0 < 0;
                (0, 9)
            }
        }
    }

    fn binary(&mut self, operator: Binary, a: Span, b: Span) -> Span {
        use Binary::*;
        let unsigned = a.0 >= 0 && b.0 >= 0;
        self.can_fail |= match operator {
            Divide | Remainder => b.0 <= 0 && 0 <= b.1,
            Power => b.0 < 0,
            _ => false,
        };
        match operator {
            Add => (a.0 + b.0, a.1 + b.1),
            Subtract => (a.0 - b.1, a.1 - b.0),
            Multiply => hull([a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1]),
            Divide if unsigned => (0, a.1 / b.0.max(1)),
            Divide => (-size(a), size(a)),
            Remainder => (0, (size(b) - 1).max(0)),
            Power => {
                let bound = size(a).max(1).saturating_pow(b.1.clamp(0, 127) as u32);
                (if a.0 >= 0 || (b.0 == b.1 && b.0 % 2 == 0) { 0 } else { -bound }, bound)
            }
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => (0, 1),
            Min => (a.0.min(b.0), a.1.min(b.1)),
            Max => (a.0.max(b.0), a.1.max(b.1)),
            Gcd if b.0 > 0 => (0, b.1),
            Gcd | RepeatedGcd => (0, size(a).max(size(b))),
            BitAnd if unsigned => (0, a.1.min(b.1)),
            BitOr | BitXor if unsigned => (0, (2 << (a.1 | b.1 | 1).ilog2()) - 1),
            BitAnd | BitOr | BitXor => ANY,
        }
    }
}

fn size(span: Span) -> i128 {
    span.0.abs().max(span.1.abs())
}

fn hull(values: impl IntoIterator<Item = i128>) -> Span {
    values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0))
}
