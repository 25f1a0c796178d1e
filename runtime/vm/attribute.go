package vm

import (
	"math"

	"obtype/runtime/object"
)

// cachedPlan is one entry of an attribute instruction's cache.
type cachedPlan struct {
	stamp uint64
	next  *cachedPlan
	object.Plan
	shape *object.Shape
	// uses counts the times that the instruction has had to plan.
	uses int
}

const (
	maxPlans = 8
	// maxPlannings stops the caching where classes keep changing or vary without end.
	maxPlannings = 200
)

// noPlan ends every list of plans, and is of no use. It is never written.
var noPlan = cachedPlan{stamp: math.MaxUint64}

func findPlan(in *instr, stamp uint64) *cachedPlan {
	e := (*cachedPlan)(in.cache)
	for e.stamp != stamp && e != &noPlan {
		e = e.next
	}
	return e
}

// planFor returns the cached plan for v, making one if need be; nil if there is none to have.
func planFor(t *thread, f *frame, in *instr, v value, makePlan func(*thread, value, *object.Str) object.Plan) *cachedPlan {
	shape := t.ShapeOf(v)
	first := (*cachedPlan)(in.cache)
	for e := first; e != &noPlan; e = e.next {
		if e.stamp == shape.Stamp() && (e.Version == 0 && e.Kind != object.PlanOfClass || e.Version == v.AsType().Version()) {
			return e
		}
	}
	fresh := cachedPlan{shape: shape, uses: first.uses + 1, next: &noPlan}
	if fresh.uses > maxPlannings || t.StampOf(v) == 0 {
		return nil
	}
	fresh.stamp, fresh.Plan = shape.Stamp(), makePlan(t, v, in.name(f))
	if fresh.Kind == object.PlanNone && v.Kind() == object.KindType {
		// Classes share their metaclass's shape, so this answer holds for this one only.
		fresh.Kind, fresh.Version = object.PlanOfClass, v.AsType().Version()
	}
	entry := new(fresh)
	for last, kept, e := entry, 1, first; e != &noPlan && kept < maxPlans; e = e.next {
		if e.stamp == e.shape.Stamp() {
			last.next = new(*e)
			last, kept = last.next, kept+1
			last.next = &noPlan
		}
	}
	in.cache = cacheOf(entry)
	return entry
}

// getAttr is b.name. If sub is set, a call follows, and it gives two results:
// a method and its self, or Nil and any other attribute.
func getAttr(t *thread, f *frame, in *instr) (*instr, error) {
	v := *registersOf(f).at(in.b)
	plan := (*cachedPlan)(in.cache)
	if !v.IsHeap() || plan.stamp != v.Header().Stamp() || v.Header().Kind() == object.KindType {
		if plan = planFor(t, f, in, v, (*thread).PlanGet); plan == nil {
			return in.lookUp(t, f, v)
		}
	}
	switch found := plan.Found; plan.Kind {
	case object.PlanStored:
		if stored := *v.Header().Slot(plan.Index); !stored.IsNil() {
			return in.give(f, stored, nil)
		}
	case object.PlanInDict:
		if own := plan.readDict(v.Header().ExistingDict(), in.name(f)); !own.IsNil() {
			return in.give(f, own, nil)
		}
		if !found.IsNil() {
			return in.giveMethod(t, f, found, v)
		}
	case object.PlanConstant, object.PlanConstantOfClass:
		return in.give(f, found, nil)
	case object.PlanMethod:
		return in.giveMethod(t, f, found, v)
	case object.PlanProperty:
		if getter := object.As[object.Property](found).Getter; getter.Exact() == object.KindFunction && in.sub == 0 {
			return startFunction(t, getter.Function(), toInstruction, 1, v, object.Nil, object.Nil)
		}
		fallthrough
	case object.PlanInherited:
		if function := functionOfClassMethod(found); !function.IsNil() {
			return in.giveMethod(t, f, function, t.TypeOf(v).Value())
		}
		result, err := t.Bind(found, v)
		return in.give(f, result, t.Blame(err, v, in.name(f)))
	case object.PlanOfClass:
		if function := functionOfClassMethod(found); !function.IsNil() {
			return in.giveMethod(t, f, function, v)
		}
		if !found.IsNil() {
			result, err := t.BindToClass(found, v.AsType())
			return in.give(f, result, t.Blame(err, v, in.name(f)))
		}
	}
	return in.lookUp(t, f, v)
}

func functionOfClassMethod(v value) value {
	if v.Exact() == object.KindClassMethod && object.As[object.Wrapped](v).Func.Exact() == object.KindFunction {
		return object.As[object.Wrapped](v).Func
	}
	return object.Nil
}

// entryIn looks first where name was in the last dict.
func (plan *cachedPlan) entryIn(d *object.Dict, name *object.Str) *value {
	entries := d.Entries()
	if plan.Index >= len(entries) || entries[plan.Index].Key.Header() != &name.Header {
		at := d.FindStr(name)
		if at < 0 {
			return nil
		}
		plan.Index = at
	}
	return &entries[plan.Index].Value
}

func (plan *cachedPlan) readDict(d *object.Dict, name *object.Str) value {
	if entry := plan.entryIn(d, name); entry != nil {
		return *entry
	}
	return object.Nil
}

func (in *instr) lookUp(t *thread, f *frame, v value) (*instr, error) {
	result, err := t.GetAttr(v, in.name(f))
	return in.give(f, result, err)
}

func (in *instr) give(f *frame, attribute value, err error) (*instr, error) {
	if in.sub&1 == 0 || err != nil {
		return in.finish(f, attribute, err)
	}
	results := in.stack(f, 2)
	results[0], results[1] = object.Nil, attribute
	return in.next(), nil
}

func (in *instr) giveMethod(t *thread, f *frame, method, self value) (*instr, error) {
	if in.sub&1 == 0 {
		bound, err := t.Bind(method, self)
		return in.finish(f, bound, err)
	}
	results := in.stack(f, 2)
	results[0], results[1] = method, self
	return in.next(), nil
}

// setAttr is c.name = b.
func setAttr(t *thread, f *frame, in *instr) (*instr, error) {
	assigned, v := in.operands(f)
	if plan := planFor(t, f, in, v, (*thread).PlanSet); plan != nil {
		switch plan.Kind {
		case object.PlanStored:
			*v.Header().Slot(plan.Index) = assigned
			return in.next(), nil
		case object.PlanExtend:
			v.Header().Extend(plan.Next, assigned)
			return in.next(), nil
		case object.PlanInDict:
			if entry := plan.entryIn(v.Header().ExistingDict(), in.name(f)); entry != nil {
				*entry = assigned
				return in.next(), nil
			}
		case object.PlanProperty:
			if setter := object.As[object.Property](plan.Found).Setter; setter.Exact() == object.KindFunction {
				return startFunction(t, setter.Function(), toNobody, 2, v, assigned, object.Nil)
			}
		}
	}
	return in.done(t.SetAttr(v, in.name(f), assigned))
}

func deleteAttr(t *thread, f *frame, in *instr) (*instr, error) {
	return in.done(t.SetAttr(in.stack(f, 1)[0], in.name(f), object.Nil))
}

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
