package heap

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/vm"
)

// releases are the references that frames are about to let go of, in CPython's order.
// A checkpoint notes them for the next, which would otherwise see all go at once.
type releases struct {
	// first are the variables of a frame that returns, the operands of the call, and its result.
	first []value
	// last are what assignments replace, once the temporaries of their statement have gone.
	last []value
}

func (r *releases) forget() {
	clear(r.first)
	clear(r.last)
	r.first, r.last = r.first[:0], r.last[:0]
}

func (r *releases) note(t *thread, f *object.Frame) {
	if !vm.IsAboutToReturn(f) {
		if vm.IsAtCall(f) {
			r.noteOperands(t, f, nil)
		}
		r.last = vm.AppendReplaced(r.last, f)
		return
	}
	if r.first = vm.AppendVariables(r.first, f); f.Back != nil {
		r.noteOperands(t, f.Back, f)
		r.last = vm.AppendReplaced(r.last, f.Back)
	}
	r.first = vm.AppendResult(t, r.first, f)
}

func (r *releases) noteOperands(t *thread, f, calling *object.Frame) {
	start := len(r.first)
	if r.first = vm.AppendStack(t, r.first, f, calling); t.Dialect.Mortal && vm.IsAtCall(f) {
		slices.Reverse(r.first[start:]) // Python 2 pops the arguments
	}
}

// takeDead returns those to objects that a walk has missed, and forgets all.
func (r *releases) takeDead(live *walk) releases {
	isAlive := func(v value) bool { return !isBranch(v) || live.has(v) }
	dead := releases{slices.DeleteFunc(r.first, isAlive), slices.DeleteFunc(r.last, isAlive)}
	*r = releases{}
	return dead
}
