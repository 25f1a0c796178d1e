package object

import "strings"

func (m *specialMethod) signature() string {
	switch {
	case m.slot == SlotFinalize:
		return ""
	case m.maxArgs < 0:
		return "($self, /, *args, **kwargs)"
	case m.parameters == "":
		return "($self, /)"
	}
	return "($self, " + m.parameters + ", /)"
}

func (m *specialMethod) doc() string { return "What " + m.usage() + " calls." }

// usage returns the Python that calls the special method.
func (m *specialMethod) usage() string {
	stem := strings.Trim(m.name.String(), "_")
	for _, op := range operators[:DivMod] {
		switch stem {
		case op.stem:
			return "self " + op.symbol + " value"
		case "r" + op.stem:
			return "value " + op.symbol + " self"
		case "i" + op.stem:
			return "self " + op.symbol + "= value"
		}
	}
	for op, name := range compareNames {
		if name == m.name {
			return "self " + CompareOp(op).String() + " value"
		}
	}
	for line := range strings.Lines(usages) {
		if usage, ok := strings.CutPrefix(line, stem+": "); ok {
			return strings.TrimSpace(usage)
		}
	}
	return stem + "(self)"
}

const usages = `await: await self
buffer: memoryview(self)
call: self(...)
contains: key in self
del: dropping the last reference
delattr: del self.name
delete: deleting this attribute of instance
delitem: del self[key]
divmod: divmod(self, value)
get: reading this attribute of instance or owner
getattribute: self.name
getitem: self[key]
index: using self as an index
init: making an instance
invert: ~self
neg: -self
pos: +self
rdivmod: divmod(value, self)
set: setting this attribute of instance
setattr: self.name = value
setitem: self[key] = value
`
