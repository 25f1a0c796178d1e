package syntax

import "obtype/runtime/bytecode"

// The tree mirrors Python 3.12's ast module. Each field's tag gives its Python
// name, whether it may be None (nil, or "" for a string), and whether a string
// is free text rather than an identifier; generic code works from the tags.

// Span is where a node stands. Lines count from 1, columns in UTF-8 bytes from 0.
type Span struct{ Line, Col, EndLine, EndCol int32 }

// Pos returns the span.
func (s *Span) Pos() Span { return *s }

// Node is a part of the tree that has a position.
type Node interface{ Pos() Span }

// The sums of the grammar. Their members are pointers to the structs below.
type (
	Mod  interface{ mod() }
	Stmt interface {
		Node
		stmt()
	}
	Expr interface {
		Node
		expr()
	}
	Pattern interface {
		Node
		pattern()
	}
	TypeParam interface {
		Node
		typeParam()
	}
)

// Roots.
type (
	Module struct {
		Body        []Stmt        `py:"body"`
		TypeIgnores []*TypeIgnore `py:"type_ignores"`
	}
	Interactive struct {
		Body []Stmt `py:"body"`
	}
	Expression struct {
		Body Expr `py:"body"`
	}
	FunctionType struct {
		ArgTypes []Expr `py:"argtypes"`
		Returns  Expr   `py:"returns"`
	}
)

// Statements. ExprStmt is ast.Expr.
type (
	FunctionDef struct {
		Span
		Name          string      `py:"name"`
		Args          *Arguments  `py:"args"`
		Body          []Stmt      `py:"body"`
		DecoratorList []Expr      `py:"decorator_list"`
		Returns       Expr        `py:"returns,optional"`
		TypeComment   string      `py:"type_comment,optional,string"`
		TypeParams    []TypeParam `py:"type_params"`
	}
	AsyncFunctionDef struct {
		Span
		Name          string      `py:"name"`
		Args          *Arguments  `py:"args"`
		Body          []Stmt      `py:"body"`
		DecoratorList []Expr      `py:"decorator_list"`
		Returns       Expr        `py:"returns,optional"`
		TypeComment   string      `py:"type_comment,optional,string"`
		TypeParams    []TypeParam `py:"type_params"`
	}
	ClassDef struct {
		Span
		Name          string      `py:"name"`
		Bases         []Expr      `py:"bases"`
		Keywords      []*Keyword  `py:"keywords"`
		Body          []Stmt      `py:"body"`
		DecoratorList []Expr      `py:"decorator_list"`
		TypeParams    []TypeParam `py:"type_params"`
	}
	Return struct {
		Span
		Value Expr `py:"value,optional"`
	}
	Delete struct {
		Span
		Targets []Expr `py:"targets"`
	}
	Assign struct {
		Span
		Targets     []Expr `py:"targets"`
		Value       Expr   `py:"value"`
		TypeComment string `py:"type_comment,optional,string"`
	}
	TypeAlias struct {
		Span
		Name       Expr        `py:"name"`
		TypeParams []TypeParam `py:"type_params"`
		Value      Expr        `py:"value"`
	}
	AugAssign struct {
		Span
		Target Expr     `py:"target"`
		Op     Operator `py:"op"`
		Value  Expr     `py:"value"`
	}
	AnnAssign struct {
		Span
		Target     Expr `py:"target"`
		Annotation Expr `py:"annotation"`
		Value      Expr `py:"value,optional"`
		Simple     bool `py:"simple"`
	}
	For struct {
		Span
		Target      Expr   `py:"target"`
		Iter        Expr   `py:"iter"`
		Body        []Stmt `py:"body"`
		OrElse      []Stmt `py:"orelse"`
		TypeComment string `py:"type_comment,optional,string"`
	}
	AsyncFor struct {
		Span
		Target      Expr   `py:"target"`
		Iter        Expr   `py:"iter"`
		Body        []Stmt `py:"body"`
		OrElse      []Stmt `py:"orelse"`
		TypeComment string `py:"type_comment,optional,string"`
	}
	While struct {
		Span
		Test   Expr   `py:"test"`
		Body   []Stmt `py:"body"`
		OrElse []Stmt `py:"orelse"`
	}
	If struct {
		Span
		Test   Expr   `py:"test"`
		Body   []Stmt `py:"body"`
		OrElse []Stmt `py:"orelse"`
	}
	With struct {
		Span
		Items       []*WithItem `py:"items"`
		Body        []Stmt      `py:"body"`
		TypeComment string      `py:"type_comment,optional,string"`
	}
	AsyncWith struct {
		Span
		Items       []*WithItem `py:"items"`
		Body        []Stmt      `py:"body"`
		TypeComment string      `py:"type_comment,optional,string"`
	}
	Match struct {
		Span
		Subject Expr         `py:"subject"`
		Cases   []*MatchCase `py:"cases"`
	}
	Raise struct {
		Span
		Exc   Expr `py:"exc,optional"`
		Cause Expr `py:"cause,optional"`
	}
	Try struct {
		Span
		Body      []Stmt           `py:"body"`
		Handlers  []*ExceptHandler `py:"handlers"`
		OrElse    []Stmt           `py:"orelse"`
		FinalBody []Stmt           `py:"finalbody"`
	}
	TryStar struct {
		Span
		Body      []Stmt           `py:"body"`
		Handlers  []*ExceptHandler `py:"handlers"`
		OrElse    []Stmt           `py:"orelse"`
		FinalBody []Stmt           `py:"finalbody"`
	}
	Assert struct {
		Span
		Test Expr `py:"test"`
		Msg  Expr `py:"msg,optional"`
	}
	Import struct {
		Span
		Names []*Alias `py:"names"`
	}
	ImportFrom struct {
		Span
		Module string   `py:"module,optional"`
		Names  []*Alias `py:"names"`
		Level  int      `py:"level,optional"`
	}
	Global struct {
		Span
		Names []string `py:"names"`
	}
	Nonlocal struct {
		Span
		Names []string `py:"names"`
	}
	ExprStmt struct {
		Span
		Value Expr `py:"value"`
	}
	Pass     struct{ Span }
	Break    struct{ Span }
	Continue struct{ Span }
)

// Expressions.
type (
	BoolOp struct {
		Span
		Op     BoolOperator `py:"op"`
		Values []Expr       `py:"values"`
	}
	NamedExpr struct {
		Span
		Target Expr `py:"target"`
		Value  Expr `py:"value"`
	}
	BinOp struct {
		Span
		Left  Expr     `py:"left"`
		Op    Operator `py:"op"`
		Right Expr     `py:"right"`
	}
	UnaryOp struct {
		Span
		Op      UnaryOperator `py:"op"`
		Operand Expr          `py:"operand"`
	}
	Lambda struct {
		Span
		Args *Arguments `py:"args"`
		Body Expr       `py:"body"`
	}
	IfExp struct {
		Span
		Test   Expr `py:"test"`
		Body   Expr `py:"body"`
		OrElse Expr `py:"orelse"`
	}
	Dict struct {
		Span
		Keys   []Expr `py:"keys"` // nil for **value
		Values []Expr `py:"values"`
	}
	Set struct {
		Span
		Elts []Expr `py:"elts"`
	}
	ListComp struct {
		Span
		Elt        Expr             `py:"elt"`
		Generators []*Comprehension `py:"generators"`
	}
	SetComp struct {
		Span
		Elt        Expr             `py:"elt"`
		Generators []*Comprehension `py:"generators"`
	}
	DictComp struct {
		Span
		Key        Expr             `py:"key"`
		Value      Expr             `py:"value"`
		Generators []*Comprehension `py:"generators"`
	}
	GeneratorExp struct {
		Span
		Elt        Expr             `py:"elt"`
		Generators []*Comprehension `py:"generators"`
	}
	Await struct {
		Span
		Value Expr `py:"value"`
	}
	Yield struct {
		Span
		Value Expr `py:"value,optional"`
	}
	YieldFrom struct {
		Span
		Value Expr `py:"value"`
	}
	Compare struct {
		Span
		Left        Expr          `py:"left"`
		Ops         []CmpOperator `py:"ops"`
		Comparators []Expr        `py:"comparators"`
	}
	Call struct {
		Span
		Func     Expr       `py:"func"`
		Args     []Expr     `py:"args"`
		Keywords []*Keyword `py:"keywords"`
	}
	FormattedValue struct {
		Span
		Value      Expr `py:"value"`
		Conversion int  `py:"conversion"` // -1, 's', 'r' or 'a'
		FormatSpec Expr `py:"format_spec,optional"`
	}
	JoinedStr struct {
		Span
		Values []Expr `py:"values"`
	}
	Constant struct {
		Span
		Value bytecode.Const `py:"value"`
		Kind  string         `py:"kind,optional,string"` // "u" for a u"" literal
	}
	Attribute struct {
		Span
		Value Expr    `py:"value"`
		Attr  string  `py:"attr"`
		Ctx   Context `py:"ctx"`
	}
	Subscript struct {
		Span
		Value Expr    `py:"value"`
		Slice Expr    `py:"slice"`
		Ctx   Context `py:"ctx"`
	}
	Starred struct {
		Span
		Value Expr    `py:"value"`
		Ctx   Context `py:"ctx"`
	}
	Name struct {
		Span
		ID  string  `py:"id"`
		Ctx Context `py:"ctx"`
	}
	List struct {
		Span
		Elts []Expr  `py:"elts"`
		Ctx  Context `py:"ctx"`
	}
	Tuple struct {
		Span
		Elts []Expr  `py:"elts"`
		Ctx  Context `py:"ctx"`
	}
	Slice struct {
		Span
		Lower Expr `py:"lower,optional"`
		Upper Expr `py:"upper,optional"`
		Step  Expr `py:"step,optional"`
	}
)

// Patterns.
type (
	MatchValue struct {
		Span
		Value Expr `py:"value"`
	}
	MatchSingleton struct {
		Span
		Value bytecode.Const `py:"value"`
	}
	MatchSequence struct {
		Span
		Patterns []Pattern `py:"patterns"`
	}
	MatchMapping struct {
		Span
		Keys     []Expr    `py:"keys"`
		Patterns []Pattern `py:"patterns"`
		Rest     string    `py:"rest,optional"`
	}
	MatchClass struct {
		Span
		Cls         Expr      `py:"cls"`
		Patterns    []Pattern `py:"patterns"`
		KwdAttrs    []string  `py:"kwd_attrs"`
		KwdPatterns []Pattern `py:"kwd_patterns"`
	}
	MatchStar struct {
		Span
		Name string `py:"name,optional"`
	}
	MatchAs struct {
		Span
		Pattern Pattern `py:"pattern,optional"`
		Name    string  `py:"name,optional"`
	}
	MatchOr struct {
		Span
		Patterns []Pattern `py:"patterns"`
	}
)

// Type parameters.
type (
	TypeVar struct {
		Span
		Name  string `py:"name"`
		Bound Expr   `py:"bound,optional"`
	}
	ParamSpec struct {
		Span
		Name string `py:"name"`
	}
	TypeVarTuple struct {
		Span
		Name string `py:"name"`
	}
)

// Parts of statements and expressions.
type (
	Comprehension struct {
		Target  Expr   `py:"target"`
		Iter    Expr   `py:"iter"`
		Ifs     []Expr `py:"ifs"`
		IsAsync bool   `py:"is_async"`
	}
	ExceptHandler struct {
		Span
		Type Expr   `py:"type,optional"`
		Name string `py:"name,optional"`
		Body []Stmt `py:"body"`
	}
	Arguments struct {
		PosOnlyArgs []*Arg `py:"posonlyargs"`
		Args        []*Arg `py:"args"`
		VarArg      *Arg   `py:"vararg,optional"`
		KwOnlyArgs  []*Arg `py:"kwonlyargs"`
		KwDefaults  []Expr `py:"kw_defaults"` // nil where there is no default
		KwArg       *Arg   `py:"kwarg,optional"`
		Defaults    []Expr `py:"defaults"`
	}
	Arg struct {
		Span
		Arg         string `py:"arg"`
		Annotation  Expr   `py:"annotation,optional"`
		TypeComment string `py:"type_comment,optional,string"`
	}
	Keyword struct {
		Span
		Arg   string `py:"arg,optional"`
		Value Expr   `py:"value"`
	}
	Alias struct {
		Span
		Name   string `py:"name"`
		AsName string `py:"asname,optional"`
	}
	WithItem struct {
		ContextExpr  Expr `py:"context_expr"`
		OptionalVars Expr `py:"optional_vars,optional"`
	}
	MatchCase struct {
		Pattern Pattern `py:"pattern"`
		Guard   Expr    `py:"guard,optional"`
		Body    []Stmt  `py:"body"`
	}
	TypeIgnore struct {
		Line int    `py:"lineno"`
		Tag  string `py:"tag,string"`
	}
)

// Context says whether an expression is read, assigned or deleted.
type Context uint8

// The values of Context.
const (
	Load Context = iota
	Store
	Del
)

// BoolOperator is "and" or "or".
type BoolOperator uint8

// The values of BoolOperator.
const (
	And BoolOperator = iota
	Or
)

// Operator is a binary operator.
type Operator uint8

// The values of Operator.
const (
	Add Operator = iota
	Sub
	Mult
	MatMult
	Div
	Modulo // ast.Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	FloorDiv
)

// UnaryOperator is a prefix operator.
type UnaryOperator uint8

// The values of UnaryOperator.
const (
	Invert UnaryOperator = iota
	Not
	UAdd
	USub
)

// CmpOperator is a comparison.
type CmpOperator uint8

// The values of CmpOperator.
const (
	Eq CmpOperator = iota
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

func (*Module) mod()       {}
func (*Interactive) mod()  {}
func (*Expression) mod()   {}
func (*FunctionType) mod() {}

func (*FunctionDef) stmt()      {}
func (*AsyncFunctionDef) stmt() {}
func (*ClassDef) stmt()         {}
func (*Return) stmt()           {}
func (*Delete) stmt()           {}
func (*Assign) stmt()           {}
func (*TypeAlias) stmt()        {}
func (*AugAssign) stmt()        {}
func (*AnnAssign) stmt()        {}
func (*For) stmt()              {}
func (*AsyncFor) stmt()         {}
func (*While) stmt()            {}
func (*If) stmt()               {}
func (*With) stmt()             {}
func (*AsyncWith) stmt()        {}
func (*Match) stmt()            {}
func (*Raise) stmt()            {}
func (*Try) stmt()              {}
func (*TryStar) stmt()          {}
func (*Assert) stmt()           {}
func (*Import) stmt()           {}
func (*ImportFrom) stmt()       {}
func (*Global) stmt()           {}
func (*Nonlocal) stmt()         {}
func (*ExprStmt) stmt()         {}
func (*Pass) stmt()             {}
func (*Break) stmt()            {}
func (*Continue) stmt()         {}

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*ListComp) expr()       {}
func (*SetComp) expr()        {}
func (*DictComp) expr()       {}
func (*GeneratorExp) expr()   {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*JoinedStr) expr()      {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}

func (*TypeVar) typeParam()      {}
func (*ParamSpec) typeParam()    {}
func (*TypeVarTuple) typeParam() {}
