package flow

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
)

const resumable = bytecode.Generator | bytecode.Coroutine | bytecode.AsyncGenerator

// layOutFrame gives every variable its slot, and adds the instructions that
// prepare a new frame.
func (g *Graph) layOutFrame(code *bytecode.Code, variables Variables) {
	add := func(name string, kind bytecode.LocalKind) int32 {
		code.Locals, code.LocalKinds = append(code.Locals, name), append(code.LocalKinds, kind)
		return int32(len(code.Locals) - 1)
	}
	size := len(variables.Locals) + len(variables.Cells) + len(variables.Frees)
	code.Locals, code.LocalKinds = make([]string, 0, size), make([]bytecode.LocalKind, 0, size)
	var localSlots map[string]int32
	if len(variables.Cells) > 0 {
		localSlots = make(map[string]int32, len(variables.Locals))
	}
	for _, name := range variables.Locals {
		kind := bytecode.Local
		if _, hidden := variables.Hidden[name]; hidden {
			kind |= bytecode.Hidden
		}
		if slot := add(name, kind); localSlots != nil {
			localSlots[name] = slot
		}
	}
	var slots []int32
	for _, name := range variables.Cells {
		slot, isLocal := localSlots[name]
		if !isLocal {
			slot = add(name, 0)
		}
		code.LocalKinds[slot] |= bytecode.Cell
		slots = append(slots, slot)
	}
	for _, name := range variables.Frees {
		slots = append(slots, add(name, bytecode.Free))
	}
	if len(slots) > 0 {
		g.renumberCells(slots)
	}

	var prologue []instr
	if n := len(variables.Frees); n > 0 {
		prologue = append(prologue, instr{op: bytecode.CopyFreeVars, arg: int32(n), at: Nowhere})
	}
	for slot, kind := range code.LocalKinds {
		if kind&bytecode.Cell != 0 {
			prologue = append(prologue, instr{op: bytecode.MakeCell, arg: int32(slot), at: Nowhere})
		}
	}
	if code.Flags&resumable != 0 {
		at := syntax.Span{Line: int32(code.FirstLine), EndLine: int32(code.FirstLine), Col: -1, EndCol: -1}
		prologue = append(prologue, instr{op: bytecode.ReturnGenerator, at: at}, instr{op: bytecode.PopTop, at: Nowhere})
	}
	g.entry.instrs = slices.Insert(g.entry.instrs, 0, prologue...)
}

func (g *Graph) renumberCells(slots []int32) {
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			switch in := &b.instrs[i]; in.op {
			case bytecode.MakeCell, bytecode.LoadClosure, bytecode.LoadDeref, bytecode.StoreDeref,
				bytecode.DeleteDeref, bytecode.LoadFromDictOrDeref:
				in.arg = slots[in.arg]
			}
		}
	}
}

// measureStack finds the depth of the stack at each block, and the greatest.
func (g *Graph) measureStack(flags bytecode.Flags) int {
	deepest := int32(0)
	reach := func(b *Block, depth int32) {
		deepest = max(deepest, depth)
		if !g.seen(b) {
			b.depth = depth
			g.visit(b)
		}
	}
	g.beginWalk()
	if flags&resumable != 0 {
		reach(g.entry, 1) // the value that starts a generator
	} else {
		reach(g.entry, 0)
	}
	for b := g.take(); b != nil; b = g.take() {
		depth := b.depth
		for i := range b.instrs {
			switch in := &b.instrs[i]; in.op {
			case SetupFinally, SetupWith:
				reach(in.target, depth+1)
			case SetupCleanup:
				reach(in.target, depth+2)
			case StoreFastMaybeNull:
				depth--
			default:
				depth += int32(in.op.StackEffect(int(in.arg)))
				deepest = max(deepest, depth)
				if in.target != nil {
					reach(in.target, depth)
				}
			}
		}
		if b.fallsThrough() {
			reach(b.next, depth)
		}
	}
	return int(deepest)
}
