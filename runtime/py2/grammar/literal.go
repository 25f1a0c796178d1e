package grammar

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
	"obtype/runtime/text"
	"obtype/runtime/text/names"
)

// number reads a numeral; a minus before it is part of it, so that -sys.maxint-1 can be written as an int.
func (p *parser) number(t token, sign string) bytecode.Const {
	digits := strings.ToLower(t.text)
	if !strings.HasPrefix(digits, "0x") && strings.ContainsAny(digits, ".ej") {
		x, _ := strconv.ParseFloat(sign+strings.TrimSuffix(digits, "j"), 64) // too large is infinite
		if strings.HasSuffix(digits, "j") {
			return complex(0, x)
		}
		return x
	}
	digits, isLong := strings.CutSuffix(digits, "l")
	n, ok := new(big.Int).SetString(sign+digits, 0)
	switch {
	case !ok:
		p.fail(syntax.SyntaxError, int(t.Line), int(t.EndCol), "invalid token")
	case !isLong && n.IsInt64():
		return n.Int64()
	}
	return bytecode.Long(n.String())
}

// Widen returns the text that has one code point for each byte.
func Widen(data string) string {
	if text.IsASCII(data) {
		return data
	}
	wide := make([]byte, 0, 2*len(data))
	for _, c := range []byte(data) {
		if c < 0x80 {
			wide = append(wide, c)
		} else {
			wide = append(wide, 0xC0|c>>6, c&0xBF)
		}
	}
	return text.View(wide)
}

// strings reads adjacent literals, which make a unicode object if any of them does.
func (p *parser) strings() bytecode.Const {
	var all strings.Builder
	var anyUnicode bool
	var highByte string
	for p.tok.kind == quoted {
		t := p.advance()
		quote := strings.IndexAny(t.text, `'"`)
		prefix, body := strings.ToLower(t.text[:quote]), t.text[quote:]
		if len(body) >= 6 && body[1] == body[0] {
			body = body[2 : len(body)-2]
		}
		body, raw := body[1:len(body)-1], strings.Contains(prefix, "r")
		if strings.Contains(prefix, "u") || p.Future&UnicodeLiterals != 0 && !strings.Contains(prefix, "b") {
			decoded, err := p.Decode(body)
			if err != nil {
				p.refuse(t.Span, "(unicode error) %v", err)
			}
			body, anyUnicode = p.unescape(t, decoded, raw, true), true
		} else if body = p.unescape(t, Widen(body), raw, false); highByte == "" && !text.IsASCII(body) {
			at := text.ASCIIPrefix(body)
			c, _ := text.Decode(body[at:])
			highByte = fmt.Sprintf("byte %#x in position %d", c, at)
		}
		all.WriteString(body)
	}
	if !anyUnicode {
		return all.String()
	}
	if highByte != "" {
		p.refuse(p.last.Span, "(unicode error) 'ascii' codec can't decode %s: ordinal not in range(128)", highByte)
	}
	return bytecode.Unicode(all.String())
}

func (p *parser) unescape(t token, s string, raw, unicode bool) string {
	var out []byte
	for i := 0; i < len(s); {
		if s[i] != '\\' || i+1 == len(s) {
			out, i = append(out, s[i]), i+1
			continue
		}
		bad := func(length int, reason string) {
			codec := "unicodeescape"
			if raw {
				codec = "rawunicodeescape"
			}
			p.refuse(t.Span, "(unicode error) '%s' codec can't decode bytes in position %d-%d: %s", codec, i, i+length-1, reason)
		}
		c, rest := s[i+1], s[i+2:]
		width := map[byte]int{'x': 2, 'u': 4, 'U': 8}[c]
		switch simple := strings.IndexByte(`\'"abfnrtv`, c); {
		case width > 2 && unicode || width == 2 && !raw:
			digits := min(width, len(rest)-len(strings.TrimLeft(rest, "0123456789abcdefABCDEF")))
			code, _ := strconv.ParseUint(rest[:digits], 16, 32)
			switch {
			case digits < width && !unicode:
				p.refuse(t.Span, `(value error) invalid \x escape`)
			case digits < width:
				bad(2+digits, fmt.Sprintf(`truncated \%c%s escape`, c, strings.Repeat("X", width)))
			case code > text.MaxRune:
				bad(2+digits, "illegal Unicode character")
			}
			out, i = text.Append(out, rune(code)), i+digits
		case raw:
			out = append(out, '\\', c)
		case simple >= 0:
			out = append(out, "\\'\"\a\b\f\n\r\t\v"[simple])
		case c >= '0' && c <= '7':
			digits := min(2, len(rest)-len(strings.TrimLeft(rest, "01234567")))
			code, _ := strconv.ParseUint(s[i+1:i+2+digits], 8, 32)
			if !unicode {
				code &= 0xFF
			}
			out, i = text.Append(out, rune(code)), i+digits
		case c == 'N' && unicode:
			label, _, closed := strings.Cut(rest, "}")
			if !closed || !strings.HasPrefix(label, "{") {
				bad(2, `malformed \N character escape`)
			}
			code, known := names.Lookup(label[1:])
			if !known {
				bad(3+len(label), "unknown Unicode character name")
			}
			out, i = text.Append(out, code), i+len(label)+1
		case c != '\n':
			out = append(out, '\\', c)
		}
		i += 2
	}
	return string(out)
}
