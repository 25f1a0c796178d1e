package object

// Call is the event of calling an object. Like SlotUse and ClassBody it opens
// a stretch of events that a Return closes. Args is borrowed.
type Call struct {
	Callee   Value
	Args     []Value
	Keywords *Tuple
}

// ClassBody is the event of running the body of a class statement.
type ClassBody struct{ Statement *ClassStatement }

// Return ends the innermost Call, SlotUse or ClassBody.
type Return struct {
	Result Value
	Err    error
}

// during reports event, then what run returned.
func (t *Thread) during(event Event, run func() (Value, error)) (Value, error) {
	t.Emit(event)
	result, err := run()
	t.Emit(&Return{result, err})
	return result, err
}

func (t *Thread) observeCall(call CallFunc, f Value, args []Value, keywords *Tuple) (Value, error) {
	return t.during(&Call{f, args, keywords}, func() (Value, error) { return call(t, f, args, keywords) })
}

// Search is the event of looking for a name along the MRO of Class. Owner is nil if no class has it.
type Search struct {
	Class, Owner *Type
	Name         *Str
	Found        Value
}

// SuperSearch is a Search that starts behind After.
type SuperSearch struct {
	Search
	After *Type
	Self  Value
}

// Operation is the event that starts the dispatch of a binary operator or a comparison.
type Operation struct {
	Symbol      string
	Left, Right Value
}

// RightFirst is the event of asking the right operand first, because its class derives from the left one's.
type RightFirst struct{ Left, Right *Type }

func (t *Thread) noteRightFirst(left, right *Type) {
	if t.observer != nil {
		t.Emit(&RightFirst{left, right})
	}
}

// MissingMethod is the event of an operand whose class lacks the special method that was due.
type MissingMethod struct {
	Class *Type
	Name  string
}

// ByIdentity is the event of == or != settled by "is", after both operands declined.
type ByIdentity struct{ Result bool }

// ClassCellFilled is the event of type.__new__ giving the methods of Class their __class__.
type ClassCellFilled struct{ Class *Type }

// Output is the event of printing text.
type Output struct{ Text string }

// AttributeChoice is the event of deciding which place serves an attribute.
type AttributeChoice struct {
	Object Value
	Name   *Str
	Winner AttributePlace
	// Inherited is what the MRO of the object's type has, in the class InheritedFrom.
	Inherited     Value
	InheritedFrom *Type
	// Own is what the object itself has. For a class that is read, it may be in OwnFrom, any class of its MRO.
	Own     Value
	OwnFrom *Type
}

// AttributePlace is where an attribute is read, set or deleted.
type AttributePlace uint8

// The places, in the order tried.
const (
	InDataDescriptor AttributePlace = iota
	InObject
	InType
	Nowhere
)

// chose reports the choice for an instance, or for any object that is written to.
func (t *Thread) chose(v Value, name *Str, winner AttributePlace) {
	if t.observer != nil {
		t.reportChoice(v, name, winner, false)
	}
}

// choseOnClass reports the choice for a class that is read.
func (t *Thread) choseOnClass(class Value, name *Str, winner AttributePlace) {
	if t.observer != nil {
		t.reportChoice(class, name, winner, true)
	}
}

func (t *Thread) reportChoice(v Value, name *Str, winner AttributePlace, alongMRO bool) {
	choice := &AttributeChoice{Object: v, Name: name, Winner: winner}
	choice.Inherited, choice.InheritedFrom = t.TypeOf(v).Find(name)
	if alongMRO {
		choice.Own, choice.OwnFrom = v.AsType().Find(name)
	} else if v.IsHeap() {
		choice.Own = v.Header().OwnAttribute(name)
	}
	t.Emit(choice)
}

// GetAttrFallback is the event of turning to __getattr__. Swallowed is the
// AttributeError that is dropped for it, if one was raised.
type GetAttrFallback struct {
	Object    Value
	Name      *Str
	Swallowed error
}

// Verdict is the event of a ground on which isinstance or issubclass accepts or refuses Subject.
type Verdict struct {
	Subject, Class Value
	Ground         Ground
	Holds          bool
	// Via is the class that __class__ claimed, that was registered, or that derives from the ABC.
	Via Value
}

// Ground is what a Verdict rests on.
type Ground uint8

// The grounds.
const (
	ByExactType Ground = iota
	ByMRO
	ByClassAttribute
	ByBasesAttribute
	ByABCCache
	BySubclassHook
	ByRegistry
	ByABCSubclass
)

// Judge reports a Verdict and returns holds.
func (t *Thread) Judge(holds bool, ground Ground, subject, class, via Value) bool {
	if t.observer != nil {
		t.Emit(&Verdict{subject, class, ground, holds, via})
	}
	return holds
}
