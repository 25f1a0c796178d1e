package py2_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"obtype/runtime"
	"obtype/runtime/py2"
	"obtype/test/oracle"
)

// agree runs a program here and in CPython 2.7, and compares what it prints.
func agree(t *testing.T, program string) {
	t.Helper()
	cmd := exec.Command(oracle.Python2(t), "-")
	cmd.Stdin = strings.NewReader(program)
	want, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	in, err := runtime.New(runtime.Options{Dialect: py2.Dialect(), Stdout: &got, Stderr: &got})
	if err != nil {
		t.Fatal(err)
	}
	in.RunCommand(program)
	gotLines, wantLines := strings.Split(got.String()+"(end)", "\n"), strings.Split(string(want)+"(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d\n got: %s\nwant: %s", i+1, gotLines[i], wantLines[i])
		}
	}
}

const hierarchyRunner = `
import inspect, types
class M(type):
    def __new__(meta, name, *rest):
        print "new", meta.__name__,
        return type.__new__(meta, name, *rest)
    def __init__(cls, *rest): print "init",
class Sub(M): pass
class Other(type): pass
class Both(Sub, Other): pass
def factory(*args):
    print "factory",
    return type(*args)
classobj = types.ClassType
def run(number, statements):
    scope = dict(globals())
    for name, statement in statements:
        print number, repr(statement),
        try:
            exec statement in scope
            c = scope.get(name)
            if c: print type(c), [k.__name__ for k in inspect.getmro(c)], getattr(c(), "who", None), isinstance(c(), c.__bases__),
        except (TypeError, NameError), e:
            print repr(str(e).split("for bases")[0]),  # which are listed by address
        print
`

func TestHierarchiesAgreeWithCPython(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 7))
	metaclass := func() string {
		return "__metaclass__ = " + []string{"M", "Sub", "Other", "Both", "factory", "type", "classobj"}[r.IntN(7)]
	}
	program := []byte(hierarchyRunner)
	for number := range 2000 {
		program = fmt.Appendf(program, "run(%d, [", number)
		var known []string
		for _, name := range strings.Split("ABCDEFG"[:3+r.IntN(5)], "") {
			if r.IntN(12) == 0 {
				program = fmt.Appendf(program, "('', %q), ", metaclass())
			}
			var bases []string
			for _, i := range r.Perm(len(known))[:r.IntN(min(len(known), 3)+1)] {
				bases = append(bases, known[i])
			}
			if r.IntN(6) == 0 {
				bases = append(bases, []string{"object", "object", "dict", "int"}[r.IntN(4)])
			}
			body := []string{"pass", "who = __name__ + '" + name + "'"}[r.IntN(2)]
			if r.IntN(5) == 0 {
				body += "; " + metaclass()
			}
			program = fmt.Appendf(program, "(%q, %q), ", name, "class "+name+"("+strings.Join(bases, ", ")+"): "+body)
			known = append(known, name)
		}
		program = append(program, "])\n"...)
	}
	agree(t, string(program))
}

func TestDictsAndSetsKeepCPythonsOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 7))
	key := func() string {
		n := r.IntN(40)
		return fmt.Sprintf([]string{"%d", "'k%d'", "(%d, 'a')", "%d.5", "u'%d'", "-%d00"}[r.IntN(6)], n)
	}
	operations := strings.Split(`d[K] = 1|d[K] = d[K] = 2|d.pop(K, 0)|d and d.popitem()|d, e = e, d.copy()|d.update(e)|e = {K: 1, K: 2, K: 3, K: 4, K: 5, K: 6, K: 7}|`+
		`d = dict.fromkeys(s)|e = dict(one=1, two=2, three=3, four=4)|s.add(K)|s.discard(K)|s and s.pop()|s, z = z, set(d)|s = s ^ z|s -= z|s = s & z|`+
		`z = s.union(e)|z = {K, K, K, K, K, K}|s = s - z|s.update(z)|d = {k: 0 for k in z}`, "|")
	program := "d, e, s, z = {}, {}, set(), set()\n"
	for range 3000 {
		line := operations[r.IntN(len(operations))]
		for strings.Contains(line, "K") {
			line = strings.Replace(line, "K", key(), 1)
		}
		program += fmt.Sprintf("%s; print %q, d, e.keys(), s, z\n", line, line)
	}
	agree(t, program)
}
