package bytecode

import "slices"

// Instruction is a decoded instruction. Offsets count bytes of co_code.
type Instruction struct {
	Op  Op
	Arg int // with any EXTENDED_ARG prefixes folded in

	// Offset is where Op itself stands: f_lasti. Start is where its
	// EXTENDED_ARG prefixes begin, if it has any, else equal to Offset. Jumps
	// and handlers lead to a Start.
	Offset, Start int

	Target int // the Start of the instruction that a jump leads to, else -1
}

// Instructions decodes c.Code, leaving out EXTENDED_ARG and cache entries.
func (c *Code) Instructions() []Instruction { return c.AppendInstructions(nil) }

// AppendInstructions appends the Instructions to list.
func (c *Code) AppendInstructions(list []Instruction) []Instruction {
	list = slices.Grow(list, len(c.Code)/4)
	arg, start := 0, 0
	for offset := 0; offset+1 < len(c.Code); {
		op := Op(c.Code[offset])
		arg = (arg<<8 | int(c.Code[offset+1])) & 0xffffffff
		next := offset + 2 + 2*op.Caches()
		if op != ExtendedArg {
			target := -1
			if op == JumpBackward || op == JumpBackwardNoInterrupt {
				target = next - 2*arg
			} else if op.IsJump() {
				target = next + 2*arg
			}
			list = append(list, Instruction{op, arg, offset, start, target})
			arg, start = 0, next
		}
		offset = next
	}
	return list
}
