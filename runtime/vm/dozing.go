package vm

import (
	"slices"
	"weak"

	"obtype/runtime/object"
)

// Most programs have no object whose end could be noticed. Until one has, its checkpoints
// doze: they run free, and keep the rest of their checkedRuns for later.

// idleRuns is how many times a checkpoint stops even so, which keeps code that runs once off the list.
const idleRuns = 2

// dozers lists the programs with such checkpoints. It must not keep them, and all that their caches point at.
type dozers struct {
	programs []weak.Pointer[program] `ref:"-"`
}

func (p *program) doze(t *thread, in *instr) {
	if in.op = in.plain; p.dozing {
		return
	}
	all := object.State[dozers](t)
	if len(all.programs) == cap(all.programs) {
		all.programs = slices.DeleteFunc(all.programs, func(w weak.Pointer[program]) bool { return w.Value() == nil })
		all.programs = slices.Grow(all.programs, len(all.programs))
	}
	p.dozing, all.programs = true, append(all.programs, weak.Make(p))
}

// WakeCheckpoints is to be called when NeedsCheckpoints becomes true.
func WakeCheckpoints(t *thread) {
	all := object.State[dozers](t)
	for _, w := range all.programs {
		if p := w.Value(); p != nil {
			p.dozing = false
			p.setTraps()
		}
	}
	all.programs = all.programs[:0]
}
