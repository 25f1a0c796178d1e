package flow

import "obtype/runtime/bytecode"

// trackedLocals is how many variables are followed from block to block. Of the
// others, only what their own block shows is known.
const trackedLocals = 64

// checkUnboundLoads turns each LOAD_FAST of a variable that may be unbound
// into LOAD_FAST_CHECK.
func (g *Graph) checkUnboundLoads(parameters, locals int) {
	if locals == 0 {
		return
	}
	if locals > trackedLocals {
		g.checkUntrackedLoads(locals)
	}
	for i := parameters; i < min(locals, trackedLocals); i++ {
		g.entry.unbound |= 1 << i
	}
	g.beginWalk()
	for b := g.entry; b != nil; b = b.next {
		g.traceUnbound(b)
	}
	for b := g.take(); b != nil; b = g.take() {
		b.mark = 0
		g.traceUnbound(b)
	}
}

func (g *Graph) traceUnbound(b *Block) {
	unbound := b.unbound
	flowInto := func(successor *Block) {
		if unbound&^successor.unbound != 0 {
			successor.unbound |= unbound
			g.visit(successor)
		}
	}
	for i := range b.instrs {
		in := &b.instrs[i]
		if in.handler != nil {
			flowInto(in.handler)
		}
		bit := uint64(1) << uint32(in.arg) // zero for an untracked variable
		switch in.op {
		case bytecode.DeleteFast, bytecode.LoadFastAndClear, StoreFastMaybeNull:
			unbound |= bit
		case bytecode.LoadFast:
			if unbound&bit != 0 {
				in.op = bytecode.LoadFastCheck
			}
			unbound &^= bit
		case bytecode.StoreFast, bytecode.LoadFastCheck:
			unbound &^= bit
		}
	}
	if b.fallsThrough() {
		flowInto(b.next)
	}
	if last := b.last(); last.isJump() {
		flowInto(last.target)
	}
}

func (g *Graph) checkUntrackedLoads(locals int) {
	boundIn := make([]*Block, locals)
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			switch in := &b.instrs[i]; in.op {
			case bytecode.DeleteFast, bytecode.LoadFastAndClear, StoreFastMaybeNull:
				boundIn[in.arg] = nil
			case bytecode.LoadFast:
				if in.arg >= trackedLocals && boundIn[in.arg] != b {
					in.op = bytecode.LoadFastCheck
				}
				boundIn[in.arg] = b
			case bytecode.StoreFast:
				boundIn[in.arg] = b
			}
		}
	}
}
