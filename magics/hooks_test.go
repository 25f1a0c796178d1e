package magics_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"obtype/magics/diagram"
	"obtype/test/oracle"
)

// A callLog holds the rows of timelines, not their prints, against what the same hooks print on CPython.
type callLog struct {
	*session
	program, drawn strings.Builder
}

func newCallLog(t *testing.T) *callLog { return &callLog{session: newSession(t)} }

var hookRow = regexp.MustCompile(`^([CM]\d+\.\w+)\(`)

// try draws a magic, which does what statement does.
func (l *callLog) try(setup, magic, statement string) {
	fmt.Fprintf(&l.program, "import sys, io\nsys.stdout = io.StringIO()\n%s\nsys.stdout = sys.__stdout__\nprint(%q)\ntry: exec(%[2]q)\nexcept (TypeError, AttributeError): pass\n", setup, statement)
	l.run(setup)
	l.run(magic)
	l.drawn.WriteString(statement + "\n")
	if len(l.views) == 0 {
		return
	}
	for _, step := range stepsIn(l.views[0].Body) {
		if found := hookRow.FindStringSubmatch(step.What.String()); found != nil {
			l.drawn.WriteString("ran " + found[1] + "\n")
		}
	}
}

func (l *callLog) compare() {
	want := runCPython(l.t, l.program.String())
	if l.drawn.String() != want {
		l.t.Errorf("the timelines differ from CPython's calls: %s", firstDifference(l.drawn.String(), want))
	} else if count := strings.Count(want, "\nran "); count < 200 {
		l.t.Errorf("only %d calls are compared", count)
	}
}

func stepsIn(block diagram.Block) (steps diagram.Timeline) {
	var parts []diagram.Block
	switch b := block.(type) {
	case diagram.Timeline:
		return b
	case diagram.Section:
		return stepsIn(b.Body)
	case diagram.Stack:
		parts = b
	case diagram.Beside:
		parts = b
	}
	for _, part := range parts {
		steps = append(steps, stepsIn(part)...)
	}
	return steps
}

func TestTracesShowWhatCPythonCalls(t *testing.T) {
	const either = "NotImplemented|1"
	operators := map[string]string{"__add__": either, "__radd__": either, "__iadd__": either, "__eq__": either, "__ne__": either,
		"__lt__": either, "__gt__": either, "__bool__": "True", "__len__": "0", "__contains__": "0", "__iter__": "iter([1])",
		"__init__": "None", "__call__": "1", "__neg__": "1", "__index__": "1", "__enter__": "1", "__exit__": "0"}
	statements := []string{"a + b", "1 + b", "c = a; c += b", "a == b", "a != b", "a < b", "not a", "1 in a", "a()", "-a", "[0, 1][a]", "with a: pass", "type(a)()"}
	hooks := map[string]string{"__prepare__": "{}", "__new__": "super().__new__(self, *args)", "__init__": "None", "mro": "super().mro()"}

	attributes := map[string]string{"__get__": "1|(1).missing", "__set__": "None", "__delete__": "None", "__getattr__": "1",
		"__getattribute__": "1|object.__getattribute__(self, *args)", "__setattr__": "None|object.__setattr__(self, *args)", "__delattr__": "None"}

	calls := newCallLog(t)
	for seed := range uint64(25) {
		r := rand.New(rand.NewPCG(seed, 4))
		setup := randomClasses(r, 4, "object", operators) + fmt.Sprintf("a, b = C%d(), C%d()", r.IntN(4), r.IntN(4))
		for _, statement := range statements {
			calls.try(setup, "%%dispatch --all\n"+statement, statement)
			setup = ""
		}
		setup = randomClasses(r, 4, "object", attributes) + fmt.Sprintf("C0.x = C%d()\na = C%d()", r.IntN(4), r.IntN(4))
		for _, statement := range []string{"a.x", "a.x = 1", "a.x", "del a.x", "C0.x", "a.y"} {
			calls.try(setup, "%lookup --all "+statement, statement)
			setup = ""
		}
		setup = randomClasses(r, 4, "type", hooks) + fmt.Sprintf("class Base(metaclass=C%d): pass", r.IntN(4))
		statement := fmt.Sprintf("class New(Base, metaclass=C%d): pass", r.IntN(4))
		calls.try(setup, "%%build --all\n"+statement, statement)
	}
	calls.compare()
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// randomBases returns up to three of the classes before class i, newest first, which mostly have an order.
func randomBases(r *rand.Rand, i int) (bases []string) {
	for earlier := i - 1; earlier >= 0 && len(bases) < 3; earlier-- {
		if r.IntN(2) == 0 {
			bases = append(bases, fmt.Sprint("C", earlier))
		}
	}
	return bases
}

// classStatement is a class of which Python may refuse the bases, and which then has only the last.
func classStatement(name string, bases, keywords []string, body string) string {
	head := func(bases []string) string {
		return fmt.Sprintf("    class %s(%s):\n        pass\n%s", name, strings.Join(append(bases, keywords...), ", "), body)
	}
	return "try:\n" + head(bases) + "except TypeError:\n" + head(bases[max(len(bases)-1, 0):])
}

func hook(class, decorator, name, result string) string {
	if decorator != "" {
		decorator = "        " + decorator + "\n"
	}
	return fmt.Sprintf("%s        def %s(self, *args): print('ran %s.%[2]s'); return %[4]s\n", decorator, name, class, result)
}

func TestSuperShowsWhatCPythonCalls(t *testing.T) {
	calls := newCallLog(t)
	for seed := range uint64(60) {
		r, setup := rand.New(rand.NewPCG(seed, 8)), ""
		for i := range 6 {
			class, bases, body := fmt.Sprint("C", i), randomBases(r, i), ""
			for _, m := range [][2]string{{"", "go"}, {"", "__init__"}, {"@classmethod", "make"}} {
				onward := []string{"None", "super().NAME()", "super().NAME()", "super(" + class + ", self).NAME()"}
				if len(bases) > 0 && m[0] == "" {
					base := bases[len(bases)-1]
					onward = append(onward, base+".NAME(self)", "super("+base+", self).NAME()", base+".NAME(self) or super().NAME()")
				}
				if i == 5 || r.IntN(4) > 0 {
					body += hook(class, m[0], m[1], strings.ReplaceAll(pick(r, onward...), "NAME", m[1]))
				}
			}
			setup += classStatement(class, bases, nil, body)
		}
		setup += "a = object.__new__(C5)"
		for _, call := range []string{"a.go()", "C5()", "C5.make()"} {
			calls.try(setup, "%super --all "+call, call)
			setup = ""
		}
	}
	calls.compare()
}

func TestClassChecksShowWhatCPythonCalls(t *testing.T) {
	t.Setenv("OBTYPE_STDLIB", oracle.Library(t))
	calls := newCallLog(t)
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 9))
		class := func() string { return fmt.Sprint("C", r.IntN(6)) }
		metaclass, body := pick(r, "type", "abc.ABCMeta", "abc.ABCMeta"), ""
		for _, name := range []string{"__instancecheck__", "__subclasscheck__"} {
			if onward := "super()." + name + "(*args)"; r.IntN(2) == 0 {
				body += hook("M0", "", name, pick(r, "True", "False", onward, onward, onward))
			}
		}
		setup := "import abc\n" + classStatement("M0", []string{metaclass}, nil, body)
		for i := range 6 {
			name, body := fmt.Sprint("C", i), ""
			if r.IntN(3) == 0 {
				body += hook(name, "@classmethod", "__subclasshook__", pick(r, "True", "False", "NotImplemented", "NotImplemented"))
			}
			if r.IntN(4) == 0 {
				body += hook(name, "@property", "__class__", pick(r, class(), "int", "self.missing"))
			}
			setup += classStatement(name, randomBases(r, i), []string{"metaclass=M0"}, body)
		}
		if metaclass != "type" {
			setup += fmt.Sprintf("try: %s.register(%s)\nexcept RuntimeError: pass\n", class(), pick(r, class(), "int"))
		}
		setup += "a = " + class() + "()"
		for range 6 {
			function, subject := "isinstance", pick(r, "a", "a", "True")
			if r.IntN(2) == 0 {
				function, subject = "issubclass", pick(r, class(), class(), "bool")
			}
			arguments := subject + ", " + pick(r, class(), class(), "("+class()+", "+class()+")", class()+" | "+class())
			calls.try(setup, "%"+function+" --all "+arguments, function+"("+arguments+")")
			setup = ""
		}
	}
	calls.compare()
}
