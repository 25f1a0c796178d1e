// Package csv is _csv: the readers, writers and dialects of the csv module.
package csv

import "obtype/runtime/object"

type (
	thread = object.Thread
	value  = object.Value
)

// The values of a dialect's quoting.
const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

type state struct {
	dialects   *object.Dict
	fieldLimit int
}

var errorType = object.Declare[object.Exception]("_csv.Error", object.ExceptionType)

func init() {
	object.DeclareModule("_csv", func(m *object.ModuleBuilder) error {
		t := m.T
		s := object.State[state](t)
		s.dialects, s.fieldLimit = t.NewDict(), 128*1024
		m.Doc("Reading and writing comma-separated values.")
		m.RawFunc("reader", "Return an iterator over the rows in an iterable of lines. A dialect and its settings may follow.", newReader)
		m.RawFunc("writer", "Return an object that writes rows to a file. A dialect and its settings may follow.", newWriter)
		m.RawFunc("register_dialect", "Give a name to a dialect and its settings.", registerDialect)
		m.Func("list_dialects($module, /)", "List the names of the registered dialects.", func(t *thread, _ value, _ object.Args) (value, error) {
			return t.NewList(object.State[state](t).dialects.Keys()).Value(), nil
		})
		m.Func("unregister_dialect($module, /, name)", "Forget the dialect with this name.", unregisterDialect)
		m.Func("get_dialect($module, /, name)", "Return the dialect with this name.", func(t *thread, _ value, args object.Args) (value, error) {
			return namedDialect(t, args[0])
		})
		m.Func("field_size_limit($module, /, new_limit=<unrepresentable>)", "Return the length allowed to a field, and set a new one if given.", fieldSizeLimit)
		m.Type(dialectType)
		m.Set("Reader", t.Type(readerType).Value())
		m.Set("Writer", t.Type(writerType).Value())
		m.Set("__version__", t.Str("1.0"))
		m.Set("_dialects", s.dialects.Value())
		for i, name := range [...]string{"MINIMAL", "ALL", "NONNUMERIC", "NONE", "STRINGS", "NOTNULL"} {
			m.Set("QUOTE_"+name, t.Int(i))
		}
		m.Type(errorType)
		return nil
	})
}

func namedDialect(t *thread, name value) (value, error) {
	found, err := object.State[state](t).dialects.Get(t, name)
	if err == nil && found.IsNil() {
		err = t.Errorf(errorType, "unknown dialect")
	}
	return found, err
}

func registerDialect(t *thread, _ value, args []value, keywords *object.Tuple) (value, error) {
	if err := t.CheckArgCount("register_dialect", len(args)-keywords.Len(), 1, 2); err != nil {
		return object.Nil, err
	}
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.Errorf(object.TypeError, "dialect name must be a string")
	}
	d, err := chooseDialect(t, args, keywords)
	if err != nil {
		return object.Nil, err
	}
	return object.None, object.State[state](t).dialects.Set(t, args[0], d.Value())
}

func unregisterDialect(t *thread, _ value, args object.Args) (value, error) {
	if _, err := namedDialect(t, args[0]); err != nil {
		return object.Nil, err
	}
	_, err := object.State[state](t).dialects.Delete(t, args[0])
	return object.None, err
}

func fieldSizeLimit(t *thread, _ value, args object.Args) (value, error) {
	s := object.State[state](t)
	old := t.Int(s.fieldLimit)
	if limit := args.Opt(0); !limit.IsNil() {
		if limit.Exact() != object.KindInt {
			return object.Nil, t.Errorf(object.TypeError, "limit must be an integer")
		}
		n, err := t.ToInt(limit)
		if err != nil {
			return object.Nil, err
		}
		s.fieldLimit = n
	}
	return old, nil
}
