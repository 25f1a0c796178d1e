package notebook

import (
	"regexp"
	"strings"
)

// Python writes NaN and Infinity into JSON, and Jupyter reads them back, but Go refuses them.
// While a notebook is in memory they are numbers that nobody else would write.
var standIns = []string{"NaN", "0e-9990", "Infinity", "1e99990"}

func hideNonFinite(content []byte) []byte { return replaceBare(content, standIns...) }

func restoreNonFinite(content []byte) []byte {
	return replaceBare(content, standIns[1], standIns[0], standIns[3], standIns[2])
}

// replaceBare replaces each old word with its new one, outside JSON's strings.
func replaceBare(content []byte, oldAndNew ...string) []byte {
	text, replacer := string(content), strings.NewReplacer(oldAndNew...)
	if replacer.Replace(text) == text {
		return content
	}
	return []byte(regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[\w-]+`).ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return replacer.Replace(token)
	}))
}
