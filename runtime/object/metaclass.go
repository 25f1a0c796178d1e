package object

// MetaclassScan is the search for a class's metaclass: a candidate is compared
// with the type of each base, left to right, and the more derived one stays.
type MetaclassScan struct {
	// Name is the class being made, and Place its statement, if there is one.
	Name  string
	Place Place
	Bases []Value
	// Start is the first candidate, and Source where it came from. If it is
	// not a class it is simply called, and there are no Steps.
	Start  Value
	Source MetaclassSource
	Steps  []ScanStep
	// Winner is Nil after a conflict, which is the last of Steps.
	Winner Value
}

// MetaclassSource says where the first candidate came from.
type MetaclassSource uint8

// The sources of the first candidate.
const (
	FromDefault   MetaclassSource = iota // no bases: type
	FromFirstBase                        // the type of the first base
	FromKeyword                          // metaclass=
	FromCall                             // the class was made by calling it, as in type(name, bases, namespace)
	FromBody                             // __metaclass__ in the body, in Python 2
	FromGlobal                           // the module's __metaclass__, in Python 2
)

// ScanStep compares the Candidate so far with Metaclass, the type of Base.
type ScanStep struct {
	Base                 Value
	Candidate, Metaclass *Type
	Outcome              ScanOutcome
}

// ScanOutcome is the result of one comparison.
type ScanOutcome uint8

// The outcomes.
const (
	CandidateStays     ScanOutcome = iota // it is Metaclass or derives from it
	CandidateReplaced                     // Metaclass derives from it
	CandidateConflicts                    // neither derives from the other
)

// ScanMetaclasses chooses the metaclass as a class statement does; keyword is
// the value of metaclass=, or Nil. It runs no Python code.
func (t *Thread) ScanMetaclasses(keyword Value, bases []Value) *MetaclassScan {
	switch {
	case !keyword.IsNil():
		return t.scanMetaclasses(keyword, FromKeyword, bases)
	case len(bases) > 0:
		return t.scanMetaclasses(t.TypeOf(bases[0]).Value(), FromFirstBase, bases)
	}
	return t.scanMetaclasses(t.Type(TypeType).Value(), FromDefault, nil)
}

func (t *Thread) scanMetaclasses(start Value, source MetaclassSource, bases []Value) *MetaclassScan {
	scan := &MetaclassScan{Bases: bases, Start: start, Source: source, Winner: start}
	if start.Kind() != KindType {
		return scan
	}
	scan.Steps = make([]ScanStep, 0, len(bases))
	for _, base := range bases {
		if base.Kind() == KindType && base.AsType().Classic {
			continue
		}
		step := ScanStep{Base: base, Candidate: scan.Winner.AsType(), Metaclass: t.TypeOf(base)}
		switch {
		case step.Candidate.IsSubtype(step.Metaclass):
		case step.Metaclass.IsSubtype(step.Candidate):
			step.Outcome, scan.Winner = CandidateReplaced, step.Metaclass.Value()
		default:
			step.Outcome, scan.Winner = CandidateConflicts, Nil
		}
		if scan.Steps = append(scan.Steps, step); scan.Winner.IsNil() {
			break
		}
	}
	return scan
}

// concludeScan reports a scan made for the class name, and raises its conflict.
func (t *Thread) concludeScan(scan *MetaclassScan, name string, place Place) error {
	scan.Name, scan.Place = name, place
	if scan.Winner.IsNil() {
		return t.fail(scan, "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases")
	}
	t.Emit(scan)
	return nil
}
