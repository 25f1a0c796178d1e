package magics

import (
	"math/big"
	"strconv"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/numeric"
	"obtype/runtime/object"
	pytext "obtype/runtime/text"
)

// fixedFields lists, by tp_name, the words that a built-in type adds to its
// base's struct. "field:attribute" holds what that attribute reads, and
// "field*n" takes n words.
var fixedFields = [...][2]string{
	{"float", "ob_fval"},
	{"complex", "cval.real cval.imag"},
	{"list", "ob_size ob_item allocated"},
	{"bytearray", "ob_size ob_alloc ob_bytes ob_start ob_exports"},
	{"dict", "ma_used ma_version_tag ma_keys ma_values"},
	{"set", "fill used mask table hash finger smalltable*16 weakreflist"},
	{"frozenset", "fill used mask table hash finger smalltable*16 weakreflist"},
	{"range", "start:start stop:stop step:step length"},
	{"slice", "start:start stop:stop step:step"},
	{"cell", "ob_ref:cell_contents"},
	{"method", "im_func:__func__ im_self:__self__ im_weakreflist vectorcall"},
	{"module", "md_dict md_def md_state md_weaklist md_name"},
	{"property", "prop_get:fget prop_set:fset prop_del:fdel prop_doc prop_name getter_doc"},
	{"classmethod", "cm_callable:__func__ cm_dict"},
	{"staticmethod", "sm_callable:__func__ sm_dict"},
	{"super", "type:__thisclass__ obj:__self__ obj_type:__self_class__"},
	{"BaseException", "dict args:args notes traceback:__traceback__ context:__context__ cause:__cause__ suppress_context"},
	{"function", "func_globals func_builtins func_name:__name__ func_qualname:__qualname__ func_code:__code__ " +
		"func_defaults:__defaults__ func_kwdefaults:__kwdefaults__ func_closure:__closure__ func_doc func_dict " +
		"func_weakreflist func_module:__module__ func_annotations func_typeparams vectorcall func_version"},
}

// nativeFields adds what the built-in class c puts in v, which may be Nil.
func (s *scene) nativeFields(b *structure, c *object.Type, v object.Value) {
	switch c.Spec() {
	case object.IntType:
		intFields(b, v)
	case object.TupleType:
		s.tupleFields(b, v)
	case object.BytesType:
		bytesFields(b, v)
	case object.StrType:
		s.strFields(b, v)
		return
	}
	for _, entry := range fixedFields {
		for field := range strings.FieldsSeq(choose(entry[0] == c.Name, entry[1], "")) {
			field, attribute, _ := strings.Cut(field, ":")
			field, words, _ := strings.Cut(field, "*")
			count, _ := strconv.Atoi(words)
			var value, note text
			if !v.IsNil() {
				value, note = s.fieldValue(c, field, attribute, v)
			}
			b.add(field, max(count, 1)*word, value, note)
		}
	}
	if rest := c.BasicSize - b.end; rest > 0 {
		b.add("fields of "+c.ShortName(), rest, nil, nil)
	}
}

func integer(n int) text { return code(strconv.Itoa(n)) }

func (s *scene) fieldValue(c *object.Type, field, attribute string, v object.Value) (value, note text) {
	if attribute != "" {
		// The descriptor is the built-in class's own, so no override runs.
		held, _ := s.t.Bind(c.Dict.GetString(attribute).Or(object.None), v)
		return s.pointer(choose(held.IsNone() && strings.HasPrefix(attribute, "__") || held.IsNone() && c.Spec() == object.PropertyType, object.Nil, held)), nil
	}
	switch field {
	case "ob_fval":
		return code(numeric.FloatRepr(v.Real())), say("a C `double`")
	case "ob_size", "ma_used", "used":
		n, _ := c.Slots.Len(s.t, v)
		return integer(n), say("its length")
	case "ob_item":
		if len(v.List().Items) > 0 {
			return code("→ " + s.items("[", v.List().Items, "]", 1)), say("an array of pointers, kept elsewhere")
		}
	case "allocated":
		return integer(max(v.List().Allocated, len(v.List().Items))), say("how many the array has room for")
	case "ma_keys":
		return nil, say("the hash table, kept elsewhere")
	}
	return nil, nil
}

func intFields(b *structure, v object.Value) {
	const digitBits, digitSize, mostDigits = 30, 4, 5
	if v.IsNil() {
		b.add("lv_tag", word, nil, nil)
		return
	}
	n := new(big.Int).Set(v.Big())
	digits, sign := (n.BitLen()+digitBits-1)/digitBits, n.Sign()
	b.add("lv_tag", word, integer(digits<<3|(1-sign)), say("{}, {}", counted(digits, "digit"), [...]string{"negative", "zero", "positive"}[sign+1]))
	n.Abs(n)
	for i := range max(digits, 1) {
		if i == mostDigits {
			b.add(counted(digits-i, "more digit"), (digits-i)*digitSize, nil, nil)
			break
		}
		digit := new(big.Int).And(n, big.NewInt(1<<digitBits-1))
		b.add(indexed("ob_digit", i), digitSize, code(digit.String()), choose(i == 0, say("the lowest 30 bits"), say("times `2**{}`", i*digitBits)))
		n.Rsh(n, digitBits)
	}
}

func (s *scene) tupleFields(b *structure, v object.Value) {
	if v.IsNil() {
		b.add("ob_size", word, nil, nil)
		return
	}
	items := v.Tuple().Items
	b.add("ob_size", word, integer(len(items)), say("its length"))
	for i, item := range items {
		if rest := len(items) - i; i == s.limit(6) && rest > 1 {
			b.add(counted(rest, "more item"), rest*word, nil, nil)
			break
		}
		b.add(indexed("ob_item", i), word, s.pointer(item), nil)
	}
}

func bytesFields(b *structure, v object.Value) {
	var length, content text
	size := 0
	if !v.IsNil() {
		size = len(v.Bytes().S)
		length, content = integer(size), code(pytext.QuoteBytes(v.Bytes().S[:min(size, 12)])+choose(size > 12, "…", ""))
	}
	b.add("ob_size", word, length, say("its length"))
	b.add("ob_shash", word, nil, say("its hash, once computed"))
	b.add("ob_sval", size+1, content, say("the bytes, then a zero"))
}

// strFields lays out a str. An exact one has its characters inside, each as wide as the widest needs.
func (s *scene) strFields(b *structure, v object.Value) {
	var length text
	width, ascii := 1, false
	if !v.IsNil() {
		length, ascii = integer(v.Str().Len()), v.Str().IsASCII()
		for rest := v.Str().S; rest != "" && !ascii; {
			r, size := pytext.Decode(rest)
			width, rest = max(width, choose(r > 0xFFFF, 4, choose(r > 0xFF, 2, 1))), rest[size:]
		}
	}
	inline := v.Exact() == object.KindStr
	b.add("length", word, length, say("in characters"))
	b.add("hash", word, nil, say("its hash, once computed"))
	b.add("state", word, choose(v.IsNil(), nil, diagram.Words(choose(ascii, "ASCII", counted(width, "byte")+" a character"))), nil)
	if !inline || !ascii {
		var length, copied text
		if inline && s.nativeSize(v) > b.end+2*word+(v.Str().Len()+1)*width {
			length, copied = integer(len(v.Str().S)), code("→ "+pytext.QuoteBytes(clip(v.Str().S, 4)))
		}
		b.add("utf8_length", word, length, nil)
		b.add("utf8", word, copied, say("a UTF-8 copy and a zero, if one was made"))
	}
	if inline {
		b.add("characters", (v.Str().Len()+1)*width, code(s.describe(v)), say("then a zero"))
	} else {
		b.add("data", word, nil, say("the characters, kept elsewhere"))
	}
}
