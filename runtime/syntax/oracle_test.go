package syntax_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
	"obtype/test/oracle"
)

var (
	everything = flag.Bool("everything", false, "compare the whole library, and many more broken programs")
	seed       = flag.Uint64("seed", 1, "seed of the broken programs")
)

// The flags of compile().
const (
	dontImplyDedent = 0x200
	typeComments    = 0x1000
	allowIncomplete = 0x4000
)

type program struct {
	Source, Mode string
	Flags        int
}

func describe(p program) string {
	var warnings []string
	mode := syntax.Mode(slices.Index([]string{"exec", "eval", "single", "func_type"}, p.Mode))
	root, err := syntax.Parse(p.Source, "<test>", mode, syntax.Options{
		DontImplyDedent: p.Flags&dontImplyDedent != 0,
		TypeComments:    p.Flags&typeComments != 0,
		AllowIncomplete: p.Flags&allowIncomplete != 0,
		Warn: func(w syntax.Warning) bool {
			warnings = append(warnings, fmt.Sprintf("warning %d %s", w.Line, w.Msg))
			return false
		},
	})
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return fmt.Sprintf("%s: %s @%d:%d-%d:%d", e.Kind, e.Msg, e.Line, e.Offset, e.EndLine, e.EndOffset)
	}
	slices.Sort(warnings)
	return strings.Join(append(dump(nil, reflect.ValueOf(root)), slices.Compact(warnings)...), " ")
}

func dump(out []string, v reflect.Value) []string {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return append(out, "-")
		}
		return dump(out, v.Elem())
	case reflect.Slice:
		out = append(out, "[")
		for i := range v.Len() {
			out = dump(out, v.Index(i))
		}
		return append(out, "]")
	case reflect.Struct:
		out = append(out, strings.ToLower(v.Type().Name()))
		for i := range v.NumField() {
			if field := v.Field(i); field.Type() == reflect.TypeFor[any]() {
				out = append(out, constant(field.Interface()))
			} else if s, ok := field.Interface().(syntax.Span); ok {
				out = append(out, fmt.Sprintf("@%d:%d-%d:%d", s.Line, s.Col, s.EndLine, s.EndCol))
			} else {
				out = dump(out, field)
			}
		}
		return out
	case reflect.Uint8:
		return append(out, strings.ToLower(fmt.Sprint(v)))
	case reflect.Bool:
		return append(out, map[bool]string{false: "0", true: "1"}[v.Bool()])
	}
	if v.Interface() == "" {
		return append(out, "-")
	}
	return append(out, fmt.Sprint(v))
}

func constant(value bytecode.Const) string {
	switch value := value.(type) {
	case nil:
		return "none"
	case bytecode.Ellipsis:
		return "ellipsis"
	case bool:
		return fmt.Sprint(value)
	case string:
		return fmt.Sprintf("s%x", value)
	case bytecode.Bytes:
		return fmt.Sprintf("b%x", value)
	case complex128:
		return "j" + constant(imag(value))
	case float64:
		return fmt.Sprintf("%016x", math.Float64bits(value))
	}
	return fmt.Sprintf("%x", value)
}

var columns = regexp.MustCompile(`:\d+-\d+:\d+$`)

// miscounted reports the errors whose caret CPython misplaces and we do not:
// it counts bytes for one, and from an earlier line for the other.
func miscounted(p program, message string) bool {
	return strings.Contains(message, "leading zeros") && len(p.Source) != utf8.RuneCountInString(p.Source) ||
		strings.Contains(message, "line continuation") && !strings.Contains(message, "@1:")
}

// compare checks trees, positions, warnings and errors against CPython's.
func compare(t *testing.T, programs []program) {
	t.Helper()
	input, err := json.Marshal(programs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(oracle.Python(t), "testdata/oracle.py")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var expected []string
	if err := json.Unmarshal(output, &expected); err != nil {
		t.Fatal(err)
	}
	differences := 0
	for i, p := range programs {
		got, want := describe(p), expected[i]
		if miscounted(p, want) {
			got, want = columns.ReplaceAllString(got, ""), columns.ReplaceAllString(want, "")
		}
		if got == want || want == "" {
			continue
		}
		if differences++; differences > 40 {
			continue
		}
		same := 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		from := max(0, same-120)
		t.Errorf("%s %#x %.300q\n got %.200s\nwant %.200s", p.Mode, p.Flags, p.Source, got[from:], want[from:])
	}
	t.Logf("%d of %d programs differ", differences, len(programs))
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLibraryTreesEqualCPythons(t *testing.T) {
	library := oracle.Library(t)
	paths := []string{filepath.Join(library, "dataclasses.py"), filepath.Join(library, "traceback.py"), filepath.Join(library, "asyncio", "tasks.py")}
	if *everything {
		err := filepath.WalkDir(oracle.WithTests(t).Library, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".py") && !strings.Contains(path, "site-packages") {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for batch := range slices.Chunk(paths, 300) {
		var programs []program
		for _, path := range batch {
			if source := read(t, path); utf8.ValidString(source) {
				programs = append(programs, program{strings.TrimPrefix(source, "\uFEFF"), "exec", 0})
			}
		}
		compare(t, programs)
	}
}

// samples returns the small programs, right and wrong, that cover the grammar.
func samples(t testing.TB) []string {
	return strings.Split(strings.ReplaceAll(read(t, "testdata/samples.txt"), "\r\n", "\n"), "\n\n")
}

func TestSamplesInEveryMode(t *testing.T) {
	var programs []program
	for _, source := range samples(t) {
		programs = append(programs, program{source, "exec", 0}, program{source, "exec", typeComments},
			program{source, "eval", 0}, program{source, "func_type", 0}, program{source + "\n", "single", 0},
			program{source, "single", dontImplyDedent | allowIncomplete},
			program{source + "\n", "single", dontImplyDedent | allowIncomplete})
	}
	compare(t, programs)
}

var lexeme = regexp.MustCompile(`\w+|\n *|\S *| +`)

// mutate deletes, inserts or replaces a lexeme, or cuts the source short.
func mutate(random *rand.Rand, source string, vocabulary []string) string {
	parts := lexeme.FindAllString(source, -1)
	i, word := random.IntN(len(parts)), vocabulary[random.IntN(len(vocabulary))]
	switch random.IntN(7) {
	case 0, 1:
		parts[i] = ""
	case 2, 3:
		parts[i] += word
	case 4, 5:
		parts[i] = word
	default:
		parts = parts[:i+1]
	}
	return strings.Join(parts, "")
}

func TestBrokenProgramsFailAsInCPython(t *testing.T) {
	sources := samples(t)
	vocabulary := lexeme.FindAllString(strings.Join(sources, "\n"), -1)
	random, count := rand.New(rand.NewPCG(*seed, 0)), 5000
	if *everything {
		count = 100000
	}
	programs := make([]program, count)
	for i := range programs {
		source := mutate(random, sources[random.IntN(len(sources))], vocabulary)
		if i%3 == 0 && source != "" {
			source = mutate(random, source, vocabulary)
		}
		programs[i] = [...]program{
			{source, "exec", 0}, {source, "exec", 0}, {source, "eval", 0}, {source, "single", dontImplyDedent | allowIncomplete},
		}[i%4]
	}
	compare(t, programs)
}

func TestExamplesOfCPythonsSyntaxTest(t *testing.T) {
	suite := read(t, filepath.Join(oracle.WithTests(t).Library, "test", "test_syntax.py"))
	prompt := regexp.MustCompile(`(?m)^ *(>>>|\.\.\.) ?`)
	var programs []program
	for _, example := range regexp.MustCompile(`(?m)^ *>>> .*\n( *\.\.\..*\n)*`).FindAllString(suite, -1) {
		programs = append(programs, program{prompt.ReplaceAllString(example, ""), "exec", 0})
	}
	compare(t, programs)
}
