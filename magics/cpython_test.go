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

	"obtype/runtime/object"
	"obtype/test/oracle"
)

func runCPython(t testing.TB, program string) string {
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

func firstDifference(got, want string) string {
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("after %q got\n%s\nwant\n%s", a[max(i-3, 0):i], a[i], b[i])
		}
	}
	return fmt.Sprintf("got %d lines, want %d", len(a), len(b))
}
