package py2

import (
	"strings"

	"obtype/runtime/object"
)

// passToRe replaces methods by the private functions of lib/re.py with the same names.
func passToRe(b *builder, names string) {
	for name := range strings.FieldsSeq(names) {
		b.RawMethod(name, methodDef(b.Added(name)).Doc, func(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
			f, err := t.ImportFrom("re", "_"+name)
			if err != nil {
				return fail(err)
			}
			return t.CallWithSelf(f, self, args, keywords)
		})
	}
}

func init() {
	amendments["_sre.SRE_Pattern"] = func(b *builder) {
		b.Slots.Hash, b.Slots.Compare = nil, nil
		passToRe(b, "findall finditer split sub subn")
		for _, verb := range [...]string{"copy", "deepcopy"} {
			b.Method("__"+verb+"__($self, /, *args)", "", func(t *thread, _ value, _ arguments) (value, error) {
				return typeError(t, "cannot %s this pattern object", verb)
			})
		}
		b.RawMethod("scanner", "", refusal("a pattern's scanner"))
		view := b.Added("groupindex")
		b.GetSet("groupindex", "The number of each named group.", func(t *thread, self value) (value, error) {
			numbers, err := t.Bind(view, self)
			if err != nil {
				return fail(err)
			}
			return t.CallMethod(numbers, "copy")
		}, nil)
	}
	amendments["_sre.SRE_Match"] = func(b *builder) {
		b.Slots.GetItem = nil
		passToRe(b, "expand group groupdict groups")
	}
}
