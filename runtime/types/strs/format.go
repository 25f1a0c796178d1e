package strs

import (
	"strconv"

	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// formatter is one call of str.format or str.format_map.
type formatter struct {
	t        *thread
	args     []value // the positional ones, then the values of keywords
	keywords *object.Tuple
	mapping  value
	// automatic counts the fields with no name; manual says that one had a number.
	automatic int
	manual    bool
	hasFields bool
	// sole is the text of the last field, if there was nothing before it.
	sole value
}

const maxNesting = 1

func formatArguments(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
	var f formatter
	f.t, f.args, f.keywords = t, args, keywords
	return f.run(self)
}

func formatMapping(t *thread, self value, args arguments) (value, error) {
	f := formatter{t: t, mapping: args[0]}
	return f.run(self)
}

func (f *formatter) run(self value) (value, error) {
	scratch := text.NewScratch(0)
	out, err := f.expand(scratch.Bytes, template(self.Str().S), maxNesting)
	defer scratch.Recycle(out)
	// As in CPython, a result that has only one part is that very object.
	switch {
	case err != nil:
		return fail(err)
	case !f.sole.IsNil():
		return f.sole, nil
	case string(out) == self.Str().S && !f.hasFields:
		return Text.same(f.t, self), nil
	}
	return f.t.CopyStr(out), nil
}

func (f *formatter) expand(out []byte, rest template, nesting int) ([]byte, error) {
	t := f.t
	if nesting < 0 {
		return nil, malformed(t, "Max string recursion exceeded")
	}
	for rest != "" {
		var seg segment
		if err := rest.next(t, &seg); err != nil {
			return nil, err
		}
		if out = append(out, seg.literal...); !seg.hasField {
			continue
		}
		f.hasFields = true
		v, err := f.resolve(seg.name)
		if err == nil && seg.conversion != 0 {
			v, err = convert(t, v, seg.conversion)
		}
		if err == nil && hasBrace(seg.spec) {
			seg.spec, err = f.expandSpec(seg.spec, nesting-1)
		}
		if err == nil {
			out, err = f.appendField(out, v, seg.spec, rest == "" && nesting == maxNesting)
		}
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

func (f *formatter) expandSpec(spec string, nesting int) (string, error) {
	out, err := f.expand(nil, template(spec), nesting)
	return string(out), err
}

func hasBrace(spec string) bool {
	for _, c := range []byte(spec) {
		if c == '{' {
			return true
		}
	}
	return false
}

func (f *formatter) resolve(name string) (value, error) {
	first, rest := splitFieldName(name)
	v, err := f.argument(first)
	for err == nil && rest != "" {
		var isAttribute bool
		var key value
		switch isAttribute, key, err = rest.next(f.t); {
		case err != nil:
		case isAttribute:
			v, err = f.t.GetAttr(v, key.Str())
		default:
			v, err = f.t.GetItem(v, key)
		}
	}
	return v, err
}

func (f *formatter) argument(name string) (value, error) {
	t, positional := f.t, len(f.args)-f.keywords.Len()
	number, err := fieldNumber(t, name)
	switch {
	case err != nil:
		return fail(err)
	case name == "" && f.manual:
		return fail(malformed(t, "cannot switch from manual field specification to automatic field numbering"))
	case name == "":
		number = f.automatic
		f.automatic++
	case number >= 0 && f.automatic > 0:
		return fail(malformed(t, "cannot switch from automatic field numbering to manual field specification"))
	case number >= 0:
		f.manual = true
	case !f.mapping.IsNil():
		return t.GetItem(f.mapping, t.Str(name))
	default:
		for i := range f.keywords.Len() {
			if f.keywords.Items[i].Str().S == name {
				return f.args[positional+i], nil
			}
		}
		return fail(t.Raise(object.KeyError, t.Str(name)))
	}
	switch {
	case !f.mapping.IsNil():
		return fail(malformed(t, "Format string contains positional fields"))
	case number >= positional:
		return refuse(t, object.IndexError, "Replacement index %d out of range for positional args tuple", number)
	}
	return f.args[number], nil
}

// convert applies !s, !r or !a.
func convert(t *thread, v value, conversion rune) (value, error) {
	var s *object.Str
	var err error
	switch {
	case conversion == 's':
		s, err = t.ToStr(v)
	case conversion == 'r':
		s, err = t.Repr(v)
	case conversion == 'a':
		s, err = t.ASCII(v)
	case conversion > ' ' && conversion < 0x7F:
		err = t.Errorf(object.ValueError, "Unknown conversion specifier %c", conversion)
	default:
		err = t.Errorf(object.ValueError, `Unknown conversion specifier \x%x`, conversion)
	}
	if err != nil {
		return fail(err)
	}
	return s.Value(), nil
}

func (f *formatter) appendField(out []byte, v value, spec string, isLast bool) (_ []byte, err error) {
	t := f.t
	switch {
	case v.IsInt() && spec == "":
		return strconv.AppendInt(out, int64(v.Int()), 10), nil
	case v.IsInt():
		v, err = format.Int(t, v, spec)
	case v.IsFloat():
		v, err = format.Float(t, v, spec)
	case v.Exact() != object.KindStr:
		var s *object.Str
		if s, err = t.Format(v, t.NewStr(spec)); err == nil {
			v = s.Value()
		}
	case spec != "":
		v, err = format.Str(t, v, spec)
	}
	switch {
	case err != nil || v.Str().S == "":
		return out, err
	case len(out) == 0 && isLast:
		f.sole = v
		return out, nil
	}
	return append(out, v.Str().S...), t.CheckSize(len(out), 1)
}
