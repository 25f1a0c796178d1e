package object

// A verdict is what an ABC's own cache says of the instances of a type, kept where isinstance finds it without a call.
type verdict struct {
	verdictKey
	holds bool
}

// verdictKey has the versions of the type and the ABC, and the stamp of the ABC's metaclass.
type verdictKey struct{ typ, class, meta uint64 }

type verdicts struct {
	noted bool
	table [1024]verdict
}

func keyOfVerdict(typ, class *Type) verdictKey {
	return verdictKey{typ.version, class.version, class.Stamp()}
}

func (w *World) verdictOf(typ, class *Type) *verdict {
	return &w.verdicts.table[(typ.Serial*73+class.Serial)%uint64(len(w.verdicts.table))]
}

// NoteVerdict is for an __instancecheck__ that does nothing else, and that will say the same of all of typ's instances until ForgetVerdicts.
func (t *Thread) NoteVerdict(typ, class *Type, holds bool) {
	if t.isHonest(typ) && t.StampOf(class.Value()) != 0 && typ.version != 0 && class.version != 0 {
		*t.verdictOf(typ, class), t.verdicts.noted = verdict{keyOfVerdict(typ, class), holds}, true
	}
}

// ForgetVerdicts undoes every NoteVerdict.
func (w *World) ForgetVerdicts() {
	if w.verdicts.noted {
		w.verdicts = verdicts{}
	}
}
