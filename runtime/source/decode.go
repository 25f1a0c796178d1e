package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/source/lines"
	"obtype/runtime/syntax"
	"obtype/runtime/syntax/token"
)

// Decode returns the text of a script, in the encoding that it declares.
// Bytes that should be UTF-8 are left for the parser to check.
func Decode(t *object.Thread, data []byte, filename string) (string, error) {
	if own := object.State[Settings](t).Decode; own != nil {
		return own(t, data, filename)
	}
	refuse := func(message string) (string, error) {
		return "", Raise(t, &syntax.Error{Msg: message, Filename: filename, Offset: -1, EndLine: -1})
	}
	text := string(data)
	encoding, err := syntax.Encoding(text)
	if err != nil {
		return refuse(err.(*syntax.Error).Msg)
	} else if encoding == "utf-8" {
		return text, nil
	}
	decoded, err := codec.Decode(t, text, encoding, "strict")
	if t.Matches(err, object.LookupError) || t.Matches(err, object.ValueError) {
		return refuse(messageOf(t, err))
	} else if err != nil {
		return "", err
	}
	return decoded.Str().S, nil
}

func messageOf(t *object.Thread, err error) string {
	if s, failure := t.ToStr(err.(*object.Exception).Value()); failure == nil {
		return s.S
	}
	return err.Error()
}

// DecodeArgument is Decode for a module, or bytes given to compile(). There
// CPython finds fault only with the tokens that are not UTF-8, so comments may be anything.
func DecodeArgument(t *object.Thread, data []byte, filename string) (string, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return string(data), nil // the parser refuses that, whatever the encoding
	}
	text, err := Decode(t, data, filename)
	if err != nil || utf8.ValidString(text) {
		return text, err
	}
	text = lines.Plain(text)
	masked := []byte(text)
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			masked[i] = '_'
		}
	}
	scanner := token.NewScanner(string(masked), token.Config{Keywords: &token.Python3})
	for {
		var next token.Token
		if scanner.Next(&next); next.Kind == token.EndMarker || next.Kind == token.Illegal {
			return string(masked), nil
		} else if next.Kind != token.Newline && !utf8.ValidString(text[next.Start:next.End]) {
			return "", undecodable(t, text, next, filename)
		}
	}
}

func undecodable(t *object.Thread, text string, at token.Token, filename string) error {
	content := text[at.Start:at.End]
	if at.Kind == token.String {
		content = strings.Trim(strings.TrimLeft(content, "bBrRuU"), `'"`)
	}
	_, cause := codec.Decode(t, content, "utf-8", "strict")
	line, _ := lines.Pick(text, int(at.Line))
	shown, err := codec.Decode(t, line+"\n", "utf-8", "replace")
	if err != nil {
		return err
	}
	return Raise(t, &syntax.Error{
		Msg: "(unicode error) " + messageOf(t, cause), Filename: filename, Text: shown.Str().S,
		Line: int(at.Line), Offset: utf8.RuneCountInString(line[:at.Col]) + 1, EndLine: -1,
	})
}
