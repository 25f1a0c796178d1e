package strs

import (
	"bytes"
	"slices"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

func init() { object.ByteArrayType.Define(defineByteArray) }

func defineByteArray(b *object.Builder) {
	b.Doc("bytearray(source=b'', encoding, errors) -> bytearray\n\nA mutable sequence of ints from 0 to 255.\n\n" + sources)
	b.Slots.New = object.NewEmpty[object.ByteArray]
	b.Initializer("bytearray(source=b'', encoding='utf-8', errors='strict')", initArray)
	b.Slots.Repr, b.Slots.Str = reprArray, reprArray
	b.Slots.SetItem = setItem
	b.Slots.InPlaceConcat, b.Slots.InPlaceRepeat = concatInPlace, repeatInPlace
	b.Slots.Buffer = func(_ *thread, self value) (object.Buffer, error) {
		return object.Buffer{Data: array(self).B, Exports: &array(self).Exports}, nil
	}
	b.Method("__alloc__($self, /)", "Return the bytes that CPython would have set aside for the content.", func(t *thread, self value, _ arguments) (value, error) {
		return t.Int(allocated(array(self))), nil
	})
	b.Method("__reduce__($self, /)", "Describe the array for pickle.", reduceArray)
	b.Method("__reduce_ex__($self, proto=0, /)", "Describe the array for a protocol of pickle.", reduceArray)
	b.Method("__sizeof__($self, /)", "Return the bytes of memory that the array takes in CPython.", func(t *thread, self value, _ arguments) (value, error) {
		return t.Int(t.TypeOf(self).BasicSize + allocated(array(self))), nil
	})
	b.Method("append($self, item, /)", "Add one byte at the end.", appendByte)
	b.Method("clear($self, /)", "Remove all bytes.", func(t *thread, self value, _ arguments) (value, error) {
		return container.NoneOr(splice(t, array(self), 0, len(array(self).B), ""))
	})
	b.Method("copy($self, /)", "Return a new bytearray with the same bytes.", func(t *thread, self value, _ arguments) (value, error) {
		return ByteArray.same(t, self), nil
	})
	b.Method("extend($self, iterable_of_ints, /)", "Add the bytes of an iterable at the end.", extend)
	b.Method("insert($self, index, item, /)", "Add one byte before a position.", insert)
	b.Method("pop($self, index=-1, /)", "Remove and return the byte at a position, by default the last.", pop)
	b.Method("remove($self, value, /)", "Remove the first byte with this value.", remove)
	b.Method("reverse($self, /)", "Reverse the bytes in place.", func(_ *thread, self value, _ arguments) (value, error) {
		slices.Reverse(array(self).B)
		return object.None, nil
	})
	ByteArray.defineBinary(b)
	b.Unhashable()
}

// allocated is the size of the block that CPython would have; it counts a final zero byte.
func allocated(a *object.ByteArray) int {
	if len(a.B) == 0 {
		return a.Allocated
	}
	return max(a.Allocated, len(a.B)+1)
}

// allowResize must succeed before the length becomes size.
func allowResize(t *thread, a *object.ByteArray, size int) error {
	if size == len(a.B) {
		return nil
	}
	if t.IsExported(&a.Exports) {
		return t.Errorf(object.BufferError, "Existing exports of data: object cannot be re-sized")
	}
	if err := t.CheckSize(size, 1); err != nil {
		return err
	}
	switch old := allocated(a); {
	case size < old && size >= old/2:
		a.Allocated = old
	case size < old || size > old+old/8:
		a.Allocated = size + 1
	case size < 9:
		a.Allocated = size + size/8 + 3
	default:
		a.Allocated = size + size/8 + 6
	}
	return nil
}

// splice replaces a[start:end] by data, which may be a part of a.
func splice(t *thread, a *object.ByteArray, start, end int, data string) error {
	size := len(a.B) + len(data) - (end - start)
	if err := allowResize(t, a, size); err != nil {
		return err
	}
	switch {
	case size == len(a.B):
		copy(a.B[start:], data)
	case start == len(a.B):
		a.B = append(a.B, data...)
	case start == 0 && data == "":
		a.B = a.B[end:] // so that a queue takes linear time
	case size < len(a.B):
		copy(a.B[start:], data)
		a.B = append(a.B[:start+len(data)], a.B[end:]...)
	default:
		a.B = slices.Replace(a.B, start, end, []byte(data)...)
	}
	if cap(a.B) > 1<<20 && size < cap(a.B)/4 {
		a.B = bytes.Clone(a.B)
	}
	return nil
}

func initArray(t *thread, self value, args arguments) (value, error) {
	a := array(self)
	var data []byte
	encoded, err := ByteArray.encodeSource(t, args)
	if err == nil {
		err = splice(t, a, 0, len(a.B), "")
	}
	switch {
	case err != nil:
	case encoded.IsNil():
		data, err = ByteArray.convert(t, args[0])
	default:
		data = []byte(encoded.Bytes().S)
	}
	if err == nil {
		err = allowResize(t, a, len(data))
	}
	if err == nil && len(data) > 0 {
		a.B = data
	}
	return container.NoneOr(err)
}

func reprArray(t *thread, self value) (value, error) {
	s := ByteArray.content(self)
	quote := text.QuoteFor(s)
	out := append([]byte(t.TypeOf(self).ShortName()), '(', 'b', quote)
	// CPython escapes an apostrophe here even between double quotes.
	return t.StrFromBytes(append(text.AppendEscapedBytes(out, s, '\''), quote, ')')), nil
}

func reduceArray(t *thread, self value, args arguments) (value, error) {
	protocol, err := toCInt(t, args.Opt(0), 0)
	if err != nil {
		return fail(err)
	}
	state, err := t.CallMethod(self, "__getstate__")
	if err != nil {
		return fail(err)
	}
	data, class := string(array(self).B), t.TypeOf(self).Value()
	switch {
	case data == "":
		return t.Tuple(class, t.Tuple(), state), nil
	case protocol >= 3:
		return t.Tuple(class, t.Tuple(t.Bytes(data)), state), nil
	}
	decoded, _, _ := codec.Latin1.Decode(t, data, codec.Strict, true) // every byte is Latin-1
	return t.Tuple(class, t.Tuple(t.Str(decoded), t.Str("latin-1")), state), nil
}

func setItem(t *thread, self, key, item value) error {
	a := array(self)
	switch {
	case key.Exact() == object.KindSlice:
		return setSlice(t, a, object.As[object.Slice](key), item)
	case !t.HasIndex(key):
		_, err := ByteArray.position(t, self, key)
		return err
	}
	// Either conversion can run code that shrinks the array, so the bounds come last.
	i, err := t.ToIndex(key, object.IndexError)
	var c byte
	if err == nil && !item.IsNil() {
		c, err = toByte(t, item)
	}
	if err == nil {
		i, err = ByteArray.checkPosition(t, self, i)
	}
	switch {
	case err != nil:
		return err
	case item.IsNil():
		return splice(t, a, i, i+1, "")
	}
	a.B[i] = c
	return nil
}

func setSlice(t *thread, a *object.ByteArray, slice *object.Slice, source value) error {
	span, err := slice.Unpack(t)
	if err != nil {
		return err
	}
	var data []byte
	if !source.IsNil() {
		slots := &t.TypeOf(source).Slots
		if slots.Index != nil || slots.Int != nil || slots.Float != nil || source.Kind() == object.KindComplex || source.Kind() == object.KindStr {
			return t.Errorf(object.TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
		}
		if data, err = ByteArray.convert(t, source); err != nil {
			return err
		}
	}
	count := span.Clip(len(a.B))
	switch {
	case span.Step == 1:
		return splice(t, a, span.Start, span.Start+count, text.View(data))
	case len(data) == 0:
		return deleteEvery(t, a, span, count)
	case len(data) != count:
		return t.Errorf(object.ValueError, "attempt to assign bytes of size %d to extended slice of size %d", len(data), count)
	}
	for i, c := range data {
		a.B[span.Start+i*span.Step] = c
	}
	return nil
}

func deleteEvery(t *thread, a *object.ByteArray, span object.Span, count int) error {
	if err := allowResize(t, a, len(a.B)-count); err != nil || count == 0 {
		return err
	}
	if span.Step < 0 {
		span.Start, span.Step = span.Start+(count-1)*span.Step, -span.Step
	}
	kept := a.B[:span.Start]
	for i := range count - 1 {
		at := span.Start + i*span.Step
		kept = append(kept, a.B[at+1:at+span.Step]...)
	}
	a.B = append(kept, a.B[span.Start+(count-1)*span.Step+1:]...)
	return nil
}

func concatInPlace(t *thread, self, other value) (value, error) {
	if other.Is(self) { // CPython holds the operand's buffer meanwhile
		array(self).Exports.Calls++
		defer func() { array(self).Exports.Calls-- }()
	}
	tail, err := addend(t, self, other)
	if err == nil {
		a := array(self)
		err = splice(t, a, len(a.B), len(a.B), tail)
	}
	if err != nil {
		return fail(err)
	}
	return self, nil
}

func repeatInPlace(t *thread, self value, count int) (value, error) {
	a := array(self)
	repeated, err := ByteArray.repeat(t, self, count)
	if err == nil {
		err = splice(t, a, 0, len(a.B), ByteArray.content(repeated))
	}
	if err != nil {
		return fail(err)
	}
	return self, nil
}

func appendByte(t *thread, self value, args arguments) (value, error) {
	a := array(self)
	c, err := toByte(t, args[0])
	if err == nil {
		err = allowResize(t, a, len(a.B)+1)
	}
	if err == nil {
		a.B = append(a.B, c)
	}
	return container.NoneOr(err)
}

func extend(t *thread, self value, args arguments) (value, error) {
	var data []byte
	var err error
	if !hasBuffer(t, args[0]) {
		data, err = ByteArray.collect(t, args[0], "can't extend bytearray with %s", true)
	} else if data, err = t.BytesLike(args[0]); err != nil {
		err = t.Errorf(object.TypeError, "can't set bytearray slice from %s", t.TypeName(args[0]))
	}
	if err != nil {
		return fail(err)
	}
	a := array(self)
	return container.NoneOr(splice(t, a, len(a.B), len(a.B), text.View(data)))
}

func insert(t *thread, self value, args arguments) (value, error) {
	at, err := t.ToInt(args[0])
	if err != nil {
		return fail(err)
	}
	c, err := toByte(t, args[1])
	if err != nil {
		return fail(err)
	}
	a := array(self)
	if at < 0 {
		at = max(at+len(a.B), 0)
	}
	at = min(at, len(a.B))
	return container.NoneOr(splice(t, a, at, at, string([]byte{c})))
}

func pop(t *thread, self value, args arguments) (value, error) {
	at, err := container.IntOr(t, args.Opt(0), -1)
	a := array(self)
	if at < 0 {
		at += len(a.B)
	}
	switch {
	case err != nil:
		return fail(err)
	case len(a.B) == 0:
		return refuse(t, object.IndexError, "pop from empty bytearray")
	case uint(at) >= uint(len(a.B)):
		return refuse(t, object.IndexError, "pop index out of range")
	}
	c := a.B[at]
	if err := splice(t, a, at, at+1, ""); err != nil {
		return fail(err)
	}
	return t.Int(int(c)), nil
}

func remove(t *thread, self value, args arguments) (value, error) {
	c, err := toByte(t, args[0])
	if err != nil {
		return fail(err)
	}
	at := bytes.IndexByte(array(self).B, c)
	if at < 0 {
		return refuse(t, object.ValueError, "value not found in bytearray")
	}
	return container.NoneOr(splice(t, array(self), at, at+1, ""))
}
