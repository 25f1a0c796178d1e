package test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"obtype/test/oracle"
)

const hierarchyPrelude = `
def show(c):
    print(c.__name__, [k.__name__ for k in c.__mro__], type(c).__name__, c.__base__.__name__, c.__basicsize__, c.__itemsize__,
          c.__dictoffset__, c.__weakrefoffset__, hex(c.__flags__ & ~(1 << 19)), list(vars(c)))
def attempt(source, names):
    try: exec(source, names)
    except Exception as e: print(type(e).__name__, ascii(str(e)))
def hierarchy(number, *statements):
    print("hierarchy", number)
    names = {"show": show, "__name__": "lesson"}
    for statement in statements: attempt(statement, names)
`

var (
	builtinBases = strings.Fields(`object object int float complex str bytes bytearray tuple list dict set frozenset
		Exception KeyError OSError StopIteration AttributeError property staticmethod type bool`)
	slotDeclarations = []string{
		`()`, `()`, `("a",)`, `("b", "a")`, `"c"`, `("__dict__",)`, `("__weakref__",)`, `("a", "__dict__", "__weakref__")`, `("__p",)`,
	}
)

// TestHierarchies compares generated class statements, and assignments to __bases__ and __class__, with real CPython.
func TestHierarchies(t *testing.T) {
	t.Parallel()
	const count = 2000
	random := rand.New(rand.NewPCG(3, 12))
	var program strings.Builder
	program.WriteString(hierarchyPrelude)
	for number := range count {
		fmt.Fprintf(&program, "hierarchy(%d", number)
		for _, statement := range randomHierarchy(random) {
			fmt.Fprintf(&program, ", %q", statement)
		}
		program.WriteString(")\n")
	}
	path := write(t, filepath.Join(t.TempDir(), "hierarchies.py"), program.String())
	want := succeed(t, command(t, oracle.Python(t), path))
	for _, outcome := range []string{"consistent method", "metaclass conflict", "lay-out conflict", "duplicate base", "layout differs", "__slots__"} {
		if strings.Count(want, outcome) < 20 {
			t.Errorf("the generator hardly ever causes %q", outcome)
		}
	}
	sameLines(t, succeed(t, capped(t, "run", path)), want, "")
}

func randomHierarchy(random *rand.Rand) (statements []string) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	metaclasses := []string{"type"}
	for i := range random.IntN(4) {
		bases := pick(metaclasses)
		if i == 2 && random.IntN(2) == 0 {
			bases = "M1, M0"
		}
		statements = append(statements, fmt.Sprintf("class M%d(%s): pass", i, bases))
		metaclasses = append(metaclasses, fmt.Sprint("M", i))
	}
	var classes []string
	someBases := func() (bases []string) {
		for range random.IntN(4) {
			if len(classes) == 0 || random.IntN(7) == 0 {
				bases = append(bases, pick(builtinBases))
			} else if base := pick(classes); !strings.Contains(strings.Join(bases, ""), base) || random.IntN(10) == 0 {
				bases = append(bases, base)
			}
		}
		return bases
	}
	for i := range 3 + random.IntN(6) {
		name, arguments, body := fmt.Sprint("C", i), someBases(), "pass"
		if i == 0 {
			arguments = arguments[:min(len(arguments), random.IntN(2))]
		}
		if random.IntN(3) == 0 {
			arguments = append(arguments, "metaclass="+pick(metaclasses))
		}
		if random.IntN(3) == 0 {
			body = "__slots__ = " + pick(slotDeclarations)
		}
		// A class that fails is replaced, so that later ones still have a base of that name.
		statements = append(statements, fmt.Sprintf("class %[1]s: pass\nclass %[1]s(%s): %s\nshow(%[1]s)", name, strings.Join(arguments, ", "), body))
		classes = append(classes, name)
	}
	return append(statements,
		fmt.Sprintf("x = object.__new__(%s); x.__class__ = %s; print(type(x))", pick(classes), pick(classes)),
		fmt.Sprintf("%s.__bases__ = (%s, %s)[:%d]", pick(classes), pick(classes), pick(classes), 1+random.IntN(2)),
		fmt.Sprintf("for c in %s: show(c)", strings.Join(classes, ", ")))
}
