package flow

import "obtype/runtime/bytecode"

func (g *Graph) optimize() {
	g.inlineShortExits()
	for b := g.entry; b != nil; b = b.next {
		g.peephole(b)
	}
	for g.dropDiscardedValues() {
	}
	g.inlineShortExits()
	g.dropUnreachable()
	g.dropNops()
	g.dropEmptyBlocks()
	g.dropJumpsToNext()
}

const maxInlinedExit = 4

// inlineShortExits replaces a jump to a short block that returns or raises
// with a copy of that block.
func (g *Graph) inlineShortExits() {
	for b := g.entry; b != nil; b = b.next {
		last := b.last()
		if exit := last.target; last.alwaysJumps() && len(exit.instrs) <= maxInlinedExit && exit.last().exits() {
			last.erase()
			b.instrs = append(b.instrs, exit.instrs...)
		}
	}
}

// dropDiscardedValues erases each constant or copy that is popped at once, and
// reports whether there was any.
func (g *Graph) dropDiscardedValues() (changed bool) {
	var previous *instr
	for b := g.entry; b != nil; b = b.next {
		b.dropNops()
		if b.labelled {
			previous = nil
		}
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.op == bytecode.PopTop && previous != nil && (previous.op == bytecode.LoadConst || previous.copiesTop()) {
				previous.erase()
				in.erase()
				changed = true
			}
			previous = in
		}
	}
	return changed
}

func (in *instr) copiesTop() bool { return in.op == bytecode.Copy && in.arg == 1 }

// dropUnreachable empties the blocks that nothing leads to, and counts the
// predecessors of the others.
func (g *Graph) dropUnreachable() {
	reach := func(b *Block) {
		b.predecessors++
		g.visit(b)
	}
	g.beginWalk()
	reach(g.entry)
	for b := g.take(); b != nil; b = g.take() {
		if b.fallsThrough() {
			reach(b.next)
		}
		for i := range b.instrs {
			if target := b.instrs[i].target; target != nil {
				reach(target)
			}
		}
	}
	for b := g.entry; b != nil; b = b.next {
		if b.predecessors == 0 {
			b.instrs = nil
		}
	}
}

func (g *Graph) dropNops() {
	for b := g.entry; b != nil; b = b.next {
		b.dropNops()
	}
}

// dropNops keeps only the NOPs without which a tracer would miss a line.
func (b *Block) dropNops() {
	kept, previousLine := 0, int32(-1)
	for i := range b.instrs {
		in := &b.instrs[i]
		if line := in.at.Line; in.op == bytecode.Nop {
			if line < 0 || line == previousLine {
				continue
			}
			if i+1 == len(b.instrs) {
				if line == b.followingLine() {
					continue
				}
			} else if next := &b.instrs[i+1]; next.at.Line < 0 {
				next.at = in.at
				continue
			} else if next.at.Line == line {
				continue
			}
		}
		previousLine = in.at.Line
		if kept != i {
			b.instrs[kept] = *in
		}
		kept++
	}
	b.instrs = b.instrs[:kept]
}

// followingLine returns the line on which the code after b begins.
func (b *Block) followingLine() int32 {
	next := b.next
	for next != nil && len(next.instrs) == 0 {
		next = next.next
	}
	if next != nil {
		for i := range next.instrs {
			if in := &next.instrs[i]; in.op != bytecode.Nop || in.at.Line >= 0 {
				return in.at.Line
			}
		}
	}
	return -1
}

func (g *Graph) dropJumpsToNext() {
	for b := g.entry; b != nil; b = b.next {
		if last := b.last(); last.alwaysJumps() && last.target == b.next {
			last.erase()
		}
	}
}
