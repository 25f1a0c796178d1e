package cache

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile"
	"obtype/runtime/syntax"
)

const source = `
a = None, True, False, ..., -1, -2 ** 64, 0.0, -0.0, 1j, "中", b"x", x in {1, (2, 3)}
def f(a, /, b, *, c):
    try: return lambda: a
    finally: pass
def g(): return (2, 3), (), "", 2 ** 63 - 1, 10 ** 30
`

// spell writes out a constant with all that it points to.
func spell(value bytecode.Const) string {
	var items []bytecode.Const
	switch v := value.(type) {
	case *bytecode.Code:
		shallow := *v
		items, shallow.Consts = v.Consts, nil
		value = shallow
	case *bytecode.Tuple:
		items, value = v.Items, "tuple"
	case *bytecode.FrozenSet:
		items, value = v.Items, "frozenset"
	}
	text := fmt.Sprintf("%T %+v(", value, value)
	for _, item := range items {
		text += spell(item)
	}
	return text + ")"
}

func TestOnlyTheSameIntactEntryLoads(t *testing.T) {
	tree, err := syntax.Parse(source, "m.py", syntax.Exec, syntax.Options{})
	if err != nil {
		t.Fatal(err)
	}
	code, err := compile.Compile(tree, "m.py", compile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	dir := Dir(t.TempDir())
	entry := dir.Entry("m.py", []byte(source), 0)
	if err := entry.Store(code); err != nil {
		t.Fatal(err)
	}
	loaded := entry.Load()
	runtime.GC() // which would free a part that lay outside the block,
	for range 1000 {
		spell(code) // and this overwrite it
	}
	if got, want := spell(loaded), spell(code); got != want {
		t.Errorf("loaded %s\nstored %s", got, want)
	}
	for _, other := range []Entry{dir.Entry("n.py", []byte(source), 0), dir.Entry("m.py", nil, 0), dir.Entry("m.py", []byte(source), 1)} {
		if other.Load() != nil {
			t.Errorf("%v loads another module's code", other)
		}
	}
	data, err := os.ReadFile(entry.path)
	if err != nil {
		t.Fatal(err)
	}
	for _, damaged := range [][]byte{nil, data[:len(entry.stamp)], slices.Concat(data[:headerSize-9], []byte{0x7f}, data[headerSize-8:]), data[:len(data)-1], bytes.Replace(data, []byte("中"), []byte("文"), 1)} {
		if err := os.WriteFile(entry.path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if entry.Load() != nil {
			t.Errorf("a damaged entry of %d bytes loads", len(damaged))
		}
	}
}
