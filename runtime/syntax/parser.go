package syntax

import (
	"obtype/runtime/syntax/token"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
)

// maxDepth bounds the rules that recur without brackets or indentation.
const maxDepth = 6000

type parser struct {
	Options
	src, filename string
	mode          Mode
	scanner       *token.Scanner
	tokens        []token.Token
	typeIgnores   []*TypeIgnore

	pos      int // the cursor, an index into tokens
	furthest int // the cursor's high-water mark, as of the last reset
	stuck    int // an operator known to lack its right operand
	depth    int

	diagnosing bool               // the checks for known mistakes are on
	memo       map[memoKey]parsed // set once the parse is sure to fail

	exprs      lists[Expr]
	stmts      lists[Stmt]
	names      slab[Name]
	constants  slab[Constant]
	attributes slab[Attribute]
	calls      slab[Call]
	args       slab[Arg]
	assigns    slab[Assign]
}

// rule is a method that parses an expression.
type rule func(*parser) Expr

func (p *parser) token() *token.Token { return &p.tokens[p.pos] }

func (p *parser) kind() token.Kind { return p.tokens[p.pos].Kind }

func (p *parser) at(kind token.Kind) bool { return p.tokens[p.pos].Kind == kind }

// atPair looks two tokens ahead.
func (p *parser) atPair(first, second token.Kind) bool {
	if !p.at(first) {
		return false
	}
	p.furthest = max(p.furthest, p.pos+1)
	return p.tokens[p.pos+1].Kind == second
}

// atWord matches a soft keyword.
func (p *parser) atWord(word string) bool { return p.at(token.Name) && p.text(p.token()) == word }

func (p *parser) accept(kind token.Kind) bool {
	if p.tokens[p.pos].Kind != kind {
		return false
	}
	p.pos++
	return true
}

// require accepts a token that nothing else could replace.
func (p *parser) require(kind token.Kind, spelling string) {
	if !p.accept(kind) {
		p.failAt(p.tokenSpan(p.pos), "expected '%s'", spelling)
	}
}

func (p *parser) reset(pos int) {
	p.furthest = max(p.furthest, p.pos)
	p.pos = pos
}

// retreat gives up an expression that began at start.
func (p *parser) retreat(start int) Expr {
	p.reset(start)
	return nil
}

// after parses a token and an expression: both or neither.
func (p *parser) after(kind token.Kind, parse rule) Expr {
	start := p.pos
	if !p.accept(kind) {
		return nil
	}
	if e := parse(p); e != nil {
		return e
	}
	return p.retreat(start)
}

// nested parses one level deeper.
func (p *parser) nested(parse rule) Expr {
	p.descend()
	e := parse(p)
	p.depth--
	return e
}

func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth {
		panic(&Error{Kind: TooDeep, Msg: "Parser stack overflowed - Python source too complex to parse", Line: -1})
	}
}

func (p *parser) text(t *token.Token) string { return p.src[t.Start:t.End] }

// identifier consumes a name, or returns "".
func (p *parser) identifier() string {
	t := p.token()
	if t.Kind != token.Name {
		return ""
	}
	p.pos++
	if t.Wide {
		return text.FromRunes(ucd.Current.Compose(ucd.Current.Decompose([]rune(p.text(t)), true))) // NFKC
	}
	return p.text(t)
}

// alias consumes "as NAME", or returns "".
func (p *parser) alias() string {
	if !p.atPair(token.As, token.Name) {
		return ""
	}
	p.pos++
	return p.identifier()
}

// span runs from the token at start to the last one consumed.
func (p *parser) span(start int) Span {
	first, last := &p.tokens[start], &p.tokens[p.pos-1]
	return Span{first.Line, first.Col, last.EndLine, last.EndCol}
}

// blockSpan is span without the line ends and dedents that close a block.
func (p *parser) blockSpan(start int) Span {
	end := p.pos - 1
	for p.tokens[end].Kind == token.Newline || p.tokens[end].Kind == token.Dedent {
		end--
	}
	return join(p.tokenSpan(start), p.tokenSpan(end))
}

func (p *parser) tokenSpan(i int) Span {
	t := &p.tokens[i]
	return Span{t.Line, t.Col, t.EndLine, t.EndCol}
}

func join(first, last Span) Span { return Span{first.Line, first.Col, last.EndLine, last.EndCol} }

// since refuses a feature of Python 3.minor if the caller asked for an older grammar.
func (p *parser) since(minor int, feature string) {
	if p.FeatureVersion != 0 && p.FeatureVersion < minor {
		p.failAtLast(SyntaxError, "%s only supported in Python 3.%d and greater", feature, minor)
	}
}

// slab allocates the commonest nodes in batches, which grow with the source.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if len(s.free) < n {
		s.size = min(2*s.size+4, 128)
		s.free = make([]T, max(s.size, n))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) put(node T) *T {
	slot := &s.take(1)[0]
	*slot = node
	return slot
}

// lists builds nested lists on one stack, so that none is grown item by item.
type lists[T any] struct {
	stack []T
	slab[T]
}

func (l *lists[T]) mark() int { return len(l.stack) }

func (l *lists[T]) push(item T) { l.stack = append(l.stack, item) }

func (l *lists[T]) pop() T {
	item := l.stack[len(l.stack)-1]
	l.stack = l.stack[:len(l.stack)-1]
	return item
}

// take removes and returns what was pushed since the mark.
func (l *lists[T]) take(mark int) []T {
	if mark == len(l.stack) {
		return nil
	}
	list := l.slab.take(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}

// commaList continues a list after its first item, and takes a trailing comma.
func (p *parser) commaList(first Expr, item rule) []Expr {
	from := p.exprs.mark()
	for e := first; e != nil; e = item(p) {
		p.exprs.push(e)
		if !p.accept(token.Comma) {
			break
		}
	}
	return p.exprs.take(from)
}

// bareTuple parses one item, or several as a tuple without parentheses.
func (p *parser) bareTuple(item rule, ctx Context) Expr {
	start := p.pos
	first := item(p)
	if first == nil || !p.at(token.Comma) {
		return first
	}
	elts := p.commaList(first, item)
	return &Tuple{p.span(start), elts, ctx}
}
