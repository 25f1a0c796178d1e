package exceptions

import (
	"fmt"

	"obtype/runtime/object"
)

// The slots of the three Unicode errors.
const (
	unicodeEncoding = iota
	unicodeObject
	unicodeStart
	unicodeEnd
	unicodeReason
)

func defineUnicodeEncodeError(b *object.Builder)    { defineUnicodeError(b, "encode") }
func defineUnicodeDecodeError(b *object.Builder)    { defineUnicodeError(b, "decode") }
func defineUnicodeTranslateError(b *object.Builder) { defineUnicodeError(b, "translate") }

func defineUnicodeError(b *object.Builder, verb string) {
	b.Field("encoding", "The name of the codec.")
	b.Field("object", "What was being converted.")
	positionField(b, "start", "Where the faulty part starts.")
	positionField(b, "end", "Where the faulty part ends.")
	b.Field("reason", "What is wrong with it.")
	b.Slots.New = newException
	b.Slots.Init = func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
		if err := initException(t, self, args, keywords); err != nil {
			return err
		}
		return initUnicodeError(t, self, args, verb)
	}
	b.Slots.Str = func(t *object.Thread, self object.Value) (object.Value, error) { return unicodeErrorStr(t, self, verb) }
}

func positionField(b *object.Builder, name, doc string) {
	index := b.HiddenField()
	b.Member(name, doc, func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Int(field(self, index).Int()), nil
	}, func(t *object.Thread, self, value object.Value) error {
		switch {
		case value.IsNil():
			return t.Errorf(object.TypeError, "can't delete numeric/char attribute")
		case value.Kind() != object.KindInt:
			return t.Errorf(object.TypeError, "an integer is required")
		}
		n, err := t.ToInt(value)
		if err == nil {
			*field(self, index) = t.Int(n)
		}
		return err
	})
}

func initUnicodeError(t *object.Thread, self object.Value, args []object.Value, verb string) error {
	first := unicodeEncoding
	if verb == "translate" {
		first = unicodeObject
	}
	if wanted := unicodeReason + 1 - first; len(args) != wanted {
		return t.Errorf(object.TypeError, "function takes exactly %d arguments (%d given)", wanted, len(args))
	}
	var fields [unicodeReason + 1]object.Value
	for i, arg := range args {
		switch slot := first + i; {
		case slot == unicodeStart || slot == unicodeEnd:
			n, err := t.ToInt(arg)
			if err != nil {
				return err
			}
			arg = t.Int(n)
		case slot == unicodeObject && verb == "decode":
		case arg.IsNone():
			return t.Errorf(object.TypeError, "argument %d must be str, not None", i+1)
		case arg.Kind() != object.KindStr:
			return t.Errorf(object.TypeError, "argument %d must be str, not %s", i+1, t.TypeName(arg))
		}
		fields[first+i] = arg
	}
	if verb == "decode" && fields[unicodeObject].Kind() != object.KindBytes {
		data, err := t.BytesLike(fields[unicodeObject])
		if err != nil {
			return err
		}
		fields[unicodeObject] = t.Bytes(string(data))
	}
	for slot, value := range fields {
		*field(self, slot) = value
	}
	return nil
}

func unicodeErrorStr(t *object.Thread, self object.Value, verb string) (object.Value, error) {
	if field(self, unicodeObject).IsNil() {
		return t.Str(""), nil
	}
	parts, err := texts(t, *field(self, unicodeEncoding), *field(self, unicodeReason))
	if err != nil {
		return object.Nil, err
	}
	subject, start, end := *field(self, unicodeObject), field(self, unicodeStart).Int(), field(self, unicodeEnd).Int()
	single := start >= 0 && end == start+1
	var what string
	switch {
	case verb == "decode" && single && subject.Kind() == object.KindBytes && start < len(subject.Bytes().S):
		what = fmt.Sprintf("byte 0x%02x in position %d", subject.Bytes().S[start], start)
	case verb == "decode":
		what = fmt.Sprintf("bytes in position %d-%d", start, end-1)
	case single && subject.Kind() == object.KindStr && start < subject.Str().Len():
		what = fmt.Sprintf("character '%s' in position %d", escape(subject.Str().At(start)), start)
	default:
		what = fmt.Sprintf("characters in position %d-%d", start, end-1)
	}
	if verb == "translate" {
		return t.Sprintf("can't translate %s: %s", what, parts[1])
	}
	return t.Sprintf("'%s' codec can't %s %s: %s", parts[0], verb, what, parts[1])
}

func escape(r rune) string {
	switch {
	case r <= 0xFF:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xFFFF:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}
