package time

import (
	"os"
	"strings"
	"time"

	"obtype/runtime/object"
)

type zoneState struct{ location *time.Location }

// Zone returns the local time zone.
func Zone(t *object.Thread) *time.Location {
	if location := object.State[zoneState](t).location; location != nil {
		return location
	}
	return reloadZone(t)
}

func reloadZone(t *object.Thread) *time.Location {
	location := zoneOfEnvironment()
	object.State[zoneState](t).location = location
	return location
}

func zoneOfEnvironment() *time.Location {
	name, set := os.LookupEnv("TZ")
	name = strings.TrimPrefix(name, ":")
	if !set || strings.HasPrefix(name, "/") {
		return time.Local
	}
	if location, err := time.LoadLocation(name); err == nil {
		return location
	}
	// Go reads a rule such as EST5EDT,M3.2.0,M11.1.0 only at the end of a zone file, so make one
	// whose sole transition is at the beginning of time.
	const zero, one = "\x00\x00\x00\x00", "\x00\x00\x00\x01"
	header := "TZif2" + strings.Repeat("\x00", 15) + zero + zero + zero
	file := header + zero + zero + zero + header + one + one + "\x00\x00\x00\x04" +
		"\xF8\x00\x00\x00" + zero + "\x00" + zero + "\x00\x00" + "UTC\x00" + "\n" + name + "\n"
	if location, err := time.LoadLocationFromTZData(name, []byte(file)); err == nil {
		return location
	}
	return time.UTC
}

// seasons returns a moment of this year in standard time and one in summer time, if there is any.
func seasons(location *time.Location, year int) (standard, summer time.Time) {
	standard, summer = time.Date(year, time.January, 1, 0, 0, 0, 0, location), time.Date(year, time.July, 1, 0, 0, 0, 0, location)
	if offsetOf(summer) < offsetOf(standard) {
		return summer, standard
	}
	return standard, summer
}

func offsetOf(moment time.Time) int {
	_, offset := moment.Zone()
	return offset
}

func describeZone(t *object.Thread, names *object.Dict, location *time.Location) {
	standard, summer := seasons(location, time.Now().Year())
	standardName, standardOffset := standard.Zone()
	summerName, summerOffset := summer.Zone()
	names.SetString(t, "timezone", t.Int(-standardOffset))
	names.SetString(t, "altzone", t.Int(-summerOffset))
	names.SetString(t, "daylight", t.Int(object.Bool(standardOffset != summerOffset).Int()))
	names.SetString(t, "tzname", t.Tuple(t.Str(standardName), t.Str(summerName)))
}
