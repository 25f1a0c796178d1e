// Package flow takes the instructions of one code object as a graph of basic
// blocks, tidies it, and lays it out as bytecode with its tables.
//
// Learners compare our dis listings with CPython's, so the passes must make
// exactly the improvements that CPython 3.12 makes, and no others. Their order
// in Assemble shows in the output.
package flow

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
)

// Operations that exist only in the graph, on opcodes that Python leaves unused.
const (
	Jump            bytecode.Op = 200 + iota // in either direction
	JumpNoInterrupt                          // in either direction

	// The three Setup operations make their target the handler of what follows,
	// until the matching PopBlock.
	SetupFinally // the handler receives the exception
	SetupCleanup // it receives the offset of the raising instruction too
	SetupWith    // likewise, in place of the value on top of the stack
	PopBlock

	StoreFastMaybeNull // restores a variable that may have been unbound
)

// Nowhere is the position of an instruction that stands for no source. Where
// only one path leads to it, it inherits the position of the one before.
var Nowhere = syntax.Span{Line: -1, Col: -1, EndLine: -1, EndCol: -1}

type instr struct {
	op      bytecode.Op
	arg     int32
	at      syntax.Span
	target  *Block // of a jump or a Setup
	handler *Block
}

func (in *instr) erase() { in.op, in.arg, in.target = bytecode.Nop, 0, nil }

func (in *instr) isSetup() bool { return SetupFinally <= in.op && in.op <= SetupWith }

func (in *instr) isJump() bool { return in.target != nil && !in.isSetup() }

func (in *instr) alwaysJumps() bool { return in.op == Jump || in.op == JumpNoInterrupt }

func (in *instr) exits() bool { return !in.op.FallsThrough() && in.target == nil }

// Block is a run of instructions that is entered only at its start.
type Block struct {
	instrs []instr
	next   *Block // in the layout
	start  int    // of instrs in the graph's buffer, then in units of code

	unbound      uint64 // the variables that may be unbound on entry
	number       int32  // of the label: the first guess at a jump's size, as in CPython
	depth        int32  // of the stack on entry
	predecessors int32
	mark         int32 // equals Graph.epoch when the current pass has seen the block

	labelled   bool // code generation named it, whether or not anything jumps to it
	isHandler  bool
	wantsLasti bool
	cold       bool // only exceptions lead here
}

// last returns the block's last instruction, or a NOP if it has none.
func (b *Block) last() *instr {
	if len(b.instrs) == 0 {
		return &instr{op: bytecode.Nop, at: Nowhere}
	}
	return &b.instrs[len(b.instrs)-1]
}

func (b *Block) fallsThrough() bool {
	if len(b.instrs) == 0 {
		return b.next != nil
	}
	last := &b.instrs[len(b.instrs)-1]
	return b.next != nil && last.op.FallsThrough() && !last.alwaysJumps()
}

// Graph collects the instructions of one code object. After Assemble, Reset
// readies it for another and keeps its memory.
type Graph struct {
	// Floor, unless zero, is the lowest line that an instruction is given.
	Floor int32

	entry, current *Block
	ended          bool // the current block can take no more instructions
	buffer         []instr
	blocks         []Block // the newest chunk of blocks
	work           []*Block
	epoch, labels  int32

	pool       *Pool
	consts     []constID
	constIndex map[constID]int
}

// Reset empties the graph. Constants will be shared through pool.
func (g *Graph) Reset(pool *Pool) {
	*g = Graph{buffer: g.buffer[:0], blocks: g.blocks[:0], work: g.work[:0], consts: g.consts[:0], pool: pool}
	g.entry = g.newBlock()
	g.current = g.entry
}

// NewLabel returns a block for jumps to lead to. Start must place it.
func (g *Graph) NewLabel() *Block {
	b := g.newBlock()
	g.labels++
	b.number = g.labels
	return b
}

func (g *Graph) newBlock() *Block {
	if len(g.blocks) == cap(g.blocks) {
		g.blocks = make([]Block, 0, 2*len(g.blocks)+16)
	}
	g.blocks = append(g.blocks, Block{})
	return &g.blocks[len(g.blocks)-1]
}

// Start places b next and directs instructions into it.
func (g *Graph) Start(b *Block) {
	g.place(b)
	b.labelled = true
}

func (g *Graph) place(b *Block) {
	b.start = len(g.buffer)
	g.current.next, g.current, g.ended = b, b, false
}

// Emit adds an instruction. A cell is numbered by its place in Variables.Cells,
// and the free variables follow on.
func (g *Graph) Emit(at syntax.Span, op bytecode.Op, arg int) {
	g.add(instr{op: op, arg: int32(arg), at: at})
	g.ended = !op.FallsThrough()
}

// EmitJump adds a jump or a Setup.
func (g *Graph) EmitJump(at syntax.Span, op bytecode.Op, target *Block) {
	in := instr{op: op, arg: target.number, at: at, target: target}
	g.add(in)
	g.ended = !in.isSetup()
}

func (g *Graph) add(in instr) {
	if in.at.Line < g.Floor && in.at.Line > 0 {
		in.at = syntax.Span{Line: g.Floor, EndLine: g.Floor, Col: -1, EndCol: -1}
	}
	if g.ended {
		g.place(g.newBlock())
	}
	if len(g.buffer) == cap(g.buffer) {
		g.buffer = slices.Grow(g.buffer, len(g.buffer)+64) // append would grow it by a quarter
	}
	g.buffer = append(g.buffer, in)
}

// Variables names the slots of a frame. A name may be both a local and a cell.
type Variables struct {
	Locals, Cells, Frees []string
	Parameters           int // how many of Locals are bound on entry
	Hidden               map[string]bool
}

// Assemble completes code, whose flags and first line are set, from the graph.
func (g *Graph) Assemble(code *bytecode.Code, variables Variables) {
	g.divideBuffer()
	g.dropEmptyBlocks()
	g.assignHandlers()
	g.optimize()
	code.Consts = g.usedConstants()
	g.checkUnboundLoads(variables.Parameters, len(variables.Locals))
	g.moveColdBlocksLast()
	g.spreadPositions(int32(code.FirstLine))
	g.layOutFrame(code, variables)
	code.StackSize = g.measureStack(code.Flags)
	g.lowerPseudoOps()
	g.directJumps()
	g.encode(code)
}

func (g *Graph) divideBuffer() {
	for b := g.entry; b != nil; b = b.next {
		end := len(g.buffer)
		if b.next != nil {
			end = b.next.start
		}
		b.instrs = slices.Clip(g.buffer[b.start:end])
	}
}

// dropEmptyBlocks unlinks empty blocks and redirects what leads to them.
func (g *Graph) dropEmptyBlocks() {
	for b := g.entry; b != nil; b = b.next {
		successor := b.next
		for successor != nil && len(successor.instrs) == 0 {
			successor = successor.next
		}
		for b.next != successor {
			empty := b.next
			b.next, empty.next = empty.next, successor
		}
	}
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			if in := &b.instrs[i]; in.target != nil && len(in.target.instrs) == 0 {
				in.target = in.target.next
			}
		}
	}
}

// beginWalk starts a traversal, in which visit queues each block at most once.
func (g *Graph) beginWalk() {
	g.epoch++
	g.work = g.work[:0]
}

func (g *Graph) seen(b *Block) bool { return b.mark == g.epoch }

func (g *Graph) visit(b *Block) {
	if !g.seen(b) {
		b.mark = g.epoch
		g.work = append(g.work, b)
	}
}

// take returns a queued block, or nil when the traversal is over.
func (g *Graph) take() *Block {
	if len(g.work) == 0 {
		return nil
	}
	b := g.work[len(g.work)-1]
	g.work = g.work[:len(g.work)-1]
	return b
}
