package magics

import (
	"slices"
	"strconv"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/py2"
)

// oldFields lists, by tp_name, the fields that CPython 2.7's types add to the header. "field/n" takes n bytes instead of a word.
var oldFields = map[string]string{
	"int": "ob_ival", "float": "ob_fval", "complex": "cval.real cval.imag", "long": "ob_size", "tuple": "ob_size",
	"str": "ob_size ob_shash ob_sstate/4 ob_sval/1", "unicode": "length str hash defenc", "list": "ob_size ob_item allocated",
	"dict": "ma_fill ma_used ma_mask ma_table ma_lookup ma_smalltable/192",
	"set":  "fill used mask table lookup smalltable/128 hash weakreflist", "module": "md_dict",
	"frozenset":      "fill used mask table lookup smalltable/128 hash weakreflist",
	"classobj":       "cl_bases cl_dict cl_name cl_getattr cl_setattr cl_delattr cl_weakreflist",
	"instance":       "in_class in_dict in_weakreflist",
	"instancemethod": "im_func im_self im_class im_weakreflist",
	"function":       "func_code func_globals func_defaults func_closure func_doc func_name func_dict func_weakreflist func_module",
}

// oldAttributes holds the attributes that show fields without running any Python code.
var oldAttributes = map[string]string{
	"cl_bases": "__bases__", "cl_name": "__name__", "in_class": "__class__",
	"im_func": "im_func", "im_self": "im_self", "im_class": "im_class", "func_name": "func_name",
}

func drawOldLayout(s *scene) (*answer, error) {
	if s.args == "" {
		return drawLayout(s)
	}
	v, err := s.eval(s.args)
	if err != nil {
		return nil, err
	}
	what, b := code(clip(s.args, longestName)), &structure{tone: diagram.Muted}
	a := &answer{question: say("Which fields does CPython 2.7 keep for {}, and how many bytes do they take?", what)}
	if v.Kind() == object.KindType && !v.AsType().Classic {
		a.Sentence = s.oldTypeFields(b, v.AsType())
	} else {
		a.Sentence = say("{} has a struct of {} bytes", what, s.oldInstanceFields(b, v))
		a.Sentence = say("{}{}.", a.Sentence, choose(b.fields[0].Offset < 0, ", with 32 more in front for the cycle collector", ""))
	}
	a.Title, a.Body = say("Layout of {}", what), diagram.Stack{b.fields, s.typeChain(v),
		diagram.Note(say("This is the layout in CPython 2.7 on a 64-bit machine, not that of obtype's own Go objects."))}
	return a, nil
}

func (s *scene) oldHeader(b *structure, v object.Value) {
	b.tone = diagram.MetaTone
	b.add("ob_refcnt", word, nil, say("how many references it has"))
	b.add("ob_type", word, code("→ "+s.className(s.t.TypeOf(v))), say("its type"))
	b.tone = diagram.ClassTone
}

func (s *scene) oldTypeFields(b *structure, c *object.Type) text {
	layout := py2.LayoutOf(c)
	s.oldHeader(b, c.Value())
	at := func(offset int, field string, value text, note string) {
		b.end = offset
		b.add(field, word, value, say(note))
	}
	at(24, "tp_name", code(strconv.Quote(clip(c.Name, longestName))), "")
	at(32, "tp_basicsize", integer(layout.BasicSize), "bytes in each instance")
	at(40, "tp_itemsize", integer(layout.ItemSize), "more bytes for each item")
	at(208, "tp_weaklistoffset", integer(layout.WeakRefOffset), "where an instance's weak list is")
	if c.Base != nil {
		at(256, "tp_base", s.pointer(c.Base.Value()), "the base whose layout it extends")
	}
	at(288, "tp_dictoffset", integer(layout.DictOffset), "where an instance's dict is")
	at(344, "tp_mro", code("→ ("+strings.Join(shortened(s.classNames(c.MRO), 5), ", ")+")"), "")
	return say("These are the main fields of its PyTypeObject. Each instance of `{}` has a struct of {} bytes.", s.className(c), layout.BasicSize)
}

func (s *scene) oldInstanceFields(b *structure, v object.Value) (size int) {
	class := s.t.TypeOf(v)
	layout := py2.LayoutOf(class)
	if layout.Has(object.FlagGC) {
		b.end = -4 * word
		b.add("PyGC_Head", 4*word, nil, say("links for the cycle collector"))
	}
	s.oldHeader(b, v)
	var lineage []*object.Type
	for c := class; c != nil; c = c.Base {
		lineage = append(lineage, c)
	}
	for _, c := range slices.Backward(lineage) {
		own := py2.LayoutOf(c)
		for field := range strings.FieldsSeq(choose(c.Spec() != nil, oldFields[c.Name], "")) {
			field, size, _ := strings.Cut(field+"/8", "/")
			bytes, _ := strconv.Atoi(strings.TrimSuffix(size, "/8"))
			b.add(field, bytes, s.oldFieldValue(field, v), nil)
		}
		if c.Spec() != nil && own.BasicSize > b.end {
			b.add("fields of "+c.ShortName(), own.BasicSize-b.end, nil, nil)
		}
		for _, name := range c.SlotNames() {
			b.add(clip(name.S, longestValue), word, nil, say("from `{}.__slots__`", s.className(c)))
		}
		if c.Spec() == nil && own.HasDict() && !c.Base.HasDict() {
			b.add("__dict__", word, nil, say("its attributes"))
		}
		if c.Spec() == nil && own.WeakRefOffset != 0 && c.Base.WeakRefOffset == 0 {
			b.add("__weakref__", word, nil, say("weak references to it"))
		}
	}
	if rest := s.nativeSize(v) - b.end; layout.ItemSize > 0 && rest > 0 {
		b.add("items", rest, nil, say("{} each", counted(layout.ItemSize, "byte")))
	}
	return b.end
}

func (s *scene) oldFieldValue(field string, v object.Value) text {
	switch kind := v.Kind(); {
	case oldAttributes[field] != "":
		held, _ := s.t.GetAttrString(v, oldAttributes[field])
		return s.pointer(choose(held.IsNone(), object.Nil, held))
	case field == "ob_ival":
		return code(v.Big().String())
	case field == "ob_fval":
		return code(s.describe(s.t.Float(v.Real())))
	case field == "length" || field == "ma_used" || field == "used" || field == "ob_size" && kind != object.KindInt:
		n, _ := s.t.Type(s.t.TypeOf(v).Native()).Slots.Len(s.t, v)
		return integer(n)
	}
	return nil
}
