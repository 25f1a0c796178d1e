package itertools

import (
	"math"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

var (
	countType  = object.Declare[count]("itertools.count", nil)
	cycleType  = object.Declare[cycle]("itertools.cycle", nil)
	repeatType = object.Declare[repeat]("itertools.repeat", nil)
)

func init() {
	define[count](countType, "(start=0, step=1)", "Yield start, start + step, start + 2*step and so on without end.")
	define[cycle](cycleType, "(iterable, /)", "Yield the items of iterable, and then the same again without end.")
	define[repeat](repeatType, "(object, times=<unrepresentable>)", "Yield object so many times, or else without end.")
}

type count struct {
	object.Header
	number, step object.Value
}

func (c *count) start(t *object.Thread, args object.Args) (err error) {
	c.number, c.step = args.Opt(0).Or(t.Int(0)), args.Opt(1).Or(t.Int(1))
	for _, v := range [...]object.Value{c.number, c.step} {
		if slots := &t.TypeOf(v).Slots; slots.Index == nil && slots.Int == nil && slots.Float == nil && v.Kind() != object.KindComplex {
			return t.Errorf(object.TypeError, "a number is required")
		}
	}
	if c.number.Kind() == object.KindInt && c.stepsByOne() {
		c.number, err = container.ExactIndex(t, c.number)
	}
	return err
}

func (c *count) stepsByOne() bool {
	if c.step.Kind() != object.KindInt {
		return false
	}
	step, _ := c.step.Small()
	return step == 1
}

func (c *count) next(t *object.Thread) (object.Value, error) {
	number := c.number
	if object.BothInts(number, c.step) && c.step.Int() == 1 && number.Int() < math.MaxInt {
		c.number = t.Int(number.Int() + 1)
		return number, nil
	}
	following, err := t.Binary(object.Add, number, c.step)
	c.number = following.Or(number)
	return object.OrError(number, err)
}

func (c *count) save(t *object.Thread) (args, state object.Value) {
	if c.stepsByOne() {
		return t.Tuple(c.number), object.Nil
	}
	return t.Tuple(c.number, c.step), object.Nil
}

func (*count) extend(b *object.Builder) { b.Slots.Repr = reprAsCall[count] }

// reprAsCall shows a tool as the call that would rebuild it.
func reprAsCall[T any](t *object.Thread, self object.Value) (object.Value, error) {
	args, _ := any(object.As[T](self)).(saver).save(t)
	return container.ReprItems(t, t.TypeOf(self).ShortName()+"(", &args.Tuple().Items, ")")
}

type cycle struct {
	object.Header
	source object.Value // Nil once it is exhausted
	saved  *object.List
	at     int
	// complete says that saved has the source's items already.
	complete bool
}

func (c *cycle) start(t *object.Thread, args object.Args) (err error) {
	c.saved = t.NewList(nil)
	c.source, err = t.Iter(args[0])
	return err
}

func (c *cycle) next(t *object.Thread) (object.Value, error) {
	if !c.source.IsNil() {
		item, err := t.Next(c.source)
		if !item.IsNil() && !c.complete {
			c.saved.Append(item)
		}
		if !item.IsNil() || err != nil {
			return item, err
		}
		c.source = object.Nil
	}
	if len(c.saved.Items) == 0 {
		return object.Nil, nil
	}
	if c.at >= len(c.saved.Items) {
		c.at = 0
	}
	c.at++
	return c.saved.Items[c.at-1], nil
}

func (c *cycle) save(t *object.Thread) (args, state object.Value) {
	if !c.source.IsNil() {
		return t.Tuple(c.source), t.Tuple(c.saved.Value(), object.Bool(c.complete))
	}
	rest := object.Make[object.ListIterator](t, object.ListIteratorType)
	rest.List, rest.Next = c.saved, c.at
	return t.Tuple(rest.Value()), t.Tuple(c.saved.Value(), object.True)
}

func (c *cycle) restore(t *object.Thread, state object.Value) error {
	parts, err := stateItems(t, state, 2, 2)
	if err != nil {
		return err
	}
	if parts[0].Kind() != object.KindList {
		return t.Errorf(object.TypeError, "argument 1 must be list, not %s", t.TypeName(parts[0]))
	}
	complete, err := t.ToInt(parts[1])
	if err == nil {
		c.saved, c.complete, c.at = parts[0].List(), complete != 0, 0
	}
	return err
}

type repeat struct {
	object.Header
	item object.Value
	left int // negative for no end
}

func (r *repeat) start(t *object.Thread, args object.Args) error {
	r.item, r.left = args[0], -1
	if args.Opt(1).IsNil() {
		return nil
	}
	times, err := t.ToInt(args[1])
	r.left = max(times, 0)
	return err
}

func (r *repeat) next(*object.Thread) (object.Value, error) {
	if r.left == 0 {
		return object.Nil, nil
	}
	if r.left > 0 {
		r.left--
	}
	return r.item, nil
}

func (r *repeat) save(t *object.Thread) (args, state object.Value) {
	if r.left < 0 {
		return t.Tuple(r.item), object.Nil
	}
	return t.Tuple(r.item, t.Int(r.left)), object.Nil
}

func (*repeat) extend(b *object.Builder) {
	b.Slots.Repr = reprAsCall[repeat]
	container.DefineLengthHintFunc(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		if left := object.As[repeat](self).left; left >= 0 {
			return t.Int(left), nil
		}
		return object.Nil, t.Errorf(object.TypeError, "len() of unsized object")
	})
}
