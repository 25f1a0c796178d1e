package syntax

// The Python names of the operators and contexts, indexed by value.
var (
	ContextNames       = []string{"Load", "Store", "Del"}
	BoolOperatorNames  = []string{"And", "Or"}
	OperatorNames      = []string{"Add", "Sub", "Mult", "MatMult", "Div", "Mod", "Pow", "LShift", "RShift", "BitOr", "BitXor", "BitAnd", "FloorDiv"}
	UnaryOperatorNames = []string{"Invert", "Not", "UAdd", "USub"}
	CmpOperatorNames   = []string{"Eq", "NotEq", "Lt", "LtE", "Gt", "GtE", "Is", "IsNot", "In", "NotIn"}
)

func (c Context) String() string        { return ContextNames[c] }
func (op BoolOperator) String() string  { return BoolOperatorNames[op] }
func (op Operator) String() string      { return OperatorNames[op] }
func (op UnaryOperator) String() string { return UnaryOperatorNames[op] }
func (op CmpOperator) String() string   { return CmpOperatorNames[op] }
