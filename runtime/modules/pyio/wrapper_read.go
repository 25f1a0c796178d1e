package pyio

import (
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

func (w *wrapper) forgetInput() {
	w.decoded, w.used, w.hasDecoded, w.snapshot = "", 0, false, snapshot{}
}

func (w *wrapper) startReading(t *thread) error {
	if err := w.checkOpen(t); err != nil {
		return err
	}
	if !w.readable {
		return unsupported(t, "not readable")
	}
	return w.sendPending(t)
}

// readChunk replaces the decoded text, and reports whether the file had more.
func (w *wrapper) readChunk(t *thread, size int) (more bool, err error) {
	var before snapshot
	if w.telling {
		if before.input, before.flags, err = w.decoder.state(t); err != nil {
			return false, err
		}
	}
	method := "read"
	if w.hasRead1 {
		method = "read1"
	}
	chunk, err := retrying(t, w.buffer, method, t.Int(max(size, w.chunkSize)))
	if err != nil {
		return false, err
	}
	data, err := codec.Frozen(t, chunk)
	if err != nil {
		return false, t.Errorf(object.TypeError, "underlying %s() should have returned a bytes-like object, not '%s'", method, t.TypeName(chunk))
	}
	decoded, err := w.decoder.decode(t, data, data == "")
	if err != nil {
		return false, err
	}
	if w.decoded, w.used, w.hasDecoded = decoded, 0, true; w.telling {
		w.snapshot = snapshot{before.flags, before.input + data}
	}
	return data != "" || decoded != "", t.Poll()
}

func (w *wrapper) read(t *thread, args arguments) (value, error) {
	count, err := sizeOrNone(t, args.Opt(0))
	if err == nil {
		err = w.startReading(t)
	}
	if err != nil {
		return fail(err)
	}
	if count < 0 {
		return w.readAll(t)
	}
	const largestChunk = 1 << 20
	var gathered []byte
	for more := true; more; {
		piece := prefix(w.decoded[w.used:], count)
		if w.used, count = w.used+len(piece), count-text.Len(piece); count == 0 {
			return joined(t, gathered, piece), nil
		}
		gathered = append(gathered, piece...)
		if more, err = w.readChunk(t, min(count, largestChunk)); err != nil {
			return fail(err)
		}
	}
	return t.StrFromBytes(gathered), nil
}

// joined returns a str that does not keep the chunk of last in memory.
func joined(t *thread, gathered []byte, last string) value {
	if len(gathered) == 0 {
		return t.CopyStr(text.ViewBytes(last))
	}
	return t.StrFromBytes(append(gathered, last...))
}

func (w *wrapper) readAll(t *thread) (value, error) {
	rest, err := t.CallMethod(w.buffer, "read")
	if err != nil {
		return fail(err)
	}
	data, err := codec.Frozen(t, rest)
	if err != nil {
		return fail(err)
	}
	decoded, err := w.decoder.decode(t, data, true)
	if err != nil {
		return fail(err)
	}
	all := w.decoded[w.used:] + decoded
	w.forgetInput()
	return t.Str(all), nil
}

func (w *wrapper) readLine(t *thread, limit int) (value, error) {
	if err := w.startReading(t); err != nil {
		return fail(err)
	}
	var gathered []byte
	for {
		piece := prefix(w.decoded[w.used:], limit)
		end := w.newline.lineEnd(piece)
		if w.newline.ending == "\r\n" && strings.HasPrefix(piece, "\n") && strings.HasSuffix(text.View(gathered), "\r") {
			end = 1
		}
		if end >= 0 {
			piece = piece[:end]
		} else if limit > 0 {
			limit -= text.Len(piece)
		}
		if w.used += len(piece); end >= 0 || limit == 0 {
			return joined(t, gathered, piece), nil
		}
		gathered = append(gathered, piece...)
		more, err := w.readChunk(t, 0)
		if err = later(err, t.CheckSize(len(gathered), 1)); err != nil {
			return fail(err)
		}
		if !more {
			w.forgetInput()
			return t.StrFromBytes(gathered), nil
		}
	}
}

func (w *wrapper) next(t *thread) (line value, err error) {
	if err := w.checkAttached(t); err != nil {
		return fail(err)
	}
	if w.telling = false; w.Type().Spec() != nil {
		line, err = w.readLine(t, -1)
	} else {
		line, err = t.CallMethod(w.Value(), "readline")
	}
	if line, err = textLine(t, line, err); line.IsNil() && err == nil {
		w.snapshot, w.telling = snapshot{}, w.seekable
	}
	return line, err
}

// textLine turns the result of readline into that of __next__.
func textLine(t *thread, line value, err error) (value, error) {
	switch {
	case err != nil:
		return fail(err)
	case line.Kind() != object.KindStr:
		return refuse(t, object.OSError, "readline() should have returned a str object, not '%s'", t.TypeName(line))
	case line.Str().S == "":
		return object.Nil, nil
	}
	return line, nil
}
