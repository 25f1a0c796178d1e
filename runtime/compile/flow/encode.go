package flow

import (
	"math/bits"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
)

func (g *Graph) lowerPseudoOps() {
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			if in := &b.instrs[i]; in.isSetup() || in.op == PopBlock {
				in.erase()
			} else if in.op == StoreFastMaybeNull {
				in.op = bytecode.StoreFast
			}
		}
	}
	g.dropNops()
}

var opposite = [256]bytecode.Op{
	bytecode.PopJumpIfFalse: bytecode.PopJumpIfTrue, bytecode.PopJumpIfTrue: bytecode.PopJumpIfFalse,
	bytecode.PopJumpIfNone: bytecode.PopJumpIfNotNone, bytecode.PopJumpIfNotNone: bytecode.PopJumpIfNone,
}

// directJumps chooses the opcode for each jump's direction. A conditional jump
// can only lead forward, so a backward one skips over an unconditional jump.
func (g *Graph) directJumps() {
	g.beginWalk()
	for b := g.entry; b != nil; b = b.next {
		b.mark = g.epoch
		switch jump := b.last(); {
		case jump.target == nil:
		case !g.seen(jump.target):
			if jump.alwaysJumps() {
				jump.op = bytecode.JumpForward
			}
		case jump.op == Jump:
			jump.op = bytecode.JumpBackward
		case jump.op == JumpNoInterrupt:
			jump.op = bytecode.JumpBackwardNoInterrupt
		default:
			bridge := g.insertJumpAfter(b, jump.at, jump.target)
			jump.op, jump.target = opposite[jump.op], bridge.next
		}
	}
}

func (in *instr) prefixes() int { return (bits.Len32(uint32(in.arg)|1) - 1) / 8 }

// units returns the instruction's size in two-byte units.
func (in *instr) units() int { return in.prefixes() + 1 + in.op.Caches() }

// measureJumps sets the start of each block and the distance of each jump, and
// returns the size of the code. A jump that grows may make others grow.
func (g *Graph) measureJumps() (size int) {
	for grew := true; grew; {
		size, grew = 0, false
		for b := g.entry; b != nil; b = b.next {
			b.start = size
			for i := range b.instrs {
				size += b.instrs[i].units()
			}
		}
		for b := g.entry; b != nil; b = b.next {
			if jump := b.last(); jump.target != nil {
				end, before := size, jump.prefixes()
				if b.next != nil {
					end = b.next.start
				}
				jump.arg = int32(max(jump.target.start-end, end-jump.target.start))
				grew = grew || jump.prefixes() != before
			}
		}
	}
	return size
}

func (g *Graph) encode(code *bytecode.Code) {
	size := g.measureJumps()
	code.Code = make([]byte, 2*size)
	lines := bytecode.LineTableWriter{Table: make([]byte, 0, 2*size), Line: code.FirstLine}

	// The position and the handler in force, and the offsets at which they began.
	at, handler := Nowhere, (*Block)(nil)
	offset, atSince, handlerSince := 0, 0, 0
	changePosition := func(next syntax.Span) {
		position := bytecode.Position{Line: int(at.Line), EndLine: int(at.EndLine), Col: int(at.Col), EndCol: int(at.EndCol)}
		lines.Add(position, (offset-atSince)/2)
		at, atSince = next, offset
	}
	changeHandler := func(next *Block) {
		if handler != nil {
			entry := bytecode.Handler{Start: handlerSince, End: offset, Target: 2 * handler.start, Depth: int(handler.depth) - 1}
			if handler.wantsLasti {
				entry.Lasti = true
				entry.Depth--
			}
			code.ExceptionTable = bytecode.AppendHandler(code.ExceptionTable, entry)
		}
		handler, handlerSince = next, offset
	}
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.at != at {
				changePosition(in.at)
			}
			if in.handler != handler {
				changeHandler(in.handler)
			}
			for n := in.prefixes(); n > 0; n-- {
				code.Code[offset], code.Code[offset+1] = byte(bytecode.ExtendedArg), byte(in.arg>>(8*n))
				offset += 2
			}
			code.Code[offset], code.Code[offset+1] = byte(in.op), byte(in.arg)
			offset += 2 + 2*in.op.Caches()
		}
	}
	changePosition(Nowhere)
	changeHandler(nil)
	code.LineTable = lines.Table
}
