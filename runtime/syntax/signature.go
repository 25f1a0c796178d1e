package syntax

import "iter"

// All iterates over the parameters in the order of co_varnames: positional,
// keyword-only, *args, **kwargs.
func (a *Arguments) All() iter.Seq[*Arg] {
	return func(yield func(*Arg) bool) {
		for _, group := range [...][]*Arg{a.PosOnlyArgs, a.Args, a.KwOnlyArgs, {a.VarArg, a.KwArg}} {
			for _, arg := range group {
				if arg != nil && !yield(arg) {
					return
				}
			}
		}
	}
}
