// Package decimal is the _decimal module. Its arithmetic is in package decimals.
package decimal

import (
	"obtype/runtime/modules/contextvars"
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
)

var (
	decimalType = object.Declare[decimal]("decimal.Decimal", nil)
	contextType = object.Declare[context]("decimal.Context", nil)
	signalsType = object.Declare[signalDict]("decimal.SignalDictMixin", nil)
	managerType = object.Declare[manager]("decimal.ContextManager", nil)
)

func init() {
	decimalType.Define(defineDecimal)
	contextType.Define(defineContext)
	signalsType.Define(defineSignalDict)
	managerType.Define(defineManager)
	object.DeclareModule("_decimal", defineModule)
}

// state is what every copy of the module in a world shares.
type state struct {
	// classes has the exception for each of the conditions, and base is theirs.
	classes                   [len(conditions)]*object.Type
	base, signalDict          *object.Type
	tuple, rational           object.Value
	variable                  object.Value // holds the current context
	defaults, basic, extended *context
	spare                     *calculation `ref:"-"`
}

func defineModule(m *object.ModuleBuilder) error {
	t, s := m.T, object.State[state](m.T)
	if s.variable.IsNil() {
		if err := s.setUp(t); err != nil {
			return err
		}
	}
	m.Rename("decimal")
	m.Doc("Arithmetic on decimal fractions, to a precision of one's choice.")
	defineCurrent(m)
	for _, spec := range [...]*object.Spec{decimalType, contextType} {
		t.Type(spec).Dict.SetStr(t.Name(object.NameModule), t.Intern("decimal").Value())
		m.Type(spec)
	}
	m.Set("DecimalTuple", s.tuple)
	m.Set(s.base.Name, s.base.Value())
	for _, at := range definitionOrder {
		m.Set(conditions[at].name, s.classes[at].Value())
	}
	m.Set("DefaultContext", s.defaults.Value())
	m.Set("HAVE_CONTEXTVAR", object.True)
	m.Set("HAVE_THREADS", object.True)
	m.Set("BasicContext", s.basic.Value())
	m.Set("ExtendedContext", s.extended.Value())
	m.Set("MAX_PREC", t.Int(decimals.MaxPrecision))
	m.Set("MAX_EMAX", t.Int(decimals.MaxEmax))
	m.Set("MIN_EMIN", t.Int(decimals.MinEmin))
	m.Set("MIN_ETINY", t.Int(decimals.MinEtiny))
	for _, name := range roundingNames {
		m.Set(name, t.Intern(name).Value())
	}
	m.Set("__version__", t.Str("1.70"))
	m.Set("__libmpdec_version__", t.Str("2.5.1")) // decimal.py asks for it; this is the one that CPython 3.12 has
	return nil
}

func (s *state) setUp(t *object.Thread) error {
	for _, step := range [...]func(*object.Thread) error{s.joinNumbers, s.makeTuple, s.makeSignalDict, s.makeExceptions} {
		if err := step(t); err != nil {
			return err
		}
	}
	usual := settings{
		Context:  decimals.Context{Precision: 28, Emin: -999_999, Emax: 999_999, Rounding: decimals.HalfEven},
		capitals: true, traps: decimals.AnyInvalid | decimals.DivisionByZero | decimals.Overflow,
	}
	s.defaults = s.newContext(t, usual)
	usual.Precision = 9
	s.basic, s.extended = s.newContext(t, usual), s.newContext(t, usual)
	s.basic.Rounding, s.basic.traps, s.extended.traps = decimals.HalfUp, usual.traps|decimals.Underflow|decimals.Clamped, 0
	s.variable = contextvars.NewVariable(t, "decimal_context")
	return nil
}

func (s *state) joinNumbers(t *object.Thread) error {
	number, err := t.ImportFrom("numbers", "Number")
	if err == nil {
		_, err = t.CallMethod(number, "register", t.Type(decimalType).Value())
	}
	if err == nil {
		s.rational, err = t.ImportFrom("numbers", "Rational")
	}
	return err
}

func (s *state) makeTuple(t *object.Thread) error {
	namedtuple, err := t.ImportFrom("collections", "namedtuple")
	if err == nil {
		s.tuple, err = t.Call(namedtuple, t.Str("DecimalTuple"), t.Str("sign digits exponent"))
	}
	if err != nil {
		return err
	}
	return t.SetAttrString(s.tuple, "__module__", t.Str("decimal"))
}
