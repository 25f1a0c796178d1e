package strs

import (
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// template is the unread part of a string for str.format.
type template string

// segment is literal text, then perhaps {name!conversion:spec}.
type segment struct {
	literal, name, spec string
	conversion          rune
	hasField            bool
}

func malformed(t *thread, complaint string) error {
	return t.Errorf(object.ValueError, "%s", complaint)
}

// next reads into a zero segment, from a template that is not empty.
func (rest *template) next(t *thread, seg *segment) (err error) {
	s, at := string(*rest), 0
	for at < len(s) && s[at] != '{' && s[at] != '}' {
		at++
	}
	switch {
	case at == len(s):
		seg.literal, *rest = s, ""
	case at+1 < len(s) && s[at+1] == s[at]:
		seg.literal, *rest = s[:at+1], template(s[at+2:])
	case s[at] == '}' || at+1 == len(s):
		err = malformed(t, "Single '"+s[at:at+1]+"' encountered in format string")
	case s[at+1] == '}':
		seg.literal, seg.hasField, *rest = s[:at], true, template(s[at+2:])
	default:
		seg.literal, seg.hasField = s[:at], true
		*rest, err = seg.readField(t, s[at+1:])
	}
	return err
}

func (seg *segment) readField(t *thread, s string) (template, error) {
	at, inBrackets := 0, false
	for ; at < len(s) && (inBrackets || s[at] != '}' && s[at] != ':' && s[at] != '!'); at++ {
		if s[at] == '{' && !inBrackets {
			return "", malformed(t, "unexpected '{' in field name")
		}
		inBrackets = s[at] == '[' || inBrackets && s[at] != ']'
	}
	switch seg.name, s = s[:at], s[at:]; {
	case s == "":
		return "", malformed(t, "expected '}' before end of string")
	case s == "!":
		return "", malformed(t, "end of string while looking for conversion specifier")
	case s[0] == '!':
		conversion, width := text.Decode(s[1:])
		if seg.conversion, s = conversion, s[1+width:]; s != "" && s[0] != '}' && s[0] != ':' {
			return "", malformed(t, "expected ':' after conversion specifier")
		}
	}
	depth := 0
	for i, c := range []byte(s) {
		switch {
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case c == '}':
			seg.spec = s[min(i, 1):i]
			return template(s[i+1:]), nil
		}
	}
	return "", malformed(t, "unmatched '{' in format spec")
}

// accessors is the unread part of a field name after the argument, as in ".a[0]".
type accessors string

func splitFieldName(name string) (argument string, rest accessors) {
	at := 0
	for at < len(name) && name[at] != '.' && name[at] != '[' {
		at++
	}
	return name[:at], accessors(name[at:])
}

// next reads an attribute's name or an item's key, if any accessors are left.
func (rest *accessors) next(t *thread) (isAttribute bool, key value, err error) {
	s, name, number := string(*rest), "", -1
	switch s[0] {
	case '.':
		name, *rest = splitFieldName(s[1:])
	case '[':
		inside, after, closed := strings.Cut(s[1:], "]")
		if !closed {
			return false, key, malformed(t, "Missing ']' in format string")
		}
		name, *rest = inside, accessors(after)
		number, err = fieldNumber(t, name)
	default:
		err = malformed(t, "Only '.' or '[' may follow ']' in format field specifier")
	}
	if err == nil && name == "" {
		err = malformed(t, "Empty attribute in format string")
	}
	return s[0] == '.', numberOrName(t, number, name), err
}

func numberOrName(t *thread, number int, name string) value {
	if number >= 0 {
		return t.Int(number)
	}
	return t.Str(name)
}

// fieldNumber returns the number that name spells, or -1.
func fieldNumber(t *thread, name string) (int, error) {
	n := -1
	for name != "" {
		r, width := text.Decode(name)
		digit := text.DecimalValue(r)
		if digit < 0 {
			return -1, nil
		}
		if n > (math.MaxInt-digit)/10 {
			return -1, malformed(t, "Too many decimal digits in format string")
		}
		n, name = max(n, 0)*10+digit, name[width:]
	}
	return n, nil
}
