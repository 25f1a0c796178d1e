package heap

import (
	"slices"

	"obtype/runtime/object"
)

// link is an object in a chain of references from a root. Chains that were found together share their links.
type link struct {
	object *object.Header
	holder *link // nil for a root
	at     int   // where the object last stood among the holder's references, or among the roots
	// far says that a root was not among the nearRoots.
	far bool
	// intact is what the search with the number checked found.
	intact  bool
	checked int
}

// linkTo returns the chain that led to a step.
func (w *walk) linkTo(index int, far bool) (last *link) {
	if w.links == nil {
		w.links = map[int]*link{}
	}
	next := &last
	for ; index >= 0 && w.links[index] == nil; index = int(w.queue[index].from) {
		*next = &link{object: w.queue[index].object, at: int(w.queue[index].at), far: far && w.queue[index].from < 0}
		w.links[index], next = *next, &(*next).holder
	}
	*next = w.links[index]
	return last
}

// verifier checks witnesses. In one search it looks at each link, and lists what each big holder has, only once.
type verifier struct {
	searches int
	effort   int // in the units of the budget
	near     []value
	listed   map[*object.Header][]value
	chain    []*link
}

func (l *Lifetimes) startVerifying() {
	l.near = append(l.near[:0], l.nearRoots()...)
	l.effort += len(l.near)
	l.searches++
	clear(l.listed)
}

func (v *verifier) forgetHolders() { *v = verifier{searches: v.searches} }

// unchecked returns the links of a witness that this search has not met, from the root's side.
func (v *verifier) unchecked(witness *link) []*link {
	v.chain = v.chain[:0]
	for ; witness != nil && witness.checked != v.searches; witness = witness.holder {
		witness.checked, v.chain = v.searches, append(v.chain, witness)
	}
	slices.Reverse(v.chain)
	return v.chain
}

// intact reports whether each object of a witness still holds the next. The chain may now start further along.
func (l *Lifetimes) intact(witness *link) bool {
	for _, link := range l.unchecked(witness) {
		link.intact = link.holder != nil && link.holder.intact && l.isAmong(l.heldBy(link.holder.object), link)
		if !link.intact && l.isRoot(link) {
			link.intact, link.holder = true, nil
		}
	}
	return witness != nil && witness.intact
}

func (l *Lifetimes) isRoot(link *link) bool {
	const reflection = 2000
	if isNear := l.isAmong(l.near, link); isNear || !link.far {
		return isNear
	}
	if l.isAmong(l.borrowed(), link) {
		return true
	}
	l.effort += reflection
	return l.isAmong(l.farRoots(), link)
}

func (l *Lifetimes) heldBy(holder *object.Header) []value {
	const big = 24
	if kind := holder.Exact(); kind == object.KindList || kind == object.KindTuple {
		return holder.Value().Tuple().Items
	}
	referents, known := l.listed[holder]
	if known {
		return referents
	}
	referents = l.referents(holder.Value())
	if l.effort += 4 + len(referents)/2; len(referents) > big && len(l.watched) > 4 {
		if l.listed == nil {
			l.listed = map[*object.Header][]value{}
		}
		l.listed[holder] = slices.Clone(referents)
	}
	return referents
}

func (v *verifier) isAmong(referents []value, link *link) bool {
	v.effort += 2
	for at := max(link.at-1, 0); at <= link.at && at < len(referents); at++ { // a queue's items move up by one
		if referents[at].Header() == link.object {
			link.at = at
			return true
		}
	}
	at := slices.IndexFunc(referents, func(other value) bool { return other.Header() == link.object })
	if v.effort += len(referents) / 8; at >= 0 {
		link.at = at
	}
	return at >= 0
}
