package compile

import (
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/fold"
	"obtype/runtime/syntax"
)

// isFutureImport overlooks leading dots, as Python did until 3.13.
func isFutureImport(s *syntax.ImportFrom) bool { return s.Module == "__future__" }

// readFutureImports applies the "from __future__" statements that open a module.
func (c *compiler) readFutureImports(body []syntax.Stmt) {
	if fold.Docstring(body) != nil {
		body = body[1:]
	}
	for _, s := range body {
		statement, ok := s.(*syntax.ImportFrom)
		if !ok || !isFutureImport(statement) {
			return
		}
		for _, alias := range statement.Names {
			if c.Python2 != nil {
				flag, known := c.Python2.Futures[alias.Name]
				if c.Future |= flag; !known && alias.Name != "braces" {
					c.fail(alias.Span, "future feature %.100s is not defined", alias.Name)
				}
			}
			switch alias.Name {
			case "nested_scopes", "generators", "division", "absolute_import", "with_statement",
				"print_function", "unicode_literals", "generator_stop":
			case "barry_as_FLUFL":
				c.Future |= bytecode.FutureBarry
			case "annotations":
				c.Future |= bytecode.FutureAnnotations
			case "braces":
				c.fail(alias.Span, "not a chance")
			default:
				c.fail(alias.Span, "future feature %.100s is not defined", alias.Name)
			}
		}
		c.lastFuture = statement.Span
	}
}

func (c *compiler) importModules(s *syntax.Import) {
	at := s.Span
	for _, alias := range s.Names {
		c.constant(at, int64(0))
		c.constant(at, nil)
		c.emitName(at, bytecode.ImportName, alias.Name)
		path := strings.Split(alias.Name, ".")
		if alias.AsName == "" {
			c.store(at, path[0])
			continue
		}
		for i, part := range path[1:] {
			if i > 0 {
				c.dropSecond(at)
			}
			c.emitName(at, bytecode.ImportFrom, part)
		}
		c.store(at, alias.AsName)
		if len(path) > 1 {
			c.emit(at, bytecode.PopTop)
		}
	}
}

func (c *compiler) importFrom(s *syntax.ImportFrom) {
	at, last := s.Span, c.lastFuture
	if isFutureImport(s) && (at.Line > last.EndLine || at.Line == last.EndLine && at.Col > last.EndCol) {
		c.fail(at, "from __future__ imports must occur at the beginning of the file")
	}
	names := make([]bytecode.Const, len(s.Names))
	for i, alias := range s.Names {
		names[i] = alias.Name
	}
	c.constant(at, int64(s.Level))
	c.constant(at, tupleOf(names...))
	c.emitName(at, bytecode.ImportName, s.Module)
	if names[0] == "*" {
		c.emitArg(at, bytecode.CallIntrinsic1, bytecode.IntrinsicImportStar)
		c.emit(nowhere, bytecode.PopTop)
		return
	}
	for _, alias := range s.Names {
		c.emitName(at, bytecode.ImportFrom, alias.Name)
		if alias.AsName != "" {
			c.store(at, alias.AsName)
		} else {
			c.store(at, alias.Name)
		}
	}
	c.emit(at, bytecode.PopTop)
}
