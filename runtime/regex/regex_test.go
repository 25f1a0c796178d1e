package regex_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"obtype/runtime/regex"
	"obtype/test/oracle"
)

var (
	patterns = flag.String("patterns", "1500", "how many random patterns to compare")
	seed     = flag.String("seed", "1", "seed of the random patterns")
)

type example struct {
	Pattern  string
	Code     []uint32
	Groups   int
	Text     bool
	Subjects []string
	Found    [][][]int
}

func python(t testing.TB, result any, args ...string) {
	t.Helper()
	cmd := exec.Command(oracle.Python(t), args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output, result); err != nil {
		t.Fatal(err)
	}
}

// findAll returns what finditer, then match and fullmatch find.
func findAll(m *regex.Matcher, subject string) (found [][]int, err error) {
	find := func(pos int, goal regex.Goal, mustAdvance bool) []int {
		ok, failure := m.Find(subject, pos, goal, mustAdvance)
		if err = errors.Join(err, failure); !ok {
			return nil
		}
		return append(slices.Clone(m.Marks()), m.LastGroup())
	}
	for marks := find(0, regex.Search, false); marks != nil; marks = find(marks[1], regex.Search, marks[0] == marks[1]) {
		found = append(found, marks)
	}
	found = append(found, find(0, regex.Match, false), find(0, regex.FullMatch, false))
	return found, err
}

func TestRandomPatternsMatchAsInCPython(t *testing.T) {
	var examples []example
	python(t, &examples, "testdata/oracle.py", *seed, *patterns)
	for _, e := range examples {
		program, err := regex.Compile(e.Code, e.Groups, e.Text)
		if err != nil {
			t.Fatalf("%s: %v", e.Pattern, err)
		}
		for i, subject := range e.Subjects {
			if got, err := findAll(program.NewMatcher(), subject); err != nil || !reflect.DeepEqual(got, e.Found[i]) {
				t.Errorf("%s (text %v) in %q: %v\n got %v\nwant %v", e.Pattern, e.Text, subject, err, got, e.Found[i])
				break
			}
		}
	}
}

func matcher(t testing.TB, pattern string) *regex.Matcher {
	t.Helper()
	var e example
	python(t, &e, "-c", `import json, re, sys
tree = re._parser.parse(sys.argv[1])
print(json.dumps({"Code": re._compiler._code(tree, 0), "Groups": tree.state.groups - 1}))`, pattern)
	program, err := regex.Compile(e.Code, e.Groups, true)
	if err != nil {
		t.Fatal(err)
	}
	return program.NewMatcher()
}

func TestLongSubjectsNeedNoRecursion(t *testing.T) {
	subject := strings.Repeat("a中", 200000)
	m := matcher(t, `(a|中)*?$`)
	if ok, err := m.Find(subject, 0, regex.Match, false); !ok || m.Marks()[2] != len(subject)-3 {
		t.Errorf("got %v, %v, %v", ok, m.Marks(), err)
	}
}

var errInterrupted = errors.New("interrupted")

type interrupter struct{}

func (interrupter) Poll() error { return errInterrupted }

func TestRunawayMatchesAreInterrupted(t *testing.T) {
	for _, pattern := range []string{`(a+)+b`, `a*a*a*a*b`, `(?:){4000000000}`, `.*?.*?b`, `\w+b`} {
		m := matcher(t, pattern)
		m.Poller = interrupter{}
		if _, err := m.Find(strings.Repeat("a", 100000), 0, regex.Search, false); err != errInterrupted {
			t.Errorf("%s: got %v", pattern, err)
		}
	}
}

func TestLookbehindPastTheStartFailsAtOnce(t *testing.T) {
	m := matcher(t, `(?<=.{500000})`)
	if ok, err := m.Find(strings.Repeat("x", 600000), 0, regex.Search, false); !ok || m.Marks()[0] != 500000 {
		t.Errorf("got %v, %v, %v", ok, m.Marks(), err)
	}
}

func TestCaseTablesEqualCPythons(t *testing.T) {
	var want [][2]rune
	python(t, &want, "-c", "from _sre import *; print([[c, unicode_tolower(c)] for c in range(0x110000) if unicode_iscased(c)])")
	var got [][2]rune
	for r := range rune(utf8.MaxRune + 1) {
		if regex.IsCasedUnicode(r) {
			got = append(got, [2]rune{r, regex.LowerUnicode(r)})
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%d cased characters differ from CPython's %d", len(got), len(want))
	}
}

// FuzzMatch mutates real code, written as varints so that small changes keep it nearly valid.
func FuzzMatch(f *testing.F) {
	var examples []example
	python(f, &examples, "testdata/oracle.py", "2", "100")
	for _, e := range examples {
		var packed []byte
		for _, word := range e.Code {
			packed = binary.AppendUvarint(packed, uint64(word))
		}
		f.Add(packed, uint8(e.Groups), e.Text, e.Subjects[0])
	}
	f.Fuzz(func(t *testing.T, packed []byte, groups uint8, text bool, subject string) {
		var code []uint32
		for word, n := binary.Uvarint(packed); n > 0; word, n = binary.Uvarint(packed) {
			code, packed = append(code, uint32(word)), packed[n:]
		}
		program, err := regex.Compile(code, int(groups), text)
		if err != nil || text && !utf8.ValidString(subject) {
			return
		}
		m := program.NewMatcher()
		m.Poller = interrupter{}
		found, _ := findAll(m, subject)
		for _, marks := range found {
			if marks != nil && slices.Max(marks[:len(marks)-1]) > len(subject) {
				t.Fatalf("marks %v lie outside the subject", marks)
			}
		}
	})
}

func BenchmarkFindAll(b *testing.B) {
	subject := strings.Repeat("Write to ann@example.org by 2024-05-17, 元类控制类的创建。\n", 2000)
	for _, pattern := range []string{`\w+`, `(\w+)@(\w+)\.org`, `\d{4}-\d\d-\d\d`, `[一-龥]+`, `(?i)example|write`} {
		m := matcher(b, pattern)
		b.Run(pattern, func(b *testing.B) {
			b.SetBytes(int64(len(subject)))
			for b.Loop() {
				if _, err := findAll(m, subject); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
