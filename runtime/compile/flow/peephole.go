package flow

import "obtype/runtime/bytecode"

// peephole simplifies short runs of instructions, leaving NOPs in their place.
func (g *Graph) peephole(b *Block) {
	code := b.instrs
	for i := 0; i < len(code); i++ {
		switch in := &code[i]; in.op {
		case bytecode.LoadConst:
			for i+1 < len(code) && code[i+1].copiesTop() {
				i++
			}
			g.useConstant(code[i:], in.arg)
		case bytecode.BuildTuple:
			g.simplifyTuple(code, i)
		case Jump, bytecode.PopJumpIfFalse, bytecode.PopJumpIfTrue, bytecode.PopJumpIfNone, bytecode.PopJumpIfNotNone:
			g.thread(in)
		case bytecode.Swap:
			if in.arg == 1 {
				in.erase()
				continue
			}
			i += shortenSwaps(code[i:]) - 1
			swapStoresInstead(code, i)
		case bytecode.PushNull:
			if i+1 < len(code) && code[i+1].op == bytecode.LoadGlobal {
				in.erase()
				code[i+1].arg |= 1
			}
		}
	}
}

// useConstant merges code[0], which pushes a constant, with its consumer.
func (g *Graph) useConstant(code []instr, index int32) {
	if len(code) < 2 {
		return
	}
	switch user := &code[1]; user.op {
	case bytecode.PopJumpIfFalse, bytecode.PopJumpIfTrue:
		code[0].erase()
		if bytecode.IsTrue(g.constAt(index)) == (user.op == bytecode.PopJumpIfTrue) {
			user.op = Jump
		} else {
			user.erase()
		}
	case bytecode.IsOp:
		if len(code) < 3 || g.constAt(index) != nil {
			return
		}
		if jump := &code[2]; jump.op == bytecode.PopJumpIfFalse || jump.op == bytecode.PopJumpIfTrue {
			if isNot := user.arg == 1; isNot == (jump.op == bytecode.PopJumpIfFalse) {
				jump.op = bytecode.PopJumpIfNone
			} else {
				jump.op = bytecode.PopJumpIfNotNone
			}
			code[0].erase()
			user.erase()
		}
	case bytecode.ReturnValue:
		code[0].erase()
		user.op, user.arg = bytecode.ReturnConst, index
	}
}

// simplifyTuple avoids building the tuple at code[i] if it is small and
// unpacked at once, or constant.
func (g *Graph) simplifyTuple(code []instr, i int) {
	build := &code[i]
	n := int(build.arg)
	if 1 <= n && n <= 3 && i+1 < len(code) && code[i+1].op == bytecode.UnpackSequence && code[i+1].arg == build.arg {
		build.erase()
		code[i+1].op = bytecode.Swap
		return
	}
	if n > i {
		return
	}
	loads := code[i-n : i]
	for j := range loads {
		if loads[j].op != bytecode.LoadConst {
			return
		}
	}
	items := make([]bytecode.Const, n)
	for j := range loads {
		items[j] = g.constAt(loads[j].arg)
		loads[j].erase()
	}
	build.op, build.arg = bytecode.LoadConst, int32(g.Const(&bytecode.Tuple{Items: items}))
}

// thread leads a jump past the jumps that it lands on, unless that would hide
// a line from a tracer.
func (g *Graph) thread(jump *instr) {
	g.beginWalk()
	for !g.seen(jump.target) {
		onward := &jump.target.instrs[0]
		if onward.op != Jump || onward.at.Line >= 0 && onward.at.Line != jump.at.Line {
			return
		}
		jump.target.mark = g.epoch
		jump.target = onward.target
	}
}

// shortenSwaps rewrites the run of SWAPs and NOPs that code begins with as the
// fewest SWAPs of the same effect, and returns the length of the run.
func shortenSwaps(code []instr) int {
	length, swaps, depth := 0, 0, int32(0)
	for ; length < len(code) && (code[length].op == bytecode.Swap || code[length].op == bytecode.Nop); length++ {
		if code[length].op == bytecode.Swap {
			swaps++
			depth = max(depth, code[length].arg)
		}
	}
	if swaps == 1 {
		return 1
	}
	source := make([]int32, depth) // where each item of the stack comes from, top first
	for i := range source {
		source[i] = int32(i)
	}
	for i := range length {
		if in := &code[i]; in.op == bytecode.Swap {
			source[0], source[in.arg-1] = source[in.arg-1], source[0]
			in.erase()
		}
	}
	// Each cycle of the permutation is routed through the top, last swap first.
	slot := length
	swapWith := func(item int32) {
		if item > 0 {
			slot--
			code[slot].op, code[slot].arg = bytecode.Swap, item+1
		}
	}
	for first := range depth {
		if source[first] == first {
			continue
		}
		for item := first; source[item] != item; {
			swapWith(item)
			source[item], item = item, source[item]
		}
		swapWith(first)
	}
	return length
}

// onlyPops reports whether in pops one value and can run no Python code.
func (in *instr) onlyPops() bool { return in.storesLocal() || in.op == bytecode.PopTop }

func (in *instr) storesLocal() bool {
	return in.op == bytecode.StoreFast || in.op == StoreFastMaybeNull
}

// swapStoresInstead removes the SWAP at code[i], and those before it, by
// exchanging the instructions that consume the two values.
func swapStoresInstead(code []instr, i int) {
	for ; i >= 0; i-- {
		swap := &code[i]
		if swap.op == bytecode.Nop || swap.onlyPops() {
			continue
		}
		if swap.op != bytecode.Swap {
			return
		}
		first, last, ok := consumers(code[i+1:], swap.arg)
		if !ok {
			return
		}
		swap.erase()
		*first, *last = *last, *first
	}
}

// consumers returns the instructions that pop the first and the nth value, if
// exchanging them changes nothing but which value each gets.
func consumers(code []instr, n int32) (first, last *instr, ok bool) {
	end := 0
	for ; n > 0; end++ {
		if end == len(code) {
			return nil, nil, false
		}
		in := &code[end]
		if first != nil && first.at.Line >= 0 && in.at.Line != first.at.Line {
			return nil, nil, false
		}
		if in.op == bytecode.Nop {
			continue
		}
		if !in.onlyPops() {
			return nil, nil, false
		}
		if first == nil {
			first = in
		}
		last = in
		n--
	}
	for i := range end {
		if in := &code[i]; in.overwrites(first) || in.overwrites(last) {
			return nil, nil, false
		}
	}
	return first, last, true
}

func (in *instr) overwrites(other *instr) bool {
	return in != other && in.storesLocal() && other.storesLocal() && in.arg == other.arg
}
