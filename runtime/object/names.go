package object

// Name is a string that every world interns when it starts, for hot paths.
// Elsewhere t.Intern will do.
type Name int32

var nameTexts []string

// NewName declares a Name. Call it only to initialise a package variable.
func NewName(text string) Name {
	nameTexts = append(nameTexts, text)
	return Name(len(nameTexts) - 1)
}

// Name returns the interned string.
func (w *World) Name(n Name) *Str { return w.names[n] }

func (n Name) String() string { return nameTexts[n] }

// Special names that several packages use.
var (
	NameAnnotations   = NewName("__annotations__")
	NameBases         = NewName("__bases__")
	NameBuiltins      = NewName("__builtins__")
	NameCall          = NewName("__call__")
	NameClass         = NewName("__class__")
	NameDel           = NewName("__del__")
	NameDict          = NewName("__dict__")
	NameDoc           = NewName("__doc__")
	NameEq            = NewName("__eq__")
	NameFormat        = NewName("__format__")
	NameGetAttr       = NewName("__getattr__")
	NameGetAttribute  = NewName("__getattribute__")
	NameGetItem       = NewName("__getitem__")
	NameHash          = NewName("__hash__")
	NameInit          = NewName("__init__")
	NameInstanceCheck = NewName("__instancecheck__")
	NameKeys          = NewName("keys")
	NameLengthHint    = NewName("__length_hint__")
	NameMissing       = NewName("__missing__")
	NameModule        = NewName("__module__")
	NameName          = NewName("__name__")
	NameNew           = NewName("__new__")
	NameQualName      = NewName("__qualname__")
	NameSubclassCheck = NewName("__subclasscheck__")
)
