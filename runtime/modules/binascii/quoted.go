package binascii

import (
	"bytes"
	"encoding/hex"
	"fmt"

	"obtype/runtime/object"
)

func fromQuoted(_ *object.Thread, text []byte, options [3]bool) (data []byte, _ error) {
	header := options[0]
	for len(text) > 0 {
		c := text[0]
		text = text[1:]
		switch {
		case c == '_' && header:
			c = ' '
		case c != '=':
		case len(text) == 0 || text[0] == '\n' || text[0] == '\r':
			_, text, _ = bytes.Cut(text, []byte("\n"))
			continue
		case text[0] == '=':
			text = text[1:]
		case len(text) >= 2:
			if decoded, err := hex.AppendDecode(nil, text[:2]); err == nil {
				c, text = decoded[0], text[2:]
			}
		}
		data = append(data, c)
	}
	return data, nil
}

// quoter writes quoted-printable text.
type quoter struct {
	quoteTabs, isText, header bool
	newline                   string
	text                      []byte
	column                    int
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// mustEscape reports whether the first of the remaining bytes needs an escape.
func (q *quoter) mustEscape(rest []byte) bool {
	switch c := rest[0]; {
	case c == '\r' || c == '\n':
		return !q.isText
	case isBlank(c):
		return q.quoteTabs || len(rest) == 1
	case c == '.':
		return q.column == 0 && (len(rest) == 1 || rest[1] == '\n' || rest[1] == '\r' || rest[1] == 0)
	default:
		return c < ' ' || c > '~' || c == '=' || c == '_' && q.header
	}
}

// makeRoom breaks a line that cannot take so many more characters.
func (q *quoter) makeRoom(width int) {
	const lineLength = 76
	if q.column+width >= lineLength {
		q.text, q.column = append(append(q.text, '='), q.newline...), 0
	}
}

func (q *quoter) endLine() {
	if last := len(q.text) - 1; last >= 0 && isBlank(q.text[last]) {
		q.text = fmt.Appendf(q.text[:last], "=%02X", q.text[last])
	}
	q.text, q.column = append(q.text, q.newline...), 0
}

func toQuoted(_ *object.Thread, data []byte, options [3]bool) ([]byte, error) {
	q := quoter{quoteTabs: options[0], isText: options[1], header: options[2], newline: "\n"}
	if end := bytes.IndexByte(data, '\n'); end > 0 && data[end-1] == '\r' {
		q.newline = "\r\n"
	}
	for ; len(data) > 0; data = data[1:] {
		switch c := data[0]; {
		case q.mustEscape(data):
			q.makeRoom(3)
			q.text, q.column = fmt.Appendf(q.text, "=%02X", c), q.column+3
		case c == '\n':
			q.endLine()
		case bytes.HasPrefix(data, []byte("\r\n")):
		default:
			if len(data) > 1 && data[1] != '\n' {
				q.makeRoom(1)
			}
			if c == ' ' && q.header {
				c = '_'
			}
			q.text, q.column = append(q.text, c), q.column+1
		}
	}
	return q.text, nil
}
