package py2

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"obtype/runtime/object"
)

//go:generate python2.7 facts.py
//go:embed facts.txt
var factsTable string

// facts describes one of CPython 2.7's types, or under "import NAME" one of its modules.
// The names under "encodings" are those of its codecs, and under "subclasses" its types as __subclasses__ orders them.
type facts struct {
	layout object.Layout
	names  []string // an attribute of a type that is not a method ends with "="
}

func (f *facts) has(name string) bool {
	return slices.Contains(f.names, name) || slices.Contains(f.names, name+"=")
}

var allFacts = sync.OnceValue(func() map[string]*facts {
	all := map[string]*facts{}
	for line := range strings.Lines(factsTable) {
		columns := strings.Split(line, "\t")
		var n [5]int
		for i, field := range strings.Fields(columns[1]) {
			n[i], _ = strconv.Atoi(field)
		}
		layout := object.Layout{BasicSize: n[0], ItemSize: n[1], DictOffset: n[2], WeakRefOffset: n[3], Flags: object.TypeFlags(n[4])}
		all[columns[0]] = &facts{layout, strings.Fields(columns[2])}
	}
	return all
})

// oldNames holds the names that shared types had in 2.7.
var oldNames = map[string]string{
	"mappingproxy": "dictproxy", "list_iterator": "listiterator", "tuple_iterator": "tupleiterator",
	"list_reverseiterator": "listreverseiterator", "range_iterator": "rangeiterator", "callable_iterator": "callable-iterator",
	"str_iterator": "iterator", "str_ascii_iterator": "iterator",
	"weakref.ReferenceType": "weakref", "weakref.ProxyType": "weakproxy", "weakref.CallableProxyType": "weakcallableproxy",
	"_thread.lock": "thread.lock", "_thread._local": "thread._local",
	"collections._deque_iterator": "deque_iterator", "collections._deque_reverse_iterator": "deque_reverse_iterator",
	"re.Pattern": "_sre.SRE_Pattern", "re.Match": "_sre.SRE_Match",
	"map": "itertools.imap", "filter": "itertools.ifilter", "zip": "itertools.izip",
	"itertools._tee": "itertools.tee", "itertools.filterfalse": "itertools.ifilterfalse", "itertools.zip_longest": "itertools.izip_longest",
}

// amendments holds the changes to shared types, by their names in 2.7.
var amendments = map[string]func(*builder){}

func amend(b *builder) {
	typ := b.Type
	if old := oldNames[typ.Name]; old != "" {
		typ.Name = old
	} else if allFacts()["exceptions."+typ.Name] != nil && typ.Spec() != object.OSError {
		typ.Name = "exceptions." + typ.Name
	}
	if known := allFacts()[typ.Name]; known != nil {
		flags := typ.Flags&^(object.FlagBaseType|object.FlagGC|object.FlagHeapType) | object.FlagImmutable
		typ.Layout = known.layout
		typ.Flags |= flags
		if !known.has("__repr__") {
			b.Slots.Repr = nil
		}
	}
	if typ.InstanceKind() == object.KindException {
		amendException(b)
	}
	if change := amendments[typ.Name]; change != nil {
		change(b)
	}
}

// conform leaves in a native type's dict just the names that it has in 2.7.
func conform(b *builder) {
	t, typ := b.T, b.Type
	known := allFacts()[typ.Name]
	if known == nil {
		return
	}
	for _, key := range typ.Dict.Keys() {
		if !known.has(key.Str().S) {
			typ.Dict.DeleteStr(key.Str())
		}
	}
	for _, entry := range known.names {
		name, isData := strings.CutSuffix(entry, "=")
		found, _ := typ.Find(t.Intern(name))
		if what := typ.Name + "." + name; found.IsNil() && isData {
			b.GetSet(name, "", func(t *thread, _ value) (value, error) { return fail(unsupported(t, what)) },
				func(t *thread, _, _ value) error { return unsupported(t, what) })
		} else if found.IsNil() {
			b.RawMethod(name, "", refusal(what))
		}
		typ.Dict.SetString(t, name, asOwnAttribute(b, found).Or(b.Added(name)))
	}
	typ.Modified()
}

// oldSlots holds the slots that the dialect writes as methods.
var oldSlots = [...]object.Name{
	nameCmp, nameCoerce, object.NewName("__hash__"), object.NewName("__hex__"), object.NewName("__oct__"),
	object.NewName("__long__"), object.NewName("__getslice__"), object.NewName("__setslice__"), object.NewName("__delslice__"),
}

// asOwnAttribute gives a type a slot wrapper of its own wherever 2.7 does.
func asOwnAttribute(b *builder, found value) value {
	if found.Kind() == object.KindSlotWrapper {
		return b.Adopt(object.As[object.SlotWrapper](found))
	}
	for _, name := range oldSlots {
		if found.Kind() == object.KindMethodDescriptor && methodDef(found).Name == name.String() && methodDef(found).Fn != nil {
			return b.AsSlotWrapper(name, methodDef(found))
		}
	}
	return found
}

const inThisDialect = " in Python 2.7"

func unsupported(t *thread, what string) error { return t.Unsupported(what + inThisDialect) }

// isRefusal tells the error of unsupported from those of the language, which hasattr swallows.
func isRefusal(t *thread, err error) bool {
	return t.Matches(err, object.NotImplementedError) && strings.HasSuffix(err.Error(), inThisDialect)
}

func refusal(what string) object.CallFunc {
	return func(t *thread, _ value, _ []value, _ *object.Tuple) (value, error) { return fail(unsupported(t, what)) }
}

// withhold has a type refuse attributes whose values would be Python 3's.
func withhold(b *builder, names ...string) {
	for _, name := range names {
		b.GetSet(name, "", func(t *thread, _ value) (value, error) { return fail(unsupported(t, b.Type.Name+"."+name)) }, nil)
	}
}

// nameParameters gives a type's constructor the keywords that it had in 2.7.
func nameParameters(b *builder, signature string) {
	create := b.Slots.New
	b.Constructor(signature, func(t *thread, class value, args arguments) (value, error) {
		return create(t, class.AsType(), given(args), nil)
	})
}

// vetter checks the positional arguments of a call, and may replace them.
type vetter func(t *thread, args arguments, keywords *object.Tuple) error

// vetArguments puts a vetter before a type's constructor.
func vetArguments(b *builder, vet vetter) {
	create := b.Slots.New
	b.Slots.New = func(t *thread, class *object.Type, args []value, keywords *object.Tuple) (value, error) {
		args = slices.Clone(args)
		if err := vet(t, args[:len(args)-keywords.Len()], keywords); err != nil {
			return fail(err)
		}
		defer t.Release(t.Hold(t.Tuple(args...)))
		return create(t, class, args, keywords)
	}
}

// given drops the omitted arguments at the end.
func given(args arguments) arguments {
	for len(args) > 0 && args[len(args)-1].IsNil() {
		args = args[:len(args)-1]
	}
	return args
}

// LayoutOf returns how CPython 2.7 lays out the instances of a type.
func LayoutOf(typ *object.Type) object.Layout {
	const word = 8
	if typ.Spec() != nil || typ.Base == nil {
		return typ.Layout
	}
	layout := LayoutOf(typ.Base)
	layout.BasicSize += word * len(typ.SlotNames())
	if typ.HasDict() && !layout.HasDict() {
		layout.DictOffset = pick(layout.ItemSize == 0, layout.BasicSize, -word)
		layout.BasicSize += word
	}
	if typ.WeakRefOffset != 0 && layout.WeakRefOffset == 0 {
		layout.WeakRefOffset = layout.BasicSize
		layout.BasicSize += word
	}
	if layout.BasicSize > LayoutOf(typ.Base).BasicSize {
		layout.Flags |= object.FlagGC
	}
	layout.Flags |= object.FlagHeapType
	return layout
}
