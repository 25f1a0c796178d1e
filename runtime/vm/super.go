package vm

import "obtype/runtime/object"

// superSite describes super().name, and remembers methods that it found.
type superSite struct {
	operands [3]reg // super, the class, self
	methods  [4]superMethod
	oldest   int
}

type superMethod struct {
	version uint64 // of self's class
	after   *object.Header
	method  value
}

func getSuperAttr(t *thread, f *frame, in *instr) (*instr, error) {
	const twoArguments = 2
	site, r := (*superSite)(in.cache), registersOf(f)
	callee, after, self := *r.at(site.operands[0]), *r.at(site.operands[1]), *r.at(site.operands[2])
	isSuper := callee.Header() == &t.Type(object.SuperType).Header
	if isSuper && self.IsHeap() {
		if method := site.methodOf(t, f, in, after, self); !method.IsNil() {
			return in.giveMethod(t, f, method, self)
		}
	}
	var proxy value
	var err error
	switch {
	case isSuper && after.Kind() == object.KindType && !after.AsType().Classic:
		proxy, err = t.NewSuper(after, self)
	case in.sub&twoArguments != 0:
		proxy, err = t.Call(callee, after, self)
	default:
		proxy, err = t.Call(callee)
	}
	if err != nil {
		return nil, err
	}
	return in.lookUp(t, f, proxy)
}

// methodOf returns what super(after, self).name would bind to self, if that is a plain method.
func (site *superSite) methodOf(t *thread, f *frame, in *instr, after, self value) value {
	class := self.Header().Type()
	for i := range site.methods {
		if m := &site.methods[i]; m.version == class.Version() && m.after == after.Header() {
			return m.method
		}
	}
	if after.Kind() != object.KindType || after.AsType().Classic || self.Kind() == object.KindType && self.AsType().IsSubtype(after.AsType()) || t.StampOf(self) == 0 {
		return object.Nil
	}
	method, _ := class.FindAfter(after.AsType(), in.name(f))
	if method.IsNil() || !t.TypeOf(method).Has(object.FlagMethodDescriptor) || in.name(f).S == "__class__" {
		method = object.Nil
	}
	// For a class, the answer depends on more than its metaclass.
	if self.Kind() != object.KindType {
		site.methods[site.oldest] = superMethod{class.Version(), after.Header(), method}
		site.oldest = (site.oldest + 1) % len(site.methods)
	}
	return method
}
