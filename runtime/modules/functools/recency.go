package functools

import "obtype/runtime/object"

// recency orders the results of a bounded cache. Each link holds the next, so the oldest is also the first to end.
type recency struct {
	oldest *link
	newest *link `ref:"-"`
}

type link struct {
	object.Header
	key, result object.Value
	hash        int64
	newer       *link
	older       *link `ref:"-"`
}

var linkType = object.Declare[link]("functools._lru_list_elem", nil)

func (r *recency) add(k *link) {
	if k.older, k.newer = r.newest, nil; k.older == nil {
		r.oldest = k
	} else {
		k.older.newer = k
	}
	r.newest = k
}

func (r *recency) remove(k *link) {
	if k.older == nil {
		r.oldest = k.newer
	} else {
		k.older.newer = k.newer
	}
	if k.newer == nil {
		r.newest = k.older
	} else {
		k.newer.older = k.older
	}
}
