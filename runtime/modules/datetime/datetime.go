package datetime

import (
	"math"
	"time"

	clocks "obtype/runtime/modules/time"
	"obtype/runtime/object"
)

func defineDateTime(b *object.Builder) {
	b.Doc("datetime(year, month, day, " + clockParameters + ")\n\nA date with a time of day.")
	defineArithmetic(b)
	b.ClassMethod("now($type, /, tz=None)", "Return the present, in a zone or in local time.",
		func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
			return fromInstant(t, class, time.Now(), args.Opt(0))
		})
	b.ClassMethod("utcnow($type, /)", "Return the present in UTC, with no tzinfo.", naiveUTC("utcnow", "now("))
	b.ClassMethod("fromtimestamp($type, /, timestamp, tz=None)", "Return the time of a timestamp, in a zone or in local time.",
		func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
			at, err := instant(t, args[0])
			if err != nil {
				return object.Nil, err
			}
			return fromInstant(t, class, at, args.Opt(1))
		})
	b.ClassMethod("utcfromtimestamp($type, timestamp, /)", "Return the time of a timestamp in UTC, with no tzinfo.",
		naiveUTC("utcfromtimestamp", "fromtimestamp(timestamp, ")).Worded(object.Takes)
	b.ClassMethod("strptime($type, string, format, /)", "Read a time that is written as a format says.", parseByFormat).Worded(object.Takes)
	b.ClassMethod("combine($type, /, date, time, tzinfo=<unrepresentable>)", "Join a date and a time.", combine)
	b.Method("date($self, /)", "Return the date alone.", nullary(func(m *moment, t *object.Thread) (object.Value, error) {
		return checked(t, t.Type(dateType), m.dateOnly(), object.Nil)
	}))
	b.Method("time($self, /)", "Return the time alone, with no tzinfo.", nullary(func(m *moment, t *object.Thread) (object.Value, error) {
		return checked(t, t.Type(timeType), m.on(earliest), object.Nil)
	}))
	b.Method("timetz($self, /)", "Return the time with its tzinfo.", nullary(func(m *moment, t *object.Thread) (object.Value, error) {
		return checked(t, t.Type(timeType), m.on(earliest), m.zone)
	}))
	defineTuple(b)
	b.Method("timestamp($self, /)", "Return the seconds since the start of 1970 in UTC.", nullary((*moment).timestamp))
	b.Method("utctimetuple($self, /)", "Return a time.struct_time in UTC.", nullary((*moment).utcTuple))
	b.Method("isoformat($self, /, sep='T', timespec='auto')", "Write the date, sep, and the time with any fraction and offset.",
		method(func(m *moment, t *object.Thread, args object.Args) (object.Value, error) {
			separator := args.Opt(0).Or(t.Str("T"))
			if separator.Kind() != object.KindStr || separator.Str().Len() != 1 {
				return object.Nil, t.ArgumentError("isoformat", "argument 1", "a unicode character", separator)
			}
			return m.isoClock(t, append(m.appendISODate(make([]byte, 0, isoRoom)), separator.Str().S...), args.Opt(1), "argument 2")
		}))
	b.Method("astimezone($self, /, tz=None)", "Return the same instant in another zone, or in the local one.", method((*moment).inZone))
	defineClock(b)
	defineMoment(b, "year, month, day, "+clockParameters, optionalDate+", "+clockParameters, delta{0, 1}, latest)
}

// instant converts a timestamp, to the nearest microsecond.
func instant(t *object.Thread, timestamp object.Value) (time.Time, error) {
	micros := 0.0
	if timestamp.Kind() == object.KindFloat {
		whole, fraction := math.Modf(timestamp.Real())
		timestamp, micros = t.Float(whole), math.RoundToEven(fraction*second)
	}
	seconds, err := clocks.Seconds(t, timestamp)
	if err != nil {
		return time.Time{}, err
	}
	at, err := clocks.Moment(t, seconds)
	return at.Add(time.Duration(micros) * time.Microsecond), err
}

func fromInstant(t *object.Thread, class object.Value, at time.Time, zone object.Value) (object.Value, error) {
	if zone.IsNilOrNone() {
		return construct(t, class.AsType(), localCivil(at, clocks.Zone(t)), zone)
	}
	if err := checkZone(t, zone); err != nil {
		return object.Nil, err
	}
	inUTC, err := construct(t, class.AsType(), civilOf(at.UTC()), zone)
	if err != nil {
		return object.Nil, err
	}
	return t.CallMethod(zone, "fromutc", inUTC)
}

func naiveUTC(name, successor string) object.Native {
	return func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
		at, err := time.Now(), t.Warnf(object.DeprecationWarning, "datetime.datetime.%s() is deprecated and scheduled for removal in "+
			"a future version. Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.%sdatetime.UTC).", name, successor)
		if err == nil && len(args) > 0 {
			at, err = instant(t, args[0])
		}
		if err != nil {
			return object.Nil, err
		}
		return construct(t, class.AsType(), civilOf(at.UTC()), object.Nil)
	}
}

func parseByFormat(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	for i, position := range [...]string{"argument 1", "argument 2"} {
		if err := checkType(t, "strptime", position, args[i], object.StrType); err != nil {
			return object.Nil, err
		}
	}
	parse, err := t.ImportFrom("_strptime", "_strptime_datetime")
	if err != nil {
		return object.Nil, err
	}
	return t.Call(parse, class, args[0], args[1])
}

func combine(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if err := checkType(t, "combine", "argument 1", args[0], dateType); err != nil {
		return object.Nil, err
	}
	if err := checkType(t, "combine", "argument 2", args[1], timeType); err != nil {
		return object.Nil, err
	}
	clock := momentOf(args[1])
	return construct(t, class.AsType(), clock.on(momentOf(args[0]).civil), args.Opt(2).Or(clock.zone))
}

func (m *moment) timestamp(t *object.Thread) (object.Value, error) {
	if m.zone.IsNil() {
		return t.Float(float64(m.in(clocks.Zone(t)).Unix()) + float64(m.microsecond)/second), nil
	}
	o, err := m.offset(t, "utcoffset")
	if err == nil && !o.known {
		err = t.Errorf(object.TypeError, "can't subtract offset-naive and offset-aware datetimes")
	}
	if err != nil {
		return object.Nil, err
	}
	return m.elapsed().plus(o.neg()).plus(delta{days: -epochOrdinal}).seconds(t)
}

func (m *moment) utcTuple(t *object.Thread) (object.Value, error) {
	o, err := m.offset(t, "utcoffset")
	if err != nil {
		return object.Nil, err
	}
	c, err := m.plus(t, o.neg())
	f := fieldsOf(c, 0)
	return object.OrError(f.Value(t), err)
}

func (m *moment) inZone(t *object.Thread, args object.Args) (object.Value, error) {
	zone := args.Opt(0).Or(object.None)
	if err := checkZone(t, zone); err != nil || zone.Is(m.zone) {
		return object.OrError(m.Value(), err)
	}
	o, err := m.offset(t, "utcoffset")
	if err != nil {
		return object.Nil, err
	}
	if !o.known {
		o.delta = deltaOf(0, int(m.asUTC().Sub(m.in(clocks.Zone(t))).Microseconds()))
	}
	c, err := m.plus(t, o.neg())
	if err != nil {
		return object.Nil, err
	}
	if zone.IsNone() {
		name, seconds := c.asUTC().In(clocks.Zone(t)).Zone()
		zone = newFixedZone(t, constant(t, deltaOf(0, seconds*second)), t.Str(name))
	}
	inUTC, err := construct(t, m.Type(), c, zone)
	if err != nil {
		return object.Nil, err
	}
	return t.CallMethod(zone, "fromutc", inUTC)
}
