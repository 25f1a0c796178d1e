package magics_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"obtype/magics/diagram"
	"obtype/test/oracle"
)

// describeType defines, for CPython, what drawnType reads back from %layout.
const describeType = `
import sys; sys.path.insert(0, '.'); import cslots
def describe(c):
    print(c.__basicsize__, c.__itemsize__, c.__weakrefoffset__, c.__dictoffset__, hex(c.__flags__ & ~(1 << 19)), *sorted(cslots.filled(c)))
`

// drawnType returns the sizes, offsets, flags and filled slots that %layout shows for a class.
func drawnType(s *session, class string) string {
	fields, _, _ := strings.Cut(s.run("%layout "+class), "Its slots")
	var words []string
	for _, found := range regexp.MustCompile(`tp_(?:basicsize|itemsize|weaklistoffset|dictoffset) +8 +(-?\d+)`).FindAllStringSubmatch(fields, -1) {
		words = append(words, found[1])
	}
	_, flags, _ := strings.Cut(fields, "tp_flags")
	flags, _, _ = strings.Cut(flags, "tp_weaklistoffset")
	value := 0
	for _, flag := range regexp.MustCompile(`[A-Z_]{4,}`).FindAllString(flags, -1) {
		value |= 1 << flagBits[flag]
	}
	return strings.Join(slices.Concat(words, []string{fmt.Sprintf("%#x", value)}, filledSlots(s.views[0].Body)), " ")
}

var unlikeCPython = []string{
	// CPython writes these in Python, or does without.
	"_sitebuiltins.Quitter", "_sitebuiltins._Printer", "_sitebuiltins._Helper", "_asyncio.TaskSet",
	// The runtime sets DISALLOW_INSTANTIATION on these.
	"_pickle.PicklerMemoProxy", "_pickle.UnpicklerMemoProxy",
}

// TestLayoutsOfNativeTypes goes through the types of the language and of every native module.
func TestLayoutsOfNativeTypes(t *testing.T) {
	t.Setenv("OBTYPE_STDLIB", oracle.Library(t))
	samples, err := os.ReadFile("testdata/native_types.py")
	if err != nil {
		t.Fatal(err)
	}
	s := newSession(t)
	setup := "modules = " + s.run("import sys; print(sys.builtin_module_names)") + string(samples)
	if output := s.run(setup); output != "" {
		t.Fatal(output)
	}
	want := map[string]string{}
	for line := range strings.Lines(runCPython(t, setup+describeType+"for name, c in cslots.native_types(object, {}).items(): print(name, end=': '); describe(c)")) {
		name, facts, _ := strings.Cut(strings.TrimSpace(line), ": ")
		want[name] = facts
	}
	natives := s.Thread().NativeTypes()
	if len(natives) < 299 {
		t.Errorf("only %d types are compared", len(natives))
	}
	for _, c := range natives {
		s.Globals().SetStr(s.Thread().Intern("native"), c.Value())
		if got := drawnType(s, "native"); got != want[c.Name] && !slices.Contains(unlikeCPython, c.Name) {
			t.Errorf("%s has\n%s\nwant\n%s", c.Name, got, want[c.Name])
		}
	}
}

func TestLayoutsOfGeneratedClassesAndObjects(t *testing.T) {
	specials := map[string]string{}
	for name := range strings.FieldsSeq("len getitem delitem add rmul iadd contains eq hash next call getattr set bool await pow del") {
		specials["__"+name+"__"] = "0"
	}
	objects := []string{"0", "-1", "2**30", "2**200", "1.5", "1j", "''", "'abc'", "'é'", "'café'", "'鸭子'", "'🦆'", "b''", "b'abc'", "()", "(1, 2)", "tuple(range(50))",
		"[]", "list(range(9))", "{}", "{1: 2}", "set()", "set(range(9))", "range(3)", "slice(1)", "bytearray(3)", "object()", "None", "True",
		"KeyError(1)", "OSError()", "lambda: 0", "property()", "classmethod(0)", "len", "type('S', (), {'__slots__': 'a'})()"}
	setup := "classes = []\n"
	for seed, base := range []string{"object", "int", "str", "tuple", "list", "dict", "set", "bytes", "float", "Exception"} {
		setup += randomClasses(rand.New(rand.NewPCG(uint64(seed), 5)), 3, base, specials) +
			fmt.Sprintf("class Bare%d(%s): pass\nclasses += C0, C1, C2, Bare%[1]d\n", seed, base)
		objects = append(objects, fmt.Sprintf("Bare%d()", seed))
	}
	types, sizes, _ := strings.Cut(runCPython(t, setup+describeType+"for c in classes: describe(c)\n"+
		"print()\nfor x in "+strings.Join(objects, ", ")+": print(sys.getsizeof(x))\n"), "\n\n")

	s := newSession(t)
	s.run(setup)
	for i, want := range strings.Split(types, "\n") {
		if got := drawnType(s, fmt.Sprintf("classes[%d]", i)); got != want {
			t.Errorf("class %d has\n%s\nwant\n%s", i, got, want)
		}
	}
	size := regexp.MustCompile(`(?:takes|makes)\s+(\d+)`)
	for i, want := range strings.Fields(sizes) {
		if found := size.FindAllStringSubmatch(s.run("%layout "+objects[i]), -1); found[len(found)-1][1] != want {
			t.Errorf("%s takes %s bytes, want %s", objects[i], found[len(found)-1][1], want)
		}
	}
}

// flagBits gives the bit of each Py_TPFLAGS_ name.
var flagBits = map[string]int{
	"HAVE_FINALIZE": 0, "STATIC_BUILTIN": 1, "MANAGED_WEAKREF": 3, "MANAGED_DICT": 4, "SEQUENCE": 5, "MAPPING": 6,
	"DISALLOW_INSTANTIATION": 7, "IMMUTABLETYPE": 8, "HEAPTYPE": 9, "BASETYPE": 10, "HAVE_VECTORCALL": 11,
	"READY": 12, "HAVE_GC": 14, "METHOD_DESCRIPTOR": 17, "IS_ABSTRACT": 20, "MATCH_SELF": 22,
	"ITEMS_AT_END": 23, "LONG_SUBCLASS": 24, "LIST_SUBCLASS": 25, "TUPLE_SUBCLASS": 26, "BYTES_SUBCLASS": 27,
	"UNICODE_SUBCLASS": 28, "DICT_SUBCLASS": 29, "BASE_EXC_SUBCLASS": 30, "TYPE_SUBCLASS": 31,
}

// filledSlots returns the names in the "own" and "inherited" columns of a type's layout.
func filledSlots(body diagram.Block) (names []string) {
	for _, row := range body.(diagram.Stack)[1].(diagram.Section).Body.(*diagram.Table).Rows {
		names = append(names, regexp.MustCompile(`\b(tp|nb|sq|mp|am|bf)_\w+`).FindAllString(row.Cells[1].Text.String()+" "+row.Cells[2].Text.String(), -1)...)
	}
	slices.Sort(names)
	return names
}
