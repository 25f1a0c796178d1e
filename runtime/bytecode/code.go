// Package bytecode describes CPython 3.12's code objects as plain data: what
// the compiler produces and the virtual machine, dis and marshal consume.
package bytecode

// Code is one compiled module, class body or function.
type Code struct {
	Name, QualName, Filename string
	FirstLine                int
	Flags                    Flags

	ArgCount, PosOnlyArgCount, KwOnlyArgCount int
	StackSize                                 int

	Code           []byte // co_code, with zeroed inline caches
	LineTable      []byte // co_linetable
	ExceptionTable []byte // co_exceptiontable

	Consts []Const
	Names  []string

	// Locals holds the arguments and other variables, then cells, then free
	// variables, in the order that instructions index them.
	Locals     []string
	LocalKinds []LocalKind
}

// Const is a constant: nil (None), bool, int64, *big.Int (only outside int64),
// float64, complex128, string (see package text), Bytes, Ellipsis, *Tuple,
// *FrozenSet or *Code. Equal tuples of one compilation share one pointer.
type Const = any

// Bytes is a bytes constant.
type Bytes string

// Unicode and Long, which is in decimal, are constants of Python 2.
type (
	Unicode string
	Long    string
)

// Ellipsis is the constant "...".
type Ellipsis struct{}

// Tuple is a tuple constant.
type Tuple struct{ Items []Const }

// FrozenSet is a frozenset constant, its items in source order.
type FrozenSet struct{ Items []Const }

// Flags is co_flags.
type Flags uint32

// The bits of co_flags.
const (
	Optimized         Flags = 0x1
	NewLocals         Flags = 0x2
	VarArgs           Flags = 0x4
	VarKeywords       Flags = 0x8
	Nested            Flags = 0x10
	Generator         Flags = 0x20
	Coroutine         Flags = 0x80
	IterableCoroutine Flags = 0x100
	AsyncGenerator    Flags = 0x200
	FutureBarry       Flags = 0x400000
	FutureAnnotations Flags = 0x1000000
)

// LocalKind says how an entry of Code.Locals is stored. An argument that an
// inner function captures is both Local and Cell.
type LocalKind uint8

// The bits of a LocalKind.
const (
	Hidden LocalKind = 0x10 // the variable of a comprehension inlined in a module or class
	Local  LocalKind = 0x20
	Cell   LocalKind = 0x40
	Free   LocalKind = 0x80
)

// IsTrue returns the truth value of a constant.
func IsTrue(c Const) bool {
	switch c := c.(type) {
	case nil:
		return false
	case bool:
		return c
	case int64:
		return c != 0
	case float64:
		return c != 0
	case complex128:
		return c != 0
	case string:
		return c != ""
	case Bytes:
		return c != ""
	case Unicode:
		return c != ""
	case Long:
		return c != "0"
	case *Tuple:
		return len(c.Items) > 0
	case *FrozenSet:
		return len(c.Items) > 0
	}
	return true
}
