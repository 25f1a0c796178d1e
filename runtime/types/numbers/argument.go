package numbers

import (
	"math"

	"obtype/runtime/object"
)

// ToCInt converts an argument that CPython takes as a C int.
func ToCInt(t *object.Thread, v object.Value) (int, error) {
	n, err := t.ToIndex(v, nil)
	if n < math.MinInt32 || n > math.MaxInt32 {
		return 0, t.Errorf(object.OverflowError, "Python int too large to convert to C int")
	}
	return n, err
}

// ToCLong converts an argument that CPython takes as a C long.
func ToCLong(t *object.Thread, v object.Value) (int, error) {
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	n, fits := v.Small()
	if !fits {
		return 0, t.Errorf(object.OverflowError, "Python int too large to convert to C long")
	}
	return n, nil
}

// ToWord converts an argument through __index__ and keeps the low 64 bits of its two's complement.
func ToWord(t *object.Thread, v object.Value) (uint64, error) {
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	if n, fits := v.Small(); fits {
		return uint64(n), nil
	}
	return uint64(v.Big().Bits()[0]) * uint64(sign(v)), nil
}

// ToSignedInt is ToCInt in the words of CPython's older functions.
func ToSignedInt(t *object.Thread, v object.Value) (int, error) {
	switch n, err := ToCLong(t, v); {
	case n > math.MaxInt32:
		return 0, t.Errorf(object.OverflowError, "signed integer is greater than maximum")
	case n < math.MinInt32:
		return 0, t.Errorf(object.OverflowError, "signed integer is less than minimum")
	default:
		return n, err
	}
}
