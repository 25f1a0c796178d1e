package flow

import (
	"slices"

	"obtype/runtime/bytecode"
)

// spreadPositions gives a position to the instructions that have none,
// wherever a single path leads to them.
func (g *Graph) spreadPositions(firstLine int32) {
	g.separateImplicitExits()
	for b := g.entry; b != nil; b = b.next {
		at := Nowhere
		for i := range b.instrs {
			if in := &b.instrs[i]; in.at.Line < 0 {
				in.at = at
			} else {
				at = in.at
			}
		}
		inherit := func(successor *Block) {
			if first := &successor.instrs[0]; successor.predecessors == 1 && first.at.Line < 0 {
				first.at = at
			}
		}
		if b.fallsThrough() {
			inherit(b.next)
		}
		if last := b.last(); last.isJump() {
			inherit(last.target)
		}
	}

	// A frame that has returned must have a line (PEP 626).
	line := firstLine
	for b := g.entry; b != nil; b = b.next {
		if last := b.last(); last.at.Line >= 0 {
			line = last.at.Line
		} else if last.op == bytecode.ReturnValue {
			for i := range b.instrs {
				b.instrs[i].at.Line = line
			}
		}
	}
}

// separateImplicitExits gives each path to an implicit return or re-raise a
// copy of its own, so that the exit can carry that path's last line.
func (g *Graph) separateImplicitExits() {
	for b := g.entry; b != nil; b = b.next {
		if jump := b.last(); jump.isJump() && jump.target.predecessors > 1 && jump.target.isImplicitExit() {
			shared, own := jump.target, g.newBlock()
			own.instrs, own.predecessors = slices.Clone(shared.instrs), 1
			own.instrs[0].at = jump.at
			own.next, shared.next = shared.next, own
			shared.predecessors--
			jump.target = own
		}
	}
	for b := g.entry; b != nil; b = b.next {
		if b.fallsThrough() && b.next.isImplicitExit() {
			b.next.instrs[0].at = b.last().at
		}
	}
}

func (b *Block) isImplicitExit() bool {
	return b.last().exits() && !slices.ContainsFunc(b.instrs, func(in instr) bool { return in.at.Line >= 0 })
}
