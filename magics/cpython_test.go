package magics_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/test/oracle"
)

func runCPython(t *testing.T, program string) string {
	command := exec.Command(oracle.Python(t), "-B", "-")
	command.Stdin = strings.NewReader(program)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

type eventCounter int

func (n *eventCounter) Observe(*object.Thread, object.Event) { *n++ }

// TestObservingChangesNothing observes the reference programs with cold caches, and again with warm ones.
func TestObservingChangesNothing(t *testing.T) {
	t.Setenv("OBTYPE_STDLIB", oracle.Library(t))
	paths, _ := filepath.Glob("../test/cases/py3/*.py")
	imports := regexp.MustCompile(`(?m)^(import|from) .*(asyncio|inspect|dataclasses|typing|pickle|random|json)`)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if imports.Match(source) && os.Getenv("OBTYPE_THOROUGH") == "" {
			continue // these take long to start
		}
		run := func(observed ...bool) (output string) {
			s := newSession(t)
			for _, observe := range observed {
				var events eventCounter
				if observe {
					s.Thread().Observe(&events)
				}
				output += s.run(string(source))
				if s.Thread().Observe(nil); observe && events == 0 {
					t.Errorf("%s reported no event", path)
				}
			}
			return output
		}
		if got, want := run(true, false, true), run(false, false, false); got != want {
			t.Errorf("%s, observed: %s", path, firstDifference(got, want))
		}
	}
}

// randomClasses defines C0, C1... with a random choice of the given methods, each of which prints its name.
func randomClasses(r *rand.Rand, count int, base string, methods map[string]string) string {
	var b strings.Builder
	names := make([]string, 0, len(methods))
	for name := range methods {
		names = append(names, name)
	}
	slices.Sort(names)
	for i := range count {
		parent := base
		if i > 0 && r.IntN(3) > 0 {
			parent = fmt.Sprint("C", r.IntN(i))
		}
		fmt.Fprintf(&b, "class C%d(%s):\n    pass\n", i, parent)
		for _, name := range names {
			if results := strings.Split(methods[name], "|"); r.IntN(3) == 0 {
				fmt.Fprintf(&b, "    def %s(self, *args, **kw): print('ran C%d.%[1]s'); return %[3]s\n", name, i, results[r.IntN(len(results))])
			}
		}
	}
	return b.String()
}

// TestTracesShowWhatCPythonCalls compares the rows of a timeline, not its prints, with what CPython prints.
func TestTracesShowWhatCPythonCalls(t *testing.T) {
	const either = "NotImplemented|1"
	operators := map[string]string{"__add__": either, "__radd__": either, "__iadd__": either, "__eq__": either, "__ne__": either,
		"__lt__": either, "__gt__": either, "__bool__": "True", "__len__": "0", "__contains__": "0", "__iter__": "iter([1])",
		"__init__": "None", "__call__": "1", "__neg__": "1", "__index__": "1", "__enter__": "1", "__exit__": "0"}
	statements := []string{"a + b", "1 + b", "c = a; c += b", "a == b", "a != b", "a < b", "not a", "1 in a", "a()", "-a", "[0, 1][a]", "with a: pass", "type(a)()"}
	hooks := map[string]string{"__prepare__": "{}", "__new__": "super().__new__(self, *args)", "__init__": "None", "mro": "super().mro()"}

	attributes := map[string]string{"__get__": "1|(1).missing", "__set__": "None", "__delete__": "None", "__getattr__": "1",
		"__getattribute__": "1|object.__getattribute__(self, *args)", "__setattr__": "None|object.__setattr__(self, *args)", "__delattr__": "None"}

	var program, drawn strings.Builder
	row := regexp.MustCompile(`(?m)^ *\d+ +(C\d+\.\w+)\(`)
	s := newSession(t)
	try := func(setup, magic, statement string) {
		fmt.Fprintf(&program, "import sys, io\nsys.stdout = io.StringIO()\n%s\nsys.stdout = sys.__stdout__\nprint(%q)\ntry: exec(%[2]q)\nexcept (TypeError, AttributeError): pass\n", setup, statement)
		s.run(setup)
		drawn.WriteString(statement + "\n")
		for _, found := range row.FindAllStringSubmatch(s.run(magic+statement), -1) {
			drawn.WriteString("ran " + found[1] + "\n")
		}
	}
	for seed := range uint64(25) {
		r := rand.New(rand.NewPCG(seed, 4))
		setup := randomClasses(r, 4, "object", operators) + fmt.Sprintf("a, b = C%d(), C%d()", r.IntN(4), r.IntN(4))
		for _, statement := range statements {
			try(setup, "%%dispatch --all\n", statement)
			setup = ""
		}
		setup = randomClasses(r, 4, "object", attributes) + fmt.Sprintf("C0.x = C%d()\na = C%d()", r.IntN(4), r.IntN(4))
		for _, statement := range []string{"a.x", "a.x = 1", "a.x", "del a.x", "C0.x", "a.y"} {
			try(setup, "%lookup --all ", statement)
			setup = ""
		}
		try(randomClasses(r, 4, "type", hooks)+fmt.Sprintf("class Base(metaclass=C%d): pass", r.IntN(4)), "%%build --all\n", fmt.Sprintf("class New(Base, metaclass=C%d): pass", r.IntN(4)))
	}
	if want := runCPython(t, program.String()); drawn.String() != want {
		t.Errorf("the timelines differ from CPython's calls: %s", firstDifference(drawn.String(), want))
	}
}

func firstDifference(got, want string) string {
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("after %q got\n%s\nwant\n%s", a[max(i-3, 0):i], a[i], b[i])
		}
	}
	return fmt.Sprintf("got %d lines, want %d", len(a), len(b))
}

// TestLayoutsAgreeWithCPython reads the numbers and slots back from the text of %layout.
func TestLayoutsAgreeWithCPython(t *testing.T) {
	// Some built-in types come into being only with their first instance.
	setup := "async def stream(): yield\nviews = {}.keys(), {}.values(), {}.items()\n" +
		"samples = [None, ..., NotImplemented, vars(int), (1).__add__, iter(int, 0), stream().asend(0), stream().aclose(), iter(list[int]),\n" +
		"  stream.__code__.co_lines(), stream.__code__.co_positions(), *map(reversed, [[], *views]),\n" +
		"  *map(iter, ['', 'é', b'', bytearray(), memoryview(b''), set(), range(2**70), *views])]\n" +
		"classes = [object]\nfor c in classes: classes += [sub for sub in type.__subclasses__(c) if sub not in classes]\n" +
		"classes = [c for c in classes if c.__module__ == 'builtins']\n"
	specials := map[string]string{}
	for name := range strings.FieldsSeq("len getitem delitem add rmul iadd contains eq hash next call getattr set bool await pow del") {
		specials["__"+name+"__"] = "0"
	}
	objects := []string{"0", "-1", "2**30", "2**200", "1.5", "1j", "''", "'abc'", "'é'", "'café'", "'鸭子'", "'🦆'", "b''", "b'abc'", "()", "(1, 2)", "tuple(range(50))",
		"[]", "list(range(9))", "{}", "{1: 2}", "set()", "set(range(9))", "range(3)", "slice(1)", "bytearray(3)", "object()", "None", "True",
		"KeyError(1)", "OSError()", "lambda: 0", "property()", "classmethod(0)", "len", "type('S', (), {'__slots__': 'a'})()"}
	for seed, base := range []string{"object", "int", "str", "tuple", "list", "dict", "set", "bytes", "float", "Exception"} {
		setup += randomClasses(rand.New(rand.NewPCG(uint64(seed), 5)), 3, base, specials) + fmt.Sprintf("for c in C0, C1, C2: c.__name__ += %q; classes.append(c)\n", base) +
			fmt.Sprintf("class Bare%d(%s): pass\nclasses.append(Bare%[1]d)\n", seed, base)
		objects = append(objects, fmt.Sprintf("Bare%d()", seed))
	}
	types, sizes, _ := strings.Cut(runCPython(t, setup+"import sys; sys.path.insert(0, '.'); import cslots\n"+
		"for c in classes: print(c.__name__, c.__basicsize__, c.__itemsize__, c.__weakrefoffset__, c.__dictoffset__, hex(c.__flags__ & ~(1 << 19)), *sorted(cslots.filled(c)))\n"+
		"print()\nfor x in "+strings.Join(objects, ", ")+": print(sys.getsizeof(x))\n"), "\n\n")
	want := map[string]string{}
	for line := range strings.SplitSeq(types, "\n") {
		want[line[:regexp.MustCompile(` \d+ \d+ `).FindStringIndex(line)[0]]] = line // a name may hold a space
	}

	s := newSession(t)
	s.run(setup)
	names := strings.Split(strings.TrimSpace(s.run("for c in classes: print(c.__name__)")), "\n")
	if len(names) < 170 {
		t.Errorf("only %d classes are compared", len(names))
	}
	for i, name := range names {
		fields, _, _ := strings.Cut(s.run(fmt.Sprintf("%%layout classes[%d]", i)), "Its slots")
		got := name
		for _, found := range regexp.MustCompile(`tp_(?:basicsize|itemsize|weaklistoffset|dictoffset) +8 +(-?\d+)`).FindAllStringSubmatch(fields, -1) {
			got += " " + found[1]
		}
		_, flags, _ := strings.Cut(fields, "tp_flags")
		flags, _, _ = strings.Cut(flags, "tp_weaklistoffset")
		value := 0
		for _, flag := range regexp.MustCompile(`[A-Z_]{4,}`).FindAllString(flags, -1) {
			value |= 1 << flagBits[flag]
		}
		if got += fmt.Sprintf(" %#x %s", value, strings.Join(filledSlots(s.views[0].Body), " ")); got != want[name] {
			t.Errorf("got\n%s\nwant\n%s", got, want[name])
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
	"STATIC_BUILTIN": 1, "MANAGED_WEAKREF": 3, "MANAGED_DICT": 4, "SEQUENCE": 5, "MAPPING": 6,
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
