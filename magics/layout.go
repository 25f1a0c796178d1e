package magics

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
)

func layoutMagic() *Magic {
	return view(Magic{
		Name:    "layout",
		Summary: "What is an object made of?",
		Usage: []string{
			"%layout OBJECT    its C struct, with offsets and sizes",
			"%layout CLASS     its PyTypeObject, and which slots it fills",
		},
		Details: "Shows how CPython 3.12 lays the object out on a 64-bit machine.",
		Example: "%layout [1, 2, 3]",
	}, drawLayout, nil)
}

const (
	word       = 8
	headerSize = 2 * word
)

func disclaimer() diagram.Block {
	return diagram.Note(say("This is the layout in CPython 3.12 on a 64-bit machine, not that of obtype's own Go objects."))
}

func drawLayout(s *scene) (*answer, error) {
	if s.args == "" {
		return nil, UsageError("Give %layout an object or a class, as in %layout [1, 2] or %layout int.")
	}
	v, err := s.eval(s.args)
	if err != nil {
		return nil, err
	}
	if v.Kind() == object.KindType {
		return s.drawTypeLayout(v.AsType()), nil
	}
	class, what := s.t.TypeOf(v), code(clip(s.args, longestName))
	fields := s.instanceFields(class, v)
	before, last := -fields[0].Offset, fields[len(fields)-1]
	size := before + last.Offset + last.Size
	parts := []text{say("{} for the header that every object has", headerSize)}
	content := size - before - headerSize
	if slices.ContainsFunc(fields, func(f diagram.Field) bool { return f.Name == "ob_size" }) {
		parts, content = append(parts, say("{} for its length", word)), content-word
	}
	if content > 0 {
		parts = append(parts, say("{} for what it holds", content))
	}
	if before > 0 {
		parts = append(parts, say("{} of bookkeeping in front", before))
	}
	sentence := say("{} takes {} bytes: {}.", what, size, enumerated(parts))
	if total := before + s.nativeSize(v); total > size {
		sentence = say("{} With the {} that it points at, that makes {}.", sentence, total-size, total)
	} else if class.Has(object.FlagManagedDict) {
		sentence = say("{} Its attributes are kept elsewhere.", sentence)
	}
	if _, owner := class.Find(s.t.Intern("__sizeof__")); owner != nil && owner.Spec() == nil {
		sentence = say("{} `sys.getsizeof` believes `{}.__sizeof__` instead.", sentence, s.className(owner))
	}
	return &answer{
		View:     diagram.View{Title: say("Layout of {}", what), Sentence: sentence, Body: diagram.Stack{fields, s.typeChain(v), disclaimer()}},
		question: say("Which fields does CPython keep for {}, and how many bytes do they take?", what),
	}, nil
}

// nativeSize is v.__sizeof__() as its built-in ancestor gives it.
func (s *scene) nativeSize(v object.Value) int {
	method, _ := s.t.Type(s.t.TypeOf(v).Native()).Find(s.t.Intern("__sizeof__"))
	if size, err := s.t.Call(method, v); err == nil && size.IsInt() {
		return size.Int()
	}
	return 0
}

// A structure is fields being laid end to end.
type structure struct {
	fields diagram.Struct
	end    int
	tone   diagram.Tone
}

func (b *structure) add(name string, size int, value, note text) {
	tone := b.tone
	if name == "ob_size" { // the third word of a PyVarObject's header
		tone = diagram.MetaTone
	}
	b.fields = append(b.fields, diagram.Field{Offset: b.end, Size: size, Name: name, Tone: tone, Value: value, Note: note})
	b.end += size
}

func (s *scene) header(b *structure, v object.Value) {
	var count, class text
	if !v.IsNil() {
		count, class = s.referenceCount(v), code("→ "+s.className(s.t.TypeOf(v)))
	}
	b.tone = diagram.MetaTone
	b.add("ob_refcnt", word, count, say("how many references it has"))
	b.add("ob_type", word, class, say("its class"))
	b.tone = diagram.ClassTone
}

// instanceFields returns the struct of v, an instance of class; if v is Nil, that of any instance, without values.
func (s *scene) instanceFields(class *object.Type, v object.Value) diagram.Struct {
	b := &structure{tone: diagram.Muted}
	if class.Has(object.FlagManagedDict | object.FlagManagedWeakRef) {
		b.end = -4 * word
		var attributes text
		if class.Has(object.FlagManagedDict) && !v.IsNil() {
			d := s.t.NewDict()
			for name, value := range v.Header().Attributes {
				if d.Len() < 8 && name.Exact() == object.KindStr {
					d.SetStr(name.Str(), value)
				}
			}
			attributes = code("→ " + s.describe(d.Value()))
		}
		b.add("weak list", word, nil, say(choose(class.Has(object.FlagManagedWeakRef), "weak references to it", "not used")))
		b.add("dict or values", word, attributes, say(choose(class.Has(object.FlagManagedDict), "its attributes", "not used")))
	}
	if class.Has(object.FlagGC) {
		b.end = -2 * word
		b.add("PyGC_Head", 2*word, nil, say("links for the cycle collector"))
	}
	s.header(b, v)

	var lineage []*object.Type
	for c := class; c != nil; c = c.Base {
		lineage = append(lineage, c)
	}
	for _, c := range slices.Backward(lineage) {
		if c.Spec() != nil {
			s.nativeFields(b, c, v)
			continue
		}
		b.tone = diagram.InstanceTone
		for i, name := range c.SlotNames() {
			if rest := len(c.SlotNames()) - i; len(b.fields) >= s.limit(20) && rest > 1 {
				b.add(counted(rest, "more slot"), rest*word, nil, say("from `{}.__slots__`", s.className(c)))
				break
			}
			var value text
			if member := c.Dict.GetStr(name); !v.IsNil() && member.Kind() == object.KindMember && object.As[object.Accessor](member).Owner == c {
				value = s.pointer(*v.Header().Slot(object.As[object.Accessor](member).Index))
			}
			b.add(clip(name.S, longestValue), word, value, say("from `{}.__slots__`", s.className(c)))
		}
	}
	return b.fields
}

func (s *scene) pointer(v object.Value) text {
	if v.IsNil() {
		return muted("`NULL`")
	}
	return code("→ " + s.describe(v))
}

// typeChain follows ob_type from v to type, which points at itself.
func (s *scene) typeChain(v object.Value) diagram.Block {
	var records diagram.Records
	var seen []object.Value
	for !slices.ContainsFunc(seen, v.Is) {
		node := diagram.Node{Name: s.describe(v), Kind: diagram.Instance}
		if v.Kind() == object.KindType {
			node = s.classNode(v.AsType())
		}
		seen, v = append(seen, v), s.t.TypeOf(v).Value()
		target := slices.IndexFunc(seen, v.Is)
		records = append(records, diagram.Record{Title: code(node.Name), Frame: *node.Frame(), Slots: []diagram.Slot{
			{Key: code("ob_type"), Points: true, Target: choose(target < 0, len(seen), target), Link: diagram.InstanceOf, Tone: diagram.MetaTone},
		}})
	}
	return records
}

var flagNames = [32]string{
	0: "HAVE_FINALIZE", 1: "STATIC_BUILTIN", 3: "MANAGED_WEAKREF", 4: "MANAGED_DICT", 5: "SEQUENCE", 6: "MAPPING", 7: "DISALLOW_INSTANTIATION",
	8: "IMMUTABLETYPE", 9: "HEAPTYPE", 10: "BASETYPE", 11: "HAVE_VECTORCALL", 12: "READY", 14: "HAVE_GC", 17: "METHOD_DESCRIPTOR",
	20: "IS_ABSTRACT", 22: "MATCH_SELF", 23: "ITEMS_AT_END", 24: "LONG_SUBCLASS", 25: "LIST_SUBCLASS", 26: "TUPLE_SUBCLASS",
	27: "BYTES_SUBCLASS", 28: "UNICODE_SUBCLASS", 29: "DICT_SUBCLASS", 30: "BASE_EXC_SUBCLASS", 31: "TYPE_SUBCLASS",
}

func (s *scene) drawTypeLayout(c *object.Type) *answer {
	s.meet(c.MRO...)
	b, name := &structure{}, s.className(c)
	s.header(b, c.Value())
	at := func(offset int, field string, value text, note string) {
		b.end = offset
		b.add(field, choose(field == "tp_version_tag", 4, word), value, say(note))
	}
	var flags []text
	for bit, flag := range flagNames {
		if c.Has(1<<bit) && flag != "" {
			flags = append(flags, code(flag))
		}
	}
	base := object.Nil
	if c.Base != nil {
		base = c.Base.Value()
	}
	at(24, "tp_name", code(strconv.Quote(clip(c.Name, longestName))), "")
	at(32, "tp_basicsize", integer(c.BasicSize), "bytes in each instance")
	at(40, "tp_itemsize", integer(c.ItemSize), "more bytes for each item")
	at(168, "tp_flags", diagram.Join(", ", flags...), "")
	at(208, "tp_weaklistoffset", integer(c.WeakRefOffset), choose(c.WeakRefOffset == 0, "no weak references to instances", "where an instance's weak list is"))
	at(256, "tp_base", s.pointer(base), "the base whose layout it extends")
	at(288, "tp_dictoffset", integer(c.DictOffset), choose(c.DictOffset == 0, "instances have no `__dict__`", choose(c.DictOffset < 0, "the dict is kept in front", "where an instance's dict is")))
	at(344, "tp_mro", code("→ ("+strings.Join(shortened(s.classNames(c.MRO), 5), ", ")+choose(len(c.MRO) == 1, ",)", ")")), "")
	at(384, "tp_version_tag", say(choose(c.Version() == 0 && !c.Has(object.FlagStaticBuiltin), "`0`", "not `0`")), "the key of cached lookups")

	table, own := s.slotTable(c)
	size := say("Each instance of `{}` has a struct of {} bytes", name, c.BasicSize)
	if c.ItemSize > 0 {
		size = say("{}, plus {} for each item", size, c.ItemSize)
	}
	fills := say("The class fills no slot itself.")
	if len(own) > 0 {
		fills = say("The class fills {} itself{}", counted(len(own), "slot"), choose(len(own) <= 4, say(": {}.", listed(own)), say(".")))
	}
	return &answer{
		View: diagram.View{
			Title:    say("Layout of the type object `{}`", name),
			Sentence: say("{}. {}", size, fills),
			Body: diagram.Stack{section("The main fields of its PyTypeObject", b.fields),
				section("Its slots: the C functions behind the special methods", table), s.typeChain(c.Value()), disclaimer()},
		},
		question: say("How large is an instance of `{}`, and which slots does the class fill itself?", name),
	}
}

// slotTable shows each suite of slots as own, inherited or empty, and returns the names of the own ones.
func (s *scene) slotTable(c *object.Type) (table *diagram.Table, own []string) {
	table = &diagram.Table{Columns: diagram.Heads("", "own", "inherited", "empty"), Ruled: true}
	slots, _ := cSlots()
	for _, suite := range [][2]string{{"tp_", "the type"}, {"nb_", "tp_as_number"}, {"sq_", "tp_as_sequence"},
		{"mp_", "tp_as_mapping"}, {"am_", "tp_as_async"}, {"bf_", "tp_as_buffer"}} {
		bySource := map[*object.Type][]string{}
		for _, slot := range slots {
			if strings.HasPrefix(slot.name, suite[0]) {
				source := slotSource(c, slot.name)
				bySource[source] = append(bySource[source], slot.name)
			}
		}
		var inherited []text
		for _, base := range c.MRO {
			if names := bySource[base]; names != nil && base != c {
				inherited = append(inherited, say("{} `{}`", muted("from `{}`:", s.className(base)), strings.Join(names, " ")))
			}
		}
		empty := muted("`{}`", strings.Join(bySource[nil], " "))
		if n := len(bySource[nil]); n > 0 && len(bySource) == 1 {
			empty = muted("all")
		} else if n > 3 && !s.all {
			empty = muted("the other {}", n)
		}
		own = append(own, bySource[c]...)
		chips := mapped(bySource[c], func(name string) text { return diagram.Chip(name, diagram.Win) })
		table.Rows = append(table.Rows, diagram.Cells(choose(suite[0] == "tp_", say(suite[1]), code(suite[1])), diagram.Join(" ", chips...), diagram.Join("\n", inherited...), empty))
	}
	return table, own
}

// drawLayoutConflict shows two bases that want the same place in an instance.
func (s *scene) drawLayoutConflict(e *object.LayoutConflict) *answer {
	rivals := []*object.Type{e.First, e.Second}
	shared := e.First.SolidBase()
	for !e.Second.SolidBase().IsSubtype(shared) {
		shared = shared.Base
	}
	var structs diagram.Beside
	var claims []text
	for i, name := range s.classNames(rivals) {
		fields := slices.DeleteFunc(s.instanceFields(rivals[i], object.Nil), func(f diagram.Field) bool { return f.Offset < 0 })
		claim := say("`{}` wants its items there", name)
		for n := range fields {
			f := &fields[n]
			if f.Note = nil; f.Offset == shared.BasicSize {
				f.Tone, f.Value, claim = diagram.Bad, failed("clash"), say("`{}` wants its own `{}`", name, f.Name)
				if strings.HasPrefix(f.Name, "fields of ") {
					claim = say("`{}` wants fields of its own", name)
				}
			}
		}
		structs, claims = append(structs, diagram.Section{Heading: say("an instance of `{}`", name), Body: fields}), append(claims, claim)
	}
	advice := say("Only one line of bases may add fields. Hold one of the two in an attribute instead")
	if slices.ContainsFunc(rivals, func(c *object.Type) bool { return c.SolidBase().Spec() == nil }) {
		advice = say("{}, or give one of them `__slots__ = ()`", advice)
	}
	return &answer{View: diagram.View{
		Title:    say("No object can be both `{}` and `{}`", s.className(e.First), s.className(e.Second)),
		Sentence: say("At offset {} of an instance, {} and {}.", shared.BasicSize, claims[0], claims[1]),
		Body:     diagram.Stack{structs, diagram.Callout{Body: say("{}.", advice)}, disclaimer()},
	}}
}

func indexed(name string, i int) string { return fmt.Sprintf("%s[%d]", name, i) }
