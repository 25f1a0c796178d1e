package vm

import (
	"slices"
	"unsafe"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// callPlan remembers where bindInto put the arguments of one call site, for one code object.
type callPlan struct {
	next *callPlan
	// The plan holds for this code, with so many defaults, and the sources that start here.
	code         *object.Code
	defaultCount int
	sources      *reg

	given []transfer
	// defaulted lists the parameters that were given nothing.
	defaulted     []defaulted
	hasExtras     bool
	extraArgs     []reg
	extraKeywords []namedRegister
}

type transfer struct{ to, from reg }

// defaulted is a parameter that takes its default from a position in __defaults__ or, if it has a name, in __kwdefaults__.
type defaulted struct {
	to   reg
	at   int32
	name *object.Str
}

type namedRegister struct {
	name *object.Str
	from reg
}

const (
	// A site plans between these counts of the calls that found no plan.
	firstPlannedCall, lastPlannedCall = 8, 16
)

// addPlan does nothing if the site is not worth a plan, or if the call is an error.
func (site *callSite) addPlan(t *thread, function *object.Function, sources []reg) {
	if site.unplanned = min(site.unplanned+1, lastPlannedCall); site.unplanned < firstPlannedCall || site.unplanned == lastPlannedCall {
		return
	}
	if plan := site.rehearse(t, function, sources); plan != nil {
		plan.next, site.plans = site.plans, plan
	}
}

// rehearse binds stand-ins for the arguments, and notes where they land.
func (site *callSite) rehearse(t *thread, function *object.Function, sources []reg) *callPlan {
	code := function.Code
	standIns, slots := make([]value, len(sources)), make([]value, len(code.Locals))
	for i := range standIns {
		standIns[i] = t.NewCell(object.Nil).Value()
	}
	if bindInto(t, function, slots, standIns, site.keywordNames()) != nil {
		return nil
	}
	plan := &callPlan{code: code, defaultCount: function.Defaults.Len(), sources: unsafe.SliceData(sources)}
	plan.hasExtras = code.Flags&(bytecode.VarArgs|bytecode.VarKeywords) != 0
	next := code.ArgCount + code.KwOnlyArgCount
	for i, v := range slots[:next] {
		if at := slices.IndexFunc(standIns, v.Is); at >= 0 {
			plan.given = append(plan.given, transfer{reg(i) * regSize, sources[at]})
		} else if i < code.ArgCount {
			plan.defaulted = append(plan.defaulted, defaulted{to: reg(i) * regSize, at: int32(plan.defaultCount - code.ArgCount + i)})
		} else {
			name := code.LocalStrs[i]
			plan.defaulted = append(plan.defaulted, defaulted{reg(i) * regSize, int32(function.KwDefaults.FindStr(name)), name})
		}
	}
	if code.Flags&bytecode.VarArgs != 0 {
		for _, v := range slots[next].Tuple().Items {
			plan.extraArgs = append(plan.extraArgs, sources[slices.IndexFunc(standIns, v.Is)])
		}
		next++
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		for name, v := range slots[next].Dict().All {
			plan.extraKeywords = append(plan.extraKeywords, namedRegister{name.Str(), sources[slices.IndexFunc(standIns, v.Is)]})
		}
	}
	return plan
}

// apply binds the parameters of inner, unless the defaults have changed.
func (plan *callPlan) apply(t *thread, function *object.Function, outer registers, inner *frame) bool {
	if plan.defaultCount != function.Defaults.Len() {
		return false
	}
	for _, d := range plan.defaulted {
		if d.name == nil {
			*registersOf(inner).at(d.to) = function.Defaults.Items[d.at]
		} else if named := function.KwDefaults; named != nil && named.HasAt(int(d.at), d.name.Value()) {
			*registersOf(inner).at(d.to) = named.Entries()[d.at].Value
		} else {
			return false
		}
	}
	for _, move := range plan.given {
		*registersOf(inner).at(move.to) = *outer.at(move.from)
	}
	if plan.hasExtras {
		plan.bindExtras(t, outer, inner.Registers)
	}
	return true
}

func (plan *callPlan) bindExtras(t *thread, outer registers, slots []value) {
	code := plan.code
	next := code.ArgCount + code.KwOnlyArgCount
	if code.Flags&bytecode.VarArgs != 0 {
		items := programOf(code).extraArgs(t, &slots[next], len(plan.extraArgs))
		for i, from := range plan.extraArgs {
			items[i] = *outer.at(from)
		}
		next++
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		extra := programOf(code).extraKeywords(t, &slots[next], len(plan.extraKeywords))
		for _, keyword := range plan.extraKeywords {
			extra.Add(keyword.name.Value(), keyword.name.Hash(), *outer.at(keyword.from))
		}
	}
}
