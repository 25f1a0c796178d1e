package pyio

import "obtype/runtime/object"

// pair is a BufferedRWPair.
type pair struct {
	object.Header
	reader, writer value
}

func init() { pairType.Define(definePair) }

func definePair(b *object.Builder) {
	const signature = "BufferedRWPair(reader, writer, buffer_size=DEFAULT_BUFFER_SIZE, /)"
	b.Doc(signature + "\n--\n\nBuffers for two raw streams, one to read and one to write, as a socket has.")
	b.Slots.New = object.NewEmpty[pair]
	b.Initializer(signature, bind((*pair).init))
	for _, name := range [...]string{"read", "peek", "read1", "readinto", "readinto1", "readable"} {
		method(b, name+"($self, /, *args)", bind(func(p *pair, t *thread, args arguments) (value, error) { return delegate(t, p.reader, name, args...) }))
	}
	for _, name := range [...]string{"write", "flush", "writable"} {
		method(b, name+"($self, /, *args)", bind(func(p *pair, t *thread, args arguments) (value, error) { return delegate(t, p.writer, name, args...) }))
	}
	method(b, "close", bind(func(p *pair, t *thread, _ arguments) (value, error) {
		return none(later(errorOf(delegate(t, p.writer, "close")), errorOf(delegate(t, p.reader, "close"))))
	}))
	method(b, "isatty", bind(func(p *pair, t *thread, _ arguments) (value, error) {
		if answer, err := delegate(t, p.writer, "isatty"); !answer.IsFalse() {
			return answer, err
		}
		return delegate(t, p.reader, "isatty")
	}))
	b.GetSet("closed", "", getter(func(p *pair, t *thread) (value, error) {
		if p.writer.IsNil() {
			return refuse(t, object.RuntimeError, "the BufferedRWPair object is being garbage-collected")
		}
		return t.GetAttrString(p.writer, "closed")
	}), nil)
}

func (p *pair) init(t *thread, args arguments) (value, error) {
	size := args.Opt(2).Or(t.Int(defaultBufferSize))
	for i, ability := range [...]string{"readable", "writable"} {
		if err := checkAble(t, args[i], ability); err != nil {
			return fail(err)
		}
	}
	reader, err := t.Call(t.Type(readerType).Value(), args[0], size)
	if err != nil {
		return fail(err)
	}
	if p.writer, err = t.Call(t.Type(writerType).Value(), args[1], size); err == nil {
		p.reader = reader
	}
	return none(err)
}

func delegate(t *thread, half value, method string, args ...value) (value, error) {
	if half.IsNil() {
		return refuse(t, object.ValueError, "I/O operation on uninitialized object")
	}
	return t.CallMethod(half, method, args...)
}
