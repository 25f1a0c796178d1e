package magics_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// TestAWorkingOrderIsFoundIfThereIsOne holds the advice of %mro against CPython trying every arrangement.
func TestAWorkingOrderIsFoundIfThereIsOne(t *testing.T) {
	const setup = `import itertools
def works(bases):
    try: return bool(type("New", bases, {}))
    except TypeError: return False
`
	s, program, advice, counts := newSession(t), setup, "", map[bool]int{}
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 6))
		classes := "R0, R1, R2, R3, R4 = (type(f'R{n}', (), {}) for n in range(5))\n"
		for i := range 3 {
			roots := r.Perm(5)
			classes += fmt.Sprintf("class R%d(R%d, R%d): pass\n", 5+i, roots[0], roots[1])
		}
		var names []string
		for _, i := range r.Perm(8)[:6] {
			names = append(names, fmt.Sprint("R", i))
		}
		bases := strings.Join(names, ", ")
		s.run(classes)
		// The title holds the bases if they work as they are.
		found := regexp.MustCompile(`class New(\(.*\))`).FindStringSubmatch(s.run("%mro " + bases))
		if counts[found != nil]++; found != nil {
			program, advice = program+classes+"print(works("+found[1]+"))\n", advice+"True\n"
		} else {
			program, advice = program+classes+"print(any(map(works, itertools.permutations(("+bases+")))))\n", advice+"False\n"
		}
	}
	if want := runCPython(t, program); advice != want || counts[true] == 0 || counts[false] == 0 {
		t.Errorf("of %v cases: %s", counts, firstDifference(advice, want))
	}
}

// TestHoldersAddUpToCPythonsCount adds the numbers in the picture.
func TestHoldersAddUpToCPythonsCount(t *testing.T) {
	const setup = `import sys, _weakref
class Thing:
    def method(self): pass
class Slotted: __slots__ = "a", "b"
def put(holder, v): holder.a = holder.b = v; return holder
def paused(v): yield
def caught(v):
    try: 1 / 0
    except ZeroDivisionError as error: return [error]
`
	holders := []string{"x", "[x] * 9", "(x, [x])", "{x: x}", "{x}", "x.method", "put(Thing(), x)", "put(Slotted(), x)", "put(x, x)", "paused(x)",
		"caught(x)", "lambda v=x: v", "(lambda v: lambda: v)(x)", "KeyError(x)", "_weakref.ref(x)", "type('K', (), {'a': x})", "iter([x])",
		"slice(x, x)", "property(x)", "staticmethod(x)", "super(Thing, x)", "[[x] for _ in range(12)]"}
	s, program, counts := newSession(t), setup, ""
	s.run(setup)
	for seed := range uint64(20) {
		r, cell := rand.New(rand.NewPCG(seed, 7)), "x = Thing()\n"
		for i := range 1 + r.IntN(9) {
			cell += fmt.Sprintf("h%d = %s\n", i, holders[r.IntN(len(holders))])
		}
		output, sum := s.run(cell+"%refs x"), 0
		for _, found := range regexp.MustCompile(`\+(\d+) `).FindAllStringSubmatch(output, -1) {
			n, _ := strconv.Atoi(found[1])
			sum += n
		}
		if !strings.Contains(squeezed(output)+" ", fmt.Sprintf("ob_refcnt %d ", sum)) {
			t.Errorf("the holders add up to %d in\n%s", sum, output)
		}
		program, counts = program+cell+"print(sys.getrefcount(x) - 1)\n", counts+fmt.Sprintln(sum)
	}
	if want := runCPython(t, program); counts != want {
		t.Error(firstDifference(counts, want))
	}
}
