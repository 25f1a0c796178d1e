package compile

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/compile/fold"
	"obtype/runtime/compile/unparse"
	"obtype/runtime/syntax"
)

// matcher compiles one pattern (PEP 634), which consumes the subject on the
// stack. Captured values collect lower down, to be stored once all has matched.
type matcher struct {
	*compiler
	captures    []string      // topmost first
	inUse       int           // how many values above the captures are still needed
	failures    []*flow.Block // failures[n] pops n values and leads to the next case
	irrefutable bool          // the pattern may be one that always matches
}

func isWildcard(p syntax.Pattern) bool {
	as, ok := p.(*syntax.MatchAs)
	return ok && as.Name == ""
}

func (c *compiler) match(s *syntax.Match) {
	c.expr(s.Subject)
	end, cases := c.newLabel(), s.Cases
	// A final "case _" needs no subject.
	var fallback *syntax.MatchCase
	if last := len(cases) - 1; last > 0 && isWildcard(cases[last].Pattern) {
		cases, fallback = cases[:last], cases[last]
	}
	for i, matchCase := range cases {
		at, keepsSubject := matchCase.Pattern.Pos(), i < len(cases)-1
		if keepsSubject {
			c.emitArg(at, bytecode.Copy, 1)
		}
		m := matcher{compiler: c, irrefutable: matchCase.Guard != nil || i == len(s.Cases)-1}
		m.pattern(matchCase.Pattern)
		for _, name := range m.captures {
			c.store(at, name)
		}
		if matchCase.Guard != nil {
			c.jumpIf(matchCase.Guard, false, m.failure(0))
		}
		if keepsSubject {
			c.emit(at, bytecode.PopTop)
		}
		c.statements(matchCase.Body)
		c.goTo(end)
		m.placeFailures(at)
	}
	if fallback != nil {
		c.emit(fallback.Pattern.Pos(), bytecode.Nop)
		if fallback.Guard != nil {
			c.jumpIf(fallback.Guard, false, end)
		}
		c.statements(fallback.Body)
	}
	c.label(end)
}

func (m *matcher) failure(pops int) *flow.Block {
	for len(m.failures) <= pops {
		m.failures = append(m.failures, m.newLabel())
	}
	return m.failures[pops]
}

func (m *matcher) jumpToFailure(at syntax.Span, op bytecode.Op) {
	m.jump(at, op, m.failure(m.inUse+len(m.captures)))
}

func (m *matcher) placeFailures(at syntax.Span) {
	for pops, b := range slices.Backward(m.failures) {
		m.label(b)
		if pops > 0 {
			m.emit(at, bytecode.PopTop)
		}
	}
}

// require fails the match unless the two values on the stack compare true.
func (m *matcher) require(at syntax.Span, op syntax.CmpOperator) {
	m.emitComparison(at, op)
	m.jumpToFailure(at, bytecode.PopJumpIfFalse)
}

func (m *matcher) requireLength(at syntax.Span, op syntax.CmpOperator, length int) {
	m.emit(at, bytecode.GetLen)
	m.constant(at, int64(length))
	m.require(at, op)
}

// requireTuple fails the match if the top of the stack is None, and else
// unpacks its n values.
func (m *matcher) requireTuple(at syntax.Span, n int) {
	m.emitArg(at, bytecode.Copy, 1)
	m.constant(at, nil)
	m.inUse++
	m.require(at, syntax.IsNot)
	m.emitArg(at, bytecode.UnpackSequence, n)
	m.inUse += n - 1
}

// capture takes the top of the stack for name, or drops it if there is no name.
func (m *matcher) capture(at syntax.Span, name string) {
	if name == "" {
		m.emit(at, bytecode.PopTop)
		return
	}
	m.checkAssignable(at, name)
	m.rotate(at, m.inUse+len(m.captures)+1)
	m.addCapture(at, name)
}

func (m *matcher) addCapture(at syntax.Span, name string) {
	if slices.Contains(m.captures, name) {
		m.fail(at, "multiple assignments to name '%s' in pattern", name)
	}
	m.captures = append(m.captures, name)
}

// subpatterns matches the values that were just unpacked.
func (m *matcher) subpatterns(patterns []syntax.Pattern) {
	for _, p := range patterns {
		m.inUse--
		m.subpattern(p)
	}
}

func (m *matcher) subpattern(p syntax.Pattern) {
	outer := m.irrefutable
	m.irrefutable = true
	m.pattern(p)
	m.irrefutable = outer
}

func isLiteralOrAttribute(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Constant, *syntax.Attribute:
		return true
	}
	return false
}

func (m *matcher) pattern(p syntax.Pattern) {
	switch p := p.(type) {
	case *syntax.MatchValue:
		if !isLiteralOrAttribute(p.Value) {
			m.fail(p.Span, "patterns may only match literals and attribute lookups")
		}
		m.expr(p.Value)
		m.require(p.Span, syntax.Eq)
	case *syntax.MatchSingleton:
		m.constant(p.Span, p.Value)
		m.require(p.Span, syntax.Is)
	case *syntax.MatchSequence:
		m.sequencePattern(p)
	case *syntax.MatchMapping:
		m.mappingPattern(p)
	case *syntax.MatchClass:
		m.classPattern(p)
	case *syntax.MatchStar:
		m.capture(p.Span, p.Name)
	case *syntax.MatchAs:
		m.asPattern(p)
	case *syntax.MatchOr:
		m.orPattern(p)
	}
}

func (m *matcher) asPattern(p *syntax.MatchAs) {
	switch {
	case p.Pattern != nil:
		m.emitArg(p.Span, bytecode.Copy, 1)
		m.inUse++
		m.pattern(p.Pattern)
		m.inUse--
	case m.irrefutable:
	case p.Name != "":
		m.fail(p.Span, "name capture '%s' makes remaining patterns unreachable", p.Name)
	default:
		m.fail(p.Span, "wildcard makes remaining patterns unreachable")
	}
	m.capture(p.Span, p.Name)
}

func (m *matcher) sequencePattern(p *syntax.MatchSequence) {
	at, size := p.Span, len(p.Patterns)
	star, starIgnored, allIgnored := -1, false, true
	for i, item := range p.Patterns {
		starred, isStar := item.(*syntax.MatchStar)
		if isStar && star >= 0 {
			m.fail(at, "multiple starred names in sequence pattern")
		} else if isStar {
			star, starIgnored = i, starred.Name == ""
		}
		allIgnored = allIgnored && (isWildcard(item) || isStar && starIgnored)
	}
	m.inUse++
	m.emit(at, bytecode.MatchSequence)
	m.jumpToFailure(at, bytecode.PopJumpIfFalse)
	if star < 0 {
		m.requireLength(at, syntax.Eq, size)
	} else if size > 1 {
		m.requireLength(at, syntax.GtE, size-1)
	}
	if !allIgnored && !starIgnored {
		m.unpack(at, size, star, "sequence pattern")
		m.inUse += size - 1
		m.subpatterns(p.Patterns)
		return
	}
	// Indexing spares the list that the star would throw away.
	for i, item := range p.Patterns {
		if i == star || isWildcard(item) {
			continue
		}
		m.emitArg(at, bytecode.Copy, 1)
		if i < star {
			m.constant(at, int64(i))
		} else {
			m.emit(at, bytecode.GetLen)
			m.constant(at, int64(size-i))
			m.emitArg(at, bytecode.BinaryOp, bytecode.BinarySubtract)
		}
		m.emit(at, bytecode.BinarySubscr)
		m.subpattern(item)
	}
	m.inUse--
	m.emit(at, bytecode.PopTop)
}

func (m *matcher) mappingPattern(p *syntax.MatchMapping) {
	at, size := p.Span, len(p.Keys)
	m.inUse++
	m.emit(at, bytecode.MatchMapping)
	m.jumpToFailure(at, bytecode.PopJumpIfFalse)
	if size == 0 && p.Rest == "" {
		m.inUse--
		m.emit(at, bytecode.PopTop)
		return
	}
	if size > 0 {
		m.requireLength(at, syntax.GtE, size)
	}
	seen := map[any]bool{}
	for _, key := range p.Keys {
		if !isLiteralOrAttribute(key) {
			m.fail(at, "mapping pattern keys may only match literals and attribute lookups")
		}
		if constant, ok := key.(*syntax.Constant); ok {
			class := fold.EqualityKey(constant.Value)
			if seen[class] {
				m.fail(at, "mapping pattern checks duplicate key (%s)", unparse.Repr(constant.Value))
			}
			seen[class] = true
		}
		m.expr(key)
	}
	m.emitArg(at, bytecode.BuildTuple, size)
	m.emit(at, bytecode.MatchKeys)
	m.inUse++
	m.requireTuple(at, size)
	m.subpatterns(p.Patterns)
	m.inUse -= 2 // the subject and its keys
	if p.Rest == "" {
		m.emit(at, bytecode.PopTop, bytecode.PopTop)
		return
	}
	// Copy the subject, then delete the keys from the copy.
	m.emitArg(at, bytecode.BuildMap, 0)
	m.emitArg(at, bytecode.Swap, 3)
	m.emitArg(at, bytecode.DictUpdate, 2)
	m.emitArg(at, bytecode.UnpackSequence, size)
	for left := size; left > 0; left-- {
		m.emitArg(at, bytecode.Copy, left+1)
		m.emitArg(at, bytecode.Swap, 2)
		m.emit(at, bytecode.DeleteSubscr)
	}
	m.capture(at, p.Rest)
}

func (m *matcher) classPattern(p *syntax.MatchClass) {
	at, names := p.Span, make([]bytecode.Const, len(p.KwdAttrs))
	for i, name := range p.KwdAttrs {
		m.checkAssignable(p.KwdPatterns[i].Pos(), name)
		if later := slices.Index(p.KwdAttrs[i+1:], name); later >= 0 {
			m.fail(p.KwdPatterns[i+1+later].Pos(), "attribute name repeated in class pattern: %s", name)
		}
		names[i] = name
	}
	m.expr(p.Cls)
	m.constant(at, tupleOf(names...))
	m.emitArg(at, bytecode.MatchClass, len(p.Patterns))
	m.requireTuple(at, len(p.Patterns)+len(names))
	for _, attribute := range slices.Concat(p.Patterns, p.KwdPatterns) {
		if m.inUse--; isWildcard(attribute) {
			m.emit(at, bytecode.PopTop)
		} else {
			m.subpattern(attribute)
		}
	}
}

// orPattern tries each alternative on a copy of the subject. All leave their
// captures in the order of the first.
func (m *matcher) orPattern(p *syntax.MatchOr) {
	at, matched := p.Span, m.newLabel()
	var order []string
	for i, alternative := range p.Patterns {
		inner := matcher{compiler: m.compiler, irrefutable: m.irrefutable && i == len(p.Patterns)-1}
		m.emitArg(alternative.Pos(), bytecode.Copy, 1)
		inner.pattern(alternative)
		if i == 0 {
			order = inner.captures
		} else if !inner.reorderCaptures(alternative.Pos(), order) {
			m.fail(at, "alternative patterns bind different names")
		}
		m.jump(alternative.Pos(), flow.Jump, matched)
		inner.placeFailures(alternative.Pos())
	}
	m.emit(at, bytecode.PopTop)
	m.jumpToFailure(at, flow.Jump)

	m.label(matched)
	depth := len(order) + 1 + m.inUse + len(m.captures)
	for _, name := range order {
		m.rotate(at, depth)
		m.addCapture(at, name)
	}
	m.emit(at, bytecode.PopTop)
}

// reorderCaptures rotates the captures into the given order, and reports
// whether they are the same names.
func (m *matcher) reorderCaptures(at syntax.Span, order []string) bool {
	if len(m.captures) != len(order) {
		return false
	}
	for place, name := range slices.Backward(order) {
		found := slices.Index(m.captures, name)
		if found < 0 {
			return false
		}
		if found == place {
			continue
		}
		for range found + 1 {
			top := m.captures[0]
			copy(m.captures, m.captures[1:place+1])
			m.captures[place] = top
			m.rotate(at, place+1)
		}
	}
	return true
}
