package object

import (
	"sort"
	"unsafe"

	"obtype/runtime/bytecode"
)

// Code is a code object.
type Code struct {
	Header
	*bytecode.Code
	// Constants and NameStrs are Consts and Names as objects. Consts may be empty.
	Constants *Tuple
	NameStrs  *Tuple
	// LocalStrs is Locals, interned.
	LocalStrs                         []*Str
	NameStr, QualNameStr, FilenameStr *Str
	// Unfinished is not nil while those are missing, all but the first constant: see Finished.
	Unfinished interface{ Finish(*Code) } `ref:"-"`
	// Program belongs to the virtual machine: the code lowered at its first call.
	Program unsafe.Pointer

	lineEnds []lineEnd // an index of the location table, made on second use
	hadLine  bool
	// InLibrary says that the code was compiled for a module of the standard library.
	InLibrary bool
	// Foreign says that it is that, or of an installed package: the program's author has not written it.
	Foreign bool
}

// A lineEnd says that the instructions before end, back to the last lineEnd, are of one line.
type lineEnd struct{ end, line int }

// lineAt is PositionAt's line. That reads the table from its start, which would make
// a module of many classes take quadratic time.
func (c *Code) lineAt(offset int) int {
	if !c.hadLine || offset < 0 {
		c.hadLine = true
		return c.PositionAt(offset).Line
	}
	if c.lineEnds == nil {
		for span := range c.Spans() {
			if last := len(c.lineEnds) - 1; last >= 0 && c.lineEnds[last].line == span.Line {
				c.lineEnds = c.lineEnds[:last]
			}
			c.lineEnds = append(c.lineEnds, lineEnd{span.End, span.Line})
		}
	}
	if at := sort.Search(len(c.lineEnds), func(i int) bool { return offset < c.lineEnds[i].end }); at < len(c.lineEnds) {
		return c.lineEnds[at].line
	}
	return bytecode.NoPosition.Line
}

// Finished returns the code object, ready to have its constants and names read.
// That of a frame is so already.
func (c *Code) Finished() *Code {
	if maker := c.Unfinished; maker != nil {
		c.Unfinished = nil
		maker.Finish(c)
	}
	return c
}

// Function is a function written in Python.
type Function struct {
	Header
	Code    *Code
	Globals *Dict
	// Builtins was taken from Globals when the function was made. BuiltinsDict
	// is the same if that is an exact dict, and otherwise empty.
	Builtins       Value
	BuiltinsDict   *Dict `ref:"-"`
	Closure        *Tuple
	Defaults       *Tuple
	KwDefaults     *Dict
	Name, QualName *Str
	Module, Doc    Value
	// Annotations is Nil, a dict, or a tuple of names and values not yet made into one.
	Annotations Value
	TypeParams  *Tuple
}

// MakeFunction returns a blank function, with a closure of so many cells for the caller to fill.
func (t *Thread) MakeFunction(cells int) *Function {
	switch {
	case cells == 0:
		function := new(Function)
		function.Warm()
		return function
	case cells <= 2:
		return withClosure[[2]Value](t, cells)
	case cells <= 4:
		return withClosure[[4]Value](t, cells)
	}
	return &Function{Closure: t.MakeTuple(cells)}
}

func withClosure[Cells any](t *Thread, n int) *Function {
	block := new(struct {
		Function
		closure inlineTuple[Cells]
	})
	block.Warm()
	block.Closure = &block.closure.Tuple
	block.Closure.shape, block.Closure.Items = t.exact[KindTuple], unsafe.Slice((*Value)(unsafe.Pointer(&block.closure.items)), n)
	return &block.Function
}

// Method is a callable bound to its first argument.
type Method struct {
	Header
	Func, Self Value
}

// NewMethod binds f to self.
func (t *Thread) NewMethod(f, self Value) Value {
	method := &Method{Header{shape: t.exact[KindMethod]}, f, self}
	method.Warm()
	return method.Value()
}

// Cell holds a variable that inner functions share; Contents may be Nil.
type Cell struct {
	Header
	Contents Value
}

// NewCell returns a cell.
func (t *Thread) NewCell(contents Value) *Cell {
	cell := &Cell{Header{shape: t.exact[KindCell]}, contents}
	cell.Warm()
	return cell
}

// Frame is one activation of a code object. Frames are reused unless Kept.
type Frame struct {
	Header
	// Registers holds the variables as Code.Locals lists them, then temporaries, then constants.
	Registers []Value `ref:"-"`
	Back      *Frame
	Func      *Function
	Code      *Code
	// At is the instruction being run.
	At SiteAddress
	// Behind, while finalisers run between two instructions, is the one that let go of their objects.
	Behind *Site
	// Locals is the namespace of a module or class body, or a function's locals() snapshot.
	Locals Value
	// Caught is the last exception that the frame caught, in a dialect that remembers it.
	Caught *Exception
	// Generator owns the frame, if it is not nil.
	Generator *Header `ref:"-"`
	// Watches is the world's count when Go last called or resumed the frame.
	Watches int
	// Tracing belongs to the virtual machine, and is nil unless a tracer has met the frame.
	Tracing unsafe.Pointer
	// Kept says that something refers to the frame, which must then outlive its call.
	Kept bool
	// Caller belongs to the virtual machine: what awaits the frame's result.
	Caller uint8
	// Finished says that the frame has returned or raised.
	Finished bool
}

// Site starts each instruction of the virtual machine.
type Site struct {
	// Offset is where in co_code the instruction comes from.
	Offset int32
}

// SiteAddress is a *Site that is cheaper to store, since Go's collector does not see it. The code object keeps the site alive.
type SiteAddress uintptr

// Address returns where the site is.
func (s *Site) Address() SiteAddress { return SiteAddress(unsafe.Pointer(s)) }

// Site is the inverse of Address.
//
//go:nocheckptr
func (a SiteAddress) Site() *Site { return (*Site)(unsafe.Add(nil, a)) }

// UsesGlobals reports whether the frame's locals are its globals.
func (f *Frame) UsesGlobals() bool { return f.Locals.Header() == &f.Func.Globals.Header }

// Keep returns the frame as an object that stays valid after its call ends.
func (f *Frame) Keep() Value {
	f.Kept = true
	return f.Value()
}

// Offset is f_lasti.
func (f *Frame) Offset() int { return int(pick(f.Behind != nil, f.Behind, f.At.Site()).Offset) }

// Line is f_lineno, or -1.
func (f *Frame) Line() int { return f.Code.lineAt(f.Offset()) }

// Traceback is one level of an exception's journey; Next is nearer to the raise.
type Traceback struct {
	Header
	Next   *Traceback
	Frame  *Frame
	Offset int
	// GivenLine overrides the line of Offset if HasGivenLine.
	GivenLine    int
	HasGivenLine bool
}

// Line is tb_lineno, or -1.
func (tb *Traceback) Line() int {
	if tb.HasGivenLine {
		return tb.GivenLine
	}
	return tb.Frame.Code.lineAt(tb.Offset)
}

// Place is a line of source.
type Place struct {
	File string
	Line int
}

// Here returns the line being run, or the zero Place.
func (t *Thread) Here() Place {
	if t.Frame == nil {
		return Place{}
	}
	return Place{t.Frame.Code.Filename, t.Frame.Line()}
}
