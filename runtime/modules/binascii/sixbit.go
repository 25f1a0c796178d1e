package binascii

import (
	"bytes"
	"encoding/base64"

	"obtype/runtime/object"
)

func toBase64(_ *object.Thread, data []byte, options [3]bool) ([]byte, error) {
	text := base64.StdEncoding.AppendEncode(nil, data)
	if newline := options[0]; newline {
		text = append(text, '\n')
	}
	return text, nil
}

func isBase64(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '/' && c <= '9' || c == '+'
}

// fromBase64 skips, unless it is strict, what is not a digit and whatever follows the padding.
func fromBase64(t *object.Thread, text []byte, options [3]bool) ([]byte, error) {
	strict := options[0]
	if !strict { // the usual text needs nothing skipped but line breaks
		if data, err := base64.StdEncoding.AppendDecode(nil, text); err == nil {
			return data, nil
		}
	}
	digits, pads, padded := make([]byte, 0, len(text)), 0, false
	for i := 0; i < len(text) && !padded; i++ {
		switch c, inGroup := text[i], len(digits)%4; {
		case c == '=':
			pads++
			padded = inGroup >= 2 && inGroup+pads >= 4
			switch {
			case !strict:
			case i == 0:
				return nil, fail(t, "Leading padding not allowed")
			case inGroup == 0:
				return nil, fail(t, "Excess padding not allowed")
			case padded && i+1 < len(text):
				return nil, fail(t, "Excess data after padding")
			}
		case !isBase64(c):
			if strict {
				return nil, fail(t, "Only base64 data is allowed")
			}
		case strict && pads > 0:
			return nil, fail(t, "Discontinuous padding not allowed")
		default:
			digits, pads = append(digits, c), 0
		}
	}
	switch {
	case len(digits)%4 == 1:
		return nil, fail(t, "Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits))
	case len(digits)%4 != 0 && !padded:
		return nil, fail(t, "Incorrect padding")
	}
	data, _ := base64.RawStdEncoding.AppendDecode(nil, digits)
	return data, nil
}

func toUU(t *object.Thread, data []byte, options [3]bool) ([]byte, error) {
	const lineBytes = 45
	if len(data) > lineBytes {
		return nil, fail(t, "At most %d bytes at once", lineBytes)
	}
	line := []byte{' ' + byte(len(data))}
	for len(data) > 0 {
		var g [3]byte
		data = data[copy(g[:], data):]
		line = append(line, ' '+g[0]>>2, ' '+(g[0]<<4|g[1]>>4)&63, ' '+(g[1]<<2|g[2]>>6)&63, ' '+g[2]&63)
	}
	if backtick := options[0]; backtick {
		line = bytes.ReplaceAll(line, []byte(" "), []byte("`"))
	}
	return append(line, '\n'), nil
}

func fromUU(t *object.Thread, line []byte, _ [3]bool) ([]byte, error) {
	if len(line) == 0 {
		line = []byte{0}
	}
	length, rest := int((line[0]-' ')&63), line[1:]
	data, pending, pendingBits := make([]byte, 0, length), 0, 0
	for len(data) < length {
		// Trailing spaces may have been stripped from the line.
		c := byte('\n')
		if len(rest) > 0 {
			c, rest = rest[0], rest[1:]
		}
		if c == '\n' || c == '\r' {
			c = ' '
		} else if c < ' ' || c > '`' {
			return nil, fail(t, "Illegal char")
		}
		if pending, pendingBits = pending<<6|int(c-' ')&63, pendingBits+6; pendingBits >= 8 {
			pendingBits -= 8
			data = append(data, byte(pending>>pendingBits))
		}
	}
	if len(bytes.Trim(rest, " `\r\n")) > 0 {
		return nil, fail(t, "Trailing garbage")
	}
	return data, nil
}
