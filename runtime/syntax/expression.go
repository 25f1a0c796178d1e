package syntax

import "obtype/runtime/syntax/token"

func (p *parser) expressions() Expr { return p.bareTuple((*parser).expression, Load) }

func (p *parser) starExpressions() Expr { return p.bareTuple((*parser).starExpression, Load) }

// value is what may stand on the right of "=".
func (p *parser) value() Expr {
	if p.at(token.Yield) {
		return p.yield()
	}
	return p.starExpressions()
}

func (p *parser) yield() Expr {
	start := p.pos
	p.pos++
	if value := p.after(token.From, (*parser).expression); value != nil {
		return &YieldFrom{p.span(start), value}
	}
	value := p.starExpressions()
	return &Yield{p.span(start), value}
}

// starred parses "*" and an operand.
func (p *parser) starred(operand rule) Expr {
	start := p.pos
	value := p.after(token.Star, operand)
	if value == nil {
		return nil
	}
	return &Starred{p.span(start), value, Load}
}

func (p *parser) starExpression() Expr {
	if p.at(token.Star) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() Expr {
	if p.at(token.Star) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.namedExpression()
}

// unpacking is a starred argument or index, whose operand may be any expression.
func (p *parser) unpacking() Expr {
	if !p.at(token.Star) {
		return nil
	}
	p.diagnose((*parser).assignedUnpacking)
	e := p.starred((*parser).expression)
	if e == nil {
		p.failAtLast(SyntaxError, "Invalid star expression")
	}
	return e
}

func (p *parser) namedExpression() Expr {
	if e := p.walrus(); e != nil {
		return e
	}
	p.diagnose((*parser).misplacedAssignment)
	return p.expressionNotWalrus()
}

func (p *parser) walrus() Expr {
	if !p.atPair(token.Name, token.ColonEqual) {
		return nil
	}
	start := p.pos
	target := p.name(Store)
	value := p.after(token.ColonEqual, (*parser).expression)
	if value == nil {
		return p.retreat(start)
	}
	p.since(8, "Assignment expressions are")
	return &NamedExpr{p.span(start), target, value}
}

func (p *parser) expressionNotWalrus() Expr {
	start := p.pos
	e := p.expression()
	if p.at(token.ColonEqual) {
		return p.retreat(start)
	}
	return e
}

func (p *parser) expression() Expr {
	if p.memo != nil {
		return p.remember(expressionRule, (*parser).checkedExpression)
	}
	return p.conditional()
}

func (p *parser) conditional() Expr {
	if p.at(token.Lambda) {
		return p.nested((*parser).lambda)
	}
	start := p.pos
	body := p.disjunction()
	if body == nil || !p.at(token.If) {
		return body
	}
	end := p.pos
	if test := p.after(token.If, (*parser).disjunction); test != nil && p.accept(token.Else) {
		if orElse := p.nested((*parser).expression); orElse != nil {
			return &IfExp{p.span(start), test, body, orElse}
		}
	}
	p.reset(end)
	return body
}

func (p *parser) lambda() Expr {
	start := p.pos
	p.pos++
	if args := p.parameters(token.Colon); args != nil {
		if body := p.after(token.Colon, (*parser).expression); body != nil {
			return &Lambda{p.span(start), args, body}
		}
	}
	return p.retreat(start)
}

// How tightly operators bind; zero is no operator.
const (
	precOr = iota + 1
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precTerm
)

var infix = [token.Kinds]struct {
	precedence uint8
	operator   Operator
	comparison CmpOperator
}{
	token.Or:           {precedence: precOr},
	token.And:          {precedence: precAnd},
	token.EqualEqual:   {precedence: precCompare, comparison: Eq},
	token.NotEqual:     {precedence: precCompare, comparison: NotEq},
	token.Less:         {precedence: precCompare, comparison: Lt},
	token.LessEqual:    {precedence: precCompare, comparison: LtE},
	token.Greater:      {precedence: precCompare, comparison: Gt},
	token.GreaterEqual: {precedence: precCompare, comparison: GtE},
	token.Is:           {precedence: precCompare, comparison: Is},
	token.In:           {precedence: precCompare, comparison: In},
	token.Not:          {precedence: precCompare, comparison: NotIn},
	token.Bar:          {precedence: precBitOr, operator: BitOr},
	token.Caret:        {precedence: precBitXor, operator: BitXor},
	token.Ampersand:    {precedence: precBitAnd, operator: BitAnd},
	token.LeftShift:    {precedence: precShift, operator: LShift},
	token.RightShift:   {precedence: precShift, operator: RShift},
	token.Plus:         {precedence: precSum, operator: Add},
	token.Minus:        {precedence: precSum, operator: Sub},
	token.Star:         {precedence: precTerm, operator: Mult},
	token.Slash:        {precedence: precTerm, operator: Div},
	token.DoubleSlash:  {precedence: precTerm, operator: FloorDiv},
	token.Percent:      {precedence: precTerm, operator: Modulo},
	token.At:           {precedence: precTerm, operator: MatMult},
}

func (p *parser) disjunction() Expr { return p.operation(precOr) }

func (p *parser) inversion() Expr { return p.operation(precNot) }

func (p *parser) bitwiseOr() Expr { return p.operation(precBitOr) }

// operation parses operators that bind at least as tightly as lowest.
func (p *parser) operation(lowest uint8) Expr {
	start := p.pos
	var left Expr
	if lowest <= precNot && p.at(token.Not) {
		left = p.prefix(Not, (*parser).inversion)
	} else {
		left = p.factor()
	}
	for left != nil {
		kind := p.kind()
		precedence := infix[kind].precedence
		if precedence < lowest || p.pos == p.stuck {
			break
		}
		switch precedence {
		case precOr, precAnd:
			left = p.boolOperation(start, left, kind)
		case precCompare:
			left = p.comparison(start, left)
		default:
			if right := p.rightOperand(p.pos, precedence); right != nil {
				if kind == token.At {
					p.since(5, "The '@' operator is")
				}
				left = &BinOp{p.span(start), left, infix[kind].operator, right}
			}
		}
	}
	return left
}

// rightOperand parses what follows the operator that begins at start and ends at the cursor's token.
func (p *parser) rightOperand(start int, precedence uint8) Expr {
	p.pos++
	if right := p.operation(precedence + 1); right != nil {
		return right
	}
	p.stuck = start
	return p.retreat(start)
}

func (p *parser) boolOperation(start int, first Expr, kind token.Kind) Expr {
	from := p.exprs.mark()
	for e := first; e != nil; e = p.rightOperand(p.pos, infix[kind].precedence) {
		if p.exprs.push(e); !p.at(kind) || p.pos == p.stuck {
			break
		}
	}
	values := p.exprs.take(from)
	switch {
	case len(values) == 1:
		return first
	case kind == token.And:
		return &BoolOp{p.span(start), And, values}
	}
	return &BoolOp{p.span(start), Or, values}
}

func (p *parser) comparison(start int, left Expr) Expr {
	from := p.exprs.mark()
	var ops []CmpOperator
	for infix[p.kind()].precedence == precCompare && p.pos != p.stuck {
		at, op := p.pos, infix[p.kind()].comparison
		switch {
		case p.atPair(token.Is, token.Not):
			p.pos++
			op = IsNot
		case p.atPair(token.Not, token.In):
			p.pos++
		case op == NotIn, op == NotEq && !p.spellsNotEqual():
			p.stuck = at
			continue
		}
		if right := p.rightOperand(at, precCompare); right != nil {
			ops = append(ops, op)
			p.exprs.push(right)
		}
	}
	if ops == nil {
		return left
	}
	return &Compare{p.span(start), left, ops, p.exprs.take(from)}
}

func (p *parser) spellsNotEqual() bool {
	usual := p.text(p.token()) == "!="
	if p.BarryAsFLUFL && usual {
		p.failAtLast(SyntaxError, "with Barry as BDFL, use '<>' instead of '!='")
	}
	return usual || p.BarryAsFLUFL
}

func (p *parser) prefix(op UnaryOperator, operand rule) Expr {
	start := p.pos
	p.pos++
	if e := p.nested(operand); e != nil {
		return &UnaryOp{p.span(start), op, e}
	}
	return p.retreat(start)
}

func (p *parser) factor() Expr {
	start := p.pos
	var base Expr
	switch p.kind() {
	case token.Plus:
		return p.prefix(UAdd, (*parser).factor)
	case token.Minus:
		return p.prefix(USub, (*parser).factor)
	case token.Tilde:
		return p.prefix(Invert, (*parser).factor)
	case token.Await:
		if value := p.after(token.Await, (*parser).primary); value != nil {
			p.since(5, "Await expressions are")
			base = &Await{p.span(start), value}
		}
	default:
		base = p.primary()
	}
	if base == nil || !p.at(token.DoubleStar) {
		return base
	}
	p.descend()
	exponent := p.after(token.DoubleStar, (*parser).factor)
	if p.depth--; exponent == nil {
		return base
	}
	return &BinOp{p.span(start), base, Pow, exponent}
}
