package vm

import (
	"math"
	"math/bits"

	"obtype/runtime/object"
)

// run executes from in, an instruction of the thread's top frame, until a frame
// returns to Go, or yields to it what take, if there is one, does not want. A case that cannot finish falls out to the handler.
//
// Keep this function small: above 5,000 nodes Go stops inlining into it. Jumps are what
// costs most, and Go adds one wherever two paths meet and wherever pointers are stored.
// So the likeliest path of a case comes first, meets no other, and makes its stores together.
// Nothing that makes a call may be inlined here, or every dispatch would save f and in on the stack.
func run(t *thread, in *instr, take func(value) bool) (value, error) {
	f := t.Frame
	for {
		var function *object.Function // for the calls below to share
		var args []reg
		var caller uint8
		var result value
		var err error
		var outcome bool
		switch r := registersOf(f); in.op & lastOpcode {
		case opSlow, lastOpcode:

		case opTrap:
			in = trap(t, f, in)
			f = t.Frame

		case opMove:
			in = in.put(r, *r.at(in.b))
			continue

		case opJump:
			in = in.target
			continue

		case opSwap:
			*r.at(in.c), *r.at(in.b) = in.pair(r)
			in = in.next()
			continue

		case opJumpOnTruth:
			if v := *r.at(in.b); v.IsBool() {
				in = in.branch(uint8(v.Int()) == in.sub)
				continue
			}
			fallthrough

		case opTruth:
			v := *r.at(in.b)
			size := v.Int()
			if v.IsHeap() {
				if size = v.Header().KnownSize(); size < 0 {
					break
				}
			} else if !v.IsBool() && !v.IsNone() && !v.IsInt() {
				break
			}
			outcome = (size != 0) == (in.sub != 0)
			goto decide

		case opIs:
			outcome = r.at(in.b).Is(*r.at(in.c)) == (in.sub != 0)
			goto decide

		case opJumpIfNone:
			in = in.branch(r.at(in.b).IsNone() == (in.sub != 0))
			continue

		case opJumpOnCompare:
			if x, y := in.pair(r); object.BothInts(x, y) {
				in = in.branch(in.counts(object.OrderInts(x.Int(), y.Int())))
				continue
			}
			fallthrough

		case opCompare:
			if x, y := in.pair(r); object.BothNumbers(x, y) {
				if object.BothInts(x, y) {
					outcome = in.counts(object.OrderInts(x.Int(), y.Int()))
					goto decide
				} else if x.IsExactAsFloat() && y.IsExactAsFloat() {
					outcome = in.counts(object.OrderFloats(x.Number(), y.Number()))
					goto decide
				}
			}

		case opEqualStrs:
			if x, y := in.pair(r); x.IsExactStr() && y.IsExactStr() {
				if ordering := x.Str().Glance(y.Str()); ordering != 0 {
					outcome = in.counts(ordering)
					goto decide
				}
			}

		case opSpecial:
			if x, y := in.pair(r); in.isKeyOf(x) {
				if c := (*specialCache)(in.cache); !y.IsHeap() || c.right == y.Header().Stamp() {
					function, args, caller = c.method, in.asArguments(2), c.caller
					goto enterFunction
				}
			}

		case opNegate:
			if x := *r.at(in.b); x.IsFloat() {
				in = in.put(r, t.Float(-x.Float()))
				continue
			} else if x.IsInt() && x.Int() != math.MinInt {
				in = in.put(r, t.Int(-x.Int()))
				continue
			}

		case opAdd:
			if x, y := in.pair(r); object.BothInts(x, y) {
				if sum := x.Int() + y.Int(); (sum^x.Int())&(sum^y.Int()) >= 0 {
					in = in.put(r, t.Int(sum))
					continue
				}
			} else if object.BothFloats(x, y) {
				in = in.put(r, t.Float(x.Float()+y.Float()))
				continue
			} else if object.BothNumbers(x, y) {
				in = in.put(r, t.Float(x.Number()+y.Number()))
				continue
			}

		case opSub:
			if x, y := in.pair(r); object.BothInts(x, y) {
				if difference := x.Int() - y.Int(); (x.Int()^y.Int())&(x.Int()^difference) >= 0 {
					in = in.put(r, t.Int(difference))
					continue
				}
			} else if object.BothFloats(x, y) {
				in = in.put(r, t.Float(x.Float()-y.Float()))
				continue
			} else if object.BothNumbers(x, y) {
				in = in.put(r, t.Float(x.Number()-y.Number()))
				continue
			}

		case opMul:
			if x, y := in.pair(r); object.BothInts(x, y) {
				if product, fits := multiply(x.Int(), y.Int()); fits {
					in = in.put(r, t.Int(product))
					continue
				}
			} else if object.BothFloats(x, y) {
				in = in.put(r, t.Float(x.Float()*y.Float()))
				continue
			} else if object.BothNumbers(x, y) {
				in = in.put(r, t.Float(x.Number()*y.Number()))
				continue
			}

		case opTrueDiv:
			if x, y := in.pair(r); object.BothNumbers(x, y) && y.Number() != 0 && (!object.BothInts(x, y) || x.IsExactAsFloat() && y.IsExactAsFloat()) {
				in = in.put(r, t.Float(x.Number()/y.Number()))
				continue
			}

		case opFloorDiv:
			if x, y := in.pair(r); object.BothInts(x, y) && x.Int() >= 0 && y.Int() > 0 {
				in = in.put(r, t.Int(int(uint(x.Int())/uint(y.Int()))))
				continue
			}

		case opMod:
			if x, y := in.pair(r); object.BothInts(x, y) && x.Int() >= 0 && y.Int() > 0 {
				in = in.put(r, t.Int(int(uint(x.Int())%uint(y.Int()))))
				continue
			}

		case opAnd:
			if x, y := in.pair(r); object.BothInts(x, y) {
				in = in.put(r, t.Int(x.Int()&y.Int()))
				continue
			}

		case opOr:
			if x, y := in.pair(r); object.BothInts(x, y) {
				in = in.put(r, t.Int(x.Int()|y.Int()))
				continue
			}

		case opXor:
			if x, y := in.pair(r); object.BothInts(x, y) {
				in = in.put(r, t.Int(x.Int()^y.Int()))
				continue
			}

		case opRShift:
			if x, y := in.pair(r); object.BothInts(x, y) && uint(y.Int()) < 64 {
				in = in.put(r, t.Int(x.Int()>>y.Int()))
				continue
			}

		case opLShift:
			if x, y := in.pair(r); object.BothInts(x, y) && uint(y.Int()) < 64 && x.Int()<<y.Int()>>y.Int() == x.Int() {
				in = in.put(r, t.Int(x.Int()<<y.Int()))
				continue
			}

		case opFormat:
			if v := *r.at(in.b); v.IsExactStr() || v.IsInt() && in.sub != 0 {
				in = in.put(r, v)
				continue
			}

		case opAppend:
			if list := r.at(in.a).List(); list.HasRoom() {
				list.AppendInRoom(*r.at(in.b))
				in = in.next()
				continue
			}

		case opGetItem:
			if v, key := in.pair(r); v.IsHeap() && key.IsInt() && isListOrTuple(v.Header()) {
				if items, at := v.Tuple().Items, fromStart(v, key); at < uint(len(items)) {
					in = in.put(r, items[at])
					continue
				}
			}

		case opSetItem:
			if v, key := in.pair(r); v.IsHeap() && key.IsInt() && v.Header().Exact() == object.KindList {
				if items, at := v.List().Items, fromStart(v, key); at < uint(len(items)) {
					items[at] = *r.at(in.a)
					in = in.next()
					continue
				}
			}

		case opGetEntry:
			if v, key := in.pair(r); in.isKeyOf(v) && v.Dict().HasAt(int(in.place), key) {
				in = in.put(r, v.Dict().Entries()[in.place].Value)
				continue
			}

		case opSetEntry:
			if v, key := in.pair(r); in.isKeyOf(v) && v.Dict().HasAt(int(in.place), key) {
				v.Dict().Entries()[in.place].Value = *r.at(in.a)
				in = in.next()
				continue
			}

		case opGetChar:
			if v, key := in.pair(r); v.IsExactStr() && key.IsInt() {
				if char := t.KnownChar(v.Str(), key.Int()); char != nil {
					in = in.put(r, char.Value())
					continue
				}
			}

		case opGetStored:
			if v := *r.at(in.b); in.isKeyOf(v) {
				if v = *v.Header().Slot(int(in.place)); !v.IsNil() {
					in = in.put(r, v)
					continue
				}
			}

		case opGetAttr:
			v := *r.at(in.b)
			if !v.IsHeap() {
				break
			}
			if e := findPlan(in, v.Header().Stamp()); e.Kind == object.PlanStored {
				if v = *v.Header().Slot(e.Index); !v.IsNil() {
					in = in.putAttribute(r, v)
					continue
				}
			} else if e.Kind == object.PlanMethod && in.sub != 0 {
				in = in.putMethod(r, e.Found, v)
				continue
			} else if e.Kind == object.PlanItem {
				if items := v.Tuple().Items; uint(e.Index) < uint(len(items)) {
					in = in.putAttribute(r, items[e.Index])
					continue
				}
			} else if e.Kind == object.PlanConstant {
				in = in.putAttribute(r, *e.Constant)
				continue
			} else if e.Kind == object.PlanProperty && in.sub == 0 {
				if getter := object.As[object.Property](e.Found).Getter; getter.IsExactly(object.KindFunction) {
					function, args, caller = getter.Function(), in.asArguments(1), toAttribute
					goto enterFunction
				}
			}

		case opGetMethod:
			if v := *r.at(in.b); in.isKeyOf(v) {
				in = in.putMethod(r, (*cachedPlan)(in.cache).Found, v)
				continue
			}

		case opGetSuperMethod:
			if self, site := *r.at(in.c), (*superSite)(in.cache); self.IsHeap() && r.at(site.super).Header() == site.superType {
				if m := site.entryFor(self.Header().Stamp()); m.key == self.Header().Stamp() && m.after == r.at(in.b).Header() {
					in = in.putMethod(r, m.found, self)
					continue
				}
			}

		case opGetFromClass:
			if v := *r.at(in.b); v.IsHeap() && v.Header().Kind() == object.KindType {
				if e := findPlan(in, v.AsType().Version()); e.Kind == object.PlanConstantOfClass && e.stamp == v.Header().Stamp() {
					in = in.putAttribute(r, *e.Constant)
					continue
				}
			}

		case opGetFromDict:
			if v := *r.at(in.b); v.IsHeap() {
				if e := findPlan(in, v.Header().Stamp()); e.Kind == object.PlanInDict {
					if d := v.Header().Slot(e.Index).Dict(); d.HasAt(e.entry, e.name.Value()) {
						in = in.putAttribute(r, d.Entries()[e.entry].Value)
						continue
					}
				}
			}

		case opSetStored:
			if assigned, v := in.pair(r); in.isKeyOf(v) {
				v.Header().Store((*cachedPlan)(in.cache).Next, int(in.place), assigned)
				in = in.next()
				continue
			}

		case opSetAttr:
			if assigned, v := in.pair(r); v.IsHeap() {
				if e := findPlan(in, v.Header().Stamp()); e.Kind == object.PlanStored {
					v.Header().Store(e.Next, e.Index, assigned)
					in = in.next()
					continue
				}
			}

		case opLoadGlobalName:
			if !f.UsesGlobals() {
				break
			}
			fallthrough

		case opLoadGlobal:
			if in.key == f.Func.Globals.Stamp() {
				in = in.put(r, *(*value)(in.cache))
				continue
			}

		case opLoadBuiltinName:
			if !f.UsesGlobals() {
				break
			}
			fallthrough

		case opLoadBuiltin:
			if c := (*builtinCache)(in.cache); in.key == f.Func.Globals.Stamp() && c.stamp == f.Func.BuiltinsDict.Stamp() {
				in = in.put(r, *c.entry)
				continue
			}

		case opStoreGlobalName:
			if !f.UsesGlobals() {
				break
			}
			fallthrough

		case opStoreGlobal:
			if in.key == f.Func.Globals.Stamp() {
				*(*value)(in.cache) = *r.at(in.b)
				in = in.next()
				continue
			}

		case opLoadDeref:
			if v := r.at(in.b).Cell().Contents; !v.IsNil() {
				in = in.put(r, v)
				continue
			}

		case opStoreDeref:
			r.at(in.c).Cell().Contents = *r.at(in.b)
			in = in.next()
			continue

		case opCopyFreeVars:
			cells := f.Func.Closure.Items
			for i := 1; i < len(cells); i++ {
				*r.at(in.a + reg(i)*regSize) = cells[i]
			}
			in = in.put(r, cells[0])
			continue

		case opUnpackPair:
			if v := *r.at(in.b); v.IsHeap() && isListOrTuple(v.Header()) {
				if items := v.Tuple().Items; len(items) == 2 {
					*r.at(in.a), *r.at(in.c) = items[0], items[1]
					in = in.next()
					continue
				}
			}

		case opStartLoop:
			if v := *r.at(in.b); v.IsHeap() && isListOrTuple(v.Header()) {
				in = in.put(r, v.WithPlace(0))
				continue
			}

		case opLoop:
			if t.NeedsPoll() {
				break
			}
			if in = in.target; in.op != opForIter {
				continue
			}
			fallthrough

		case opForIter:
			if iterator := r.at(in.b); iterator.IsInt() {
				if n, more := iterator.Count(); more {
					in = in.put(r, t.Int(n))
					continue
				}
				in = in.target
				continue
			} else if kind := iterator.Header().Exact(); isListOrTuple(iterator.Header()) {
				if items, at := iterator.Tuple().Items, iterator.Place(); uint(at) < uint(len(items)) {
					iterator.Advance(1)
					in = in.put(r, items[at])
					continue
				}
				in = in.target
				continue
			} else if kind == object.KindGenerator {
				goto resume
			} else if kind == object.KindListIterator || kind == object.KindTupleIterator {
				if it := object.As[object.TupleIterator](*iterator); it.Tuple != nil && uint(it.Next) < uint(len(it.Tuple.Items)) {
					item := it.Tuple.Items[it.Next]
					it.Next++
					in = in.put(r, item)
					continue
				}
			} else if kind == object.KindRangeIterator {
				if it := object.As[object.RangeIterator](*iterator); it.Left > 0 {
					n := it.Next
					it.Next, it.Left = n+it.Step, it.Left-1
					in = in.put(r, t.Int(n))
					continue
				}
			} else if kind == object.KindStr {
				if char := t.KnownChar(iterator.Str(), iterator.Place()); char != nil {
					iterator.Advance(1)
					in = in.put(r, char.Value())
					continue
				}
			}

		case opJumpToSend:
			if in = in.target; in.op != opSend {
				continue
			}
			fallthrough

		case opSend:
			if r.at(in.a).IsNone() && r.at(in.b).IsExactly(object.KindGenerator) {
				goto resume
			}

		case opCallMethod:
			if callee := *r.at(in.b); callee.IsExactly(object.KindFunction) {
				function, args = callee.Function(), siteOf(in).operands
				goto enterFunction
			}

		case opCallFunction:
			if method, callee := in.pair(r); method.IsNil() && callee.IsExactly(object.KindFunction) {
				function, args = callee.Function(), siteOf(in).args
				goto enterFunction
			}

		case opCallBuiltin:
			if method, callee := in.pair(r); method.IsNil() && callee.IsExactly(object.KindBuiltin) {
				if builtin := object.As[object.Builtin](callee); builtin.Def == siteOf(in).native {
					result = builtin.Self
					goto callNative
				}
			}

		case opCallKnown:
			if method, callee := in.pair(r); method.IsNil() && callee.Header() == siteOf(in).callee {
				result = callee
				goto callNative
			}

		case opCallNativeMethod:
			if r.at(in.b).Header() == siteOf(in).callee {
				result = *r.at(in.c)
				goto callNative
			}

		case opCallLen:
			if method, callee := in.pair(r); method.IsNil() && callee.Header() == siteOf(in).callee {
				if n, known := r.at(siteOf(in).first).KnownLen(); known {
					in = in.put(r, t.Int(n))
					continue
				}
				goto callNative
			}

		case opCallAppend:
			if r.at(in.b).Header() == siteOf(in).callee {
				if result = *r.at(in.c); result.List().HasRoom() {
					result.List().AppendInRoom(*r.at(siteOf(in).first))
					in = in.put(r, object.None)
					continue
				}
				goto callNative
			}

		case opReturn:
			result, caller = *r.at(in.b), f.Caller
			outer, p := f.Back, programOf(f.Code)
			if !f.Kept && caller < toGo {
				p.unbind(f)
				in = current(outer)
				to := registersOf(outer).at(in.a)
				p.pop(t, f, outer)
				*to, f, in = result, outer, in.next()
				continue
			} else if f.Kept || caller == toTest && !result.IsBool() || caller == toOperator && result.IsNotImplemented() || caller == toConstructor && !result.IsNone() || caller == toNew {
				break
			}
			p.unbind(f)
			if p.pop(t, f, outer); caller == toGo {
				return result, nil
			}
			if f, in = outer, current(outer); caller == toConstructor {
				in = in.put(registersOf(f), *registersOf(f).at(siteOf(in).base))
			} else if caller == toOperator {
				in = in.put(registersOf(f), result)
			} else {
				in = in.branch(caller == toTest && result.Int() == int(in.arg&1))
			}
			continue

		case opYield:
			if result, f.At = *r.at(in.b), in.Address(); f.Caller != toGo {
				outer := f.Back
				in = current(outer)
				to := registersOf(outer).at(in.a)
				generatorOf(f).pause(t)
				*to, f, in = result, outer, in.next()
				continue
			} else if take != nil && take(result) {
				result = object.None
				goto takeOutcome
			}
			generatorOf(t.Frame).pause(t)
			return result, nil
		}

	handle:
		f.At = in.Address()
		if in, err = in.handler(t, f, in); err == nil && in != nil {
			f = t.Frame
			continue
		}
	goOn:
		if err != nil {
			in, err = unwind(t, in, err)
		}
		if in == nil {
			return takeResult(t, err)
		}
		f = t.Frame
		continue

	decide:
		if in.target != nil {
			in = in.branch(outcome)
			continue
		}
		in = in.put(registersOf(f), object.Bool(outcome))
		continue

	enterFunction:
		if p := programOf(function.Code); p != nil && p.simpleArgs == len(args) && p.free != nil && t.CanCallFast() {
			inner := p.free
			f.At = in.Address()
			copyArguments(registersOf(inner), registersOf(f), args)
			f, in = inner, p.push(t, function, caller)
			continue
		}
		goto handle

	resume:
		if g := object.As[generator](*registersOf(f).at(in.b)); g.state <= suspended && t.CanCallFast() {
			f.At, f = in.Address(), g.frame
			in = current(f)
			to := registersOf(f).at(in.a)
			g.push(t, toLoop)
			*to, in = object.None, in.next()
			continue
		}
		goto handle

		// Self is in result.
	callNative:
		f.At = in.Address()
		if result, err = siteOf(in).direct(t, result, siteOf(in).arguments(registersOf(f))); err != nil {
			in = nil
			goto goOn
		}

		// Reading the frame and the instruction again is cheaper than keeping them across a call.
	takeOutcome:
		f = t.Frame
		in = current(f).put(registersOf(f), result)
	}
}

func takeResult(t *thread, err error) (value, error) {
	result := t.Returned
	t.Returned = object.Nil
	return result, err
}

// isListOrTuple reports whether the object can be read as a Tuple, which a List starts like.
func isListOrTuple(h *object.Header) bool { return h.Exact()-object.KindTuple <= 1 }

func multiply(x, y int) (product int, fits bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return int(low), int(high)-(x>>63)&y-(y>>63)&x == int(low)>>63
}

// fromStart resolves a negative subscript of a list or a tuple, without a jump.
func fromStart(sequence, key value) uint {
	return uint(key.Int() + key.Int()>>63&len(sequence.Tuple().Items))
}
