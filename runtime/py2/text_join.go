package py2

import (
	"slices"
	"strings"

	"obtype/runtime/object"
)

// joinPlainly returns Nil unless there are several strings, of which none needs decoding.
func joinPlainly(t *thread, self, sequence value) (value, error) {
	items := sequence.Tuple().Items
	if len(items) < 2 {
		return object.Nil, nil
	}
	wide := isUnicode(self)
	for _, item := range items {
		if !item.IsExactStr() {
			if wide = true; !isExactUnicode(item) {
				return object.Nil, nil
			}
		}
	}
	if wide && (!readsAsUnicode(self) || slices.ContainsFunc(items, func(v value) bool { return !readsAsUnicode(v) })) {
		return object.Nil, nil
	}
	joined, err := worldOf(t).plainJoin.Fn(t, self, arguments{sequence})
	if wide {
		joined = widen(t, joined)
	}
	return joined, err
}

func join(t *thread, self value, args arguments) (_ value, err error) {
	source := args[0]
	if kind := source.Exact(); kind != object.KindList && kind != object.KindTuple {
		if source, err = t.Iter(source); t.Matches(err, object.TypeError) {
			return typeError(t, "can only join an iterable")
		} else if err != nil {
			return fail(err)
		}
	} else if joined, err := joinPlainly(t, self, source); !joined.IsNil() || err != nil {
		return joined, err
	}
	items, err := t.Collect(source)
	if err != nil {
		return fail(err)
	}
	if source.Exact() != object.KindList && source.Exact() != object.KindTuple {
		if joined, err := joinPlainly(t, self, t.NewList(items).Value()); !joined.IsNil() || err != nil {
			return joined, err
		}
	}
	if len(items) == 1 && (isExactUnicode(items[0]) || items[0].IsExactStr() && isStr(self)) {
		return items[0], nil // so the separator need not be ASCII
	}
	odd := slices.IndexFunc(items, func(v value) bool { return v.Kind() != object.KindStr || isUnicode(v) })
	wide, separator := isUnicode(self) || odd >= 0 && isUnicode(items[odd]), self.Str().S
	if wide && len(items) > 1 {
		if separator, err = textOf(t, self); err != nil {
			return fail(err)
		}
	}
	parts, size := make([]string, len(items)), 0
	for i, item := range items {
		if item.Kind() != object.KindStr {
			return typeError(t, "sequence item %d: expected %s, %s found", i, pick(wide, "string or Unicode", "string"), t.TypeName(item))
		}
		if parts[i] = item.Str().S; wide {
			if parts[i], err = textOf(t, item); err != nil {
				return fail(err)
			}
		}
		size += len(parts[i]) + len(separator)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return fail(err)
	}
	return textResult(t, strings.Join(parts, separator), wide), nil
}
