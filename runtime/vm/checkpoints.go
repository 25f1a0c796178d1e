package vm

import (
	"slices"
	"weak"

	"obtype/runtime/object"
)

// A checkpoint is an instruction, at the edge of a statement or a call, that stops for Hooks.Checkpoint.
// Most programs have no object whose end could be noticed. Until one has, its checkpoints
// doze: they run free, and keep the rest of their checkedRuns for later.

const (
	// checkedRuns is how many times a checkpoint stops. After that it is hot, and runs free.
	checkedRuns = 1000
	// checksSpent marks one that is. It still stops for an observer, so that a view shows __del__ in the same place, hot or cold.
	checksSpent = -1
	// idleRuns is how many times one stops before it may doze, which keeps code that runs once off the rosters.
	idleRuns = 2
	// revivedRuns is how many more times a spent one stops once the program has moved on to a new statement.
	revivedRuns = 10
)

// roster lists programs. It must not keep them, and all that their caches point at.
type roster []weak.Pointer[program]

// rosters has the programs with dozing checkpoints, and the user's own that have used up some of their checks, or all of one's.
type rosters struct {
	dozing, worn, spent roster `ref:"-"`
}

// add takes the flag which says that the program is listed.
func (r *roster) add(p *program, listed *bool) {
	if *listed {
		return
	}
	if len(*r) == cap(*r) {
		*r = slices.DeleteFunc(*r, func(w weak.Pointer[program]) bool { return w.Value() == nil })
		*r = slices.Grow(*r, len(*r))
	}
	*r, *listed = append(*r, weak.Make(p)), true
}

// dismiss empties the roster, and gives each program its traps again.
func (r *roster) dismiss(prepare func(*program)) {
	for _, w := range *r {
		if p := w.Value(); p != nil {
			prepare(p)
			p.setTraps()
		}
	}
	*r = (*r)[:0]
}

// countCheck notes that a checkpoint of the running frame has stopped.
func (p *program) countCheck(t *thread, in *instr) {
	if in.checks--; in.checks > checkedRuns-idleRuns {
		return
	}
	isOwn := !t.Frame.Code.Foreign
	if isOwn && !p.worn {
		object.State[rosters](t).worn.add(p, &p.worn)
	}
	switch {
	case in.checks <= 0:
		if in.checks, in.op = checksSpent, pick(p.observed, opTrap, in.plain); isOwn {
			object.State[rosters](t).spent.add(p, &p.spent)
		}
	case !p.observed && !t.NeedsCheckpoints():
		in.op = in.plain
		object.State[rosters](t).dozing.add(p, &p.dozing)
	}
}

// WakeCheckpoints is to be called when NeedsCheckpoints becomes true.
func WakeCheckpoints(t *thread) {
	object.State[rosters](t).dozing.dismiss(func(p *program) { p.dozing = false })
}

// ReviveCheckpoints lets the user's own code that has been hot show a few more lifetimes exactly.
func ReviveCheckpoints(t *thread) {
	object.State[rosters](t).spent.dismiss(func(p *program) {
		p.spent = false
		p.allowChecks(revivedRuns)
	})
}

// RenewCheckpoints gives it all its checkedRuns again, for the next cell.
func RenewCheckpoints(t *thread) {
	object.State[rosters](t).worn.dismiss(func(p *program) {
		p.worn = false
		p.allowChecks(checkedRuns)
	})
}

func (p *program) allowChecks(least int32) {
	p.failures = min(p.failures, int(checkedRuns-least))
	for i := range p.instrs {
		if in := &p.instrs[i]; in.checks != 0 {
			in.checks = max(in.checks, least)
		}
	}
}
