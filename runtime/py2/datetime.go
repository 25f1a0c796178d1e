package py2

import (
	"strings"

	"obtype/runtime/modules/datetime"
	"obtype/runtime/object"
)

func init() {
	amendments["datetime.timedelta"] = amendDuration
	amendments["datetime.date"] = func(b *builder) {
		amendMoment(b)
		calendar := methodDef(b.Added("isocalendar"))
		b.Method("isocalendar($self, /)", calendar.Doc, func(t *thread, self value, _ arguments) (value, error) {
			named, err := calendar.Call(t, self, nil, nil)
			if err != nil {
				return fail(err)
			}
			return t.Tuple(named.Tuple().Items...), nil
		})
	}
	amendments["datetime.datetime"] = func(b *builder) {
		amendMoment(b)
		convert := methodDef(b.Added("astimezone"))
		b.Method("astimezone($self, /, tz)", convert.Doc, func(t *thread, self value, args arguments) (value, error) {
			if offset, err := t.CallMethod(self, "utcoffset"); err != nil {
				return fail(err)
			} else if offset.IsNone() {
				return valueError(t, "astimezone() cannot be applied to a naive datetime")
			}
			return convert.Call(t, withoutSubclass(t, self), args, nil)
		})
		b.Set("strptime", b.T.NewBuiltin(object.NewRawDef("strptime", "", refusal("datetime.strptime")), object.None).Value())
	}
	amendments["datetime.tzinfo"] = func(b *builder) { b.RawMethod("__reduce__", "", refusal("copying or pickling a tzinfo")) }
	amendments["datetime.time"] = func(b *builder) {
		amendMoment(b)
		b.Slots.Bool = func(t *thread, self value) (bool, error) { // midnight is false
			state, zone, err := stateOf(t, self)
			if err == nil && zone != nil {
				err = unsupported(t, "the truth of a time with a tzinfo")
			}
			return err == nil && strings.Trim(state.Str().S, "\x00") != "", err
		}
	}
}

// refuseOrdering makes <, >, <= and >= with another type an error, where 2.7 would order the two by their types.
func refuseOrdering(b *builder) {
	compare := b.Slots.Compare
	b.Slots.Compare = func(t *thread, self, other value, op object.CompareOp) (value, error) {
		if op.IsEquality() && t.TypeOf(self).Native() == t.TypeOf(other).Native() {
			if _, err := compare(t, self, other, object.Lt); err != nil { // one has a zone, and one has none
				return fail(err)
			}
		}
		result, err := compare(t, self, other, op)
		if !result.IsNotImplemented() {
			return result, err
		} else if method, _ := t.OptionalAttrString(other, "timetuple"); !method.IsNil() {
			return result, nil
		} else if op.IsEquality() {
			return object.Bool(op == object.Ne), nil
		}
		return typeError(t, "can't compare %s to %s", t.TypeName(self), t.TypeName(other))
	}
}

func amendDuration(b *builder) {
	refuseOrdering(b)
	datetime.RoundHalvesAway(b)
	s := b.Slots
	for _, op := range [...]object.BinaryOp{object.Mul, object.FloorDiv} {
		f := s.Binary[op]
		s.Binary[op] = func(t *thread, x, y value) (value, error) {
			if x.Kind() != object.KindInt && y.Kind() != object.KindInt {
				return object.NotImplemented, nil
			}
			return f(t, x, y)
		}
	}
	s.Binary[division], s.Binary[object.TrueDiv], s.Binary[object.Mod], s.Binary[object.DivMod] = s.Binary[object.FloorDiv], nil, nil, nil
	reduce := methodDef(b.Added("__reduce__"))
	s.Repr = func(t *thread, self value) (value, error) {
		recipe, err := reduce.Call(t, self, nil, nil)
		if err != nil {
			return fail(err)
		}
		fields := strings.Trim(t.ReprOr(recipe.Tuple().Items[1]), "()")
		return t.Sprintf("%s(%s)", t.TypeName(self), strings.TrimSuffix(strings.TrimSuffix(fields, ", 0"), ", 0"))
	}
}

// momentReducers holds Python 3's __reduce__ for each of date, time and datetime.
type momentReducers struct {
	of map[*object.Spec]*object.NativeDef `ref:"-"`
}

// stateOf returns the fields of a date or a time, packed in a str, and its tzinfo if it has one.
func stateOf(t *thread, self value) (state value, zone []value, err error) {
	recipe, err := object.State[momentReducers](t).of[t.TypeOf(self).Native()].Call(t, self, nil, nil)
	if err != nil {
		return object.Nil, nil, err
	}
	args := recipe.Tuple().Items[1].Tuple().Items
	return newStr(t, args[0].Bytes().S), pick(len(args) > 1, args[1:], nil), nil
}

func amendMoment(b *builder) {
	reducers := object.State[momentReducers](b.T)
	if reducers.of == nil {
		reducers.of = map[*object.Spec]*object.NativeDef{}
	}
	reducers.of[b.Type.Spec()] = methodDef(b.Added("__reduce__"))
	refuseOrdering(b)
	b.Method("__reduce__($self, /)", "Say how to rebuild the value.", func(t *thread, self value, _ arguments) (value, error) {
		state, zone, err := stateOf(t, self)
		return object.OrError(t.Tuple(t.TypeOf(self).Value(), t.Tuple(append([]value{state}, zone...)...)), err)
	})
	hash := b.Slots.Hash
	b.Slots.Hash = func(t *thread, self value) (int64, error) {
		if state, zone, err := stateOf(t, self); err == nil && zone == nil {
			if b.Type.ShortName() == "date" {
				return t.Hash(t.Tuple(state))
			}
			return hashCharacters(state.Str()), nil
		}
		return hash(t, self)
	}
	create := b.Slots.New
	b.Slots.New = func(t *thread, class *object.Type, args []value, keywords *object.Tuple) (value, error) {
		made, err := create(t, class, args, keywords)
		return made, wantingInteger(t, err)
	}
	bypassSubclass(b)
	if format := b.Added("strftime"); !format.IsNil() {
		modern := methodDef(format)
		b.Method("strftime($self, /, format)", modern.Doc, func(t *thread, self value, args arguments) (value, error) {
			layout, err := timeLayout(t, args[0], "string or read-only buffer")
			if err != nil {
				return fail(err)
			} else if year, _ := t.OptionalAttrString(self, "year"); year.IsInt() && year.Int() < 1900 {
				return valueError(t, "year=%d is before 1900; the datetime strftime() methods require year >= 1900", year.Int())
			}
			return modern.Call(t, self, []value{layout}, nil)
		})
		b.Method("__format__($self, format_spec, /)", methodDef(b.Added("__format__")).Doc, func(t *thread, self value, args arguments) (value, error) {
			if args[0].Kind() != object.KindStr {
				return valueError(t, "__format__ expects str or unicode, not %s", t.TypeName(args[0]))
			} else if args[0].Str().S == "" {
				return object.StrResult(t.ToStr(self))
			}
			return t.CallMethod(self, "strftime", args[0])
		})
	}
}

// wantingInteger restates an error about a field that is no integer.
func wantingInteger(t *thread, err error) error {
	if t.Matches(err, object.TypeError) && strings.HasSuffix(err.Error(), "interpreted as an index") {
		return t.Errorf(object.TypeError, "%s", pick(strings.Contains(err.Error(), "'float'"), "integer argument expected, got float", "an integer is required"))
	}
	return err
}

// recast makes the same date or time in another class, without calling that class.
func recast(t *thread, moment value, class *object.Type) (value, error) {
	state, zone, err := stateOf(t, moment)
	if err != nil {
		return fail(err)
	}
	return t.Type(class.Native()).Slots.New(t, class, append([]value{state}, zone...), nil)
}

// withoutSubclass returns a date or a time as an instance of its native type, and leaves anything else alone.
func withoutSubclass(t *thread, v value) value {
	if class := t.TypeOf(v); class.Spec() == nil && object.State[momentReducers](t).of[class.Native()] != nil {
		plain, _ := recast(t, v, t.Type(class.Native())) // the state is known to be good
		return plain
	}
	return v
}

// bypassSubclass follows 2.7, where arithmetic gives the native type, and replace calls no __new__.
func bypassSubclass(b *builder) {
	for op, f := range b.Slots.Binary {
		if f != nil {
			b.Slots.Binary[op] = func(t *thread, x, y value) (value, error) { return f(t, withoutSubclass(t, x), withoutSubclass(t, y)) }
		}
	}
	replace := methodDef(b.Added("replace"))
	b.RawMethod("replace", replace.Doc, func(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
		changed, err := replace.Call(t, withoutSubclass(t, self), args, keywords)
		if err != nil {
			return fail(wantingInteger(t, err))
		}
		return recast(t, changed, t.TypeOf(self))
	})
}
