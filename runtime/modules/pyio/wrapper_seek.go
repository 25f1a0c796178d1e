package pyio

import (
	"encoding/binary"
	"io"
	"math/big"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// snapshot says how the decoded chunk came about: from input, by a decoder with these flags.
type snapshot struct {
	flags int
	input string
}

// cookie is a position in text: go to start, give a decoder with these flags
// feed bytes, the last if final, and skip so much of what it returns.
type cookie struct {
	start, flags, feed, skip int
	final                    bool
}

const cookieSize = 1 + 3*4 + 8

// pack returns an int, which is just start where the decoder needs nothing else.
func (c cookie) pack(t *thread) value {
	packed := make([]byte, 1, cookieSize)
	if c.final {
		packed[0] = 1
	}
	for _, field := range [...]int{c.skip, c.feed, c.flags} {
		packed = binary.BigEndian.AppendUint32(packed, uint32(field))
	}
	return t.BigInt(new(big.Int).SetBytes(binary.BigEndian.AppendUint64(packed, uint64(c.start))))
}

func unpackCookie(t *thread, v value) (cookie, error) {
	number, err := t.Index(v)
	if err != nil {
		return cookie{}, err
	}
	if number.Big().BitLen() > 8*cookieSize {
		return cookie{}, t.Errorf(object.OverflowError, "int too big to convert")
	}
	packed := number.Big().FillBytes(make([]byte, cookieSize))
	field := func(i int) int { return int(binary.BigEndian.Uint32(packed[1+4*i:])) }
	return cookie{int(binary.BigEndian.Uint64(packed[cookieSize-8:])), field(2), field(1), field(0), packed[0] != 0}, nil
}

func (w *wrapper) checkSeekable(t *thread) error {
	err := w.checkOpen(t)
	if err == nil && !w.seekable {
		return unsupported(t, "underlying stream is not seekable")
	}
	return err
}

func (w *wrapper) restartDecoder(t *thread, c cookie) error {
	if c.start == 0 && c.flags == 0 {
		return w.decoder.reset(t)
	}
	return w.decoder.setState(t, "", c.flags)
}

func (w *wrapper) tell(t *thread, _ arguments) (value, error) {
	if err := w.checkSeekable(t); err != nil {
		return fail(err)
	}
	if !w.telling {
		return refuse(t, object.OSError, "telling position disabled by 'next()' call")
	}
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return fail(err)
	}
	position, err := t.CallMethod(w.buffer, "tell")
	if err != nil || w.snapshot == (snapshot{}) {
		return position, err
	}
	end, err := t.ToInt(position)
	if err != nil {
		return fail(err)
	}
	c := cookie{start: end - len(w.snapshot.input), flags: w.snapshot.flags, skip: w.used}
	if c.skip == 0 {
		return c.pack(t), nil
	}
	seen := w.decoder.endings.seen
	partial, flags, err := w.decoder.state(t)
	if err != nil {
		return fail(err)
	}
	input, err := w.leap(t, &c)
	if err == nil && c.skip > 0 {
		err = w.creep(t, &c, input)
	}
	w.decoder.endings.seen = seen
	return object.OrError(c.pack(t), later(err, w.decoder.setState(t, partial, flags)))
}

// leap moves the start of c close to the reader by guessing, and returns the input after it.
func (w *wrapper) leap(t *thread, c *cookie) (string, error) {
	input := w.snapshot.input
	for guess, back := min(c.skip*len(input)/max(len(w.decoded), 1), len(input)), 1; guess > 0; {
		if err := w.restartDecoder(t, *c); err != nil {
			return "", err
		}
		decoded, err := w.decoder.decode(t, input[:guess], false)
		if err != nil {
			return "", err
		}
		if len(decoded) > c.skip {
			guess, back = guess-back, 2*back
			continue
		}
		partial, flags, err := w.decoder.state(t)
		if err != nil || partial == "" {
			*c = cookie{start: c.start + guess, flags: flags, skip: c.skip - len(decoded)}
			return input[guess:], err
		}
		guess, back = guess-len(partial), 1
	}
	return input, w.restartDecoder(t, *c)
}

// creep decodes byte by byte up to the reader, moving the start of c to each point where no input is held back.
func (w *wrapper) creep(t *thread, c *cookie, input string) error {
	for produced := 0; produced < c.skip; {
		if c.final {
			return t.Errorf(object.OSError, "can't reconstruct logical file position")
		}
		next := input[:min(len(input), 1)]
		input, c.feed, c.final = input[len(next):], c.feed+len(next), next == ""
		decoded, err := w.decoder.decode(t, next, c.final)
		if err != nil {
			return err
		}
		produced += len(decoded)
		partial, flags, err := w.decoder.state(t)
		if err != nil {
			return err
		}
		if partial == "" && produced <= c.skip && !c.final {
			*c, produced = cookie{start: c.start + c.feed, flags: flags, skip: c.skip - produced}, 0
		}
	}
	return nil
}

func (w *wrapper) seek(t *thread, args arguments) (value, error) {
	position := args[0]
	whence, err := container.IntOr(t, args.Opt(1), io.SeekStart)
	if err = later(err, w.checkSeekable(t)); err != nil {
		return fail(err)
	}
	if whence < io.SeekStart || whence > io.SeekEnd {
		return refuse(t, object.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	}
	if whence != io.SeekStart {
		if isZero, err := t.Equal(position, t.Int(0)); err != nil {
			return fail(err)
		} else if !isZero {
			return fail(unsupported(t, "can't do nonzero "+[...]string{io.SeekCurrent: "cur", io.SeekEnd: "end"}[whence]+"-relative seeks"))
		}
	}
	switch whence {
	case io.SeekEnd:
		return w.seekEnd(t)
	case io.SeekCurrent:
		if position, err = t.CallMethod(w.Value(), "tell"); err != nil {
			return fail(err)
		}
	}
	if isNegative, err := t.CompareBool(object.Lt, position, t.Int(0)); err != nil {
		return fail(err)
	} else if isNegative {
		return refuse(t, object.ValueError, "negative seek position %s", t.ReprOr(position))
	}
	c, err := unpackCookie(t, position)
	if err != nil {
		return fail(err)
	}
	return object.OrError(position, w.goTo(t, c))
}

func (w *wrapper) moveBuffer(t *thread, args ...value) (value, error) {
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return fail(err)
	}
	w.forgetInput()
	return t.CallMethod(w.buffer, "seek", args...)
}

func (w *wrapper) seekEnd(t *thread) (value, error) {
	end, err := w.moveBuffer(t, t.Int(0), t.Int(io.SeekEnd))
	if err != nil {
		return fail(err)
	}
	return object.OrError(end, later(w.decoder.reset(t), w.restartEncoder(t, end.Is(t.Int(0)))))
}

func (w *wrapper) goTo(t *thread, c cookie) error {
	_, err := w.moveBuffer(t, t.Int(c.start))
	if err == nil {
		err = w.restartDecoder(t, c)
	}
	if w.snapshot.flags = c.flags; err == nil && c.skip > 0 {
		err = w.replay(t, c)
	}
	if err != nil {
		return err
	}
	return w.restartEncoder(t, c.start == 0 && c.flags == 0)
}

func (w *wrapper) replay(t *thread, c cookie) error {
	chunk, err := t.CallMethod(w.buffer, "read", t.Int(c.feed))
	if err != nil {
		return err
	}
	if chunk.Kind() != object.KindBytes {
		return t.Errorf(object.TypeError, "underlying read() should have returned a bytes object, not '%s'", t.TypeName(chunk))
	}
	decoded, err := w.decoder.decode(t, chunk.Bytes().S, c.final)
	if err != nil {
		return err
	}
	if c.skip > len(decoded) || c.skip < len(decoded) && decoded[c.skip]&0xC0 == 0x80 {
		return t.Errorf(object.OSError, "can't restore logical file position")
	}
	w.snapshot.input, w.decoded, w.used, w.hasDecoded = chunk.Bytes().S, decoded, c.skip, true
	return nil
}
