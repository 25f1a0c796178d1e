// Package vm runs code objects. At its first call a code object's stack bytecode
// is lowered to instructions over registers, in which locals and constants are
// operands. The commonest cases run inside one loop; every instruction also has
// a handler, which does all that it means through package object. Calls between
// Python frames do not recurse in Go.
package vm

import (
	"math"
	"unsafe"

	"obtype/runtime/object"
)

type (
	value  = object.Value
	thread = object.Thread
	frame  = object.Frame
)

// reg is a register's offset in bytes.
type reg int32

const regSize = reg(unsafe.Sizeof(value{}))

// registers is the start of a frame's registers, which lie right behind it.
type registers struct{ first unsafe.Pointer }

func registersOf(f *frame) registers {
	return registers{unsafe.Add(unsafe.Pointer(f), unsafe.Sizeof(*f))}
}

func (r registers) at(offset reg) *value { return (*value)(unsafe.Add(r.first, offset)) }

func (r registers) span(offset reg, n int) []value {
	return (*[1 << 26]value)(unsafe.Add(r.first, offset))[:n:n] // unsafe.Slice checks more than a hot path can afford
}

// instr is one instruction. As a rule it reads b and c and writes a; one that
// keeps the stack's way of working finds its inputs from a upwards.
type instr struct {
	object.Site
	// op is the fast path to take: plain, unless a trap has replaced it.
	op, plain opcode
	sub       uint8
	// lends says that a new list that results is to be a temporary.
	lends   bool
	a, b, c reg
	arg     int32
	// checks counts down the runs before which lifetimes are checked.
	checks int32
	// A fast path may find something at place, in objects whose stamp is key.
	place   int32
	key     uint64
	target  *instr
	cache   unsafe.Pointer
	handler handler
}

// handler does all that an instruction means, and returns the next one, which
// may be in another frame. With an error it returns nil, or itself if the
// exception is only being raised again. Nil and no error leave the loop.
type handler func(t *thread, f *frame, in *instr) (*instr, error)

func (in *instr) next() *instr {
	return (*instr)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(instr{})))
}

func (in *instr) previous() *instr {
	return (*instr)(unsafe.Add(unsafe.Pointer(in), -int(unsafe.Sizeof(instr{}))))
}

func current(f *frame) *instr { return (*instr)(unsafe.Pointer(f.At.Site())) }

// noKey matches no stamp.
const noKey = math.MaxUint64

func (in *instr) isKeyOf(v value) bool { return v.IsHeap() && in.key == v.Header().Stamp() }

// finish stores an instruction's result.
func (in *instr) finish(f *frame, result value, err error) (*instr, error) {
	if err != nil {
		return nil, err
	}
	*registersOf(f).at(in.a) = result
	return in.next(), nil
}

// done ends an instruction that has no result.
func (in *instr) done(err error) (*instr, error) {
	if err != nil {
		return nil, err
	}
	return in.next(), nil
}

func (in *instr) jumpIf(condition bool, err error) (*instr, error) {
	if condition && err == nil {
		return in.target, nil
	}
	return in.done(err)
}

func (in *instr) put(r registers, result value) *instr {
	*r.at(in.a) = result
	return in.next()
}

func (in *instr) branch(taken bool) *instr {
	if taken {
		return in.target
	}
	return in.next()
}

// counts reports whether an ordering is one that a comparison is after.
func (in *instr) counts(ordering object.Ordering) bool { return object.Ordering(in.sub)&ordering != 0 }

// decide ends a test, which either jumps or has a result.
func (in *instr) decide(r registers, outcome bool) *instr {
	if in.target == nil {
		return in.put(r, object.Bool(outcome))
	}
	return in.branch(outcome)
}

// decided is decide for a handler.
func (in *instr) decided(f *frame, outcome bool, err error) (*instr, error) {
	if err != nil {
		return nil, err
	}
	return in.decide(registersOf(f), outcome), nil
}

// adapt gives the instruction the fast path that would have served it this time.
func (in *instr) adapt(op opcode) {
	if in.plain = op; in.op != opTrap {
		in.op = op
	}
}

// asArguments returns b, or b and c, for copyArguments.
func (in *instr) asArguments(n int) []reg { return (*[2]reg)(unsafe.Pointer(&in.b))[:n] }

func (in *instr) pair(r registers) (b, c value) { return *r.at(in.b), *r.at(in.c) }

func (in *instr) operands(f *frame) (b, c value) { return in.pair(registersOf(f)) }

// stack returns n registers from a upwards.
func (in *instr) stack(f *frame, n int) []value { return registersOf(f).span(in.a, n) }

func (in *instr) name(f *frame) *object.Str { return f.Code.NameStrs.Items[in.arg].Str() }

// program is a lowered code object.
type program struct {
	instrs   []instr
	catchers []catcher
	// constants fill the registers after the first scratch, which a call may leave dirty.
	constants []value
	scratch   int
	// simpleArgs is the number of parameters, or -1 unless all are positional.
	simpleArgs int
	// free chains the frames that await reuse, through Back.
	free   *frame
	listed bool // among the pools
	// variables and variablesEnd bound the registers that must be unbound when a call starts.
	variables, variablesEnd reg
	// These say that the tuple of the * parameter, or the dict of the ** one, may serve the next call too.
	refillsArgs, refillsKeywords bool
	observed                     bool
	dozing, worn, spent          bool // among those rosters
	// isExpression says that this is a generator expression; lastFunction is the last one made for it, from lastModel.
	isExpression bool
	lastFunction *object.Function
	lastModel    *functionModel
	// cleanup is nil unless a generator may have something to do when it is closed.
	cleanup *cleanup
	// owningLoops has, in ascending order, the registers of the loops that may own a generator.
	owningLoops []reg
	stepwise    *stepwise // made when the code is first traced
	// markers stand for the offsets at which exceptions were raised again.
	markers map[int32]*instr
	// failures counts the runs of checkFailure.
	failures int
	failure  failure
	// live holds the stack before each instruction, once AppendStack has asked.
	live [][]reg
}

// catcher sends exceptions raised at offsets in [start, end) to target.
type catcher struct {
	start, end int32
	top        reg // where the exception goes, after its offset if lasti
	lasti      bool
	// discards says that its first clause is an except without "as".
	discards bool
	target   *instr
}

func programOf(code *object.Code) *program { return (*program)(code.Program) }
