package heap

import (
	"slices"

	"obtype/runtime/object"
)

// link is one object of a witness.
type link struct {
	object *object.Header
	at     int // where it last stood among its holder's references
}

// path returns the chain of references from a root to a step.
func (w *walk) path(index int) []link {
	length := 0
	for i := index; i >= 0; i = w.queue[i].from {
		length++
	}
	path := make([]link, length)
	for ; index >= 0; index = w.queue[index].from {
		length--
		path[length].object = w.queue[index].object
	}
	return path
}

// verifier checks witnesses. Many go through the same holders, whose references it lists once a search.
type verifier struct {
	near    []value
	holders []listing // by their place in a witness
	cost    int
}

type listing struct {
	holder    *object.Header
	referents []value
}

func (v *verifier) forgetHolders() { *v = verifier{} }

func (l *Lifetimes) startVerifying() {
	l.near = append(l.near[:0], l.nearRoots()...)
	l.verifier.cost += len(l.near)
	for i := range l.holders {
		l.holders[i].holder = nil
	}
}

// intact reports whether each object of a witness still holds the next, and drops those before the last that is a root.
func (l *Lifetimes) intact(w *watch) bool {
	first := len(w.witness) - 1
	for first > 0 && l.isAmong(l.heldBy(w.witness, first-1), &w.witness[first]) {
		first--
	}
	for i := max(first, 0); i < len(w.witness); i++ {
		if l.isAmong(l.near, &w.witness[i]) {
			w.witness = w.witness[i:]
			return true
		}
	}
	if first != 0 || !w.heldFromAfar {
		return false
	}
	const reflection = 2000
	l.verifier.cost += reflection
	return l.isAmong(l.borrowed(), &w.witness[0]) || l.isAmong(l.farRoots(), &w.witness[0])
}

func (l *Lifetimes) heldBy(witness []link, place int) []value {
	holder := witness[place].object
	if kind := holder.Exact(); kind == object.KindList || kind == object.KindTuple {
		return holder.Value().Tuple().Items
	}
	for len(l.holders) <= place {
		l.holders = append(l.holders, listing{})
	}
	known := &l.holders[place]
	if known.holder != holder {
		known.holder, known.referents = holder, append(known.referents[:0], l.referents(holder.Value())...)
		l.verifier.cost += 4 + len(known.referents)/2
	}
	return known.referents
}

func (v *verifier) isAmong(referents []value, link *link) bool {
	v.cost += 2
	for at := max(link.at-1, 0); at <= link.at && at < len(referents); at++ { // a queue's items move up by one
		if referents[at].Header() == link.object {
			link.at = at
			return true
		}
	}
	at := slices.IndexFunc(referents, func(other value) bool { return other.Header() == link.object })
	v.cost += len(referents) / 8
	link.at = max(at, 0)
	return at >= 0
}
