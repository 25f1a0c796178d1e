package heap

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/vm"
)

// addresses remembers what id said last.
type addresses struct {
	// asked was held by something else when id was called on it.
	asked *object.Header
	// freed is the address of a temporary that died at this vacancy.
	freed   int
	vacancy vacancy
	// heir is the temporary that was given that address.
	heir *object.Header
}

// vacancy is what a temporary must share with the last one to take its place.
type vacancy struct {
	class  *object.Type
	blocks int
	line   object.Place
}

// blocksOf tells apart the sizes of a str, an int or a tuple that CPython's allocator does.
func blocksOf(t *thread, v value) int {
	const block = 16
	switch v.Exact() {
	case object.KindTuple:
		return v.Tuple().Len()
	case object.KindStr, object.KindBytes, object.KindInt:
		size, _ := SizeOf(t, v) // which cannot fail for these
		return (size + block - 1) / block
	}
	return 0
}

// ID is the built-in id. CPython puts a new object where the last one of its size
// was freed, so id(C()) == id(C()) is true there. Lessons show that, so a
// temporary takes over the address of the one before it on the same line.
func (l *Lifetimes) ID(t *thread, v value) int {
	a := &l.addresses
	switch {
	case !v.IsHeap() && !v.IsFloat() && (!v.IsInt() || v.Is(t.Int(v.Int()))):
		return v.ID()
	case v.Header() == a.heir:
		return a.freed
	case v.Header() == a.asked || !l.isTemporary(t, v):
		a.asked = v.Header()
		return v.ID()
	}
	if here := (vacancy{t.TypeOf(v), blocksOf(t, v), t.Here()}); a.vacancy != here {
		a.freed, a.vacancy = v.ID(), here
	}
	a.heir = v.Header()
	return a.freed
}

// Hash is the built-in hash of an object that is hashed by its address, which a new one may have taken over.
func (l *Lifetimes) Hash(t *thread, v value) int64 {
	if t.Frame == nil || l.budget[0] < identityWalk || lastOperation(t.Frame) != bytecode.Call {
		return object.HashIdentity(v)
	}
	return object.HashAddress(l.ID(t, v))
}

// identityWalk is the least that id and hash pay for a walk.
const identityWalk = fullBudget / 500

// isTemporary reports whether only the running call's argument holds v. It walks
// the heap only for an argument that the program's own code has just computed.
func (l *Lifetimes) isTemporary(t *thread, v value) bool {
	f := t.Frame
	if f == nil || l.busy || l.budget[0] < identityWalk || f.Code.Foreign || !followsComputation(f) {
		return false
	}
	if !slices.ContainsFunc(vm.AppendStack(t, nil, f, nil), v.Is) {
		return false // as in map(id, items), where the one reference is the container's
	}
	if l.isHeldNearby(t, v) {
		return false
	}
	before := l.counting
	count := l.Count(t, v)
	l.budget[0] -= max(identityWalk, 2*(l.counting-before)) // it goes over the objects twice
	return count == 1
}

// isHeldNearby looks for a holder of v among the data of running code, which spares id(a.b) a whole walk.
func (l *Lifetimes) isHeldNearby(t *thread, v value) bool {
	const fewReferences = 2000
	l.t = t
	w := &walk{graph: &l.graph, follow: isData}
	defer func() { l.budget[0] -= w.cost }()
	for w.add(w.nearRoots()[1:], -1); w.next < len(w.queue); w.next++ { // past sys.modules
		referents := w.referents(w.queue[w.next].object.Value())
		if w.cost+len(referents) > fewReferences {
			w.cost += len(referents)
			return slices.Contains(referents, v)
		} else if slices.Contains(referents, v) {
			return true
		}
		w.add(referents, w.next)
	}
	return false
}

func isData(v value) bool {
	switch v.Kind() {
	case object.KindModule, object.KindType, object.KindFunction, object.KindCode, object.KindBuiltin:
		return false
	}
	return isBranch(v)
}

func lastOperation(f *object.Frame) bytecode.Op {
	code, at := f.Code.Code.Code, f.Offset()-2
	for at > 0 && bytecode.Op(code[at]) == bytecode.Cache {
		at -= 2
	}
	return bytecode.Op(code[max(at, 0)])
}

func followsComputation(f *object.Frame) bool {
	switch lastOperation(f) {
	case bytecode.Call, bytecode.LoadAttr, bytecode.BuildList, bytecode.BuildMap, bytecode.BuildSet, bytecode.ListExtend, bytecode.BinarySlice,
		bytecode.BinaryOp, bytecode.BuildTuple, bytecode.BuildString, bytecode.MakeFunction, bytecode.UnaryNegative,
		bytecode.BuildConstKeyMap, bytecode.SetUpdate, bytecode.DictUpdate, bytecode.ListAppend, bytecode.CallIntrinsic1, bytecode.CallFunctionEx:
		return true
	}
	return false
}
