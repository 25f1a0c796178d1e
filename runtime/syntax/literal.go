package syntax

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax/token"
	"obtype/runtime/text"
	"obtype/runtime/text/names"
)

const defaultMaxIntDigits = 4300

// number returns the value of the token at the cursor.
func (p *parser) number() bytecode.Const {
	digits := p.text(p.token())
	if len(digits) == 1 {
		return int64(digits[0] - '0')
	}
	if strings.Contains(digits, "_") {
		if p.FeatureVersion != 0 && p.FeatureVersion < 6 {
			p.failAtLast(SyntaxError, "Underscores in numeric literals are only supported in Python 3.6 and greater")
		}
		digits = strings.ReplaceAll(digits, "_", "")
	}
	base := 10
	if i := strings.IndexByte("box", digits[1]|0x20); i >= 0 {
		base, digits = [...]int{2, 8, 16}[i], digits[2:]
	} else if strings.ContainsAny(digits, ".eEjJ") {
		mantissa := strings.TrimRight(digits, "jJ")
		value, _ := strconv.ParseFloat(mantissa, 64) // out of range is infinity, as in Python
		if mantissa != digits {
			return complex(0, value)
		}
		return value
	}
	if value, err := strconv.ParseInt(digits, base, 64); err == nil {
		return value
	}
	if limit := cmp.Or(p.MaxIntDigits, defaultMaxIntDigits); base == 10 && limit > 0 && len(digits) > limit {
		line := p.token().Line
		p.failAt(Span{line, -1, line, -1}, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit - "+
			"Consider hexadecimal for huge integer literals to avoid decimal conversion limits.", limit, len(digits))
	}
	value, _ := new(big.Int).SetString(digits, base)
	return value
}

// stringPrefix is the letters before a quote.
type stringPrefix struct{ raw, bytes, unicode bool }

// splitString parts a String or FStringStart token into its prefix and the rest.
func splitString(literal string) (prefix stringPrefix, quoted string) {
	prefix.unicode = literal[0] == 'u'
	for ; literal[0] != '"' && literal[0] != '\''; literal = literal[1:] {
		prefix.raw = prefix.raw || literal[0]|0x20 == 'r'
		prefix.bytes = prefix.bytes || literal[0]|0x20 == 'b'
	}
	return prefix, literal
}

// stringValue returns the content of the String token at the cursor.
func (p *parser) stringValue() (string, stringPrefix) {
	prefix, quoted := splitString(p.text(p.token()))
	width := 1
	if len(quoted) >= 6 && quoted[1] == quoted[0] {
		width = 3
	}
	body := quoted[width : len(quoted)-width]
	if prefix.bytes && text.Len(body) != len(body) {
		p.failAt(p.tokenSpan(p.pos), "bytes can only contain ASCII literal characters")
	}
	return p.unescape(body, prefix, p.pos), prefix
}

// unescape resolves the backslashes in body, the text of the token at index source.
func (p *parser) unescape(body string, prefix stringPrefix, source int) string {
	if prefix.raw || !strings.Contains(body, `\`) {
		return body
	}
	out := make([]byte, 0, len(body))
	doubtful, rest := "", 0 // the first unknown escape, and how much of body it begins
	for i := 0; i < len(body); {
		if body[i] != '\\' || i+1 == len(body) {
			out = append(out, body[i])
			i++
			continue
		}
		r, width, problem := escape(body[i:], prefix.bytes)
		switch {
		case problem != "" && prefix.bytes:
			p.failAtLast(SyntaxError, "(value error) invalid \\x escape at position %d", i)
		case problem != "":
			p.failAtLast(SyntaxError, "(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s",
				escapedLength(body[:i]), escapedLength(body[:i+width])-1, problem)
		case doubtful != "":
		case width == 1 && body[i+1] < utf8.RuneSelf:
			doubtful, rest = body[i:i+2], len(body)-i
		case r > 0xFF && body[i+1] <= '7':
			doubtful, rest = body[i:i+4], len(body)-i
		}
		if i += width; r < 0 {
			continue
		}
		if prefix.bytes {
			out = append(out, byte(r))
		} else {
			out = text.Append(out, r)
		}
	}
	p.warnOfEscape(doubtful, body[:len(body)-rest], &p.tokens[source])
	return string(out)
}

// escapedLength measures s as CPython's messages do, with ten bytes for each character outside ASCII.
func escapedLength(s string) (n int) {
	for _, r := range s {
		if n++; r >= utf8.RuneSelf {
			n += 9
		}
	}
	return n
}

// escape decodes the sequence that s begins with. An unknown one yields its
// backslash alone, and an escaped line end -1.
func escape(s string, bytes bool) (r rune, width int, problem string) {
	c := s[1]
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 2, ""
	}
	switch {
	case c == '\n':
		return -1, 2, ""
	case c >= '0' && c <= '7':
		for width = 1; width < min(4, len(s)) && s[width] >= '0' && s[width] <= '7'; width++ {
			r = r*8 + rune(s[width]-'0')
		}
		return r, width, ""
	case c == 'x':
		return hexEscape(s, 2)
	case bytes:
	case c == 'u':
		return hexEscape(s, 4)
	case c == 'U':
		return hexEscape(s, 8)
	case c == 'N':
		return namedEscape(s)
	}
	return '\\', 1, ""
}

func hexEscape(s string, digits int) (r rune, width int, problem string) {
	end := min(2+digits, len(s))
	width = end - len(strings.TrimLeft(s[2:end], "0123456789abcdefABCDEF"))
	if width < 2+digits {
		return 0, width, fmt.Sprintf("truncated %s%s escape", s[:2], strings.Repeat("X", digits))
	}
	value, _ := strconv.ParseUint(s[2:width], 16, 32)
	if value > text.MaxRune {
		return 0, width, "illegal Unicode character"
	}
	return rune(value), width, ""
}

func namedEscape(s string) (r rune, width int, problem string) {
	const malformed = `malformed \N character escape`
	end := strings.IndexByte(s, '}')
	switch {
	case !strings.HasPrefix(s, `\N{`):
		return 0, 2, malformed
	case end < 0:
		return 0, len(s), malformed
	case end == 3:
		return 0, 3, malformed
	}
	r, ok := names.Lookup(s[3:end])
	if !ok {
		problem = "unknown Unicode character name"
	}
	return r, end + 1, problem
}

// warnOfEscape takes the part of the string's body before the sequence.
func (p *parser) warnOfEscape(sequence, before string, t *token.Token) {
	if sequence == "" || p.Warn == nil || p.memo != nil {
		return
	}
	if t.Kind == token.FStringMiddle && (sequence == `\{` || sequence == `\}`) {
		return // the scanner has warned
	}
	msg := "invalid escape sequence '" + sequence + "'"
	if len(sequence) == 4 {
		msg = "invalid octal escape sequence '" + sequence + "'"
	}
	old := p.FeatureVersion != 0 && p.FeatureVersion < 12
	line := t.Line + int32(strings.Count(before, "\n"))
	if p.Warn(Warning{Msg: msg, Filename: p.filename, Line: int(line), Deprecation: old}) {
		offset := int(t.Start) + strings.Index(p.text(t), before+sequence) + len(before)
		col := int32(offset - strings.LastIndexByte(p.src[:offset], '\n') - 1)
		p.failAt(Span{line, col, line, col + 2}, "%s", msg)
	}
}
