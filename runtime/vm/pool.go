package vm

import (
	"math/bits"
	"reflect"
	"unsafe"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// A frame that awaits reuse has its variables unbound, apart from the parameters.
// Those and the temporaries are left as they were, until DropSpareFrames.

// pools lists the programs that may have frames to spare.
type pools struct {
	programs []*program `ref:"-"`
}

func (p *program) enlist(t *thread) {
	if !p.listed {
		all := object.State[pools](t)
		p.listed, all.programs = true, append(all.programs, p)
	}
}

// DropSpareFrames lets Go's collector have whatever finished calls left behind.
func DropSpareFrames(t *thread) {
	all := object.State[pools](t)
	for _, p := range all.programs {
		p.free, p.lastFunction, p.lastModel, p.listed = nil, nil, nil, false
	}
	t.DropSpares()
	clear(all.programs)
	all.programs = all.programs[:0]
	for _, other := range t.Threads {
		for f := other.Frame; f != nil; f = f.Back {
			if !f.Kept {
				programOf(f.Code).enlist(t)
			}
		}
	}
}

// newFrame returns a frame whose parameters the caller must all bind.
func newFrame(t *thread, function *object.Function) *frame {
	code := function.Code
	p := programOf(code)
	if p == nil {
		p = lowerCode(t, code.Finished())
		code.Program = unsafe.Pointer(p)
	}
	if p.free == nil {
		p.addFrame(t, code)
	}
	f := p.free
	p.free, f.Func, f.At = f.Back, function, p.entry().Address()
	return f
}

// addFrame puts a frame in an empty pool.
func (p *program) addFrame(t *thread, code *object.Code) {
	size := p.scratch + len(p.constants)
	f := allocateFrame(size)
	t.InitExact(&f.Header, object.KindFrame)
	f.Code, f.Registers = code, registersOf(f).span(0, size)
	object.CopyFew(f.Registers[p.scratch:], p.constants)
	if p.free = f; code.Flags&bytecode.Optimized != 0 {
		p.enlist(t)
	}
}

// allocateFrame returns a frame with at least n registers right behind it.
func allocateFrame(n int) *frame {
	switch {
	case n <= 2:
		return withRegisters[[2]value]()
	case n <= 4:
		return withRegisters[[4]value]()
	case n <= 6:
		return withRegisters[[6]value]()
	case n <= 10:
		return withRegisters[[10]value]()
	case n <= 15:
		return withRegisters[[15]value]()
	case n <= 23:
		return withRegisters[[23]value]()
	case n <= 38:
		return withRegisters[[38]value]()
	case n <= 70:
		return withRegisters[[70]value]()
	case n <= 182:
		return withRegisters[[182]value]()
	}
	return (*frame)(reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Frame", Type: reflect.TypeFor[frame]()},
		{Name: "Room", Type: reflect.ArrayOf(1<<bits.Len(uint(n)), reflect.TypeFor[value]())},
	})).UnsafePointer())
}

func withRegisters[Registers any]() *frame {
	block := new(struct {
		frame
		_ Registers
	})
	block.Warm()
	return &block.frame
}

// retire ends a frame that is no longer running.
func retire(t *thread, f *frame) {
	if f.Kept {
		f.Finished, f.Caught = true, nil
		clear(f.Registers[len(f.Code.Locals):])
		if f.Back != nil {
			f.Back.Kept = true
		}
		return
	}
	p := programOf(f.Code)
	p.enlist(t)
	p.unbind(f)
	f.Back, p.free = p.free, f
}

// SpareFrame returns the frame that the next call of function will take, if there is one yet.
func SpareFrame(function *object.Function) *object.Frame {
	if p := programOf(function.Code); p != nil {
		return p.free
	}
	return nil
}

// EndedUnseen reports whether the call that took such a frame, with this first argument, has returned and no program has
// seen its variables. Otherwise the frame would have left the pool, or given them to a traceback.
func EndedUnseen(f *object.Frame, first value) bool {
	return programOf(f.Code).free == f && f.Registers[0].Is(first)
}

// unboundTogether is how many registers unbind clears at a time, and so may clear too many.
const unboundTogether = 4

func (p *program) unbind(f *frame) {
	for at := p.variables; at < p.variablesEnd; at += unboundTogether * regSize {
		some := (*[unboundTogether]value)(unsafe.Pointer(registersOf(f).at(at)))
		some[0].Clear()
		some[1].Clear()
		some[2].Clear()
		some[3].Clear()
	}
}

// surveyVariables finds the registers that a frame must unbind, and the * and ** parameters that it may refill.
func (l *lowering) surveyVariables() {
	code, p := l.code, l.p
	next := code.ArgCount + code.KwOnlyArgCount
	if code.Flags&bytecode.VarArgs != 0 {
		p.refillsArgs = l.isOnlyUnpacked(next)
		next++
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		p.refillsKeywords = l.isOnlyUnpacked(next)
		next++
	}
	p.variables, p.variablesEnd = reg(next)*regSize, reg(len(code.Locals)-FreeCount(code))*regSize
}
