package decimal

import (
	"fmt"
	"slices"

	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type context struct {
	object.Header
	settings
	// These two are made when first asked for.
	flagsDict, trapsDict object.Value
}

type settings struct {
	decimals.Context
	capitals     bool
	flags, traps decimals.Conditions
}

var roundingNames = [...]string{
	decimals.Up: "ROUND_UP", decimals.Down: "ROUND_DOWN", decimals.Ceiling: "ROUND_CEILING", decimals.Floor: "ROUND_FLOOR",
	decimals.HalfUp: "ROUND_HALF_UP", decimals.HalfDown: "ROUND_HALF_DOWN", decimals.HalfEven: "ROUND_HALF_EVEN", decimals.ZeroOrFiveUp: "ROUND_05UP",
}

func roundingOf(t *object.Thread, name object.Value) (decimals.Rounding, error) {
	if name.Kind() == object.KindStr {
		if at := slices.Index(roundingNames[:], name.Str().S); at >= 0 {
			return decimals.Rounding(at), nil
		}
	}
	return 0, t.Errorf(object.TypeError, "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"+
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
}

// A field is a setting that is an attribute.
type field struct {
	name string
	get  func(t *object.Thread, s *settings) object.Value
	set  func(t *object.Thread, s *settings, v object.Value) error
}

// fields is in the order of the constructor's parameters.
var fields = [...]field{
	intField("prec", 1, decimals.MaxPrecision, "[1, MAX_PREC]", func(s *settings) *int { return &s.Precision }),
	{
		"rounding",
		func(t *object.Thread, s *settings) object.Value { return t.Intern(roundingNames[s.Rounding]).Value() },
		func(t *object.Thread, s *settings, v object.Value) error {
			rounding, err := roundingOf(t, v)
			if err == nil {
				s.Rounding = rounding
			}
			return err
		},
	},
	intField("Emin", decimals.MinEmin, 0, "[MIN_EMIN, 0]", func(s *settings) *int { return &s.Emin }),
	intField("Emax", 0, decimals.MaxEmax, "[0, MAX_EMAX]", func(s *settings) *int { return &s.Emax }),
	bitField("capitals", func(s *settings) *bool { return &s.capitals }),
	bitField("clamp", func(s *settings) *bool { return &s.Clamp }),
}

const contextParameters = "prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None"

func intField(name string, least, most int, bounds string, place func(*settings) *int) field {
	return field{name, func(t *object.Thread, s *settings) object.Value { return t.Int(*place(s)) },
		func(t *object.Thread, s *settings, v object.Value) error {
			n, err := container.StateInt(t, v)
			if err == nil && (n < least || n > most) {
				err = t.Errorf(object.ValueError, "valid range for %s is %s", name, bounds)
			} else if err == nil {
				*place(s) = n
			}
			return err
		}}
}

func bitField(name string, place func(*settings) *bool) field {
	return field{name, func(t *object.Thread, s *settings) object.Value { return t.Int(object.Bool(*place(s)).Int()) },
		func(t *object.Thread, s *settings, v object.Value) error {
			n, err := container.StateInt(t, v)
			if err == nil && uint(n) > 1 {
				err = t.Errorf(object.ValueError, "valid values for %s are 0 or 1", name)
			} else if err == nil {
				*place(s) = n == 1
			}
			return err
		}}
}

func (s *state) newContext(t *object.Thread, settings settings) *context {
	c := object.Make[context](t, contextType)
	c.settings = settings
	return c
}

// configure applies the constructor's arguments.
func (s *state) configure(t *object.Thread, c *context, args object.Args) error {
	for i, f := range fields {
		if v := args.Opt(i); !v.IsNilOrNone() {
			if err := f.set(t, &c.settings, v); err != nil {
				return err
			}
		}
	}
	for i, set := range [...]*decimals.Conditions{&c.traps, &c.flags} {
		if v := args.Opt(len(fields) + 1 - i); !v.IsNilOrNone() {
			read, err := s.readSignals(t, v)
			if err != nil {
				return err
			}
			*set = read
		}
	}
	return nil
}

func defineContext(b *object.Builder) {
	s := object.State[state](b.T)
	b.Doc("Context(" + contextParameters + ")\n--\n\nThe precision, rounding and limits of decimal arithmetic.\n\n" +
		"Its flags record the signals that have occurred, and its traps say which of them raise.\nWhat is not given comes from DefaultContext.")
	b.Slots.New = func(t *object.Thread, class *object.Type, _ []object.Value, _ *object.Tuple) (object.Value, error) {
		c := object.New[context](t, class)
		c.settings = s.defaults.settings
		c.capitals = true
		return c.Value(), nil
	}
	b.Initializer("Context("+contextParameters+")", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return container.NoneOr(s.configure(t, object.As[context](self), args))
	}).Worded(object.Nameless)
	b.Slots.Repr, b.Slots.GetAttr, b.Slots.SetAttr = contextRepr, s.getContextAttr, s.setContextAttr
	s.defineContextMethods(b)
	for _, at := range [...]int{0, 3, 2, 1, 4, 5} {
		f := fields[at]
		b.GetSet(f.name, "", func(t *object.Thread, self object.Value) (object.Value, error) {
			return f.get(t, &object.As[context](self).settings), nil
		}, func(t *object.Thread, self, v object.Value) error {
			if v.IsNil() {
				return cannotDelete(t)
			}
			return f.set(t, &object.As[context](self).settings, v)
		})
	}
}

func cannotDelete(t *object.Thread) error {
	return t.Errorf(object.AttributeError, "context attributes cannot be deleted")
}

// signalsNamed returns nils for any other name than flags and traps.
func (c *context) signalsNamed(name *object.Str) (set *decimals.Conditions, dict *object.Value) {
	switch name.S {
	case "flags":
		return &c.flags, &c.flagsDict
	case "traps":
		return &c.traps, &c.trapsDict
	}
	return nil, nil
}

func (s *state) getContextAttr(t *object.Thread, self object.Value, name *object.Str) (object.Value, error) {
	set, dict := object.As[context](self).signalsNamed(name)
	if set == nil {
		return object.GenericGetAttr(t, self, name)
	} else if dict.IsNil() {
		*dict = s.newSignalDict(t, set)
	}
	return *dict, nil
}

func (s *state) setContextAttr(t *object.Thread, self object.Value, name *object.Str, v object.Value) error {
	set, _ := object.As[context](self).signalsNamed(name)
	if v.IsNil() {
		return cannotDelete(t)
	} else if set == nil {
		return object.GenericSetAttr(t, self, name, v)
	}
	read, err := s.readSignalDict(t, v)
	if err == nil {
		*set = read
	}
	return err
}

func contextRepr(t *object.Thread, self object.Value) (object.Value, error) {
	c := object.As[context](self)
	return t.Str(fmt.Sprintf("Context(prec=%d, rounding=%s, Emin=%d, Emax=%d, capitals=%d, clamp=%d, flags=%s, traps=%s)",
		c.Precision, roundingNames[c.Rounding], c.Emin, c.Emax, object.Bool(c.capitals).Int(), object.Bool(c.Clamp).Int(),
		signalNames(c.flags), signalNames(c.traps))), nil
}

func (s *state) reduceContext(t *object.Thread, self object.Value) (object.Value, error) {
	var args []object.Value
	c := object.As[context](self)
	for _, f := range fields {
		args = append(args, f.get(t, &c.settings))
	}
	args = append(args, t.NewList(s.signalsIn(c.flags)).Value(), t.NewList(s.signalsIn(c.traps)).Value())
	return t.Tuple(container.Class(t, self), t.Tuple(args...)), nil
}
