package datetime

import (
	"strconv"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// scanner reads the forms of ISO 8601, and remembers whether it met anything else.
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) take(prefix string) (taken bool) {
	s.rest, taken = strings.CutPrefix(s.rest, prefix)
	return taken
}

func (s *scanner) require(holds bool) { s.failed = s.failed || !holds }

func (s *scanner) digitsAhead() (n int) {
	for n < len(s.rest) && s.rest[n]-'0' < 10 {
		n++
	}
	return n
}

func (s *scanner) number(digits int) (n int) {
	if s.require(s.digitsAhead() >= digits); !s.failed {
		n, _ = strconv.Atoi(s.rest[:digits])
		s.rest = s.rest[digits:]
	}
	return n
}

// date reads YYYY-MM-DD or YYYY-Www[-D], with or without the hyphens.
func (s *scanner) date() (c civil) {
	c.year = s.number(4)
	extended := s.take("-")
	if !s.take("W") {
		c.month = s.number(2)
		s.require(!extended || s.take("-"))
		c.day = s.number(2)
		return c
	}
	// Any character, a hyphen or a digit too, may stand before the time, whose digits come in pairs.
	week, weekday := s.number(2), 1
	if ahead := (scanner{rest: strings.TrimPrefix(s.rest, "-")}); extended && ahead.rest != s.rest && ahead.digitsAhead() <= 1 {
		s.take("-")
		weekday = s.number(1)
	} else if digits := s.digitsAhead(); !extended && (digits == 1 || digits > 0 && digits%2 == 0) {
		weekday = s.number(1)
	}
	c, wrong := fromISOWeek(c.year, week, weekday)
	s.require(wrong == "")
	return c
}

// clock reads HH[:MM[:SS]][.fraction], with or without the colons.
func (s *scanner) clock() (c civil) {
	c.hour = s.number(2)
	extended := strings.HasPrefix(s.rest, ":")
	for _, field := range [...]*int{&c.minute, &c.second} {
		if extended && s.take(":") || !extended && s.digitsAhead() > 0 {
			*field = s.number(2)
		}
	}
	if s.take(".") || s.take(",") {
		digits := s.digitsAhead()
		s.require(digits > 0)
		c.microsecond, _ = strconv.Atoi((s.rest[:digits] + "000000")[:6])
		s.rest = s.rest[digits:]
	}
	return c
}

func (s *scanner) offset() offset {
	if s.take("Z") {
		return offset{known: true}
	}
	if len(s.rest) > 1 && s.rest[0] == ' ' {
		s.take(" ") // which CPython lets pass before a sign
	}
	negative := s.take("-")
	if !negative && !s.take("+") {
		return offset{}
	}
	c := s.clock()
	d := deltaOf(0, c.hour*hour+c.minute*minute+c.second*second+c.microsecond)
	if negative {
		d = d.neg()
	}
	return offset{d, true}
}

func fromISOFormat(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.Errorf(object.TypeError, "fromisoformat: argument must be str")
	}
	s, c, o, native := scanner{rest: args[0].Str().S}, earliest, offset{}, class.AsType().Native()
	if native == timeType {
		s.take("T")
		c, o = s.clock().on(c), s.offset()
	} else if c = s.date(); native == dateTimeType && s.rest != "" {
		_, width := text.Decode(s.rest)
		s.rest = s.rest[width:]
		c, o = s.clock().on(c), s.offset()
	}
	if s.failed || s.rest != "" {
		return object.Nil, t.Errorf(object.ValueError, "Invalid isoformat string: %s", t.ReprOr(args[0]))
	}
	zone := object.None
	if o.known {
		if zone, err = constructFixedZone(t, object.Nil, object.Args{constant(t, o.delta)}); err != nil {
			return object.Nil, err
		}
	}
	return construct(t, class.AsType(), c, zone)
}
