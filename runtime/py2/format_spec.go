package py2

import (
	"strings"

	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// specParts is what 2.7 reads differently in [[fill]align][sign][#][0][width][,][.precision][verb].
type specParts struct {
	aligned, alternate, zero, grouped, hasPrecision bool
	verb                                            string // all that is left
}

func readSpec(spec string) (parts specParts) {
	const alignments = "<>=^"
	skip := func(oneOf string) bool {
		found := spec != "" && strings.IndexByte(oneOf, spec[0]) >= 0
		if found {
			spec = spec[1:]
		}
		return found
	}
	if fill := text.Width(spec[0]); fill < len(spec) && strings.IndexByte(alignments, spec[fill]) >= 0 {
		spec = spec[fill:]
	}
	parts.aligned = skip(alignments)
	skip("+- ")
	parts.alternate, parts.zero = skip("#"), skip("0")
	spec = afterDigits(spec)
	parts.grouped, parts.hasPrecision = skip(","), skip(".")
	if parts.verb = spec; parts.hasPrecision {
		parts.verb = afterDigits(spec)
	}
	return parts
}

func afterDigits(s string) string {
	for s != "" && isDigit(s[0]) {
		s = s[1:]
	}
	return s
}

// layOut formats a string or a number as a spec says, which is not empty. It refuses what only Python 3 accepts.
func layOut(t *thread, v value, spec string) (value, error) {
	parts, kind := readSpec(spec), v.Kind()
	switch isUnknown := parts.verb == "_" || parts.verb == "z" || parts.verb == " "; {
	case text.Len(parts.verb) > 1:
		return valueError(t, "Invalid conversion specification")
	case isUnknown && parts.grouped:
		return valueError(t, "Cannot specify ',' with '%s'.", parts.verb)
	case isUnknown:
		return valueError(t, "Unknown format code '%s' for object of type '%s'", parts.verb, t.TypeName(v))
	case parts.verb == "" && !parts.hasPrecision && (kind == object.KindFloat || kind == object.KindComplex):
		spec += strPrecision
	}
	laidOut, err := format.Value(t, v, spec)
	switch {
	case parts.verb == "c" && (t.Matches(err, object.OverflowError) && !isLong(v) || err == nil && v.Big().BitLen() > 8):
		return fail(t.Errorf(object.OverflowError, "%%c arg not in range(0x100)"))
	case err != nil:
		return fail(err)
	case kind == object.KindStr && parts.zero && !parts.aligned:
		return valueError(t, "'=' alignment not allowed in string format specifier")
	case parts.alternate && (kind != object.KindInt || strings.ContainsAny(parts.verb, "eEfFgG%")):
		return valueError(t, "Alternate form (#) not allowed in %s format specifier", pick(kind == object.KindComplex, "complex", "float"))
	}
	return laidOut, nil
}
