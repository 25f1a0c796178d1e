package decimal

import (
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// context is the settings of a Context.
type context struct {
	object                 *object.Header
	precision, least, most int
	rounding               rounding
}

var (
	namePrecision = object.NewName("prec")
	nameRounding  = object.NewName("rounding")
	nameLeast     = object.NewName("Emin")
	nameMost      = object.NewName("Emax")
	nameFlags     = object.NewName("flags")
	nameTraps     = object.NewName("traps")
	nameIgnored   = object.NewName("_ignored_flags")
)

func (l *library) currentContext(t *object.Thread) (c context, ok bool) {
	current, err := t.Call(l.peekContext, object.None)
	if current.IsNone() {
		current, err = t.Call(l.getContext)
	}
	if err != nil || t.TypeOf(current) != l.context {
		return c, false
	}
	h := current.Header()
	precision, least, most := h.OwnAttribute(t.Name(namePrecision)), h.OwnAttribute(t.Name(nameLeast)), h.OwnAttribute(t.Name(nameMost))
	rounding, ok := roundingNamed(h.OwnAttribute(t.Name(nameRounding)))
	return context{h, precision.Int(), least.Int(), most.Int(), rounding}, ok && precision.IsInt() && object.BothInts(least, most)
}

// holds reports whether no coefficient with this exponent could be subnormal, clamped or too large.
func (c context) holds(exponent int) bool {
	return exponent >= c.least && exponent < c.most-c.precision
}

// round writes a number into room with no more digits than the precision.
func (c context) round(t *object.Thread, n number, room []byte) (digits []byte, exponent int, inexact bool) {
	digits = n.appendDigits(t, room)
	dropped := max(len(digits)-c.precision, 0)
	if digits, inexact = c.rounding.drop(digits, dropped, n.negative); len(digits) > c.precision { // it carried
		digits, dropped = digits[:c.precision], dropped+1
	}
	return digits, n.exponent + dropped, inexact
}

// signalRounding sets the flags for dropped digits, unless more than that is to be done.
func (l *library) signalRounding(t *object.Thread, c context, inexact bool) bool {
	flags, traps, ignored := c.object.OwnAttribute(t.Name(nameFlags)), c.object.OwnAttribute(t.Name(nameTraps)), c.object.OwnAttribute(t.Name(nameIgnored))
	if flags.Exact() != object.KindDict || traps.Exact() != object.KindDict || ignored.Exact() != object.KindList || len(ignored.List().Items) > 0 {
		return false
	}
	isSignalled := func(class object.Value) bool { return class.Is(l.rounded) || inexact && class.Is(l.inexact) }
	for class, trapped := range traps.Dict().All {
		if isSignalled(class) && (!trapped.IsInt() && !trapped.IsBool() || trapped.Int() != 0) {
			return false
		}
	}
	for i, entries := 0, flags.Dict().Entries(); i < len(entries); i++ {
		if isSignalled(entries[i].Key) {
			entries[i].Value = t.Int(1)
		}
	}
	return true
}

type rounding uint8

const (
	halfEven rounding = iota
	halfUp
	halfDown
	down
	up
	ceiling
	floor
)

var roundingNames = [...]string{"ROUND_HALF_EVEN", "ROUND_HALF_UP", "ROUND_HALF_DOWN", "ROUND_DOWN", "ROUND_UP", "ROUND_CEILING", "ROUND_FLOOR"}

func roundingNamed(name object.Value) (rounding, bool) {
	if name.Kind() != object.KindStr {
		return 0, false
	}
	at := slices.Index(roundingNames[:], name.Str().S)
	return rounding(at), at >= 0
}

// rescale writes a coefficient into room with more digits, or with fewer if that is negative.
func (r rounding) rescale(room []byte, given string, more int, negative bool) (digits []byte, rounded, inexact bool) {
	if digits = append(room, given...); given == "0" {
		return digits, false, false
	}
	digits, inexact = r.drop(append(digits, zeros[:max(more, 0)]...), max(-more, 0), negative)
	return digits, more < 0, inexact
}

// drop rounds off the last count digits, in place.
func (r rounding) drop(digits []byte, count int, negative bool) (kept []byte, inexact bool) {
	if count == 0 {
		return digits, false
	}
	if missing := count + 1 - len(digits); missing > 0 {
		digits = append(digits, zeros[:missing]...)
		copy(digits[missing:], digits)
		copy(digits, zeros[:missing])
	}
	kept, lost := digits[:len(digits)-count], text.View(digits[len(digits)-count:])
	significant := strings.TrimRight(lost, "0")
	if significant == "" {
		return kept, false
	}
	var away bool
	switch r {
	case halfEven, halfUp, halfDown:
		away = significant > "5" || significant == "5" && (r == halfUp || r == halfEven && kept[len(kept)-1]%2 != 0)
	default:
		away = r == up || r == ceiling && !negative || r == floor && negative
	}
	if away {
		return increment(kept), true
	}
	return kept, true
}

func increment(digits []byte) []byte {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i]++; digits[i] <= '9' {
			return digits
		}
		digits[i] = '0'
	}
	digits[0] = '1'
	return append(digits, '0')
}
