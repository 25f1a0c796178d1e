package py2

import (
	"slices"
	"strings"
	"unicode"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// The methods that str has from Python 3's bytes, and unicode from its str.
const (
	// blindMethods do the same to bytes as to characters.
	blindMethods = "center count endswith find index ljust partition replace rfind rindex rjust rpartition startswith zfill"
	textMethods  = blindMethods + ` capitalize expandtabs isalnum isalpha isdigit islower isspace istitle isupper
lower lstrip rsplit rstrip split splitlines strip swapcase title translate upper`
	unicodeOnlyMethods = " isdecimal isnumeric"
)

// textMethod is one of those, for both types.
type textMethod struct {
	name            string
	ofText, ofBytes *object.NativeDef
	blind, recases  bool
	// These say what the first argument is: something to look for, characters to strip, or a separator.
	searches, strips, splits bool
	integer                  int             // the position of an argument that is a C integer, or -1
	class                    func(byte) bool // what a test such as isdigit asks of every byte, or nil
}

func among(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

func newTextMethod(ofText *object.NativeDef) *textMethod {
	name := ofText.Name
	m := &textMethod{name: name, ofText: ofText, blind: among(blindMethods, name), recases: among("upper lower capitalize title swapcase", name)}
	m.searches, m.strips, m.splits = among("count find index rfind rindex", name), strings.HasSuffix(name, "strip"), strings.HasSuffix(name, "split")
	m.integer = slices.IndexFunc([]string{"center ljust rjust zfill expandtabs splitlines", "split rsplit", "replace"},
		func(names string) bool { return among(names, name) })
	m.class = byteClasses[name]
	wordAsTakes(ofText)
	ofText.TakesKeywords() // reads the signature, and so sets MaxArgs
	return m
}

func wordAsTakes(def *object.NativeDef) {
	if among("center ljust rjust lstrip rstrip strip replace zfill", def.Name) {
		def.Worded(object.Takes)
	}
}

func (m *textMethod) define(b *builder, f object.Native) {
	switch {
	case m.name == "replace":
		f = sparingEmpty(f)
	case strings.HasSuffix(m.name, "swith"):
		f = oneByOne(findingEmpty(f))
	case strings.HasSuffix(m.name, "partition"):
		f = keepingOperands(f, pick(m.name == "partition", 0, 2))
	}
	b.Method(m.name+"($self, /, *args)", m.ofText.Doc, f)
}

func isEmptyText(v value) bool { return v.Kind() == object.KindStr && v.Str().S == "" }

// sparingEmpty amends replace, which leaves an empty string empty if it is given a count.
func sparingEmpty(replace object.Native) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		if len(args) == 3 && isEmptyText(self) && args[2].Kind() == object.KindInt && args[2].Big().Sign() > 0 {
			args = arguments{args[0], args[1], t.Int(0)}
		}
		return replace(t, self, args)
	}
}

// findingEmpty amends startswith and endswith: in unicode, an empty affix is found whatever the bounds.
func findingEmpty(hasAffix object.Native) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		found, err := hasAffix(t, self, args)
		if err != nil || found.IsTrue() || len(args) < 2 {
			return found, err
		}
		return object.Bool(isEmptyText(args[0]) && (isUnicode(args[0]) || isUnicode(self))), nil
	}
}

// oneByOne tries the affixes of a tuple apart, since each may or may not need decoding.
func oneByOne(hasAffix object.Native) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		if len(args) == 0 || args[0].Kind() != object.KindTuple || args[0].Tuple().Len() == 0 {
			return hasAffix(t, self, args)
		}
		single := t.Reserve(len(args))
		defer t.Release(len(single))
		copy(single, args)
		for _, affix := range args[0].Tuple().Items {
			if single[0] = affix; affix.Kind() != object.KindStr {
				single[0] = t.Tuple(affix) // for the complaint
			}
			if found, err := hasAffix(t, self, single); !found.IsFalse() {
				return found, err
			}
		}
		return object.False, nil
	}
}

// keepingOperands amends partition and rpartition, which hand back a str subclass's separator, or its whole text, as it came.
func keepingOperands(partition object.Native, whole int) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		result, err := partition(t, self, args)
		if err != nil || !isStr(self) || !isStr(args[0]) {
			return result, err
		}
		if parts := result.Tuple().Items; !isEmptyText(parts[1]) {
			parts[1] = args[0]
		} else {
			parts[whole] = self
		}
		return result, nil
	}
}

// isPlain reports whether s is ASCII, without the separators that only unicode takes for spaces or ends of lines.
func isPlain(s string) bool {
	for _, c := range []byte(s) {
		if c >= 0x80 || c-0x1C < 4 || c == '\v' || c == '\f' {
			return false
		}
	}
	return true
}

// needsNoBytes reports whether Python 3's str gives the right result, if it gives one.
func (m *textMethod) needsNoBytes(self value, args arguments) bool {
	for _, arg := range args {
		if !arg.IsExactStr() && !arg.IsInt() && !arg.IsNone() {
			return false
		}
	}
	if !self.IsExactStr() {
		return false
	} else if m.blind || (m.strips || m.splits) && args.Opt(0).IsExactStr() {
		return true
	}
	return m.name != "translate" && isPlain(self.Str().S)
}

// needsNoDecoding is the same for unicode.
func needsNoDecoding(self value, args arguments) bool {
	for _, arg := range args {
		if !readsAsUnicode(arg) && !arg.IsInt() && !arg.IsNone() {
			return false
		}
	}
	return readsAsUnicode(self)
}

// convert applies f to the strings among the arguments, and takes the integer as 2.7 does.
func (m *textMethod) convert(t *thread, args arguments, f func(value) value) (_ []value, err error) {
	if most := m.ofText.MaxArgs; len(args) > most && (m.integer >= 0 || most > 1) {
		return nil, t.Errorf(object.TypeError, "%s() takes %s %s (%d given)", m.name,
			pick(m.ofText.MinArgs == most, "exactly", "at most"), object.Count(most, "argument"), len(args))
	}
	converted := make([]value, len(args))
	for i, arg := range args {
		if i != m.integer {
			converted[i] = f(arg)
		} else if converted[i], err = cIntegerValue(t, arg); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func (m *textMethod) ofStr(t *thread, self value, args arguments) (value, error) {
	if m.strips && len(args) == 0 && self.IsExactStr() {
		return m.strip(t, self), nil
	} else if m.class != nil && len(args) == 0 {
		return object.Bool(consistsOf(self.Str().S, m.class)), nil
	}
	if m.needsNoBytes(self, args) && (m.name != "splitlines" || len(args) == 0) {
		if result, err := m.ofText.Call(t, self, args, nil); err == nil {
			return result, nil
		}
	}
	toBytes := func(v value) value {
		if v.Kind() == object.KindStr {
			return t.Bytes(narrow(v.Str().S))
		}
		return v
	}
	converted, err := m.convert(t, args, toBytes)
	switch {
	case err != nil:
		return fail(err)
	case len(args) == 2 && m.integer == 0 && m.blind && m.name != "zfill" && (!isStr(args[1]) || args[1].Str().Len() != 1):
		return fail(t.ArgumentError(m.name, "argument 2", "char", args[1]))
	case slices.ContainsFunc(args, isUnicode):
		return m.ofUnicode(t, self, args)
	case len(args) > 0 && !isStr(args[0]) && m.searches:
		return typeError(t, "expected a string or other character buffer object")
	case m.strips && len(args) == 1 && !args[0].IsNone() && !isStr(args[0]):
		return typeError(t, "%s arg must be None, str or unicode", m.name)
	}
	if m.ofBytes == nil {
		m.ofBytes = methodDef(t.Type(object.BytesType).Dict.GetString(m.name))
		wordAsTakes(m.ofBytes)
	}
	data := toBytes(self)
	result, err := m.ofBytes.Call(t, data, converted, nil)
	if result.Is(data) && self.Exact() == object.KindStr {
		return self, nil
	}
	return mapResult(t, result, func(v value) value {
		if v.Kind() == object.KindBytes {
			return newStr(t, v.Bytes().S)
		}
		return v
	}), err
}

// strip removes the spaces that C knows.
func (m *textMethod) strip(t *thread, self value) value {
	s := self.Str().S
	for m.name[0] != 'r' && s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	for m.name[0] != 'l' && s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	if len(s) == len(self.Str().S) {
		return self
	}
	return t.Substr(self.Str(), s)
}

func (m *textMethod) ofUnicode(t *thread, self value, args arguments) (value, error) {
	if m.name == "translate" && len(args) == 1 {
		return translateUnicode(t, self, args[0])
	}
	if (!m.recases || self.Str().IsASCII()) && m.name != "splitlines" && needsNoDecoding(self, args) {
		if result, err := m.ofText.Call(t, self, args, nil); err == nil {
			return widenResult(t, self, result), nil
		}
	}
	var undecodable error
	decoded := func(v value) value {
		if v.Kind() != object.KindStr || undecodable != nil {
			return v
		}
		var s string
		s, undecodable = textOf(t, v)
		return t.Str(s)
	}
	original := self
	self = decoded(self)
	converted, err := m.convert(t, args, decoded)
	switch {
	case err != nil:
		return fail(err)
	case undecodable != nil:
		return fail(undecodable)
	case len(args) == 0 && m.recases:
		return widenResult(t, original, t.Str(recase(self.Str().S, m.name))), nil
	}
	result, err := m.ofText.Call(t, self, converted, nil)
	return widen(t, result), err
}

// translateUnicode takes no str from its table, as Python 3's method would.
func translateUnicode(t *thread, self, table value) (value, error) {
	s, err := textOf(t, self)
	if err != nil {
		return fail(err)
	}
	out := make([]byte, 0, len(s))
	for _, r := range text.Runes(s) {
		var made value
		if table.Exact() == object.KindDict { // most characters are missing, and need no error
			made, err = table.Dict().Get(t, t.Int(int(r)))
		} else if made, err = t.GetItem(table, t.Int(int(r))); t.Matches(err, object.LookupError) {
			made, err = object.Nil, nil
		}
		switch {
		case err != nil:
			return fail(err)
		case made.IsNil():
			out = text.Append(out, r)
		case made.IsNone():
		case isUnicode(made):
			out = append(out, made.Str().S...)
		case made.Kind() != object.KindInt || isA(made, longType):
			return typeError(t, "character mapping must return integer, None or unicode")
		default:
			code, fits := made.Small()
			if !fits || uint(code) > unicode.MaxRune {
				return typeError(t, "character mapping must be in range(0x%%lx)") // 2.7 does not fill it in
			}
			out = text.Append(out, rune(code))
		}
	}
	return newUnicode(t, text.View(out)), nil
}

// widenResult gives back the very object that a method has left unchanged.
func widenResult(t *thread, self, result value) value {
	if result.Kind() == object.KindStr && isExactUnicode(self) && result.Str().S == self.Str().S {
		return self
	}
	return widen(t, result)
}

// recase changes each character to one other: 2.7 has no "ß".upper() == "SS".
func recase(s, method string) string {
	runes, afterCased, isTitle := text.Runes(s), false, method == "title"
	for i, r := range runes {
		switch {
		case isTitle && !afterCased:
			runes[i] = unicode.ToTitle(r)
		case method == "upper", method == "capitalize" && i == 0, method == "swapcase" && unicode.IsLower(r):
			runes[i] = unicode.ToUpper(r)
		case method != "swapcase" || !unicode.IsTitle(r):
			runes[i] = unicode.ToLower(r)
		}
		afterCased = isTitle && unicode.In(r, unicode.Lower, unicode.Upper, unicode.Title)
	}
	return text.FromRunes(runes)
}
