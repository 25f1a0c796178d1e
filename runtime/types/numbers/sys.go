package numbers

import (
	"math"

	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
)

var (
	intInfo = structseq.Declare(structseq.Description{
		Name: "sys.int_info", Doc: "How CPython stores an int, and the limits on its digits as text.",
		Fields: "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold",
	})
	floatInfo = structseq.Declare(structseq.Description{
		Name: "sys.float_info", Doc: "The range and the precision of a float.",
		Fields: "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
	})
	hashInfo = structseq.Declare(structseq.Description{
		Name: "sys.hash_info", Doc: "The parameters of hash().",
		Fields: "width modulus inf nan imag algorithm hash_bits seed_bits cutoff",
	})
)

func init() { object.DeclareModule("sys", defineSys) }

func defineSys(m *object.ModuleBuilder) error {
	t := m.T
	m.Func("get_int_max_str_digits($module, /)", "Return the most decimal digits that an int may have as text; 0 for no limit.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return t.Int(format.MaxDigits(t)), nil
		})
	m.Func("set_int_max_str_digits($module, /, maxdigits)", "Set the most decimal digits that an int may have as text; 0 for no limit.", setMaxDigits)
	m.Set("float_info", floatInfo.New(t, t.Float(math.MaxFloat64), t.Int(1024), t.Int(308), t.Float(0x1p-1022),
		t.Int(-1021), t.Int(-307), t.Int(15), t.Int(53), t.Float(0x1p-52), t.Int(2), t.Int(1)))
	m.Set("int_info", intInfo.New(t, t.Int(digitBits), t.Int(digitSize), t.Int(format.DefaultMaxDigits), t.Int(format.MinMaxDigits)))
	m.Set("hash_info", hashInfo.New(t, t.Int(64), t.Int(object.HashModulus), t.Int(hashOfInfinity), t.Int(0),
		t.Int(hashOfImaginary), t.Str("siphash13"), t.Int(64), t.Int(128), t.Int(0)))
	m.Set("float_repr_style", t.Str("short"))
	return nil
}

func setMaxDigits(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	digits, err := ToCInt(t, args[0])
	if err != nil {
		return object.Nil, err
	}
	if digits != 0 && digits < format.MinMaxDigits {
		return object.Nil, t.Errorf(object.ValueError, "maxdigits must be 0 or larger than %d", format.MinMaxDigits)
	}
	format.SetMaxDigits(t, digits)
	return object.None, nil
}
