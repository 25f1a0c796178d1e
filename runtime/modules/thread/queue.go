package thread

import (
	"math"
	"time"

	"obtype/runtime/object"
)

// simpleQueue is _queue.SimpleQueue.
type simpleQueue struct {
	object.Header
	items []object.Value
	// empty is held while there are no items.
	empty gate
}

type queueErrors struct{ empty *object.Type }

var queueType = object.Declare[simpleQueue]("_queue.SimpleQueue", nil)

func init() {
	queueType.Define(defineQueue)
	object.DeclareModule("_queue", func(m *object.ModuleBuilder) (err error) {
		m.Doc("The native part of the queue module.")
		m.Type(queueType)
		object.State[queueErrors](m.T).empty, err = m.Exception("_queue.Empty", object.ExceptionType)
		return err
	})
}

func defineQueue(b *object.Builder) {
	b.Doc("SimpleQueue()\n--\n\nA queue without a bound, first in and first out, that threads may share.")
	b.Slots.New = func(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
		switch {
		case len(args) == 0 || class.SlotIsDynamic(object.SlotInit):
		case len(args) > keywords.Len():
			return object.Nil, t.Errorf(object.TypeError, "SimpleQueue() takes no positional arguments")
		default:
			return object.Nil, t.Errorf(object.TypeError, "SimpleQueue() takes no keyword arguments")
		}
		q := object.New[simpleQueue](t, class)
		q.empty.held = true
		return q.Value(), nil
	}
	method := func(signature, doc string, f func(q *simpleQueue, t *object.Thread, args object.Args) (object.Value, error)) {
		b.Method(signature, doc, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return f(object.As[simpleQueue](self), t, args)
		})
	}
	method("empty($self, /)", "Tell whether the queue has no items.", func(q *simpleQueue, _ *object.Thread, _ object.Args) (object.Value, error) {
		return object.Bool(len(q.items) == 0), nil
	})
	method("get($self, /, block=True, timeout=None)", "Take the oldest item, waiting for one if block is true.", (*simpleQueue).get)
	method("get_nowait($self, /)", "Take the oldest item, or raise Empty.", func(q *simpleQueue, t *object.Thread, _ object.Args) (object.Value, error) {
		return q.take(t, 0)
	})
	method("put($self, /, item, block=True, timeout=None)", "Add an item. This never waits.", (*simpleQueue).put)
	method("put_nowait($self, /, item)", "Add an item.", (*simpleQueue).put)
	method("qsize($self, /)", "Count the items.", func(q *simpleQueue, t *object.Thread, _ object.Args) (object.Value, error) {
		return t.Int(len(q.items)), nil
	})
	b.Generic()
}

func (q *simpleQueue) put(_ *object.Thread, args object.Args) (object.Value, error) {
	q.items = append(q.items, args[0])
	q.empty.release()
	return object.None, nil
}

func (q *simpleQueue) get(t *object.Thread, args object.Args) (object.Value, error) {
	block, err := t.Flag(args.Opt(0), true)
	switch {
	case err != nil:
		return object.Nil, err
	case !block:
		return q.take(t, 0)
	case args.Opt(1).IsNilOrNone():
		return q.take(t, object.Forever)
	}
	seconds, err := secondsOf(t, args[1])
	switch {
	case err != nil:
		return object.Nil, err
	case seconds < 0:
		return object.Nil, t.Errorf(object.ValueError, "'timeout' must be a non-negative number")
	}
	return q.take(t, time.Duration(math.Ceil(seconds*float64(time.Second))))
}

func (q *simpleQueue) take(t *object.Thread, timeout time.Duration) (object.Value, error) {
	if got, err := q.empty.acquire(t, timeout); err != nil {
		return object.Nil, err
	} else if !got {
		return object.Nil, t.RaiseType(object.State[queueErrors](t).empty)
	}
	item := q.items[0]
	if q.items[0], q.items = object.Nil, q.items[1:]; len(q.items) > 0 {
		q.empty.release()
	}
	return item, nil
}
