package vm

import (
	"math/bits"
	"unsafe"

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
		var result value
		var err error
		switch r := registersOf(f); in.op & lastOpcode {
		case opSlow, lastOpcode:

		case opTrap:
			in = trap(t, f, in)
			f = t.Frame

		case opMove:
			*r.at(in.a) = *r.at(in.b)
			in = in.next()
			continue

		case opJump:
			in = in.target
			continue

		case opJumpIfTruth:
			v := *r.at(in.b)
			truth := v.Int() != 0
			if v.IsHeap() && isListOrTuple(v.Header()) {
				truth = len(v.Tuple().Items) != 0
			} else if !v.IsBool() && !v.IsInt() && !v.IsNone() {
				break
			}
			if truth == (in.sub != 0) {
				in = in.target
			} else {
				in = in.next()
			}
			continue

		case opJumpIfIs:
			if r.at(in.b).Is(*r.at(in.c)) == (in.sub != 0) {
				in = in.target
			} else {
				in = in.next()
			}
			continue

		case opJumpIfCompare:
			x, y := *r.at(in.b), *r.at(in.c)
			var ordering object.Ordering
			if object.BothInts(x, y) {
				ordering = object.OrderInts(x.Int(), y.Int())
			} else if x.IsFloat() && y.IsFloat() {
				ordering = object.OrderFloats(x.Float(), y.Float())
			} else if x.IsHeap() && x.Header() == y.Header() && x.Header().Exact() == object.KindStr {
				ordering = object.Same
			} else {
				break
			}
			if object.Ordering(in.sub)&ordering != 0 {
				in = in.target
			} else {
				in = in.next()
			}
			continue

		case opAdd:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) {
				if sum := x.Int() + y.Int(); (sum^x.Int())&(sum^y.Int()) >= 0 {
					*r.at(in.a) = t.Int(sum)
					in = in.next()
					continue
				}
			} else if object.BothNumbers(x, y) {
				*r.at(in.a) = t.Float(x.Number() + y.Number())
				in = in.next()
				continue
			}

		case opSub:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) {
				if difference := x.Int() - y.Int(); (x.Int()^y.Int())&(x.Int()^difference) >= 0 {
					*r.at(in.a) = t.Int(difference)
					in = in.next()
					continue
				}
			} else if object.BothNumbers(x, y) {
				*r.at(in.a) = t.Float(x.Number() - y.Number())
				in = in.next()
				continue
			}

		case opMul:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) {
				if product, fits := multiply(x.Int(), y.Int()); fits {
					*r.at(in.a) = t.Int(product)
					in = in.next()
					continue
				}
			} else if object.BothNumbers(x, y) {
				*r.at(in.a) = t.Float(x.Number() * y.Number())
				in = in.next()
				continue
			}

		case opTrueDiv:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothNumbers(x, y) && !object.BothInts(x, y) && y.Number() != 0 {
				*r.at(in.a) = t.Float(x.Number() / y.Number())
				in = in.next()
				continue
			}

		case opFloorDiv:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) && x.Int() >= 0 && y.Int() > 0 {
				*r.at(in.a) = t.Int(int(uint(x.Int()) / uint(y.Int())))
				in = in.next()
				continue
			}

		case opMod:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) && x.Int() >= 0 && y.Int() > 0 {
				*r.at(in.a) = t.Int(int(uint(x.Int()) % uint(y.Int())))
				in = in.next()
				continue
			}

		case opAnd:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) {
				*r.at(in.a) = t.Int(x.Int() & y.Int())
				in = in.next()
				continue
			}

		case opOr:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) {
				*r.at(in.a) = t.Int(x.Int() | y.Int())
				in = in.next()
				continue
			}

		case opXor:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) {
				*r.at(in.a) = t.Int(x.Int() ^ y.Int())
				in = in.next()
				continue
			}

		case opRShift:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) && uint(y.Int()) < 64 {
				*r.at(in.a) = t.Int(x.Int() >> y.Int())
				in = in.next()
				continue
			}

		case opLShift:
			if x, y := *r.at(in.b), *r.at(in.c); object.BothInts(x, y) && uint(y.Int()) < 64 && x.Int()<<y.Int()>>y.Int() == x.Int() {
				*r.at(in.a) = t.Int(x.Int() << y.Int())
				in = in.next()
				continue
			}

		case opAppend:
			if r.at(in.a).List().AppendInPlace(*r.at(in.b)) {
				in = in.next()
				continue
			}

		case opGetItem:
			if v, key := *r.at(in.b), *r.at(in.c); v.IsHeap() && key.IsInt() && isListOrTuple(v.Header()) {
				if items := v.Tuple().Items; uint(key.Int()) < uint(len(items)) {
					*r.at(in.a) = items[key.Int()]
					in = in.next()
					continue
				}
			}

		case opSetItem:
			if v, key := *r.at(in.b), *r.at(in.c); v.IsHeap() && key.IsInt() && v.Header().Exact() == object.KindList {
				if items := v.List().Items; uint(key.Int()) < uint(len(items)) {
					items[key.Int()] = *r.at(in.a)
					in = in.next()
					continue
				}
			}

		case opGetAttr:
			v := *r.at(in.b)
			if !v.IsHeap() {
				break
			}
			switch e := findPlan(in, v.Header().Stamp()); {
			case e.Kind == object.PlanStored:
				if v = *v.Header().Slot(e.Index); !v.IsNil() {
					*r.at(in.a) = v
					in = in.next()
					continue
				}
			case e.Kind == object.PlanConstant || e.Kind == object.PlanConstantOfClass && e.Version == v.AsType().Version():
				*r.at(in.a) = e.Found
				in = in.next()
				continue
			case e.Kind == object.PlanProperty:
				if getter := object.As[object.Property](e.Found).Getter; getter.IsHeap() && getter.Header().Exact() == object.KindFunction {
					function, args = getter.Function(), (*[1]reg)(unsafe.Pointer(&in.b))[:]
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
				*r.at(in.a) = *c.entry
				in = in.next()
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
				*r.at(in.a) = v
				in = in.next()
				continue
			}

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
					*r.at(in.a) = t.Int(n)
					in = in.next()
				} else {
					in = in.target
				}
				continue
			}
			switch iterator.Header().Exact() {
			case object.KindList, object.KindTuple:
				if items, at := iterator.Tuple().Items, iterator.Place(); uint(at) < uint(len(items)) {
					iterator.Advance(1)
					*r.at(in.a) = items[at]
					in = in.next()
				} else {
					in = in.target
				}
				continue
			case object.KindGenerator:
				if g := object.As[generator](*iterator); g.state <= suspended && t.CanCallFast() {
					f.At = &in.Site
					g.push(t, toLoop)
					f = g.frame
					in = current(f)
					*registersOf(f).at(in.a) = object.None
					in = in.next()
					continue
				}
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

		case opCallMethod:
			if callee := *r.at(in.b); callee.IsHeap() {
				if kind := callee.Header().Exact(); kind == object.KindFunction {
					function, args = callee.Function(), (*callSite)(in.cache).operands
					goto enterFunction
				} else if self := *r.at(in.c); kind == object.KindMethodDescriptor && self.IsHeap() {
					if d := object.As[object.MethodDescriptor](callee); self.Header().Type() == d.Owner && d.Def.Accepts(int(in.arg)) {
						if d.Def.Role == object.Appends && self.List().AppendInPlace(*r.at((*callSite)(in.cache).first)) {
							*r.at(in.a) = object.None
							in = in.next()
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
							*r.at(in.a) = t.Int(n)
							in = in.next()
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
			outer, caller := f.Back, f.Caller
			if f.Kept {
				break
			} else if caller > toGo {
				if caller == toConstructor && result.IsNone() {
					result = *registersOf(outer).at((*callSite)(current(outer).cache).base)
				} else if caller != toOperator || result.IsNotImplemented() {
					break
				}
			}
			if t.Depth--; t.Depth < maxPooledDepth {
				programOf(f.Code).reuse(f)
			}
			if t.Frame = outer; caller == toGo {
				return result, nil
			}
			f, in = outer, current(outer)
			*registersOf(f).at(in.a) = result
			in = in.next()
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

	enterFunction:
		if p := programOf(function.Code); p != nil && p.simpleArgs == len(args) && p.free != nil && t.CanCallFast() {
			inner := p.free
			for i, arg := range args {
				*registersOf(inner).at(reg(i) * regSize) = *registersOf(f).at(arg)
			}
			f.At = &in.Site
			f, in = inner, p.push(t, function, toInstruction)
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
		in = current(f)
		*registersOf(f).at(in.a) = result
		in = in.next()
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
