package vm

import "obtype/runtime/object"

// retune puts traps on the instructions that need them, and takes the others off.
func (p *program) retune(traps object.Traps) {
	if p.traps == traps {
		return
	}
	p.traps = traps
	for i := range p.instrs {
		in := &p.instrs[i]
		if in.op = in.plain; traps&object.TrapObserving != 0 || traps != 0 && in.startsLine {
			in.op = opTrap
		}
	}
}

func retuneRunningFrames(t *thread) {
	for f := t.Frame; f != nil; f = f.Back {
		programOf(f.Code).retune(t.Traps())
	}
}

// trap runs before a trapped instruction, and returns the path that it is to take.
func trap(t *thread, f *frame, in *instr) opcode {
	f.At = &in.Site
	if t.Traps()&object.TrapStatements != 0 && in.startsLine {
		t.Hooks.BeforeStatement(t)
	}
	programOf(f.Code).retune(t.Traps())
	if t.Observer() != nil {
		return opSlow
	}
	return in.plain
}
