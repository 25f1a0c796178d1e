// Package regex executes the code that Python's re module compiles patterns to.
//
// That code is translated to a flat program for a backtracking machine, whose
// choices and undo records share one stack on the heap. The machine works on
// the bytes of the subject, in package text's encoding for a str, so every
// position here is an offset in bytes.
package regex

import (
	"errors"
	"math"

	"obtype/runtime/text"
)

// ErrInvalidCode reports code that re cannot have produced.
var ErrInvalidCode = errors.New("invalid SRE code")

type opcode uint8

const (
	opMatch      opcode = iota
	opFail              // fail
	opLiteral           // match literal
	opClass             // match one member of class
	opGreedy            // match min to max members, and give them back one by one
	opPossessive        // the same, giving none back
	opLazy              // match min members, and more one by one
	opSplit             // go on, or else go to target
	opJump              // go to target
	opMark              // store the position in register
	opNote              // the same, where that never needs undoing
	opAt                // test the position; register is the argument of sreAt
	opGroupRef          // match again the group that starts in register
	opIfGroup           // go to target unless that group has matched
	opEnterLoop         // clear the count in register and go to the loop's end, at target
	opGreedyLoop        // repeat the body at target, or else go on
	opLazyLoop          // go on, or else repeat the body at target
	opSave              // note the height of the stack in register, and the position after it; an assertion ends at target
	opBack              // step back min characters
	opCommit            // drop the choices made since opSave
	opRewind            // the same, and return to the saved position
	opReject            // undo everything since opSave, and fail
)

type instruction struct {
	op       opcode
	fold     folding
	register int
	target   int
	min, max int
	literal  string
	class    *class
	// first holds the bytes at which the program can succeed from here.
	// It is nil if that is unknown, or includes the end of the subject.
	first *byteSet
}

// Program is a compiled pattern. It is immutable.
type Program struct {
	code      []instruction
	groups    int
	registers int // the marks of each group, the last group closed, then the state of loops and assertions
	text      bool
	minLength int
	prefix    string     // every match begins with it
	starts    *[256]bool // the first bytes of matches, or nil
	anchored  bool       // every match begins the subject
}

// Compile translates the code of a pattern with so many groups, for str subjects or for bytes.
func Compile(code []uint32, groups int, forText bool) (program *Program, err error) {
	if groups < 0 || groups > len(code) {
		return nil, ErrInvalidCode
	}
	t := &translator{Program: Program{groups: groups, registers: 2*groups + 3, text: forText}}
	defer func() {
		if r := recover(); r != nil {
			if _, ours := r.(invalid); !ours {
				panic(r)
			}
			err = ErrInvalidCode
		}
	}()
	if t.word(code, 0) == sreInfo {
		t.minLength = int(t.word(code, 3))
		code = t.slice(code, 1+int(code[1]), len(code))
	}
	t.body(code)
	t.emit(instruction{op: opMatch})
	t.analyze()
	return &t.Program, nil
}

// maxNesting is far above what re's own recursive compiler can produce.
const maxNesting = 100000

type translator struct {
	Program
	depth int
}

// invalid unwinds a translation.
type invalid struct{}

func (t *translator) require(ok bool) {
	if !ok {
		panic(invalid{})
	}
}

func (t *translator) word(code []uint32, i int) uint32 {
	t.require(i >= 0 && i < len(code))
	return code[i]
}

func (t *translator) slice(code []uint32, from, to int) []uint32 {
	t.require(from <= to && to <= len(code))
	return code[from:to]
}

func (t *translator) emit(in instruction) int {
	t.code = append(t.code, in)
	return len(t.code) - 1
}

// land makes the next instruction the target of an earlier one.
func (t *translator) land(from int) { t.code[from].target = len(t.code) }

// allocate returns the first of two new registers.
func (t *translator) allocate() int {
	t.registers += 2
	return t.registers - 2
}

// body translates code that ends with sreSuccess.
func (t *translator) body(code []uint32) {
	t.require(t.word(code, len(code)-1) == sreSuccess)
	t.whole(code[:len(code)-1])
}

func (t *translator) whole(code []uint32) { t.require(len(t.sequence(code)) == 0) }

// sequence translates code up to its end or an sreJump, and returns the rest.
func (t *translator) sequence(code []uint32) []uint32 {
	t.depth++
	t.require(t.depth < maxNesting)
	for len(code) > 0 && code[0] != sreJump {
		code = t.item(code)
	}
	t.depth--
	return code
}

func (t *translator) item(code []uint32) []uint32 {
	op, fold := splitFolding(code[0])
	if op == sreLiteral && fold == exact {
		return t.literals(code)
	}
	if c, rest := t.class(code); c != nil {
		t.emit(instruction{op: opClass, class: c})
		return rest
	}
	if op == sreFailure {
		t.emit(instruction{op: opFail})
		return code[1:]
	}
	argument := int(t.word(code, 1))
	switch op {
	case sreMark:
		t.require(argument < 2*t.groups)
		if t.depth == 1 { // every match passes here, and so overwrites what a failed attempt left
			t.emit(instruction{op: opNote, register: 2 + argument})
		} else {
			t.emit(instruction{op: opMark, register: 2 + argument})
		}
	case sreAt:
		t.require(argument <= atUnicodeNonBoundary)
		t.emit(instruction{op: opAt, register: argument})
	case sreGroupRef:
		t.require(argument < t.groups)
		t.emit(instruction{op: opGroupRef, register: 2 + 2*argument, fold: fold})
	case sreGroupRefExists:
		t.require(argument < t.groups)
		return t.conditional(code)
	case sreBranch:
		return t.branch(code[1:])
	case sreRepeat, srePossessiveRepeat:
		t.loop(op, t.slice(code, 2, argument+2))
		return code[argument+2:]
	default:
		t.enclosed(op, t.slice(code, 2, argument+1))
		return code[argument+1:]
	}
	return code[2:]
}

func (t *translator) literals(code []uint32) []uint32 {
	var literal []byte
	for ; len(code) > 0 && code[0] == sreLiteral; code = code[2:] {
		switch c := t.word(code, 1); {
		case t.text && c <= text.MaxRune:
			literal = text.Append(literal, rune(c))
		case c <= math.MaxUint8:
			literal = append(literal, byte(c))
		default:
			t.emit(instruction{op: opFail})
		}
	}
	if literal != nil {
		t.emit(instruction{op: opLiteral, literal: string(literal)})
	}
	return code
}

func (t *translator) conditional(code []uint32) []uint32 {
	end := 1 + int(t.word(code, 2))
	test := t.emit(instruction{op: opIfGroup, register: 2 + 2*int(code[1])})
	jump := t.sequence(t.slice(code, 3, end))
	if len(jump) == 0 {
		t.land(test)
		return code[end:]
	}
	t.require(len(jump) == 2)
	skip, elseEnd := t.emit(instruction{op: opJump}), end-1+int(jump[1])
	t.land(test)
	t.whole(t.slice(code, end, elseEnd))
	t.land(skip)
	return code[elseEnd:]
}

func (t *translator) branch(code []uint32) []uint32 {
	var exits []int
	for size := int(t.word(code, 0)); size != 0; size = int(code[0]) {
		alternative := t.slice(code, 1, size-2)
		if code = t.slice(code, size, len(code)); t.word(code, 0) == 0 {
			t.whole(alternative)
			break
		}
		split := t.emit(instruction{op: opSplit})
		t.whole(alternative)
		exits = append(exits, t.emit(instruction{op: opJump}))
		t.land(split)
	}
	for _, exit := range exits {
		t.land(exit)
	}
	return code[1:]
}

// bounds reads the counts at the head of a repetition.
func (t *translator) bounds(code []uint32) instruction {
	in := instruction{min: int(t.word(code, 0)), max: int(t.word(code, 1))}
	t.require(in.min <= in.max)
	if in.max == MaxRepeat {
		in.max = math.MaxInt
	}
	return in
}

// loop translates a repetition of more than one character: its counts, body and closing opcode.
func (t *translator) loop(op uint32, code []uint32) {
	end := t.bounds(code)
	end.op, end.register = opGreedyLoop, t.allocate()
	if code[len(code)-1] == sreMinUntil {
		end.op = opLazyLoop
	}
	repeat := func(body func()) {
		enter := t.emit(instruction{op: opEnterLoop, register: end.register, min: end.min})
		body()
		t.land(enter)
		end.target = enter + 1
		t.emit(end)
	}
	switch body := t.slice(code, 2, len(code)-1); {
	case op == srePossessiveRepeat:
		t.atomic(func() { repeat(func() { t.atomic(func() { t.whole(body) }) }) })
	case end.op == opGreedyLoop && end.min == 0 && end.max == 1:
		split := t.emit(instruction{op: opSplit})
		t.whole(body)
		t.land(split)
	default:
		repeat(func() { t.whole(body) })
	}
}

func (t *translator) atomic(body func()) {
	register := t.allocate()
	t.emit(instruction{op: opSave, register: register})
	body()
	t.emit(instruction{op: opCommit, register: register})
}

// enclosed translates an item whose operands and body end with sreSuccess.
func (t *translator) enclosed(op uint32, code []uint32) {
	switch op {
	case sreRepeatOne, sreMinRepeatOne, srePossessiveRepeatOne:
		in := t.bounds(code)
		in.class, code = t.class(code[2:])
		t.require(in.class != nil && len(code) == 1)
		switch {
		case op == srePossessiveRepeatOne || in.min == in.max:
			in.op = opPossessive
		case op == sreRepeatOne:
			in.op = opGreedy
		default:
			in.op = opLazy
		}
		t.emit(in)
	case sreAtomicGroup:
		t.atomic(func() { t.body(code) })
	case sreAssert, sreAssertNot:
		register, split := t.allocate(), 0
		defer t.land(t.emit(instruction{op: opSave, register: register}))
		if op == sreAssertNot {
			split = t.emit(instruction{op: opSplit})
		}
		if back := t.word(code, 0); back > 0 {
			t.emit(instruction{op: opBack, min: int(back)})
		}
		if t.body(code[1:]); op == sreAssert {
			t.emit(instruction{op: opRewind, register: register})
			return
		}
		t.emit(instruction{op: opReject, register: register})
		t.land(split)
	default:
		t.require(false)
	}
}
