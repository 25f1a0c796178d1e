package json

import "obtype/runtime/object"

// keyTable makes the equal keys of one document one object.
type keyTable struct {
	// quick holds the first key of each crude hash, and others the rest.
	quick  [256]*object.Str
	used   []uint8
	others map[string]*object.Str
}

func (k *keyTable) get(t *thread, name string) value {
	if name == "" {
		return t.Str(name)
	}
	at := uint8(len(name))*37 + name[0]*5 + name[len(name)/2]*17 + name[len(name)-1]
	key := k.quick[at]
	switch {
	case key == nil:
		key = t.NewStr(name)
		k.quick[at], k.used = key, append(k.used, at)
	case key.S != name:
		if k.others == nil {
			k.others = map[string]*object.Str{}
		}
		if key = k.others[name]; key == nil {
			key = t.NewStr(name)
			k.others[name] = key
		}
	}
	return key.Value()
}

func (k *keyTable) empty() {
	for _, at := range k.used {
		k.quick[at] = nil
	}
	if k.used = k.used[:0]; len(k.others) > len(k.quick)/8 {
		k.others = nil
	}
	clear(k.others)
}
