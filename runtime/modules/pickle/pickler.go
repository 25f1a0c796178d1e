package pickle

import (
	"strconv"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type pickler struct {
	object.Header
	output
	protocol            int
	binary, fast        int // attributes that programs may set
	fixImports, started bool
	memo                seen
	// private says that no program has the pickler. Its memo then only counts what cannot be met again.
	private  bool
	unlisted int
	// registered is copyreg.dispatch_table, once an object has needed it.
	registered *object.Dict `ref:"-"`

	bufferCallback, ownPersistentID, ownDispatch object.Value
	// The hooks are looked up for each dump, because a subclass may define them.
	persistentID, dispatch, override object.Value
}

var picklerType = object.Declare[pickler]("_pickle.Pickler", nil)

func picklerOf(v object.Value) *pickler { return object.As[pickler](v) }

func init() {
	picklerType.Define(func(b *object.Builder) {
		const signature = "Pickler(file, protocol=None, fix_imports=True, buffer_callback=None)"
		b.Doc(signature + "\n--\n\nWrites pickles to a binary file. An object that it meets again is written as a reference.")
		b.Slots.New = object.NewEmpty[pickler]
		b.Initializer(signature, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return container.NoneOr(picklerOf(self).open(t, args[0], args[1:]))
		})
		b.Method("dump($self, obj, /)", "Write the pickle of obj.", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if !picklerOf(self).started {
				return object.Nil, picklingError.errorf(t, "Pickler.__init__() was not called by %s.__init__()", t.TypeName(self))
			}
			return container.NoneOr(picklerOf(self).dump(t, args[0]))
		})
		b.Method("clear_memo($self, /)", "Forget the objects written so far.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			picklerOf(self).clearMemo()
			return object.None, nil
		})
		defineSwitch(b, "bin", func(p *pickler) *int { return &p.binary })
		defineSwitch(b, "fast", func(p *pickler) *int { return &p.fast })
		b.Member("dispatch_table", "", func(t *object.Thread, self object.Value) (object.Value, error) {
			if table := picklerOf(self).ownDispatch; !table.IsNil() {
				return table, nil
			}
			return object.Nil, t.Errorf(object.AttributeError, "'%s' object has no attribute 'dispatch_table'", t.TypeName(self))
		}, func(_ *object.Thread, self, table object.Value) error {
			picklerOf(self).ownDispatch = table
			return nil
		})
		defineMemo(b, picklerMemoType, func(v object.Value) memoOwner { return picklerOf(v) })
		defineHook(b, "persistent_id", func(v object.Value) *object.Value { return &picklerOf(v).ownPersistentID })
	})
}

func defineSwitch(b *object.Builder, name string, field func(*pickler) *int) {
	b.Member(name, "", func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Int(*field(picklerOf(self))), nil
	}, func(t *object.Thread, self, value object.Value) (err error) {
		if value.IsNil() {
			return t.Errorf(object.TypeError, "can't delete numeric/char attribute")
		}
		*field(picklerOf(self)), err = t.ToInt(value)
		return err
	})
}

func defineHook(b *object.Builder, name string, field func(self object.Value) *object.Value) {
	b.GetSet(name, "", func(t *object.Thread, self object.Value) (object.Value, error) {
		if field(self).IsNil() {
			return object.Nil, t.Errorf(object.AttributeError, "%s", name)
		}
		return *field(self), nil
	}, func(t *object.Thread, self, hook object.Value) error {
		switch {
		case hook.IsNil():
			return t.Errorf(object.TypeError, "attribute deletion is not supported")
		case !t.IsCallable(hook):
			return t.Errorf(object.TypeError, "%s must be a callable taking one argument", name)
		}
		*field(self) = hook
		return nil
	})
}

// findHook returns an attribute that a subclass may define, and for the class itself own.
func findHook(t *object.Thread, self object.Value, name string, own object.Value) (object.Value, error) {
	if t.TypeOf(self).Spec() != nil {
		return own, nil
	}
	return t.OptionalAttrString(self, name)
}

// open takes a file, or Nil, and the options protocol, fix_imports and buffer_callback.
func (p *pickler) open(t *object.Thread, file object.Value, options object.Args) (err error) {
	protocol := defaultProtocol
	if !options.Opt(0).IsNilOrNone() {
		if protocol, err = t.ToInt(options[0]); err != nil {
			return err
		}
	}
	if protocol < 0 {
		protocol = highestProtocol
	} else if protocol > highestProtocol {
		return t.Errorf(object.ValueError, "pickle protocol must be <= %d", highestProtocol)
	}
	p.protocol, p.binary, p.fast, p.memo = protocol, min(protocol, 1), 0, seen{}
	if p.fixImports, err = t.Flag(options.Opt(1), true); err != nil {
		return err
	}
	if !file.IsNil() {
		if p.write, err = t.OptionalAttrString(file, "write"); err == nil && p.write.IsNil() {
			err = t.Errorf(object.TypeError, "file must have a 'write' attribute")
		}
	}
	if p.bufferCallback = options.Opt(2); err == nil && !p.bufferCallback.IsNilOrNone() && protocol < 5 {
		err = t.Errorf(object.ValueError, "buffer_callback needs protocol >= 5")
	}
	p.started = err == nil
	return err
}

func (p *pickler) dump(t *object.Thread, v object.Value) (err error) {
	defer t.Release(t.Hold(p.Value()))
	defer func() { p.persistentID, p.dispatch, p.override = object.Nil, object.Nil, object.Nil }()
	if p.persistentID, err = findHook(t, p.Value(), "persistent_id", p.ownPersistentID); err != nil {
		return err
	}
	if p.dispatch, err = findHook(t, p.Value(), "dispatch_table", p.ownDispatch); err != nil {
		return err
	}
	if p.override, err = findHook(t, p.Value(), "reducer_override", object.Nil); err != nil {
		return err
	}
	p.out, p.inFrame = p.out[:0], false
	if p.protocol >= 2 {
		p.out = append(p.out, opProto, byte(p.protocol))
	}
	if p.protocol >= 4 {
		p.openFrame()
	}
	if err := p.save(t, v); err != nil {
		return err
	}
	p.emit(opStop)
	p.closeFrame()
	return p.flush(t)
}

func (p *pickler) remember(v object.Value) {
	if p.fast != 0 {
		return
	}
	index := len(p.memo.entries) + p.unlisted
	if v.IsNil() {
		p.unlisted++
	} else {
		p.memo.add(v, index)
	}
	if p.protocol >= 4 {
		p.emit(opMemoize)
	} else {
		p.emitIndex(opPut, opBinPut, opLongBinPut, index)
	}
}

func (p *pickler) knows(v object.Value) bool { return p.memo.find(v) >= 0 }

// recall writes a reference to v if it was written before.
func (p *pickler) recall(v object.Value) bool {
	index := p.memo.find(v)
	if index >= 0 {
		p.emitIndex(opGet, opBinGet, opLongBinGet, index)
	}
	return index >= 0
}

func (p *pickler) emitIndex(text, short, long byte, index int) {
	switch {
	case p.binary == 0:
		p.emitLine(text, strconv.Itoa(index))
	case index < 1<<8:
		p.out = append(p.out, short, byte(index))
	default:
		p.emitNumber(long, index, 4)
	}
}

func (p *pickler) clearMemo() { p.memo = seen{} }

func (p *pickler) copyMemo(t *object.Thread) *object.Dict {
	d := t.NewDict()
	for _, entry := range p.memo.entries {
		id := entry.value.ID()
		d.Add(t.Int(id), object.HashInt(id), t.Tuple(t.Int(entry.index), entry.value))
	}
	return d
}

func (p *pickler) replaceMemo(t *object.Thread, d *object.Dict) error {
	var memo seen
	for _, pair := range d.All {
		if pair.Kind() != object.KindTuple || pair.Tuple().Len() != 2 {
			return t.Errorf(object.TypeError, "'memo' values must be 2-item tuples")
		}
		index, err := container.StateInt(t, pair.Tuple().Items[0])
		if err != nil {
			return err
		}
		memo.add(pair.Tuple().Items[1], index)
	}
	p.memo = memo
	return nil
}
