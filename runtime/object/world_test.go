package object

import (
	"runtime"
	"testing"
)

func TestTypeAndObjectFormTheirLoop(t *testing.T) {
	th := NewWorld(&Dialect{})
	typ, obj := th.Type(TypeType), th.Type(ObjectType)
	if typ.Type() != typ || obj.Type() != typ || typ.Base != obj || obj.Base != nil {
		t.Fatal("type and object are not tied together")
	}
	if th.Type(TypeType) == NewWorld(&Dialect{}).Type(TypeType) {
		t.Fatal("two worlds share a type")
	}
}

// Inline values carry pointers that Go's collector must ignore, on the heap and on a growing stack.
func TestInlineValuesSurviveCollection(t *testing.T) {
	th := NewWorld(&Dialect{})
	var values []Value
	for i := range 10_000 {
		values = append(values, th.Int(1000+i), th.Float(float64(i)), None)
	}
	var descend func(depth int, held Value) Value
	descend = func(depth int, held Value) Value {
		if depth == 0 {
			runtime.GC()
			return held
		}
		return descend(depth-1, held).Or(held)
	}
	if kept := descend(50_000, values[3]); !kept.Is(values[3]) || kept.Int() != 1001 {
		t.Fatalf("got %d", kept.Int())
	}
}

func TestNumbersHaveIdentity(t *testing.T) {
	th := NewWorld(&Dialect{})
	for n, shared := range map[int]bool{-6: false, -5: true, 256: true, 257: false} {
		a, b := th.Int(n), th.Int(n)
		if a.Is(b) != shared || (a.ID() == b.ID()) != shared {
			t.Errorf("two ints %d: same object is %v, want %v", n, a.Is(b), shared)
		}
	}
}

func BenchmarkNewWorld(b *testing.B) {
	for b.Loop() {
		NewWorld(&Dialect{})
	}
}
