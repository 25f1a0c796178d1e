package pickle

import (
	"maps"
	"slices"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

type unpickler struct {
	object.Header
	input
	stack []object.Value
	marks []int
	// memo holds the entries numbered from zero without a gap, and scattered the rest.
	memo      []object.Value
	scattered map[int]object.Value
	// names are the attributes of the instance last built, interned. The next is likely to have the same.
	names [8]*object.Str `ref:"-"`

	protocol                   int
	fixImports                 bool
	encoding, errors           string
	buffers, ownPersistentLoad object.Value
}

var unpicklerType = object.Declare[unpickler]("_pickle.Unpickler", nil)

func unpicklerOf(v object.Value) *unpickler { return object.As[unpickler](v) }

func init() {
	unpicklerType.Define(func(b *object.Builder) {
		const signature = "Unpickler(file, " + loadOptions
		b.Doc(signature + "\n--\n\nReads pickles from a binary file. encoding and errors apply to the strings of Python 2.")
		b.Slots.New = object.NewEmpty[unpickler]
		b.Initializer(signature, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return container.NoneOr(unpicklerOf(self).open(t, args[0], args[1:]))
		})
		b.Method("load($self, /)", "Read one pickle and return the object.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			if unpicklerOf(self).read.IsNil() {
				return object.Nil, unpicklingError.errorf(t, "Unpickler.__init__() was not called by %s.__init__()", t.TypeName(self))
			}
			return unpicklerOf(self).load(t)
		})
		b.Method("find_class($self, module_name, global_name, /)", "Import the object that a pickle names. Override it to restrict what may be.", findClass)
		defineMemo(b, unpicklerMemoType, func(v object.Value) memoOwner { return unpicklerOf(v) })
		defineHook(b, "persistent_load", func(v object.Value) *object.Value { return &unpicklerOf(v).ownPersistentLoad })
	})
}

// open takes a file, or Nil, and the options fix_imports, encoding, errors and buffers.
func (u *unpickler) open(t *object.Thread, file object.Value, options object.Args) (err error) {
	u.clearMemo()
	if u.fixImports, err = t.Flag(options.Opt(0), true); err != nil {
		return err
	}
	if u.encoding, err = codec.Name(t, options.Opt(1), "ASCII", "Unpickler", "argument 'encoding'"); err != nil {
		return err
	}
	if u.errors, err = codec.Name(t, options.Opt(2), "strict", "Unpickler", "argument 'errors'"); err != nil {
		return err
	}
	if !file.IsNil() {
		err = u.attach(t, file)
	}
	if u.buffers = object.Nil; err == nil && !options.Opt(3).IsNilOrNone() {
		u.buffers, err = t.Iter(options[3])
	}
	return err
}

func findClass(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	u, moduleName, name := unpicklerOf(self), args[0], args[1]
	if u.protocol < 3 && u.fixImports {
		if moduleName, name, err = translate(t, namesFromPython2, moduleName, name); err != nil {
			return object.Nil, err
		}
	}
	if moduleName.Kind() != object.KindStr {
		return object.Nil, t.Errorf(object.TypeError, "module name must be a string")
	}
	if _, err := t.AttributeName(name); err != nil {
		return object.Nil, err
	}
	module, err := t.Import(moduleName.Str().S)
	if err != nil {
		return object.Nil, err
	}
	var found object.Value
	switch {
	case u.protocol < 4:
		found, err = t.OptionalAttr(module, name.Str())
	case isLocal(name.Str()):
		err = t.Errorf(object.AttributeError, "Can't get local attribute %s on %s", t.ReprOr(name), t.ReprOr(module))
	default:
		found, err = resolve(t, module, name.Str())
	}
	if found.IsNil() && err == nil {
		err = t.Errorf(object.AttributeError, "Can't get attribute %s on %s", t.ReprOr(name), t.ReprOr(module))
	}
	return found, err
}

func (u *unpickler) store(index int, v object.Value) {
	switch {
	case index < len(u.memo):
		u.memo[index] = v
	case index == len(u.memo):
		if len(u.memo) == cap(u.memo) {
			u.memo = slices.Grow(u.memo, max(len(u.memo), 16)) // append alone grows long slices too slowly
		}
		u.memo = append(u.memo, v)
		if u.scattered != nil {
			delete(u.scattered, index)
		}
	case u.scattered == nil:
		u.scattered = map[int]object.Value{index: v}
	default:
		u.scattered[index] = v
	}
}

func (u *unpickler) clearMemo() { u.memo, u.scattered = nil, nil }

func (u *unpickler) copyMemo(t *object.Thread) *object.Dict {
	d := t.NewDict()
	for index, v := range u.memo {
		d.Add(t.Int(index), object.HashInt(index), v)
	}
	for _, index := range slices.Sorted(maps.Keys(u.scattered)) {
		d.Add(t.Int(index), object.HashInt(index), u.scattered[index])
	}
	return d
}

func (u *unpickler) replaceMemo(t *object.Thread, d *object.Dict) error {
	var fresh unpickler
	for key, v := range d.All {
		if key.Kind() != object.KindInt {
			return t.Errorf(object.TypeError, "memo key must be integers")
		}
		index, err := t.ToInt(key)
		if err == nil && index < 0 {
			err = t.Errorf(object.ValueError, "memo key must be positive integers.")
		}
		if err != nil {
			return err
		}
		fresh.store(index, v)
	}
	u.memo, u.scattered = fresh.memo, fresh.scattered
	return nil
}

// floor is the lowest position on the stack that the latest mark leaves in reach.
func (u *unpickler) floor() int {
	if len(u.marks) == 0 {
		return 0
	}
	return u.marks[len(u.marks)-1]
}

// top returns the n latest values, which stay on the stack.
func (u *unpickler) top(t *object.Thread, n int) ([]object.Value, error) {
	switch {
	case len(u.stack)-n >= u.floor():
		return u.stack[len(u.stack)-n:], nil
	case len(u.marks) > 0:
		return nil, unpicklingError.errorf(t, "unexpected MARK found")
	}
	return nil, unpicklingError.errorf(t, "unpickling stack underflow")
}

// popMark removes the latest mark and counts the values above it.
func (u *unpickler) popMark(t *object.Thread) (int, error) {
	if len(u.marks) == 0 {
		return 0, unpicklingError.errorf(t, "could not find MARK")
	}
	n := len(u.stack) - u.floor()
	u.marks = u.marks[:len(u.marks)-1]
	return n, nil
}

// toMark stands for the number of values above the latest mark.
const toMark = -1

// A builder makes one value from several.
type builder func(u *unpickler, t *object.Thread, values []object.Value) (object.Value, error)

// combine replaces the n latest values and the extra ones below them by what build makes of them.
func (u *unpickler) combine(t *object.Thread, extra, n int, build builder) (err error) {
	if n == toMark {
		if n, err = u.popMark(t); err != nil {
			return err
		}
	}
	values, err := u.top(t, extra+n)
	if err != nil {
		return err
	}
	below := len(u.stack) - len(values)
	result, err := build(u, t, values)
	for i := range values {
		values[i].Clear()
	}
	u.stack = u.stack[:below]
	return u.push(result, err)
}

func (u *unpickler) push(v object.Value, err error) error {
	u.stack = append(u.stack, v)
	return err
}

func (u *unpickler) load(t *object.Thread) (object.Value, error) {
	// A hook may call load again, which then has a stack of its own.
	outerStack, outerMarks := u.stack, u.marks
	defer func() { u.stack, u.marks = outerStack, outerMarks }()
	u.stack, u.marks, u.protocol = nil, nil, 0
	return u.run(t)
}

// run executes the instructions.
func (u *unpickler) run(t *object.Thread) (_ object.Value, err error) {
	defer t.Release(t.Hold(u.Value()))
	for err == nil {
		op, n, ready := u.runSimple(t)
		if !ready || t.NeedsPoll() {
			if op, n, err = u.instruction(t); err != nil {
				break
			}
		} else {
			u.at += 1 + int(widths[op])
		}
		if c := &combinations[op]; c.build != nil {
			err = u.combine(t, c.extra, c.n, c.build)
		} else if op != opStop {
			err = u.execute(t, op, n)
		} else if result, err := u.top(t, 1); err != nil {
			return object.Nil, err
		} else {
			return object.OrError(result[0], u.settle(t))
		}
	}
	return object.Nil, err
}

// runSimple does the commonest instructions as long as they cannot fail and need no more room.
// It looks at the next one and its number, if they have been fetched.
func (u *unpickler) runSimple(t *object.Thread) (op byte, n int, ready bool) {
	const longest = 9
	for u.at+longest <= len(u.data) {
		op, n = u.data[u.at], int(text.WordAt(u.data, u.at+1))
		top, width := len(u.stack), 1
		var v object.Value
		switch {
		case op == opMemoize && len(u.memo) < cap(u.memo) && u.scattered == nil && top > u.floor():
			u.memo = u.memo[:len(u.memo)+1]
			u.memo[len(u.memo)-1] = u.stack[top-1]
			u.at++
			continue
		case op == opBinGet && n&0xFF < len(u.memo):
			v = u.memo[n&0xFF]
		case op == opBinInt1:
			v = t.Int(n & 0xFF)
		case op == opBinInt2:
			v, width = t.Int(n&0xFFFF), 2
		case op == opLongBinGet && int(uint32(n)) < len(u.memo):
			v, width = u.memo[uint32(n)], 4
		}
		if v.IsNil() || top == cap(u.stack) {
			return op, n & (1<<(8*widths[op]) - 1), true
		}
		u.stack = u.stack[:top+1]
		u.stack[top], u.at = v, u.at+1+width
	}
	return 0, 0, false
}
