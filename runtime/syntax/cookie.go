package syntax

import "strings"

const byteOrderMark = "\xEF\xBB\xBF"

// Encoding returns the encoding that the bytes of a source file declare in
// their first two lines (PEP 263), or "utf-8". Any error is an *Error.
func Encoding(source string) (string, error) {
	source, marked := strings.CutPrefix(source, byteOrderMark)
	for range 2 {
		end := strings.IndexAny(source, "\r\n")
		if end < 0 {
			end = len(source)
		}
		line := strings.TrimLeft(source[:end], " \t\f")
		if line != "" && line[0] != '#' {
			break
		}
		if name := cookie(line); name != "" {
			if marked && name != "utf-8" {
				return "", &Error{Msg: "encoding problem: " + name + " with BOM", Line: -1}
			}
			return name, nil
		}
		source = strings.TrimPrefix(strings.TrimPrefix(source[end:], "\r"), "\n")
	}
	return "utf-8", nil
}

func cookie(comment string) string {
	for {
		var found bool
		if _, comment, found = strings.Cut(comment, "coding"); !found || comment == "" {
			return ""
		}
		if comment[0] != ':' && comment[0] != '=' {
			continue
		}
		rest := strings.TrimLeft(comment[1:], " \t")
		after := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.")
		if name := rest[:len(rest)-len(after)]; name != "" {
			return usualName(name)
		}
	}
}

// usualName drops what editors add to the two commonest names, as in "utf-8-unix".
func usualName(name string) string {
	folded := strings.ReplaceAll(strings.ToLower(name), "_", "-") + "-"
	if strings.HasPrefix(folded, "utf-8-") {
		return "utf-8"
	}
	for _, latin := range []string{"latin-1-", "iso-8859-1-", "iso-latin-1-"} {
		if strings.HasPrefix(folded, latin) {
			return "iso-8859-1"
		}
	}
	return name
}
