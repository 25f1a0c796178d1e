package strs

import (
	"math"
	"strings"

	"obtype/runtime/format"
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
	// first and accessors are the halves of name, and number is what first spells, or -1.
	first     string
	accessors accessors
	number    int
	// nested says that spec has fields of its own. If not, layout remembers what it means.
	nested bool
	layout format.Spec
}

// compiled is the segments of a template as far as they are well formed, and the rest of it.
type compiled struct {
	source   *object.Str
	segments []segment
	rest     template
}

// templates holds the strs that were last formatted, by address.
type templates struct {
	recent [64]compiled `ref:"-"`
}

// compile leaves a str unread when it first meets it, since many are made for one use.
func compile(t *thread, source *object.Str) ([]segment, template) {
	const longest = 4096
	if len(source.S) > longest {
		return nil, template(source.S)
	}
	recent := &object.State[templates](t).recent
	c := &recent[uint(source.Value().ID())*0x9E3779B97F4A7C15>>32%uint(len(recent))]
	if c.source != source {
		*c = compiled{source: source, rest: template(source.S)}
		return nil, c.rest
	}
	for rest := c.rest; rest != ""; c.rest = rest {
		var seg segment
		if rest.read(t, &seg) != nil {
			break
		}
		c.segments = append(c.segments, seg)
	}
	return c.segments, c.rest
}

// read is next, and works out the rest of the segment too.
func (rest *template) read(t *thread, seg *segment) (err error) {
	if err = rest.next(t, seg); err != nil {
		return err
	}
	seg.first, seg.accessors = splitFieldName(seg.name)
	seg.nested = seg.spec != "" && strings.IndexByte(seg.spec, '{') >= 0
	seg.number, err = fieldNumber(t, seg.first)
	return err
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
