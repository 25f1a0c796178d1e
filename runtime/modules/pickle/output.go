package pickle

import (
	"encoding/binary"
	"slices"

	"obtype/runtime/object"
)

// output collects a pickle and, from protocol 4, cuts it into frames.
type output struct {
	out        []byte
	write      object.Value // the file's method, or Nil
	frameStart int
	inFrame    bool
}

const (
	frameHeader            = 9
	minFrame, desiredFrame = 4, 64 << 10
)

func (o *output) emit(op byte) { o.out = append(o.out, op) }

func (o *output) emitLine(op byte, line string) {
	o.out = append(append(append(o.out, op), line...), '\n')
}

// emitNumber writes op and the lowest width bytes of n.
func (o *output) emitNumber(op byte, n, width int) {
	at := len(o.out)
	o.out = append(o.out, op, 0, 0, 0, 0, 0, 0, 0, 0)
	binary.LittleEndian.PutUint64(o.out[at+1:], uint64(n))
	o.out = o.out[:at+1+width]
}

// emitData writes op, the length of data and data. Large data stays out of frames.
func (o *output) emitData(t *object.Thread, op byte, width int, data string) error {
	if len(data) < desiredFrame {
		o.emitNumber(op, len(data), width)
		o.out = append(o.out, data...)
		return nil
	}
	return o.betweenFrames(func() error {
		if o.emitNumber(op, len(data), width); o.write.IsNil() {
			o.out = append(o.out, data...)
			return nil
		}
		err := o.flush(t)
		if err == nil {
			_, err = t.Call(o.write, t.Bytes(data))
		}
		return err
	})
}

func (o *output) openFrame() {
	o.frameStart, o.inFrame = len(o.out), true
	o.emitNumber(opFrame, 0, frameHeader-1)
}

func (o *output) closeFrame() {
	if !o.inFrame {
		return
	}
	o.inFrame = false
	if size := len(o.out) - o.frameStart - frameHeader; size >= minFrame {
		binary.LittleEndian.PutUint64(o.out[o.frameStart+1:], uint64(size))
	} else {
		o.out = slices.Delete(o.out, o.frameStart, o.frameStart+frameHeader)
	}
}

func (o *output) betweenFrames(do func() error) error {
	framed := o.inFrame
	o.closeFrame()
	err := do()
	if framed {
		o.openFrame()
	}
	return err
}

// pause is a place where a frame may end.
func (o *output) pause(t *object.Thread) error {
	if o.frameIsFull() {
		return o.betweenFrames(func() error { return o.flush(t) })
	}
	return t.Poll()
}

func (o *output) frameIsFull() bool {
	return len(o.out)-o.frameStart-frameHeader >= desiredFrame && o.inFrame
}

func (o *output) flush(t *object.Thread) error {
	if o.write.IsNil() {
		return t.CheckSize(len(o.out), 1)
	}
	data := t.CopyBytes(o.out)
	o.out = o.out[:0]
	_, err := t.Call(o.write, data)
	return err
}
