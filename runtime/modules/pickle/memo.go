package pickle

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// memoOwner is a pickler or an unpickler.
type memoOwner interface {
	clearMemo()
	copyMemo(t *object.Thread) *object.Dict
	replaceMemo(t *object.Thread, d *object.Dict) error
}

// memoProxy is what their attribute memo gives.
type memoProxy struct {
	object.Header
	owner memoOwner
}

var (
	picklerMemoType   = object.Declare[memoProxy]("_pickle.PicklerMemoProxy", nil)
	unpicklerMemoType = object.Declare[memoProxy]("_pickle.UnpicklerMemoProxy", nil)
)

func init() {
	picklerMemoType.Define(defineMemoProxy)
	unpicklerMemoType.Define(defineMemoProxy)
}

func defineMemoProxy(b *object.Builder) {
	b.Unhashable()
	b.Type.Flags |= object.FlagNoInstances
	b.Method("clear($self, /)", "Empty the memo.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		object.As[memoProxy](self).owner.clearMemo()
		return object.None, nil
	})
	b.Method("copy($self, /)", "Return the memo as a dict.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.As[memoProxy](self).owner.copyMemo(t).Value(), nil
	})
	container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Tuple(t.Type(object.DictType).Value(), t.Tuple(object.As[memoProxy](self).owner.copyMemo(t).Value())), nil
	})
}

func defineMemo(b *object.Builder, proxyType *object.Spec, ownerOf func(object.Value) memoOwner) {
	b.GetSet("memo", "", func(t *object.Thread, self object.Value) (object.Value, error) {
		proxy := object.Make[memoProxy](t, proxyType)
		proxy.owner = ownerOf(self)
		return proxy.Value(), nil
	}, func(t *object.Thread, self, memo object.Value) error {
		switch {
		case memo.IsNil():
			return t.Errorf(object.TypeError, "attribute deletion is not supported")
		case container.IsExactly(memo, proxyType):
			return ownerOf(self).replaceMemo(t, object.As[memoProxy](memo).owner.copyMemo(t))
		case memo.Kind() == object.KindDict:
			return ownerOf(self).replaceMemo(t, memo.Dict())
		case proxyType == picklerMemoType:
			return t.Errorf(object.TypeError, "'memo' attribute must be a PicklerMemoProxy object or dict, not %s", t.TypeName(memo))
		}
		return t.Errorf(object.TypeError, "'memo' attribute must be an UnpicklerMemoProxy object or dict, not %s", t.TypeName(memo))
	})
}
