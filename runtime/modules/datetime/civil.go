package datetime

import (
	"time"

	"obtype/runtime/object"
)

const (
	minYear, maxYear = 1, 9999
	maxOrdinal       = 3_652_059
	epochOrdinal     = 719_163 // of 1 January 1970
	secondsPerDay    = day / second
)

// civil is what a calendar and a clock show. A date is at midnight, and a time is on the first day.
type civil struct {
	year, month, day                  int
	hour, minute, second, microsecond int
	// fold is 1 the second time that a clock shows this, after it was put back.
	fold int
}

var (
	earliest = civil{year: minYear, month: 1, day: 1}
	latest   = civil{maxYear, 12, 31, 23, 59, 59, second - 1, 0}
)

func civilOf(at time.Time) (c civil) {
	year, month, day := at.Date()
	c.year, c.month, c.day, c.microsecond = year, int(month), day, at.Nanosecond()/1000
	c.hour, c.minute, c.second = at.Clock()
	return c
}

// civilAt is the inverse of civil.elapsed.
func civilAt(d delta) civil {
	year, month, day := time.Unix(int64((d.days-epochOrdinal)*secondsPerDay), 0).UTC().Date()
	return onDay(year, int(month), day, d.micros)
}

func onDay(year, month, day, micros int) civil {
	return civil{year, month, day, micros / hour, micros / minute % 60, micros / second % 60, micros % second, 0}
}

// asUTC takes c for a time in UTC.
func (c civil) asUTC() time.Time {
	return time.Date(c.year, time.Month(c.month), c.day, c.hour, c.minute, c.second, c.microsecond*1000, time.UTC)
}

func (c civil) dateOnly() civil { return civil{year: c.year, month: c.month, day: c.day} }

// on returns c's time of day on another date.
func (c civil) on(date civil) civil {
	c.year, c.month, c.day = date.year, date.month, date.day
	return c
}

// elapsed counts from the start of the day with ordinal 0.
func (c *civil) elapsed() delta {
	// Counted from March, a year ends with its leap day, and five months have 153 days.
	const fromMarchToJanuary = 306
	year, month := c.year, c.month-3
	if month < 0 {
		year, month = year-1, month+12
	}
	days := 365*year + year/4 - year/100 + year/400 + (153*month+2)/5 + c.day - fromMarchToJanuary
	return delta{days, c.sinceMidnight()}
}

func (c *civil) sinceMidnight() int {
	return c.hour*hour + c.minute*minute + c.second*second + c.microsecond
}

// compare orders two readings of the same clock.
func (c *civil) compare(other *civil) int {
	if days := (c.year-other.year)<<9 + (c.month-other.month)<<5 + c.day - other.day; days != 0 {
		return days
	}
	return c.sinceMidnight() - other.sinceMidnight()
}

func (c *civil) weekday() int { return (c.elapsed().days + 6) % 7 }

func (c *civil) plus(t *object.Thread, d delta) (civil, error) {
	const shortestMonth = 28
	if near := (delta{c.day, c.sinceMidnight()}).plus(d); near.days >= 1 && near.days <= shortestMonth {
		return onDay(c.year, c.month, near.days, near.micros), nil
	}
	sum := c.elapsed().plus(d)
	if sum.days < 1 || sum.days > maxOrdinal {
		return *c, t.Errorf(object.OverflowError, "date value out of range")
	}
	return civilAt(sum), nil
}

func (c *civil) check(t *object.Thread) error {
	var complaint string
	switch {
	case c.year < minYear || c.year > maxYear:
		return t.Errorf(object.ValueError, "year %d is out of range", c.year)
	case c.month < 1 || c.month > 12:
		complaint = "month must be in 1..12"
	case c.day < 1 || c.day > 28 && c.dateOnly().asUTC().Day() != c.day:
		complaint = "day is out of range for month"
	case uint(c.hour) > 23:
		complaint = "hour must be in 0..23"
	case uint(c.minute) > 59:
		complaint = "minute must be in 0..59"
	case uint(c.second) > 59:
		complaint = "second must be in 0..59"
	case uint(c.microsecond) >= second:
		complaint = "microsecond must be in 0..999999"
	case uint(c.fold) > 1:
		complaint = "fold must be either 0 or 1"
	default:
		return nil
	}
	return t.Errorf(object.ValueError, "%s", complaint)
}

// in takes c for a time in a location. Where the clocks change, fold picks the offset before or after.
func (c civil) in(location *time.Location) time.Time {
	wall := c.asUTC()
	var candidates [2]time.Time
	for i, away := range [...]time.Duration{-24 * time.Hour, 24 * time.Hour} {
		_, offset := wall.Add(away).In(location).Zone()
		candidates[i] = wall.Add(-time.Duration(offset) * time.Second).In(location)
	}
	shows := func(at time.Time) bool { return civilOf(at).asUTC().Equal(wall) }
	if fold := c.fold; !shows(candidates[fold]) && shows(candidates[1-fold]) {
		return candidates[1-fold]
	}
	return candidates[c.fold]
}

// localCivil is the inverse of civil.in.
func localCivil(at time.Time, location *time.Location) civil {
	c := civilOf(at.In(location))
	if c.in(location).Unix() != at.Unix() {
		c.fold = 1
	}
	return c
}

// fromISOWeek reports the name of the argument that is out of range, if one is.
func fromISOWeek(year, week, weekday int) (c civil, wrong string) {
	// 4 January is always in the first week, and 28 December in the last.
	anchor := civil{year: year, month: 1, day: 4}
	switch _, weeks := (civil{year: year, month: 12, day: 28}).asUTC().ISOWeek(); {
	case year < minYear || year > maxYear:
		return c, "year"
	case week < 1 || week > weeks:
		return c, "week"
	case weekday < 1 || weekday > 7:
		return c, "day"
	}
	return civilAt(anchor.elapsed().plus(delta{days: 7*(week-1) + weekday - 1 - anchor.weekday()})), ""
}
