// Package lsprof is the native part of cProfile.
package lsprof

import (
	"cmp"
	"time"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/structseq"
	"obtype/runtime/vm"
)

type (
	value  = object.Value
	thread = object.Thread
)

type profiler struct {
	object.Header
	ledger
	timer value // Nil for the built-in clock
	// unit is the seconds in a tick of the timer, or zero if that gives seconds.
	unit               float64
	subcalls, builtins bool
}

const figures = "code callcount reccallcount totaltime inlinetime"

var (
	profilerType = object.Declare[profiler]("_lsprof.Profiler", nil)
	entryType    = structseq.Declare(structseq.Description{Name: "_lsprof.profiler_entry", Doc: "What the calls of one function took.", Fields: figures + " calls"})
	subentryType = structseq.Declare(structseq.Description{Name: "_lsprof.profiler_subentry", Doc: "What the calls from one function to another took.", Fields: figures})
	listener     = object.NewNativeDef("_event($self, frame, event, arg, /)", "Note a call or a return.", method((*profiler).hear))
	origin       = time.Now()
)

func init() {
	profilerType.Define(func(b *object.Builder) {
		b.Doc("Count and time the calls that a thread makes.")
		b.Slots.New = object.NewEmpty[profiler]
		b.Initializer("Profiler(timer=None, timeunit=0.0, subcalls=True, builtins=True)", method((*profiler).initialize))
		b.Method("getstats($self, /)", "List what the calls of each function took.", func(t *thread, self value, _ object.Args) (value, error) {
			return object.As[profiler](self).report(t), nil
		})
		b.Method("enable($self, /, subcalls=<unrepresentable>, builtins=<unrepresentable>)", "Start listening.", method((*profiler).enable))
		b.Method("disable($self, /)", "Stop listening.", method((*profiler).disable))
		b.Method("clear($self, /)", "Forget what was heard.", method(func(p *profiler, _ *thread, _ object.Args) error {
			p.ledger = ledger{}
			return nil
		}))
	})
	object.DeclareModule("_lsprof", func(m *object.ModuleBuilder) error {
		m.Doc("The native part of cProfile.")
		m.Type(profilerType)
		m.Type(entryType.Spec)
		m.Type(subentryType.Spec)
		return nil
	})
}

func method(f func(*profiler, *thread, object.Args) error) object.Native {
	return func(t *thread, self value, args object.Args) (value, error) {
		return container.NoneOr(f(object.As[profiler](self), t, args))
	}
}

func (p *profiler) initialize(t *thread, args object.Args) (err error) {
	if p.unit, err = t.ToFloat(args.Opt(1).Or(t.Int(0))); err != nil {
		return err
	}
	p.timer, p.subcalls, p.builtins = args.Opt(0), true, true
	return p.setOptions(t, args.Opt(2), args.Opt(3))
}

func (p *profiler) setOptions(t *thread, subcalls, builtins value) error {
	var first, second error
	p.subcalls, first = t.Flag(subcalls, p.subcalls)
	p.builtins, second = t.Flag(builtins, p.builtins)
	return cmp.Or(first, second)
}

func (p *profiler) enable(t *thread, args object.Args) error {
	if err := p.setOptions(t, args.Opt(0), args.Opt(1)); err != nil {
		return err
	}
	tracers := vm.TracersOf(t)
	if !tracers.Monitor.IsNil() {
		return t.Errorf(object.ValueError, "Another profiling tool is already active")
	}
	tracers.Monitor = t.NewBuiltin(listener, p.Value()).Value()
	vm.SetTracers(t, tracers)
	return nil
}

func (p *profiler) disable(t *thread, _ object.Args) error {
	for _, other := range t.Threads {
		if tracers := vm.TracersOf(other); !tracers.Monitor.IsNil() && object.As[object.Builtin](tracers.Monitor).Self.Is(p.Value()) {
			tracers.Monitor = object.Nil
			vm.SetTracers(other, tracers)
		}
	}
	for len(p.running) > 0 {
		p.leave(p.now(t))
	}
	return nil
}

// now is in seconds. A timer that fails is reported, and does not stop the program.
func (p *profiler) now(t *thread) float64 {
	if p.timer.IsNilOrNone() {
		return time.Since(origin).Seconds()
	}
	var ticks float64
	reading, err := t.Call(p.timer)
	if err == nil {
		ticks, err = t.ToFloat(reading)
	}
	if err != nil {
		t.Hooks.Unraisable(t, err, "", p.timer)
	}
	return ticks * cmp.Or(p.unit, 1)
}

func (p *profiler) hear(t *thread, args object.Args) error {
	switch event := args[1].Str().S; {
	case event == "call":
		code := object.As[object.Frame](args[0]).Code
		p.enter(p.functionFor(code, code.Value), p.subcalls, p.now(t))
	case event != "return" && !p.builtins:
	case event == "c_call":
		native := object.As[object.Builtin](args[2])
		p.enter(p.functionFor(native.Def, func() value { return label(t, native) }), p.subcalls, p.now(t))
	case len(p.running) > 0:
		p.leave(p.now(t))
	}
	return nil
}

// label names a built-in without holding on to its receiver.
func label(t *thread, native *object.Builtin) value {
	name := native.Def.Name
	if !native.Self.IsNil() {
		if descriptor := t.Lookup(t.TypeOf(native.Self), t.Intern(name)); !descriptor.IsNil() {
			return t.Str(t.ReprOr(descriptor))
		}
	}
	if native.Module.Kind() == object.KindStr {
		name = native.Module.Str().S + "." + name
	}
	return t.Str("<built-in method " + name + ">")
}

func (p *profiler) report(t *thread) value {
	row := func(label value, a *account) []value {
		return []value{label, t.Int(a.calls), t.Int(a.recursive), t.Float(a.total), t.Float(a.own)}
	}
	entries := t.NewList(nil)
	for i, f := range p.functions {
		if f.calls == 0 {
			continue
		}
		calls := object.None
		for _, callee := range f.callees {
			if calls.IsNone() {
				calls = t.NewList(nil).Value()
			}
			calls.List().Append(subentryType.New(t, row(p.labels[callee], p.pairs[[2]int{i, callee}])...))
		}
		entries.Append(entryType.New(t, append(row(p.labels[i], &f.account), calls)...))
	}
	return entries.Value()
}
