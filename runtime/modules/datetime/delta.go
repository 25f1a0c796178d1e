package datetime

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/numbers"
)

// Lengths of time, in microseconds.
const (
	second = 1_000_000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
)

const maxDays = 999_999_999

// delta is a duration; micros is less than a day, and not negative.
type delta struct{ days, micros int }

type deltaObject struct {
	object.Header
	delta
}

func deltaOf(days, micros int) delta {
	if days, micros = days+micros/day, micros%day; micros < 0 {
		return delta{days - 1, micros + day}
	}
	return delta{days, micros}
}

func (d delta) neg() delta { return deltaOf(-d.days, -d.micros) }

func (d delta) plus(e delta) delta { return deltaOf(d.days+e.days, d.micros+e.micros) }

func (d delta) compare(e delta) int { return cmp.Or(d.days-e.days, d.micros-e.micros) }

func (d delta) instance(t *object.Thread, class *object.Type) (object.Value, error) {
	if d.days < -maxDays || d.days > maxDays {
		return object.Nil, t.Errorf(object.OverflowError, "days=%d; must have magnitude <= %d", d.days, maxDays)
	}
	o := object.NewLeaf[deltaObject](t, class)
	o.delta = d
	return o.Value(), nil
}

func (d delta) value(t *object.Thread) (object.Value, error) { return d.instance(t, t.Type(deltaType)) }

func asDelta(t *object.Thread, v object.Value) (delta, bool) {
	if !t.HasType(v, deltaType) {
		return delta{}, false
	}
	return object.As[deltaObject](v).delta, true
}

func (d delta) state(t *object.Thread) object.Value {
	return container.Row(t, t.Int(d.days), t.Int(d.micros/second), t.Int(d.micros%second))
}

// exact does arithmetic on ints of any size, and keeps the first error.
type exact struct {
	t   *object.Thread
	err error
}

func (x *exact) do(op object.BinaryOp, a, b object.Value) (result object.Value) {
	if x.err == nil {
		result, x.err = numbers.Arithmetic(x.t, op, a, b)
	}
	return result.Or(object.False)
}

func (x *exact) total(d delta) object.Value {
	return x.do(object.Add, x.do(object.Mul, x.t.Int(d.days), x.t.Int(day)), x.t.Int(d.micros))
}

// nearest is a / b, with ties going to the even int.
func (x *exact) nearest(a, b object.Value) object.Value {
	quotient, remainder := x.do(object.FloorDiv, a, b), x.do(object.Mod, a, b)
	order := x.do(object.Add, remainder, remainder).Big().CmpAbs(b.Big())
	return x.do(object.Add, quotient, object.Bool(order > 0 || order == 0 && quotient.Big().Bit(0) != 0))
}

// delta returns an instance of class that is so many microseconds long.
func (x *exact) delta(class *object.Type, micros object.Value) (object.Value, error) {
	days, rest := x.do(object.FloorDiv, micros, x.t.Int(day)), x.do(object.Mod, micros, x.t.Int(day))
	if x.err != nil {
		return object.Nil, x.err
	}
	n, err := numbers.ToCInt(x.t, days)
	if err != nil {
		return object.Nil, err
	}
	return delta{n, rest.Int()}.instance(x.t, class)
}

const deltaSignature = "__new__(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0)"

// RoundHalvesAway gives timedelta the constructor of Python 2, which rounds half a microsecond away from zero.
func RoundHalvesAway(b *object.Builder) {
	b.Constructor(deltaSignature, func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
		return newDelta(t, class, args, false)
	})
}

func newDelta(t *object.Thread, class object.Value, args object.Args, halvesToEven bool) (object.Value, error) {
	x, total, leftover := exact{t: t}, object.False, 0.0
	for _, unit := range [...]struct {
		name         string
		at, duration int
	}{
		{"microseconds", 2, 1}, {"milliseconds", 3, 1000}, {"seconds", 1, second}, {"minutes", 4, minute},
		{"hours", 5, hour}, {"days", 0, day}, {"weeks", 6, 7 * day},
	} {
		count := args.Opt(unit.at)
		switch {
		case count.IsNil():
			continue
		case count.Kind() == object.KindFloat:
			whole, fraction := math.Modf(count.Real())
			micros, rest := math.Modf(fraction * float64(unit.duration))
			var err error
			if count, err = numbers.Truncate(t, whole); err != nil {
				return object.Nil, err
			}
			total, leftover = x.do(object.Add, total, t.Int(int(micros))), leftover+rest
		case count.Kind() != object.KindInt:
			return object.Nil, t.Errorf(object.TypeError, "unsupported type for timedelta %s component: %s", unit.name, t.TypeName(count))
		}
		total = x.do(object.Add, total, x.do(object.Mul, count, t.Int(unit.duration)))
	}
	if leftover != 0 {
		rounded := math.Round(leftover)
		if odd := float64(total.Big().Bit(0)); halvesToEven && math.Abs(rounded-leftover) == 0.5 {
			rounded = math.RoundToEven(leftover+odd) - odd
		}
		total = x.do(object.Add, total, t.Int(int(rounded)))
	}
	return x.delta(class.AsType(), total)
}

func defineDelta(b *object.Builder) {
	t, s := b.T, b.Slots
	b.Doc("timedelta(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0)\n\nA duration, to the microsecond.")
	b.Constructor(deltaSignature, func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
		return newDelta(t, class, args, true)
	})
	s.Repr, s.Str, s.GetAttr = unary((*deltaObject).repr), unary((*deltaObject).str), object.GenericGetAttr
	s.Hash = func(t *object.Thread, self object.Value) (int64, error) {
		return t.Hash(object.As[deltaObject](self).state(t))
	}
	s.Compare = func(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
		if e, ok := asDelta(t, other); ok {
			return object.Bool(op.Holds(object.As[deltaObject](self).compare(e))), nil
		}
		return object.NotImplemented, nil
	}
	for _, op := range [...]object.BinaryOp{object.Add, object.Sub, object.Mul, object.Mod, object.DivMod, object.FloorDiv, object.TrueDiv} {
		s.Binary[op] = func(t *object.Thread, a, b object.Value) (object.Value, error) { return deltaArithmetic(t, op, a, b) }
	}
	s.Neg = unary(func(d *deltaObject, t *object.Thread) (object.Value, error) { return d.neg().value(t) })
	s.Pos = unary((*deltaObject).value)
	s.Abs = unary(func(d *deltaObject, t *object.Thread) (object.Value, error) {
		if d.days < 0 {
			return d.neg().value(t)
		}
		return d.value(t)
	})
	s.Bool = func(_ *object.Thread, self object.Value) (bool, error) {
		return object.As[deltaObject](self).delta != delta{}, nil
	}
	b.Method("total_seconds($self, /)", "Return the whole duration in seconds.", nullary((*deltaObject).seconds))
	b.Method("__reduce__($self, /)", "Say how to pickle the duration.", nullary(func(d *deltaObject, t *object.Thread) (object.Value, error) {
		return t.Tuple(d.Type().Value(), d.state(t)), nil
	}))
	b.Member("days", "The whole days, which alone may be negative.", unary(number(func(d *deltaObject) int { return d.days })), nil)
	b.Member("seconds", "The seconds beyond the days.", unary(number(func(d *deltaObject) int { return d.micros / second })), nil)
	b.Member("microseconds", "The microseconds beyond the seconds.", unary(number(func(d *deltaObject) int { return d.micros % second })), nil)
	b.Set("resolution", constant(t, delta{0, 1}))
	b.Set("min", constant(t, delta{-maxDays, 0}))
	b.Set("max", constant(t, delta{maxDays, day - 1}))
}

// constant is d.value for a duration that is in range.
func constant(t *object.Thread, d delta) object.Value {
	v, _ := d.value(t)
	return v
}

func (d delta) seconds(t *object.Thread) (object.Value, error) {
	x := exact{t: t}
	return x.do(object.TrueDiv, x.total(d), t.Int(second)), nil
}

func deltaArithmetic(t *object.Thread, op object.BinaryOp, a, b object.Value) (object.Value, error) {
	if op == object.Mul && !t.HasType(a, deltaType) {
		a, b = b, a
	}
	d, isDelta := asDelta(t, a)
	e, both := asDelta(t, b)
	x, class := exact{t: t}, t.Type(deltaType)
	switch {
	case !isDelta || both && op == object.Mul:
		return object.NotImplemented, nil
	case !both:
		return scale(t, op, d, b)
	case op == object.Add:
		return d.plus(e).value(t)
	case op == object.Sub:
		return d.plus(e.neg()).value(t)
	}
	result := x.do(op, x.total(d), x.total(e))
	if x.err == nil && op == object.DivMod {
		pair := result.Tuple().Items
		remainder, err := x.delta(class, pair[1])
		return object.OrError(t.Tuple(pair[0], remainder), err)
	}
	if op == object.Mod {
		return x.delta(class, result)
	}
	return object.OrError(result, x.err)
}

// scale multiplies or divides a duration by a number.
func scale(t *object.Thread, op object.BinaryOp, d delta, factor object.Value) (object.Value, error) {
	x, class := exact{t: t}, t.Type(deltaType)
	numerator, denominator := factor, object.True
	switch kind := factor.Kind(); {
	case kind == object.KindInt && op == object.FloorDiv:
		return x.delta(class, x.do(op, x.total(d), factor))
	case op != object.Mul && op != object.TrueDiv || kind != object.KindInt && kind != object.KindFloat:
		return object.NotImplemented, nil
	case kind == object.KindFloat:
		ratio, err := t.CallMethod(t.Float(factor.Real()), "as_integer_ratio")
		if err != nil {
			return object.Nil, err
		}
		numerator, denominator = ratio.Tuple().Items[0], ratio.Tuple().Items[1]
	}
	if op == object.TrueDiv {
		numerator, denominator = denominator, numerator
	}
	return x.delta(class, x.nearest(x.do(object.Mul, x.total(d), numerator), denominator))
}

func (d *deltaObject) repr(t *object.Thread) (object.Value, error) {
	var parts []string
	for i, n := range [...]int{d.days, d.micros / second, d.micros % second} {
		if n != 0 {
			parts = append(parts, fmt.Sprintf("%s=%d", [...]string{"days", "seconds", "microseconds"}[i], n))
		}
	}
	return t.Sprintf("%s(%s)", d.Type().Name, cmp.Or(strings.Join(parts, ", "), "0"))
}

func (d *deltaObject) str(t *object.Thread) (object.Value, error) {
	s := fmt.Sprintf("%d:%02d:%02d", d.micros/hour, d.micros/minute%60, d.micros/second%60)
	if d.micros%second != 0 {
		s += fmt.Sprintf(".%06d", d.micros%second)
	}
	switch d.days {
	case 0:
		return t.Str(s), nil
	case 1, -1:
		return t.Sprintf("%d day, %s", d.days, s)
	}
	return t.Sprintf("%d days, %s", d.days, s)
}
