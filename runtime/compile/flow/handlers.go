package flow

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
)

// Protect makes handler, which must be placed later, catch whatever the
// instructions so far let escape. Nothing may jump to the first instruction.
func (g *Graph) Protect(handler *Block) {
	g.buffer = slices.Insert(g.buffer, 0, instr{op: SetupCleanup, at: Nowhere, target: handler})
	for b := g.entry.next; b != nil; b = b.next {
		b.start++
	}
}

// protection is a stack of the handlers in force, innermost first.
type protection struct {
	handler *Block
	outer   *protection
	depth   int32
}

// assignHandlers tells each reachable instruction which handler covers it.
func (g *Graph) assignHandlers() {
	var stacks []*protection // parallel to g.work
	reach := func(b *Block, stack *protection) {
		if !g.seen(b) {
			g.visit(b)
			stacks = append(stacks[:len(g.work)-1], stack)
		}
	}
	g.beginWalk()
	reach(g.entry, &protection{})
	for b := g.take(); b != nil; b = g.take() {
		stack := stacks[len(g.work)]
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.target != nil {
				reach(in.target, stack)
			}
			switch {
			case in.isSetup():
				in.target.isHandler, in.target.wantsLasti = true, in.op != SetupFinally
				stack = &protection{in.target, stack, stack.depth + 1}
			case in.op == PopBlock:
				stack = stack.outer
			default:
				in.handler = stack.handler
				if in.op == bytecode.YieldValue {
					in.arg = stack.depth
				}
			}
		}
		if b.fallsThrough() {
			reach(b.next, stack)
		}
	}
}

// moveColdBlocksLast moves the blocks that only exceptions reach to the end.
func (g *Graph) moveColdBlocksLast() {
	g.beginWalk()
	g.visit(g.entry)
	g.followControl(false)
	for b := g.entry; b != nil; b = b.next {
		if b.isHandler {
			g.visit(b)
		}
	}
	if len(g.work) == 0 {
		return
	}
	g.followControl(true)

	var firstCold *Block
	warmEnd, coldEnd := &g.entry, &firstCold
	for b := g.entry; b != nil; {
		if b.cold && b.fallsThrough() && !b.next.cold {
			g.insertJumpAfter(b, Nowhere, b.next).cold = true
		}
		if b.cold {
			*coldEnd, coldEnd = b, &b.next
		} else {
			*warmEnd, warmEnd = b, &b.next
		}
		b = b.next
	}
	*coldEnd = nil
	*warmEnd = firstCold
	g.dropJumpsToNext()
}

// followControl sets the coldness of the queued blocks and of the unseen ones
// that they lead to without an exception.
func (g *Graph) followControl(cold bool) {
	for b := g.take(); b != nil; b = g.take() {
		b.cold = cold
		if b.fallsThrough() {
			g.visit(b.next)
		}
		if last := b.last(); last.isJump() {
			g.visit(last.target)
		}
	}
}

func (g *Graph) insertJumpAfter(b *Block, at syntax.Span, target *Block) *Block {
	bridge := g.newBlock()
	bridge.instrs = []instr{{op: Jump, arg: target.number, at: at, target: target}}
	bridge.next, b.next = b.next, bridge
	return bridge
}
