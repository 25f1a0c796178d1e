package object

// Kind names the built-in types that the runtime tests for on hot paths.
type Kind uint8

// The kinds. Bools are of KindInt, though not exactly.
const (
	KindOther Kind = iota
	KindInt
	KindFloat
	KindComplex
	KindStr
	KindBytes
	KindByteArray
	KindTuple
	KindList
	KindDict
	KindSet
	KindFrozenSet
	KindSlice
	KindRange
	KindType
	KindException
	KindModule
	KindFunction
	KindMethod
	KindBuiltin
	KindMethodDescriptor
	KindSlotWrapper
	KindMember
	KindGetSet
	KindProperty
	KindClassMethod
	KindStaticMethod
	KindSuper
	KindCell
	KindCode
	KindFrame
	KindTraceback
	KindGenerator
	KindCoroutine
	KindAsyncGenerator
	KindListIterator
	KindTupleIterator
	KindRangeIterator
	kindCount
)

// Kind returns the kind of v's type or of the base that has one.
func (v Value) Kind() Kind {
	switch {
	case v.IsHeap():
		return v.Header().shape.kind
	case v.IsInt() || v.IsBool():
		return KindInt
	case v.IsFloat():
		return KindFloat
	}
	return KindOther
}

// Exact is like Kind, but gives KindOther for instances of subclasses.
func (v Value) Exact() Kind {
	switch {
	case v.IsHeap():
		return v.Header().shape.exact
	case v.IsInt():
		return KindInt
	case v.IsFloat():
		return KindFloat
	}
	return KindOther
}

// IsExactly is v.Exact() == kind in fewer steps, for a kind that is not held inline.
func (v Value) IsExactly(kind Kind) bool { return v.IsHeap() && v.Header().shape.exact == kind }

// IsExactStr is IsExactly(KindStr).
func (v Value) IsExactStr() bool { return v.IsHeap() && v.Header().shape.exact == KindStr }

// Exact returns the kind of an object that is not an instance of a subclass.
func (h *Header) Exact() Kind { return h.shape.exact }

// Kind is Value.Kind.
func (h *Header) Kind() Kind { return h.shape.kind }

// Str unwraps a value of KindStr.
func (v Value) Str() *Str { return (*Str)(v.p) }

// Bytes unwraps a value of KindBytes.
func (v Value) Bytes() *Bytes { return (*Bytes)(v.p) }

// Tuple unwraps a value of KindTuple.
func (v Value) Tuple() *Tuple { return (*Tuple)(v.p) }

// List unwraps a value of KindList.
func (v Value) List() *List { return (*List)(v.p) }

// Dict unwraps a value of KindDict.
func (v Value) Dict() *Dict { return (*Dict)(v.p) }

// AsType unwraps a value of KindType.
func (v Value) AsType() *Type { return (*Type)(v.p) }

// Function unwraps a value of KindFunction.
func (v Value) Function() *Function { return (*Function)(v.p) }

// Exception unwraps a value of KindException.
func (v Value) Exception() *Exception { return (*Exception)(v.p) }

// Cell unwraps a value of KindCell.
func (v Value) Cell() *Cell { return (*Cell)(v.p) }

// The types that this package and the virtual machine know by name. Those whose
// structs live elsewhere are tied to them with Implement.
var (
	ObjectType         = Declare[Header]("object", nil)
	TypeType           = Declare[Type]("type", nil).of(KindType)
	NoneType           = Declare[Header]("NoneType", nil)
	NotImplementedType = Declare[Header]("NotImplementedType", nil)
	EllipsisType       = Declare[Header]("ellipsis", nil)

	IntType       = Declare[BigInt]("int", nil).of(KindInt)
	BoolType      = Declare[BigInt]("bool", IntType)
	FloatType     = Declare[BoxedFloat]("float", nil).of(KindFloat)
	ComplexType   = Declare[Complex]("complex", nil).of(KindComplex)
	StrType       = Declare[Str]("str", nil).of(KindStr)
	BytesType     = Declare[Bytes]("bytes", nil).of(KindBytes)
	ByteArrayType = Declare[ByteArray]("bytearray", nil).of(KindByteArray)
	TupleType     = Declare[Tuple]("tuple", nil).of(KindTuple)
	ListType      = Declare[List]("list", nil).of(KindList)
	DictType      = Declare[Dict]("dict", nil).of(KindDict)
	SetType       = Declare[Header]("set", nil).of(KindSet)
	FrozenSetType = Declare[Header]("frozenset", nil).of(KindFrozenSet)
	SliceType     = Declare[Slice]("slice", nil).of(KindSlice)
	RangeType     = Declare[Header]("range", nil).of(KindRange)

	MappingProxyType  = Declare[MappingProxy]("mappingproxy", nil)
	ListIteratorType  = Declare[ListIterator]("list_iterator", nil).of(KindListIterator)
	TupleIteratorType = Declare[TupleIterator]("tuple_iterator", nil).of(KindTupleIterator)
	RangeIteratorType = Declare[RangeIterator]("range_iterator", nil).of(KindRangeIterator)
	IndexIteratorType = Declare[IndexIterator]("iterator", nil)
	GenericAliasType  = Declare[Header]("types.GenericAlias", nil)
	UnionType         = Declare[Header]("types.UnionType", nil)

	ModuleType         = Declare[Module]("module", nil).of(KindModule)
	FunctionType       = Declare[Function]("function", nil).of(KindFunction)
	MethodType         = Declare[Method]("method", nil).of(KindMethod)
	CellType           = Declare[Cell]("cell", nil).of(KindCell)
	CodeType           = Declare[Code]("code", nil).of(KindCode)
	FrameType          = Declare[Frame]("frame", nil).of(KindFrame)
	TracebackType      = Declare[Traceback]("traceback", nil).of(KindTraceback)
	GeneratorType      = Declare[Header]("generator", nil).of(KindGenerator)
	CoroutineType      = Declare[Header]("coroutine", nil).of(KindCoroutine)
	AsyncGeneratorType = Declare[Header]("async_generator", nil).of(KindAsyncGenerator)

	BuiltinType               = Declare[Builtin]("builtin_function_or_method", nil).of(KindBuiltin)
	MethodDescriptorType      = Declare[MethodDescriptor]("method_descriptor", nil).of(KindMethodDescriptor)
	ClassMethodDescriptorType = Declare[MethodDescriptor]("classmethod_descriptor", nil)
	SlotWrapperType           = Declare[SlotWrapper]("wrapper_descriptor", nil).of(KindSlotWrapper)
	MethodWrapperType         = Declare[MethodWrapper]("method-wrapper", nil)
	MemberType                = Declare[Accessor]("member_descriptor", nil).of(KindMember)
	GetSetType                = Declare[Accessor]("getset_descriptor", nil).of(KindGetSet)
	PropertyType              = Declare[Property]("property", nil).of(KindProperty)
	ClassMethodType           = Declare[Wrapped]("classmethod", nil).of(KindClassMethod)
	StaticMethodType          = Declare[Wrapped]("staticmethod", nil).of(KindStaticMethod)
	SuperType                 = Declare[Super]("super", nil).of(KindSuper)
)
