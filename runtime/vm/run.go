package vm

import (
	"math"
	"math/bits"

	"obtype/runtime/object"
)

// run executes from in, an instruction of the thread's top frame, until a frame
// returns to Go. A case that cannot finish falls out to the handler.
//
// Keep this function small: above 5,000 nodes Go stops inlining into it.
func run(t *thread, in *instr) (value, error) {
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
			if r.at(in.b).IsNone() == (in.sub != 0) {
				in = in.target
			} else {
				in = in.next()
			}
			continue

		case opEquals:
			x, y := in.pair(r)
			if object.BothInts(x, y) {
				outcome = (x.Int() == y.Int()) == (object.Ordering(in.sub)&object.Same != 0)
				goto decide
			} else if x.IsExactStr() && y.IsExactStr() {
				if ordering := x.Str().Glance(y.Str()); ordering != 0 {
					outcome = object.Ordering(in.sub)&ordering != 0
					goto decide
				}
			}
			fallthrough

		case opCompare:
			if x, y := in.pair(r); object.BothInts(x, y) {
				outcome = object.Ordering(in.sub)&object.OrderInts(x.Int(), y.Int()) != 0
				goto decide
			} else if object.BothNumbers(x, y) && x.IsExactAsFloat() && y.IsExactAsFloat() {
				outcome = object.Ordering(in.sub)&object.OrderFloats(x.Number(), y.Number()) != 0
				goto decide
			}

		case opSpecial:
			if x, y := in.pair(r); x.IsHeap() {
				if c := (*specialCache)(in.cache); c.left == x.Header().Stamp() && (!y.IsHeap() || c.right == y.Header().Stamp()) {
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
			if r.at(in.a).List().AppendInPlace(*r.at(in.b)) {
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
			if v, key := in.pair(r); v.IsHeap() && v.Header().Exact() == object.KindDict && key.HasFixedHash() {
				if entry := v.Dict().EntryAt(int(in.arg), key); entry != nil {
					in = in.put(r, *entry)
					continue
				}
			}

		case opGetChar:
			if v, key := in.pair(r); v.IsExactStr() && key.IsInt() {
				if char := t.KnownChar(v.Str(), key.Int()); char != nil {
					in = in.put(r, char.Value())
					continue
				}
			}

		case opGetStored:
			if v := *r.at(in.b); v.IsHeap() {
				e := (*cachedPlan)(in.cache)
				if stamp := v.Header().Stamp(); e.key != stamp {
					if e = e.findOlder(stamp); e == &noPlan {
						break
					}
				}
				if v = *v.Header().Slot(e.Index); !v.IsNil() {
					in = in.put(r, v)
					continue
				}
			}

		case opGetAttr:
			v := *r.at(in.b)
			if !v.IsHeap() {
				break
			}
			switch e := findPlan(in, v.Header().Stamp()); e.Kind {
			case object.PlanStored:
				if v = *v.Header().Slot(e.Index); !v.IsNil() {
					in = in.putAttribute(r, v)
					continue
				}
			case object.PlanConstant:
				in = in.putAttribute(r, *e.Constant)
				continue
			case object.PlanItem:
				if items := v.Tuple().Items; uint(e.Index) < uint(len(items)) {
					in = in.putAttribute(r, items[e.Index])
					continue
				}
			case object.PlanProperty:
				if getter := object.As[object.Property](e.Found).Getter; in.sub == 0 && getter.Exact() == object.KindFunction {
					function, args, caller = getter.Function(), in.asArguments(1), toAttribute
					goto enterFunction
				}
			}

		case opGetMethod:
			if v := *r.at(in.b); v.IsHeap() {
				if e := findPlan(in, v.Header().Stamp()); e.Kind == object.PlanMethod {
					*r.at(in.a), *r.at(in.a + regSize) = e.Found, v
					in = in.next()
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
					if entry := v.Header().ExistingDict().EntryAt(e.Index, e.name.Value()); entry != nil {
						in = in.putAttribute(r, *entry)
						continue
					}
				}
			}

		case opSetAttr:
			if v := *r.at(in.c); v.IsHeap() {
				if e := findPlan(in, v.Header().Stamp()); e.Kind == object.PlanStored || e.Kind == object.PlanExtend && v.Header().Reshape(e.Next) {
					*v.Header().Slot(e.Index) = *r.at(in.b)
					in = in.next()
					continue
				}
			}

		case opLoadName:
			if f.Locals.Header() != &f.Func.Globals.Header {
				break
			}
			fallthrough

		case opLoadGlobal:
			if c := (*nameCache)(in.cache); c.stamp == f.Func.Globals.Stamp() && (c.builtins == 0 || c.builtins == f.Func.BuiltinsDict.Stamp()) {
				in = in.put(r, *c.entry)
				continue
			}

		case opStoreName:
			if c := (*nameCache)(in.cache); f.Locals.Header() == &f.Func.Globals.Header && c.stamp == f.Func.Globals.Stamp() {
				*c.entry = *r.at(in.b)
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
			for i, cell := range f.Func.Closure.Items[:in.arg] {
				*r.at(in.a + reg(i)*regSize) = cell
			}
			in = in.next()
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
			iterator := r.at(in.b)
			if iterator.IsInt() {
				if n, more := iterator.Count(); more {
					in = in.put(r, t.Int(n))
				} else {
					in = in.target
				}
				continue
			}
			switch iterator.Header().Exact() {
			case object.KindList, object.KindTuple:
				if items, at := iterator.Tuple().Items, iterator.Place(); uint(at) < uint(len(items)) {
					iterator.Advance(1)
					in = in.put(r, items[at])
				} else {
					in = in.target
				}
				continue
			case object.KindStr:
				if char := t.KnownChar(iterator.Str(), iterator.Place()); char != nil {
					iterator.Advance(1)
					in = in.put(r, char.Value())
					continue
				}
			case object.KindGenerator:
				goto resume
			case object.KindRangeIterator:
				if it := object.As[object.RangeIterator](*iterator); it.Left > 0 {
					*r.at(in.a) = t.Int(it.Next)
					it.Next += it.Step
					it.Left--
					in = in.next()
					continue
				}
			case object.KindListIterator:
				if it := object.As[object.ListIterator](*iterator); it.List != nil && uint(it.Next) < uint(len(it.List.Items)) {
					*r.at(in.a) = it.List.Items[it.Next]
					it.Next++
					in = in.next()
					continue
				}
			}

		case opSend:
			if r.at(in.a).IsNone() && r.at(in.b).Exact() == object.KindGenerator {
				goto resume
			}

		case opCallMethod:
			if callee := *r.at(in.b); callee.IsHeap() {
				if kind := callee.Header().Exact(); kind == object.KindFunction {
					function, args = callee.Function(), (*callSite)(in.cache).operands
					goto enterFunction
				} else if self := *r.at(in.c); kind == object.KindMethodDescriptor {
					if d := object.As[object.MethodDescriptor](callee); in.sub == selfFits && d.Def.Accepts(int(in.arg)) {
						if d.Def.Role == object.Appends && self.List().AppendInPlace(*r.at((*callSite)(in.cache).first)) {
							in = in.put(r, object.None)
							continue
						}
						f.At = &in.Site
						result, err = d.Def.Fn(t, self, (*callSite)(in.cache).arguments(r))
						goto takeOutcome
					}
				}
				break
			} else if !callee.IsNil() {
				break
			}
			fallthrough

		case opCall:
			if callee := *r.at(in.c); callee.IsHeap() {
				if kind := callee.Header().Exact(); kind == object.KindFunction {
					function, args = callee.Function(), (*callSite)(in.cache).args
					goto enterFunction
				} else if kind == object.KindBuiltin && object.As[object.Builtin](callee).Def.Accepts(int(in.arg)) {
					builtin := object.As[object.Builtin](callee)
					if builtin.Def.Role == object.Measures {
						if n, known := r.at((*callSite)(in.cache).first).KnownLen(); known {
							in = in.put(r, t.Int(n))
							continue
						}
					}
					f.At = &in.Site
					result, err = builtin.Def.Fn(t, builtin.Self, (*callSite)(in.cache).arguments(r))
					goto takeOutcome
				}
			}

		case opReturn:
			result = *r.at(in.b)
			outer := f.Back
			caller = f.Caller
			if f.Kept {
				break
			} else if caller > toGo {
				if caller == toConstructor && result.IsNone() {
					result = *registersOf(outer).at((*callSite)(current(outer).cache).base)
				} else if caller == toTest && !result.IsBool() || caller != toTest && (caller != toOperator || result.IsNotImplemented()) {
					break
				}
			}
			if t.Depth--; t.Depth < maxPooledDepth {
				programOf(f.Code).reuse(f)
			}
			if t.Frame = outer; caller == toGo {
				return result, nil
			}
			if f, in = outer, current(outer); caller != toTest {
				in = in.put(registersOf(f), result)
			} else {
				in = in.decide(registersOf(f), result.Int() == int(in.arg&1))
			}
			continue

		case opYield:
			result, f.At = *r.at(in.b), &in.Site
			if generatorOf(f).pause(t); f.Caller == toGo {
				return result, nil
			}
			goto takeOutcome
		}

	handle:
		f.At = &in.Site
		in, err = in.handler(t, f, in)
	goOn:
		if err != nil {
			in, err = unwind(t, in, err)
		}
		if in == nil {
			return takeResult(t, err)
		}
		f = t.Frame
		continue

		// Written out, this takes fewer jumps than the method does.
	decide:
		if in.target == nil {
			in = in.put(registersOf(f), object.Bool(outcome))
		} else if outcome {
			in = in.target
		} else {
			in = in.next()
		}
		continue

	enterFunction:
		if p := programOf(function.Code); p == nil || p.simpleArgs != len(args) || p.free == nil {
			goto handle
		} else if t.CanCallFast() {
			inner := p.free
			if to, from := registersOf(inner), registersOf(f); len(args) > 0 {
				if *to.at(0) = *from.at(args[0]); len(args) > 1 {
					*to.at(regSize) = *from.at(args[1])
					for i := 2; i < len(args); i++ {
						*to.at(reg(i) * regSize) = *from.at(args[i])
					}
				}
			}
			f.At = &in.Site
			f, in = inner, p.push(t, function, caller)
			continue
		}
		goto handle

	resume:
		if g := object.As[generator](*registersOf(f).at(in.b)); g.state > suspended {
			goto handle
		} else if t.CanCallFast() {
			f.At = &in.Site
			g.push(t, toLoop)
			f = g.frame
			in = current(f).put(registersOf(f), object.None)
			continue
		}
		goto handle

		// Reading the frame and the instruction again is cheaper than keeping them across a call.
	takeOutcome:
		if err != nil {
			in = nil
			goto goOn
		}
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
