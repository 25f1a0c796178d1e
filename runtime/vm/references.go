package vm

import (
	"unsafe"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// Stack returns the registers that hold what CPython would have on a frame's stack.
func Stack(t *thread, f *frame, calling *frame) []*value {
	p, in := programOf(f.Code), current(f)
	index := (uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(p.entry()))) / unsafe.Sizeof(instr{})
	if f.Finished || index >= uintptr(len(p.instrs)) {
		return nil
	}
	if p.live == nil {
		// Few programs ask, so the first lowering does not keep this.
		l := newLowering(t, f.Code)
		l.live = [][]reg{}
		l.lower()
		p.live = l.live
	}
	live := p.live[index]
	switch {
	case f.Generator != nil && generatorOf(f).state == suspended:
		live = live[:len(live)-1] // what it yielded
	case calling != nil && bytecode.Op(f.Code.Code.Code[in.Offset]) == bytecode.Call && calling.Caller != toGo:
		// A Python callee has taken the arguments over.
		site := (*callSite)(in.cache)
		live = live[: len(live)-len(site.operands)-1 : len(live)-len(site.operands)-1]
		if calling.Caller == toConstructor {
			live = append(live, site.base)
		}
	}
	stack := make([]*value, len(live))
	for i, r := range live {
		stack[i] = registersOf(f).at(r)
	}
	return stack
}

// NeedsFinalizing reports whether dropping a generator, coroutine or async generator would do anything.
func NeedsFinalizing(v value) bool {
	g := object.As[generator](v)
	switch {
	case g.state == ended:
		return false
	case g.state == created:
		return g.Exact() == object.KindCoroutine
	}
	return true
}
