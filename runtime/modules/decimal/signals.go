package decimal

import (
	"slices"
	"strings"

	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
)

type condition struct {
	name string
	bit  decimals.Conditions
	// bases are places in the table; with none, the base is DecimalException. builtin is a last one.
	bases   []int
	builtin *object.Spec
}

// conditions starts with the signals, gravest first. The rest are kinds of InvalidOperation.
var conditions = [...]condition{
	{"InvalidOperation", decimals.InvalidOperation, nil, nil},
	{"FloatOperation", decimals.FloatOperation, nil, object.TypeError},
	{"DivisionByZero", decimals.DivisionByZero, nil, object.ZeroDivisionError},
	{"Overflow", decimals.Overflow, []int{6, 7}, nil},
	{"Underflow", decimals.Underflow, []int{6, 7, 5}, nil},
	{"Subnormal", decimals.Subnormal, nil, nil},
	{"Inexact", decimals.Inexact, nil, nil},
	{"Rounded", decimals.Rounded, nil, nil},
	{"Clamped", decimals.Clamped, nil, nil},
	{"ConversionSyntax", decimals.ConversionSyntax, []int{0}, nil},
	{"DivisionImpossible", decimals.DivisionImpossible, []int{0}, nil},
	{"DivisionUndefined", decimals.DivisionUndefined, []int{0}, object.ZeroDivisionError},
	{"InvalidContext", decimals.InvalidContext, []int{0}, nil},
}

const signalCount = 9

// The orders in which the classes are made, and in which an exception lists them.
var (
	definitionOrder = [...]int{8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 10, 11, 12}
	listingOrder    = [...]int{0, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6, 7, 8}
)

// signalBits returns the conditions that the signal at a place stands for.
func signalBits(at int) decimals.Conditions {
	if at == 0 {
		return decimals.AnyInvalid
	}
	return conditions[at].bit
}

func (s *state) makeExceptions(t *object.Thread) (err error) {
	define := func(name string, bases ...*object.Type) (*object.Type, error) {
		namespace := t.NewDict()
		namespace.SetStr(t.Name(object.NameModule), t.Intern("decimal").Value())
		return t.NewClass(name, bases, namespace)
	}
	if s.base, err = define("DecimalException", t.Type(object.ArithmeticError)); err != nil {
		return err
	}
	for _, at := range definitionOrder {
		var bases []*object.Type
		for _, base := range conditions[at].bases {
			bases = append(bases, s.classes[base])
		}
		if bases == nil {
			bases = append(bases, s.base)
		}
		if builtin := conditions[at].builtin; builtin != nil {
			bases = append(bases, t.Type(builtin))
		}
		if s.classes[at], err = define(conditions[at].name, bases...); err != nil {
			return err
		}
	}
	return nil
}

// raise raises the gravest of some conditions, with a list of them all.
func (s *state) raise(t *object.Thread, trapped decimals.Conditions) error {
	var listed []object.Value
	for _, at := range listingOrder {
		if trapped&conditions[at].bit != 0 {
			listed = append(listed, s.classes[at].Value())
		}
	}
	return t.RaiseType(s.signalsIn(trapped)[0].AsType(), t.NewList(listed).Value())
}

func (s *state) signalsIn(set decimals.Conditions) (signals []object.Value) {
	for at := range signalCount {
		if set&signalBits(at) != 0 {
			signals = append(signals, s.classes[at].Value())
		}
	}
	return signals
}

// signalNames is for the repr of a context.
func signalNames(set decimals.Conditions) string {
	var names []string
	for set != 0 {
		for at := range signalCount {
			if lowest := set & -set; lowest&signalBits(at) != 0 {
				names, set = append(names, conditions[at].name), set&^signalBits(at)
			}
		}
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// bitsOf returns the conditions that a signal's class stands for.
func (s *state) bitsOf(t *object.Thread, signal object.Value) (decimals.Conditions, error) {
	at := slices.IndexFunc(s.classes[:signalCount], func(class *object.Type) bool { return signal.Is(class.Value()) })
	if at < 0 {
		return 0, t.Errorf(object.KeyError, "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"+
			"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]")
	}
	return signalBits(at), nil
}
