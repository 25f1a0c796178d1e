package decimal

import (
	"strconv"
	"strings"

	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
	"obtype/runtime/types/container"
	"obtype/runtime/types/numbers"
)

func (s *state) construct(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	k, err := s.beginIn(t, args.Opt(1))
	if err != nil {
		return object.Nil, err
	}
	value := args.Opt(0).Or(object.False)
	if container.IsExactly(value, decimalType) && class.AsType().Spec() == decimalType {
		return k.end(value)
	}
	n, err := k.read(value, true)
	if err != nil {
		return object.Nil, err
	}
	return k.end(newDecimal(t, class.AsType(), k.Exactly(n)))
}

func createDecimal(k *calculation, args object.Args) (object.Value, error) {
	n, err := k.read(args.Opt(0).Or(object.False), false)
	if err != nil {
		return object.Nil, err
	} else if k.HasLongPayload(n) {
		n = k.Invalid(decimals.ConversionSyntax)
	}
	return k.endWith(k.Fit(n))
}

func (s *state) fromFloat(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	k := s.begin(t)
	n, err := k.readReal(args[0])
	if err != nil {
		return object.Nil, err
	}
	exact, err := k.endWith(n)
	if err != nil || class.AsType().Spec() == decimalType {
		return exact, err
	}
	return t.Call(class, exact)
}

func createFromFloat(k *calculation, args object.Args) (object.Value, error) {
	n, err := k.readReal(args[0])
	if err != nil {
		return object.Nil, err
	}
	return k.endWith(k.Fit(n))
}

func (k *calculation) readReal(v object.Value) (number, error) {
	switch v.Kind() {
	case object.KindInt:
		return k.operand(v), nil
	case object.KindFloat:
		return k.FromFloat(v.Real()), nil
	}
	return number{}, k.t.Errorf(object.TypeError, "argument must be int or float")
}

// read converts whatever the constructor takes. Only a lenient one allows underscores, and spaces at the ends.
func (k *calculation) read(v object.Value, lenient bool) (number, error) {
	switch kind := v.Kind(); {
	case kind == object.KindStr && lenient:
		trimmed := strings.TrimFunc(v.Str().S, func(r rune) bool { return ucd.Is(r, ucd.Space) })
		return k.Parse(text.ASCIINumeral(strings.ReplaceAll(trimmed, "_", ""))), nil
	case kind == object.KindStr:
		return k.Parse(text.ASCIINumeral(v.Str().S)), nil
	case isOperand(k.t, v):
		return k.operand(v), nil
	case kind == object.KindTuple || kind == object.KindList:
		written, err := writeOut(k.t, v)
		if err != nil {
			return number{}, err
		}
		return k.Parse(written), nil
	case kind == object.KindFloat:
		k.Raised |= decimals.FloatOperation
		return k.FromFloat(v.Real()), k.report()
	}
	return number{}, cannotConvert(k.t, v)
}

// sequenceItems returns false for anything but a tuple or a list.
func sequenceItems(v object.Value) (items []object.Value, ok bool) {
	if ok = v.Kind() == object.KindTuple || v.Kind() == object.KindList; ok {
		items = v.Tuple().Items
	}
	return items, ok
}

// writeOut turns a sign, digits and an exponent into text.
func writeOut(t *object.Thread, parts object.Value) (string, error) {
	items, _ := sequenceItems(parts)
	if len(items) != 3 {
		return "", t.Errorf(object.ValueError, "argument must be a sequence of length 3")
	}
	sign, err := intBelow(t, items[0], 2, "sign must be an integer with the value 0 or 1")
	if err != nil {
		return "", err
	}
	before, after, err := aroundDigits(t, items[2])
	if err != nil {
		return "", err
	}
	const complaint = "coefficient must be a tuple of digits"
	digits, ok := sequenceItems(items[1])
	if !ok {
		return "", t.Errorf(object.ValueError, complaint)
	}
	written := append([]byte{"+-"[sign]}, before...)
	for _, item := range digits {
		digit, err := intBelow(t, item, 10, complaint)
		if err != nil {
			return "", err
		} else if before != "Inf" {
			written = append(written, '0'+byte(digit))
		}
	}
	return string(written) + after, nil
}

func aroundDigits(t *object.Thread, exponent object.Value) (before, after string, _ error) {
	switch exponent.Kind() {
	case object.KindInt:
		n, err := container.StateInt(t, exponent)
		return "0", "e" + strconv.Itoa(n), err
	case object.KindStr:
		if before = map[string]string{"F": "Inf", "n": "NaN", "N": "sNaN"}[exponent.Str().S]; before == "" {
			return "", "", t.Errorf(object.ValueError, "string argument in the third position must be 'F', 'n' or 'N'")
		}
		return before, "", nil
	}
	return "", "", t.Errorf(object.ValueError, "exponent must be an integer")
}

func intBelow(t *object.Thread, v object.Value, limit uint, complaint string) (int, error) {
	if v.Kind() == object.KindInt {
		if n, err := numbers.ToCLong(t, v); err != nil || uint(n) < limit {
			return n, err
		}
	}
	return 0, t.Errorf(object.ValueError, "%s", complaint)
}
