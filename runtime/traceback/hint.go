package traceback

import (
	"fmt"

	"obtype/runtime/object"
	"obtype/runtime/stdlib"
	"obtype/runtime/text"
	"obtype/runtime/types/exceptions"
	"obtype/runtime/vm"
)

// hint guesses what a name that was not found should have been.
func hint(t *object.Thread, e *object.Exception) string {
	var guess string
	switch {
	case t.Matches(e, object.AttributeError):
		guess = nearestAttribute(t, *e.Slot(object.AttributeErrorObj), *e.Slot(object.AttributeErrorName))
	case t.Matches(e, object.ImportError):
		if name := *e.Slot(exceptions.ImportErrorName); name.Exact() == object.KindStr {
			guess = nearestAttribute(t, t.Modules.GetStr(name.Str()), *e.Slot(exceptions.ImportErrorNameFrom))
		}
	case t.Matches(e, object.NameError):
		return nameHint(t, e)
	}
	if guess == "" {
		return ""
	}
	return fmt.Sprintf(". Did you mean: %s?", text.Quote(guess))
}

func nearestAttribute(t *object.Thread, owner, name object.Value) string {
	if owner.IsNil() || name.Exact() != object.KindStr {
		return ""
	}
	names, err := t.Dir(owner)
	if err != nil {
		return ""
	}
	return nearest(name.Str().S, names.List().Items)
}

func nameHint(t *object.Thread, e *object.Exception) string {
	tb := e.Traceback
	if tb == nil || e.Slot(object.NameErrorName).Exact() != object.KindStr {
		return ""
	}
	for tb.Next != nil {
		tb = tb.Next
	}
	name := e.Slot(object.NameErrorName).Str()
	switch guess, isModule := nearestVariable(t, tb.Frame, name), stdlib.IsModule(name.S); {
	case guess != "" && isModule:
		return fmt.Sprintf(". Did you mean: %s? Or did you forget to import %s?", text.Quote(guess), text.Quote(name.S))
	case guess != "":
		return fmt.Sprintf(". Did you mean: %s?", text.Quote(guess))
	case isModule:
		return fmt.Sprintf(". Did you forget to import %s?", text.Quote(name.S))
	}
	return ""
}

func nearestVariable(t *object.Thread, frame *object.Frame, name *object.Str) string {
	variables := make([]object.Value, len(frame.Code.LocalStrs))
	for i, variable := range frame.Code.LocalStrs {
		variables[i] = variable.Value()
		if variable.S != "self" || i >= len(frame.Registers) {
			continue
		}
		if self := vm.Variable(frame, i); !self.IsNil() {
			if found, err := t.OptionalAttr(self, name); err == nil && !found.IsNil() {
				return "self." + name.S
			}
		}
	}
	for _, scope := range [...][]object.Value{variables, frame.Func.Globals.Keys(), frame.Func.BuiltinsDict.Keys()} {
		if guess := nearest(name.S, scope); guess != "" {
			return guess
		}
	}
	return ""
}

// The weights and bounds that make the guesses CPython's.
const (
	editCost      = 2
	caseCost      = 1
	maxCandidates = 750
	maxDiffering  = 40
)

// nearest returns the first of the candidates closest to name, if a third of the letters or fewer differ.
func nearest(name string, candidates []object.Value) (best string) {
	if len(candidates) >= maxCandidates {
		return ""
	}
	least := 0
	for _, candidate := range candidates {
		if candidate.Kind() != object.KindStr || candidate.Str().S == name {
			continue
		}
		other := candidate.Str().S
		cost, ok := distance(name, other)
		if ok && cost <= (len(name)+len(other)+3)*editCost/6 && (best == "" || cost < least) {
			best, least = other, cost
		}
	}
	return best
}

// distance is Levenshtein's, on bytes, with a change of case cheaper than any other.
func distance(a, b string) (cost int, ok bool) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if a == "" || b == "" {
		return (len(a) + len(b)) * editCost, true
	}
	if len(a) > maxDiffering || len(b) > maxDiffering {
		return 0, false
	}
	var row [maxDiffering + 1]int
	for j := range row {
		row[j] = j * editCost
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] += editCost
		for j := range len(b) {
			diagonal, row[j+1] = row[j+1], min(diagonal+substitutionCost(a[i], b[j]), row[j]+editCost, row[j+1]+editCost)
		}
	}
	return row[len(b)], true
}

func substitutionCost(a, b byte) int {
	switch lower := a | 0x20; {
	case a == b:
		return 0
	case lower == b|0x20 && lower >= 'a' && lower <= 'z':
		return caseCost
	}
	return editCost
}
