package pickle

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/sets"
)

// widths gives the bytes in the operand of an instruction that takes a number or a length.
var widths = [256]uint8{
	opBinInt1: 1, opBinInt2: 2, opBinInt: 4, opLong1: 1, opLong4: 4, opBinFloat: 8, opShortBinString: 1, opBinString: 4,
	opShortBinUnicode: 1, opBinUnicode: 4, opBinUnicode8: 8, opShortBinBytes: 1, opBinBytes: 4, opBinBytes8: 8, opByteArray8: 8,
	opBinGet: 1, opLongBinGet: 4, opBinPut: 1, opLongBinPut: 4, opExt1: 1, opExt2: 2, opExt4: 4, opProto: 1, opFrame: 8,
}

// execute does an instruction whose number, if it takes one, is n.
func (u *unpickler) execute(t *object.Thread, op byte, n int) error {
	switch op {
	case opNone:
		return u.push(object.None, nil)
	case opNewTrue, opNewFalse:
		return u.push(object.Bool(op == opNewTrue), nil)
	case opBinInt1, opBinInt2, opBinInt:
		return u.push(t.Int(int(int32(n))), nil)
	case opBinFloat:
		return u.push(t.Float(math.Float64frombits(bits.ReverseBytes64(uint64(n)))), nil)
	case opShortBinUnicode, opBinUnicode, opBinUnicode8:
		return u.push(u.loadUnicode(t, n))
	case opShortBinBytes, opBinBytes, opBinBytes8:
		data, err := u.sized(t, n, "BINBYTES")
		return u.push(t.CopyBytes(text.ViewBytes(data)), err)
	case opByteArray8:
		data, err := u.sized(t, n, "BYTEARRAY8")
		return u.push(t.NewByteArray([]byte(data)).Value(), err)
	case opLong1, opLong4:
		return u.push(u.loadLong(t, n))
	case opShortBinString, opBinString:
		return u.push(u.loadBinString(t, n))
	case opInt, opLong, opFloat, opString, opUnicode:
		return u.push(u.loadLiteral(t, op))
	case opEmptyList:
		return u.push(t.MakeList(0).Value(), nil)
	case opEmptyDict:
		if u.at+1 < len(u.data) && u.data[u.at+1] == opMark { // its items follow
			return u.push(t.NewDictSized(object.SmallestDictRoom).Value(), nil)
		}
		return u.push(t.NewDict().Value(), nil)
	case opEmptySet:
		return u.push(sets.New(t).Value(), nil)
	case opEmptyTuple:
		return u.push(t.Tuple(), nil)
	case opMark:
		u.marks = append(u.marks, len(u.stack))
		return nil
	case opPop, opPopMark, opDup:
		return u.shuffle(t, op)
	case opGet, opBinGet, opLongBinGet:
		return u.push(u.loadRemembered(t, op, n))
	case opMemoize, opPut, opBinPut, opLongBinPut:
		return u.rememberTop(t, op, n)
	case opGlobal:
		return u.push(u.loadGlobal(t, "utf-8"))
	case opInst:
		return u.loadInstance(t)
	case opExt1, opExt2, opExt4:
		return u.push(u.loadExtension(t, n))
	case opPersID:
		return u.push(u.loadPersistentLine(t))
	case opNextBuffer:
		return u.push(u.nextBuffer(t))
	case opProto, opFrame:
		return u.loadHeader(t, op, n)
	}
	if op >= ' ' && op <= '~' && op != '\'' && op != '\\' {
		return unpicklingError.errorf(t, "invalid load key, '%c'.", op)
	}
	return unpicklingError.errorf(t, `invalid load key, '\x%02x'.`, op)
}

func (u *unpickler) loadHeader(t *object.Thread, op byte, n int) (err error) {
	switch {
	case op == opProto && n > highestProtocol:
		err = t.Errorf(object.ValueError, "unsupported pickle protocol: %d", n)
	case op == opProto:
		u.protocol = n
	case n < 0:
		err = t.Errorf(object.OverflowError, "FRAME length exceeds system's maximum of %d bytes", math.MaxInt)
	default:
		// Reading the frame at once is all that it is for.
		if _, err = u.take(t, n); err == nil {
			u.at -= n
		}
	}
	return err
}

func (u *unpickler) shuffle(t *object.Thread, op byte) error {
	if op == opPopMark || op == opPop && len(u.marks) > 0 && u.floor() == len(u.stack) {
		n, err := u.popMark(t)
		u.stack = slices.Delete(u.stack, len(u.stack)-n, len(u.stack))
		return err
	}
	switch top, err := u.top(t, 1); {
	case err != nil:
		return err
	case op == opDup:
		return u.push(top[0], nil)
	}
	u.stack = slices.Delete(u.stack, len(u.stack)-1, len(u.stack))
	return nil
}

// index reads a position in the memo, which protocol 0 writes as a line.
func (u *unpickler) index(t *object.Thread, op byte, n int) (int, error) {
	if widths[op] > 0 {
		return n, nil
	}
	line, err := u.word(t)
	if err != nil {
		return 0, err
	}
	index, err := parseInt(t, line, 10)
	if err != nil {
		return 0, err
	}
	return t.ToInt(index)
}

func (u *unpickler) loadRemembered(t *object.Thread, op byte, n int) (object.Value, error) {
	switch index, err := u.index(t, op, n); {
	case err != nil:
		return object.Nil, err
	case index >= 0 && index < len(u.memo):
		return u.memo[index], nil
	case u.scattered[index].IsNil():
		return object.Nil, unpicklingError.errorf(t, "Memo value not found at index %d", index)
	default:
		return u.scattered[index], nil
	}
}

func (u *unpickler) rememberTop(t *object.Thread, op byte, n int) (err error) {
	index := len(u.memo) + len(u.scattered)
	if op != opMemoize {
		if index, err = u.index(t, op, n); err != nil {
			return err
		}
	}
	top, err := u.top(t, 1)
	if err == nil && index < 0 {
		err = t.Errorf(object.ValueError, "negative PUT argument")
	}
	if err == nil {
		u.store(index, top[0])
	}
	return err
}

func (u *unpickler) loadUnicode(t *object.Thread, n int) (object.Value, error) {
	data, err := u.sized(t, n, "BINUNICODE")
	switch {
	case err != nil:
		return object.Nil, err
	case len(data) <= object.MaxCopiedStr && text.IsASCII(data):
		return t.StrOfLength(data, len(data)), nil
	case utf8.ValidString(data):
		return t.CopyStr(text.ViewBytes(data)), nil
	}
	return codec.Decode(t, strings.Clone(data), "utf-8", "surrogatepass")
}

// signedSized is sized for the instructions whose length has a sign.
func (u *unpickler) signedSized(t *object.Thread, n int, what string) (string, error) {
	if int32(n) < 0 {
		return "", unpicklingError.errorf(t, "%s pickle has negative byte count", what)
	}
	return u.take(t, n)
}

func (u *unpickler) loadLong(t *object.Thread, n int) (object.Value, error) {
	data, err := u.signedSized(t, n, "LONG")
	digits := []byte(data)
	slices.Reverse(digits)
	number := new(big.Int).SetBytes(digits)
	if len(digits) > 0 && int8(digits[0]) < 0 {
		number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
	}
	return t.BigInt(number), err
}

func (u *unpickler) loadBinString(t *object.Thread, n int) (object.Value, error) {
	data, err := u.signedSized(t, n, "BINSTRING")
	if err != nil {
		return object.Nil, err
	}
	return u.python2String(t, strings.Clone(data))
}

func (u *unpickler) python2String(t *object.Thread, data string) (object.Value, error) {
	if u.encoding == "bytes" {
		return t.Bytes(data), nil
	}
	return codec.Decode(t, data, u.encoding, u.errors)
}

func parseInt(t *object.Thread, digits string, base int) (object.Value, error) {
	if n, err := strconv.Atoi(digits); err == nil && digits[0] != '0' {
		return t.Int(n), nil
	}
	return t.Call(t.Type(object.IntType).Value(), t.Bytes(digits), t.Int(base))
}

// loadLiteral reads a value that protocol 0 writes as a line.
func (u *unpickler) loadLiteral(t *object.Thread, op byte) (object.Value, error) {
	line, err := u.line(t)
	switch {
	case err != nil:
		return object.Nil, err
	case op == opUnicode:
		return codec.Decode(t, strings.Clone(line), "raw-unicode-escape", "strict")
	case op == opString:
		return u.loadQuoted(t, line)
	case line == "":
		return object.Nil, truncated(t)
	case op == opLong:
		return parseInt(t, strings.TrimSuffix(line, "L"), 0)
	case op == opFloat:
		if x, err := t.Call(t.Type(object.FloatType).Value(), t.Bytes(line)); err == nil {
			return x, nil
		}
		return object.Nil, t.Errorf(object.ValueError, "could not convert string to float")
	case line == "00" || line == "01":
		return object.Bool(line == "01"), nil
	}
	n, err := parseInt(t, line, 0)
	if err != nil {
		err = t.Errorf(object.ValueError, "could not convert string to int")
	}
	return n, err
}

func (u *unpickler) loadQuoted(t *object.Thread, line string) (object.Value, error) {
	if len(line) < 2 || line[0] != line[len(line)-1] || line[0] != '\'' && line[0] != '"' {
		return object.Nil, unpicklingError.errorf(t, "the STRING opcode argument must be quoted")
	}
	result, err := t.ImportFrom("_codecs", "escape_decode")
	if err == nil {
		result, err = t.Call(result, t.Bytes(line[1:len(line)-1]))
	}
	if err == nil {
		result, err = t.GetItem(result, t.Int(0))
	}
	if err != nil {
		return object.Nil, err
	}
	data, err := codec.Frozen(t, result)
	if err != nil {
		return object.Nil, err
	}
	return u.python2String(t, data)
}

func (u *unpickler) loadGlobal(t *object.Thread, encoding string) (object.Value, error) {
	var names [2]object.Value
	for i := range names {
		line, err := u.word(t)
		if err == nil {
			names[i], err = codec.Decode(t, strings.Clone(line), encoding, "strict")
		}
		if err != nil {
			return object.Nil, err
		}
	}
	return u.findGlobal(t, names[:])
}

func (u *unpickler) loadInstance(t *object.Thread) error {
	return u.combine(t, 0, toMark, func(u *unpickler, t *object.Thread, args []object.Value) (object.Value, error) {
		class, err := u.loadGlobal(t, "ascii")
		if err != nil {
			return object.Nil, err
		}
		return instantiate(t, class, args)
	})
}

func (u *unpickler) loadExtension(t *object.Thread, n int) (object.Value, error) {
	if int32(n) <= 0 {
		return object.Nil, unpicklingError.errorf(t, "EXT specifies code <= 0")
	}
	cache, err := extensionCache.dict(t)
	if err != nil {
		return object.Nil, err
	}
	code := t.Int(n)
	if known, err := cache.Get(t, code); !known.IsNil() || err != nil {
		return known, err
	}
	names, err := extensionNames.get(t, code)
	switch {
	case err != nil:
		return object.Nil, err
	case names.IsNil():
		return object.Nil, t.Errorf(object.ValueError, "unregistered extension code %d", n)
	case !isPairOfStrs(names):
		return object.Nil, t.Errorf(object.ValueError, "_inverted_registry[%d] isn't a 2-tuple of strings", n)
	}
	found, err := u.findGlobal(t, names.Tuple().Items)
	if err == nil {
		err = cache.Set(t, code, found)
	}
	return found, err
}

func (u *unpickler) loadPersistentLine(t *object.Thread) (object.Value, error) {
	line, err := u.line(t)
	if err == nil && !text.IsASCII(line) {
		err = unpicklingError.errorf(t, "persistent IDs in protocol 0 must be ASCII strings")
	}
	if err != nil {
		return object.Nil, err
	}
	return u.loadPersistent(t, []object.Value{t.Str(strings.Clone(line))})
}

func (u *unpickler) nextBuffer(t *object.Thread) (object.Value, error) {
	if u.buffers.IsNil() {
		return object.Nil, unpicklingError.errorf(t, "pickle stream refers to out-of-band data but no *buffers* argument was given")
	}
	next, err := t.Next(u.buffers)
	if next.IsNil() && err == nil {
		err = unpicklingError.errorf(t, "not enough out-of-band buffers")
	}
	return next, err
}
