package time

import (
	"math"
	"time"

	"obtype/runtime/errno"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
	"obtype/runtime/types/numbers"
	"obtype/runtime/types/structseq"
)

// StructTime is time.struct_time.
var StructTime = structseq.Declare(structseq.Description{
	Name: "time.struct_time", Doc: "A time broken down into its year, month and so on. Monday is day 0 of the week.",
	Fields: "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst", Hidden: "tm_zone tm_gmtoff",
})

const visibleFields, allFields = 9, 11

// Fields is a broken-down time as a program may write it, which need not be a real one.
type Fields struct {
	Year, Month, Day, Hour, Minute, Second int
	// Weekday counts from Monday as 0, and YearDay from 1.
	Weekday, YearDay int
	// DST is positive in summer time, and negative if unknown.
	DST    int
	Zone   string
	Offset int
}

// FieldsOf breaks a moment down.
func FieldsOf(moment time.Time) Fields {
	f := Fields{Weekday: (int(moment.Weekday()) + 6) % 7, YearDay: moment.YearDay(), DST: object.Bool(moment.IsDST()).Int()}
	year, month, day := moment.Date()
	f.Year, f.Month, f.Day = year, int(month), day
	f.Hour, f.Minute, f.Second = moment.Clock()
	f.Zone, f.Offset = moment.Zone()
	return f
}

func (f *Fields) numbers() [visibleFields]*int {
	return [...]*int{&f.Year, &f.Month, &f.Day, &f.Hour, &f.Minute, &f.Second, &f.Weekday, &f.YearDay, &f.DST}
}

// Value returns a struct_time. Its zone and offset are None if Zone is empty.
func (f *Fields) Value(t *object.Thread) object.Value {
	values := make([]object.Value, 0, allFields)
	for _, n := range f.numbers() {
		values = append(values, t.Int(*n))
	}
	if f.Zone != "" {
		values = append(values, t.Str(f.Zone), t.Int(f.Offset))
	}
	return StructTime.New(t, values...)
}

func defineCalendar(m *object.ModuleBuilder) {
	m.Func("gmtime($module, seconds=None, /)", "Break a timestamp, or the present, down in UTC.",
		breakingDown(func(*object.Thread) *time.Location { return time.FixedZone("GMT", 0) })).Worded(object.Takes)
	m.Func("localtime($module, seconds=None, /)", "Break a timestamp, or the present, down in local time.",
		breakingDown(Zone)).Worded(object.Takes)
	m.Func("asctime($module, tuple=<unrepresentable>, /)", "Write a time as in 'Sat Jun  6 16:26:11 1998'.", ascTime)
	m.Func("ctime($module, seconds=None, /)", "Write a timestamp in local time, as asctime does.", cTime).Worded(object.Takes)
	m.Func("mktime($module, tuple, /)", "Return the timestamp of a local time.", makeTime)
	m.Func("strftime($module, format, tuple=<unrepresentable>, /)", "Write a time, or the present, as a format such as '%Y-%m-%d' says.",
		formatTime).Worded(object.Takes)
	m.Func("strptime($module, *string_and_format)", "Read a time that is written as a format says.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			parse, err := t.ImportFrom("_strptime", "_strptime_time")
			if err != nil {
				return object.Nil, err
			}
			return t.Call(parse, args...)
		})
	m.Func("tzset($module, /)", "Take the local time zone afresh from the environment variable TZ.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			describeZone(t, object.As[object.Module](self).Dict(), reloadZone(t))
			return object.None, nil
		})
	describeZone(m.T, m.Module.Dict(), Zone(m.T))
	m.Set("_STRUCT_TM_ITEMS", m.T.Int(allFields))
	m.Type(StructTime.Spec)
}

// C counts years from 1900 in 32 bits.
const leastYear, greatestYear = math.MinInt32 + 1900, math.MaxInt32 + 1900

// Moment returns the time of a timestamp, if C could break it down.
func Moment(t *object.Thread, seconds int64) (time.Time, error) {
	const farOutOfRange = 1 << 60
	moment := time.Unix(min(max(seconds, -farOutOfRange), farOutOfRange), 0).UTC()
	if year := moment.Year(); year < leastYear || year > greatestYear {
		return moment, exceptions.FromErrno(t, errno.Named("EOVERFLOW"))
	}
	return moment, nil
}

func fieldsAt(t *object.Thread, timestamp object.Value, location *time.Location) (Fields, error) {
	if timestamp.IsNilOrNone() {
		return FieldsOf(time.Now().In(location)), nil
	}
	seconds, err := Seconds(t, timestamp)
	if err != nil {
		return Fields{}, err
	}
	moment, err := Moment(t, seconds)
	return FieldsOf(moment.In(location)), err
}

func breakingDown(zone func(*object.Thread) *time.Location) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		f, err := fieldsAt(t, args.Opt(0), zone(t))
		if err != nil {
			return object.Nil, err
		}
		return f.Value(t), nil
	}
}

func readFields(t *object.Thread, function string, v object.Value) (f Fields, err error) {
	if v.Kind() != object.KindTuple {
		return f, t.Errorf(object.TypeError, "Tuple or struct_time argument required")
	}
	if v.Tuple().Len() != visibleFields {
		return f, t.Errorf(object.TypeError, "%s(): illegal time tuple argument", function)
	}
	for i, field := range f.numbers() {
		if *field, err = numbers.ToSignedInt(t, v.Tuple().Items[i]); err != nil {
			return f, err
		}
	}
	if f.Year < leastYear {
		return f, t.Errorf(object.OverflowError, "year out of range")
	}
	if t.TypeOf(v).Spec() == StructTime.Spec {
		if zone := structseq.Field(v, visibleFields); zone.Kind() == object.KindStr {
			f.Zone = zone.Str().S
		}
		if offset := structseq.Field(v, visibleFields+1); !offset.IsNone() {
			f.Offset, err = numbers.ToCLong(t, offset)
		}
	}
	return f, err
}

// CheckedFields reads a time that is to be written out; Nil is the present.
func CheckedFields(t *object.Thread, function string, v object.Value) (Fields, error) {
	if v.IsNil() {
		return fieldsAt(t, v, Zone(t))
	}
	f, err := readFields(t, function, v)
	if err != nil {
		return f, err
	}
	for _, limit := range [...]struct {
		name           string
		n, least, most int
	}{
		{"month", f.Month, 0, 12}, {"day of month", f.Day, 0, 31}, {"hour", f.Hour, 0, 23}, {"minute", f.Minute, 0, 59},
		{"seconds", f.Second, 0, 61}, {"day of week", (f.Weekday + 1) % 7, 0, 6}, {"day of year", f.YearDay, 0, 366},
	} {
		if limit.n < limit.least || limit.n > limit.most {
			return f, t.Errorf(object.ValueError, "%s out of range", limit.name)
		}
	}
	f.Month, f.Day, f.YearDay, f.Weekday = max(f.Month, 1), max(f.Day, 1), max(f.YearDay, 1), (f.Weekday%7+7)%7
	return f, nil
}

func ascTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	f, err := CheckedFields(t, "asctime", args.Opt(0))
	if err != nil {
		return object.Nil, err
	}
	return t.Str(f.Format(t, "%c")), nil
}

func cTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	f, err := fieldsAt(t, args.Opt(0), Zone(t))
	if err != nil {
		return object.Nil, err
	}
	return t.Str(f.Format(t, "%c")), nil
}

func formatTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("strftime", "argument 1", "str", args[0])
	}
	f, err := CheckedFields(t, "strftime", args.Opt(1))
	if err != nil {
		return object.Nil, err
	}
	return t.Str(f.Format(t, args[0].Str().S)), nil
}

// moment takes f as a local time. If DST says otherwise than the zone does, it is believed.
func (f *Fields) moment(location *time.Location) time.Time {
	moment := time.Date(f.Year, time.Month(f.Month), f.Day, f.Hour, f.Minute, f.Second, 0, location)
	if f.DST < 0 || moment.IsDST() == (f.DST > 0) && moment.Hour() == f.Hour {
		return moment
	}
	season, summer := seasons(location, moment.Year())
	if f.DST > 0 {
		season = summer
	}
	return time.Date(f.Year, time.Month(f.Month), f.Day, f.Hour, f.Minute, f.Second, 0, time.FixedZone("", offsetOf(season)))
}

func makeTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	f, err := readFields(t, "mktime", args[0])
	if err != nil {
		return object.Nil, err
	}
	moment := f.moment(Zone(t))
	if year := moment.Year(); year < leastYear || year > greatestYear {
		return object.Nil, t.Errorf(object.OverflowError, "mktime argument out of range")
	}
	return t.Float(float64(moment.Unix())), nil
}
