// Package time is the time module.
package time

import (
	"math"
	"time"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func init() { object.DeclareModule("time", define) }

func define(m *object.ModuleBuilder) error {
	m.Doc("Clocks, and conversions between seconds since 1970, broken-down times and text.")
	for _, c := range clocks {
		m.Func(c.name+"($module, /)", "Return "+c.doc+", in seconds.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return t.Float(float64(c.read()) / 1e9), nil
			})
		m.Func(c.name+"_ns($module, /)", "Return "+c.doc+", in nanoseconds.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return t.Int64(c.read()), nil
			})
	}
	m.Func("get_clock_info($module, name, /)", "Describe one of the clocks.", clockInfo).Worded(object.Takes)
	m.Func("sleep($module, seconds, /)", "Wait, letting other threads run.", sleep)
	defineCalendar(m)
	return nil
}

type clock struct {
	name, doc, implementation string
	read                      func() int64
}

// origin is the one moment from which Go lets us read its monotonic clock.
var origin = time.Now()

// monotonic is never near zero, which programs take to mean "not yet".
func monotonic() int64 { return int64(time.Since(origin) + 24*time.Hour) }

var clocks = [...]clock{
	{"time", "the time since the start of 1970 in UTC", "clock_gettime(CLOCK_REALTIME)", func() int64 { return time.Now().UnixNano() }},
	{"monotonic", "a clock that never goes back", "clock_gettime(CLOCK_MONOTONIC)", monotonic},
	{"perf_counter", "the finest clock, for timing code", "clock_gettime(CLOCK_MONOTONIC)", monotonic},
	{"process_time", "the processor time that this process has used", "getrusage(RUSAGE_SELF)", processTime},
}

func clockInfo(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("get_clock_info", "argument 1", "str", args[0])
	}
	for _, c := range clocks {
		if c.name != args[0].Str().S {
			continue
		}
		resolution := 1e-9
		if c.name == "process_time" {
			resolution = 1e-6
		}
		info := t.NewDict()
		info.SetString(t, "implementation", t.Str(c.implementation))
		info.SetString(t, "monotonic", object.Bool(c.name != "time"))
		info.SetString(t, "adjustable", object.Bool(c.name == "time"))
		info.SetString(t, "resolution", t.Float(resolution))
		namespace, err := t.ImportFrom("types", "SimpleNamespace")
		if err != nil {
			return object.Nil, err
		}
		return t.CallDict(namespace, nil, info)
	}
	return object.Nil, t.Errorf(object.ValueError, "unknown clock")
}

// whole converts a count of seconds that is a float, already scaled and rounded.
func whole(t *object.Thread, x float64) (int64, error) {
	switch {
	case math.IsNaN(x):
		return 0, t.Errorf(object.ValueError, "Invalid value NaN (not a number)")
	case math.Abs(x) >= 1<<63:
		return 0, t.Errorf(object.OverflowError, "timestamp out of range for platform time_t")
	}
	return int64(x), nil
}

// Seconds converts a timestamp, rounding down.
func Seconds(t *object.Thread, v object.Value) (int64, error) {
	if v.Kind() == object.KindFloat {
		return whole(t, math.Floor(v.Real()))
	}
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	if n, fits := v.Small(); fits {
		return int64(n), nil
	}
	return whole(t, math.Inf(1))
}

func duration(t *object.Thread, v object.Value) (time.Duration, error) {
	if v.Kind() == object.KindFloat {
		nanoseconds, err := whole(t, math.Copysign(math.Ceil(math.Abs(v.Real()*1e9)), v.Real()))
		return time.Duration(nanoseconds), err
	}
	seconds, err := t.ToIndex(v, nil)
	if longest := int(math.MaxInt64 / time.Second); seconds > longest || seconds < -longest {
		return 0, t.Errorf(object.OverflowError, "timestamp too large to convert to C _PyTime_t")
	}
	return time.Duration(seconds) * time.Second, err
}

func sleep(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	d, err := duration(t, args[0])
	if err != nil {
		return object.Nil, err
	}
	if d < 0 {
		return object.Nil, t.Errorf(object.ValueError, "sleep length must be non-negative")
	}
	return container.NoneOr(t.Sleep(d))
}
