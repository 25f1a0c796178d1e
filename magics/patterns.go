package magics

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// A pattern is compiled to work on things that nobody wrote: a tuple of attributes, keys or values, a length, a copy of a mapping.
// These are the instructions that lead up to each such step, and last its own.
var patternBookkeeping = [...][]bytecode.Op{
	{bytecode.MatchClass, bytecode.Copy, bytecode.PopJumpIfNone, bytecode.UnpackSequence},
	{bytecode.MatchKeys, bytecode.Copy, bytecode.PopJumpIfNone, bytecode.UnpackSequence},
	{bytecode.Swap, bytecode.DictUpdate, bytecode.UnpackSequence},
	{bytecode.Copy, bytecode.Swap, bytecode.DeleteSubscr},
	{bytecode.GetLen, bytecode.LoadConst, bytecode.CompareOp},
	{bytecode.GetLen, bytecode.LoadConst, bytecode.BinaryOp},
}

// bookkeeping holds the offsets of such steps in the code that has been asked about.
type bookkeeping map[*object.Code]map[int]bool

// includes reports whether a step is taken on something that only a pattern can see.
func (known bookkeeping) includes(st *step) bool {
	if st.from == nil || !st.ownCaller || st.own {
		return false
	}
	if known[st.from] == nil {
		known[st.from] = bookkeepingIn(st.from.Instructions())
	}
	return known[st.from][st.offset]
}

func bookkeepingIn(instructions []bytecode.Instruction) map[int]bool {
	offsets := map[int]bool{}
	ops := mapped(instructions, func(in bytecode.Instruction) bytecode.Op { return in.Op })
	for i, in := range instructions {
		for _, run := range patternBookkeeping {
			if start := i + 1 - len(run); start >= 0 && slices.Equal(ops[start:i+1], run) {
				offsets[in.Offset] = true
			}
		}
	}
	return offsets
}
