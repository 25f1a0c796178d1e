package py2

// These are C's classes of characters. No byte past ASCII is in any.

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 }
func isSpace(c byte) bool  { return c == ' ' || c-'\t' <= '\r'-'\t' }

var byteClasses = map[string]func(byte) bool{
	"isalpha": isLetter, "isdigit": isDigit, "isspace": isSpace,
	"isalnum": func(c byte) bool { return isLetter(c) || isDigit(c) },
}

func consistsOf(s string, class func(byte) bool) bool {
	for i := range len(s) {
		if !class(s[i]) {
			return false
		}
	}
	return s != ""
}
