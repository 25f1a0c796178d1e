package vm

import "obtype/runtime/object"

// coroutineWrapper is what a coroutine's __await__ returns.
type coroutineWrapper struct {
	object.Header
	coroutine *generator
}

var coroutineWrapperType = object.Declare[coroutineWrapper]("coroutine_wrapper", nil)

func init() {
	object.Implement[generator](object.GeneratorType).Define(func(b *object.Builder) {
		b.Slots.Iter = object.SelfIter
		b.Slots.Next = nextOfGenerator
		defineStepping(b, object.As[generator])
		defineResumable(b, "gi", "yieldfrom")
	})
	object.Implement[generator](object.CoroutineType).Define(func(b *object.Builder) {
		b.Slots.Await = func(t *thread, self value) (value, error) {
			wrapper := object.Make[coroutineWrapper](t, coroutineWrapperType)
			wrapper.coroutine = object.As[generator](self)
			return wrapper.Value(), nil
		}
		defineStepping(b, object.As[generator])
		b.ReadOnly("cr_origin", "", func(value) value { return object.None })
		defineResumable(b, "cr", "await")
	})
	coroutineWrapperType.Define(func(b *object.Builder) {
		coroutine := func(self value) *generator { return object.As[coroutineWrapper](self).coroutine }
		b.Slots.Iter = object.SelfIter
		b.Slots.Next = func(t *thread, self value) (value, error) { return coroutine(self).send(t, object.None) }
		defineStepping(b, coroutine)
	})
}

func defineStepping(b *object.Builder, of func(value) *generator) {
	b.Method("send($self, value, /)", "Resume with a value, and return what is yielded next.",
		func(t *thread, self value, args object.Args) (value, error) { return of(self).send(t, args[0]) })
	b.Method("throw($self, exception, value=None, traceback=None, /)", "Raise an exception where it is paused, and return what is yielded next.",
		func(t *thread, self value, args object.Args) (value, error) {
			if err := warnOfOldThrow(t, "throw", args); err != nil {
				return object.Nil, err
			}
			return of(self).throw(t, args, true)
		})
	b.Method("close($self, /)", "Raise GeneratorExit where it is paused.",
		func(t *thread, self value, _ object.Args) (value, error) {
			return object.OrError(object.None, of(self).close(t))
		})
}

func warnOfOldThrow(t *thread, method string, args []value) error {
	if object.Args(args).Opt(1).IsNil() {
		return nil
	}
	return t.Warnf(object.DeprecationWarning, "the (type, exc, tb) signature of %s() is deprecated, use the single-arg signature instead.", method)
}

// defineResumable adds what generators, coroutines and async generators share.
func defineResumable(b *object.Builder, prefix, waiting string) {
	attribute := func(name string, get func(g *generator) value) {
		b.GetSet(prefix+"_"+name, "", func(_ *thread, self value) (value, error) { return get(object.As[generator](self)), nil }, nil)
	}
	b.Slots.Repr = func(t *thread, self value) (value, error) {
		return t.Sprintf("<%s object %s at %#x>", t.TypeName(self), object.As[generator](self).qualName.S, self.ID())
	}
	b.Slots.Finalize = finalizeGenerator
	b.Method("__sizeof__($self, /)", "Return the size in bytes, frame included, as CPython lays it out.",
		func(t *thread, self value, _ object.Args) (value, error) {
			return t.Int(t.TypeOf(self).BasicSize + frameBytes(object.As[generator](self).code)), nil
		})
	defineName(b, "__name__", func(self value) **object.Str { return &object.As[generator](self).name })
	defineName(b, "__qualname__", func(self value) **object.Str { return &object.As[generator](self).qualName })
	attribute(waiting, func(g *generator) value { return g.delegate().Or(object.None) })
	attribute("running", func(g *generator) value { return object.Bool(g.state == running || g.awaited) })
	attribute("frame", func(g *generator) value {
		if g.frame == nil {
			return object.None
		}
		return g.frame.Keep()
	})
	attribute("suspended", func(g *generator) value { return object.Bool(g.state == suspended) })
	attribute("code", func(g *generator) value { return g.code.Value() })
}

func finalizeGenerator(t *thread, self value) (err error) {
	switch g := object.As[generator](self); {
	case g.state == ended:
	case !g.finalizer.IsNil() && !g.closed:
		_, err = t.Call(g.finalizer, self)
	case g.state == created && g.Exact() == object.KindCoroutine:
		err = t.Hooks.WarnAbout(t, object.RuntimeWarning, "coroutine '"+g.qualName.S+"' was never awaited", self)
	default:
		err = g.close(t)
	}
	if err != nil {
		t.Hooks.Unraisable(t, err, "", self)
	}
	return nil
}
