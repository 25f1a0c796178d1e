package pickle

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/sets"
)

// batchSize bounds how many items wait on the unpickler's stack.
const batchSize = 1000

// saveNewTuple writes a tuple of items, and makes it only if a hook or the memo could show it.
func (p *pickler) saveNewTuple(t *object.Thread, items []object.Value) error {
	if !p.private || p.frameIsFull() {
		return p.save(t, t.Tuple(items...))
	}
	return p.saveTuple(t, object.Nil, items)
}

// saveTuple takes Nil for a tuple that nothing else can refer to.
func (p *pickler) saveTuple(t *object.Thread, v object.Value, items []object.Value) error {
	if len(items) == 0 && p.protocol > 0 {
		p.emit(opEmptyTuple)
		return nil
	}
	marked := len(items) > 3 || p.protocol < 2
	if marked {
		p.emit(opMark)
	}
	switch err := p.saveAll(t, items...); {
	case err != nil:
		return err
	case !v.IsNil() && p.knows(v):
		// An item led back to the tuple, which is built by now.
		p.discard(len(items), marked)
		p.recall(v)
		return nil
	case marked:
		p.emit(opTuple)
	default:
		p.emit(opTuple1 + byte(len(items)-1))
	}
	if len(items) > 0 {
		p.remember(v)
	}
	return nil
}

func (p *pickler) discard(n int, marked bool) {
	if marked && p.binary != 0 {
		p.emit(opPopMark)
		return
	}
	for range n + object.Bool(marked).Int() {
		p.emit(opPop)
	}
}

func (p *pickler) startEmpty(v object.Value, short, long byte) {
	if p.binary != 0 {
		p.emit(short)
	} else {
		p.out = append(p.out, opMark, long)
	}
	p.remember(v)
}

func (p *pickler) saveList(t *object.Thread, v object.Value) (err error) {
	p.startEmpty(v, opEmptyList, opList)
	l, single := v.List(), p.protocol == 0 || len(v.List().Items) == 1
	for i := 0; i < len(l.Items) && err == nil; {
		if single {
			err = p.saveThen(t, opAppend, l.Items[i])
			i++
			continue
		}
		p.emit(opMark)
		for end := i + batchSize; i < min(end, len(l.Items)) && err == nil; i++ {
			err = p.save(t, l.Items[i])
		}
		p.emit(opAppends)
	}
	return err
}

func (p *pickler) saveDict(t *object.Thread, v object.Value) (err error) {
	p.startEmpty(v, opEmptyDict, opDict)
	d, size, written := v.Dict(), v.Dict().Len(), 0
	single := p.protocol == 0 || size <= 1
	if !single {
		p.emit(opMark)
	}
	for i := 0; i < len(d.Entries()); i++ {
		key, value := d.Entries()[i].Key, d.Entries()[i].Value
		if key.IsNil() {
			continue
		}
		if err = p.save(t, key); err == nil {
			err = p.save(t, value)
		}
		if err == nil && d.Len() != size {
			err = t.Errorf(object.RuntimeError, "dictionary changed size during iteration")
		}
		if err != nil {
			return err
		}
		if written++; single {
			p.emit(opSetItem)
		} else if written == batchSize {
			p.out, written = append(p.out, opSetItems, opMark), 0
		}
	}
	if !single {
		p.emit(opSetItems)
	}
	return nil
}

func (p *pickler) saveSet(t *object.Thread, v object.Value) error {
	items := sets.Of(v).Items()
	if p.protocol < 4 {
		return p.saveCall(t, v, container.Class(t, v), t.NewList(items).Value())
	}
	if v.Exact() == object.KindFrozenSet {
		p.emit(opMark)
		err := p.saveAll(t, items...)
		if p.knows(v) {
			p.emit(opPopMark)
			p.recall(v)
		} else {
			p.emit(opFrozenSet)
			p.remember(v)
		}
		return err
	}
	p.emit(opEmptySet)
	p.remember(v)
	for start := 0; start <= len(items) && len(items) > 0; start += batchSize {
		p.emit(opMark)
		if err := p.saveThen(t, opAddItems, items[start:min(start+batchSize, len(items))]...); err != nil {
			return err
		}
		if sets.Of(v).Len() != len(items) {
			return t.Errorf(object.RuntimeError, "set changed size during iteration")
		}
	}
	return nil
}

func (p *pickler) savePair(t *object.Thread, pair object.Value) error {
	if pair.Kind() != object.KindTuple || pair.Tuple().Len() != 2 {
		return t.Errorf(object.TypeError, "dict items iterator must return 2-tuples")
	}
	return p.saveAll(t, pair.Tuple().Items...)
}

// saveBatches writes what an iterator gives; one adds a single item to the object, and many a batch.
func (p *pickler) saveBatches(t *object.Thread, iterator object.Value, save func(*object.Thread, object.Value) error, one, many byte) error {
	for {
		first, err := t.Next(iterator)
		if first.IsNil() {
			return err
		}
		var item object.Value
		if p.protocol > 0 {
			if item, err = t.Next(iterator); err != nil {
				return err
			}
		}
		if item.IsNil() {
			err = save(t, first)
			if p.emit(one); err != nil || p.protocol > 0 {
				return err
			}
			continue
		}
		p.emit(opMark)
		err = save(t, first)
		for n := 2; err == nil && !item.IsNil(); n++ {
			if err = save(t, item); err != nil || n == batchSize {
				break
			}
			item, err = t.Next(iterator)
		}
		if p.emit(many); err != nil || item.IsNil() {
			return err
		}
	}
}
