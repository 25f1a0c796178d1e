// Package array is the array module.
package array

import (
	"math"
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type array struct {
	object.Header
	itemType
	data []byte
	// allocated is how many items CPython would have room for.
	allocated int
	exports   object.Exports
}

var arrayType = object.Declare[array]("array.array", nil)

func init() {
	arrayType.Define(defineArray)
	iteratorType.Define(defineIterator)
	object.DeclareModule("array", func(m *object.ModuleBuilder) error {
		m.Doc("Compact sequences whose items are all numbers, or characters, of one C type.")
		m.Func("_array_reconstructor($module, arraytype, typecode, mformat_code, items, /)", "Rebuild a pickled array.", reconstruct)
		class := m.T.Type(arrayType).Value()
		m.Set("ArrayType", class)
		m.Type(arrayType)
		m.Set("typecodes", m.T.Str(typeCodes))
		sequence, err := m.T.ImportFrom("collections.abc", "MutableSequence")
		if err == nil {
			_, err = m.T.CallMethod(sequence, "register", class)
		}
		return err
	})
}

func defineArray(b *object.Builder) {
	b.Doc("array(typecode [, initializer]) -> array\n\n" +
		"A list whose items are stored as one C type, which the code names: b h i l q for\n" +
		"signed integers, B H I L Q for unsigned ones, f d for floats, u for characters.")
	s := b.Slots
	construct := object.NewNativeDef("array(typecode, initializer=None, /)", "", newArray).Worded(object.Takes)
	s.New = func(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
		if keywords.Len() > 0 && !class.SlotIsDynamic(object.SlotInit) {
			return object.Nil, t.CheckNoKeywords("array.array", keywords)
		}
		return construct.Call(t, class.Value(), args[:len(args)-keywords.Len()], nil)
	}
	s.Repr, s.Compare, s.Iter, s.Buffer = repr, compare, iterate, buffer
	s.Len = func(_ *object.Thread, self object.Value) (int, error) { return arrayOf(self).len(), nil }
	s.GetItem, s.SetItem, s.IsSequence = getItem, setItem, true
	s.Concat, s.Repeat, s.InPlaceConcat, s.InPlaceRepeat = concat, repeat, concatInPlace, repeatInPlace
	s.Contains = func(t *object.Thread, self, item object.Value) (bool, error) {
		at, err := arrayOf(self).find(t, item, 0, math.MaxInt)
		return at >= 0, err
	}
	defineListMethods(b)
	defineConversions(b)
	container.DefineSizeOf(b, func(a *array) int { return a.allocated * a.size })
	b.Generic()
	b.GetSet("typecode", "The letter that names the items' type.", func(t *object.Thread, self object.Value) (object.Value, error) {
		return arrayOf(self).typeCode(t), nil
	}, nil)
	b.GetSet("itemsize", "The bytes in one item.", func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Int(arrayOf(self).size), nil
	}, nil)
}

func arrayOf(v object.Value) *array { return object.As[array](v) }

func (a *array) len() int { return len(a.data) / a.size }

func (a *array) typeCode(t *object.Thread) object.Value { return t.Char(rune(a.code)).Value() }

func (a *array) item(i int) []byte { return a.data[i*a.size:][:a.size] }

// alike returns a plain array of a's type that takes over data.
func (a *array) alike(t *object.Thread, data []byte) object.Value {
	other := object.Make[array](t, arrayType)
	other.itemType, other.data, other.allocated = a.itemType, data, len(data)/a.size
	return other.Value()
}

func (a *array) checkResizable(t *object.Thread) error {
	if t.IsExported(&a.exports) {
		return t.Errorf(object.BufferError, "cannot resize an array that is exporting buffers")
	}
	return nil
}

// splice replaces the items from start up to stop with data, which may be a's own.
func (a *array) splice(t *object.Thread, start, stop int, data []byte) error {
	size := len(a.data) - (stop-start)*a.size + len(data)
	if size != len(a.data) {
		if err := a.checkResizable(t); err != nil {
			return err
		}
		if err := t.CheckSize(size, 1); err != nil {
			return err
		}
	}
	old := a.len()
	a.data = slices.Replace(a.data, start*a.size, stop*a.size, data...)
	switch n := a.len(); {
	case n <= a.allocated && old < n+16:
	case n == 0:
		a.allocated = 0
	case old < 8:
		a.allocated = n + n>>4 + 3
	default:
		a.allocated = n + n>>4 + 7
	}
	return nil
}

func (a *array) appendBytes(t *object.Thread, data []byte) error {
	return a.splice(t, a.len(), a.len(), data)
}

// insert clamps the position only after converting the item.
func (a *array) insert(t *object.Thread, at int, item object.Value) error {
	word, err := a.encode(t, item)
	if err != nil {
		return err
	}
	var b [8]byte
	a.store(b[:], word)
	if at < 0 {
		at = max(at+a.len(), 0)
	}
	at = min(at, a.len())
	return a.splice(t, at, at, b[:a.size])
}

func (a *array) appendEach(t *object.Thread, iterable object.Value) error {
	return t.Each(iterable, func(item object.Value) error { return a.insert(t, math.MaxInt, item) })
}

func isCharacter(v object.Value) bool { return v.Kind() == object.KindStr && v.Str().Len() == 1 }

func newArray(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if !isCharacter(args[0]) {
		return object.Nil, t.ArgumentError("array", "argument 1", "a unicode character", args[0])
	}
	code, source := args[0].Str().At(0), args.Opt(1).Or(t.Tuple())
	fromArray := t.HasType(source, arrayType)
	switch {
	case code == 'u':
	case source.Kind() == object.KindStr:
		return object.Nil, t.Errorf(object.TypeError, "cannot use a str to initialize an array with typecode '%c'", code)
	case fromArray && arrayOf(source).code == 'u':
		return object.Nil, t.Errorf(object.TypeError, "cannot use a unicode array to initialize an array with typecode '%c'", code)
	}
	kind, known := itemTypeOf(code)
	if !known {
		return object.Nil, t.Errorf(object.ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
	}
	a := object.New[array](t, class.AsType())
	a.itemType = kind
	switch source.Kind() {
	case object.KindBytes, object.KindByteArray:
		return object.OrError(a.Value(), a.fromBytes(t, source))
	case object.KindList, object.KindTuple, object.KindStr:
	default:
		if !fromArray {
			return object.OrError(a.Value(), a.appendEach(t, source))
		}
	}
	err := a.appendEach(t, source)
	a.allocated = a.len()
	return object.OrError(a.Value(), err)
}

func buffer(_ *object.Thread, self object.Value) (object.Buffer, error) {
	a := arrayOf(self)
	format := string(a.code)
	if a.code == 'u' {
		format = "w"
	}
	return object.Buffer{Data: a.data, Format: format, ItemSize: a.size, Exports: &a.exports}, nil
}

func repr(t *object.Thread, self object.Value) (object.Value, error) {
	a, name := arrayOf(self), t.TypeOf(self).ShortName()
	if len(a.data) == 0 {
		return t.Sprintf("%s('%c')", name, a.code)
	}
	convert := (*array).toList
	if a.code == 'u' {
		convert = (*array).toUnicode
	}
	items, err := convert(a, t, nil)
	if err != nil {
		return object.Nil, err
	}
	return t.Sprintf("%s('%c', %s)", name, a.code, items)
}

func compare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if !t.HasType(other, arrayType) {
		return object.NotImplemented, nil
	}
	a, b := arrayOf(self), arrayOf(other)
	for i := 0; a.has(i) && b.has(i); i++ {
		x, err := a.decode(t, a.item(i))
		if err != nil {
			return object.Nil, err
		}
		y, err := b.decode(t, b.item(i))
		if err == nil {
			err = t.Poll()
		}
		if err != nil {
			return object.Nil, err
		}
		if equal, _ := t.Equal(x, y); !equal { // numbers and characters compare without fail
			return t.Compare(op, x, y)
		}
	}
	return object.Bool(op.Holds(a.len() - b.len())), nil
}

type iterator struct {
	object.Header
	array *array // nil once exhausted
	next  int
}

var iteratorType = object.Declare[iterator]("array.arrayiterator", nil)

func iterate(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.Make[iterator](t, iteratorType)
	it.array = arrayOf(self)
	return it.Value(), nil
}

func defineIterator(b *object.Builder) {
	container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[iterator](self)
		if it.array == nil || it.next*it.array.size >= len(it.array.data) {
			it.array = nil
			return object.Nil, nil
		}
		it.next++
		return it.array.decode(t, it.array.item(it.next-1))
	})
	container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (source, position object.Value, err error) {
		if it := object.As[iterator](self); it.array != nil {
			return it.array.Value(), t.Int(it.next), nil
		}
		return t.Tuple(), object.Nil, nil
	})
	container.DefineSetState(b, func(t *object.Thread, self, state object.Value) error {
		next, err := container.StateInt(t, state)
		if it := object.As[iterator](self); err == nil && it.array != nil {
			it.next = min(max(next, 0), it.array.len())
		}
		return err
	})
}
