package fold

import (
	"strconv"
	"strings"

	"obtype/runtime/syntax"
)

var nowhere = syntax.Span{Line: -1, Col: -1, EndLine: -1, EndCol: -1}

// percentToFString returns the f-string that equals format % (args...), or nil
// unless format has one %s, %r or %a for each argument and nothing else.
func percentToFString(at syntax.Span, format string, args []syntax.Expr) syntax.Expr {
	if HasStarred(args) {
		return nil
	}
	joined := &syntax.JoinedStr{Span: at}
	for {
		var literal string
		if literal, format = cutLiteral(format); literal != "" {
			joined.Values = append(joined.Values, &syntax.Constant{Span: nowhere, Value: literal})
		}
		if format == "" || len(args) == 0 {
			break
		}
		spec, rest, ok := cutSpec(format[1:])
		if !ok || rest == "" || !strings.Contains("sra", rest[:1]) {
			return nil
		}
		field := &syntax.FormattedValue{Span: args[0].Pos(), Value: args[0], Conversion: int(rest[0])}
		if spec != "" {
			field.FormatSpec = &syntax.Constant{Span: nowhere, Value: spec}
		}
		joined.Values = append(joined.Values, field)
		format, args = rest[1:], args[1:]
	}
	if format != "" || len(args) > 0 {
		return nil
	}
	return joined
}

// cutLiteral splits format before its first field.
func cutLiteral(format string) (literal, rest string) {
	end := 0
	for end < len(format) {
		if strings.HasPrefix(format[end:], "%%") {
			end++
		} else if format[end] == '%' {
			break
		}
		end++
	}
	return strings.ReplaceAll(format[:end], "%%", "%"), format[end:]
}

// cutSpec translates the flags, width and precision that field begins with.
func cutSpec(field string) (spec, rest string, ok bool) {
	const digits, maxDigits = "0123456789", 2
	cut := func(set string) string {
		before := field
		field = strings.TrimLeft(field, set)
		return before[:len(before)-len(field)]
	}
	flags, width, precision := cut("-+ #0"), cut(digits), ""
	if spec = width; width != "" && !strings.Contains(flags, "-") {
		spec = ">" + width
	}
	if field, ok = strings.CutPrefix(field, "."); ok {
		precision = cut(digits)
		n, _ := strconv.Atoi(precision)
		spec += "." + strconv.Itoa(n)
	}
	return spec, field, len(width) <= maxDigits && len(precision) <= maxDigits
}
