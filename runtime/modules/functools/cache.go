package functools

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// cache is what lru_cache wraps a function in.
type cache struct {
	object.Header
	function, infoType object.Value
	// results has a link for each key or, if there is no limit, the result itself.
	results *object.Dict
	recency
	limit, hits, misses int
	typed               bool
}

const unlimited = -1

var cacheType = object.Declare[cache]("functools._lru_cache_wrapper", nil)

func init() {
	cacheType.Define(func(b *object.Builder) {
		b.Doc("A function that remembers the results of another.")
		b.Constructor("lru_cache(user_function, maxsize, typed, cache_info_type)", newCache)
		b.Slots.Call = callCached
		b.Slots.Get = func(t *object.Thread, self, instance, _ object.Value) (object.Value, error) {
			if instance.IsNilOrNone() {
				return self, nil
			}
			return t.NewMethod(self, instance), nil
		}
		b.Method("cache_info($self, /)", "Return the hits, misses, limit and size of the cache.", cacheInfo)
		b.Method("cache_clear($self, /)", "Forget the results and the counts.",
			func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				c := object.As[cache](self)
				c.results.Clear()
				c.recency, c.hits, c.misses = recency{}, 0, 0
				return object.None, nil
			})
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.GetAttr(self, t.Name(object.NameQualName))
		})
		itself := func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) { return self, nil }
		b.Method("__copy__($self, /)", "Return self, as for any function.", itself)
		b.Method("__deepcopy__($self, memo, /)", "Return self, as for any function.", itself)
		b.DictAttribute()
	})
}

func newCache(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	c := object.New[cache](t, class.AsType())
	c.function, c.infoType, c.results, c.limit = args[0], args[3], t.NewDict(), unlimited
	c.typed, err = t.Truth(args[2])
	switch {
	case err != nil:
	case !t.IsCallable(args[0]):
		err = t.Errorf(object.TypeError, "the first argument must be callable")
	case t.HasIndex(args[1]):
		c.limit, err = t.ToIndex(args[1], object.OverflowError)
		c.limit = max(c.limit, 0)
	case !args[1].IsNone():
		err = t.Errorf(object.TypeError, "maxsize should be integer or None")
	}
	return object.OrError(c.Value(), err)
}

func cacheInfo(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c, limit := object.As[cache](self), object.None
	if c.limit != unlimited {
		limit = t.Int(c.limit)
	}
	return t.Call(c.infoType, t.Int(c.hits), t.Int(c.misses), limit, t.Int(c.results.Len()))
}

// key may give a temporary, since most keys are only looked up.
func (c *cache) key(t *object.Thread, args []object.Value, keywords *object.Tuple) object.Value {
	if keywords == nil && !c.typed {
		if len(args) == 1 && (args[0].Exact() == object.KindInt || args[0].Exact() == object.KindStr) {
			return args[0]
		}
		key := t.TupleFor(len(args), t.Observer() == nil)
		object.CopyFew(key.Items, args)
		return key.Value()
	}
	parts := append(make([]object.Value, 0, 2*len(args)+2), args...)
	if keywords != nil {
		parts = append(parts, object.State[keywordMark](t).value(t), keywords.Value())
	}
	for i := 0; c.typed && i < len(args); i++ {
		parts = append(parts, container.Class(t, args[i]))
	}
	return t.Tuple(parts...)
}

// keywordMark is an object that no program can pass, to set off the names of keywords in a key.
type keywordMark struct{ mark *object.Header }

func (k *keywordMark) value(t *object.Thread) object.Value {
	if k.mark == nil {
		k.mark = object.Make[object.Header](t, object.ObjectType)
	}
	return k.mark.Value()
}

func callCached(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	c := object.As[cache](self)
	if c.limit == 0 {
		c.misses++
		return t.CallKw(c.function, args, keywords)
	}
	key := c.key(t, args, keywords)
	hash, err := t.Hash(key)
	if err != nil {
		return object.Nil, err
	}
	switch at, err := c.results.Find(t, key, hash); {
	case err != nil:
		return object.Nil, err
	case at >= 0:
		c.hits++
		t.RecycleRow(key)
		found := c.results.Entries()[at].Value
		if c.limit == unlimited {
			return found, nil
		}
		used := object.As[link](found)
		c.remove(used)
		c.add(used)
		return used.result, nil
	}
	if c.misses++; key.IsTemporary() {
		t.RecycleRow(key)
		key = container.Row(t, args...)
	}
	result, err := t.CallKw(c.function, args, keywords)
	if err != nil {
		return object.Nil, err
	}
	return object.OrError(result, c.remember(t, key, hash, result))
}

func (c *cache) remember(t *object.Thread, key object.Value, hash int64, result object.Value) error {
	if c.limit == unlimited {
		return c.results.SetHashed(t, key, hash, result)
	}
	// The call itself may have stored the key.
	if at, err := c.results.Find(t, key, hash); at >= 0 || err != nil {
		return err
	}
	added, err := c.spareLink(t)
	if err != nil {
		return err
	}
	added.key, added.hash, added.result = key, hash, result
	if err = c.results.SetHashed(t, key, hash, added.Value()); err == nil {
		c.add(added)
	}
	return err
}

// spareLink takes that of the least recently used result, if the cache is full. The search for it may run an __eq__ that uses the cache.
func (c *cache) spareLink(t *object.Thread) (*link, error) {
	if oldest := c.oldest; c.results.Len() >= c.limit {
		switch at, err := c.results.Find(t, oldest.key, oldest.hash); {
		case err != nil:
			return nil, err
		case at >= 0:
			evicted := object.As[link](c.results.RemoveAt(at))
			c.remove(evicted)
			return evicted, nil
		case oldest == c.oldest: // such a use has replaced it
			c.remove(oldest)
		}
	}
	return object.Make[link](t, linkType), nil
}
