package py2

import (
	"strconv"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// formatValue is format(v, spec). With a unicode spec the result is unicode too.
func formatValue(t *thread, v, spec value) (value, error) {
	if spec.Kind() != object.KindStr {
		return typeError(t, "format expects arg 2 to be string or unicode, not %s", t.TypeName(spec))
	}
	if spec.IsExactStr() && (v.IsExactStr() || v.IsInt() || v.IsFloat()) {
		return formatPlain(t, v, spec.Str().S)
	}
	result, err := trySpecial(t, v, "__format__", spec)
	if result.IsNil() && err == nil {
		result, err = formatAsText(t, v, arguments{spec})
	}
	switch {
	case err != nil:
		return fail(err)
	case result.Kind() != object.KindStr:
		return typeError(t, "%s.__format__ must return string or unicode, not %s", t.TypeName(v), t.TypeName(result))
	case isUnicode(spec) && !isUnicode(result):
		s, err := textOf(t, result)
		return object.OrError(newUnicode(t, s), err)
	}
	return result, nil
}

// formatPlain formats an exact str, int or float.
func formatPlain(t *thread, v value, spec string) (value, error) {
	if spec == "" {
		return object.StrResult(t.ToStr(v))
	}
	return layOut(t, v, spec)
}

// formatAsText is object.__format__.
func formatAsText(t *thread, self value, args arguments) (shown value, err error) {
	if args[0].Kind() != object.KindStr {
		return typeError(t, "argument to __format__ must be unicode or str")
	}
	if shown, err = stringLike(t, self, isUnicode(args[0])); err != nil {
		return fail(err)
	}
	return formatText(t, shown, args)
}

// stringLike is unicode(v) if wide, and otherwise str(v).
func stringLike(t *thread, v value, wide bool) (value, error) {
	if !wide {
		return object.StrResult(t.ToStr(v))
	}
	s, err := unicodeOf(t, v)
	return object.OrError(newUnicode(t, s), err)
}

func formatText(t *thread, self value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return typeError(t, "__format__ arg must be str or unicode, not %s", t.TypeName(args[0]))
	} else if args[0].Str().S == "" {
		return stringLike(t, self, isUnicode(self))
	}
	spec, err := stringLike(t, args[0], isUnicode(self))
	if err != nil {
		return fail(err)
	}
	laidOut, err := layOut(t, self, spec.Str().S)
	if err != nil {
		return fail(err)
	}
	return textResult(t, laidOut.Str().S, isUnicode(self)), nil
}

// template is one call of str.format or unicode.format.
type template struct {
	t                 *thread
	wide              bool
	args              []value
	named             *object.Dict
	automatic, manual int // fields of each kind so far
}

func formatFields(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
	const levels = 2
	f := &template{t: t, wide: isUnicode(self)}
	f.args, f.named = t.SplitArgs(args, keywords)
	s, err := f.expand(self.Str().S, levels)
	return object.OrError(textResult(t, s, f.wide), err)
}

func (f *template) fault(message string) error { return f.t.Errorf(object.ValueError, "%s", message) }

func indexEither(s string, a, b byte) int {
	for i := range len(s) {
		if s[i] == a || s[i] == b {
			return i
		}
	}
	return -1
}

func (f *template) expand(s string, levels int) (string, error) {
	if levels == 0 {
		return "", f.fault("Max string recursion exceeded")
	}
	var out strings.Builder
	out.Grow(len(s) + 32)
	for {
		at := indexEither(s, '{', '}')
		if at < 0 {
			out.WriteString(s)
			return out.String(), nil
		}
		out.WriteString(s[:at])
		brace := s[at : at+1]
		if s = s[at+1:]; strings.HasPrefix(s, brace) {
			out.WriteString(brace)
			s = s[1:]
			continue
		} else if brace == "}" || s == "" {
			return "", f.fault("Single '" + brace + "' encountered in format string")
		}
		end := 0
		for depth := 1; depth > 0; end++ {
			if end == len(s) {
				return "", f.fault("unmatched '{' in format")
			}
			depth += pick(s[end] == '{', 1, 0) - pick(s[end] == '}', 1, 0)
		}
		piece, err := f.field(s[:end-1], levels)
		if err != nil {
			return "", err
		}
		out.WriteString(piece)
		s = s[end:]
	}
}

func (f *template) field(field string, levels int) (string, error) {
	t, conversion, spec := f.t, "", ""
	if at := indexEither(field, '!', ':'); at >= 0 {
		if field, spec = field[:at], field[at:]; spec == "!" {
			return "", f.fault("end of format while looking for conversion specifier")
		} else if spec[0] == '!' {
			if conversion, spec = spec[1:2], spec[2:]; spec != "" && spec[0] != ':' {
				return "", f.fault("expected ':' after format specifier")
			}
		}
		spec = strings.TrimPrefix(spec, ":")
	}
	v, err := f.argument(field)
	switch {
	case err != nil || conversion == "":
	case conversion == "r":
		v, err = object.StrResult(t.Repr(v))
	case conversion == "s":
		v, err = stringLike(t, v, f.wide)
	default:
		err = f.fault("Unknown conversion specifier " + conversion)
	}
	if err == nil && strings.Contains(spec, "{") {
		spec, err = f.expand(spec, levels-1)
	}
	switch {
	case err != nil:
	case spec == "" && f.wide && readsAsUnicode(v):
	case (!f.wide || spec == "" && !v.IsHeap()) && (v.IsExactStr() || v.IsInt() || v.IsFloat()):
		v, err = formatPlain(t, v, spec)
	default:
		v, err = formatValue(t, v, textResult(t, spec, f.wide))
	}
	if err == nil && !f.wide {
		v, err = toStr(t, v)
	}
	if err != nil {
		return "", err
	}
	return v.Str().S, nil
}

// subscript is a number if it is all digits, and otherwise a string.
func (f *template) subscript(s string) value {
	if s != "" && isDigit(s[0]) {
		if n, err := strconv.ParseUint(s, 10, 63); err == nil {
			return f.t.Int(int(n))
		}
	}
	return textResult(f.t, s, f.wide)
}

func (f *template) argument(path string) (v value, err error) {
	t := f.t
	step := func() (name string) {
		end := indexEither(path, '.', '[')
		end = pick(end < 0, len(path), end)
		name, path = path[:end], path[end:]
		return name
	}
	for v, err = f.first(step()); path != "" && err == nil; {
		opener := path[0]
		if path = path[1:]; opener == '.' {
			name := step()
			if name == "" {
				return fail(f.fault("Empty attribute in format string"))
			}
			v, err = t.GetAttrString(v, name)
			continue
		}
		key, rest, closed := strings.Cut(path, "]")
		switch path = rest; {
		case opener != '[':
			err = f.fault("Only '.' or '[' may follow ']' in format field specifier")
		case !closed:
			err = f.fault("Missing ']' in format string")
		case key == "":
			err = f.fault("Empty attribute in format string")
		default:
			index := f.subscript(key)
			if index.IsInt() && v.Kind() == object.KindDict {
				index = asLong(t, index) // only a sequence gets an int
			}
			v, err = t.GetItem(v, index)
		}
	}
	return v, err
}

func (f *template) first(name string) (value, error) {
	t, key := f.t, f.subscript(name)
	switch {
	case name == "" && f.manual > 0:
		return fail(f.fault("cannot switch from manual field specification to automatic field numbering"))
	case name == "":
		key = t.Int(f.automatic)
		f.automatic++
	case key.IsInt() && f.automatic > 0:
		return fail(f.fault("cannot switch from automatic field numbering to manual field specification"))
	case key.IsInt():
		f.manual++
	case f.named == nil || f.named.GetString(name).IsNil():
		return fail(t.Raise(object.KeyError, key))
	default:
		return f.named.GetString(name), nil
	}
	if key.Int() >= len(f.args) {
		return fail(t.Errorf(object.IndexError, "tuple index out of range"))
	}
	return f.args[key.Int()], nil
}

// character serves chr and unichr.
func character(t *thread, v value, wide bool) (value, error) {
	n, err := cInteger(t, v)
	switch {
	case err != nil:
		return fail(err)
	case wide && (n < 0 || n > text.MaxRune):
		return valueError(t, "unichr() arg not in range(0x110000) (wide Python build)")
	case !wide && (n < 0 || n > 0xFF):
		return valueError(t, "chr() arg not in range(256)")
	}
	return textResult(t, t.Char(rune(n)).S, wide), nil
}
