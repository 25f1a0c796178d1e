package ast

import (
	"reflect"
	"strings"
	"sync"

	"obtype/runtime/syntax"
)

// class describes one of the classes of the ast module. All of it is read off package syntax.
type class struct {
	name       string
	index      int
	base       *class       // the sum that it belongs to, or nil
	members    []*class     // of a sum
	node       reflect.Type // a struct; nil for a sum and for an operator or context
	fields     []field
	positioned bool
}

type field struct {
	name           string
	index          int // in the struct
	kind           fieldKind
	class          *class // of a child
	list, optional bool
}

type fieldKind uint8

const (
	childField fieldKind = iota
	identifierField
	stringField
	intField
	constantField
)

type grammar struct {
	classes []*class
	byType  map[reflect.Type]*class // of a field, or of a node
}

var positionNames = [...]string{"lineno", "col_offset", "end_lineno", "end_col_offset"}

var schema = sync.OnceValue(func() *grammar {
	g := &grammar{byType: map[reflect.Type]*class{}}
	sum(g, "mod", []syntax.Mod{&syntax.Module{}, &syntax.Interactive{}, &syntax.Expression{}, &syntax.FunctionType{}})
	sum(g, "stmt", []syntax.Stmt{
		&syntax.FunctionDef{}, &syntax.AsyncFunctionDef{}, &syntax.ClassDef{}, &syntax.Return{}, &syntax.Delete{},
		&syntax.Assign{}, &syntax.TypeAlias{}, &syntax.AugAssign{}, &syntax.AnnAssign{}, &syntax.For{}, &syntax.AsyncFor{},
		&syntax.While{}, &syntax.If{}, &syntax.With{}, &syntax.AsyncWith{}, &syntax.Match{}, &syntax.Raise{}, &syntax.Try{},
		&syntax.TryStar{}, &syntax.Assert{}, &syntax.Import{}, &syntax.ImportFrom{}, &syntax.Global{}, &syntax.Nonlocal{},
		&syntax.ExprStmt{}, &syntax.Pass{}, &syntax.Break{}, &syntax.Continue{},
	})
	sum(g, "expr", []syntax.Expr{
		&syntax.BoolOp{}, &syntax.NamedExpr{}, &syntax.BinOp{}, &syntax.UnaryOp{}, &syntax.Lambda{}, &syntax.IfExp{},
		&syntax.Dict{}, &syntax.Set{}, &syntax.ListComp{}, &syntax.SetComp{}, &syntax.DictComp{}, &syntax.GeneratorExp{},
		&syntax.Await{}, &syntax.Yield{}, &syntax.YieldFrom{}, &syntax.Compare{}, &syntax.Call{}, &syntax.FormattedValue{},
		&syntax.JoinedStr{}, &syntax.Constant{}, &syntax.Attribute{}, &syntax.Subscript{}, &syntax.Starred{}, &syntax.Name{},
		&syntax.List{}, &syntax.Tuple{}, &syntax.Slice{},
	})
	enumeration[syntax.Context](g, "expr_context", syntax.ContextNames)
	enumeration[syntax.BoolOperator](g, "boolop", syntax.BoolOperatorNames)
	enumeration[syntax.Operator](g, "operator", syntax.OperatorNames)
	enumeration[syntax.UnaryOperator](g, "unaryop", syntax.UnaryOperatorNames)
	enumeration[syntax.CmpOperator](g, "cmpop", syntax.CmpOperatorNames)
	g.addNode("comprehension", nil, &syntax.Comprehension{})
	sum(g, "excepthandler", []*syntax.ExceptHandler{{}})
	g.addNode("arguments", nil, &syntax.Arguments{})
	g.addNode("arg", nil, &syntax.Arg{})
	g.addNode("keyword", nil, &syntax.Keyword{})
	g.addNode("alias", nil, &syntax.Alias{})
	g.addNode("withitem", nil, &syntax.WithItem{})
	g.addNode("match_case", nil, &syntax.MatchCase{})
	sum(g, "pattern", []syntax.Pattern{
		&syntax.MatchValue{}, &syntax.MatchSingleton{}, &syntax.MatchSequence{}, &syntax.MatchMapping{},
		&syntax.MatchClass{}, &syntax.MatchStar{}, &syntax.MatchAs{}, &syntax.MatchOr{},
	})
	sum(g, "type_ignore", []*syntax.TypeIgnore{{}})
	sum(g, "type_param", []syntax.TypeParam{&syntax.TypeVar{}, &syntax.ParamSpec{}, &syntax.TypeVarTuple{}})
	for _, c := range g.classes {
		g.readFields(c)
	}
	return g
})

func (g *grammar) add(name string, base *class) *class {
	c := &class{name: name, index: len(g.classes), base: base}
	if g.classes = append(g.classes, c); base != nil {
		base.members = append(base.members, c)
	}
	return c
}

func (g *grammar) addNode(name string, base *class, sample any) *class {
	c := g.add(name, base)
	c.node = reflect.TypeOf(sample).Elem()
	_, c.positioned = sample.(syntax.Node)
	g.byType[c.node], g.byType[reflect.TypeOf(sample)] = c, c
	return c
}

func sum[T any](g *grammar, name string, samples []T) {
	base := g.add(name, nil)
	for _, sample := range samples {
		base.positioned = g.addNode(strings.TrimSuffix(reflect.TypeOf(sample).Elem().Name(), "Stmt"), base, sample).positioned
	}
	g.byType[reflect.TypeFor[T]()] = base
}

func enumeration[T ~uint8](g *grammar, name string, members []string) {
	base := g.add(name, nil)
	for _, member := range members {
		g.add(member, base)
	}
	g.byType[reflect.TypeFor[T]()] = base
}

func (g *grammar) readFields(c *class) {
	for i := 0; c.node != nil && i < c.node.NumField(); i++ {
		declared := c.node.Field(i)
		if declared.Anonymous {
			continue
		}
		name, options, _ := strings.Cut(declared.Tag.Get("py"), ",")
		f, typ := field{name: name, index: i, optional: strings.Contains(options, "optional")}, declared.Type
		if f.list = typ.Kind() == reflect.Slice; f.list {
			typ = typ.Elem()
		}
		switch f.class = g.byType[typ]; {
		case f.class != nil:
		case strings.Contains(options, "string"):
			f.kind = stringField
		case typ.Kind() == reflect.String:
			f.kind = identifierField
		case typ.Kind() == reflect.Interface:
			f.kind = constantField
		default:
			f.kind = intField
		}
		c.fields = append(c.fields, f)
	}
}

// isEnumeration reports whether c is a sum of classes with no data, such as the operators.
func (c *class) isEnumeration() bool { return c.members != nil && c.members[0].node == nil }

// doc writes the class in the notation of the grammar.
func (c *class) doc() string {
	var parts []string
	for _, member := range c.members {
		parts = append(parts, member.doc())
	}
	if c.isEnumeration() {
		return c.name + " = " + strings.Join(parts, " | ")
	}
	if parts != nil {
		return c.name + " = " + strings.Join(parts, "\n"+strings.Repeat(" ", len(c.name))+" | ")
	}
	for _, f := range c.fields {
		typ := [...]string{"", "identifier", "string", "int", "constant"}[f.kind]
		if f.class != nil {
			typ = f.class.name
		}
		if f.list {
			typ += "*"
		} else if f.optional {
			typ += "?"
		}
		parts = append(parts, typ+" "+f.name)
	}
	if parts == nil {
		return c.name
	}
	return c.name + "(" + strings.Join(parts, ", ") + ")"
}
