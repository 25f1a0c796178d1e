package regex

import "slices"

// analyze works out, from the end backwards, which bytes each instruction can
// start at. The machine uses that to skip choices and positions that must fail.
func (p *Program) analyze() {
	for pc := len(p.code) - 2; pc >= 0; pc-- {
		in, next := &p.code[pc], p.code[pc+1].first
		switch in.op {
		case opFail:
			in.first = &byteSet{}
		case opLiteral:
			in.first = &byteSet{}
			in.first.add(in.literal[0])
		case opClass:
			in.first = in.class.firstBytes()
		case opGreedy, opPossessive, opLazy:
			in.first = in.class.firstBytes()
			if in.op == opGreedy && next != nil && !next.overlaps(in.first) {
				in.op = opPossessive // nothing given back could be used
			}
			if in.min == 0 {
				in.first = union(in.first, next)
			}
		case opSplit, opIfGroup:
			in.first = union(next, p.code[in.target].first)
		case opJump:
			in.first = p.code[in.target].first
		case opMark, opNote, opAt:
			in.first = next
		case opSave:
			if in.first = next; next == nil && in.target != 0 {
				in.first = p.code[in.target].first // an assertion leaves the position as it was
			}
		case opEnterLoop:
			if in.first = next; in.min == 0 {
				in.first = union(next, p.code[in.target+1].first)
			}
		}
	}
	// What a failed attempt left would show to a program that reads its groups.
	if slices.ContainsFunc(p.code, func(in instruction) bool { return in.op == opGroupRef || in.op == opIfGroup }) {
		for pc := range p.code {
			if p.code[pc].op == opNote {
				p.code[pc].op = opMark
			}
		}
	}
	if first := p.code[0].first; first != nil {
		p.starts = new([256]bool)
		for c := range p.starts {
			p.starts[c] = first.has(byte(c))
		}
	}
	pc := 0
	for p.code[pc].op == opMark || p.code[pc].op == opNote {
		pc++
	}
	start := &p.code[pc]
	p.prefix = start.literal
	p.anchored = start.op == opAt && (start.register == atBeginning || start.register == atBeginningString)
}

func (c *class) firstBytes() *byteSet {
	if c.wide == nil {
		return &c.narrow
	}
	const leadBytes = 1<<64 - 1 // 0xC0 and up
	return &byteSet{c.narrow[0], c.narrow[1], 0, leadBytes}
}

func union(a, b *byteSet) *byteSet {
	if a == nil || b == nil {
		return nil
	}
	return &byteSet{a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]}
}
