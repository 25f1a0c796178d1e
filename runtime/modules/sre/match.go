package sre

import (
	"fmt"
	"unsafe"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type match struct {
	object.Header
	source                value
	pattern               *pattern
	start, end, lastGroup int
	marks                 []int
}

// allocateMatch puts the marks of a few groups in the same allocation.
func allocateMatch(marks int) *match {
	switch {
	case marks <= 2:
		return withMarks[[2]int](marks)
	case marks <= 6:
		return withMarks[[6]int](marks)
	case marks <= 10:
		return withMarks[[10]int](marks)
	case marks <= 16:
		return withMarks[[16]int](marks)
	}
	return &match{marks: make([]int, marks)}
}

func withMarks[Room any](count int) *match {
	block := new(struct {
		match
		room Room
	})
	block.marks = unsafe.Slice((*int)(unsafe.Pointer(&block.room)), count)
	return &block.match
}

// index converts an offset, or -1.
func (m *match) index(offset int) int {
	if offset > 0 && m.source.Kind() == object.KindStr {
		return m.source.Str().IndexAt(offset)
	}
	return offset
}

var matchType = object.Declare[match]("re.Match", nil)

func init() {
	matchType.Items = func(v value) int { return 2 * (object.As[match](v).pattern.groups + 1) }
	matchType.Define(func(b *object.Builder) {
		b.Doc("What a regular expression found. A Match is always true.")
		b.Slots.Repr, b.Slots.GetItem = matchRepr, matchItem
		b.Method("group($self, /, *groups)", "Return the text of one group, by number or name, or a tuple for several. Group 0 is the whole match.", matchGroup)
		b.Method("start($self, group=0, /)", "Return the index at which a group starts.", position(func(t *thread, m *match, group int) value {
			return t.Int(m.index(m.marks[2*group]))
		}))
		b.Method("end($self, group=0, /)", "Return the index just after a group.", position(func(t *thread, m *match, group int) value {
			return t.Int(m.index(m.marks[2*group+1]))
		}))
		b.Method("span($self, group=0, /)", "Return the start and end of a group.", position(span))
		b.Method("groups($self, /, default=None)", "Return the text of every group, with default for those that took no part.", matchGroups)
		b.Method("groupdict($self, /, default=None)", "Return the text of the named groups, with default for those that took no part.", matchGroupDict)
		b.Method("expand($self, /, template)", "Fill in the group references of a template, as sub does.", matchExpand)
		defineCopying(b)
		b.Member("string", "The string that was searched.", getter(func(_ *thread, m *match) value { return m.source }), nil)
		b.Member("re", "The Pattern that matched.", getter(func(_ *thread, m *match) value { return m.pattern.Value() }), nil)
		b.Member("pos", "The index at which the search began.", getter(func(t *thread, m *match) value { return t.Int(m.index(m.start)) }), nil)
		b.Member("endpos", "The index at which the search was to stop.", getter(func(t *thread, m *match) value { return t.Int(m.index(m.end)) }), nil)
		b.GetSet("lastindex", "The number of the group that closed last.", getter(lastIndex), nil)
		b.GetSet("lastgroup", "The name of the group that closed last.", getter(lastName), nil)
		b.GetSet("regs", "", getter(spans), nil)
	})
}

func getter(get func(*thread, *match) value) object.UnaryFunc {
	return func(t *thread, self value) (value, error) { return get(t, object.As[match](self)), nil }
}

func position(get func(t *thread, m *match, group int) value) object.Native {
	return func(t *thread, self value, args object.Args) (value, error) {
		m := object.As[match](self)
		group, err := m.number(t, args.Opt(0))
		if err != nil {
			return object.Nil, err
		}
		return get(t, m, group), nil
	}
}

func span(t *thread, m *match, group int) value {
	return container.Row(t, t.Int(m.index(m.marks[2*group])), t.Int(m.index(m.marks[2*group+1])))
}

func spans(t *thread, m *match) value {
	all := t.MakeTuple(m.pattern.groups + 1)
	for group := range all.Items {
		all.Items[group] = span(t, m, group)
	}
	return all.Value()
}

func lastIndex(t *thread, m *match) value {
	if m.lastGroup < 0 {
		return object.None
	}
	return t.Int(m.lastGroup)
}

func lastName(_ *thread, m *match) value {
	if m.lastGroup < 0 || m.lastGroup >= m.pattern.names.Len() {
		return object.None
	}
	return m.pattern.names.Items[m.lastGroup]
}

// number resolves a group's number or name; an omitted one is the whole match.
func (m *match) number(t *thread, key value) (group int, err error) {
	switch {
	case key.IsNil():
	case key.IsInt():
		group = key.Int()
	case !key.IsExactStr() && t.HasIndex(key):
		group, err = t.ToIndex(key, nil)
	case m.pattern.numbers.Len() == 0:
		group = -1
	default:
		if key, err = m.pattern.numbers.Get(t, key); !key.IsInt() {
			group = -1
		} else {
			group = key.Int()
		}
	}
	if err == nil && (group < 0 || group > m.pattern.groups) {
		err = t.Errorf(object.IndexError, "no such group")
	}
	return group, err
}

func (m *match) text(t *thread, key, fallback value) (value, error) {
	group, err := m.number(t, key)
	if err != nil {
		return object.Nil, err
	}
	return m.textOf(t, group, fallback)
}

func (m *match) textOf(t *thread, group int, fallback value) (value, error) {
	if m.marks[2*group] < 0 {
		return fallback, nil
	} else if m.source.IsExactStr() {
		return piece(t, m.source.Str(), m.marks[2*group], m.marks[2*group+1]), nil
	}
	s, err := newSubject(t, m.source)
	if err != nil {
		return object.Nil, err
	}
	return s.slice(t, m.marks[2*group], m.marks[2*group+1]), nil
}

func matchItem(t *thread, self, key value) (value, error) {
	return object.As[match](self).text(t, key, object.None)
}

func matchGroup(t *thread, self value, args object.Args) (_ value, err error) {
	if len(args) <= 1 {
		return matchItem(t, self, args.Opt(0))
	}
	texts := t.MakeTuple(len(args))
	for i, key := range args {
		if texts.Items[i], err = matchItem(t, self, key); err != nil {
			return object.Nil, err
		}
	}
	return texts.Value(), nil
}

func matchGroups(t *thread, self value, args object.Args) (_ value, err error) {
	m := object.As[match](self)
	texts, fallback := t.MakeTuple(m.pattern.groups), args.Opt(0).Or(object.None)
	for i := range texts.Items {
		if texts.Items[i], err = m.textOf(t, i+1, fallback); err != nil {
			return object.Nil, err
		}
	}
	return texts.Value(), nil
}

func matchGroupDict(t *thread, self value, args object.Args) (value, error) {
	m := object.As[match](self)
	texts := t.NewDictSized(object.GrownDictRoom(m.pattern.numbers.Len()))
	for _, entry := range m.pattern.numbers.Entries() {
		if entry.Key.IsNil() {
			continue
		}
		text, err := m.text(t, entry.Value, args.Opt(0).Or(object.None))
		if err != nil {
			return object.Nil, err
		}
		texts.Add(entry.Key, entry.Hash, text)
	}
	return texts.Value(), nil
}

func matchRepr(t *thread, self value) (value, error) {
	m := object.As[match](self)
	text, err := matchItem(t, self, object.Nil)
	if err != nil {
		return object.Nil, err
	}
	repr, err := shortRepr(t, text, 50)
	return t.Str(fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.index(m.marks[0]), m.index(m.marks[1]), repr)), err
}
