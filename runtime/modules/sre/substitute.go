package sre

import (
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/regex"
	"obtype/runtime/types/container"
)

// template is a parsed replacement: a literal, then a group and a literal any number of times.
type template struct {
	object.Header
	literals []value
	groups   []int
}

var templateType = object.Declare[template]("_sre.SRE_Template", nil)

func newTemplate(t *thread, _ value, args object.Args) (value, error) {
	if args[1].Kind() != object.KindList {
		return object.Nil, t.ArgumentError("template", "argument 2", "list", args[1])
	}
	items, tpl := args[1].List().Items, object.Make[template](t, templateType)
	valid := len(items)%2 == 1
	for i, item := range items {
		if i%2 == 0 {
			tpl.literals = append(tpl.literals, item)
			continue
		}
		if item.Kind() != object.KindInt {
			return object.Nil, t.Errorf(object.TypeError, "an integer is required")
		}
		group, fits := item.Small()
		tpl.groups, valid = append(tpl.groups, group), valid && fits && group >= 0
	}
	if !valid {
		return object.Nil, t.Errorf(object.TypeError, "invalid template")
	}
	return tpl.Value(), nil
}

// parseTemplate asks re, which keeps a cache and so needs a hashable key.
func parseTemplate(t *thread, p *pattern, source value) (*template, error) {
	if p.lastTemplate != nil && source.Is(p.lastReplacement) {
		return p.lastTemplate, nil
	}
	parse, err := t.ImportFrom("re", "_compile_template")
	if err != nil {
		return nil, err
	}
	parsed, err := t.Call(parse, p.Value(), source)
	if t.Matches(err, object.TypeError) && source.Exact() != object.KindStr && source.Exact() != object.KindBytes {
		var plain value // source may only be unhashable, or not contiguous
		if source.Kind() == object.KindStr {
			plain, err = t.Str(source.Str().S), nil
		} else if t.TypeOf(source).Slots.Buffer != nil {
			plain, err = t.Call(t.Type(object.BytesType).Value(), source)
		}
		if err == nil {
			parsed, err = t.Call(parse, p.Value(), plain)
		}
	}
	if err != nil {
		return nil, err
	}
	if !t.HasType(parsed, templateType) {
		return nil, t.Errorf(object.RuntimeError, "the result of compiling a replacement string is %s", t.TypeName(parsed))
	}
	if source.Exact() == object.KindStr || source.Exact() == object.KindBytes {
		p.lastReplacement, p.lastTemplate = source, object.As[template](parsed)
	}
	return object.As[template](parsed), nil
}

// output collects the pieces of a result, and complains of a wrong one as join does.
type output struct {
	of     subject
	data   []byte
	pieces int
}

func (o *output) addPart(start, end int) {
	if start < end {
		o.data = append(o.data, o.of.part(start, end)...)
		o.pieces++
	}
}

func (o *output) add(t *thread, v value) error {
	piece, err := newSubject(t, v)
	switch {
	case err == nil && piece.isText() == o.of.isText():
		if piece.data != "" {
			o.data = append(o.data, piece.data...)
			o.pieces++
		}
		return t.CheckSize(len(o.data), 1)
	case o.of.isText():
		return t.Errorf(object.TypeError, "sequence item %d: expected str instance, %s found", o.pieces, t.TypeName(v))
	}
	return t.Errorf(object.TypeError, "sequence item %d: expected a bytes-like object, %s found", o.pieces, t.TypeName(v))
}

// clash is the error of a template that is not of the subject's type: the first group to be filled in does not fit it.
func (tpl *template) clash(t *thread, of *subject, marks []int) error {
	place := 1
	for i, group := range tpl.groups {
		if group < len(marks)/2 && marks[2*group] >= 0 {
			wrong := output{of: subject{source: tpl.literals[0]}, pieces: place}
			return wrong.add(t, of.slice(t, marks[2*group], marks[2*group+1]))
		} else if literal, _ := newSubject(t, tpl.literals[i+1]); literal.data != "" {
			place++
		}
	}
	return nil
}

func (o *output) expand(t *thread, tpl *template, marks []int) error {
	if first := tpl.literals[0]; first.IsHeap() && (first.Kind() == object.KindStr) != o.of.isText() {
		if err := tpl.clash(t, &o.of, marks); err != nil {
			return err
		}
	}
	for i, literal := range tpl.literals {
		if err := o.add(t, literal); err != nil || i == len(tpl.groups) {
			return err
		}
		group := tpl.groups[i]
		if group >= len(marks)/2 {
			return t.Errorf(object.IndexError, "no such group")
		}
		o.addPart(marks[2*group], marks[2*group+1])
	}
	return nil
}

func matchExpand(t *thread, self value, args object.Args) (value, error) {
	m := object.As[match](self)
	tpl, err := parseTemplate(t, m.pattern, args[0])
	if err != nil {
		return object.Nil, err
	}
	if tpl.groups == nil {
		return tpl.literals[0], nil
	}
	s, err := newSubject(t, m.source)
	if err != nil {
		return object.Nil, err
	}
	out := output{of: s}
	err = out.expand(t, tpl, m.marks)
	return s.join(t, out.data), err
}

func sub(t *thread, self value, args object.Args) (value, error) {
	result, _, err := substitute(t, self, args)
	return result, err
}

func subn(t *thread, self value, args object.Args) (value, error) {
	result, count, err := substitute(t, self, args)
	if err != nil {
		return object.Nil, err
	}
	return t.Tuple(result, t.Int(count)), nil
}

// replacement is the repl of sub: a function, a template or a literal.
type replacement struct {
	given    value
	callable bool
	template *template
}

func newReplacement(t *thread, p *pattern, given value) (r replacement, err error) {
	if r = (replacement{given: given, callable: t.IsCallable(given)}); r.callable {
		return r, nil
	}
	if s, notText := newSubject(t, given); notText != nil || strings.Contains(s.data, `\`) {
		r.template, err = parseTemplate(t, p, given)
	}
	return r, err
}

func (r *replacement) write(t *thread, out *output, c *cursor, marks []int, lastGroup int) error {
	switch {
	case r.template != nil:
		return out.expand(t, r.template, marks)
	case !r.callable:
		return out.add(t, r.given)
	}
	result, err := t.Call(r.given, c.newMatch(t, marks, lastGroup))
	if err != nil || result.IsNone() {
		return err
	}
	return out.add(t, result)
}

// mostSpare bounds the bytes that each pattern keeps for its next substitution.
const mostSpare = 16 << 10

func substitute(t *thread, self value, args object.Args) (result value, count int, err error) {
	limit, err := container.IntOr(t, args.Opt(2), 0)
	if err != nil {
		return object.Nil, 0, err
	}
	r, err := newReplacement(t, object.As[pattern](self), args[0])
	if err != nil {
		return object.Nil, 0, err
	}
	var c cursor
	if err := c.open(t, self, args[1], object.Nil, object.Nil); err != nil {
		return object.Nil, 0, err
	}
	out, rest := output{of: c.subject}, 0
	for ; limit == 0 || count < limit; count++ {
		marks, lastGroup, err := c.next(t, regex.Search)
		if err != nil {
			return object.Nil, 0, err
		}
		if marks == nil {
			break
		}
		if count == 0 {
			out.data, c.pattern.spare = slices.Grow(c.pattern.spare, len(c.data)+len(c.data)/8), nil
		}
		out.addPart(rest, marks[0])
		rest = marks[1]
		if err := r.write(t, &out, &c, marks, lastGroup); err != nil {
			return object.Nil, 0, err
		}
	}
	if count == 0 {
		return c.slice(t, 0, c.end), 0, nil
	}
	out.addPart(rest, c.end)
	if cap(out.data) <= mostSpare {
		c.pattern.spare = out.data[:0]
	}
	return c.join(t, out.data), count, nil
}
