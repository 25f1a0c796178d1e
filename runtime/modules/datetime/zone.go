package datetime

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

var zoneMethods = [...]struct{ name, doc string }{
	{"tzname", "Return the zone's name at a time."},
	{"utcoffset", "Return how far the zone is ahead of UTC at a time."},
	{"dst", "Return how much of the offset at a time is daylight saving."},
}

const fromUTCDoc = "Take a datetime in this zone for one in UTC, and return the local time."

func defineZoneInfo(b *object.Builder) {
	b.Doc("The base of time zones.")
	b.Slots.New, b.Slots.GetAttr = object.NewEmpty[object.Header], object.GenericGetAttr
	for _, m := range zoneMethods {
		b.Method(m.name+"($self, dt, /)", m.doc, func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Nil, t.Errorf(object.NotImplementedError, "a tzinfo subclass must implement %s()", m.name)
		})
	}
	b.Method("fromutc($self, dt, /)", fromUTCDoc, fromUTC)
	container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		args, err := t.GetAttrString(self, "__getinitargs__")
		if err == nil {
			args, err = t.Call(args)
		} else if t.Matches(err, object.AttributeError) {
			args, err = t.Tuple(), nil
		}
		if err != nil {
			return object.Nil, err
		}
		state, err := t.CallMethod(self, "__getstate__")
		return object.OrError(t.Tuple(t.TypeOf(self).Value(), args, state), err)
	})
}

func checkOwnTime(t *object.Thread, zone, v object.Value) error {
	switch {
	case !t.HasType(v, dateTimeType):
		return t.Errorf(object.TypeError, "fromutc: argument must be a datetime")
	case !momentOf(v).zone.Is(zone):
		return t.Errorf(object.ValueError, "fromutc: dt.tzinfo is not self")
	}
	return nil
}

func requiredOffset(t *object.Thread, m *moment, method, complaint string) (delta, error) {
	o, err := m.offset(t, method)
	if err == nil && !o.known {
		err = t.Errorf(object.ValueError, "fromutc: %s", complaint)
	}
	return o.delta, err
}

// fromUTC goes to standard time, and then adds the daylight saving that holds there.
func fromUTC(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if err := checkOwnTime(t, self, args[0]); err != nil {
		return object.Nil, err
	}
	m := momentOf(args[0])
	whole, err := requiredOffset(t, m, "utcoffset", "non-None utcoffset() result required")
	if err != nil {
		return object.Nil, err
	}
	saving, err := requiredOffset(t, m, "dst", "non-None dst() result required")
	if err != nil {
		return object.Nil, err
	}
	standard, err := m.shifted(t, whole.plus(saving.neg()))
	if err == nil {
		err = checkOwnTime(t, self, standard)
	}
	if err == nil {
		saving, err = requiredOffset(t, momentOf(standard), "dst", "tz.dst() gave inconsistent results; cannot convert")
	}
	if err != nil {
		return object.Nil, err
	}
	return momentOf(standard).shifted(t, saving)
}

// fixedZone is a timezone; name may be Nil.
type fixedZone struct {
	object.Header
	offset, name object.Value
}

func (z *fixedZone) delta() delta { return object.As[deltaObject](z.offset).delta }

func (z *fixedZone) isUTC() bool { return z.name.IsNil() && z.delta() == delta{} }

func utc(t *object.Thread) object.Value { return t.Type(fixedZoneType).Dict.GetString("utc") }

func newFixedZone(t *object.Thread, offset, name object.Value) object.Value {
	z := object.Make[fixedZone](t, fixedZoneType)
	z.offset, z.name = offset, name
	return z.Value()
}

func constructFixedZone(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if err := checkType(t, "timezone", "argument 1", args[0], deltaType); err != nil {
		return object.Nil, err
	}
	switch d, name := object.As[deltaObject](args[0]).delta, args.Opt(1); {
	case !name.IsNil() && name.Kind() != object.KindStr:
		return object.Nil, t.ArgumentError("timezone", "argument 2", "str", name)
	case !d.isOffset():
		return object.Nil, t.Errorf(object.ValueError, "%s, not %s.", offsetRule, t.ReprOr(args[0]))
	case name.IsNil() && d == delta{}:
		return utc(t), nil
	default:
		return newFixedZone(t, args[0], name), nil
	}
}

func (z *fixedZone) str(t *object.Thread) (object.Value, error) {
	if z.isUTC() {
		return t.Str("UTC"), nil
	}
	return z.name.Or(t.Str("UTC" + offset{z.delta(), true}.format(":"))), nil
}

func (z *fixedZone) repr(t *object.Thread) (object.Value, error) {
	switch {
	case z.isUTC():
		return t.Str("datetime.timezone.utc"), nil
	case z.name.IsNil():
		return t.Sprintf("datetime.timezone(%s)", z.offset)
	}
	return t.Sprintf("datetime.timezone(%s, %s)", z.offset, z.name)
}

func defineFixedZone(b *object.Builder) {
	t, s := b.T, b.Slots
	b.Doc("timezone(offset[, name])\n\nA zone that is always the same distance from UTC.")
	b.Constructor("timezone(offset, name=<unrepresentable>)", constructFixedZone)
	s.Repr, s.Str = unary((*fixedZone).repr), unary((*fixedZone).str)
	s.Hash = func(t *object.Thread, self object.Value) (int64, error) {
		return t.Hash(object.As[fixedZone](self).offset)
	}
	s.Compare = func(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
		if !op.IsEquality() || !t.HasType(other, fixedZoneType) {
			return object.NotImplemented, nil
		}
		return object.Bool(op.Holds(object.As[fixedZone](self).delta().compare(object.As[fixedZone](other).delta()))), nil
	}
	for _, m := range zoneMethods {
		b.Method(m.name+"($self, dt, /)", m.doc, method(func(z *fixedZone, t *object.Thread, args object.Args) (object.Value, error) {
			switch {
			case !args[0].IsNone() && !t.HasType(args[0], dateTimeType):
				return object.Nil, t.Errorf(object.TypeError, "%s(dt) argument must be a datetime instance or None, not %s", m.name, t.TypeName(args[0]))
			case m.name == "tzname":
				return z.str(t)
			case m.name == "dst":
				return object.None, nil
			}
			return z.offset, nil
		}))
	}
	b.Method("fromutc($self, dt, /)", fromUTCDoc, method(func(z *fixedZone, t *object.Thread, args object.Args) (object.Value, error) {
		if err := checkOwnTime(t, z.Value(), args[0]); err != nil {
			return object.Nil, err
		}
		return momentOf(args[0]).shifted(t, z.delta())
	}))
	b.Method("__getinitargs__($self, /)", "Return the arguments that would make the zone again.",
		nullary(func(z *fixedZone, t *object.Thread) (object.Value, error) {
			if z.name.IsNil() {
				return t.Tuple(z.offset), nil
			}
			return t.Tuple(z.offset, z.name), nil
		}))
	b.Set("utc", newFixedZone(t, constant(t, delta{}), object.Nil))
	b.Set("min", newFixedZone(t, constant(t, delta{-1, minute}), object.Nil))
	b.Set("max", newFixedZone(t, constant(t, delta{0, day - minute}), object.Nil))
}
