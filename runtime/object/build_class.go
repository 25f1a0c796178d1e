package object

import "slices"

var (
	nameMROEntries = NewName("__mro_entries__")
	nameOrigBases  = NewName("__orig_bases__")
	namePrepare    = NewName("__prepare__")
)

func init() {
	DeclareModule("builtins", func(m *ModuleBuilder) error {
		m.RawFunc("__build_class__", "__build_class__(func, name, /, *bases, [metaclass], **kwds) -> class\n\n"+
			"What a class statement calls, with its body as a function.", buildClass)
		return nil
	})
}

// Origin says how a class written in Python came to be.
type Origin struct {
	// Place is the class statement, or the call that made the class.
	Place Place
	// Statement is the scan of the class statement; nil if there was none.
	Statement *MetaclassScan
	// Call is the scan that type.__new__ made, starting from the metaclass it was given.
	Call *MetaclassScan
	// MROBy is the metaclass whose overriding mro() gave the order, or nil.
	MROBy *Type
	// Watches is the world's count when the class was made.
	Watches int

	// foreignMRO says that the MRO names a class that is not an ancestor.
	foreignMRO bool
}

// ClassStatement is one run of __build_class__. It is reported at the start,
// and filled in as the steps are taken.
type ClassStatement struct {
	Name         *Str
	Place        Place
	WrittenBases *Tuple
	Bases        *Tuple // after __mro_entries__
	Keywords     *Dict  // without metaclass; may be nil
	Scan         *MetaclassScan
	Namespace    Value

	outer *ClassStatement
}

// ClassCellMismatch is the event of a class whose methods' __class__ is not the class.
type ClassCellMismatch struct {
	Statement   *ClassStatement
	Class, Cell Value
}

func buildClass(t *Thread, _ Value, args []Value, keywords *Tuple) (Value, error) {
	args, named := t.SplitArgs(args, keywords)
	switch {
	case len(args) < 2:
		return Nil, t.Errorf(TypeError, "__build_class__: not enough arguments")
	case args[0].Kind() != KindFunction:
		return Nil, t.Errorf(TypeError, "__build_class__: func must be a function")
	case args[1].Kind() != KindStr:
		return Nil, t.Errorf(TypeError, "__build_class__: name is not a string")
	}
	s := &ClassStatement{Name: args[1].Str(), Place: t.Here(), WrittenBases: t.NewTuple(args[2:]...), Keywords: named, outer: t.classStatement}
	t.Emit(s)
	t.classStatement = s
	defer func() { t.classStatement = s.outer }()

	var err error
	if s.Bases, err = t.ResolveBases(s.WrittenBases); err != nil {
		return Nil, err
	}
	explicit := Nil
	if named != nil {
		explicit = named.DeleteStr(t.Intern("metaclass"))
	}
	s.Scan = t.ScanMetaclasses(explicit, s.Bases.Items)
	if err := t.concludeScan(s.Scan, s.Name.S, s.Place); err != nil {
		return Nil, err
	}
	if err := s.prepare(t); err != nil {
		return Nil, err
	}
	cell, err := s.runBody(t, args[0].Function())
	if err == nil && s.Bases != s.WrittenBases {
		err = t.SetItem(s.Namespace, t.Name(nameOrigBases).Value(), s.WrittenBases.Value())
	}
	if err != nil {
		return Nil, err
	}
	class, err := t.CallDict(s.Scan.Winner, []Value{s.Name.Value(), s.Bases.Value(), s.Namespace}, s.Keywords)
	if err != nil {
		return Nil, err
	}
	if err := s.checkClassCell(t, class, cell); err != nil {
		return Nil, err
	}
	return class, nil
}

// ResolveBases lets each base that is not a class say, through __mro_entries__, what takes its place.
func (t *Thread) ResolveBases(written *Tuple) (*Tuple, error) {
	if !slices.ContainsFunc(written.Items, func(base Value) bool { return base.Kind() != KindType }) {
		return written, nil
	}
	var resolved []Value
	replaced := false
	for _, base := range written.Items {
		method, err := Nil, error(nil)
		if base.Kind() != KindType {
			if method, err = t.OptionalAttr(base, t.Name(nameMROEntries)); err != nil {
				return nil, err
			}
		}
		if method.IsNil() {
			resolved = append(resolved, base)
			continue
		}
		entries, err := t.Call(method, written.Value())
		if err != nil {
			return nil, err
		}
		if entries.Kind() != KindTuple {
			return nil, t.Errorf(TypeError, "__mro_entries__ must return a tuple")
		}
		resolved, replaced = append(resolved, entries.Tuple().Items...), true
	}
	if replaced {
		return t.NewTuple(resolved...), nil
	}
	return written, nil
}

// prepare gets the namespace that the body will run in.
func (s *ClassStatement) prepare(t *Thread) error {
	metaclass := s.Scan.Winner
	method, err := Nil, error(nil)
	if !metaclass.Is(t.Type(TypeType).Value()) || t.observer != nil { // type's only makes a dict
		method, err = t.OptionalAttr(metaclass, t.Name(namePrepare))
	}
	if method.IsNil() {
		s.Namespace = t.NewDict().Value()
		return err
	}
	if s.Namespace, err = t.CallDict(method, []Value{s.Name.Value(), s.Bases.Value()}, s.Keywords); err != nil {
		return err
	}
	if !t.IsMapping(s.Namespace) {
		name := "<metaclass>"
		if metaclass.Kind() == KindType {
			name = metaclass.AsType().Name
		}
		return t.Errorf(TypeError, "%s.__prepare__() must return a mapping, not %s", name, t.TypeName(s.Namespace))
	}
	return nil
}

func (s *ClassStatement) runBody(t *Thread, body *Function) (Value, error) {
	// A program could tell from the size of its namespace, but the library does not look.
	if t.LoadingLibrary && s.Namespace.Exact() == KindDict && s.Namespace.Dict().Len() == 0 {
		s.Namespace.Dict().rebuild(len(body.Code.Names))
	}
	if t.observer == nil {
		return t.Hooks.RunBody(t, body, s.Namespace)
	}
	return t.during(&ClassBody{s}, func() (Value, error) { return t.Hooks.RunBody(t, body, s.Namespace) })
}

// checkClassCell makes sure that super() in the methods will find the class that was made.
func (s *ClassStatement) checkClassCell(t *Thread, class, cell Value) error {
	if class.Kind() != KindType || cell.Kind() != KindCell || cell.Cell().Contents.Is(class) {
		return nil
	}
	mismatch := &ClassCellMismatch{s, class, cell.Cell().Contents}
	name := t.ReprOr(s.Name.Value())
	if !mismatch.Cell.IsNil() {
		return t.fail(mismatch, "__class__ set to %s defining %s as %s", t.ReprOr(mismatch.Cell), name, t.ReprOr(class))
	}
	t.Emit(mismatch)
	err := t.Errorf(RuntimeError, "__class__ not set defining %s as %s. Was __classcell__ propagated to type.__new__?", name, t.ReprOr(class))
	err.(*Exception).Why = mismatch
	return err
}

// originOf credits a new class to the statement that is calling its metaclass, if one is.
func (t *Thread) originOf(name *Str) *Origin {
	if s := t.classStatement; s != nil && s.Scan != nil && s.Name.S == name.S {
		return &Origin{Place: s.Place, Statement: s.Scan}
	}
	return &Origin{Place: t.Here()}
}
